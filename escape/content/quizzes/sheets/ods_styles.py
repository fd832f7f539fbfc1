"""The styles of an .ods workbook, with its number formats written as Excel writes them."""

import re
from typing import Literal
from xml.etree.ElementTree import Element

from escape.content.quizzes.sheets.stored import CellFont, CellLook, is_ink, is_tint

_MOST_PARENTS = 20
_MOST_DIGITS = 30
_COLOUR = re.compile("#[0-9A-Fa-f]{6}")
_LENGTH = re.compile(r"(-?[0-9]{1,9}(?:\.[0-9]{1,20})?)(cm|mm|in|pt|pc|px)")
_POINTS = {"cm": 72 / 2.54, "mm": 72 / 25.4, "in": 72, "pt": 1, "pc": 12, "px": 0.75}
_USED = {
    *("parent-style-name", "data-style-name", "display", "row-height", "column-width"),
    *("background-color", "color", "font-weight", "font-style", "text-position"),
    *("text-underline-style", "text-line-through-style"),
}
_DATE_PARTS = {"day": "d", "month": "m", "year": "yy", "hours": "h", "minutes": "m", "seconds": "s"}


def name_of(element: Element) -> str:
    """A tag without its namespace."""
    return element.tag.rpartition("}")[2]


def settings_of(element: Element) -> dict[str, str]:
    """An element's attributes, without their namespaces."""
    return {name.rpartition("}")[2]: value for name, value in element.items()}


def points(length: str) -> float:
    """A length such as `2.5cm`, or 0."""
    found = _LENGTH.fullmatch(length)
    return float(found[1]) * _POINTS[found[2]] if found else 0


class OdsStyles:
    """The styles in some parts of one workbook, by name."""

    def __init__(self, roots: list[Element]) -> None:
        self._own: dict[str, dict[str, str]] = {}
        self._formats: dict[str, str] = {}
        self._known: dict[tuple[str, ...], dict[str, str]] = {}
        self._looks: dict[tuple[str, ...], CellLook] = {}
        for root in roots:
            for style in (*root.iterfind("{*}styles/*"), *root.iterfind("{*}automatic-styles/*")):
                settings = settings_of(style)
                name = settings.get("name", "")
                if name_of(style) == "style":
                    for part in style:
                        settings |= settings_of(part)
                    self._own[name] = {k: v for k, v in settings.items() if k in _USED}
                elif name:
                    self._formats[name] = "".join(map(_format_part, style))

    def settings(self, *names: str) -> dict[str, str]:
        """What these styles say, the later over the earlier, with all that they inherit."""
        if names not in self._known:
            found: dict[str, str] = {}
            for name in reversed(names):
                for _ in range(_MOST_PARENTS):
                    found = self._own.get(name, {}) | found
                    if not (name := self._own.get(name, {}).get("parent-style-name", "")):
                        break
            self._known[names] = found
        return self._known[names]

    def look(self, *names: str) -> CellLook:
        if names not in self._looks:
            settings = self.settings(*names)
            paper = settings.get("background-color", "")
            self._looks[names] = CellLook(
                _font(settings),
                bool(_COLOUR.fullmatch(paper)) and is_tint(paper),
                self._formats.get(settings.get("data-style-name", ""), "General"),
            )
        return self._looks[names]


def _font(settings: dict[str, str]) -> CellFont:
    ink = settings.get("color", "")
    return CellFont(
        script=_script(settings.get("text-position", "").partition(" ")[0]),
        bold=settings.get("font-weight") in ("bold", "600", "700", "800", "900"),
        italic=settings.get("font-style") in ("italic", "oblique"),
        underlined=settings.get("text-underline-style", "none") != "none",
        struck=settings.get("text-line-through-style", "none") != "none",
        coloured=bool(_COLOUR.fullmatch(ink)) and is_ink(ink),
    )


def _script(position: str) -> Literal["", "raised", "lowered"]:
    if not position.strip("-0.%"):
        return ""
    return "lowered" if position == "sub" or position.startswith("-") else "raised"


def _format_part(part: Element) -> str:
    name, settings = name_of(part), settings_of(part)

    def digits(setting: str, usual: int = 0) -> int:
        return min(int(settings.get(setting, usual)), _MOST_DIGITS)

    if name in ("text", "currency-symbol"):
        text = part.text or ""
        return text if text.strip() in ("%", "", "/", "-", ".", ":") else f'"{text}"'
    if name in _DATE_PARTS:
        letters = _DATE_PARTS[name] * (2 if settings.get("style") == "long" else 1)
        return f"{letters}mm" if settings.get("textual") == "true" else letters
    if name == "fraction":
        whole = "# " if "min-integer-digits" in settings else ""
        below = settings.get("denominator-value") or "?" * digits("min-denominator-digits", 1)
        return f"{whole}?/{below}"
    if name not in ("number", "scientific-number"):
        return "AM/PM" if name == "am-pm" else ""
    if "decimal-places" not in settings:
        return f"0.{'#' * _MOST_DIGITS}"
    places = digits("decimal-places")
    decimals = ("0" * digits("min-decimal-places", places)).ljust(places, "#")
    number = f"{'0' * digits('min-integer-digits') or '#'}.{decimals}"
    if name == "number":
        return number
    return f"{number}E+{'0' * digits('min-exponent-digits', 2)}"
