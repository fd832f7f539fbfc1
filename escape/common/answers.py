"""Reading what a player typed."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction

from escape.common.errors import BadInput
from escape.common.wording import quote

LONGEST_ANSWER = 200

# What phone keyboards put in place of plain characters. Unicode's own folding is no use here,
# since it would read 2² as 22.
_PLAIN = {
    **{wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)},
    **str.maketrans("‘’‚‛′´“”„«»″−–—", "''''''\"\"\"\"\"\"---", "\u200b\u2060\ufeff\u00ad"),
}
_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,30}")
_DECIMAL = re.compile(r"[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)(e[+-]?[0-9]{1,3})?", re.IGNORECASE)
_FRACTION = re.compile(r"([+-]?[0-9]+) ?/ ?([0-9]+)")
_THOUSANDS_OR_DECIMAL = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}")
_SPACE_OUTSIDE_NUMBERS = re.compile(r"(?<![0-9]) | (?![0-9])")


def plain_characters(text: str) -> str:
    """Text with single spaces, and without the curly quotes and long dashes that phones put in."""
    return " ".join(text.translate(_PLAIN).split())


def _tidy(text: str) -> str:
    tidied = plain_characters(text)
    return tidied.removesuffix(".").rstrip() or tidied


def without_spaces(text: str) -> str:
    """Text closed up. A space between digits stays, since `1 2` is not `12`."""
    return _SPACE_OUTSIDE_NUMBERS.sub("", text)


def word_key(text: str) -> str:
    """Text with case, spacing, curly quotes and a closing full stop taken out, for comparing."""
    return without_spaces(unicodedata.normalize("NFC", _tidy(text).casefold()))


def read_int(text: str, low: int, high: int) -> int:
    """The whole number in `text`, which must lie from `low` to `high`."""
    wanted = f"Enter a whole number from {low} to {high}."
    if not (typed := _tidy(text)):
        raise BadInput(f"Nothing was entered. {wanted}")
    if not _WHOLE_NUMBER.fullmatch(typed):
        raise BadInput(f"{quote(text)} is not a whole number. {wanted}")
    if not low <= (number := int(typed)) <= high:
        raise BadInput(f"{number} is out of range. {wanted}")
    return number


def read_number(text: str) -> Fraction:
    """The exact number in `text`. `2.5`, `2,5` and `5/2` agree; `1,000` could be two things."""
    typed = _tidy(text)
    if len(typed) > LONGEST_ANSWER:
        raise BadInput(f"That number is over {LONGEST_ANSWER} characters long.")
    if _THOUSANDS_OR_DECIMAL.fullmatch(typed):
        whole, decimal = typed.replace(",", ""), typed.replace(",", ".")
        raise BadInput(f"{quote(typed)} could mean {whole} or {decimal}. Type one of those.")
    if _DECIMAL.fullmatch(typed):
        return Fraction(typed.replace(",", "."))
    if fraction := _FRACTION.fullmatch(typed):
        if not int(fraction[2]):
            raise BadInput(f"{quote(typed)} divides by zero. Type another number.")
        return Fraction(int(fraction[1]), int(fraction[2]))
    if re.fullmatch(r"[+-]?[0-9][0-9.,/ ']*", typed):
        raise BadInput(f"{quote(typed)} has mixed or extra separators. Type it like 1234.5 or 5/2.")
    raise BadInput(f"{quote(text)} is not a number. Type digits, like 12, 2.5 or 5/2.")


def number_in(text: str) -> Fraction | None:
    """The number in `text`, or None if it does not plainly hold one."""
    try:
        return read_number(text)
    except BadInput:
        return None


def write_number(number: Fraction) -> str:
    """Text that `read_number` reads back exactly: a decimal where there is one."""
    decimal = Decimal(number.numerator) / number.denominator
    if Fraction(decimal) != number:
        return str(number)
    return f"{decimal:f}" if abs(decimal.adjusted()) < 20 else f"{decimal.normalize():e}"
