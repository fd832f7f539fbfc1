"""What one paragraph shows: its text with its looks, pictures, equations and checkboxes."""

from collections.abc import Iterator
from itertools import groupby
from xml.etree.ElementTree import Element

from msgspec import Struct

from escape.content.quizzes.pictures import picture_mark
from escape.content.quizzes.scripts import lowered, raised
from escape.content.quizzes.word.equations import tex
from escape.content.quizzes.word.package import WordPackage, value
from escape.content.quizzes.word.styles import RunFormat, WordStyles
from escape.content.quizzes.word.symbols import UNKNOWN, in_font

REMOVED = ("del", "moveFrom")
_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOTES = {
    "footnoteReference": "footnote",
    "endnoteReference": "endnote",
    "commentReference": "comment",
}
_UNREADABLE = {
    "chart": "a chart",
    "relIds": "a SmartArt diagram",
    "OLEObject": "an embedded object",
}


class WordRun(Struct, frozen=True):
    """Text that looks the same throughout."""

    text: str
    looks: frozenset[str] = frozenset()
    shift: str = ""


class ParagraphContent:
    """Reads one paragraph."""

    def __init__(self, paragraph: Element, package: WordPackage, styles: WordStyles) -> None:
        self.pictures: list[str] = []  # their paths
        self.boxes: list[Element] = []  # the text boxes that are anchored in it
        self.notes: list[tuple[str, str]] = []  # each one's kind and id
        self.left_out: list[str] = []
        self._paragraph, self._package, self._styles = paragraph, package, styles
        self._floating: list[WordRun] = []
        # A floating picture may be anchored before the question's number.
        self.runs = _shifted([*self._within(paragraph), *self._floating])

    def _within(self, parent: Element) -> Iterator[WordRun]:
        for child in parent:
            if child.tag == "r":
                yield from self._run(child)
            elif child.tag == "oMath":
                yield from self._equation(child)
            elif child.tag == "sdt" and child.find("sdtPr/checkbox") is not None:
                is_checked = value(child, "sdtPr/checkbox/checked") in ("1", "true")
                yield WordRun("☒" if is_checked else "☐")
            elif child.tag == "AlternateContent":
                yield from self._within(child[0]) if len(child) else ()
            elif child.tag not in (*REMOVED, "pPr") and child.find("sdtPr/showingPlcHdr") is None:
                yield from self._within(child)

    def _equation(self, equation: Element) -> Iterator[WordRun]:
        if written := tex(equation).strip():
            # A run in an equation has its settings as maths first, and those as text last.
            run = Element("r")
            run.extend(next(equation.iter("r"), run).findall("rPr")[-1:])
            yield WordRun(f"\\({written}\\)", self._styles.of_run(run, self._paragraph).looks)

    def _run(self, run: Element) -> Iterator[WordRun]:
        form = self._styles.of_run(run, self._paragraph)
        if form.is_hidden or form.is_struck:
            if any((part.text or "").strip() for part in run.iter("t")):
                self.left_out.append("hidden text" if form.is_hidden else "struck-through text")
            return
        for child in run:
            text = self._shown(child, form)
            if UNKNOWN in text:
                self.left_out.append("a symbol from a special font")
            # Underlined space is a gap to fill.
            if "underlined" in form.looks and text.isspace() and (len(text) > 2 or text == "\t"):
                text = "_____"
            if text:
                yield WordRun(text, form.looks, form.shift if child.tag in ("t", "sym") else "")

    def _shown(self, child: Element, form: RunFormat) -> str:
        if child.tag == "t":
            text = (child.text or "").replace("\n", " ").replace("\u00a0", " ")
            return in_font(text, form.font).replace("\u200b", "")
        if child.tag == "sym":
            return _symbol(child)
        if child.tag in _NOTES:
            self.notes.append((_NOTES[child.tag], child.get("id", "")))
        elif child.tag == "fldChar" and (box := child.find("ffData/checkBox")) is not None:
            state = (
                value(box, "default", "0")
                if box.find("checked") is None
                else value(box, "checked", "1")
            )
            return "☒" if state in ("1", "true") else "☐"
        elif child.tag in ("drawing", "pict", "object", "AlternateContent"):
            marks = "".join(self._drawn(child, ""))
            if child.find(".//anchor") is None:
                return marks
            self._floating.append(WordRun(marks))
        return _SIGNS.get(child.tag, "")

    def _drawn(self, element: Element, alt: str) -> Iterator[str]:
        """The marks of the pictures in a drawing. Text boxes are kept for later."""
        alt = alt or element.get("alt", "")
        if (about := element.find("docPr")) is not None:
            alt = about.get("descr") or about.get("title", "")
        if element.tag == "txbxContent":
            self.boxes.append(element)
        elif element.tag in ("blip", "imagedata"):
            if link := element.get("embed") or element.get("id") or element.get("link"):
                self.pictures.append(self._package.target(link))
                yield picture_mark(self.pictures[-1], alt)
        elif element.tag in _UNREADABLE:
            self.left_out.append(_UNREADABLE[element.tag])
            if element.tag != "OLEObject":  # which has a picture of itself beside it
                yield picture_mark(_UNREADABLE[element.tag])
        else:
            if element.tag == "wsp" and element.find("txbx") is None:
                self.left_out.append("a drawn shape")
            for child in element[:1] if element.tag == "AlternateContent" else element:
                yield from self._drawn(child, alt)


def _symbol(symbol: Element) -> str:
    try:
        return in_font(chr(int(symbol.get("char", ""), 16)), symbol.get("font", ""))
    except (ValueError, OverflowError):
        return UNKNOWN


def _shifted(runs: list[WordRun]) -> list[WordRun]:
    """Runs with their superscripts and subscripts written out, however Word cut those up."""
    done: list[WordRun] = []
    for shift, group in groupby(runs, key=lambda run: run.shift):
        alike = [*group]
        text = "".join(run.text for run in alike)
        if shift == "superscript":
            done.append(WordRun(raised(text, done[-1].text if done else ""), alike[0].looks))
        elif shift == "subscript":
            done.append(WordRun(lowered(text), alike[0].looks))
        else:
            done += alike
    return done
