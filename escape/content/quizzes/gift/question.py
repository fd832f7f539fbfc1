"""One GIFT question, of any type, as questions that a room can hold."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property, partial

from escape.content.quizzes.gift.answers import (
    FULL_CREDIT,
    GiftAnswer,
    best,
    read_answers,
    split_answers,
)
from escape.content.quizzes.gift.syntax import TITLE, TRUTH, reveal
from escape.content.quizzes.gift.typed import numbers, short_answers
from escape.content.quizzes.html_markup import is_about_markup
from escape.content.quizzes.html_text import plain
from escape.content.quizzes.playable import LARGEST_QUESTION, TRUE_FALSE, Unplayable
from escape.content.roomfile.limits import MOST_OPTIONS
from escape.rules.rooms.model import Question

GAP = "_____"
_FORMAT = re.compile(r"\s*\[(html|moodle|plain|markdown)\]")
_BRACES = re.compile(r"([^{}]*+)\{([^{}]*+)\}([^{}]*+)")
_TRUE_OR_FALSE = re.compile(rf"({TRUTH})\s*(?:#[^#]*(?:#(.*))?)?", re.DOTALL)
_CLOZE = re.compile(r"\{[0-9]*:[A-Z_]+:")
_MARKDOWN_PICTURE = re.compile(r"!\[[^\[\]]*+\]\([^()]++\)")


class GiftQuestion:
    """A block of a GIFT file. `notes` gathers what the teacher should know about its reading."""

    def __init__(self, block: str) -> None:
        title = TITLE.match(block)
        self._title, self._source = (title[1], block[title.end() :]) if title else ("", block)
        tag = _FORMAT.match(self._source)
        self._format = tag[1] if tag else "moodle"
        self._source = self._source[tag.end() :] if tag else self._source
        self._body = self._general = self._text = ""
        self.notes: list[str] = []

    @property
    def label(self) -> str:
        """Words by which the teacher can find it."""
        return self._text or reveal(self._source.partition("{")[0]) or reveal(self._title)

    def readers(self) -> list[Callable[[], Question]]:
        """What reads the question or, for matching, each of its pairs. Raises `Unplayable`."""
        self._take_apart()
        if not self._body:
            raise Unplayable("It is an essay question, which has no answer to check.")
        if truth := _TRUE_OR_FALSE.fullmatch(self._body):
            return [partial(self._true_or_false, truth[1], truth[2] or "")]
        if self._body.startswith("#"):
            return [self._numerical]
        if "~" in self._body:
            return [self._choice]
        if "=" in self._body and "->" in self._body:
            return self._matching()
        return [self._short]

    def _take_apart(self) -> None:
        if not (parts := _BRACES.fullmatch(self._source)) or _CLOZE.search(self._source):
            raise Unplayable(_brace_fault(self._source))
        before, body, after = parts.groups()
        if "####" in body:
            body, _, self._general = body.rpartition("####")
        self._body = body.strip()
        if after.lstrip().startswith("//"):
            after = after.lstrip().partition("\n")[2]
        stem = f"{before}{GAP}{after}" if after.strip() else before
        if not stem.strip() and self._title.rstrip().endswith("?"):
            stem = self._title
        self._text = self._shown(stem)

    @cached_property
    def _is_about_markup(self) -> bool:
        return is_about_markup(self._text)

    def _shown(self, source: str) -> str:
        """Text in its own format, if it names one, and otherwise in the question's."""
        tag = _FORMAT.match(source)
        style, text = (tag[1], source[tag.end() :]) if tag else (self._format, source)
        text = reveal(text)
        if style == "markdown" and _MARKDOWN_PICTURE.search(text):
            raise Unplayable("It needs a picture.")
        if style == "html":
            text = plain(text, is_html=True)
        elif style != "plain" and not (self._text and self._is_about_markup):
            text = plain(text)
        if "@@PLUGINFILE@@" in text:
            raise Unplayable("It needs a picture or another file that is kept in Moodle.")
        return text

    def _explained(self, feedback: Iterable[str]) -> str:
        shown = []
        for source in (*feedback, self._general):
            try:
                shown.append(self._shown(source))
            except Unplayable:
                self.notes.append("Feedback that needs a picture or another file was left out.")
        return "\n\n".join(dict.fromkeys(filter(None, shown)))

    def _true_or_false(self, truth: str, praise: str) -> Question:
        right = (0 if truth[0] in "tT" else 1,)
        return Question(self._text, TRUE_FALSE, right, explanation=self._explained([praise]))

    def _choice(self) -> Question:
        answers = read_answers(self._body, self.notes)
        if any(answer.feedback and not answer.text for answer in answers):
            raise Unplayable("One of its options is only feedback. Write \\# for a # in an option.")
        right, need_all = self._chosen(answers)
        options = tuple(self._shown(answer.text) for answer in answers)
        typed = tuple(reveal(answer.text) for answer in answers)
        if self._format != "html" and len(set(options)) < len(set(typed)):
            options = typed  # they differ only in their tags, so the tags are the point
        return Question(
            self._text,
            options=options,
            right=tuple(index for index, answer in enumerate(answers) if answer in right),
            need_all=need_all,
            explanation=self._explained(answer.feedback for answer in right),
        )

    def _chosen(self, answers: list[GiftAnswer]) -> tuple[list[GiftAnswer], bool]:
        """The right options, and whether all of them are required."""
        credited = [answer for answer in answers if answer.credit > 0]
        full = [answer for answer in credited if answer.credit >= FULL_CREDIT]
        picks_one = any(answer.mark == "=" for answer in answers)
        if len(credited) < 2 or full:  # Moodle gives full marks for any one of those
            right = best(answers, self.notes)
            if len(right) > 1:
                self.notes.append("Several options have full credit, and any one of them is right.")
            return right, False
        if abs(sum(answer.credit for answer in credited) - FULL_CREDIT) > 1:
            if picks_one:
                raise Unplayable("Its weights do not show whether to pick one option or several.")
            self.notes.append("Its weights do not add up to 100%. All with credit are required.")
        return credited, True

    def _short(self) -> Question:
        answers = read_answers(self._body, self.notes)
        if not answers[0].mark:
            if ";" in answers[0].text or "\n" in answers[0].text:
                raise Unplayable("Its braces seem to hold code, not an answer. Write \\{ and \\}.")
            self.notes.append("The text in its braces has no =, and was read as the answer.")
        right = best(answers, self.notes)
        return Question(
            self._text,
            accepted=short_answers(answers, right, self.notes),
            explanation=self._explained([right[0].feedback]),
        )

    def _numerical(self) -> Question:
        # What follows a ~ is feedback for every other number.
        answers = read_answers(self._body[1:].partition("~")[0].strip(), self.notes)
        right = best(answers, self.notes)
        accepted, tolerance = numbers(answers, right)
        explanation = self._explained([right[0].feedback])
        return Question(self._text, accepted=accepted, tolerance=tolerance, explanation=explanation)

    def _matching(self) -> list[Callable[[], Question]]:
        halves = [rest.partition("->") for _, rest in split_answers(self._body, self.notes)]
        if len(halves) < 2 or not all(arrow and right.strip() for _, arrow, right in halves):
            raise Unplayable("With ->, it is a matching question, which needs two or more pairs.")
        pairs = list(dict.fromkeys((left.strip(), reveal(right)) for left, _, right in halves))
        options = tuple(dict.fromkeys(right for _, right in pairs))
        # A pair with no left side only adds a wrong option.
        asked = [(left, right) for left, right in pairs if _FORMAT.sub("", left)]
        if not asked or len(dict(asked)) < len(asked):
            raise Unplayable("Each item to match must be on the left of exactly one pair.")
        self.notes.append("It is a matching question, so each pair became a question.")
        explanation = self._explained([])
        if len(options) > MOST_OPTIONS:
            raise Unplayable(f"It has over {MOST_OPTIONS} answers to match.")
        if sum(map(len, (self._text, explanation, *options))) > LARGEST_QUESTION:
            raise Unplayable("With its answers to match, it is too long for a Discord message.")

        def pair(left: str, right: str) -> Question:
            if not (item := self._shown(left)):
                raise Unplayable("One of its items to match is empty.")
            text = f"{self._text}\n\n{item} → {GAP}"
            return Question(text, options, (options.index(right),), explanation=explanation)

        return [partial(pair, left, right) for left, right in asked]


def _brace_fault(source: str) -> str:
    opening, closing = source.count("{"), source.count("}")
    if not opening and not closing:
        return "It has no answers in braces, so it is only a description."
    if _CLOZE.search(source):
        return "It is a Cloze question, which GIFT cannot hold."
    if opening != closing:
        return f"A {'}' if opening > closing else '{'} is missing. Write \\{{ and \\}} in text."
    return (
        "It needs exactly one pair of braces. "
        "Leave a blank line between questions, and write \\{ and \\} in text."
    )
