"""A challenge's report. It is built in a worker."""

from collections.abc import Sequence

from escape.common.wording import count, shorten
from escape.rules.challenges.gradebook import Analysis, Gradebook
from escape.rules.events import Phase
from escape.rules.games.record import LoggedMove
from escape.rules.rooms.entry import name_from
from escape.rules.rooms.questions import in_words
from escape.screens.model import Attachment, Block, Screen, lines, strong, text

SHOWN, LONGEST_TEXT = 4, 70
CHART = "A bar chart of the points earned at each item, hardest first. See the workbook."
MOST_LOGGED_MOVES = 100_000  # which keeps the workbook within Discord's 10 MB and the time limit


def report_screen(book: Gradebook, moves: Sequence[tuple[int, LoggedMove]]) -> Screen:
    """A summary with a chart, the gradebook as CSV, and a workbook with everything."""
    # Imported here so that only workers load Pillow and openpyxl.
    from escape.content.reports import tables
    from escape.content.reports.chart import chart
    from escape.content.spreadsheets import csv_bytes, xlsx_bytes

    challenge, hardest = book.challenge, book.hardest()
    stem = name_from(challenge.settings.name) or "challenge"
    grades = list(tables.gradebook_rows(book))
    sheets = {
        "Gradebook": grades,
        "Items": list(tables.item_rows(book)),
        "Moves": list(tables.move_rows(book, moves[:MOST_LOGGED_MOVES])),
    }
    files = [Attachment("chart.png", chart(hardest), CHART)] if hardest else []
    files += [
        Attachment(f"{stem}.csv", csv_bytes(grades)),
        Attachment(f"{stem}.xlsx", xlsx_bytes(sheets)),
    ]
    blocks = _summary(book, hardest)
    if len(moves) > MOST_LOGGED_MOVES:
        blocks.append(
            text(f"The move log holds the first {MOST_LOGGED_MOVES:,} of {len(moves):,} moves.")
        )
    title = "Report" if challenge.phase is Phase.OVER else "Report so far"
    return Screen(title, blocks, byline=challenge.settings.name, files=files, confidential=True)


def _summary(book: Gradebook, hardest: list[Analysis]) -> list[Block]:
    points = [row.points for row in book.enrolled if row.progress]
    overview = f"{len(points)} of {count(len(book.enrolled), 'student')} played."
    if points:
        mean = sum(points) / len(points)
        share = f" ({mean / book.scheme.possible:.0%})" if book.scheme.possible else ""
        overview += f" They average {mean:.1f} of {count(book.scheme.possible, 'point')}{share}."
    blocks = [text(overview)]
    hard = [
        f"{found.share:.0%} · {found.item.label}: {shorten(found.item.title, LONGEST_TEXT)}"
        for found in hardest[:SHOWN]
        if found.share < 1
    ]
    mistakes = sorted(
        (
            (times, found.item.label, shorten(in_words(question, answer), LONGEST_TEXT))
            for found in hardest
            if (question := found.item.question)
            for answer, times in found.wrong
        ),
        key=lambda mistake: -mistake[0],
    )
    wrong = [
        f"{label}: “{said}”, {count(times, 'time')}" for times, label, said in mistakes[:SHOWN]
    ]
    for heading, rows in (("Hardest", hard), ("Commonest wrong answers", wrong)):
        blocks += [lines([strong(heading), *rows])] if rows else []
    if duplicates := sum(row.duplicate for row in book.rows):
        roster = book.challenge.settings.roster
        blocks.append(
            text(f"⚠️ {duplicates} students share a {roster}. The Note column marks them.")
        )
    return blocks
