"""Starting a game, and making a move in it."""

import random
from collections.abc import Sequence

from msgspec.structs import replace

from escape.doors.puzzle import AnyPuzzle, TextPuzzle
from escape.doors.registry import KINDS
from escape.errors import BadInput, Refusal
from escape.games.hints import next_hint
from escape.games.state import Call, Game, Move, Outcome, Visit
from escape.rooms.model import Ending, Room
from escape.scenery import SETTINGS


def torch_for(room: Room) -> int | None:
    """The moves allowed in a room that can be lost: its doors' budgets, and its slack."""
    if room.slack is None:
        return None
    return room.slack + sum(KINDS[door.kind].budget(door.size) for door in room.doors)


def start(room: Room, seed: int) -> Game:
    """A new game, whose secrets follow from `seed`."""
    welcomes = SETTINGS[room.setting].welcomes
    game = Game(room, seed, room.start, torch=torch_for(room))
    return _enter(game, room.start, (welcomes[seed % len(welcomes)],))


def options(game: Game) -> Sequence[str]:
    """The labels of the options that are open to the player."""
    return game.visit.door.labels() if game.visit else ()


def advance(game: Game, move: Move) -> Game:
    """The game after a move. The game given is never changed, even by a `Refusal`."""
    visit = game.visit
    if game.outcome or visit is None:
        raise Refusal("This game is over.")
    if move is Call.GIVE_UP:
        return replace(game, outcome=Outcome.GAVE_UP, lead=(), deed="")
    if move is Call.HINT:
        if next_hint(game) is None:
            raise BadInput("There are no more hints to be had here.")
        return _with(game, replace(visit, hints=visit.hints + 1))
    return _try_door(game, visit, move)


def _with(game: Game, visit: Visit, **changes: object) -> Game:
    return replace(game, visits=(*game.visits[:-1], visit), **changes)


def _try_door(game: Game, visit: Visit, move: int | str) -> Game:
    door = visit.door.copy()
    deed = _act_on(door, move)
    if len(door.state.tries) == len(visit.door.state.tries):  # only the draft changed
        return _with(game, replace(visit, door=door), deed=deed, free_press=True)
    torch = game.torch and game.torch - 1
    game = _with(game, _judged(visit, door), deed=deed, free_press=False)
    game = replace(game, moves=game.moves + 1, torch=torch)
    if door.is_unlocked():
        scene = game.room.scenes[game.scene]
        assert not isinstance(scene, Ending)
        game = _enter(game, scene.then, (f"{deed} {door.success()}",))
    if torch == 0 and not game.outcome:
        lead = game.lead if door.is_unlocked() else (f"{deed} {door.clue()}",)
        return replace(game, outcome=Outcome.LOST, lead=lead)
    return game


def _act_on(door: AnyPuzzle, move: int | str) -> str:
    if isinstance(move, str):
        if not isinstance(door, TextPuzzle):
            raise BadInput("This door takes no typed answer. Choose one of its options.")
        return door.answer(move)
    if not 1 <= move <= door.get_menu_max():
        raise BadInput(f"This door has no option {move}. Choose one of its options.")
    return door.attempt(move)


def _judged(visit: Visit, door: AnyPuzzle) -> Visit:
    """The visit after a move, marked as a slip if the budget is no longer sure to be enough."""
    allowance = visit.allowance - 1
    if door.is_unlocked() or (needed := door.moves_needed()) <= allowance:
        return replace(visit, door=door, allowance=allowance)
    # The budget restarts from what is needed, so that one mistake counts once.
    slips = (*visit.slips, len(door.state.tries) - 1)
    return replace(visit, door=door, allowance=needed, slips=slips)


def _enter(game: Game, name: str, lead: tuple[str, ...]) -> Game:
    scene = game.room.scenes[name]
    game = replace(game, scene=name, lead=lead, deed="")
    if isinstance(scene, Ending):
        return replace(game, outcome=Outcome.WON if scene.won else Outcome.LOST)
    kind = KINDS[scene.kind]
    rng = random.Random(f"{game.seed} door {len(game.visits)}")
    door = kind(rng, size=scene.size, setting=game.room.setting)
    return replace(game, visits=(*game.visits, Visit(name, door, kind.budget(scene.size))))
