"""Which options a key cell means. It may give positions, letters or an option's own text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache

from msgspec import Struct

from escape.common.answers import number_in, word_key
from escape.common.wording import quote, series
from escape.content.quizzes.model import Doubt
from escape.content.quizzes.playable import Unplayable
from escape.content.quizzes.sheets import counting
from escape.content.quizzes.sheets.cells import SheetCell, SheetRow
from escape.content.quizzes.sheets.headings import position_of
from escape.content.quizzes.sheets.layout import ColumnLayout, KeyForm
from escape.content.quizzes.sheets.lists import bracketed
from escape.content.quizzes.sheets.words import sheet_words, truth_of, unaccented

Options = dict[int, str]  # the filled ones, by position from 1
Meanings = dict[KeyForm, frozenset[int]]

_LONGEST_LIST = 200
_LABEL = r"[(#]?([0-9]{1,2}|[a-t])\)?"
_JOINER = r"(?: ?[,;.&|] ?| )"
_LABELS = re.compile(rf"\[?{_LABEL}(?:{_JOINER}{_LABEL})*[.,;\]]?")
_LABELLED = re.compile(r"(?is)\(?(?P<label>[a-t]|[0-9]{1,2})(?:\)|[.:] | -) *(?P<text>.+)")
_LABEL_AFTER = re.compile(r"(?P<text>.+) \((?P<label>[A-Ha-h])\)")
_BARELY_LABELLED = re.compile(r"([A-T]) +(.+)", re.DOTALL)
_BETWEEN_TEXTS = (r"[|\n]+", ";", r"[,;|\n]")
_DECIMAL_BELOW_ONE = re.compile(r"0\.[0-9]*[1-9]")
_INITIALS = {"t": True, "v": True, "w": True, "f": False}
# In Portuguese and Italian "A e C" is "A and C", although E is a label too.
_LONE_E = re.compile(r"(?<=\b[A-Z0-9]),? e (?=[A-Z0-9]\b)|(?<=\b[a-d]),? e (?=[a-e]\b)")


@cache
def _words_around_labels() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Words such as "option" before a label, and such as "and" between two."""
    words = sheet_words()
    nouns = [
        word
        for word, meaning in words.meanings.items()
        if meaning in ("option", "answer", "alternative", "letter") and len(word) > 2
    ]
    before = rf"\b(?:{'|'.join(nouns)})(?:s?:? |s?_|(?=[0-9]|[a-h]\b))"
    return re.compile(before, re.IGNORECASE), re.compile(rf",? (?:{'|'.join(words.and_or)}) ")


def _labels(key: SheetCell) -> list[str]:
    """The numbers or letters that a key lists. A decimal comma turns `1,3` into 1.3."""
    if key.date_parts:  # which was the day does not matter
        return [str(part) for part in key.date_parts]
    return [] if len(key.text) > _LONGEST_LIST else _labels_in(key.text)


@lru_cache(maxsize=256)
def _labels_in(key: str) -> list[str]:
    before, between = _words_around_labels()
    text = " ".join(unicodedata.normalize("NFKC", ",".join(bracketed(key) or [key])).split())
    text = _LONE_E.sub(",", text).casefold()
    if (bare := before.sub("", unaccented(text))) != unaccented(text):
        text = bare
    text = between.sub(",", text)
    text = re.sub(r"^([0-9]+)[.,]0+$", r"\1", text)
    if not _LABELS.fullmatch(text) or re.search("[²³¹⁰-₉]", key):
        return []
    return re.findall(r"[0-9]+|[a-t]", text)


def _with_text(text: str, options: Options) -> frozenset[int]:
    """The options that say `text`. A looser match counts only if it finds a single wording."""
    if exact := [position for position, option in options.items() if option == text]:
        return frozenset(exact)
    words, number = word_key(text), number_in(text)
    truth = _INITIALS.get(words, truth_of(text))
    alike = {
        position: option
        for position, option in options.items()
        if len(option) < 2 * len(text) + 30
        and (
            word_key(option) == words
            or (truth is not None and len(options) == 2 and truth_of(option) == truth)
            or (word_key(option), words) in (("true", "t"), ("false", "f"))
            or (number is not None and number_in(option) == number)
        )
    }
    return frozenset(alike if len(set(alike.values())) == 1 else ())


def _as_text(text: str, options: Options) -> frozenset[int]:
    if whole := _with_text(text, options):
        return whole
    bare = _without_own_labels(options)
    if bare and not label_form(SheetCell(text)) and (whole := _with_text(text, bare)):
        return whole
    if len(text) > sum(map(len, options.values())) + _LONGEST_LIST:
        return frozenset()
    unnamed = _words_around_labels()[0].sub("", text, 1)
    if found := _LABELLED.fullmatch(unnamed) or _LABEL_AFTER.fullmatch(text):
        # As in "B) Paris", where both must agree.
        return _with_text(found["text"], bare or options) & {position_of(found["label"].lower())}
    for items in (bracketed(text), *(re.split(mark, text) for mark in _BETWEEN_TEXTS)):
        parts = {item.strip() for item in items or ()}
        if 0 < len(parts) <= len(options) and parts != {text}:
            each = [_with_text(part, options) for part in parts]
            if all(each):
                return frozenset().union(*each)
    return frozenset()


def _without_own_labels(options: Options) -> Options:
    """Options that each start with their letter, without it. Otherwise, none."""
    bare = {}
    for position, option in options.items():
        labelled = _LABELLED.fullmatch(option) or _BARELY_LABELLED.fullmatch(option)
        if not labelled or position_of(labelled[1].lower()) != position:
            return {}
        bare[position] = labelled[2]
    return bare


def label_form(key: SheetCell) -> KeyForm | None:
    """Whether a key has the look of positions or of letters."""
    labels = _labels(key)
    if labels and all(re.fullmatch("[0-9]{1,2}", label) for label in labels):
        return "position"
    return "letter" if labels and all(re.fullmatch("[a-t]", x) for x in labels) else None


def named_positions(key: SheetCell) -> list[int]:
    """The positions that a key would name, were it not an answer's text."""
    return [*map(position_of, _labels(key))] if label_form(key) else []


def _meanings(key: SheetCell, options: Options) -> Meanings:
    meanings: Meanings = {}
    named = named_positions(key)
    has_lost_zero = 10 in options and re.fullmatch(r"[0-9][.,]1", key.text)  # 2,10 becomes 2.1
    if (
        (form := label_form(key))
        and len(options.keys() & named) == len(named)
        and not has_lost_zero
    ):
        meanings[form] = frozenset(named)
    if not key.fault and (matched := _as_text(key.text, options)):
        meanings["text"] = matched
    return meanings


def names_an_option(key: SheetCell, options: list[str]) -> bool:
    """Whether a key is the letter or the text of just one of some options."""
    meanings = _meanings(key, dict(enumerate(options, 1)))
    return any(len(named) == 1 for form, named in meanings.items() if form != "position")


def _has_numbers(options: Options) -> bool:
    return any(number_in(option) is not None for option in options.values())


def _names_none(key: SheetCell) -> Unplayable:
    return Unplayable(f"Its right answer, {quote(key.text)}, names none of its options.")


def _from_zero(key: SheetCell, options: Options) -> frozenset[int]:
    if key.fault:
        raise Unplayable(key.fault)
    right = frozenset(position + 1 for position in named_positions(key))
    if not right <= options.keys():
        raise _names_none(key)
    return right


class KeyColumn(Struct):
    """What a whole column shows of how its keys are written, from the rows that leave no doubt."""

    stated: KeyForm | None
    seen: Counter[KeyForm]
    plain_positions: int = 0  # among options that are not numbers themselves
    strays: int = 0  # keys that match nothing, and so are not positions either
    origin: counting.Origin = "one"
    doubt: Doubt | None = None  # about that origin, with what the teacher has said of it

    @classmethod
    def survey(
        cls, layout: ColumnLayout, rows: Iterable[tuple[SheetRow, Options]], count_from: str
    ) -> "KeyColumn":
        column = cls(layout.key_form, Counter())
        keyed = [(x, options) for x, options in rows if x[layout.key].text and options]
        keyed = [(row, options) for row, options in keyed if not row[layout.key].fault]
        counted = []
        for row, options in keyed:
            key = row[layout.key]
            meanings, named = _meanings(key, options), named_positions(key)
            if label_form(key) == "position" and not _DECIMAL_BELOW_ONE.fullmatch(key.text):
                texts = row[layout.explanation].text, row[layout.question].text
                counted.append(counting.CountedKey(named, options, "text" in meanings, *texts))
            column.strays += not meanings and label_form(key) != "letter"
            is_slip = "text" in meanings and layout.key_form == label_form(key) == "position"
            if len(meanings) == 1 and not is_slip:
                column.seen.update(meanings.keys())
                column.plain_positions += "position" in meanings and not _has_numbers(options)
        if not layout.tool:
            are_usual = len(counted) * 5 >= len(keyed) * 4
            column.origin = counting.origin(counted, layout.zero_hint, are_usual=are_usual)
        places = [key for key in counted if not key.is_an_option or column._has_places]
        places = [key for key in places if min(key.places) <= max(key.options)]
        if places and column.origin in ("unsettled", "one, by custom"):
            custom = "" if column.origin == "unsettled" else "1"
            column.doubt = counting.doubt_about(places, count_from or custom)
        return column

    @property
    def _has_places(self) -> bool:
        """Whether a number is more likely an option's place than its text."""
        return self.uses("position") and self.seen["position"] >= self.seen["text"]

    def _is_from_zero(self, key: SheetCell, options: Options) -> bool:
        """Whether a number counts from 0. Raises `Unplayable` if the teacher has yet to say."""
        if not self.doubt or (not self._has_places and _as_text(key.text, options)):
            return self.origin == "zero"
        if not self.doubt.assumed:
            raise Unplayable(counting.UNSETTLED)
        return self.doubt.assumed == "0"

    def uses(self, form: KeyForm | None) -> bool:
        """Whether the header or any row gives keys in this form."""
        return form is not None and (form == self.stated or self.seen[form] > 0)

    def right(self, key: SheetCell, options: Options) -> frozenset[int]:
        """The positions of the right options. Raises `Unplayable` unless the file settles it."""
        if label_form(key) == "position" and self._is_from_zero(key, options):
            return _from_zero(key, options)
        meanings = _meanings(key, options)
        if not meanings and self.uses("letter") and re.fullmatch("A?B?C?D?E?F?G?H?", key.text):
            meanings = _meanings(SheetCell(",".join(key.text)), options)  # AC is A and C
        if key.fault and not (meanings and self.uses("position")):
            raise Unplayable(key.fault)
        if not key.text:
            raise Unplayable("No answer is marked as right.")
        if self.stated and self.stated in ("text", label_form(key)):
            meanings = self._as_stated(meanings, self.stated)
        elif len(set(meanings.values())) > 1:
            meanings = {form: m for form, m in meanings.items() if self.uses(form)} or meanings
        if not meanings:
            raise _names_none(key)
        if len(set(meanings.values())) > 1:
            readings = (series(quote(options[p]) for p in sorted(m)) for m in meanings.values())
            raise Unplayable(
                f"Its right answer, {quote(key.text)}, could mean {' or '.join(readings)}: it "
                "fits both an option's place and an option's text. Head the column Correct "
                "position, Correct letter or Correct text."
            )
        self._require_usual(key, options, meanings)
        return next(iter(meanings.values()))

    def _as_stated(self, meanings: Meanings, stated: KeyForm) -> Meanings:
        if stated not in meanings:
            return {}
        is_ignored = self.seen["text"] > self.seen[stated]
        return meanings if is_ignored else {stated: meanings[stated]}

    def _require_usual(self, key: SheetCell, options: Options, meanings: Meanings) -> None:
        """Among numbers, a key that is unlike the rest of its column is more likely a slip."""
        if self.stated or label_form(key) != "position" or not _has_numbers(options):
            return
        texts, positions = self.seen["text"] + self.strays, self.seen["position"]
        if list(meanings) == ["position"]:
            is_lone_decimal = len(meanings["position"]) > 1 and positions < 2
            if is_lone_decimal or (texts > self.plain_positions and texts * 4 >= positions):
                raise Unplayable(
                    f"Its right answer, {quote(key.text)}, is not one of its options, and the "
                    "other rows do not show that it is a position. Use a letter instead."
                )
        elif list(meanings) == ["text"] and self.plain_positions > self.seen["text"]:
            raise Unplayable(
                f"Its right answer, {quote(key.text)}, is not a position, as in the other rows."
            )
