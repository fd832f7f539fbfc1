"""Giving each thing of a written chamber its place in the picture."""

from msgspec.structs import replace

from escape.content.roomfile.chamber_proof import Sources
from escape.rules.chambers.dependencies import Gain, Goal, needs_of, thorough_order
from escape.rules.chambers.plan import ChamberPlan
from escape.rules.chambers.script import Script
from escape.rules.chambers.sets import SLOTS, Berth, stage_sets

_E, _T, _W, _F = Berth.EXIT, Berth.TALL, Berth.WALL, Berth.FLOOR
# Where a drawing can stand, best first. Only the way out is in the middle of the far wall.
_SUITS = {_E: (_T, _F, _W), _T: (_T, _F, _W), _W: (_W, _F, _T), _F: (_F, _T, _W)}
# So that a room with few things is furnished on both sides.
_FILLING = (2, 5, 1, 6, 3, 7, 10, 12, 9, 13, 11, 0, 8)


def laid_out(plan: ChamberPlan, sources: Sources) -> ChamberPlan:
    """A proven plan with its slots, and its locks in an order that can be played.

    A thing that appears may take the slot of one that a thorough player has finished with.
    """
    assert plan.script
    order = thorough_order(needs_of(plan))
    slots = {plan.exit: SLOTS.index(Berth.EXIT)}
    standing: dict[int, int] = {}
    opened: list[int] = []
    for goal in order:
        if goal.gain is Gain.LOCK:
            opened.append(goal.number)
        if goal.gain is not Gain.THING or goal.number == plan.exit:
            continue
        spent = [s for s, n in standing.items() if _is_spent(plan, n, opened, goal)]
        free = [slot for slot in _FILLING if slot not in standing] + spent
        if not free:
            sources[goal].fault(
                None,
                f"There is no space for {plan.script.things[goal.number].called}: a chamber shows "
                f"{len(SLOTS)} things at once, counting the way out. Give it hidden_until, naming "
                "a lock after which other things are finished with, or start a second chamber.",
            )
            break
        suits = _SUITS[_berth(plan, plan.script, goal.number)]
        slot = min(free, key=lambda slot: suits.index(SLOTS[slot]))
        slots[goal.number], standing[slot] = slot, goal.number
    things = [replace(thing, slot=slots.get(n, 0)) for n, thing in enumerate(plan.things)]
    return replace(plan, things=tuple(things), locks=tuple([n for n in opened if n in plan.locks]))


def _berth(plan: ChamberPlan, script: Script, thing: int) -> Berth:
    drawing = script.things[thing].drawing
    return stage_sets()[plan.setting].things[drawing].berth if drawing else Berth.WALL


def _is_spent(plan: ChamberPlan, number: int, opened: list[int], newcomer: Goal) -> bool:
    """Whether a thing has folded away by the time that a newcomer appears."""
    assert plan.script
    thing = plan.things[number]
    came_together = thing.behind == plan.things[newcomer.number].behind
    if came_together or (thing.lock and number not in opened):
        return False
    clues = (plan.script.clues[clue.part] for clue in thing.clues)
    return all(set(clue.locks) <= set(opened) for clue in clues if clue.figure or clue.picture)
