"""The questions of one table, and what the teacher should know about them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, partial
from string import ascii_lowercase

from msgspec.structs import replace

from escape.common.wording import quote
from escape.content.quizzes.model import Doubt, ReadAs, Reading
from escape.content.quizzes.odd_marks import repeated_mark
from escape.content.quizzes.playable import TOO_LONG_TO_TYPE, Unplayable
from escape.content.quizzes.sampling import SAMPLE_ROWS
from escape.content.quizzes.sheets.cells import SheetRow
from escape.content.quizzes.sheets.cloze import with_gaps_asked
from escape.content.quizzes.sheets.evidence import ASKS, nearly_all
from escape.content.quizzes.sheets.flashcards import sharing_backs, with_options
from escape.content.quizzes.sheets.layout import SheetTable
from escape.content.quizzes.sheets.row_questions import RowQuestions
from escape.content.quizzes.sheets.spills import mended
from escape.content.quizzes.sheets.unused import row_names, unused_columns
from escape.content.quizzes.sheets.within import with_options_apart
from escape.rules.rooms.model import Question
from escape.rules.rooms.questions import key_of

_LONGEST_TERM = 4  # words
_LETTERED = re.compile(r"\(?[A-Za-z][.)] ")


def question_rows(table: SheetTable) -> list[SheetRow]:
    """The rows that are meant as questions, unlike a template's advice and its numbered blanks."""
    layout = table.layout
    answers = [c for c, role in layout.roles.items() if role in ("answer", "option", "wrong")]

    def is_meant(row: SheetRow) -> bool:
        text = row[layout.question].text
        if layout.tool == "Quizizz" and text.casefold().startswith("text of the question"):
            return False
        if any(row[column].text for column in answers) or any(c.pictures for c in row.cells):
            return True
        if text:
            return not re.fullmatch(r"[0-9]+\.?", text)
        # A stray quote or a missing separator can leave a whole question in another column.
        return any("?" in cell.text for cell in row.cells) or bool(row.fault and row.filled[1:])

    return [*filter(is_meant, table.rows)]


class Section:
    """A table, ready to be read."""

    def __init__(self, table: SheetTable, read_as: ReadAs) -> None:
        self.table, self.read_as, layout = table, read_as, table.layout
        meant = question_rows(table)
        self.rows = meant if table.sheet.is_cards else mended(table, meant)
        numbers = {row.number for row in meant}
        self.others = [row for row in table.rows if row.number not in numbers]
        layout, self.rows = with_options_apart(layout, self.rows)
        self.rows = with_gaps_asked(layout, self.rows)
        self.is_list = layout.key is not None and not layout.offers_options
        self.is_flashcards = self.is_list and self._has_terms()
        if self.is_list and read_as.reverse:
            layout = replace(layout, question=layout.key, key=layout.question, right=(), also=())
        self.layout = layout

    @cached_property
    def reader(self) -> RowQuestions:
        """It surveys every cell, which a table that is refused does not need."""
        is_remade = self.is_list and (self.read_as.reverse or self.read_as.multiple_choice)
        are_cards = is_remade or self.layout.tool == "Quizlet"
        return RowQuestions(self.layout, self.rows, self.read_as.count_from, are_cards=are_cards)

    @property
    def counting_doubt(self) -> Doubt | None:
        return self.reader.choices.keys.doubt

    def _has_terms(self) -> bool:
        layout = self.table.layout
        fronts = [text[:500] for row in self.rows if (text := row[layout.question].text)]
        if sum(bool(ASKS.search(front)) for front in fronts) * 2 >= len(fronts):
            return False
        are_short = nearly_all([len(front.split()) <= _LONGEST_TERM for front in fronts])
        return are_short or layout.is_glossary or layout.tool == "Quizlet"

    def _is_exercise(self) -> bool:
        """Whether the answers are lettered down the page, as they are when shuffled."""
        layout = self.table.layout
        rows = [row for row in self.rows[:SAMPLE_ROWS] if _LETTERED.match(row[layout.key].text)]
        letters = "".join(row[layout.key].text.lstrip("(")[0].lower() for row in rows)
        are_numbered = all(row[layout.question].text[:1].isdigit() for row in rows)
        is_most = 2 * len(rows) > len(self.rows[:SAMPLE_ROWS])
        is_enough = len(rows) > 2 or (len(rows) == 2 and are_numbered)
        return is_most and is_enough and ascii_lowercase.startswith(letters[:5])

    @property
    def fault(self) -> str:
        """Why none of it can be read."""
        if self.is_list and not self.read_as.columns and self._is_exercise():
            return (
                "Its second column is lettered A, B, C like a matching exercise, so a row need not "
                "hold a pair. Add a numbered list headed “Answers”, or say which column is which."
            )
        if self.layout.fault or self.reader.choices.has_key:
            return self.layout.fault
        if self.read_as.columns:
            return "No column is given as the answer, so the sheet has no key."
        offered = (self.reader.choices.cells(row).values() for row in self.rows[:SAMPLE_ROWS])
        if mark := repeated_mark((cell.text for cell in cells) for cells in offered):
            return (
                f"One option in most rows has {quote(mark)}, which is not a mark that we know. If "
                "those are the right ones, put a * before each instead."
            )
        return (
            "The sheet has no key. No column says which option is right. Add one headed "
            "Correct answer, or put a * before each right option."
        )

    def add_to(self, reading: Reading, place: str) -> None:
        """Add each row's question, or the reason for leaving it out."""
        reading.files |= self.table.sheet.files
        notes: defaultdict[str, list[int]] = defaultdict(list)
        typed, skipped = 0, len(reading.skipped)
        for row, result in zip(self.rows, self._results(), strict=True):
            kept, text = len(reading.questions), row[self.layout.question].text
            reading.add(f"{place}row {row.number}", text, partial(_unless_unplayable, result))
            for question in reading.questions[kept:]:
                typed += not question.options
                for clause in dict.fromkeys(self._doubts(row, question)):
                    notes[clause].append(row.number)
        is_too_long = any(one.reason == TOO_LONG_TO_TYPE for one in reading.skipped[skipped:])
        reading.has_long_backs |= is_too_long and (
            self.is_flashcards or self.table.sheet.is_cards or self.layout.tool == "Quizlet"
        )
        reading.plain_numbers |= self.reader.plain_numbers
        reading.warnings += self.layout.inferred
        as_read = replace(self.table, layout=self.layout)
        reading.warnings += unused_columns(as_read, self.rows, typed, place)
        reading.warnings += self._remarks(place)
        reading.warnings += (f"In {place}{row_names(rows)}, {x}" for x, rows in notes.items())

    def _results(self) -> list[Question | Unplayable]:
        results: list[Question | Unplayable] = []
        for row in self.rows:
            try:
                results.append(self.reader.question(row))
            except Unplayable as reason:
                results.append(reason)
        cards = {at: x for at, x in enumerate(results) if isinstance(x, Question) and x.accepted}
        remade = [*cards.values()]
        if self.is_list and self.read_as.multiple_choice:
            remade = with_options(remade)
        if self.is_flashcards or (self.is_list and self.read_as.reverse):
            shared = zip(remade, sharing_backs([*cards.values()]), strict=True)
            remade = [card if card.options else typed for card, typed in shared]
        for at, card in zip(cards, remade, strict=True):
            results[at] = card
        return results

    def _doubts(self, row: SheetRow, question: Question) -> Iterator[str]:
        key = row[self.layout.key]
        is_any = len(question.right) > 1 and not (question.need_all or question.arranged)
        if is_any and not self.layout.tool:
            yield (
                "several options are right, and any one of them will do. To require them all, "
                "add “Select all that apply” to the question."
            )
        if key.fault and question.options:
            yield f"the right answer had become a date. It was read as {key_of(question)}."
        if key.is_date and not question.options:
            yield f"the answer is a date, which must be typed as {quote(key.text)}."
        if self.is_list and self.read_as.multiple_choice and not question.options:
            yield "no other card has an answer that is surely wrong, so the answer is typed."
        if row.note:
            yield row.note
        yield from self.reader.notes.get(row.number, ())

    def _remarks(self, place: str) -> Iterator[str]:
        choices, where = self.reader.choices, f" in {place[:-2]}" if place else ""
        if choices.has_bold:
            yield f"The option that is bold, underlined or coloured{where} was taken as right."
        if choices.keys.origin == "zero":
            yield f"The keys{where} count from 0, so 0 was read as the first option."
        elif (
            self.read_as.count_from == "0"
            and not choices.keys.doubt
            and choices.keys.seen["position"]
        ):
            yield f"The keys{where} were counted from 1, since the sheet shows that they do."
        if not self.is_list and (self.read_as.reverse or self.read_as.multiple_choice):
            yield f"The questions{where} have options, so they were not treated as flashcards."
        # Templates fill in the number, the type and the time of their unused rows.
        preset = {self.layout.kind, *self.layout.unremarkable, *self.layout.flags.values()}
        loose = [
            (row.number, texts[0])
            for row in self.others
            if not (self.layout.tool == "Quizizz" and row[self.layout.question].text)
            and (texts := [row[c].text for c in row.filled if c not in preset])
            and any(character.isalpha() for text in texts for character in text)
        ]
        if loose:
            rows = row_names([number for number, _ in loose])
            yield f"There is no question in {place}{rows}, so {quote(loose[0][1])} was not used."


def _unless_unplayable(result: Question | Unplayable) -> Question:
    if isinstance(result, Unplayable):
        raise result
    return result
