"""What a game has earned item by item, for comparing one player with another."""

from msgspec import Struct

from escape.rules.doors.vault import VaultDoor
from escape.rules.doors.visit import STARS_PER_DOOR
from escape.rules.games.state import Game, Outcome
from escape.rules.rooms.questions import Answer

ENDING = "#ending"  # no scene's name has a # in it


class Mark(Struct, frozen=True, omit_defaults=True):
    """How a player did at one door, one question or a story's ending."""

    solved: bool = False
    stars: int = 0
    slips: int = 0
    hints: int = 0
    first: Answer | None = None  # the first answer to a question


def question_key(scene: str, index: int) -> str:
    """The key of a question, or of a chamber's lock. A door's is just its scene."""
    return f"{scene}#{index}"


def item_key(game: Game) -> str | None:
    """The key of the door or question in front of the player."""
    if asked := game.asking:
        return question_key(asked.scene, asked.index)
    if game.search and (latch := game.search.at_lock):
        return question_key(game.scene, latch.thing)
    return game.scene if game.visit else None


def marks(game: Game) -> dict[str, Mark]:
    """The items met so far. Only a first meeting counts, so going round a loop earns nothing."""
    found: dict[str, Mark] = {}
    for visit in game.visits:
        if isinstance(visit.door, VaultDoor):
            continue  # passing every question opens it too, so the ending stands for it
        mark = Mark(visit.door.is_unlocked(), visit.stars, len(visit.slips), visit.hints)
        found.setdefault(visit.scene, mark)
    for asked in game.asked:
        first = asked.tries[0] if asked.tries else None
        mark = Mark(asked.right and not asked.slips, asked.stars, asked.slips, asked.hints, first)
        found.setdefault(question_key(asked.scene, asked.index), mark)
    for search in game.searches:
        for latch in search.latches:
            if latch.is_open or latch.slips or latch.hints:  # a glance is not an attempt
                mark = Mark(
                    latch.is_open and not latch.passed, latch.stars, latch.slips, latch.hints
                )
                found.setdefault(question_key(search.scene, latch.thing), mark)
    if game.outcome is Outcome.WON and game.room.is_story:
        found[ENDING] = Mark(solved=True, stars=STARS_PER_DOOR)
    return found


def solved(game: Game) -> int:
    """The doors opened and the questions got right, at any try."""
    return game.opened + sum(asked.right for asked in game.asked)
