"""Having a quiz file read another way: its doubts, its flashcards and its columns."""

from enum import StrEnum
from string import ascii_uppercase

from escape.common.wording import shorten
from escape.content.quizzes.importing import QuizSummary
from escape.content.quizzes.kept import KeptQuiz
from escape.content.quizzes.model import Column, ColumnRole, Doubt, ReadAs
from escape.screens.controls import (
    Button,
    ControlRow,
    Option,
    Select,
    Tone,
    Value,
    Verb,
    page_buttons,
    paged,
)
from escape.screens.model import BAD, Field, Form, Screen, lines, strong, text

COLUMNS_ON_A_PAGE, LONGEST_CELL, LONGEST_REASON, LONGEST_INSTRUCTION = 4, 40, 1200, 200
ROLES: dict[ColumnRole, tuple[str, str]] = {
    "question": ("Question", "Or the front of a flashcard"),
    "answer": ("Right answer", "Its text, or the letter or number of an option"),
    "option": ("Option", "One of several, of which the right answer names one"),
    "wrong": ("Wrong option", "Beside a column with the right answer's text"),
    "also": ("Also accept", "Another right answer"),
    "hint": ("Hint", ""),
    "explanation": ("Explanation", "Shown afterwards"),
    "topic": ("Topic", "For results by topic"),
    "picture": ("Picture", "The name of a file in the same zip"),
    "marking": ("Marking", "exact or lenient"),
    "ignore": ("Not used", ""),
}
_CARDS = {
    (False, False): "Show the front, and type the back",
    (True, False): "Show the back, and type the front",
    (False, True): "Show the front, and pick the back",
    (True, True): "Show the back, and pick the front",
}
_DOUBTS = {
    "encoding": "Letters",
    "decimal_mark": "Numbers",
    "alternatives": "Lists in a key",
    "count_from": "Keys",
}


class ReadAction(StrEnum):
    """These are in buttons already sent, so they never change."""

    SET = "set"  # fields of `ReadAs`, written as `name=value` in the value's name
    INSTRUCTION = "instruction"
    COLUMNS = "columns"
    ROLE = "role"
    HEADER = "header"
    READ = "read"


def _button(label: str, action: ReadAction, *numbers: int, tone: Tone = Tone.QUIET) -> Button:
    return Button(label, Verb.READ, Value(action, numbers), tone)


def columns_button(summary: QuizSummary) -> list[Button]:
    """The way to a sheet's columns, if the file is a sheet."""
    return [_button("Columns", ReadAction.COLUMNS, 0)] if summary.columns else []


def selects(kept: KeptQuiz) -> list[Select]:
    """A select for each doubt, and one for flashcards."""
    assert kept.summary
    found = [*map(_doubt_select, kept.summary.doubts)]
    return [*found, _cards_select(kept.recipe.read_as)] if kept.summary.is_flashcards else found


def _doubt_select(doubt: Doubt) -> Select:
    options = [
        Option(meaning, Value(ReadAction.SET, name=f"{doubt.setting}={value}"))
        for value, meaning in doubt.choices.items()
    ]
    label = f"❓ {_DOUBTS[doubt.setting]}: {doubt.choices.get(doubt.assumed, 'please choose')}"
    return Select(label, Verb.READ, options)


def _cards_select(read_as: ReadAs) -> Select:
    options = [
        Option(label, Value(ReadAction.SET, name=f"reverse={back:d} multiple_choice={pick:d}"))
        for (back, pick), label in _CARDS.items()
    ]
    options.append(
        Option("Add an instruction…", Value(ReadAction.INSTRUCTION), read_as.instruction)
    )
    return Select(f"Cards: {_CARDS[read_as.reverse, read_as.multiple_choice]}", Verb.READ, options)


def instruction_form(read_as: ReadAs) -> Form:
    """Asks what to say above every card."""
    field = Field(
        "instruction",
        "Shown above every card",
        value=read_as.instruction,
        placeholder="Translate into Spanish, with the article.",
        longest=LONGEST_INSTRUCTION,
    )
    return Form("An instruction", [field])


def mapping_of(kept: KeptQuiz) -> tuple[tuple[ColumnRole, ...], bool]:
    """Each column's role, and whether there is a header: as the teacher says, or else as read."""
    assert kept.summary
    as_read = tuple([column.role for column in kept.summary.columns])
    header = kept.summary.has_header if kept.header is None else kept.header
    return kept.roles if len(kept.roles) == len(as_read) else as_read, header


def unread_screen(kept: KeptQuiz, found: QuizSummary) -> Screen:
    """Why a file gave no questions, with what its teacher can say to change that."""
    reason = shorten(found.headline, LONGEST_REASON)
    if found.doubts:
        return Screen(
            "One thing to settle",
            [text(reason), *(text(f"❓ {doubt.question}") for doubt in found.doubts)],
            [*map(_doubt_select, found.doubts), columns_button(found)],
            confidential=True,
            target=kept.id,
        )
    if found.columns:
        return columns_screen(kept, 0, reason)
    keep = Value(ReadAction.SET, name="keep_unillustrated=1")
    return Screen(
        "Its pictures are missing",
        [text(reason), text("Or keep the questions as they are, and attach pictures with Edit.")],
        [[Button("Keep them without pictures", Verb.READ, keep)]],
        colour=BAD,
        confidential=True,
        target=kept.id,
    )


def _letter(index: int) -> str:
    before, last = divmod(index, len(ascii_uppercase))
    return (ascii_uppercase[before - 1] if before else "") + ascii_uppercase[last]


def _cell(text: str) -> str:
    return shorten(" ".join(text.split()), LONGEST_CELL)


def _cells(column: Column) -> str:
    return " · ".join(map(_cell, column.samples[:2])) or "(empty)"


def columns_screen(kept: KeptQuiz, page: int, reason: str = "") -> Screen:
    """A few of a sheet's columns, each with a select for what it holds."""
    assert kept.summary
    roles, header = mapping_of(kept)
    filled = [(n, one) for n, one in enumerate(kept.summary.columns) if one.heading or one.samples]
    shown, page, pages = paged(filled, page, COLUMNS_ON_A_PAGE)
    blocks = [text(reason)] if reason else []
    blocks += [
        lines([strong(f"{_letter(n)} · {_cell(one.heading)} → {ROLES[roles[n]][0]}"), _cells(one)])
        for n, one in shown
    ]
    blocks.append(text("Say what each column holds, then press Read it."))
    rows: list[ControlRow] = [
        Select(
            f"{_letter(n)} · {_cell(one.heading)} → {ROLES[roles[n]][0]}",
            Verb.READ,
            [
                Option(name, Value(ReadAction.ROLE, (page, n), role), meaning)
                for role, (name, meaning) in ROLES.items()
            ],
        )
        for n, one in shown
    ]
    if len(filled) == 2:
        rows.append(_cards_select(kept.recipe.read_as))
    first_row = "✅ Has a header" if header else "⬜ Has a header"
    buttons = [
        _button("Read it", ReadAction.READ, tone=Tone.GO),
        _button(first_row, ReadAction.HEADER, page, int(not header)),
        *page_buttons(Verb.READ, page, pages, Value(ReadAction.COLUMNS)),
    ]
    return Screen(
        "Which column is which?",
        blocks,
        [*rows, buttons],
        footer=f"Page {page + 1} of {pages}" if pages > 1 else "",
        confidential=True,
        target=kept.id,
    )
