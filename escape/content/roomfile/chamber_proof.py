"""Proving a chamber by its dependencies: all is reached, all is needed, and all fits a screen."""

from escape.common.graphs import distances
from escape.common.wording import capitalised
from escape.content.roomfile.limits import LARGEST_TELLING
from escape.content.roomfile.tables import Table
from escape.rules.chambers.dependencies import (
    Gain,
    Goal,
    Needs,
    goal_in_words,
    needs_of,
    thorough_order,
)
from escape.rules.chambers.figures import Grid
from escape.rules.chambers.plan import ChamberPlan
from escape.rules.chambers.script import Script, WrittenClue, in_words
from escape.rules.rooms.prose import size

Sources = dict[Goal, Table]  # where each goal was written

MOST_PICTURES = 4  # on one screen
_LONGEST_CIRCLE = 8
_SPARE = {
    Gain.CLUE: 'No lock needs {it}. List it in a lock\'s "needs", or delete it.',
    Gain.ITEM: 'Nothing uses {it}. Name it in a lock\'s "item" or an item\'s "made_from", or '
    "delete it.",
    Gain.THING: "There is nothing to find in {it}. Put a clue or an item in it, or give it "
    "scenery = true.",
    Gain.LOCK: "Players can leave without opening {it}, and would lose its stars. Put something "
    "in it that the way out needs, or hide such a thing until it opens.",
}


def prove(plan: ChamberPlan, sources: Sources) -> None:
    """Note each fault of a chamber whose every name is known."""
    assert plan.script
    needs = needs_of(plan)
    _check_circles(plan, needs, sources)
    _check_use(plan, needs, sources)
    _check_sizes(plan, plan.script, sources)


def _check_circles(plan: ChamberPlan, needs: Needs, sources: Sources) -> None:
    """Whatever cannot be reached waits on a circle, and only the circle is reported."""
    reached, explained = set(thorough_order(needs)), set[Goal]()
    for goal in needs:
        trail: list[Goal] = []
        while goal not in reached and goal not in explained:
            explained.add(goal)
            trail.append(goal)
            goal = next(other for other in needs[goal] if other not in reached)
        if goal in trail:
            circle = [goal_in_words(plan, step) for step in trail[trail.index(goal) :]]
            first, *rest = circle
            if len(rest) > _LONGEST_CIRCLE:
                rest[_LONGEST_CIRCLE - 1 : -1] = ["more"]
            sources[goal].fault(
                None,
                f"{capitalised(first)} can never be reached: it waits on "
                f"{', which waits on '.join([*rest, first])}. "
                "Move one of these to somewhere that players reach earlier.",
            )


def _check_use(plan: ChamberPlan, needs: Needs, sources: Sources) -> None:
    """Only what nothing waits on is reported, since mending that makes the rest needed."""
    way_out = Goal(Gain.LOCK, plan.exit)
    needed = distances([way_out], needs.__getitem__)
    things = (goal for goal in needs if goal.gain is Gain.THING)
    scenery = {thing for thing in things if sources[thing].switch("scenery")}
    wanted = {other for goal in needs if goal not in scenery for other in needs[goal]}
    for goal, table in sources.items():
        if goal not in needed and goal not in wanted and goal not in scenery:
            table.fault(None, _SPARE[goal.gain].format(it=goal_in_words(plan, goal)))
    for goal, others in needs.items():
        if way_out in others and goal not in needed:
            sources[goal].fault(
                None,
                f"{capitalised(goal_in_words(plan, goal))} comes only once the way out is open, "
                "and by then the players have left. Move it.",
            )


def _clue_size(clue: WrittenClue) -> int:
    grid = clue.figure.as_text() if isinstance(clue.figure, Grid) else ""
    return size(in_words(clue.text, clue.picture), grid)


def _check_sizes(plan: ChamberPlan, script: Script, sources: Sources) -> None:
    for number, (thing, words) in enumerate(zip(plan.things, script.things, strict=True)):
        look = size(in_words(words.look, words.picture))
        held = [script.clues[clue.part] for clue in thing.clues]
        found = max(look, size(words.opens)) + sum(map(_clue_size, held))
        found += size(*(script.items[item].found for item in thing.items))
        for other, its in zip(plan.things, script.things, strict=True):
            if other.behind == number:
                found += size(its.appears or its.called)
        table = sources[Goal(Gain.THING, number)]
        _check_screen(table, f"What is found in {words.called}", found, held, bool(words.picture))
        if thing.lock:
            needed = [clue for clue in script.clues if number in clue.locks]
            shown = look + size(words.inscription) + sum(map(_clue_size, needed))
            table, what = sources[Goal(Gain.LOCK, number)], "This lock with its clues"
            _check_screen(table, what, shown, needed, bool(words.picture))


def _check_screen(
    table: Table, what: str, shown: int, clues: list[WrittenClue], has_a_picture: bool
) -> None:
    if shown > LARGEST_TELLING:
        table.fault(
            None,
            f"{what} takes {shown} characters on screen, and {LARGEST_TELLING} fit. "
            "Shorten the texts, or use fewer clues here.",
        )
    if (pictures := has_a_picture + sum(bool(clue.picture) for clue in clues)) > MOST_PICTURES:
        table.fault(
            None,
            f"{what} has {pictures} pictures, and a screen fits {MOST_PICTURES}. "
            "Join some into one picture.",
        )
