"""Making a question out of its gathered lines."""

import re

from msgspec.structs import replace

from escape.common.answers import word_key
from escape.common.wording import quote
from escape.content.quizzes.playable import ONLY_FOR_A_MARKER, Unplayable
from escape.content.quizzes.written.entries import WrittenEntry
from escape.content.quizzes.written.keys import UnclearKey, is_an_option, named_options
from escape.content.quizzes.written.labels import FILLED_CIRCLES, labelled
from escape.content.quizzes.written.lines import joined
from escape.content.quizzes.written.marks import WrittenOption
from escape.content.quizzes.written.sentences import asks_to_match, truth_or_letters, without_reason
from escape.content.quizzes.written.words import SIGN_SERIES, TRUTH, TRUTH_PAIRS, any_of, truth_of
from escape.rules.rooms.model import Question

_ORDER = re.compile(rf"\b{any_of('ordering')}(?<!(?i:in order)(?= to ))")
_TRUTH_FIRST = re.compile(rf"({TRUTH})(?:[.!]?$|\s*+[.,:;!–—(-]\s*+(.*))", re.I | re.DOTALL)
_NAMES_TRUTH = re.compile(rf"\b(?:(?:{TRUTH})\W++(?:\w+\W++)?(?:{TRUTH})|[TV] ?/ ?F)\b", re.I)
_NUMBER_AND_LETTER = re.compile(r"([0-9]{1,2}) ?(?:[-–=:.)→]|->)? ?([A-Za-z])\b")
_WITH_MARGIN = re.compile(r"(-?[0-9]+(?:\.[0-9]+)?) \+- ([0-9]+(?:\.[0-9]+)?)")  # as in text2qti
_REMARK = re.compile(r" [-–—] |: ")
_FORMULA = re.compile(r"(?:\$\$?(?=[^$]++\$)|\\\()([^$]+?)(?:\$\$?|\\\))\.?")
_NO_ANSWER = re.compile(rf"[<\[(]?{any_of('no_answer')}[.…>\])]*|TODO|TBD|\?{{2,}}")
_FOR_MARKER = re.compile(rf"\(?{any_of('for_marker')}")
_LONE_LETTER = re.compile(r"\b[B-H]\b|\b[a-h][.)]|\bA(?! [a-z])\b")
_LETTER = re.compile(r"\(?[A-Ea-e](?:\)|\.?$)")


class FileHabits:
    """What the other questions say about a key that is one letter."""

    def __init__(self, entries: list[WrittenEntry]) -> None:
        self.has_letters = any(entry.is_lettered for entry in entries)
        self.counts_from_zero = any(
            entry.options[0].name == "1"
            and any(key.text == "0" for key in entry.keys)
            and all(option.text != "0" for option in entry.options)
            for entry in entries
            if entry.options
        )
        typed = [key.text for entry in entries if not entry.options for key in entry.keys]
        heads = (_REMARK.split(text, maxsplit=1)[0] for text in typed)
        truths = [text for text in heads if truth_of(text) is not None]
        self.has_truths = len(truths) > 1 and any(map(truth_of, truths))
        words = {text.strip(".").capitalize() for text in truths}
        self.truth_pair = next((pair for pair in TRUTH_PAIRS if pair[0] in words), None)


def question_of(entry: WrittenEntry, habits: FileHabits) -> Question:
    """The question that some lines make. Raises `Unplayable`."""
    if entry.fault:
        raise Unplayable(entry.fault)
    question = Question(
        entry.text,
        hint=joined(entry.hint),
        explanation=joined(entry.explanation),
        topic=entry.topic,
    )
    if entry.pairs:
        return _matching(question, entry.pairs)
    if entry.accepted:
        return replace(question, accepted=entry.accepted)
    if not entry.has_key:
        if entry.options:
            raise Unplayable("No option is marked as right, and it has no answer line.")
        if len(entry.stem) > 2:
            raise Unplayable(
                "No answer is marked. If the lines under it are options, put a * before the "
                "right one."
            )
        raise Unplayable("It has no options and no answer.")
    if entry.options:
        if habits.counts_from_zero and any(key.text.isdigit() for key in entry.keys):
            raise Unplayable("The file's options count from 1, but its answers may count from 0.")
        return _matched_by_key(question, entry) or _with_options(question, entry)
    return _typed(question, entry, habits)


def _matching(question: Question, pairs: list[tuple[str, str]]) -> Question:
    """A pair with nothing on its left is a distractor."""
    places = [at for at, (prompt, _) in enumerate(pairs) if prompt]
    return replace(
        question,
        options=tuple(match for _, match in pairs),
        prompts=tuple(pairs[at][0] for at in places),
        right=tuple(places),
        arranged=True,
    )


def _matched_by_key(question: Question, entry: WrittenEntry) -> Question | None:
    """Numbered items, lettered ones, and a key such as `1-B, 2-A`."""
    if len(entry.keys) != 1 or not asks_to_match(question.text):
        return None
    letters = dict(_NUMBER_AND_LETTER.findall(entry.keys[0].text.lower()))
    pieces = [labelled(line) for line in entry.stem]
    prompts = {piece.name: piece.body.text for piece in pieces[1:] if piece.name.isdigit()}
    names = [option.name.lower() for option in entry.options]
    if not prompts or prompts.keys() != letters.keys() or not {*letters.values()} <= {*names}:
        return None
    words = [piece.line for at, piece in enumerate(pieces) if not (at and piece.name.isdigit())]
    return replace(
        question,
        text=joined(words),
        options=tuple(option.text for option in entry.options),
        prompts=tuple(prompts.values()),
        right=tuple(names.index(letters[number]) for number in prompts),
        arranged=True,
    )


def _with_options(question: Question, entry: WrittenEntry) -> Question:
    start = 0 if entry.items and entry.items[0].first.place == 0 else 1
    for place, item in enumerate(entry.items, start):
        if item.first.place not in (None, place):
            raise Unplayable(
                f"Its options are not lettered in order, at {quote(item.first.line.text)}."
            )
    places, remarks = _right_places(entry)
    options = _without_commas(entry)
    remarks += [f"{option.text}: {option.remark}" for option in entry.options if option.remark]
    question = _explained(replace(question, options=options, right=tuple(places)), remarks)
    if len(set(places)) < len(places):
        raise Unplayable("Its answer names an option twice.")
    if len(places) == len(options) > 1:
        if entry.keys and _ORDER.search(f"{entry.instruction}\n{question.text}"):
            return replace(question, arranged=True)
        if any("\n" in key.text for key in entry.keys):
            raise Unplayable("Its answer goes through every option, and does not single one out.")
        if places != sorted(places):
            raise Unplayable("Its answer is an order, but the question does not ask for one.")
        if not any(item.first.box[:1] == "[" for item in entry.items) and not entry.keys:
            raise Unplayable("Every option is marked as right.")
    elif places != sorted(places) and _ORDER.search(question.text):
        raise Unplayable("Its answer does not give each item a place in the order.")
    return replace(question, right=tuple(sorted(places)), need_all=len(places) > 1)


def _without_commas(entry: WrittenEntry) -> tuple[str, ...]:
    """In `A) oak, B) elm, C) ash` the commas only part the options."""
    *texts, last = (option.text for option in entry.options)
    is_one_line = len(entry.items) > 2 and all(x.first.line.is_beside for x in entry.items[1:])
    if is_one_line and all(len(x) > 1 and x.endswith(",") for x in texts) and "," not in last[-1:]:
        texts = [text[:-1] for text in texts]
    return (*texts, last)


def _right_places(entry: WrittenEntry) -> tuple[list[int], list[str]]:
    is_bulleted = (
        any(key.text for key in entry.keys)
        and entry.items
        and all(x.first.box in tuple(FILLED_CIRCLES) for x in entry.items)
    )
    readings = [sorted(entry.marked)] if entry.marked and not is_bulleted else []
    remarks, unclear = [], None
    has_plain = any(key.is_plain and truth_or_letters(key.text) for key in entry.keys)
    for key in entry.keys:
        if not key.text:
            continue
        # Beside a plain key, working that starts with a letter may be about a wrong option.
        if has_plain and not key.is_plain and len(key.text.split()) > 3:
            remarks.append(key.text)
            continue
        try:
            places, remark = named_options(key.text, _as_keyed(entry, key.text))
        except Unplayable as reason:
            is_prose = isinstance(reason, UnclearKey) and len(key.text.split()) > 3
            if key.is_plain and not is_prose:
                raise
            remark, unclear = key.text, reason
        else:
            readings.append(places)
        remarks.append(remark)
    if unclear and not readings:
        raise unclear
    if len({frozenset(places) for places in readings}) > 1:
        raise Unplayable("Its answer is given more than once, and they disagree.")
    return readings[-1], remarks


def _as_keyed(entry: WrittenEntry, key: str) -> list[WrittenOption]:
    """Numbered options go by letters, if the key does and no letter means anything else."""
    options = entry.options
    texts = [entry.text, *(option.text for option in options)]
    if options[0].name == "1" and _LETTER.match(key) and not any(map(_LONE_LETTER.search, texts)):
        return [replace(option, name="") for option in options]
    return options


def _explained(question: Question, remarks: list[str]) -> Question:
    return replace(question, explanation="\n".join(filter(None, [*remarks, question.explanation])))


def _typed(question: Question, entry: WrittenEntry, habits: FileHabits) -> Question:
    keys = sorted((key for key in entry.keys if key.text), key=lambda key: not key.is_plain)
    if len({word_key(key.text) for key in keys if key.is_plain}) > 1:
        raise Unplayable("Its answer is given more than once, and they disagree.")
    text = keys[0].text
    question = _explained(
        question, [key.text for key in keys if not key.is_plain and key is not keys[0]]
    )
    if truth := _true_or_false(question, text, entry, habits):
        return truth
    is_label = len(text) == 1 and any(
        re.match(rf"\(?{re.escape(text)}[.)] ", line.text) for line in entry.stem[1:]
    )
    if (habits.has_letters and _LETTER.match(text)) or is_an_option(text) or is_label:
        raise Unplayable("Its answer is a letter, but it has no options that start with A) and B).")
    if text[0] in "".join(SIGN_SERIES) and not text[1:2].isalpha() and _lists(entry, text[0]):
        raise Unplayable("Its answer names an option, but its options could not be told apart.")
    text, reason = without_reason(text, question.text)
    question = _explained(question, [reason])
    _require_one_answer(text, goes_on=bool(entry.explanation) and not keys[0].is_plain)
    if text.count("`") == 2 and text[0] == text[-1] == "`":
        text = text[1:-1]
    if formula := _FORMULA.fullmatch(text):
        text = formula[1].strip()
        if "\\" in text or "{" in text:
            raise Unplayable("Its answer is a formula in LaTeX, which nobody could type.")
    if margin := _WITH_MARGIN.fullmatch(text):
        return replace(question, accepted=(margin[1],), tolerance=margin[2])
    return replace(question, accepted=(text.strip(" ✓✔✅\ufe0f"),))


def _lists(entry: WrittenEntry, sign: str) -> bool:
    return any(line.text.lstrip("(").startswith(sign) for line in entry.stem[1:])


def _require_one_answer(text: str, *, goes_on: bool) -> None:
    """`goes_on` if the text is only the first line of a solution."""
    if not all(line[:1].islower() and "=" not in line for line in text.split("\n")[1:]):
        raise Unplayable("Its answer is several lines, which cannot be typed as one.")
    if _NO_ANSWER.fullmatch(text):
        raise Unplayable(f"It has only {quote(text)} in place of an answer.")
    if _FOR_MARKER.match(text):
        raise Unplayable(ONLY_FOR_A_MARKER)
    words = len(text.split())
    if (goes_on and words > 4) or (text.endswith(":") and words > 2):
        raise Unplayable("Its answer is an explanation, and has no one thing to type.")


def _true_or_false(
    question: Question, key: str, entry: WrittenEntry, habits: FileHabits
) -> Question | None:
    named = _NAMES_TRUTH.search(f"{question.text}\n{entry.instruction}\n{entry.topic}")
    head, *rest = _REMARK.split(key, maxsplit=1)
    if match := _TRUTH_FIRST.fullmatch(key):
        word, remark = match[1].capitalize(), match[2] or ""
        # `False-colour` is a word.
        if remark and key[len(word)] == "-" and not named:
            return None
    elif truth_of(head) is not None and (
        named or habits.has_truths or (entry.is_key_bare and not entry.text.endswith("?"))
    ):
        word, remark = head, "".join(rest)
    else:
        return None
    said = [pair for pair in TRUTH_PAIRS if named and pair[0].lower() in named[0].lower()]
    pairs = [*said, *filter(None, [habits.truth_pair]), *TRUTH_PAIRS]
    options = next((pair for pair in pairs if word in pair), pairs[0])
    right = (0 if truth_of(word) else 1,)
    return _explained(replace(question, options=options, right=right, keep_order=True), [remark])
