"""What waits on what in a written chamber.

No move loses anything, since an item is kept until its last use. So whatever can be reached in
one order of play can be reached in every order, and one walk proves them all.
"""

from enum import StrEnum
from typing import NamedTuple

from escape.rules.chambers.plan import ChamberPlan, ItemLock


class Gain(StrEnum):
    """What a player can come by."""

    THING = "thing"  # a look at it
    LOCK = "lock"  # its opening
    CLUE = "clue"
    ITEM = "item"


class Goal(NamedTuple):
    """One step towards the way out. An item's name in a written plan is its number."""

    gain: Gain
    number: int


Needs = dict[Goal, list[Goal]]


def needs_of(plan: ChamberPlan) -> Needs:
    """Each goal, with all that must come just before it."""
    assert plan.script
    needs: Needs = {}
    for number, thing in enumerate(plan.things):
        source = Goal(Gain.THING, number)
        needs[source] = [] if thing.behind is None else [Goal(Gain.LOCK, thing.behind)]
        if thing.lock:
            wanted = [source]
            for index, clue in enumerate(plan.script.clues):
                if number in clue.locks:
                    wanted.append(Goal(Gain.CLUE, index))
            if isinstance(thing.lock, ItemLock):
                wanted.append(Goal(Gain.ITEM, int(thing.lock.item)))
            source = Goal(Gain.LOCK, number)
            needs[source] = wanted
        needs |= {Goal(Gain.CLUE, clue.part): [source] for clue in thing.clues}
        needs |= {Goal(Gain.ITEM, int(item)): [source] for item in thing.items}
    for recipe in plan.combinations:
        parts = [Goal(Gain.ITEM, int(part)) for part in recipe.parts]
        needs[Goal(Gain.ITEM, int(recipe.made))] = parts
    return needs


def thorough_order(needs: Needs) -> list[Goal]:
    """The goals that can be reached, for a player who takes all there is before each lock."""
    reached: dict[Goal, None] = {}
    while ready := [
        goal
        for goal, wanted in needs.items()
        if goal not in reached and all(other in reached for other in wanted)
    ]:
        finds = [goal for goal in ready if goal.gain is not Gain.LOCK]
        reached |= dict.fromkeys(finds or ready[:1])
    return list(reached)


def goal_in_words(plan: ChamberPlan, goal: Goal) -> str:
    """A goal as its author knows it."""
    assert plan.script
    if goal.gain is Gain.CLUE:
        return f'the clue "{plan.script.clues[goal.number].name}"'
    if goal.gain is Gain.ITEM:
        return plan.script.items[str(goal.number)].called
    called = plan.script.things[goal.number].called
    return f"the lock on {called}" if goal.gain is Gain.LOCK else called
