"""A bank of questions under its categories and descriptions, as a school's system keeps one."""

import re
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from escape.common.errors import BadInput
from escape.common.wording import quote, series
from escape.content.quizzes.credit import joined
from escape.content.quizzes.entries import Ask, BankEntry, refuse
from escape.content.quizzes.html_layout import Surroundings
from escape.content.quizzes.html_text import speaks_of_emphasis
from escape.content.quizzes.model import MOST_IN_A_FILE, Reading
from escape.content.quizzes.pictures import illustrated, without_pictures
from escape.content.quizzes.playable import LARGEST_QUESTION, Unplayable, playable
from escape.rules.rooms.model import Question

_PLACES_SHOWN = 3
_LONGEST_DESCRIPTION = 50_000  # with its pictures' marks
_NO_CATEGORY = re.compile(r"\$\w+\$|top|Default for .*|")


def topic_of(category: str) -> str:
    """The last part of a Moodle category's path, in which a name's own / is written twice."""
    name = re.split(r"(?<!/)/(?!/)", category.strip().rstrip("/"))[-1].replace("//", "/").strip()
    return "" if _NO_CATEGORY.fullmatch(name) else name


class Bank:
    """Fills a reading, an entry at a time."""

    def __init__(self, format_name: str) -> None:
        self.reading = Reading(format_name)
        self._entries = 0
        self._topic = ""
        self._description = ""
        self._described_at = ""
        self._is_description_used = False
        self._places: dict[str, dict[str, None]] = {}  # for each note, where it applies

    def begin_topic(self, topic: str) -> None:
        """Put the entries that follow under a heading."""
        self.end_description()
        self._topic = topic

    def end_description(self) -> None:
        """Show no description above the entries that follow."""
        if self._description and not self._is_description_used:
            reason = "It is only a description, with no question under it."
            self.reading.add(self._described_at, self._description, partial(refuse, reason))
        self._description, self._is_description_used = "", False

    def note(self, where: str, note: str) -> None:
        """Tell the teacher something, once for all the places where it applies."""
        self._places.setdefault(note, {})[where] = None

    def add(self, where: str, read: Callable[[BankEntry], None]) -> None:
        """Keep the questions or the description that `read` finds, or list why it cannot."""
        self._entries += 1
        if self._entries > 2 * MOST_IN_A_FILE:
            raise BadInput(f"The file has over {MOST_IN_A_FILE:,} questions, which is the limit.")
        entry = BankEntry(Surroundings(marks_emphasis=speaks_of_emphasis(self._description)))
        try:
            read(entry)
        except Unplayable as reason:
            entry.asks = [partial(refuse, str(reason))]
        kept, label = len(self.reading.questions), entry.label
        for ask in entry.asks:
            self.reading.add(where, label, partial(self._placed, ask, entry.notes))
        if entry.asks:
            self._is_description_used = bool(self._description)
        else:
            self._describe(where, entry)
        if len(self.reading.questions) > kept or not entry.asks:
            for note in entry.notes:
                self.note(where, note)

    def pass_over(self) -> None:
        """Stand in for a question that is in the bank already."""
        self._is_description_used = bool(self._description)

    def finished(self) -> Reading:
        """The reading, once every entry is in."""
        self.end_description()
        for note, places in self._places.items():
            named = list(places)[:_PLACES_SHOWN]
            if more := len(places) - len(named):
                named.append(f"{more:,} more")
            self.reading.warnings.append(f"{series(named)}: {note}")
        return self.reading

    def _describe(self, where: str, entry: BankEntry) -> None:
        if self._is_description_used:
            self.end_description()
        text = joined([self._description, self._with_pictures_at_hand(entry)])
        if len(text) > _LONGEST_DESCRIPTION or len(without_pictures(text)) > LARGEST_QUESTION:
            reason = "It is a description that is too long to show above the questions under it."
            self.reading.add(where, entry.label, partial(refuse, reason))
            return
        if not self._description:
            self._described_at = where
        self._description = text

    def _with_pictures_at_hand(self, entry: BankEntry) -> str:
        """A picture that the file lacks would otherwise cost every question under it."""
        try:
            if not illustrated(Question(entry.text), self.reading.files.get).missing:
                return entry.text
        except Unplayable:
            pass
        entry.notes.append("The description is shown without its pictures, which cannot be used.")
        return without_pictures(entry.text)

    def _placed(self, ask: Ask, notes: list[str]) -> Question:
        """A question under the topic and description, less any extras that do not fit."""
        bare = replace(ask(), topic=self._topic)
        if bare.tolerance is not None:
            self.reading.plain_numbers.update(bare.accepted)
        full = replace(bare, instruction=joined([self._description, bare.instruction]))
        if not (full.instruction or full.explanation or full.hint):
            return full
        no_feedback = "Its hint or feedback is too long to fit beside it, and is left out."
        no_description = (
            f"The description {quote(without_pictures(self._description))} does not fit above it, "
            "and is left out."
        )
        for question, losses in (
            (full, []),
            (replace(full, hint="", explanation=""), [no_feedback]),
            (bare, [no_description]),
            (replace(bare, hint="", explanation=""), [no_feedback, no_description]),
        ):
            if self._can_play(question):
                notes += losses
                return question
        return bare

    def _can_play(self, question: Question) -> bool:
        try:
            playable(illustrated(question, self.reading.files.get).question)
        except Unplayable:
            return False
        return True
