"""The question in one row."""

import re
from collections import defaultdict
from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from escape.common.answers import number_in
from escape.common.wording import quote
from escape.content.quizzes.html_layout import Surroundings
from escape.content.quizzes.html_text import speaks_of_emphasis
from escape.content.quizzes.playable import Unplayable
from escape.content.quizzes.sheets.arranged import matching, ordering
from escape.content.quizzes.sheets.cells import LONGEST_CELL, SheetCell, SheetRow
from escape.content.quizzes.sheets.choices import SheetChoices
from escape.content.quizzes.sheets.keys import label_form, named_positions
from escape.content.quizzes.sheets.layout import ColumnLayout
from escape.content.quizzes.sheets.lists import CellLists, answers_in, bracketed
from escape.content.quizzes.sheets.row_text import question_pictures, shown_text, with_pictures
from escape.content.quizzes.sheets.spills import is_typing_mark
from escape.content.quizzes.sheets.truth import TruthKeys
from escape.content.quizzes.sheets.words import (
    RowKind,
    flag_of,
    kind_named,
    letters,
    sheet_words,
    truth_of,
)
from escape.rules.rooms.model import Marking, Question
from escape.rules.rooms.questions import refers_to_others

_OWN_LETTER = re.compile(r"\(?[A-Ha-h][.)] ")
_PLACE = re.compile(r"\b[A-H]\b|\b[a-h] (and|or) [a-h]\b|(?i:option|answer|choice|both)s? [1-9]")
_COARSE = Fraction(1, 100)  # of the number, by which its rounding may be out unremarked


class RowQuestions:
    """Reads the rows of one table. `are_cards` keeps every answer one to type."""

    def __init__(
        self, layout: ColumnLayout, rows: list[SheetRow], count_from: str, *, are_cards: bool
    ) -> None:
        self.layout, self.are_cards = layout, are_cards
        self.used = layout.roles.keys()
        self.notes: defaultdict[int, list[str]] = defaultdict(list)  # by row; clauses
        self.plain_numbers: set[str] = set()
        sound = [row for row in rows if not self._fault(row)]
        keyed = [row for row in sound if self._kind(row) in ("", "need_all", "true_false")]
        self.choices = SheetChoices(layout, keyed, count_from)
        bare = (row[layout.key].text for row in keyed if not self.choices.cells(row))
        self.truth = TruthKeys(bare, layout.language)
        self.wrong_lists = _wrong_lists(layout, sound)

    def _kind(self, row: SheetRow) -> RowKind:
        beside = (cell for column, cell in enumerate(row.cells) if column not in self.used)
        if self.layout.options and any(map(is_typing_mark, beside)):
            return "typed"
        return kind_named(row[self.layout.kind].text[:50])

    def _fault(self, row: SheetRow) -> str:
        if not row.fault and any(len(row[column].text) > LONGEST_CELL for column in self.used):
            return "It is far too long for a Discord message."
        return row.fault

    def _note(self, row: SheetRow, clause: str) -> None:
        self.notes[row.number].append(clause)

    def _text(self, row: SheetRow, cell: SheetCell) -> str:
        question = row[self.layout.question]
        around = Surroundings(marks_emphasis="<" in cell.text and speaks_of_emphasis(question.text))
        text = shown_text(cell, question, around)
        for note in around.notes:
            self._note(row, note[0].lower() + note[1:])
        return text

    def _option(self, row: SheetRow, cell: SheetCell) -> str:
        return with_pictures(self._text(row, cell), cell.pictures)

    def _extra(self, row: SheetRow, column: int | None, name: str) -> str:
        """A part that the question can be played without, should it be unreadable."""
        try:
            return self._option(row, row[column])
        except Unplayable:
            self._note(row, f"the {name} could not be read, and was left out.")
            return ""

    def question(self, row: SheetRow) -> Question:
        """Raises `Unplayable`."""
        layout, kind = self.layout, self._kind(row)
        if fault := self._fault(row):
            raise Unplayable(fault)
        cells, key = self.choices.cells(row), row[layout.key]
        if kind == "unplayable" or (kind == "unmarked" and (cells or not key.text)):
            why = "has no right answer" if kind == "unmarked" else "cannot be played in a room"
            raise Unplayable(f"Its type, {quote(row[layout.kind].text)}, {why}.")
        question = self._stem(row)
        if (
            self.choices.most
            and not cells
            and question.text.rstrip(":").casefold() in sheet_words().totals
        ):
            raise Unplayable("It seems to be a total, and not a question.")
        if kind in ("ordering", "matching"):
            arrange = ordering if kind == "ordering" else matching
            return arrange(question, {p: self._option(row, c) for p, c in cells.items()}, key)
        is_typed = kind == "typed"
        if is_typed and cells and (layout.tool or not key.text):
            return self._typed(row, question, [*cells.values()])
        is_echo = layout.listed is not None and [c.text for c in cells.values()] == [key.text]
        if cells and not is_echo:
            question = self._from_options(row, question)
        else:
            question = self._from_answers(row, question, kind)
        asked = f"{question.instruction}\n{question.text}"
        wants_all = kind == "need_all" or (
            not layout.tool and sheet_words().asks_for_all.search(asked)
        )
        return replace(question, need_all=bool(wants_all and question.options))

    def _stem(self, row: SheetRow) -> Question:
        layout = self.layout
        instructions = (self._text(row, row[column]) for column in layout.instructions)
        return Question(
            with_pictures(self._text(row, row[layout.question]), question_pictures(row, layout)),
            hint=self._extra(row, layout.hint, "hint"),
            explanation=self._extra(row, layout.explanation, "explanation"),
            topic=row[layout.topic].text,
            instruction="\n\n".join(filter(None, instructions)),
        )

    def _marking(self, row: SheetRow) -> Marking:
        said, exact = row[self.layout.marking].text, row[self.layout.exact].text
        markings = sheet_words().markings
        if flag_of(exact):
            return "exact"
        if flag_of(exact) is None:
            said = said or exact
        if said and letters(said) not in markings:
            self._note(
                row,
                f"the marking {quote(said)} is not exact, lenient or usual, so the usual is used.",
            )
        return markings.get(letters(said), "usual")

    def _from_options(self, row: SheetRow, question: Question) -> Question:
        cells, right = self.choices.settled(row, partial(self._note, row))
        options = tuple(self._option(row, cell) for cell in cells.values())
        if max(cells) > len(cells) and any(map(_names_a_place, options)):
            raise Unplayable("An option refers to others by place, but there is a gap among them.")
        return replace(
            question,
            options=options,
            right=tuple(index for index, position in enumerate(cells) if position in right),
            keep_order=all(map(_OWN_LETTER.match, options))
            or [*map(truth_of, options)] in ([True, False], [False, True]),
        )

    def _from_answers(self, row: SheetRow, question: Question, kind: RowKind) -> Question:
        """A question whose key cell holds the answer itself."""
        layout, key = self.layout, row[self.layout.key]
        right = [row[column] for column in (layout.key, *layout.right)]
        wrong = [cell for column in layout.wrong if (cell := row[column]).text or cell.pictures]
        if wrong and kind != "typed":
            return self._among_wrong(row, question, right, wrong)
        if wrong:
            self._note(row, "the answer is typed, so the wrong options were not used.")
        if key.pictures and not key.text:
            raise Unplayable("Its answer is a picture, which cannot be typed.")
        if not (right := [cell for cell in right if cell.text]):
            raise Unplayable("It has no answer.")
        answer, is_said = self._text(row, right[0]), kind == "true_false"
        may_be_truth = len(right) == 1 and kind != "typed" and not self.are_cards
        if (is_said or " " in question.text) and may_be_truth:
            found = self.truth.options(answer, question.text, is_said=is_said)
            if found:
                return replace(question, options=found[0], right=(found[1],), keep_order=True)
        if is_said and label_form(key):
            raise Unplayable(f"Its answer, {quote(answer)}, could mean either true or false.")
        if not self.are_cards and self._points_elsewhere(row, key, kind in ("typed", "unmarked")):
            raise Unplayable(
                f"Its answer, {quote(answer)}, seems to name an option, but none was found. "
                "Options go in columns headed Option 1, Option 2 and so on."
            )
        return self._typed(row, question, right)

    def _among_wrong(
        self, row: SheetRow, question: Question, keys: list[SheetCell], others: list[SheetCell]
    ) -> Question:
        if self.wrong_lists and len(items := self.wrong_lists.items(others[0].text)) != 1:
            is_list = items and not bracketed(keys[0].text)
            others = [SheetCell(item) for item in items if item] if is_list else others
        right = [self._option(row, cell) for cell in keys if cell.text or cell.pictures]
        wrong = [self._option(row, cell) for cell in others]
        if not right:
            raise Unplayable("It has no answer.")
        if any(row[column].text for column in self.layout.also):
            self._note(row, "there are options, so the answers to accept as well were not used.")
        if both := set(right) & set(wrong):
            raise Unplayable(f"{quote(min(both))} is there twice, as right and as wrong.")
        # The right answer is written first, which is no place for "all of the above".
        options = sorted(right + wrong, key=lambda x: refers_to_others(x) and "above" in x)
        indexes = tuple(index for index, option in enumerate(options) if option in right)
        return replace(question, options=tuple(options), right=indexes)

    def _typed(self, row: SheetRow, question: Question, cells: list[SheetCell]) -> Question:
        for cell in (row[column] for column in self.layout.also):
            items = answers_in(cell.text)
            cells += [cell] if items == [cell.text] else map(SheetCell, items)
        accepted = []
        for cell in cells:
            texts = [*filter(None, (self._text(row, cell), cell.unrounded))]
            accepted += texts
            if cell.is_number:
                self.plain_numbers.update(texts)
            if _is_coarse(cell):
                shown, full = quote(cell.text), quote(cell.unrounded)
                self._note(row, f"the answer {full} is shown as {shown}. Both are accepted.")
        return replace(question, accepted=tuple(accepted), marking=self._marking(row))

    def _points_elsewhere(self, row: SheetRow, key: SheetCell, is_typed: bool) -> bool:
        """Whether a typed answer is more likely the place of an option that we cannot see."""
        if not (named := named_positions(key)) or min(named) < 1:
            return False
        layout, keys = self.layout, self.choices.keys
        if self.choices.most:
            is_answer = is_typed and not layout.tool
            form = label_form(key)
            is_likely = keys.uses(form) or (form == "letter" and not keys.uses("text"))
            return max(named) <= self.choices.most and is_likely and not is_answer
        unknown = len(set(row.filled) - layout.understood - self.used)
        return unknown > 1 and max(named) <= unknown and not is_typed


def _wrong_lists(layout: ColumnLayout, rows: list[SheetRow]) -> CellLists | None:
    """How the wrong options are listed, if they share a cell."""
    if len(layout.wrong) != 1:
        return None
    lists = CellLists.survey(row[layout.wrong[0]].text for row in rows)
    # Where the right answers have commas too, a comma parts nothing.
    if sum(lists.separator in row[layout.key].text for row in rows) * 2 >= len(rows):
        lists = CellLists()
    is_plainly_list = "|" in lists.separator and lists.usual_length > 2
    return lists if layout.lists_wrong or is_plainly_list else None


def _is_coarse(cell: SheetCell) -> bool:
    if not cell.unrounded:
        return False
    shown, full = (number_in(re.sub(r"[^-+.\deE]", "", x)) for x in (cell.text, cell.unrounded))
    return shown is not None and full is not None and abs(shown - full) > abs(full) * _COARSE


def _names_a_place(option: str) -> bool:
    return refers_to_others(option) and bool(_PLACE.search(option))
