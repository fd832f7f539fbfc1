"""A move at a door that stands in the way."""

from msgspec.structs import replace

from escape.rules.doors.panel import Entry
from escape.rules.doors.visit import Visit, attempt
from escape.rules.games import story
from escape.rules.games.state import Game
from escape.rules.rooms.model import DoorScene


def try_door(game: Game, visit: Visit, move: Entry) -> Game:
    """The game after working the door."""
    visit, deed, moved = attempt(visit, move)
    game = game.with_visit(visit, deed=deed, free_press=not moved, moves=game.moves + moved)
    if not visit.door.is_unlocked():
        return game
    assert isinstance(game.here, DoorScene)
    victory = visit.victory(is_plain=bool(game.here.text))  # an author's door has its own look
    return story.enter(game, game.here.then, (f"{deed} 🔓 {victory}",))


def pass_door(game: Game, visit: Visit) -> Game:
    """The game after leaving a door shut."""
    game = game.with_visit(replace(visit, passed=True))
    assert isinstance(game.here, DoorScene)
    return story.enter(game, game.here.then, ("You leave it shut, and find a long way round.",))
