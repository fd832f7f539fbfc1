"""Recognising a header row, and what it says about each column."""

import re
import unicodedata
from collections import defaultdict
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from escape.content.quizzes.sheets.cells import SheetRow

Tool = Literal["Kahoot", "Blooket", "Quizizz", "Gimkit", "Quizlet", ""]
KeyForm = Literal["position", "letter", "text"]

_QUESTION = "questions?|frage|pregunta|pergunta|domanda|vraag"
_ANSWER = "answers?|ans|reponses?|antwort|respuesta|resposta|risposta|antwoord"
_OPTION = f"{_ANSWER}|options?|opt|choices?|alternative|response|choix|opcion|opcao|opzione"
_RIGHT = "correct[aeo]?|right|bonne|richtige?|corret+a|juiste"
_WRONG = "incorrect[ae]?|wrong|false|mauvaise|falsche"
_FORM = "number|no|#|position|letter|text|index"
_LABEL = "(?: ?#? ?(?P<label>[0-9]{1,2}|(?<= )[a-t]|(?<=option)[a-h]|(?<=choice)[a-h]))"
# The first role that fits is taken.
_ROLES = {
    role: re.compile(pattern)
    for role, pattern in {
        "question": rf"(quiz )?({_QUESTION})( ?(text|title|stem|prompt))?|q",
        "term": "terms?|front|words?|clue|prompt|stem|problem",
        "definition": "definitions?|back|meaning|translation",
        "key": rf"(({_RIGHT}) ?({_OPTION})?|({_ANSWER})( ?({_RIGHT}|key))?|key|solution|losung)"
        rf"( ?({_FORM})s?)?|accepted answers?",
        "right": rf"({_RIGHT}|accepted|alternat(iv)?e|other) ({_ANSWER}){_LABEL}?",
        "wrong": rf"(({_WRONG}) ?({_OPTION})?|({_ANSWER}) ({_WRONG})|distractors?){_LABEL}?",
        "option": rf"(possible |answer )?({_OPTION}){_LABEL}?",
        "label": "(?P<label>[a-t]|[1-9])",
        "type": "(question ?)?type",
        "time": r"time( ?limit| in seconds)?( .*)?|seconds|timer",
        "picture": "(question )?(image|picture|photo|audio|video|media)( ?(link|url|file))?",
        "hint": "hints?|indice|hinweis|pista",
        "explanation": "(answer )?(explanation|feedback|rationale)|explica(t|c)ion|erklarung",
        "aside": rf"(({_QUESTION}|q) ?)?(#|no|nr|number|id)|points?|marks?|score|topic|category"
        "|subject|unit|chapter|difficulty|level|tags?|notes?|comments?|source|author|date",
    }.items()
}
_QUESTION_HEADER = re.compile(
    rf"[\s*_]*({_QUESTION}|quiz|q\b|prompt|stem|problem|term|front|word|clue)", re.IGNORECASE
)
_LABEL_IN_BRACKETS = re.compile(r"\(([a-t1-9])\)")
_ADVICE = re.compile(r" [-–—] .*|[(\[][^)\]]*[)\]]?| max\b.*")
_LONGEST_HEADER = 250


class ColumnLayout(Struct, frozen=True):
    """Which column holds what."""

    question: int
    key: int | None
    tool: Tool = ""
    key_form: KeyForm | None = None  # where the tool or the header says
    may_count_from_zero: bool = False
    options: dict[int, int] = {}  # from a position, counted from 1, to its column
    right: tuple[int, ...] = ()  # more right answers
    wrong: tuple[int, ...] = ()
    pictures: tuple[int, ...] = ()
    kind: int | None = None
    hint: int | None = None
    explanation: int | None = None
    known: frozenset[int] = frozenset()
    is_glossary: bool = False  # headed with words that could as well be a flashcard
    fault: str = ""  # why no row below can be read


def _words(header: str) -> str:
    letters = unicodedata.normalize("NFKD", header.casefold().replace("_", " "))
    text = " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())
    text = _LABEL_IN_BRACKETS.sub(r" \1", text.replace("(s)", ""))
    return " ".join(_ADVICE.sub("", text).replace("-", " ").split()).strip(" :*.?)")


def position_of(label: str) -> int:
    """The position, from 1, that a number or a small letter stands for."""
    return int(label) if label.isdigit() else ord(label) - ord("a") + 1


@lru_cache(maxsize=256)
def _role(header: str) -> tuple[str, int]:
    """A column's role, and its position if it is labelled with a number or a letter."""
    if 0 < len(header) <= _LONGEST_HEADER:
        words = _words(header)
        for role, pattern in _ROLES.items():
            if match := pattern.fullmatch(words):
                label = match.groupdict().get("label") or "0"
                return role, position_of(label)
    return "", 0


def _columns(row: SheetRow) -> tuple[defaultdict[str, list[int]], dict[int, int]]:
    """The columns of each role, in the order of their labels, and each column's label."""
    roles = {column: _role(row[column].text[: _LONGEST_HEADER + 1]) for column in row.filled}
    labels = {column: label for column, (_, label) in roles.items()}
    columns: defaultdict[str, list[int]] = defaultdict(list)
    for column in sorted(roles, key=labels.__getitem__):
        columns[roles[column][0]].append(column)
    return columns, labels


def missing_column(row: SheetRow) -> str:
    """The column that a row lacks, if it is otherwise a header."""
    columns, _ = _columns(row)
    if columns["question"]:
        return "Answer"
    return "Question" if columns["key"] and (columns["option"] or columns["wrong"]) else ""


def layout_of(row: SheetRow) -> ColumnLayout | None:
    """What the row says, if it is a header."""
    if not any(_QUESTION_HEADER.match(cell.text) for cell in row.cells):
        return None  # a short cut, since every row is asked
    columns, labels = _columns(row)
    if len(columns["label"]) > 1 and not columns["option"]:
        columns["option"] = columns["label"]
    elif not columns["key"]:  # as in "Q, A"
        columns["key"] = [c for c in columns["label"] if _words(row[c].text) == "a"]
    if not columns["key"] and columns["right"]:
        columns["key"] = [columns["right"].pop(0)]
    questions = columns["question"] or columns["term"]
    keys = columns["key"] or columns["definition"]
    if not questions or not (keys or len(columns["option"]) > 1):
        return None
    # Beside "Question text", a column called "Question" holds numbers.
    questions = [c for c in questions if _words(row[c].text).endswith("text")] or questions
    positions = [labels[column] for column in columns["option"]]
    if not any(positions):
        positions = list(range(1, len(positions) + 1))
    key_header = " ".join(row[keys[0]].text.casefold().split()) if keys else ""
    tool = _tool(row, columns, key_header)
    return ColumnLayout(
        question=questions[0],
        key=min(keys, default=None),
        tool=tool,
        key_form="position" if tool in ("Kahoot", "Blooket", "Quizizz") else _key_form(key_header),
        may_count_from_zero="index" in key_header,
        options=dict(sorted(zip(positions, columns["option"], strict=True))),
        right=tuple(columns["right"]),
        wrong=tuple(columns["wrong"]),
        pictures=tuple(columns["picture"]),
        kind=min(columns["type"], default=None),
        hint=min(columns["hint"], default=None),
        explanation=min(columns["explanation"], default=None),
        known=frozenset(row.filled) - set(columns[""]),
        is_glossary=not columns["question"] and len(row.filled) == 2,
        fault=_fault(questions, keys, positions, bool(columns["wrong"] or columns["right"])),
    )


def _tool(row: SheetRow, columns: dict[str, list[int]], key_header: str) -> Tool:
    """Only a tool's own wording counts, since it decides that a key of 3 is a position."""
    headers = " | ".join(" ".join(cell.text.casefold().split()) for cell in row.cells)
    if not columns["option"]:
        return "Gimkit" if "incorrect answer 1" in headers else ""
    if "question type" in headers and "option 1" in headers:
        return "Quizizz" if "question text" in headers or "time in seconds" in headers else ""
    if "answer 1" not in headers or "correct answer" not in key_header:
        return ""
    if "answer #" in key_header or ("question #" in headers and "time limit" in headers):
        return "Blooket"
    return "Kahoot" if "time limit" in headers or "answer(s)" in key_header else ""


def _key_form(header: str) -> KeyForm | None:
    forms: dict[KeyForm, str] = {
        "position": r"number|position|#|\bno\b|\b1 ?[-–] ?[2-9]\b",
        "letter": r"letter|\ba ?[-–] ?[b-h]\b",
        "text": "text",
    }
    named = [form for form, pattern in forms.items() if re.search(pattern, header)]
    return named[0] if len(named) == 1 else None


def _fault(questions: list[int], keys: list[int], positions: list[int], has_marked: bool) -> str:
    if not keys:
        return "No column says which option is right. Add one headed Correct answer."
    if len(questions) > 1 or len(keys) > 1:
        what = "question" if len(questions) > 1 else "right answer"
        return f"More than one column could hold the {what}. Rename or remove the others."
    if len(positions) == 1:
        return "There is only one column of options. Give each its own: Option 1, Option 2, …"
    if 0 in positions or len(set(positions)) < len(positions):
        return "The option columns must each have their own letter, or number from 1."
    if positions and has_marked:
        return "It has both numbered options and columns of right or wrong answers. Keep one kind."
    return ""
