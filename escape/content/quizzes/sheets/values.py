"""A workbook's numbers, dates and times, as the text that the teacher typed."""

import math
import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from escape.common.wording import quote
from escape.content.quizzes.sheets.cells import (
    EMPTY,
    LONGEST_CELL,
    MONTHS,
    RETYPE,
    SheetCell,
    date_fault,
)

_ESCAPED = re.compile(r"_x(00[01][0-9A-Fa-f]|005F)_")
_CURRENCY = re.compile(r"\[\$([^-\]]*)[^\]]*\]")
_DECORATION = re.compile(r'\[[^\]]*\]|[_*].|["\\]')
_NUMBER_STYLE = re.compile(r"([^0#?]*)([0#,]+)(?:\.([0#]*))?([^0#?]*)")
_SCIENTIFIC_STYLE = re.compile(r"([0#]+)(?:\.([0#]*))?[Ee]([+-])(0+)")
_FRACTION_STYLE = re.compile(r"[?#0]/(?:([1-9][0-9]{0,3})|([?#0]{1,4}))")
_DAY_AND_MONTH = re.compile(r"([dm])([-/.])(?!\1)([dm])")
_LONGEST_STYLE = 255
_ROUNDING = Context(prec=2 * _LONGEST_STYLE, rounding=ROUND_HALF_UP)
_KEPT = 8 * LONGEST_CELL  # enough to be too long, even if every character is escaped
_DAY_ZERO = date(1899, 12, 31)


def cell_of(value: object, style: str) -> SheetCell:
    """The cell that holds `value` and has the number format `style`."""
    if value is None:
        return EMPTY
    if isinstance(value, str | bool):
        text = _ESCAPED.sub(lambda escape: chr(int(escape[1], 16)), str(value)[:_KEPT])
        return SheetCell(text.replace("\r\n", "\n").replace("\r", "\n").strip())
    style = _CURRENCY.sub(r"\1", style[:_LONGEST_STYLE].split(";")[0])
    if isinstance(value, int | float):
        return _number(value, style)
    style = _DECORATION.sub("", style).lower()
    if isinstance(value, date):
        return _date(value, style)
    return _time(value, style) if isinstance(value, time | timedelta) else SheetCell(str(value))


def _number(value: float, style: str) -> SheetCell:
    """As the spreadsheet shows it, but for grouping, which depends on who is looking."""
    if isinstance(value, float) and not math.isfinite(value):
        return SheetCell("#NUM!")
    # Spreadsheets keep 15 digits; any more are noise, as in 0.30000000000000004.
    number = Decimal(value if isinstance(value, int) else f"{value:.15g}")
    bare = _DECORATION.sub("", style)
    if scientific := _SCIENTIFIC_STYLE.fullmatch(bare):
        text, full = _scientific(number, scientific)
    elif number and not -10 < number.adjusted() < 20:
        text = full = _general(number)
    elif fraction := _FRACTION_STYLE.search(bare):
        text, full = _fraction(number, fraction)
    elif parts := _NUMBER_STYLE.fullmatch(bare):
        is_percentage = "%" in re.sub(r'"[^"]*"|\\.', "", style)
        text, full = _fixed(number * 100 if is_percentage else number, parts)
    else:
        text = full = _general(number)
    return SheetCell(text, is_number=True, unrounded="" if full == text else full)


def _general(number: Decimal) -> str:
    if number and not -10 < number.adjusted() < 20:
        return f"{number.normalize():e}"
    return f"{number:f}"


def _rounded(number: Decimal, places: int) -> Decimal:
    return number.quantize(Decimal(1).scaleb(-places), context=_ROUNDING)


def _digits(number: Decimal, whole_style: str, decimal_style: str) -> str:
    whole, _, decimals = f"{abs(number).normalize():f}".partition(".")
    whole = whole.zfill(whole_style.count("0"))
    decimals = decimals.ljust(decimal_style.count("0"), "0")
    return f"{whole}.{decimals}" if decimals else whole


def _sign(number: Decimal) -> str:
    return "-" if number < 0 else ""


def _fixed(number: Decimal, style: re.Match[str]) -> tuple[str, str]:
    """A number as it is shown and in full, each with its padding and units."""
    before, whole_style, decimal_style, after = style.groups("")
    text, full = (
        f"{_sign(one)}{before.lstrip()}{_digits(one, whole_style, decimal_style)}{after}".strip()
        for one in (_rounded(number, len(decimal_style)), number)
    )
    return text, full


def _scientific(number: Decimal, style: re.Match[str]) -> tuple[str, str]:
    whole_style, decimal_style, plus, power_style = style.groups("")
    step = len(whole_style)  # engineers' powers go in threes
    power = number.adjusted() // step * step if number else 0
    mantissa = _rounded(number.scaleb(-power), len(decimal_style))
    if abs(mantissa) >= 10**step:
        mantissa, power = mantissa.scaleb(-step), power + step
    sign = "-" if power < 0 else plus.strip("-")
    digits = _digits(mantissa, "0", decimal_style)
    text = f"{_sign(mantissa)}{digits}E{sign}{abs(power):0{len(power_style)}}"
    return text, text if mantissa.scaleb(power) == number else _general(number)


def _fraction(number: Decimal, style: re.Match[str]) -> tuple[str, str]:
    size = abs(Fraction(number))
    fraction = size.limit_denominator(999)
    is_exact = abs(fraction - size) <= 1e-12
    if style[1]:
        fraction = Fraction(round(size * int(style[1])), int(style[1]))
        is_exact = abs(fraction - size) <= 1e-12
    elif not is_exact:
        fraction = size.limit_denominator(10 ** len(style[2]) - 1)
    denominator = int(style[1] or fraction.denominator)
    whole, rest = divmod(fraction, 1)
    if not rest:
        text = str(whole)
    elif whole and re.search(r"[#0] +[?#0]", style.string):
        text = f"{whole} {rest * denominator}/{denominator}"
    else:
        text = f"{fraction * denominator}/{denominator}"
    text = f"{_sign(number)}{text}" if fraction else text
    return text, text if is_exact else _general(number)


def _date(value: date, style: str) -> SheetCell:
    day, month, year = value.day, value.month, value.year
    shown = f"{day} {MONTHS[month - 1]} {year}"
    if isinstance(value, datetime) and value.time() != time():
        return SheetCell(shown, date_fault(f"{shown}, {value:%H:%M}"))
    if (year, month) == (1900, 1):  # a small number, in a cell that was formatted for dates
        return SheetCell(shown, date_fault(shown), ((date(year, month, day) - _DAY_ZERO).days,))
    if year < 1910:  # more likely a number, such as 1945, than a day
        return SheetCell(shown, date_fault(shown))
    if "d" not in style:
        return SheetCell(shown, date_fault(f"{MONTHS[month - 1]} {year}"))
    parts = (day, month, year - 2000) if 2000 < year < 2010 and "y" in style else (day, month)
    if typed := _DAY_AND_MONTH.fullmatch(style):  # Google Sheets keeps the typed form as the format
        first, second = (day, month) if typed[1] == "d" else (month, day)
        return SheetCell(f"{first}{typed[2]}{second}", date_parts=parts)
    # A spreadsheet adds the current year to 1/2, but neither an old year nor a month's full name.
    if "y" in style and (year < 2000 or "mmmm" in style):
        return SheetCell(f"{value:%Y-%m-%d}" if style == "yyyy-mm-dd" else shown, is_date=True)
    return SheetCell(shown, date_fault(shown), parts)


def _time(value: time | timedelta, style: str) -> SheetCell:
    if isinstance(value, time):
        if style in ("h:mm am/pm", "hh:mm am/pm") and not value.second:
            return SheetCell(
                f"{value.hour % 12 or 12}:{value:%M} {'AM' if value.hour < 12 else 'PM'}"
            )
        # 3:04 may have been the ratio 3:4, but 3:45 can only have been 3:45.
        if style in ("h:mm", "hh:mm") and value.minute >= 10 and not value.second:
            return SheetCell(f"{value.hour:0{style.count('h')}}:{value.minute}")
    shown = quote(str(value))
    fault = f"The spreadsheet made a time, {shown}, perhaps out of something like 3:4. {RETYPE}"
    return SheetCell(str(value), fault)
