"""The fonts, fills and runs of text in an .xlsx workbook."""

from typing import Any, Literal
from xml.etree.ElementTree import Element

from openpyxl.styles.colors import COLOR_INDEX
from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE

from escape.content.quizzes.sheets.stored import CellFont, CellLook, TextRun, is_ink, is_tint

MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"

_SCRIPTS: dict[str | None, Literal["", "raised", "lowered"]] = {
    "superscript": "raised",
    "subscript": "lowered",
}
_OFF = ("0", "false", "none")
_THEMES = {"0": "FFFFFF", "1": "000000"}  # the paper and the ink
_ACCENT = "4472C4"  # stands for any other of a theme's colours, or a shade of its paper


def text_of(string: Element) -> str | tuple[TextRun, ...]:
    """A stored string. openpyxl's own rich text is slow, and refuses some that Excel accepts."""
    text = string.findtext(f"{MAIN}t") or ""
    runs = [
        TextRun(run.findtext(f"{MAIN}t") or "", _run_font(run.find(f"{MAIN}rPr")))
        for run in string.findall(f"{MAIN}r")
    ]
    return (TextRun(text), *runs) if runs else text


def _run_font(properties: Element | None) -> CellFont | None:
    if properties is None:
        return None
    parts = {part.tag.removeprefix(MAIN): part.attrib for part in properties}
    on = {name for name, values in parts.items() if values.get("val") not in _OFF}
    rgb = _rgb(parts.get("color", {}))
    return CellFont(
        script=_SCRIPTS.get(parts.get("vertAlign", {}).get("val"), ""),
        bold="b" in on,
        italic="i" in on,
        underlined="u" in on,
        struck="strike" in on,
        coloured=bool(rgb) and is_ink(rgb),
    )


def look_of(book: Any, style_id: int) -> CellLook:
    """One of an openpyxl workbook's cell styles."""
    try:
        style = book._cell_styles[style_id]
        font, fill = book._fonts[style.fontId], book._fills[style.fillId]
    except IndexError:  # some generators write no styles, and some number them carelessly
        return CellLook()
    if style.numFmtId < BUILTIN_FORMATS_MAX_SIZE:
        number_format = BUILTIN_FORMATS.get(style.numFmtId, "General")
    else:
        number_format = book._number_formats[style.numFmtId - BUILTIN_FORMATS_MAX_SIZE]
    ink = _rgb(dict(font.color or {}))
    paper = _rgb(dict(fill.fgColor)) if getattr(fill, "patternType", None) else ""
    return CellLook(
        CellFont(
            script=_SCRIPTS.get(font.vertAlign, ""),
            bold=bool(font.b),
            italic=bool(font.i),
            underlined=bool(font.u),
            struck=bool(font.strike),
            coloured=bool(ink) and is_ink(ink),
        ),
        bool(paper) and is_tint(paper),
        number_format,
    )


def _rgb(colour: dict[str, str]) -> str:
    if "theme" in colour:
        is_shaded = colour["theme"] == "0" and colour.get("tint", "").startswith("-")
        return _ACCENT if is_shaded else _THEMES.get(colour["theme"], _ACCENT)
    if (index := colour.get("indexed", "")).isdecimal():
        return COLOR_INDEX[int(index)] if int(index) < len(COLOR_INDEX) else ""
    rgb = colour.get("rgb", "")
    return rgb if len(rgb) >= 6 and not rgb.upper().strip("0123456789ABCDEF") else ""
