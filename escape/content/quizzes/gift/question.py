"""One GIFT question, of any type, as questions that a room can hold."""

import re
from functools import partial

from msgspec.structs import replace

from escape.content.quizzes import credit
from escape.content.quizzes.credit import FULL_CREDIT, Credited
from escape.content.quizzes.entries import BankEntry, gap_mark
from escape.content.quizzes.gift.answers import GiftAnswer, read_answers, split_answers
from escape.content.quizzes.gift.syntax import ANSWERS_START, TITLE, TRUTH, hide_tex, reveal
from escape.content.quizzes.html_text import in_one_language
from escape.content.quizzes.moodle.cloze import CLOZE_START, read_cloze
from escape.content.quizzes.moodle.formats import formatted
from escape.content.quizzes.pairs import GAP
from escape.content.quizzes.playable import TRUE_FALSE, Unplayable
from escape.rules.rooms.model import Question

_FORMAT = re.compile(r"\s*\[(html|moodle|plain|markdown)\]")
_BRACES = re.compile(r"\{([^{}]*+)\}")
_TRUE_OR_FALSE = re.compile(rf"({TRUTH})\s*(?:#([^#]*)(?:#(.*))?)?", re.DOTALL)
_STRAY_ANSWERS = re.compile(r"^[ \t]*+(?:[=~][^=~\n]|[a-dA-D][.)] .*+\n[ \t]*+[b-eB-E][.)] )", re.M)
_COMMAND = re.compile(r"\\[a-zA-Z]++\Z")  # of LaTeX, whose braces are its own
_LONGEST_BARE_QUESTION = 200


def read_block(block: str, entry: BankEntry) -> None:
    """Read a block of a GIFT file into an entry. Raises `Unplayable`."""
    _GiftQuestion(block, entry).read()


class _GiftQuestion:
    def __init__(self, block: str, entry: BankEntry) -> None:
        self._entry, self._notes = entry, entry.notes
        title = TITLE.match(block)
        self._title, source = (title[1], block[title.end() :]) if title else ("", block)
        tag = _FORMAT.match(source)
        self._format = tag[1] if tag else "moodle"
        self._source = in_one_language(source[tag.end() :] if tag else source, entry.around)
        entry.title = reveal(self._source.partition("{")[0]) or reveal(self._title)

    def read(self) -> None:
        if CLOZE_START.search(self._source):
            read_cloze(self._entry, self._source, self._shown, reveal)
            return
        parts = _BRACES.split(hide_tex(self._source))
        texts, bodies = parts[::2], parts[1::2]
        are_gaps = all(body.strip() and ANSWERS_START.match(f"{{{body}}}") for body in bodies)
        if re.search("[{}]", "".join(texts)) or (len(bodies) > 1 and not are_gaps):
            raise Unplayable(_brace_fault(self._source))
        if not bodies:
            self._description(texts[0])
        elif len(bodies) == 1:
            self._single(texts[0], bodies[0], texts[1])
        else:
            marked = (f"{text}{gap_mark(number)}" for number, text in enumerate(texts[:-1]))
            self._entry.text = self._shown("".join(marked) + texts[-1])
            self._entry.ask_gaps({at: partial(self._gap, body) for at, body in enumerate(bodies)})

    def _description(self, source: str) -> None:
        self._entry.text = text = self._shown(source)
        is_a_question = text.endswith("?") and len(text) < _LONGEST_BARE_QUESTION
        if is_a_question or _STRAY_ANSWERS.search(source):
            raise Unplayable("It has no answers in braces.")

    def _single(self, before: str, body: str, after: str) -> None:
        if after.lstrip().startswith("//"):
            after = after.lstrip().partition("\n")[2]
        stem = f"{before}{GAP}{after}" if after.strip() else before
        if not stem.strip() and self._title.rstrip().endswith("?"):
            stem = self._title
        self._entry.text = self._shown(stem)
        if _COMMAND.search(before[-30:]) and not ANSWERS_START.match(f"{{{body}}}"):
            raise Unplayable(_brace_fault(self._source))
        body, self._entry.explanation = self._without_feedback(body)
        if _is_matching(body):
            self._matching(body)
        else:
            self._entry.ask(self._key(body))

    def _gap(self, body: str) -> Question:
        body, general = self._without_feedback(body)
        if _is_matching(body):
            raise Unplayable("A matching question needs a blank line before and after it.")
        question = self._key(body)
        return replace(question, explanation=credit.joined([question.explanation, general]))

    def _without_feedback(self, body: str) -> tuple[str, str]:
        answers, mark, general = body.rpartition("####")
        return (answers.strip(), self._aside(general)) if mark else (body.strip(), "")

    def _key(self, body: str) -> Question:
        if not body:
            raise Unplayable(credit.ESSAY)
        if truth := _TRUE_OR_FALSE.fullmatch(body):
            right = (0 if truth[1][0] in "tT" else 1,)
            if (truth[2] or "").strip():  # Moodle shows the first to those who are wrong
                self._notes.append(credit.WRONG_FEEDBACK)
            return Question("", TRUE_FALSE, right, explanation=self._aside(truth[3] or ""))
        if body.startswith("#"):
            # What follows a ~ is feedback for every other number.
            answers = read_answers(body[1:].partition("~")[0].strip(), self._notes)
            return credit.numeric(self._as_typed(answers), self._notes)
        return self._choice(body) if "~" in body else self._short(body)

    def _shown(self, source: str) -> str:
        """Text in its own format, if it names one, and otherwise in the question's."""
        tag = _FORMAT.match(source)
        style, text = (tag[1], source[tag.end() :]) if tag else (self._format, source)
        return formatted(self._entry, reveal(text), style)

    def _literal(self, source: str) -> str:
        return in_one_language(reveal(source), self._entry.around)

    def _aside(self, source: str) -> str:
        return self._entry.aside(partial(self._shown, source)) if source else ""

    def _as_typed(self, answers: list[GiftAnswer]) -> list[Credited]:
        return [
            Credited(self._literal(one.text), one.credit, self._aside(one.feedback))
            for one in answers
        ]

    def _choice(self, body: str) -> Question:
        answers = read_answers(body, self._notes)
        if any(answer.feedback and not answer.text for answer in answers):
            raise Unplayable("One of its options is only feedback. Write \\# for a # in an option.")
        options = self._as_typed(answers)
        texts = [self._shown(answer.text) for answer in answers]
        typed = [option.text for option in options]
        if len(set(texts)) < len(set(typed)):  # they differ only in their tags, which are the point
            if self._format == "html":
                typed = self._entry.options(typed, lambda at: self._shown(answers[at].text))
            texts = typed
        options = [replace(option, text=text) for option, text in zip(options, texts, strict=True)]
        shares = [answer.credit for answer in answers if answer.credit > 0]
        if len(shares) < 2 or max(shares) >= FULL_CREDIT:  # any one of those gets full marks
            return credit.pick_one(options, self._notes)
        if abs(sum(shares) - FULL_CREDIT) > 1:
            if any(answer.mark == "=" for answer in answers):
                raise Unplayable("Its weights do not show whether to pick one option or several.")
            self._notes.append("Its weights do not add up to 100%. All with credit are required.")
        return credit.pick_all(options, self._notes)

    def _short(self, body: str) -> Question:
        answers = read_answers(body, self._notes)
        if not answers[0].mark:
            if ";" in answers[0].text or "\n" in answers[0].text:
                raise Unplayable("Its braces seem to hold code, not an answer. Write \\{ and \\}.")
            self._notes.append("The text in its braces has no =, and was read as the answer.")
        return credit.typed(self._as_typed(answers), self._notes, wildcards=True)

    def _matching(self, body: str) -> None:
        halves = [rest.partition("->") for _, rest in split_answers(body, self._notes)]
        if len(halves) < 2 or not all(arrow and right.strip() for _, arrow, right in halves):
            raise Unplayable("With ->, it is a matching question, which needs two or more pairs.")
        self._entry.ask_pairs(
            [(self._shown(left), self._literal(right)) for left, _, right in halves]
        )


def _is_matching(body: str) -> bool:
    if "~" in body or body.startswith("#") or _TRUE_OR_FALSE.fullmatch(body):
        return False
    return "=" in body and "->" in body


def _brace_fault(source: str) -> str:
    opening, closing = source.count("{"), source.count("}")
    if opening != closing:
        return f"A {'}' if opening > closing else '{'} is missing. Write \\{{ and \\}} in text."
    return (
        "It has braces that hold no answers. "
        "Leave a blank line between questions, and write \\{ and \\} in text."
    )
