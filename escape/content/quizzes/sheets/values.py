"""A workbook's numbers, dates and times, as the text that the teacher typed."""

import math
import re
from datetime import date, datetime, time, timedelta
from decimal import Decimal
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
_DAY_AND_MONTH = re.compile(r"([dm])([-/.])(?!\1)([dm])")
_LONGEST_STYLE = 255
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
        return SheetCell(_number(value, style))
    style = _DECORATION.sub("", style).lower()
    if isinstance(value, date):
        return _date(value, style)
    return _time(value, style) if isinstance(value, time | timedelta) else SheetCell(str(value))


def _number(value: float, style: str) -> str:
    """Padding and units are kept, but no digit is rounded away."""
    if isinstance(value, float) and not math.isfinite(value):
        return "#NUM!"
    # Spreadsheets keep 15 digits; any more are noise, as in 0.30000000000000004.
    number = Decimal(value if isinstance(value, int) else f"{value:.15g}")
    if number and not -10 < number.adjusted() < 20:
        return f"{number.normalize():e}"
    if "?/" in style and (fraction := _fraction(number, style)):
        return fraction
    parts = _NUMBER_STYLE.fullmatch(_DECORATION.sub("", style))
    if not parts:
        return f"{number:f}"
    before, whole_style, decimal_style, after = parts.groups("")
    if "%" in re.sub(r'"[^"]*"|\\.', "", style):
        number *= 100
    whole, _, decimals = f"{abs(number).normalize():f}".partition(".")
    decimals = decimals.ljust(decimal_style.count("0"), "0")
    digits = whole.zfill(whole_style.count("0")) + f".{decimals}" * bool(decimals)
    return f"{'-' * (number < 0)}{before.lstrip()}{digits}{after}".strip()


def _fraction(number: Decimal, style: str) -> str:
    size = abs(Fraction(number))
    fraction = size.limit_denominator(999)
    if fraction.denominator == 1 or abs(fraction - size) > 1e-12:
        return ""
    whole, rest = divmod(fraction, 1)
    is_mixed = whole and re.search(r"[#0] +\?", style)
    return "-" * (number < 0) + (f"{whole} {rest}" if is_mixed else str(fraction))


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
