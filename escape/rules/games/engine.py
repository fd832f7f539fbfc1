"""Starting a game, and making a move in it."""

from collections.abc import Sequence
from typing import assert_never

from msgspec.structs import replace

from escape.common.errors import BadInput, Refusal
from escape.rules.chambers.state import Act
from escape.rules.doors.panel import Entry
from escape.rules.doors.registry import KINDS
from escape.rules.games import (
    at_chamber,
    at_door,
    at_hunt,
    at_question,
    hints,
    hunting,
    second_chance,
    story,
)
from escape.rules.games.state import USUAL_TERMS, Call, Game, Move, Outcome, Terms
from escape.rules.rooms.model import Ask, Chamber, Chance, DoorScene, Ending, Fork, Menu, Quiz, Room
from escape.rules.rooms.prose import fill
from escape.rules.rooms.steps import open_ways, start_facts
from escape.rules.scenery import SETTINGS

NOTHING_TO_TYPE = "Nothing needs typing here. Choose one of the options."
NOTHING_TO_SEARCH = "There is nothing to search here. Choose one of the options."
_ENDS = (Call.GIVE_UP, Call.TIME_UP)


def torch_for(room: Room) -> int | None:
    """The moves allowed in a room that can be lost: its doors' budgets, and its slack."""
    if room.slack is None:
        return None
    if room.chambers:
        return room.slack + 1  # it goes out at the first wrong code too many
    return room.slack + sum(KINDS[door.kind].budget(door.size) for door in room.doors)


def start(room: Room, seed: int, terms: Terms = USUAL_TERMS, luck: int | None = None) -> Game:
    """A new game. Its secrets follow from `seed`, and its random branches from `luck`."""
    game = Game(
        room,
        seed,
        room.start,
        torch=None if terms.forgiving else torch_for(room),
        facts=start_facts(room),
        luck=seed if luck is None else luck,
        terms=terms,
    )
    welcomes = SETTINGS[room.setting].welcomes
    lead = (welcomes[seed % len(welcomes)],) if room.is_run else ()
    game = story.enter(game, room.start, lead)
    return second_chance.forgive(game) if terms.forgiving else game


def options(game: Game) -> Sequence[str]:
    """The labels of the options that are open to the player."""
    if game.paused:
        return ("Continue",)
    match scene := game.here:
        case DoorScene() | Chamber():
            return door.labels() if (door := game.door) else ()
        case Quiz():
            return _quiz_options(game)
        case Menu():
            return [fill(way.label, game.facts) for way in open_ways(scene.ways, game.facts)]
        case Ask() | Fork() | Chance() | Ending():
            return ()
        case _:
            assert_never(scene)


def _quiz_options(game: Game) -> Sequence[str]:
    if asked := game.asking:
        return at_question.options(asked.question(game.room), asked)
    if (hunt := game.hunt) and not hunting.at_riddle(game):
        return [hunting.prop_of(hunt, spot).name for spot in hunt.there]
    return ()


def advance(game: Game, move: Move) -> Game:
    """The game after a move. The game given is never changed, even by a `Refusal`."""
    if game.outcome:
        raise Refusal("This game is over.")
    after = _moved(game, move)
    if game.terms.forgiving:
        return second_chance.forgive(second_chance.remember(game, after))
    return after


def _moved(game: Game, move: Move) -> Game:
    if (asked := game.asking) and asked.right and move not in _ENDS:
        return at_question.leave_accepted(game, asked)
    if isinstance(move, Call):
        return _call(game, move)
    if isinstance(move, int) and not 1 <= move <= len(options(game)):
        raise BadInput(f"There is no option {move} here. Choose one that is shown.")
    if game.paused and isinstance(move, int):
        return story.carry_on(game)
    if game.paused:
        raise BadInput(NOTHING_TO_TYPE)
    return _in_scene(game, move)


def _in_scene(game: Game, move: Entry | Act) -> Game:
    match scene := game.here:
        case Chamber():
            assert game.search
            return at_chamber.try_chamber(game, scene, game.search, move)
        case DoorScene() if not isinstance(move, Act):
            assert game.visit
            return _burn_torch(game, at_door.try_door(game, game.visit, move))
        case Quiz() if isinstance(move, int | str):
            if game.hunt and not game.asking:
                return at_hunt.try_hunt(game, game.hunt, move)
            assert game.asking
            return at_question.try_question(game, game.asking, move)
        case Menu() if isinstance(move, int):
            return story.choose(game, move)
        case Ask() if isinstance(move, str):
            return story.answer(game, scene, move)
        case DoorScene() | Quiz() | Menu() | Ask() | Fork() | Chance() | Ending():
            raise BadInput(NOTHING_TO_TYPE if isinstance(move, str) else NOTHING_TO_SEARCH)
        case _:
            assert_never(scene)


def _call(game: Game, call: Call) -> Game:
    if call in _ENDS:
        outcome = Outcome.GAVE_UP if call is Call.GIVE_UP else Outcome.TIMED_OUT
        return replace(game, outcome=outcome, lead=(), deed="")
    if call is Call.HINT:
        return hints.take_hint(game)
    if call is Call.MORE:
        return replace(game, page=game.page + 1)
    if not game.may_pass:
        raise BadInput("This cannot be passed.")
    if game.asking:
        return at_question.pass_question(game, game.asking)
    if game.search and isinstance(game.here, Chamber):
        return at_chamber.pass_lock(game, game.here, game.search)
    assert game.visit
    return at_door.pass_door(game, game.visit)


def _burn_torch(before: Game, game: Game) -> Game:
    assert before.visit
    visit = game.visits[len(before.visits) - 1]
    if game.torch is None or visit.moves_burnt == before.visit.moves_burnt:
        return game
    game = replace(game, torch=game.torch - 1)
    if game.torch or game.outcome:
        return game
    assert game.visit
    lead = (f"{game.deed} {game.visit.door.clue()}",) if game.deed else game.lead
    return replace(game, outcome=Outcome.LOST, lead=lead)
