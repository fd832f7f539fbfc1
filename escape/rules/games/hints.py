"""Hints: three steps at a door or a lock, and the author's one at a question.

Each stays up once bought, and a door's follow the player's moves.
"""

from msgspec.structs import replace

from escape.common.errors import BadInput
from escape.rules.chambers import hinting
from escape.rules.chambers.plan import ChamberPlan
from escape.rules.chambers.state import Act, Latch
from escape.rules.doors.puzzle import AnyPuzzle
from escape.rules.doors.vault import VaultDoor
from escape.rules.doors.visit import Visit
from escape.rules.games import hunting
from escape.rules.games.state import Game
from escape.rules.rooms.model import Chamber

STEPS = ("a nudge", "what you know", "a good move")
ANSWER = "the answer"
RIDDLE_STEPS = ("a nudge", "the method", ANSWER)
WRITTEN_STEPS = ("a nudge", "a second hint", "a third hint")
WHERE_TO_LOOK = "where to look"  # which is free


def good_move(door: AnyPuzzle) -> str:
    """The solver's move and its reason."""
    move = door.best_move()
    return f"A good move: {door.name(move)}. {door.reason(move)}"


def next_hint(game: Game) -> str | None:
    """What the next hint would be, or None if there is none to be had."""
    if (search := game.search) and isinstance(scene := game.here, Chamber):
        return hint_at_lock(game, scene.plan, *hinting.target(scene.plan, search))
    if game.hunt and (latch := game.hunt.latch) and hunting.at_riddle(game):
        # It scores nothing, so its hints are free, and go all the way.
        return RIDDLE_STEPS[latch.hint_step] if latch.hint_step < len(RIDDLE_STEPS) else None
    nudges, hint = game.terms.nudges, _hint_on_offer(game)
    return hint if hint and (nudges is None or game.hints < nudges) else None


def _hint_on_offer(game: Game) -> str | None:
    is_limited = game.terms.nudges is not None
    if visit := game.visit:
        if is_limited and isinstance(visit.door, VaultDoor):
            return None  # it scores nothing, so a hint there could not show a true cost
        return STEPS[visit.hints] if visit.hints < (1 if is_limited else len(STEPS)) else None
    if (asked := game.asking) and not (asked.hints or asked.right):
        return STEPS[0] if asked.question(game.room).hint else None
    return None


def hint_at_lock(game: Game, plan: ChamberPlan, latch: Latch, errands: list[Act]) -> str | None:
    """`next_hint` in a chamber, given the lock that a hint would be about."""
    if hinting.unseen(errands) is not None or hinting.is_too_soon(game.searches[-1], latch):
        return WHERE_TO_LOOK
    step = hinting.next_step(plan, latch, errands)
    if step is None or (_is_over_the_limit(game, latch) and not plan.script):
        return None
    if latch.visit:
        return STEPS[step - 1]
    if plan.script:
        return ANSWER if step == hinting.last_step(plan, latch) else WRITTEN_STEPS[step - 1]
    return RIDDLE_STEPS[step - 1]


def _is_over_the_limit(game: Game, latch: Latch) -> bool:
    nudges = game.terms.nudges
    return nudges is not None and (latch.hints > 0 or game.hints >= nudges)


def costs_every_star(game: Game, plan: ChamberPlan, latch: Latch, hint: str | None) -> bool:
    """A written lock cannot be passed, so its hints never run out. Some cost all that it is worth.

    Those are its answer, and any that a limit on hints would have withheld.
    """
    if not plan.script or hint == WHERE_TO_LOOK:
        return False
    return hint == ANSWER or _is_over_the_limit(game, latch)


def take_hint(game: Game) -> Game:
    """The game with one more hint bought."""
    if (hint := next_hint(game)) is None:
        raise BadInput("There are no more hints to be had here.")
    if (search := game.search) and isinstance(scene := game.here, Chamber):
        latch, _ = hinting.target(scene.plan, search)
        forfeit = costs_every_star(game, scene.plan, latch, hint)
        return game.with_search(hinting.take_hint(scene.plan, search, forfeit=forfeit))
    if asked := game.asking:
        return game.with_asked(replace(asked, hints=1, free_hints=int(not asked.stars_on_offer)))
    if (hunt := game.hunt) and (last := hunt.latch):
        return replace(game, hunt=replace(hunt, latch=replace(last, hint_step=last.hint_step + 1)))
    assert game.visit
    return game.with_visit(replace(game.visit, hints=game.visit.hints + 1))


def latest_hint(visit: Visit) -> str:
    """The strongest of the hints that have been bought, as it applies now."""
    door = visit.door
    if visit.hints == len(STEPS):
        return good_move(door)
    return door.nudge() if visit.hints == 1 else door.proven()
