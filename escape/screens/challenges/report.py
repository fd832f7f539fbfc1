"""A challenge's report, in two messages so that its CSV need not wait. Workers build both.

What draws or writes a workbook is imported late, so that only the job that needs it loads it.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from escape.common.wording import count, shorten
from escape.content.reports.tables import gradebook_rows
from escape.content.spreadsheets import csv_bytes
from escape.rules.challenges.course import Course, mean_of
from escape.rules.challenges.gradebook import Analysis, Gradebook
from escape.rules.challenges.subject import SubjectMarks, TopicScore
from escape.rules.events import Phase
from escape.rules.games.record import LoggedMove
from escape.rules.marking.verdicts import Answer
from escape.rules.rooms.entry import name_from
from escape.rules.rooms.model import Question
from escape.rules.rooms.questions import in_words
from escape.screens.challenges.handing_in import exports_part
from escape.screens.model import Attachment, Block, Screen, lines, strong, text
from escape.screens.phone import first_that_fits

SHOWN, LONGEST_TEXT = 4, 70
LONGEST_TOPIC = 36
CHART = "A bar chart of the points earned at each topic and question, hardest first."
MOST_LOGGED_MOVES = 100_000  # which keeps the workbook within Discord's 10 MB


def report_screen(book: Gradebook) -> Screen:
    """A summary, with the gradebook as CSV and a chart."""
    from escape.content.reports.chart import chart

    hardest, subject = book.hardest(), SubjectMarks(book)
    topics = subject.class_topics() if subject.named else []
    files = [Attachment(f"{_stem(book)}.csv", csv_bytes(gradebook_rows(book)))]
    if hardest:
        files.append(Attachment("chart.png", chart(hardest, topics), CHART))
    overview = _overview(book, subject)
    screen = Screen(
        "Report" if book.challenge.phase is Phase.OVER else "Report so far",
        [overview],
        byline=book.challenge.settings.name,
        footer="The workbook follows.",
        files=files,
        confidential=True,
    )
    return first_that_fits(
        replace(screen, blocks=[overview, *_findings(book, hardest, topics, shown)])
        for shown in range(SHOWN, 1, -1)
    )


def workbook_screen(book: Gradebook, moves: Sequence[tuple[int, LoggedMove]]) -> Screen:
    """The workbook with everything, and the files for Moodle and Canvas."""
    from escape.content.reports.workbook import report_workbook

    workbook = Attachment(f"{_stem(book)}.xlsx", report_workbook(book, moves[:MOST_LOGGED_MOVES]))
    blocks = [text("The workbook shows every student's result at each question, and every move.")]
    if len(moves) > MOST_LOGGED_MOVES:
        blocks.append(
            text(f"The move log holds the first {MOST_LOGGED_MOVES:,} of {len(moves):,} moves.")
        )
    advice, files = exports_part(Course([book]), _stem(book))
    return Screen(
        "Workbook and exports",
        [*blocks, *advice],
        byline=book.challenge.settings.name,
        files=[workbook, *files],
        confidential=True,
    )


def topic_lines(topics: Sequence[TopicScore]) -> list[str]:
    """The first few topics that somebody reached, with their percents."""
    reached = [score for score in topics if score.percent is not None]
    return [f"{t.percent:.0f}% · {shorten(t.topic, LONGEST_TOPIC)}" for t in reached[:SHOWN]]


def _stem(book: Gradebook) -> str:
    return name_from(book.challenge.settings.name) or "challenge"


def _overview(book: Gradebook, subject: SubjectMarks) -> Block:
    played = [row for row in book.enrolled if row.progress]
    overview = f"{len(played)} of {count(len(book.enrolled), 'student')} played."
    if played:
        mean = sum(row.points for row in played) / len(played)
        share = f" ({mean / book.scheme.possible:.0%})" if book.scheme.possible else ""
        overview += f" They average {mean:.1f} of {count(book.scheme.possible, 'point')}{share}."
    if (percent := mean_of(subject.percent(row.progress) for row in played)) is not None:
        overview += f" On the subject alone, counting only questions, they average {percent:.0f}%."
    return text(overview)


def _quoted(question: Question, answer: Answer) -> str:
    """An answer in quotes, unless it is several that have their own."""
    said = shorten(in_words(question, answer), LONGEST_TEXT)
    return said if question.need_all and len(answer) > 1 else f"“{said}”"


def _findings(
    book: Gradebook, hardest: list[Analysis], topics: list[TopicScore], shown: int
) -> list[Block]:
    hard = [
        f"{found.share:.0%} · {found.item.label}: {shorten(found.item.title, LONGEST_TEXT)}"
        for found in hardest[:SHOWN]
        if found.share < 1
    ]
    mistakes = sorted(
        (
            (times, found.item.label, _quoted(question, answer))
            for found in hardest
            if (question := found.item.question)
            for answer, times in found.wrong[:SHOWN]
        ),
        key=lambda mistake: -mistake[0],
    )
    wrong = [f"{label}: {said}, {count(times, 'time')}" for times, label, said in mistakes[:SHOWN]]
    lists = {
        "Topics, weakest first": topic_lines(topics),
        "Hardest": hard,
        "Commonest wrong answers": wrong,
    }
    blocks = [lines([strong(heading), *rows[:shown]]) for heading, rows in lists.items() if rows]
    if hard or topic_lines(topics):
        blocks.insert(0, text("The percents below count only the students who reached a question."))
    if duplicates := sum(row.duplicate for row in book.rows):
        roster = book.challenge.settings.roster
        blocks.append(
            text(f"⚠️ {duplicates} students share a {roster}. The Note column marks them.")
        )
    return blocks
