"""One class across its challenges. Students are the same person if their Discord id is."""

from collections.abc import Iterable
from statistics import fmean
from typing import NamedTuple

from msgspec import Struct

from escape.rules.challenges.challenge import Challenge
from escape.rules.challenges.gradebook import Gradebook, Row, Status
from escape.rules.challenges.subject import SubjectMarks, TopicScore, merged, topic_key
from escape.rules.events import Phase

STUDENT_NUMBER, FULL_NAME = "student number", "full name"  # what a roster can ask for


class Grade(NamedTuple):
    """What a student who has started a challenge has earned in it."""

    points: int
    percent: float
    subject: float | None
    is_final: bool  # they have finished, or their own time is over, so it is in the averages
    may_work_late: bool = False


class Sitting(NamedTuple):
    """One challenge, as a column."""

    name: str
    held_at: float
    possible: int
    is_open: bool


class Learner(Struct):
    """One student. Their details are the latest that they gave."""

    user: int
    name: str = ""
    username: str = ""
    number: str = ""
    full_name: str = ""
    statuses: dict[int, Status] = {}  # by the place of each sitting that they joined
    grades: dict[int, Grade] = {}
    topics: list[TopicScore] = []
    notes: list[str] = []

    @property
    def called(self) -> str:
        """The name that a school would know best."""
        return self.full_name or self.name

    @property
    def is_removed(self) -> bool:
        """Whether the teacher put them out of every challenge that they joined."""
        return all(status is Status.REMOVED for status in self.statuses.values())

    @property
    def average(self) -> float | None:
        """The mean of their final percents, so that each challenge weighs the same."""
        return mean_of(grade.percent for grade in self.grades.values() if grade.is_final)

    @property
    def subject_average(self) -> float | None:
        return mean_of(grade.subject for grade in self.grades.values() if grade.is_final)


def mean_of(percents: Iterable[float | None]) -> float | None:
    """The mean of those that there are, to one decimal."""
    known = [percent for percent in percents if percent is not None]
    return round(fmean(known), 1) if known else None


def held_at(challenge: Challenge) -> float:
    """When a challenge started, which may be long after it was prepared."""
    if challenge.started_at is not None:
        return challenge.started_at
    if challenge.is_homework:
        return challenge.settings.opens_at or challenge.created_at
    ends = filter(None, (challenge.deadline, challenge.closed_at))
    return min(ends, default=challenge.created_at)


class Course:
    """It takes gradebooks oldest first, and keeps only their totals."""

    def __init__(self, books: Iterable[Gradebook]) -> None:
        self.sittings: list[Sitting] = []
        self.topics: list[TopicScore] = []
        self.withdrawn = 0  # rows of people who have deleted their data
        self._learners: dict[int, Learner] = {}
        self._named: set[str] = set()
        for book in books:
            self._add(book)
        self.learners = sorted(self._learners.values(), key=lambda one: one.called.casefold())

    def _add(self, book: Gradebook) -> None:
        challenge = book.challenge
        # Most quiz files name no topics, and then a challenge's name is the best there is.
        subject = SubjectMarks(book, untitled=challenge.settings.name)
        for row in book.rows:
            if (user := row.student.user) is None:
                self.withdrawn += 1
            else:
                self._enter(self._learners.setdefault(user, Learner(user)), book, row, subject)
        self.topics = merged([*self.topics, *subject.class_topics()])
        self._named |= subject.named
        is_open = challenge.phase is not Phase.OVER
        self.sittings.append(
            Sitting(challenge.settings.name, held_at(challenge), book.scheme.possible, is_open)
        )

    def _enter(self, learner: Learner, book: Gradebook, row: Row, subject: SubjectMarks) -> None:
        student, settings, place = row.student, book.challenge.settings, len(self.sittings)
        learner.name, learner.username = student.name, student.username
        if student.roster and settings.roster == STUDENT_NUMBER:
            learner.number = student.roster
        if student.roster and settings.roster == FULL_NAME:
            learner.full_name = student.roster
        learner.statuses[place] = row.status
        if row.status is Status.REMOVED:
            return
        learner.notes += [f"{settings.name}: {note}" for note in book.notes(row)]
        if row.progress and book.scheme.possible:
            is_finished = row.status is Status.FINISHED
            learner.grades[place] = Grade(
                row.points,
                book.scheme.percent(row.points),
                subject.percent(row.progress),
                # Late work can only add to a grade, so allowing it takes none out of the averages.
                is_final=is_finished or book.challenge.is_past_due(student, book.now),
                may_work_late=not is_finished and student.may_work_late(book.now),
            )
            learner.topics = merged([*learner.topics, *subject.topics_of([row.progress])])

    @property
    def named_topics(self) -> list[TopicScore]:
        """The topics that questions name, without the challenges that stand in for the rest."""
        return [score for score in self.topics if topic_key(score.topic) in self._named]

    def final_grades(self, place: int) -> list[Grade]:
        """The grades in one sitting that count in the averages."""
        grades = (learner.grades.get(place) for learner in self.learners)
        return [grade for grade in grades if grade and grade.is_final]

    @property
    def unfinished(self) -> int:
        """How many students have a grade that can still rise."""
        return sum(
            any(grade.may_work_late or not grade.is_final for grade in learner.grades.values())
            for learner in self.learners
        )
