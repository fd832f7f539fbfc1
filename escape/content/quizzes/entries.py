"""One entry in a question bank, which gives a question, or one for each of its gaps or pairs."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import NoReturn

from msgspec.structs import replace

from escape.content.quizzes.credit import joined, require_few
from escape.content.quizzes.html_layout import Surroundings
from escape.content.quizzes.html_markup import is_about_markup
from escape.content.quizzes.html_text import plain
from escape.content.quizzes.pairs import GAP, each_pair
from escape.content.quizzes.pictures import has_picture, without_pictures
from escape.content.quizzes.playable import (
    LARGEST_QUESTION,
    TRUE_FALSE,
    Unplayable,
)
from escape.content.roomfile.limits import MOST_ARRANGED, MOST_OPTIONS
from escape.rules.rooms.model import Question

OTHER_GAP = "[…]"
_GAP_MARK = re.compile("\ufdd3([0-9]{1,6})\ufdd4")
_NAMED_GAP = re.compile(r"\[([^\[\]]{1,200})\]")
_LONGEST_WITH_GAPS = 50_000
_LONGEST_PASSAGE = 1600  # which leaves room for options and an explanation
_NEARBY = 500
_LONGEST_TASK = 300

Ask = Callable[[], Question]  # may raise `Unplayable`


def gap_mark(number: int) -> str:
    """What stands for a gap, counted from 0, while its text is made plain."""
    return f"\ufdd3{number}\ufdd4"


def with_named_gaps(text: str, names: Iterable[str]) -> str:
    """Text with a mark for each `[name]`, as Canvas and Blackboard write a gap."""
    marks = {name: gap_mark(number) for number, name in enumerate(names)}
    return _NAMED_GAP.sub(lambda found: marks.get(found[1], found[0]), text)


def names_in(text: str) -> set[str]:
    """Whatever in text could be the name of a gap."""
    return set(_NAMED_GAP.findall(text))


def refuse(reason: str) -> NoReturn:
    """Stand in for a question that cannot be played."""
    raise Unplayable(reason)


class BankEntry:
    """Gathers an entry's parts. Its reader ends by calling one of the `ask` methods, or none."""

    def __init__(self, around: Surroundings) -> None:
        self.around = around
        self.notes = around.notes
        self.title = ""  # names it until its text is known
        self.text = ""
        self.hint = ""
        self.explanation = ""
        self.instruction = ""
        self.asks: list[Ask] = []  # with none, the entry is a description

    @property
    def label(self) -> str:
        """Words by which the teacher can find it."""
        return without_pictures(_GAP_MARK.sub(GAP, self.text[:_LONGEST_WITH_GAPS])) or self.title

    def shown(self, source: str, is_html: bool | None = None) -> str:
        """A part of it as a student would see it."""
        return plain(source, is_html=is_html, around=self.around)

    def aside(self, show: Callable[[], str]) -> str:
        """A hint or feedback, without which the question can still be played."""
        try:
            return show()
        except Unplayable:
            self.notes.append("Feedback that needs a sound or another file was left out.")
            return ""

    def options(self, sources: list[str], show: Callable[[int], str]) -> list[str]:
        """Its options, each shown by its index, with what markup it takes to tell them apart."""
        require_few(len(sources))
        distinct = len(set(sources))
        options = [show(index) for index in range(len(sources))]
        if len({*options} - {""}) < distinct and is_about_markup(self.text):
            return sources
        if len(set(options)) < distinct:
            self.around.marks_emphasis = True
            options = [show(index) for index in range(len(sources))]
        return options

    def ask(self, question: Question) -> None:
        """Give its text to a question that has only a key."""
        self.asks.append(partial(self._completed, question, self.text))

    def ask_true_or_false(self, is_true: bool, feedback: str = "") -> None:
        self.ask(Question("", TRUE_FALSE, (0 if is_true else 1,), explanation=feedback))

    def ask_gaps(self, gaps: Mapping[int, Ask]) -> None:
        """Ask each gap that is marked in its text. The others are shown, but not filled."""
        require_few(len(gaps))
        if len(self.text) > _LONGEST_WITH_GAPS:
            raise Unplayable("Its text is too long for a Discord message.")
        marked = dict.fromkeys(map(int, _GAP_MARK.findall(self.text)))
        if not gaps or marked.keys() != gaps.keys():
            raise Unplayable("The gaps in its text are not those that it has answers for.")
        if len(gaps) > 1:
            self.notes.append("Each of its gaps became a question.")
        self.asks += [partial(self._gap, number, gaps[number]) for number in marked]

    def _gap(self, number: int, key: Ask) -> Question:
        mark, text = gap_mark(number), self.text
        if len(without_pictures(text)) > _LONGEST_PASSAGE:
            self.notes.append("Its text is long, so each gap is shown with only the part near it.")
            text = _near(mark, text)
        before, _, after = text.partition(mark)
        if not after and not _GAP_MARK.search(before) and before.rstrip().endswith("?"):
            text = before
        return self._completed(key(), _GAP_MARK.sub(OTHER_GAP, text.replace(mark, GAP)))

    def ask_pairs(self, pairs: list[tuple[str, str]]) -> None:
        """Ask for each left side's match. A pair with no left side only adds a wrong option."""
        require_few(len(pairs))
        pairs = list(dict.fromkeys(pairs))
        if sorted({right.capitalize() for _, right in pairs}) == sorted(TRUE_FALSE):
            pairs = [(left, right.capitalize()) for left, right in pairs]
        asked = [(left, right) for left, right in pairs if left]
        if not asked or len(dict(asked)) < len(asked):
            raise Unplayable("Each item to match must be on the left of exactly one pair.")
        if len({right for _, right in pairs}) <= MOST_OPTIONS:
            self._ask_matching(asked, pairs)
            return
        self.notes.append(f"It has over {MOST_OPTIONS} matches, so each part offers only its own.")
        parts = -(-len(asked) // MOST_ARRANGED)
        for part in range(parts):
            some = asked[part * len(asked) // parts : (part + 1) * len(asked) // parts]
            self._ask_matching(some, some)

    def _ask_matching(self, asked: list[tuple[str, str]], offered: list[tuple[str, str]]) -> None:
        options = tuple(dict.fromkeys(right for _, right in offered))
        prompts = tuple(left for left, _ in asked)
        right = tuple(options.index(match) for _, match in asked)
        whole = Question(self.text, options, right, prompts=prompts, arranged=True)
        size = sum(len(without_pictures(text)) + 4 for text in (self.text, *options, *prompts))
        fits = size < LARGEST_QUESTION - _LONGEST_TASK and not any(map(has_picture, prompts))
        if self.text and len(asked) > 1 and fits:
            self.ask(whole)
            return
        if len(asked) > 1:
            self.notes.append("It is a matching question, and each pair became a question.")
        self.asks += [partial(self._completed, pair, pair.text) for pair in each_pair(whole)]

    def _completed(self, question: Question, text: str) -> Question:
        explanation = joined([question.explanation, self.explanation])
        return replace(
            question,
            text=text,
            hint=self.hint,
            explanation=explanation,
            instruction=self.instruction,
        )


def _near(mark: str, text: str) -> str:
    """The opening line, which often sets the task, and whole sentences around a gap."""
    before, _, after = text.partition(mark)
    if len(before) > _NEARBY:
        task = before.partition("\n")[0]
        start = re.search(r"(?<=[.?!]) |\n", before[-_NEARBY:]) or re.search(" ", before[-_NEARBY:])
        before = "… " + (before[-_NEARBY:][start.end() :] if start else "")
        if len(task) <= _LONGEST_TASK and not _GAP_MARK.search(task):
            before = f"{task}\n\n{before}"
    if len(after) > _NEARBY:
        ends = re.finditer(r"(?<=[.?!]) |\n", after[:_NEARBY])
        end = max((found.start() for found in ends), default=after.rfind(" ", 0, _NEARBY))
        after = f"{after[: max(end, 0)]} …"
    return f"{before}{mark}{after}"
