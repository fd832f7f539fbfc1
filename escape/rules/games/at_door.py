"""A move at a door that stands in the way."""

from msgspec.structs import replace

from escape.rules.doors.visit import Visit, attempt
from escape.rules.games import story
from escape.rules.games.state import Game
from escape.rules.rooms.model import DoorScene


def try_door(game: Game, visit: Visit, move: int | str) -> Game:
    """The game after pressing an option or typing an answer."""
    visit, deed, moved = attempt(visit, move)
    game = game.with_visit(visit, deed=deed, free_press=not moved, moves=game.moves + moved)
    if not (door := visit.door).is_unlocked():
        return game
    assert isinstance(game.here, DoorScene)
    return story.enter(game, game.here.then, (f"{deed} {door.success()}",))


def pass_door(game: Game, visit: Visit) -> Game:
    """The game after leaving a door shut."""
    game = game.with_visit(replace(visit, passed=True))
    assert isinstance(game.here, DoorScene)
    return story.enter(game, game.here.then, ("You leave it shut, and find a long way round.",))
