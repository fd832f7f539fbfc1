"""Gathering lines into questions."""

import re

from msgspec.structs import replace

from escape.content.quizzes.model import require_few_questions
from escape.content.quizzes.pictures import without_pictures
from escape.content.quizzes.written.bare import split_questions
from escape.content.quizzes.written.belonging import (
    ONLY_LETTERS,
    is_same_key,
    is_title_of,
    is_unlabelled_key,
    is_within,
)
from escape.content.quizzes.written.entries import ListItem, WrittenEntry, WrittenKey
from escape.content.quizzes.written.labels import Labelled
from escape.content.quizzes.written.lines import WrittenLine
from escape.content.quizzes.written.lists import (
    are_statements,
    explains,
    goes_on,
    is_keyed,
    is_remark,
    repeats_option,
)
from escape.content.quizzes.written.marks import option_of
from escape.content.quizzes.written.notes import answering, explaining, running_on
from escape.content.quizzes.written.sentences import asks, ends_in_question, tells

_BLANK = re.compile(r"(?:[_.…] ?){3,}")
_SPOILER = re.compile(r"^\|\|([^|]++)\|\|$")
_MOST_ITEMS = 100


class QuizOutline:
    """Takes a file's lines in order. Unlabelled ones wait until the next label shows their use."""

    def __init__(self) -> None:
        self.entries: list[WrittenEntry] = []
        self.unused: list[WrittenLine] = []
        self._entry: WrittenEntry | None = None
        self._loose: list[WrittenLine] = []
        self._labelled = 0  # questions
        self._last = ""  # the role of the last label
        self._awaited: Labelled | None = None  # a label whose words are on the lines below

    def read(self, pieces: list[Labelled]) -> None:
        for index, piece in enumerate(pieces):
            after = pieces[index + 1] if index + 1 < len(pieces) else None
            if not self._fills_label(piece, after):
                self._take(piece, after)
        self._settle(is_answered=False)

    def _take(self, piece: Labelled, after: Labelled | None) -> None:
        entry, role = self._entry, piece.role
        if piece.is_folded and entry and role in ("text", "code", "option"):
            (entry.hint if self._last == "hint" else entry.explanation).append(piece.line)
        elif role in ("text", "code"):
            self._loose.append(piece.line)
        elif entry and not self._loose and repeats_option(entry, piece, after):
            entry.keys.append(WrittenKey(piece.name))
            self._last = "answer"
        elif role == "option":
            self._option(piece)
        elif role in ("answer", "solution"):
            self._answer(piece)
        elif role in ("explanation", "hint"):
            self._note(piece)
        elif role == "aside":
            self.unused.append(piece.line)
        elif role == "topic" and entry and is_within(entry, piece, after):
            entry.topic = piece.body.text
        elif role != "options":
            self._start(piece)

    def _start(self, piece: Labelled) -> None:
        self._settle(is_answered=False)
        entry = self._entry
        # `Question 1`, and under it `Q: …`.
        if entry and piece.role == "question" and is_title_of(entry, piece):
            entry.stem += [*entry.item_lines, piece.body] if piece.body.text else entry.item_lines
            entry.items = []
            return
        self._open(WrittenEntry(piece.line.number, piece, [piece.body] if piece.body.text else []))
        if piece.role in ("heading", "topic"):
            self._entry = None

    def _open(self, entry: WrittenEntry) -> None:
        self._labelled += bool(entry.label and entry.label.style)
        require_few_questions(self._labelled)
        self.entries.append(entry)
        self._entry, self._last = entry, ""

    def _settle(self, *, is_answered: bool) -> None:
        """Give the waiting lines to the question above them, or make questions of them."""
        loose, self._loose = self._loose, []
        entry = self._entry
        if not loose:
            return
        # A key may stand between a question's number and its words.
        is_keyed_first = entry and entry.number and not entry.stem and is_answered
        if entry and not (entry.items or entry.explanation) and (is_keyed_first or not entry.keys):
            is_whole = bool(entry.label and entry.label.role == "question")
            # Only the last line is looked at again, or many notes would take quadratic time.
            first, *rest = split_questions([*entry.stem[-1:], *loose], is_whole, is_answered)
            entry.stem[-1:] = first
        else:
            loose = self._after_question(entry, loose, is_answered) if entry else loose
            rest = split_questions(loose, False, is_answered) if loose else []
        for lines in rest:
            self._open(WrittenEntry(lines[0].number, None, lines))

    def _after_question(
        self, entry: WrittenEntry, loose: list[WrittenLine], is_answered: bool
    ) -> list[WrittenLine]:
        if self._last == "answer" and not entry.items:
            size = answering(entry.keys[-1].text, loose[:-1] if is_answered else loose)
            text = "\n".join([entry.keys[-1].text, *(line.text for line in loose[:size])])
            entry.keys[-1], loose = replace(entry.keys[-1], text=text), loose[size:]
        if self._last != "option":
            size = explaining(entry, loose, self._last, is_answered)
            (entry.hint if self._last == "hint" else entry.explanation).extend(loose[:size])
            return loose[size:]
        is_spare = not is_answered or len(loose) > 1
        if is_spare and not entry.keys and is_unlabelled_key(entry, loose[0]):
            entry.keys.append(WrittenKey(loose[0].text))
            return loose[1:]
        size = running_on(entry, loose[:-1] if is_answered else loose)
        entry.items[-1].more += loose[:size]
        return loose[size:]

    def _option(self, piece: Labelled) -> None:
        entry = self._entry
        if entry and entry.items:
            loose, is_open = self._loose, self._last == "option"
            if goes_on(entry, piece, loose, is_open=is_open):
                entry.items[-1].more += loose
                entry.items.append(ListItem(piece))
                self._loose, self._last = [], "option"
                return
            if is_open and not loose and is_remark(entry, piece):
                self.unused.append(piece.line)
                return
            if not is_open and explains(entry, piece, loose, self._last):
                entry.explanation += [*loose, piece.line]
                self._loose = []
                return
            if are_statements(entry, piece, loose):
                entry.stem += [*entry.item_lines, *loose]
                entry.items, self._loose = [], []
        if (piece.place or 1) > 1 and not piece.line.is_beside:
            self._loose.append(piece.line)
            return
        self._settle(is_answered=True)
        entry = self._entry
        if entry is None or entry.items:
            self._open(WrittenEntry(piece.line.number, items=[ListItem(piece)]))
            self._last = "option"
        elif entry.explanation and entry.keys:
            entry.explanation.append(piece.line)
        else:
            entry.items.append(ListItem(piece))
            self._last = "option"

    def _answer(self, piece: Labelled) -> None:
        entry, text = self._entry, _SPOILER.sub(r"\1", piece.body.text)
        is_a_question = ends_in_question(text) and (entry is None or entry.keys)
        if is_a_question or (entry is None and not self._loose):
            self._loose.append(piece.line)
            return
        self._settle_for_label(piece)
        entry = self._entry
        assert entry
        if piece.name and entry.number not in (None, int(piece.name[:9])):
            entry.fault = f"The answer under it is numbered {piece.name}."
        entry.keys.append(
            WrittenKey("" if _BLANK.fullmatch(text) else text, piece.role == "answer")
        )
        self._last, self._awaited = "answer", None if text else piece

    def _settle_for_label(self, piece: Labelled) -> None:
        entry, loose = self._entry, self._loose
        if entry and loose and self._last == "option":
            size = running_on(entry, loose)
            entry.items[-1].more += loose[:size]
            loose = self._loose = loose[size:]
            is_new = any(asks(line.text) for line in loose) or not entry.label
            if loose and not is_new:
                self.unused += loose
                self._loose = []
            elif (
                loose
                and not loose[0].after_gap
                and ONLY_LETTERS.fullmatch(piece.body.text)
                and not is_keyed(entry)
            ):
                # It could be another question, to which the answer belongs.
                entry.fault = f"Line {loose[0].number} is neither an option nor the answer."
                self._loose = []
        is_explained = entry and entry.label and self._last == "explanation"
        self._settle(is_answered=piece.role in ("answer", "solution") and not is_explained)

    def _note(self, piece: Labelled) -> None:
        if self._entry is None and not self._loose:
            self.unused.append(piece.line)
            return
        self._settle_for_label(piece)
        assert self._entry
        notes = self._entry.hint if piece.role == "hint" else self._entry.explanation
        if piece.body.text:
            notes.append(replace(piece.body, after_gap=False))
        self._last, self._awaited = piece.role, None if piece.body.text else piece

    def _fills_label(self, piece: Labelled, after: Labelled | None) -> bool:
        """Take a line as the words of an empty label above it."""
        label, entry, self._awaited = self._awaited, self._entry, None
        if label is None or entry is None or piece.role not in ("text", "code", "option"):
            return False
        line = piece.line
        heads_list = piece.role == "text" and after is not None and after.place == 1
        is_question = (
            ends_in_question(line.text)
            or tells(line.text)
            or (heads_list and after and after.role == "option")
        )
        if is_question and not piece.is_folded:
            return False
        if label.role in ("explanation", "hint"):
            (entry.hint if label.role == "hint" else entry.explanation).append(line)
            return True
        is_followed = after is not None and after.role == "option"
        is_list = piece.role == "option" and (is_followed or piece.box.startswith("["))
        if is_list and not entry.items and not piece.is_folded:
            entry.keys.pop()  # `Answers:` was only the heading of the options
            return False
        key = entry.keys[-1]
        text = piece.unbulleted
        if piece.role == "option" and piece.box:
            option = option_of(piece, [])
            text = (piece.name or option.text) if option.mark else ""
        entry.keys[-1] = replace(key, text=f"{key.text}\n{without_pictures(text)}".strip())
        if after and key.text.count("\n") < _MOST_ITEMS and is_same_key(piece, after):
            self._awaited = label
        return True
