"""The tables of a class across its challenges."""

from collections import Counter
from collections.abc import Iterable, Iterator
from statistics import median

from escape.common.days import date_of, day_of
from escape.content.spreadsheets import Cell
from escape.rules.challenges.course import Course, Learner, mean_of
from escape.rules.challenges.gradebook import Status
from escape.rules.challenges.subject import topic_key

MOST_TOPIC_COLUMNS = 500


def distinct(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """Headings that differ from each other and from those taken: `Quiz`, `Quiz #2`."""
    used, headings = Counter(name.casefold() for name in taken), []
    for name in names:
        heading = name
        while used[heading.casefold()]:
            used[name.casefold()] += 1
            heading = f"{name} #{used[name.casefold()]}"
        used[heading.casefold()] += 1
        headings.append(heading)
    return headings


def _identities(course: Course) -> tuple[list[str], list[list[Cell]]]:
    learners = course.learners
    columns = {
        "Display name": [one.name for one in learners],
        "User name": [one.username for one in learners],
        "User id": [str(one.user) for one in learners],
    }
    rosters = {
        "Student number": [one.number for one in learners],
        "Full name": [one.full_name for one in learners],
    }
    columns |= {heading: cells for heading, cells in rosters.items() if any(cells)}
    return list(columns), [list(row) for row in zip(*columns.values(), strict=True)]


def _cell(learner: Learner, place: int, subject_only: bool) -> Cell:
    if grade := learner.grades.get(place):
        return grade.subject if subject_only else grade.percent
    if (status := learner.statuses.get(place)) is Status.REMOVED:
        return str(status)
    return None


def course_rows(course: Course, *, subject_only: bool = False) -> Iterator[list[Cell]]:
    """A header, then each student's percent in each challenge. One not started is left empty."""
    headings, identities = _identities(course)
    totals = ["Started", "Average percent", "Average subject percent", "Note"]
    names = [f"{s.name} (still open)" if s.is_open else s.name for s in course.sittings]
    yield [*headings, *distinct(names, [*headings, *totals]), *totals]
    for learner, identity in zip(course.learners, identities, strict=True):
        unfinished = [
            f"{course.sittings[place].name}: Not finished, so not in the averages"
            for place, grade in learner.grades.items()
            if not grade.is_final
        ]
        unfinished += [
            f"{course.sittings[place].name}: Late work is not finished, so this may rise"
            for place, grade in learner.grades.items()
            if grade.is_final and grade.may_work_late
        ]
        yield [
            *identity,
            *(_cell(learner, place, subject_only) for place in range(len(names))),
            *(len(learner.grades), learner.average, learner.subject_average),
            "; ".join([*learner.notes, *unfinished]),
        ]


def sitting_rows(course: Course) -> Iterator[list[Cell]]:
    """A header, then how the class did in each challenge."""
    yield [
        *("Challenge", "Date (UTC)", "Still open", "Out of", "Final grades"),
        *("Average percent", "Median percent", "Average subject percent"),
    ]
    for place, sitting in enumerate(course.sittings):
        grades = course.final_grades(place)
        percents = [grade.percent for grade in grades]
        yield [
            *(sitting.name, date_of(day_of(sitting.held_at)), "yes" if sitting.is_open else ""),
            *(sitting.possible, len(grades), mean_of(percents)),
            round(median(percents), 1) if percents else None,
            mean_of(grade.subject for grade in grades),
        ]


def learner_topic_rows(course: Course) -> Iterator[list[Cell]]:
    """A header, then each student's percent in each topic, the class's weakest first."""
    headings, identities = _identities(course)
    topics = [score.topic for score in course.topics[:MOST_TOPIC_COLUMNS]]
    yield [*headings, *topics]
    for learner, identity in zip(course.learners, identities, strict=True):
        own = {topic_key(score.topic): score.percent for score in learner.topics}
        yield [*identity, *(own.get(topic_key(topic)) for topic in topics)]


def legend_rows() -> Iterator[list[Cell]]:
    """A header, then what the figures mean."""
    yield ["In the tables", "Meaning"]
    yield ["Gradebook", "Each challenge's percent, with its doors, locks and ending."]
    yield ["Subject only", "The same for its questions alone."]
    yield ["Empty cells", "They never started that challenge. That is not a 0."]
    yield ["Averages", "Each challenge weighs the same. Those not started are left out."]
    yield ["Still open", "A grade counts in the averages once they finish or run out of time."]
    yield ["Late work", "The grade counts as it stands, and rises with whatever they add."]
    yield ["A topic's percent", "Points out of those on offer at the questions that were reached."]
    yield ["A challenge as a topic", "It stands for those of its questions that have no topic."]
