"""Which options a key cell means. It may give positions, letters or an option's own text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from escape.common.answers import number_in, word_key
from escape.common.wording import quote, series
from escape.content.quizzes.playable import Unplayable
from escape.content.quizzes.sheets.cells import SheetCell
from escape.content.quizzes.sheets.headers import ColumnLayout, KeyForm, position_of

Options = dict[int, str]  # the filled ones, by position from 1
Meanings = dict[KeyForm, frozenset[int]]

_LONGEST_LIST = 200
_LABEL = r"(?:(?:options?|answers?|choices?) ?)?[(#]?([0-9]{1,2}|[a-t])\)?"
_JOINER = r"(?: ?[,;.&|] ?|,? (?:and|or) | )"
_LABELS = re.compile(rf"\[?{_LABEL}(?:{_JOINER}{_LABEL})*[.,;\]]?")
_LABELLED = re.compile(r"\(?([a-t]|[0-9]{1,2})(?:\)|[.:] | -) *(.+)", re.IGNORECASE | re.DOTALL)
_TRUTH = {"t": "true", "f": "false"}


def _labels(key: SheetCell) -> list[str]:
    """The numbers or letters that a key lists. A decimal comma turns `1,3` into 1.3."""
    if key.date_parts:  # which was the day does not matter
        return [str(part) for part in key.date_parts]
    if len(key.text) > _LONGEST_LIST:
        return []
    text = " ".join(unicodedata.normalize("NFKC", key.text).casefold().split())
    text = re.sub(r"^([0-9]+)[.,]0+$", r"\1", text)
    if not _LABELS.fullmatch(text) or re.search("[²³¹⁰-₉]", key.text):
        return []
    return re.findall(r"[0-9]+|[a-t]", re.sub(r"options?|answers?|choices?|and|or", " ", text))


def _with_text(text: str, options: Options) -> frozenset[int]:
    """The options that say `text`. A looser match counts only if it finds a single wording."""
    if exact := [position for position, option in options.items() if option == text]:
        return frozenset(exact)
    words, number = word_key(text), number_in(text)
    alike = {
        position: option
        for position, option in options.items()
        if len(option) < 2 * len(text) + 30
        and (
            word_key(option) in (words, _TRUTH.get(words))
            or (number is not None and number_in(option) == number)
        )
    }
    return frozenset(alike if len(set(alike.values())) == 1 else ())


def _as_text(text: str, options: Options) -> frozenset[int]:
    if (whole := _with_text(text, options)) or len(text) > _LONGEST_LIST:
        return whole
    if labelled := _LABELLED.fullmatch(text):  # such as "B) Paris", where both must agree
        return _with_text(labelled[2], options) & {position_of(labelled[1].lower())}
    parts = {part.strip() for part in re.split(r"[,;|\n]", text)}
    if not 1 < len(parts) <= len(options):
        return frozenset()
    found = [_with_text(part, options) for part in parts]
    return frozenset().union(*found) if all(found) else frozenset()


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


def _has_numbers(options: Options) -> bool:
    return any(number_in(option) is not None for option in options.values())


class KeyColumn(Struct):
    """What a whole column shows of how its keys are written, from the rows that leave no doubt."""

    stated: KeyForm | None
    seen: Counter[KeyForm]
    plain_positions: int = 0  # among options that are not numbers themselves
    strays: int = 0  # keys that match nothing, and so are not positions either
    may_count_from_zero: bool = False

    @classmethod
    def survey(cls, layout: ColumnLayout, rows: Iterable[tuple[SheetCell, Options]]) -> "KeyColumn":
        column = cls(layout.key_form, Counter())
        has_zero, hints_at_zero, has_last = False, layout.may_count_from_zero, False
        for key, options in rows:
            if not key.text or not options or key.fault:
                continue
            meanings, named = _meanings(key, options), named_positions(key)
            has_zero |= 0 in named and key.text[0] == "0" and "." not in key.text and not meanings
            hints_at_zero |= named == [0]
            has_last |= "position" in meanings and max(layout.options) in named
            column.strays += not meanings and label_form(key) != "letter"
            is_slip = "text" in meanings and layout.key_form == label_form(key) == "position"
            if len(meanings) == 1 and not is_slip:
                column.seen.update(meanings.keys())
                column.plain_positions += "position" in meanings and not _has_numbers(options)
        if not layout.tool:
            column.may_count_from_zero = has_zero or (hints_at_zero and not has_last)
        return column

    def uses(self, form: KeyForm | None) -> bool:
        """Whether the header or any row gives keys in this form."""
        return form is not None and (form == self.stated or self.seen[form] > 0)

    def right(self, key: SheetCell, options: Options) -> frozenset[int]:
        """The positions of the right options. Raises `Unplayable` unless the file settles it."""
        meanings = _meanings(key, options)
        if key.fault and not (meanings and self.uses("position")):
            raise Unplayable(key.fault)
        if not key.text:
            raise Unplayable("No answer is marked as right.")
        if self.stated and self.stated in ("text", label_form(key)):
            meanings = self._as_stated(meanings, self.stated)
        elif len(set(meanings.values())) > 1:
            meanings = {form: m for form, m in meanings.items() if self.uses(form)} or meanings
        if not meanings:
            raise Unplayable(f"Its right answer, {quote(key.text)}, names none of its options.")
        if len(set(meanings.values())) > 1:
            readings = (series(quote(options[p]) for p in sorted(m)) for m in meanings.values())
            raise Unplayable(
                f"Its right answer, {quote(key.text)}, could mean {' or '.join(readings)}: it "
                "fits both an option's place and an option's text. Head the column Correct "
                "position, Correct letter or Correct text."
            )
        is_position = "position" in meanings and ("text" not in meanings or self.uses("position"))
        if is_position and self.may_count_from_zero:
            raise Unplayable("The right answers may count from 0 or from 1. Use letters instead.")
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
