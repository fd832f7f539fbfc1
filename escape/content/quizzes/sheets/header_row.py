"""Recognising a header row, and what it says about each column."""

import re
from collections import Counter, defaultdict

from escape.content.quizzes.sheets.cells import SheetRow
from escape.content.quizzes.sheets.headings import heading_of
from escape.content.quizzes.sheets.layout import KeyForm, Tool, ZeroHint
from escape.content.quizzes.sheets.words import sheet_words

_FORMS: dict[KeyForm, tuple[str, str]] = {
    "position": ("number", r"number|position|#|\bno\b|\b1 ?[-–] ?[2-9]\b"),
    "letter": ("letter", r"letter|\ba ?[-–] ?[b-h]\b"),
    "text": ("text", "text"),
}


class HeaderRow:
    """A row taken as a header, which `is_header` says whether it is."""

    def __init__(self, row: SheetRow) -> None:
        self.row = row
        self.headings = {column: heading_of(row[column].text) for column in row.filled}
        self.columns: defaultdict[str, list[int]] = defaultdict(list)  # by role, then by label
        for column in sorted(self.headings, key=lambda c: self.headings[c].label or 0):
            self.columns[self.headings[column].role].append(column)
        self.understood = frozenset(self.headings) - set(self.columns[""])
        self._place_labels()
        self._place_joined()
        self.is_glossary = not (self.columns["question"] or self._has_options)
        self.back: int | None = None  # of a flashcard, whether or not it is the key
        self._place_sides()

    @property
    def _has_options(self) -> bool:
        return bool(self.columns["option"] or self.columns["wrong"])

    def _place_labels(self) -> None:
        columns = self.columns
        if len(columns["label"]) > 1 and not columns["option"]:
            columns["option"] = columns["label"]
        elif not columns["key"]:  # as in "Q, A"
            columns["key"] = [c for c in columns["label"] if self.row[c].text[0] in "Aa"]
        bare = [c for c in columns["key"] if self.headings[c].meanings == {"answer"}]
        is_list_and_key = len({self._said(c) for c in bare}) == len(columns["key"]) == 2
        # As in "Answer, Answer, Correct", and unlike "Answers, Answer".
        if len(bare) > 1 and not (columns["option"] or is_list_and_key):
            columns["option"] = bare
            columns["key"] = [c for c in columns["key"] if c not in bare]

    def _place_joined(self) -> None:
        """With no other column that could have the questions, "question_options" has both."""
        columns = self.columns
        if len(columns["option"]) != 1 or any(columns[role] for role in ("question", "term", "")):
            return
        if "question" in self.headings[columns["option"][0]].meanings:
            columns["question"], columns["option"] = columns["option"], []

    def _place_sides(self) -> None:
        """Let a flashcard's sides, or two languages, stand in for the question and the key."""
        columns, names = self.columns, sheet_words().language_names
        languages = list(columns["language"])
        if len({names[self.headings[c].words[0]] for c in languages}) < len(languages):
            languages = []  # "French, français" is a card
        has_key = columns["key"] or columns["right"]
        if not columns["question"]:
            # Beside "Prompt" or "Term", a column called "Text" is something else.
            terms = [c for c in columns["term"] if "term" in self.headings[c].meanings]
            columns["question"] = (terms or columns["term"] or languages)[:1]
        if len(columns["option"]) > 1:
            return
        others = [c for c in languages if c not in columns["question"]]
        backs = [*columns["definition"], *others]
        if len(others) < len(languages):  # after one language, another is the back
            backs.sort()
        self.back = next(filter(self._may_be_back, backs), None)
        if has_key:
            return
        answers = [c for c in columns["also"] if "answer" in self.headings[c].meanings]
        if answers or self.back is None:
            columns["key"] = (answers or columns["also"])[:1]
            columns["also"] = [c for c in columns["also"] if c not in columns["key"]]
        else:
            columns["key"] = [self.back]
            columns["also"] = [c for c in columns["also"] if not self._is_vague(c)]

    def _is_vague(self, column: int) -> bool:
        heading = self.headings[column]
        return heading.role == "language" or not sheet_words().vague.isdisjoint(heading.words)

    def _may_be_back(self, column: int) -> bool:
        """Beside "Question", a description is the key only if nothing else could be."""
        has_rival = self.columns["option"] or (self._is_vague(column) and self.columns[""])
        is_asked = any(one.role == "question" for one in self.headings.values())
        return not (is_asked and has_rival)

    @property
    def has_key(self) -> bool:
        return bool(self.columns["key"] or self.columns["right"])

    @property
    def is_header(self) -> bool:
        columns = self.columns
        if columns["question"]:
            return self.has_key or len(columns["option"]) > 1 or self._lists_options
        are_labelled = sum(bool(self.headings[c].label) for c in columns["option"]) > 1
        is_clear = self._has_options and self._is_clear and len(self.headings) > 2
        # In "Ice is cold, True, False, A", only the sentence shows that the rest head nothing.
        has_sentence = any(self.row[column].text.count(" ") > 1 for column in columns[""])
        return self.has_key and (are_labelled or (is_clear and not has_sentence))

    @property
    def _lists_options(self) -> bool:
        return bool(self.columns["option"]) and self._is_clear

    @property
    def _is_clear(self) -> bool:
        return len(self.understood) > max(1, len(self.columns[""]))

    @property
    def repeats_number(self) -> bool:
        """Numbers that head options differ, and those in a row of counts need not."""
        numbers = [cell.text for cell in self.row.cells if cell.text.isdigit()]
        return len(set(numbers)) < len(numbers)

    @property
    def is_surely_header(self) -> bool:
        """Whether it leaves no doubt, even among rows of questions."""
        is_whole = self.has_key and len(self.columns["question"]) == 1
        return is_whole and self._is_clear and not self.is_glossary

    @property
    def missing_column(self) -> str:
        """The column that the row lacks, if it is otherwise a header."""
        if any(heading.role == "question" for heading in self.headings.values()):
            return "" if self.has_key else "Answer"
        return "Question" if self.has_key and self._has_options and not self.repeats_number else ""

    @property
    def language(self) -> str:
        words = sheet_words()
        votes = Counter(
            code
            for heading in self.headings.values()
            for word in heading.words
            for code in words.languages.get(word, ())
        )
        return max(words.spoken, key=votes.__getitem__) if votes else ""

    def _said(self, column: int | None) -> str:
        return " ".join(self.row[column].text.casefold().split())

    def tool(self, key: int | None) -> Tool:
        """Only a tool's own wording counts, since it decides that a key of 3 is a position."""
        headers, key_header = " | ".join(map(self._said, self.headings)), self._said(key)
        if not self.columns["option"]:
            return "Gimkit" if "incorrect answer 1" in headers else ""
        if "question type" in headers and "option 1" in headers:
            return "Quizizz" if "question text" in headers or "time in seconds" in headers else ""
        if "answer 1" not in headers or "correct answer" not in key_header:
            return ""
        if "answer #" in key_header or ("question #" in headers and "time limit" in headers):
            return "Blooket"
        return "Kahoot" if "time limit" in headers or "answer(s)" in key_header else ""

    def key_form(self, key: int | None) -> KeyForm | None:
        """How the keys are written, if the tool or their heading says."""
        if self.tool(key) in ("Kahoot", "Blooket", "Quizizz"):
            return "position"
        meanings = heading_of(self.row[key].text).meanings
        named = [
            form
            for form, (meaning, pattern) in _FORMS.items()
            if meaning in meanings or re.search(pattern, self._said(key))
        ]
        return named[0] if len(named) == 1 else None

    def zero_hint(self, key: int | None) -> ZeroHint:
        heading, said = heading_of(self.row[key].text), self._said(key)
        if re.search(r"\b0 ?[-–] ?[1-9]\b", said):
            return "stated"
        if re.search(r"\b1 ?[-–] ?[2-9]\b", said):
            return "denied"
        is_index = "index" in heading.meanings or re.search(r"index|[ií]ndice|\b0 ?[-–]", said)
        if is_index or any(self.headings[c].label == 0 for c in self.columns["option"]):
            return "index"
        return "program" if self._is_name_in_code(key) else ""

    def _is_name_in_code(self, column: int | None) -> bool:
        text = self.row[column].text
        return ("_" in text or text[:1].islower()) and not self.key_form(column)
