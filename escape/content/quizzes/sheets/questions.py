"""The questions in the rows under one header."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from escape.common.wording import quote
from escape.content.quizzes.html_markup import is_about_markup
from escape.content.quizzes.html_text import plain
from escape.content.quizzes.model import Reading
from escape.content.quizzes.playable import TRUE_FALSE, Unplayable
from escape.content.quizzes.sheets.cells import LONGEST_CELL, Sheet, SheetCell, SheetRow
from escape.content.quizzes.sheets.headers import ColumnLayout
from escape.content.quizzes.sheets.keys import KeyColumn, Options, label_form, named_positions
from escape.rules.rooms.model import Question
from escape.rules.rooms.questions import key_of, refers_to_others

# Question types, with only their letters kept.
_UNMARKED = re.compile(r"(open(ended)?|poll|draw|essay|survey|wordcloud|slide|\w+oresponse)$")
_ARRANGED = re.compile(
    r"(match(ing)?|(re)?order(ing)?|puzzle|drag(and)?drop|categori[sz]e|label+ing|hotspot|graphing)$"
)
_TYPED = re.compile(r"fill(in|the|blank)|(typ(ing|ed?)|short)(answer)?$|fi?t?b$")
_NEED_ALL = re.compile(r"checkbox|multi(ple)?(select|response|answer)|selectall|msq$")
_ASKS_FOR_ALL = re.compile(r"\b(all that apply|(select|choose|tick|check) all)\b", re.IGNORECASE)
_ABOUT_ERRORS = re.compile(r"error|excel|spreadsheet|formula|=[A-Z]+\(", re.IGNORECASE)
_PICTURE_LINK = re.compile(r"https?://[^\s?]+\.(png|jpe?g|gif|webp|svg)(\?\S*)?", re.IGNORECASE)
_OWN_LETTER = re.compile(r"\(?[A-Ha-h][.)] ")
_PLACE = re.compile(r"\b[A-H]\b|\b[a-h] (and|or) [a-h]\b|(?i:option|answer|choice|both)s? [1-9]")
_NO_PICTURE = ("", "-", "no", "none", "n/a", "na", "null", "false")


class Section:
    """The rows under one header, or those of a sheet that has none."""

    def __init__(
        self, sheet: Sheet, layout: ColumnLayout, header: SheetRow | None, rows: list[SheetRow]
    ) -> None:
        self.sheet, self.layout, self.header = sheet, layout, header
        self.rows = [row for row in rows if self._is_used(row)]
        widths = Counter(len(row.cells) for row in self.rows)
        self.usual_width = min(widths, key=lambda width: (-widths[width], width), default=0)
        self.keys = KeyColumn.survey(
            layout,
            (
                (row[layout.key], self._options(row))
                for row in self.rows
                if not any(kind.match(self._kind(row)) for kind in (_TYPED, _UNMARKED, _ARRANGED))
                and not self._row_fault(row)
            ),
        )

    def add_to(self, reading: Reading, prefix: str) -> None:
        """Add each row's question, or the reason for leaving it out."""
        for row in self.rows:
            where, kept = f"{prefix}row {row.number}", len(reading.questions)
            reading.add(where, row[self.layout.question].text, partial(self._question, row))
            for question in reading.questions[kept:]:
                reading.warnings += (f"In {where}, {x}" for x in self._doubts(row, question))

    def _doubts(self, row: SheetRow, question: Question) -> Iterator[str]:
        key = row[self.layout.key]
        if len(question.right) > 1 and not (self.layout.tool or question.need_all):
            yield (
                "several options are right, and any one of them will do. To require them all, "
                "add “Select all that apply” to the question."
            )
        if key.fault and question.options:
            yield f"the right answer had become a date. It was read as {key_of(question)}."
        if key.is_date and not question.options:
            yield f"the answer is a date, which must be typed as {quote(key.text)}."

    def _is_used(self, row: SheetRow) -> bool:
        layout = self.layout
        text = row[layout.question].text
        if layout.tool == "Quizizz" and text.casefold().startswith("text of the question"):
            return False
        answers = (layout.key, *layout.options.values(), *layout.wrong, *layout.right)
        if any(row[column].text for column in answers):
            return True
        if text:
            return not re.fullmatch(r"[0-9]+\.?", text)
        # A stray quote or a missing separator can leave a whole question in another column.
        return any("?" in cell.text for cell in row.cells) or bool(row.fault and row.filled[1:])

    def _options(self, row: SheetRow) -> Options:
        return {
            p: row[column].text for p, column in self.layout.options.items() if row[column].text
        }

    def _unknown(self, row: SheetRow) -> list[str]:
        return [row[column].text for column in row.filled if column not in self.layout.known]

    def _kind(self, row: SheetRow) -> str:
        if self.layout.options and "typing" in map(_letters, self._unknown(row)):
            return "typing"
        return _letters(row[self.layout.kind].text)

    def _row_fault(self, row: SheetRow) -> str:
        if row.fault:
            return row.fault
        if any(len(row[column].text) > LONGEST_CELL for column in self.layout.known):
            return "It is far too long for a Discord message."
        if any(row[c].text.casefold() not in _NO_PICTURE for c in self.layout.pictures):
            return "It has a picture, sound or video, which a room cannot show."
        if not self._has_spilled(row):
            return ""
        if self.sheet.separator in ("", "\t"):
            return "It has more cells than the other rows, so its answer is unclear."
        return (
            "It has too many cells, so its answer is unclear. Put quotation marks around any "
            f"text with {quote(self.sheet.separator)} in it."
        )

    def _has_spilled(self, row: SheetRow) -> bool:
        """Whether a separator inside some text may have pushed the cells along."""
        if self.header is None:
            return not self.layout.known.issuperset(row.filled)
        last = self.header.filled[-1]
        if self.sheet.separator == "," and last == self.layout.key and row[last + 1].text.isdigit():
            return True  # 1,3 or 2,5
        if not self.sheet.separator or len(row.cells) <= len(self.header.cells):
            return False
        if any(_letters(row[c].text) != "typing" for c in row.filled if c > last):
            return True
        return len(row.cells) > self.usual_width and last != self.layout.key

    def _text(self, row: SheetRow, column: int | None) -> str:
        cell = row[column]
        if cell.fault:
            raise Unplayable(cell.fault)
        question = row[self.layout.question]
        if cell.is_error and (question.is_error or not _ABOUT_ERRORS.search(question.text)):
            raise Unplayable(f"One of its cells shows the spreadsheet error {cell.text}")
        if _PICTURE_LINK.fullmatch(cell.text):
            raise Unplayable("It has a link to a picture, which a room cannot show.")
        is_quoting = column != self.layout.question and ("<" in cell.text or "&" in cell.text)
        is_wrapped = cell.text.startswith("<p>") and question.text.startswith("<p>")
        if is_quoting and not is_wrapped and is_about_markup(question.text):
            return cell.text
        return plain(cell.text)

    def _extra(self, row: SheetRow, column: int | None) -> str:
        """A hint or explanation. The question can be played without one that is unreadable."""
        try:
            return self._text(row, column)
        except Unplayable:
            return ""

    def _texts(self, row: SheetRow, *columns: int | None) -> tuple[str, ...]:
        return tuple(self._text(row, column) for column in columns if row[column].text)

    def _question(self, row: SheetRow) -> Question:
        layout, kind = self.layout, self._kind(row)
        if fault := self._row_fault(row):
            raise Unplayable(fault)
        if _ARRANGED.match(kind) or (
            _UNMARKED.match(kind) and (layout.options or not row[layout.key].text)
        ):
            why = "cannot be played in a room" if _ARRANGED.match(kind) else "has no right answer"
            raise Unplayable(f"Its type, {quote(row[layout.kind].text)}, {why}.")
        question = Question(
            self._text(row, layout.question),
            hint=self._extra(row, layout.hint),
            explanation=self._extra(row, layout.explanation),
        )
        if not self._options(row):
            question = self._from_answers(row, question, bool(_TYPED.match(kind)))
        elif _TYPED.match(kind) and (layout.tool or not row[layout.key].text):
            return replace(question, accepted=self._texts(row, *layout.options.values()))
        else:
            question = self._from_options(row, question)
        wants_all = _NEED_ALL.match(kind) or (
            not layout.tool and _ASKS_FOR_ALL.search(question.text)
        )
        return replace(question, need_all=bool(wants_all and question.options))

    def _from_options(self, row: SheetRow, question: Question) -> Question:
        written = self._options(row)
        options = self._texts(row, *self.layout.options.values())
        right = self.keys.right(row[self.layout.key], written)
        if max(written) > len(written) and any(map(_names_a_place, options)):
            raise Unplayable("An option refers to others by place, but there is a gap among them.")
        return replace(
            question,
            options=options,
            right=tuple(index for index, position in enumerate(written) if position in right),
            keep_order=all(map(_OWN_LETTER.match, options)),
        )

    def _from_answers(self, row: SheetRow, question: Question, is_typed: bool) -> Question:
        """A question whose key cell holds the answer itself."""
        layout = self.layout
        right, wrong = self._texts(row, layout.key, *layout.right), self._texts(row, *layout.wrong)
        if not right:
            raise Unplayable("It has no answer.")
        if wrong and not is_typed:
            # The right answer is written first, which is no place for "all of the above".
            options = sorted(right + wrong, key=lambda x: refers_to_others(x) and "above" in x)
            if both := set(right) & set(wrong):
                raise Unplayable(f"{quote(min(both))} is there twice, as right and as wrong.")
            indexes = tuple(index for index, option in enumerate(options) if option in right)
            return replace(question, options=tuple(options), right=indexes)
        if self._points_elsewhere(row, row[layout.key], is_typed):
            raise Unplayable(
                f"Its answer, {quote(right[0])}, seems to name an option, but none was found. "
                "Options go in columns headed Option 1, Option 2 and so on."
            )
        truth = right[0].capitalize()
        if re.fullmatch("t(rue)?(or)?f(alse)?", self._kind(row)):
            truth = {"T": "True", "F": "False"}.get(truth, truth)
        is_flashcard = layout.tool == "Quizlet" or " " not in question.text
        if truth in TRUE_FALSE and len(right) == 1 and not (is_typed or is_flashcard):
            return replace(question, options=TRUE_FALSE, right=(TRUE_FALSE.index(truth),))
        return replace(question, accepted=right)

    def _points_elsewhere(self, row: SheetRow, key: SheetCell, is_typed: bool) -> bool:
        """Whether a typed answer is more likely the place of an option that we cannot see."""
        if not (named := named_positions(key)) or min(named) < 1:
            return False
        if self.layout.options:
            may_be_place = max(named) <= max(self.layout.options)
            is_answer = is_typed and not self.layout.tool
            form = label_form(key)
            is_likely = self.keys.uses(form) or (form == "letter" and not self.keys.uses("text"))
            return may_be_place and is_likely and not is_answer
        unknown = len(self._unknown(row))
        return unknown > 1 and max(named) <= unknown and not is_typed


def _letters(text: str) -> str:
    return re.sub("[^a-z]", "", unicodedata.normalize("NFKC", text[:50]).casefold())


def _names_a_place(option: str) -> bool:
    return refers_to_others(option) and bool(_PLACE.search(option))
