"""The subject alone: what the questions came to, without doors, locks and endings."""

from collections import Counter
from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from escape.rules.challenges import routes
from escape.rules.challenges.gradebook import Gradebook
from escape.rules.challenges.grading import FULL_MARKS, Item
from escape.rules.challenges.progress import Progress
from escape.rules.games.marks import ENDING
from escape.rules.marking.verdicts import Verdict

WEAK_PERCENT = 70  # a topic below this is one to teach again


class ItemResult(Enum):
    """What became of one item in one game."""

    RIGHT = auto()
    PARTLY_RIGHT = auto()
    WRONG = auto()
    PASSED = auto()
    NOT_OPENED = auto()
    BELOW_PASS_MARK = auto()
    NOT_REACHED = auto()
    VOID = auto()


def result_of(book: Gradebook, item: Item, progress: Progress) -> ItemResult:
    """A question goes by its first try, as its points do, once the teacher has ruled."""
    if item.key in book.challenge.voided:
        return ItemResult.VOID
    if item.key not in progress.marks:
        return ItemResult.NOT_REACHED
    mark = book.scheme.ruled(item.key, progress.marks[item.key])
    if mark.solved:
        return ItemResult.RIGHT
    if item.key == ENDING:
        return ItemResult.BELOW_PASS_MARK
    is_here = progress.where == item.key
    if item.question is None:
        return ItemResult.NOT_REACHED if is_here and not mark.slips else ItemResult.NOT_OPENED
    if mark.share:
        return ItemResult.PARTLY_RIGHT
    tries = [verdict for _, verdict in mark.given if verdict is not Verdict.ALMOST]
    if tries:
        return ItemResult.PASSED if tries[0] is Verdict.PASSED else ItemResult.WRONG
    if is_here:
        return ItemResult.NOT_REACHED
    return ItemResult.WRONG if mark.given else ItemResult.PASSED


class TopicScore(NamedTuple):
    """The points earned at a topic's questions, counting only those that were reached."""

    topic: str
    questions: int
    answers: int
    points: int

    @property
    def percent(self) -> float | None:
        return round(100 * self.points / (FULL_MARKS * self.answers), 1) if self.answers else None

    @property
    def is_weak(self) -> bool:
        return self.percent is not None and self.percent < WEAK_PERCENT


def topic_key(topic: str) -> str:
    """What the spellings of one topic have in common."""
    return " ".join(topic.casefold().split())


def merged(scores: Iterable[TopicScore]) -> list[TopicScore]:
    """One score for each topic, weakest first. Those that nobody reached come last."""
    alike: dict[str, list[TopicScore]] = {}
    for score in scores:
        alike.setdefault(topic_key(score.topic), []).append(score)
    totals = [
        TopicScore(
            same[0].topic,
            questions=sum(score.questions for score in same),
            answers=sum(score.answers for score in same),
            points=sum(score.points for score in same),
        )
        for same in alike.values()
    ]
    return sorted(totals, key=lambda total: (total.percent is None, total.percent))


class SubjectMarks:
    """A challenge's results at its questions that are not void."""

    def __init__(self, book: Gradebook, untitled: str = "No topic") -> None:
        self._book = book
        self._questions: list[Item] = []
        self._topics: dict[str, tuple[str, list[Item]]] = {}
        self.named: set[str] = set()  # the keys of the topics that questions name
        for item in book.scheme.items:
            if item.question and item.key not in book.challenge.voided:
                topic = " ".join(item.question.topic.split())
                if topic:
                    self.named.add(topic_key(topic))
                topic = topic or untitled
                self._topics.setdefault(topic_key(topic), (topic, []))[1].append(item)
                self._questions.append(item)
        weights = Counter(item.scene for item in self._questions)
        most = routes.heaviest(routes.winning_routes(book.room), book.room.start, weights)
        self.possible = FULL_MARKS * most

    def percent(self, progress: Progress | None) -> float | None:
        """A game's share of the points for questions. One that it never reached scores nothing."""
        if progress is None or not self.possible:
            return None
        scheme, marks = self._book.scheme, progress.marks
        points = sum(scheme.points(item.key, marks.get(item.key)) for item in self._questions)
        return round(100 * min(points, self.possible) / self.possible, 1)

    def topics_of(self, games: Iterable[Progress]) -> list[TopicScore]:
        """Each topic over some games, in the room's order."""
        book, counted, scores = self._book, list(games), []
        for topic, items in self._topics.values():
            points = [
                book.scheme.points(item.key, game.marks[item.key])
                for game in counted
                for item in items
                if item.key in game.marks
                if game.where != item.key
                or result_of(book, item, game) is not ItemResult.NOT_REACHED
            ]
            scores.append(TopicScore(topic, len(items), len(points), sum(points)))
        return scores

    def class_topics(self) -> list[TopicScore]:
        """Each topic over the class, weakest first. A team counts once."""
        return merged(self.topics_of(row.progress for row in self._book.teams if row.progress))
