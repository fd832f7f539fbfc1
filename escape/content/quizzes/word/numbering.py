"""Automatic numbering: the labels that Word shows, which are not in the text."""

import re
from xml.etree.ElementTree import Element

from escape.content.quizzes.word.package import value, whole
from escape.content.quizzes.word.symbols import in_font

_LEVELS = 9
_BULLETS_WITH_MEANING = ("✓", "✔", "☑", "☒", "☐")
_ROMAN = ((100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"))


class WordNumbering:
    """Counts a document's numbered paragraphs, which must be given in order."""

    def __init__(self, root: Element) -> None:
        abstracts = {one.get("abstractNumId", ""): one for one in root.findall("abstractNum")}
        by_style = {value(one, "styleLink"): key for key, one in abstracts.items()}
        levels = {key: _levels(one) for key, one in abstracts.items()}
        linked = {key: value(one, "numStyleLink") for key, one in abstracts.items()}
        self._levels: dict[str, dict[int, Element]] = {}
        self._restarts: dict[str, dict[int, int]] = {}
        self._counts: dict[str, dict[int, int]] = {}
        shared: dict[str, dict[int, int]] = {}
        for listing in root.findall("num"):
            key, abstract = listing.get("numId", ""), value(listing, "abstractNumId")
            if style := linked.get(abstract):
                abstract = by_style.get(style, abstract)
            self._levels[key] = levels.get(abstract, {}) | _levels(listing)
            self._restarts[key] = {
                whole(override.get("ilvl", "")): whole(start)
                for override in listing.findall("lvlOverride")
                if (start := value(override, "startOverride"))
            }
            # Lists of one definition go on from each other, unless told to start again.
            self._counts[key] = shared.setdefault(abstract, {})

    def next_label(self, listing: str, level_given: str, style: str) -> tuple[str, int]:
        """The label and the level of the next paragraph in a list."""
        levels = self._levels.get(listing, {})
        of_style = (at for at, one in levels.items() if style and value(one, "pStyle") == style)
        level = whole(level_given) if level_given else next(of_style, 0)
        if level not in levels:
            return "", 0
        self._count(listing, level)
        definition = levels[level]
        pattern = value(definition, "lvlText")[:100]
        if value(definition, "numFmt") == "bullet":
            fonts = definition.find("rPr/rFonts")
            bullet = in_font(pattern, "" if fonts is None else fonts.get("ascii", ""))
            return bullet if bullet in _BULLETS_WITH_MEANING else "•", level
        # Under question 3, the option `3.a` is only `a`.
        if value(definition, "numFmt").endswith("Letter") and pattern.count("%") > 1:
            pattern = f"%{level + 1})"
        label = re.sub("%([1-9])", lambda part: self._shown(listing, int(part[1]) - 1), pattern)
        return f"{label}." if label.isalnum() else label, level

    def _count(self, listing: str, level: int) -> None:
        counts, levels = self._counts[listing], self._levels[listing]
        if level in self._restarts[listing]:
            counts[level] = self._restarts[listing].pop(level)
        elif level in counts:
            counts[level] += 1
        else:
            counts[level] = self._start(listing, level)
        for deeper in range(level + 1, _LEVELS):
            if level < whole(value(levels.get(deeper), "lvlRestart"), deeper):
                counts.pop(deeper, None)

    def _start(self, listing: str, level: int) -> int:
        return whole(value(self._levels[listing].get(level), "start"), 1)

    def _shown(self, listing: str, level: int) -> str:
        number = self._counts[listing].get(level, self._start(listing, level))
        form = value(self._levels[listing].get(level), "numFmt")
        if form.endswith("Letter") and 0 < number < 1000:
            shown = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
        elif form.endswith("Roman") and 0 < number < 400:
            shown = _roman(number)
        else:
            return "" if form == "none" else str(number)
        return shown.upper() if form.startswith("upper") else shown


def _levels(parent: Element) -> dict[int, Element]:
    found = {whole(level.get("ilvl", "")): level for level in parent.iter("lvl")}
    return {at: level for at, level in found.items() if at < _LEVELS}


def _roman(number: int) -> str:
    shown = ""
    for size, letters in _ROMAN:
        times, number = divmod(number, size)
        shown += letters * times
    return shown + "i" * number
