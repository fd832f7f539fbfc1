"""XML as people and small scripts write it, which a strict parser would turn down."""

import re
from contextlib import suppress
from html import escape
from html.entities import html5
from xml.etree.ElementTree import Element

from escape.common.errors import BadInput
from escape.content.archives import MOST_TAGS, parse_xml
from escape.content.text_files import decode

_ROOT = re.compile(
    r"(?:[\s\ufeff]++|<\?[^>]*+>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[[^\]]*+\]\s*+)?>)*+"
    r"<(?:[\w.-]++:)?([\w.-]++)(?:[^<>]*+(?<=/)>|[^<>]*+>\s*+<)",
    re.DOTALL | re.IGNORECASE,
)
_DECLARATION = re.compile(r"<\?xml\s[^<>]*+>")
_ENCODING = re.compile(rb"""(?i)<\?xml [^>]*?encoding=["']((?:iso|windows|shift|euc|gb)[\w-]+)""")
_FORBIDDEN = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufeff\ufffe\uffff]"
    r"|&#0*(?:[0-8]|1[124-9]|2[0-9]|3[01]);|&#x0*(?i:[0-8bcef]|1[0-9a-f]);"
)
_STRAY = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!#[0-9]+;|#x[0-9a-fA-F]+;)(\w{1,32};)?|<(?=[\s=0-9])", re.DOTALL
)


def decoded(data: bytes) -> str:
    """The text of an XML file, in the encoding that it declares. Raises `BadInput`."""
    if declared := _ENCODING.match(data):
        with suppress(LookupError, UnicodeError):
            return data.decode(declared[1].decode())
    return decode(data)


def root_name(text: str) -> str:
    """The name of the first element, as `bare_name` gives it, if text starts as XML does."""
    found = _ROOT.match(text)
    return bare_name(found[1]) if found else ""


def bare_name(name: str) -> str:
    """A name without its namespace or case. QTI 3's `qti-item-body` is QTI 2's `itemBody`."""
    name = name.rpartition("}")[2].lower()
    return name.removeprefix("qti-").replace("-", "") if name.startswith("qti-") else name


def parse_loosely(text: str) -> Element:
    """The root of some XML, with bare names throughout. Raises `BadInput`."""
    try:
        root = parse_xml(text)
    except BadInput:
        if text.count("&") + text.count("<") > MOST_TAGS:
            raise
        root = parse_xml(_STRAY.sub(_escaped, _FORBIDDEN.sub("", _DECLARATION.sub("", text))))
    for element in root.iter():
        if element.attrib:
            is_hyphenated = "qti-" in element.tag
            element.attrib = {
                bare_name(f"qti-{name}" if is_hyphenated else name): value
                for name, value in element.attrib.items()
            }
        element.tag = bare_name(element.tag)
    return root


def _escaped(stray: re.Match[str]) -> str:
    if stray[0].startswith("<!["):
        return stray[0]
    return escape(html5.get(stray[1] or "", stray[0]))


def words_in(element: Element | None) -> str:
    """All the text inside an element, trimmed."""
    return "" if element is None else "".join(element.itertext()).strip()


def inner_markup(element: Element) -> str:
    """An element's content as HTML."""
    inside = (markup(child) + escape(child.tail or "", quote=False) for child in element)
    return escape(element.text or "", quote=False) + "".join(inside)


def markup(element: Element) -> str:
    """An element as HTML."""
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in element.items())
    return f"<{element.tag}{attributes}>{inner_markup(element)}</{element.tag}>"


def held_markup(element: Element) -> str:
    """The HTML that an element holds, whether escaped as it should be or as elements."""
    return (inner_markup(element) if len(element) else element.text or "").strip()
