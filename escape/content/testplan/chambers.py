"""What a tester does in a written chamber."""

from collections.abc import Iterator

from escape.common.wording import count, series
from escape.rules.chambers.answer_key import key_to
from escape.rules.chambers.dependencies import Gain, Goal, goal_in_words, needs_of, thorough_order
from escape.rules.chambers.plan import ChamberPlan, DoorLock, ItemLock


def walkthrough(plan: ChamberPlan) -> Iterator[str]:
    """Each thing to do, in an order that works, with what it should turn up."""
    if not plan.script:  # its codes are dealt afresh to each player
        return
    needs = needs_of(plan)
    made = {int(recipe.made) for recipe in plan.combinations}
    for goal in thorough_order(needs):
        named = goal_in_words(plan, goal)
        if goal.gain is Gain.ITEM and goal.number in made:
            yield f"combine {series(goal_in_words(plan, part) for part in needs[goal])} → {named}"
        elif goal.gain in (Gain.THING, Gain.LOCK):
            deed = f"look at {named}" if goal.gain is Gain.THING else _opening(plan, goal.number)
            found = [goal_in_words(plan, other) for other in needs if needs[other] == [goal]]
            if goal.gain is Gain.LOCK:
                yield f"{deed} → {series(found)}" if found else deed
            elif not plan.things[goal.number].lock:
                yield f"{deed} → {series(found) or 'nothing'}"


def _opening(plan: ChamberPlan, thing: int) -> str:
    called, lock = goal_in_words(plan, Goal(Gain.THING, thing)), plan.things[thing].lock
    if isinstance(lock, ItemLock):
        return f"use {key_to(plan, thing)} on {called}"
    if isinstance(lock, DoorLock):
        return f"at {called}, solve {key_to(plan, thing)}"
    return f"at {called}, enter {key_to(plan, thing)}"


def lock_checks(plan: ChamberPlan) -> Iterator[tuple[str, list[str]]]:
    """For each lock that scores, what to try other than the right answer."""
    assert plan.script
    for thing in plan.locks:
        lock, hints = plan.things[thing].lock, plan.script.things[thing].hints
        steps = ["Leave it and come back, and expect it as it was, with no Pass button"]
        if isinstance(lock, ItemLock):
            steps.append("Use any other item, and expect it to stay shut at no cost")
        elif not isinstance(lock, DoorLock):
            steps.append("Enter a wrong code, and expect it to stay shut and lose a star")
        if not isinstance(lock, DoorLock):
            steps.append(f"Take {count(max(1, len(hints)), 'hint')}, and then the answer")
        steps.append(f"Then {_opening(plan, thing)}, and expect it to open")
        yield goal_in_words(plan, Goal(Gain.LOCK, thing)), steps
