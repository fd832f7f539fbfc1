"""Walking from scene to scene until the player is needed."""

import random
from collections.abc import Sequence
from typing import assert_never

from msgspec.structs import replace

from escape.rules.chambers import searching
from escape.rules.doors.registry import KINDS
from escape.rules.doors.vault import VaultDoor, nth_piece
from escape.rules.doors.visit import Visit
from escape.rules.games import drawing, hunting, passing
from escape.rules.games.state import Game, Outcome
from escape.rules.rooms import steps
from escape.rules.rooms.conditions import holds
from escape.rules.rooms.model import (
    Ask,
    Chamber,
    Chance,
    DoorScene,
    Ending,
    Fork,
    Menu,
    Quiz,
    Scene,
    Way,
)
from escape.rules.rooms.prose import fill, menu_size, question_size, size

Lead = tuple[str, ...]

# Text that runs on from scene to scene pauses for Continue before it outgrows a phone.
SCREENFUL, SHORT_LEAD, DOOR_SIZE = 1300, 300, 600
HUNT_SIZE = 300
LONGEST_WALK = 25  # scenes, so that a loop with no input in it cannot hold up the bot
DEAD_END = "The story breaks off here: its author left no way on."


def choose(game: Game, option: int) -> Game:
    """Take a menu's option."""
    assert isinstance(game.here, Menu)
    return _take(game, steps.open_ways(game.here.ways, game.facts)[option - 1])


def answer(game: Game, scene: Ask, typed: str) -> Game:
    """Keep a typed value, and go where it leads."""
    facts, way = steps.answer(scene, game.facts, typed)
    return _take(replace(game, facts=facts), way)


def carry_on(game: Game) -> Game:
    """Go on from a pause."""
    if game.returning:
        return _stop_at(replace(game, returning=False), game.here, ())
    return enter(game, game.scene, ())


def _take(game: Game, way: Way) -> Game:
    game, lead = _along(replace(game, moves=game.moves + 1), way, ())
    return enter(game, way.to, lead)


def _along(game: Game, way: Way, lead: Lead) -> tuple[Game, Lead]:
    game = replace(game, facts=steps.changed(game.room, game.facts, way.effects))
    return game, _told(game, lead, way.text)


def _told(game: Game, lead: Lead, text: str) -> Lead:
    return (*lead, fill(text, game.facts)) if text else lead


def draw(game: Game, name: str, ways: Sequence[Way]) -> Way:
    """A random scene's outcome. With the same luck, the nth visit falls the same way."""
    rng = random.Random(f"{game.luck} {name} {game.draws.get(name, 0)}")
    return rng.choices(ways, [way.weight for way in ways])[0]


def enter(game: Game, name: str, lead: Lead) -> Game:
    """Go into a scene, and on through any that need no input. `lead` is the story so far."""
    picture = None
    for _ in range(LONGEST_WALK):
        scene = game.room.scenes[name]
        is_long = (told := size(*lead)) > SHORT_LEAD and told + _size_of(scene) > SCREENFUL
        if is_long or picture:  # a passage's picture gets a screen of its own
            break
        game = replace(game, scene=name, facts=steps.changed(game.room, game.facts, scene.effects))
        if not isinstance(scene, Fork | Chance):
            return _stop_at(game, scene, lead)
        lead, picture = _told(game, lead, scene.text), scene.picture
        if not (ways := steps.open_ways(scene.ways, game.facts)):
            return arrive(game, (*lead, DEAD_END), outcome=Outcome.LOST)
        way = ways[0]
        if isinstance(scene, Chance):
            way = draw(game, name, ways)
            game = replace(game, draws={**game.draws, name: game.draws.get(name, 0) + 1})
        game, lead = _along(game, way, lead)
        name = way.to
    return arrive(game, lead, scene=name, paused=True, passed_picture=picture)


def _size_of(scene: Scene) -> int:
    match scene:
        case Menu():
            rest = menu_size(way.label for way in scene.ways)
        case Quiz() if scene.place:
            rest = HUNT_SIZE
        case Quiz():
            rest = max(map(question_size, scene.questions))
        case Ending():
            rest = size(*(line.text for line in scene.results))
        case DoorScene() | Chamber():
            rest = DOOR_SIZE
        case Ask() | Fork() | Chance():
            rest = 0
        case _:
            assert_never(scene)
    return size(scene.text) + rest


def arrive(game: Game, lead: Lead, **changes: object) -> Game:
    """The game at a new stop, with what happened on the way."""
    fresh = {"deed": "", "page": 0, "paused": False, "passed_picture": None} | changes
    return replace(game, lead=lead, stops=game.stops + 1, **fresh)


def _stop_at(game: Game, scene: Scene, lead: Lead) -> Game:
    match scene:
        case DoorScene():
            return arrive(game, lead, visits=(*game.visits, _deal(game, scene)))
        case Chamber():
            rng = random.Random(f"{game.seed} chamber {len(game.searches)}")
            search = searching.begin(scene.plan, game.scene, rng)
            return arrive(game, lead, searches=(*game.searches, search))
        case Quiz() if scene.place:
            return arrive(game, _told(game, lead, scene.text), hunt=hunting.begin(game, scene))
        case Quiz():
            game = replace(game, queue=drawing.queue_for(game, scene))
            return next_question(game, _told(game, lead, scene.text))
        case Ending():
            results = [line.text for line in scene.results if holds(line.when, game.facts)]
            lead = _told(game, lead, "\n".join(filter(None, [scene.text, *results])))
            return arrive(game, lead, outcome=passing.outcome(game) if scene.won else Outcome.LOST)
        case Menu() if not steps.open_ways(scene.ways, game.facts):
            return arrive(game, (*_told(game, lead, scene.text), DEAD_END), outcome=Outcome.LOST)
        case Menu() | Ask() | Fork() | Chance():
            return arrive(game, lead)
        case _:
            assert_never(scene)


def _deal(game: Game, scene: DoorScene) -> Visit:
    kind, scale = KINDS[scene.kind], game.terms.hands or scene.size
    rng = random.Random(f"{game.seed} door {len(game.visits)}")
    if kind is VaultDoor:
        rng = random.Random(_vault_seed(game))
        scale = min(max(1, len(game.asked)), kind.sizes()[-1])
    return Visit(game.scene, kind(rng, size=scale, setting=game.room.setting), kind.budget(scale))


def _vault_seed(game: Game) -> str:
    return f"{game.seed} vault"


def piece_found(game: Game) -> Lead:
    """In a room with a vault, the piece of its code that the latest question gives."""
    if VaultDoor.kind not in game.room.kinds_of_door:
        return ()
    return (f"🧩 A piece of the code: {nth_piece(_vault_seed(game), len(game.asked) - 1)}",)


def next_question(game: Game, lead: Lead) -> Game:
    """Put the scene's next question, or leave the scene after its last."""
    scene = game.here
    assert isinstance(scene, Quiz)
    if not game.queue:
        missed = not all(asked.right for asked in game.asked[-len(scene.questions) :])
        if game.terms.forgiving:  # a miss must not keep a student here for ever
            missed &= sum(asked.scene == game.scene for asked in game.asked) == len(scene.questions)
        return enter(game, scene.wrong if missed and scene.wrong else scene.then, lead)
    asked = drawing.put(game, drawing.place_of(game, scene, game.queue[0]))
    return arrive(game, lead, queue=game.queue[1:], asked=(*game.asked, asked))
