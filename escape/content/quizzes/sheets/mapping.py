"""The layout that a teacher gives, by saying which column is which."""

from msgspec.structs import replace

from escape.content.quizzes.model import ColumnRole
from escape.content.quizzes.sheets.cells import SheetRow
from escape.content.quizzes.sheets.evidence import ColumnEvidence, numbered
from escape.content.quizzes.sheets.header_row import HeaderRow
from escape.content.quizzes.sheets.inference import with_distractors, with_key_heading
from escape.content.quizzes.sheets.layout import ColumnLayout, SheetTable
from escape.content.quizzes.sheets.marked import are_flags


def mapped(found: SheetTable, roles: tuple[ColumnRole, ...]) -> SheetTable:
    """A table with these roles. Its headings only tell apart columns that share a role."""
    before, cells = found.layout, ColumnEvidence(found.rows)
    header = HeaderRow(found.header or SheetRow(0, []))

    def given(role: ColumnRole, heading: str = "") -> list[int]:
        columns = [column for column, its_role in enumerate(roles) if its_role == role]
        return [c for c in columns if not heading or c in header.columns[heading]]

    def first(columns: list[int]) -> int | None:
        return min(columns, default=None)

    questions, answers, options = given("question"), given("answer"), given("option")
    asked = [c for c in questions if c not in given("question", "instruction")] or questions
    question = max(asked, default=None)
    is_one_each = len(answers) >= len(options) > 1
    flags = answers[-len(options) :] if is_one_each else []
    texts = [text for column in flags for text in cells.texts(column)]
    if not are_flags(texts, are_points=bool(given("answer", "points"))):
        flags = []
    answers = [column for column in answers if column not in flags]
    alts, sounds = given("picture", "alt"), given("picture", "sound")
    beside = {p: c for p, c in before.option_pictures.items() if c in given("picture")}
    exact = given("marking", "exact")
    is_as_found = sorted(before.options.values()) == options
    positions = before.options if is_as_found else numbered(options)
    layout = ColumnLayout(
        question,
        first(answers),
        options=positions if len(options) > 1 else {},
        listed=options[0] if len(options) == 1 else None,
        flags=before.flags if sorted(before.flags.values()) == flags else numbered(flags),
        option_pictures=beside,
        right=tuple(answers[1:]),
        also=tuple(given("also")),
        wrong=tuple(given("wrong")),
        lists_wrong=before.lists_wrong,
        pictures=tuple(c for c in given("picture") if c not in (*alts, *sounds, *beside.values())),
        sounds=tuple(sounds),
        instructions=tuple(column for column in questions if column != question),
        alt=first(alts),
        kind=first(given("ignore", "type")),
        hint=first(given("hint")),
        explanation=first(given("explanation")),
        topic=first(given("topic")),
        marking=first([column for column in given("marking") if column not in exact]),
        exact=first(exact),
        understood=frozenset(cells.filled),
    )
    return replace(found, layout=_completed(layout, found, header, cells))


def _completed(
    layout: ColumnLayout, found: SheetTable, header: HeaderRow, cells: ColumnEvidence
) -> ColumnLayout:
    before = found.layout
    layout = replace(with_key_heading(layout, header), is_glossary=before.is_glossary)
    if (layout.key, layout.options) == (before.key, before.options):
        layout = replace(
            layout,
            tool=before.tool,
            key_form=before.key_form,
            unremarkable=layout.unremarkable | before.unremarkable,
            is_bare_pairs=before.is_bare_pairs and layout.roles.keys() == before.roles.keys(),
        )
    layout = with_distractors(layout, found.header, cells)
    return replace(layout, fault=_fault(layout))


def _fault(layout: ColumnLayout) -> str:
    has_options = bool(layout.options) or layout.listed is not None
    lacking = []
    if layout.question is None:
        lacking.append("the question")
    if layout.key is None and not has_options:  # options may carry their own key
        lacking.append("the answer")
    if lacking:
        return f"No column is given as {' or as '.join(lacking)}."
    if has_options and layout.wrong:
        return (
            "Some columns are given as options and others as wrong options. Use options if the "
            "right one is among them, and otherwise wrong options."
        )
    return ""
