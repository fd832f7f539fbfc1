"""Grades for a school's own system, with an account of everybody who is not in them."""

from collections.abc import Sequence

from escape.common.wording import count, quote, series, shorten
from escape.content.reports.exports import Exports, Omission, exports
from escape.content.reports.filling import FilledList
from escape.content.spreadsheets import csv_bytes
from escape.rules.challenges.course import Course, Learner
from escape.screens.model import Attachment, Block, Screen, Span, code, lines, strong, text

NAMES_SHOWN, LONGEST_NAME = 5, 32
FULL_LIST = "left-out.csv"
REASONS = {
    Omission.NOT_FOUND: "Not found in your file",
    Omission.UNCLEAR: "More than one student or row fits",
    Omission.HAS_A_WORD: "Your file has a word for their grade, which stays",
    Omission.NO_NUMBER: "No student number",
    Omission.BAD_NUMBER: "Not a usable student number",
    Omission.SHARED: "Same number or name as another student",
    Omission.NOT_STARTED: "Never started, so no grade",
    Omission.REMOVED: "Removed by you",
}
CLEARS = "Where a student missed a challenge, importing clears any grade that you gave them for it."
STRANGERS = "In your file, but matched to nobody here"
BY_DISPLAY_NAME = "Filled in by their Discord name alone, so check them"

People = dict[str, list[tuple[str, str]]]  # names and numbers, by what there is to say of them


def exports_part(course: Course, stem: str) -> tuple[list[Block], list[Attachment]]:
    """The files for Moodle and Canvas, and what to know about them."""
    made = exports(course)
    systems = {"moodle": made.moodle, "canvas": made.canvas}
    files = [Attachment(f"{stem}-{name}.csv", data) for name, data in systems.items() if data]
    if not any(learner.grades for learner in course.learners):
        return [text("Nobody has a grade yet, so there is no file for Moodle or Canvas.")], []
    listed, full_list = _listed("Left out of the exports", _by_reason(made.left_out))
    blocks = [_advice(course, made), *listed, *_cautions(course)]
    blocks.append(
        text("To have your own gradebook filled in, attach it to ", code("/challenge report"), ".")
    )
    return blocks, [*files, *full_list]


def _advice(course: Course, made: Exports) -> Block:
    moodle = "Import it as a CSV file, and map from ID number to ID number. It holds percents."
    canvas = "Import it in Grades. It holds points, and student numbers as SIS User IDs."
    if not made.by_number:
        canvas = "Import it in Grades. It goes by name, and asks about any that it does not know."
    if not made.canvas:
        return text("There is no file for Moodle or Canvas, since nobody could be put in one.")
    pieces: list[str | Span] = [strong("Canvas"), f": {canvas}"]
    if made.moodle:
        pieces = [strong("Moodle"), f": {moodle}\n", *pieces]
    if any(0 < len(learner.grades) < len(course.sittings) for learner in course.learners):
        pieces.append(f"\n{CLEARS}")
    return text(*pieces)


def _cautions(course: Course) -> list[Block]:
    cautions = []
    if course.unfinished:
        cautions.append(f"⚠️ Still playing, so their grades may rise: {course.unfinished}.")
    if course.withdrawn:
        cautions.append(f"Results deleted by their own students: {course.withdrawn}.")
    return [lines(cautions)] if cautions else []


def filled_screen(course: Course, done: FilledList, file_name: str) -> Screen:
    """The teacher's own file with a column filled, and the students who did not match."""
    column = f"a new column, {quote(done.heading)}" if done.is_new else quote(done.heading)
    said = [f"I put {count(done.filled, 'grade')} in {column}."]
    if done.sheet:
        said.append(f"It is on the sheet {quote(done.sheet)}.")
    if done.scales:
        scales = series((f"{scale:g}" for scale in sorted(done.scales)[:NAMES_SHOWN]), "or")
        said.append(f"Grades are out of {scales}.")
    elif done.filled:
        said.append("Grades are percents. For another scale, give the out_of option.")
    blocks = [text(" ".join([*said, "No other column has changed."]))]
    if done.replaced:
        blocks.append(text(f"⚠️ That replaced {count(done.replaced, 'different grade')}."))
    people = _by_reason(done.left_out)
    people[STRANGERS] = done.strangers
    people[BY_DISPLAY_NAME] = [(one.name, one.number) for one in done.by_display_name]
    listed, full_list = _listed("To check", people)
    stem, dot, ending = file_name.rpartition(".")
    name = f"{stem}-filled.{ending}" if dot else f"{file_name}-filled"
    return Screen(
        "Your gradebook, filled in",
        [*blocks, *(listed or [text("Everybody matched.")]), *_cautions(course)],
        byline=course.sittings[0].name,
        footer="The bot keeps no copy of your file.",
        files=[Attachment(name, done.data), *full_list],
        confidential=True,
    )


def _by_reason(left_out: Sequence[tuple[Learner, Omission]]) -> People:
    return {
        words: [(learner.called, learner.number) for learner, why in left_out if why is reason]
        for reason, words in REASONS.items()
    }


def _listed(heading: str, people: People) -> tuple[list[Block], list[Attachment]]:
    """A line for each reason, and a file of everybody if the lines cannot hold them."""
    rows = []
    for reason, group in people.items():
        names = [_in_brief(name, number) for name, number in group[:NAMES_SHOWN]]
        if len(group) > NAMES_SHOWN:
            names.append(f"{len(group) - NAMES_SHOWN} more in {FULL_LIST}")
        if names:
            rows.append(f"{reason}: {'; '.join(names)}.")  # a name may have a comma in it
    blocks = [lines([strong(heading), *rows])] if rows else []
    if all(len(group) <= NAMES_SHOWN for group in people.values()):
        return blocks, []
    table = [[*person, reason] for reason, group in people.items() for person in group]
    return blocks, [Attachment(FULL_LIST, csv_bytes([["Name", "Student number", "Why"], *table]))]


def _in_brief(name: str, number: str) -> str:
    name, number = (shorten(" ".join(part.split()), LONGEST_NAME) for part in (name, number))
    return f"{name} ({number})" if name and number else name or number
