"""QTI 1.2's material: the text and pictures of a question, an option or feedback."""

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from escape.content.quizzes.credit import joined
from escape.content.quizzes.entries import BankEntry
from escape.content.quizzes.html_markup import is_about_markup
from escape.content.quizzes.loose_xml import held_markup, words_in
from escape.content.quizzes.pictures import picture_mark
from escape.content.quizzes.playable import Unplayable

RESPONSES = {f"response_{kind}" for kind in ("lid", "str", "num", "grp", "xy")}
_TEXTS = {"mattext", "matemtext", "mat_formattedtext"}
_NEEDS = {"mataudio": "a sound", "matvideo": "a video", "matapplet": "a program"}
_PIECES = {*_TEXTS, *_NEEDS, "matimage", "matapplication"}
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp")


def pieces(element: Element, stop: Iterable[str] = ()) -> Iterator[Element]:
    """The texts and pictures in an element, in order, and whole any element named in `stop`."""
    for child in element:
        if child.tag in _PIECES or child.tag in stop:
            yield child
        elif child.tag != "altmaterial" and child.get("class") != "RIGHT_MATCH_BLOCK":
            yield from pieces(child, stop)


def source_of(element: Element) -> str:
    """An element's material as it was written."""
    return " ".join(held_markup(each) or each.get("uri", "") for each in pieces(element)).strip()


def material(entry: BankEntry, element: Element) -> str:
    """An element's material as a student would see it."""
    return joined(piece_shown(entry, piece) for piece in pieces(element))


def piece_shown(entry: BankEntry, piece: Element) -> str:
    """One text or picture."""
    if piece.tag in _TEXTS:
        return _text(entry, piece)
    address = piece.get("uri", "")
    if not address and not words_in(piece):  # Blackboard leaves empty ones
        return ""
    if piece.tag in _NEEDS:
        raise Unplayable(f"It needs {_NEEDS[piece.tag]}.")
    if piece.tag == "matapplication" and not address.lower().endswith(_PICTURES):
        raise Unplayable("It needs an attached file, which a room cannot show.")
    if piece.tag == "matimage" and words_in(piece) and not address:
        return picture_mark(f"data:image/png;base64,{words_in(piece)}")
    return picture_mark(entry.around.locate(address))


def _text(entry: BankEntry, piece: Element) -> str:
    source, kind = held_markup(piece), piece.get("texttype", piece.get("type", "")).lower()
    if "html" in kind or len(piece):
        return entry.shown(source, is_html=True)
    # Plain text is often HTML that was not declared, except in a question about HTML.
    is_literal = kind == "text/plain" and "<" in source and is_about_markup(entry.text)
    return entry.shown(source, is_html=False if is_literal else None)
