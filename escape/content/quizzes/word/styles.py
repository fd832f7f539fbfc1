"""How a run of text looks, by its own settings and those of its styles."""

import re
from xml.etree.ElementTree import Element

from msgspec import Struct

from escape.content.quizzes.word.package import value, whole
from escape.content.quizzes.written.lines import BOLD, ITALIC

_DEEPEST_STYLE = 20
_OFF = ("0", "false", "off", "none")
_BODY_LEVEL = 9
_FAINT = 40  # of 255: a colour whose parts differ by less is black, grey or white

Settings = dict[str, Element]


class RunFormat(Struct, frozen=True):
    """What matters about the look of some text."""

    looks: frozenset[str]
    shift: str  # "superscript", "subscript" or neither
    font: str
    is_hidden: bool
    is_struck: bool


class WordStyles:
    """A document's named styles, each with what it inherits."""

    def __init__(self, root: Element) -> None:
        self._styles = {style.get("styleId", ""): style for style in root.iter("style")}
        self._known: dict[tuple[str, str], Settings] = {}

    def of_paragraph(self, paragraph: Element) -> Settings:
        """A paragraph's settings by name."""
        own = paragraph.find("pPr")
        return self._inherited(value(own, "pStyle"), "pPr") | _settings(own)

    def list_of(self, paragraph: Element) -> tuple[str, str]:
        """The list that a paragraph is in, and its level. Each may come from a different style."""
        own = paragraph.find("pPr")
        styled = self._inherited(value(own, "pStyle"), "pPr/numPr")
        settings = styled | _settings(paragraph.find("pPr/numPr"))
        return _setting(settings, "numId"), _setting(settings, "ilvl")

    def is_heading(self, paragraph: Element) -> bool:
        style = value(paragraph, "pPr/pStyle")
        name = value(self._styles.get(style), "name", style).lower()
        level = whole(_setting(self.of_paragraph(paragraph), "outlineLvl"), _BODY_LEVEL)
        return level < _BODY_LEVEL or bool(re.fullmatch(r"title|heading ?[1-9]", name))

    def of_run(self, run: Element, paragraph: Element) -> RunFormat:
        own = run.find("rPr")
        settings = (
            self._inherited(value(paragraph, "pPr/pStyle"), "rPr")
            | self._inherited(value(own, "rStyle"), "rPr")
            | _settings(own)
        )
        fonts = settings.get("rFonts")
        return RunFormat(
            _looks(settings),
            _setting(settings, "vertAlign"),
            "" if fonts is None else fonts.get("ascii", ""),
            _is_on(settings, "vanish"),
            _is_on(settings, "strike") or _is_on(settings, "dstrike"),
        )

    def _inherited(self, style_id: str, path: str) -> Settings:
        if (style_id, path) not in self._known:
            settings: Settings = {}
            style = self._styles.get(style_id)
            for _ in range(_DEEPEST_STYLE):
                if style is None:
                    break
                settings = _settings(style.find(path)) | settings
                style = self._styles.get(value(style, "basedOn"))
            self._known[style_id, path] = settings
        return self._known[style_id, path]


def shading(shade: Element | None) -> frozenset[str]:
    """The look that a run, a paragraph or a cell has from its background."""
    fill = "" if shade is None else shade.get("fill", "").upper()
    return frozenset() if fill in ("", "AUTO", "FFFFFF") else frozenset({f"shaded {fill}"})


def _settings(properties: Element | None) -> Settings:
    return {} if properties is None else {child.tag: child for child in properties[:100]}


def _setting(settings: Settings, name: str) -> str:
    return settings[name].get("val", "") if name in settings else ""


def _is_on(settings: Settings, name: str) -> bool:
    return name in settings and _setting(settings, name) not in _OFF


def _looks(settings: Settings) -> frozenset[str]:
    looks = set(shading(settings.get("shd")))
    if _is_on(settings, "b"):
        looks.add(BOLD)
    if _is_on(settings, "i"):
        looks.add(ITALIC)
    if _is_on(settings, "u"):
        looks.add("underlined")
    if _is_on(settings, "highlight") and _setting(settings, "highlight") != "white":
        looks.add(f"highlighted {_setting(settings, 'highlight')}")
    if re.fullmatch("[0-9A-F]{6}", colour := _setting(settings, "color").upper()):
        parts = bytes.fromhex(colour)
        if max(parts) - min(parts) >= _FAINT:
            looks.add(f"coloured {colour}")
    return frozenset(looks)
