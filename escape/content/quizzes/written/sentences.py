"""What a line says by its wording alone: whether it asks, tells or answers."""

import re
from collections import Counter

from escape.content.quizzes.pictures import has_picture, without_pictures
from escape.content.quizzes.written.lines import LONGEST_LINE, WrittenLine
from escape.content.quizzes.written.words import TRUTH, any_of

_MOST_ANSWER_WORDS = 15

_QUESTION_MARK = re.compile(r"[?？][\"'”’»)]*+(?:\s*+[(\[][^()\[\]]*+[)\]])?$")
_ASKS = re.compile(
    rf"^(?:¿|{any_of('asking', 'naming')})|___|(?i:\btrue ?(?:/|or) ?false\W{{0,3}}$)"
)
_NAMES = re.compile(any_of("naming"))
_POINTS_ON = re.compile(rf"\b{any_of('pointing')}|\b(?:of|for|in|de|von|di)$")
_TELLS = re.compile(any_of("telling"))
_MATCH = re.compile(rf"(?:^|[.:] ){any_of('matching')}", re.MULTILINE)
_SECTION = re.compile(rf"{any_of('section')} ?(?:[0-9]{{1,3}}|[A-Z]|[IVX]{{2,4}})\b")
_GAP_AND_NOTE = re.compile(r"([^()]{1,60}) \((?!or )([^\W\d][^()]{7,})\)\.?")
_PAIR = re.compile(r"-{1,2}>|=>|<->|[→↔⇒⟶]|(?<= )=(?= )")
_AFTER_QUESTION = re.compile(
    r"[?？][\"”’»]?(?: *+(?:[-=]+>|[–—→*]|[:=|]++|-+(?= )) *+| ++|(?=[A-Z][a-z]))"
    r"(?=[^\s,;])"
)
_SIGN = re.compile(r"[?？]( ?(?:[-=]+>|[→:|]++) ?| [-–—=] )(?=\S)")
_ENDS_IN_TRUTH = re.compile(
    rf"(?:(?<=[.!?])\s++|\s(?:[-–—=→]|->)\s++|:\s++|\t|\s(?=[(\[]))"
    rf"(?:[(\[](?P<bracketed>{TRUTH}|[TFV])[)\]]"
    rf"|(?P<bare>{TRUTH}|(?<=[.\t-] )(?-i:[TFV])(?!\.)))\.?$",
    re.IGNORECASE,
)
_STARTS_WITH_TRUTH = re.compile(rf"\( ?((?i:{TRUTH})|[TFV]) ?\) +(?=\S+ \S)")
_TRUTH = re.compile(rf"(?:{TRUTH})\.?", re.IGNORECASE)
_LETTERS = re.compile(r"\(?[A-HTV](?:\)? ?[,&/] ?\(?[A-H]){0,7}\)?\.?", re.IGNORECASE)
_NO_ANSWER = re.compile(
    rf"[?？]|___|\.\.\.\.|……|:$|^[(\[].*[)\]]\.?$|^\W*+$|^https?:|^\d+ (?:marks?|points?|pts)\b"
    r'|"[,;]"'  # between a table's cells
    rf"|^(?:{TRUTH}|yes|[TV])\W++(?:\w+\W++)?(?:{TRUTH}|no|F)\W*+$",
    re.IGNORECASE,
)
_REASON = re.compile(rf"(?:,| [-–—]) (?={any_of('because')} )")
_WORDS_AFTER = r"(?=(?:\S++ ){4})"
_SHORT_THEN_LONG = re.compile(
    rf"({any_of('yes_no')})(?:[.,!]| [-–—]) {_WORDS_AFTER}(.*)"
    rf"|((?:[^\s—(]++ ){{1,4}})(?:— {_WORDS_AFTER}([^—]*)|\({_WORDS_AFTER}([^()]*)\)\.?)",
    re.DOTALL,
)
_POINTER = re.compile(r"(?:[-=]+>|[→➡➜👉=]\ufe0f?|[-–•*](?= ))\s*+")


def ends_in_question(text: str) -> bool:
    """Whether text ends in a question mark, or in one and a remark in brackets."""
    return bool(_QUESTION_MARK.search(without_pictures(text)[-200:]))


def asks(text: str) -> bool:
    """Whether a line reads as a question."""
    return ends_in_question(text) or bool(_ASKS.search(text)) or asks_to_match(text)


def tells(text: str) -> bool:
    """Whether a line starts as an instruction does."""
    return bool(_TELLS.match(text))


def asks_to_match(text: str) -> bool:
    """Whether a sentence in text starts with a word such as "Match"."""
    return bool(_MATCH.search(text))


def section_named(text: str) -> str:
    """The start of a title such as `Exercise 2: Verbs` or `Part B`, up to its number."""
    return found[0] if (found := _SECTION.match(text)) else ""


def pair_in(text: str) -> tuple[str, str] | None:
    """The two sides of `a -> b` or `a = b`."""
    sides = _PAIR.split(text)
    if len(sides) != 2:
        sides = re.split("->|→", text)  # as in `x + 1 = 3 -> 2`
    if len(sides) != 2 and text.count("=") == 1:
        sides = text.split("=")
    return (sides[0].strip(), sides[1].strip()) if len(sides) == 2 else None


def is_truth(text: str) -> bool:
    """Whether text is only a word for true or false."""
    return bool(_TRUTH.fullmatch(text))


def as_answer(text: str) -> str:
    """Text without an arrow before it, if it could be an answer that has no label."""
    if pointer := _POINTER.match(text):
        text = text[pointer.end() :]
    if len(text.split()) > _MOST_ANSWER_WORDS or _NO_ANSWER.search(text) or has_picture(text):
        return ""
    return "" if tells(text) or (asks(text) and " " in text) else text


def with_its_answer(line: WrittenLine) -> tuple[str, str] | None:
    """The two parts of `Question? Answer`, or of a statement and `True`."""
    text = line.text
    if len(text) > LONGEST_LINE or line.form == "code" or line.cells:
        return None
    truth = _ENDS_IN_TRUTH.search(text, max(len(text) - 30, 0))
    if truth and len(before := text[: truth.start()].split()) > 1 and not is_truth(before[-1]):
        return text[: truth.start()].strip(), truth["bracketed"] or truth["bare"]
    if truth := _STARTS_WITH_TRUTH.match(text):
        return text[truth.end() :], truth[1]
    if not (marks := [*_AFTER_QUESTION.finditer(text)]) or line.is_code_at(marks[-1].start()):
        return None
    question = text[: marks[-1].end()].rstrip(" -=>–—→:|*")
    answer = as_answer(text[marks[-1].end() :])
    # More cells, or a choice between several, is not one answer.
    is_several = "\t" in answer or " / " in answer or text.count("|", len(question)) > 1
    return (question, answer) if answer and not is_several else None


def named_after_colon(text: str) -> tuple[str, str] | None:
    """The two parts of `Name the capital of Peru: Lima`, if that may be a command and its key."""
    command, _, rest = text.partition(": ")
    is_whole = len(command.split()) > 3 and not _POINTS_ON.search(command)
    answer = as_answer(rest.strip()) if ": " not in rest else ""
    return (command, answer) if _NAMES.match(command) and is_whole and answer else None


def usual_sign(lines: list[WrittenLine]) -> str:
    """What most lines have between a question mark and an answer, if it is more than a space."""
    signs = Counter(found[1] for line in lines if (found := _SIGN.search(line.text[:LONGEST_LINE])))
    least = max(3, 0.7 * len(lines))
    return next((sign for sign, times in signs.most_common(1) if times >= least), "")


def parted_at(sign: str, text: str) -> tuple[str, str] | None:
    """The two parts of a line that has that sign, but no question mark before it."""
    if not sign or "?" in text or text.count(sign.strip()) != 1:
        return None
    prompt, _, rest = text.partition(sign)
    is_whole = len(prompt.split()) > 3 and not _POINTS_ON.search(prompt)
    is_time = prompt[-1:].isdigit() and rest[:1].isdigit()
    answer = as_answer(rest.strip())
    return (prompt.strip(), answer) if is_whole and answer and not is_time else None


def truth_or_letters(text: str) -> bool:
    """Whether text is no more than a key such as `B`, `(a, c)` or `True`."""
    return bool(_LETTERS.fullmatch(text)) or is_truth(text)


def without_reason(key: str, question: str) -> tuple[str, str]:
    """An answer to type, and the explanation after it, as in `Two — one for each of its eyes`."""
    if "___" in question and (noted := _GAP_AND_NOTE.fullmatch(key)):
        return noted[1], noted[2]
    if parts := _SHORT_THEN_LONG.fullmatch(key):
        answer, reason = (part.strip() for part in parts.groups() if part)
        # A term that the question has is being defined, and a bracket in a sum is no remark.
        is_term = parts[4] and answer.casefold() in question.casefold()
        if not is_term and not re.search(r"[=+*/×]| - ", answer + (parts[5] or "")):
            return answer, reason
    answer, *reasons = _REASON.split(key, maxsplit=1)
    return answer, "".join(reasons)
