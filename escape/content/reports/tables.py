"""The report's plain tables: the gradebook, the topics, the item analysis and the move log."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from escape.common.wording import shorten
from escape.content.spreadsheets import Cell
from escape.rules.challenges.gradebook import Gradebook, Row, Status
from escape.rules.challenges.subject import TopicScore
from escape.rules.games.record import LoggedMove
from escape.rules.marking.rulings import NO_RULING
from escape.rules.rooms.questions import in_words, key_of

LONGEST_HEADING = 60
WRONG_ANSWERS = 3


def gradebook_rows(book: Gradebook) -> Iterator[list[Cell]]:
    """A header, then a row for each student who ever joined."""
    roster = book.challenge.settings.roster
    yield [
        *("Display name", "User name", "User id", *([roster.capitalize()] if roster else [])),
        *("Team", "Status", "Points", "Out of", "Percent", "Time (seconds)", "Slips", "Hints"),
        *("Retakes", "Note"),
        *(shorten(f"{item.label}: {item.title}", LONGEST_HEADING) for item in book.scheme.items),
    ]
    for row in book.rows:
        student = row.student
        yield [
            *(student.name, student.username, str(student.user or "")),
            *([student.roster] if roster else []),
            student.team if book.challenge.in_teams else None,
            *_results(book, row),
        ]


def _ticked(is_so: bool) -> str:
    return "yes" if is_so else ""


def _results(book: Gradebook, row: Row) -> list[Cell]:
    scheme, progress = book.scheme, row.progress
    if row.status is Status.WITHDRAWN:
        return [str(row.status), *[None] * (8 + len(scheme.items))]
    marks = progress.marks if progress else {}
    slips = sum(scheme.ruled(key, mark).slips for key, mark in marks.items())
    seconds = progress and book.challenge.seconds_between(progress.started_at, progress.moved_at)
    return [
        str(Status.PLAYING if row.status is Status.STUCK else row.status),
        *(row.points, scheme.possible, scheme.percent(row.points), round(seconds or 0)),
        *(slips, sum(mark.hints for mark in marks.values())),
        *(len(row.earlier_points), "; ".join(book.notes(row))),
        *(
            "void"
            if item.key in book.challenge.voided
            else scheme.points(item.key, marks.get(item.key))
            for item in scheme.items
        ),
    ]


def topic_rows(topics: Sequence[TopicScore]) -> Iterator[list[Cell]]:
    """A header, then how each topic went."""
    yield ["Topic", "Questions", "Answers", "Percent of points", "Teach again"]
    for score in topics:
        again = "yes" if score.is_weak else ""
        yield [score.topic, score.questions, score.answers, score.percent, again]


def item_rows(book: Gradebook) -> Iterator[list[Cell]]:
    """A header, then how each item went."""
    yield [
        *("Item", "Text", "Key", "Also accepted", "Void", "Reached", "Full marks"),
        *("Percent of points", "Slips", "Hints", "Commonest wrong answers", "Rejected"),
    ]
    for item in book.scheme.items:
        found, key, also, wrong, rejected = book.analysis(item), "", "", "", ""
        if question := item.question:
            key = key_of(question)
            ruling = book.scheme.rulings.get(item.key, NO_RULING)
            also = "; ".join(in_words(question, answer) for answer in ruling.accepted)
            rejected = "; ".join(in_words(question, answer) for answer in ruling.rejected)
            wrong = "; ".join(
                f"{in_words(question, a)} ({n})" for a, n in found.wrong[:WRONG_ANSWERS]
            )
        yield [
            *(item.label, item.title, key, also, _ticked(item.key in book.challenge.voided)),
            *(found.reached, found.full_marks, round(100 * found.share, 1)),
            *(found.slips, found.hints, wrong, rejected),
        ]


def move_rows(book: Gradebook, moves: Sequence[tuple[int, LoggedMove]]) -> Iterator[list[Cell]]:
    """A header, then every press that changed a game."""
    yield [
        "Time (UTC)",
        "Display name",
        "User id",
        "Team",
        "Attempt",
        "Item",
        "Action",
        "Input",
        "Slip",
    ]
    names = {row.student.user: row.student.name for row in book.rows}
    labels = {item.key: item.label for item in book.scheme.items}
    games = {
        attempt.game: (attempt.team if book.challenge.in_teams else None, number)
        for attempts in book.attempts.values()
        for number, attempt in enumerate(attempts, 1)
    }
    for game, move in moves:
        if move.player is not None and game in games:
            yield [
                f"{datetime.fromtimestamp(move.at, UTC):%Y-%m-%d %H:%M:%S}",
                *(names.get(move.player), str(move.player), *games[game]),
                *(labels.get(move.scene, move.scene), move.action, move.value, _ticked(move.slip)),
            ]
