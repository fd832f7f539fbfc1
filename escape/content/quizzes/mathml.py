"""Presentation MathML, written again as TeX."""

import re
from xml.etree.ElementTree import Element

from escape.common.errors import BadInput
from escape.content.quizzes.loose_xml import parse_loosely, words_in
from escape.content.quizzes.playable import Unplayable

# An unfinished formula matches too, so that each part of a text is searched only once.
FORMULA = re.compile(
    r"""(?<!=["'])(?:<(?:\w+:)?math[\s>]|«math(?: xmlns|»«)).*?(?:[<«]/(?:\w+:)?math[>»]|\Z)""",
    re.DOTALL,
)
_LONGEST = 50_000
_DEEPEST = 40
_PREFIX = re.compile(r"(?<=<)\w+:|(?<=</)\w+:")
_MATHTYPE = str.maketrans("«»¨§", '<>"&')  # how its Moodle plugin gets MathML past the editor
_DELIMITED = re.compile(r"\\\((.*)\\\)|\\\[(.*)\\\]|\$\$(.*)\$\$|\$(.*)\$", re.DOTALL)

_SYMBOLS = str.maketrans(
    {
        **{mark: f"\\{mark}" for mark in "{}%#&$_"},
        **dict.fromkeys("\u2061\u2062\u2063\u2064\u200b", ""),  # invisible operators
        **{"\\": r"\backslash ", "−": "-", "\xa0": r"\ ", "×": r"\times ", "÷": r"\div "},
        **{"⋅": r"\cdot ", "·": r"\cdot ", "±": r"\pm ", "≤": r"\le ", "≥": r"\ge "},
        **{"≠": r"\ne ", "∞": r"\infty ", "∑": r"\sum ", "∏": r"\prod ", "∫": r"\int "},
    }
)
_FUNCTIONS = re.compile(r"(arc)?(sin|cos|tan)|(sin|cos|tan)h|cot|sec|csc|log|ln|exp|lim|max|min")
_ABOVE = {
    **dict.fromkeys("¯‾_―\u0305", "overline"),
    **dict.fromkeys("→⇀\u20d7", "vec"),
    **{"^": "hat", "ˆ": "hat", "~": "tilde", "˜": "tilde", "˙": "dot", ".": "dot", "¨": "ddot"},
    "⏞": "overbrace",
}
_BELOW = {**dict.fromkeys("¯‾_―\u0332", "underline"), "⏟": "underbrace"}
_VARIANTS = {"bold": "mathbf", "double-struck": "mathbb", "script": "mathcal"}
_ENCLOSURES = {
    **{"box": "boxed", "roundedbox": "boxed", "top": "overline", "bottom": "underline"},
    "radical": "sqrt",
}
_ROWS = {"math", "mrow", "mstyle", "mpadded", "mtd"}
_UNSEEN = {"annotation", "annotation-xml", "none", "maligngroup", "malignmark", "mphantom"}


def inline_tex(tex: str) -> str:
    """TeX on one line between its marks, whatever marks it came with."""
    tex = " ".join(tex.split())
    if found := _DELIMITED.fullmatch(tex):
        tex = "".join(filter(None, found.groups())).strip()
    if tex.endswith("\\") and not tex.endswith("\\\\"):  # a space that has lost its end
        tex = tex[:-1].rstrip()
    return rf"\({tex}\)" if tex else ""


def tex_from_mathml(source: str) -> str:
    """A <math> element as TeX between its marks. Raises `Unplayable`."""
    if len(source) > _LONGEST:
        raise Unplayable("Its formula is too long to show.")
    if source.startswith("«"):
        source = source.translate(_MATHTYPE)
    try:
        root = parse_loosely(_PREFIX.sub("", source))
    except BadInput:
        raise Unplayable("Its formula, written in MathML, is damaged.") from None
    for note in root.iterfind("semantics/annotation"):
        if note.get("encoding", "").lower() in ("application/x-tex", "tex", "latex"):
            return inline_tex(words_in(note))
    return inline_tex(_tex(root, 0))


def _tex(element: Element, depth: int) -> str:
    if depth > _DEEPEST:
        raise Unplayable("Its formula is nested too deeply.")
    if element.tag in _UNSEEN:
        return ""
    if element.tag in ("mi", "mn", "mo", "mtext", "ms", "mspace"):
        return _token(element)
    if element.tag == "mmultiscripts":
        return _scripts_on_both_sides(element, depth)
    parts = [_tex(child, depth + 1) for child in element]
    if element.tag in _ROWS:
        return "".join(parts) if parts else words_in(element).translate(_SYMBOLS)
    if tex := _scripted(element, parts) or _built(element, parts):
        return tex
    raise Unplayable(f"Its formula uses MathML that cannot be shown: <{element.tag[:30]}>.")


def _token(element: Element) -> str:
    text = words_in(element)
    if element.tag == "mspace" or (element.text and not text):
        return r"\ "
    if _FUNCTIONS.fullmatch(text):
        return f"\\{text} "
    if element.tag in ("mtext", "ms"):
        return r"\text{" + re.sub(r"[{}%#&$_]", r"\\\g<0>", element.text or "") + "}"
    tex = text.translate(_SYMBOLS)
    if variant := _VARIANTS.get(element.get("mathvariant", "")):
        return f"\\{variant}{{{tex}}}"
    return rf"\mathrm{{{tex}}}" if len(text) > 1 and text.isalpha() else tex


def _scripted(element: Element, parts: list[str]) -> str:
    if len(parts) < 2:
        return ""
    is_whole = re.fullmatch(r".|[0-9.]+|\\[a-zA-Z]+ ", parts[0])
    base = parts[0] if is_whole else f"{{{parts[0]}}}"
    takes_limits = base.startswith((r"\sum", r"\prod", r"\int", r"\lim", r"\max", r"\min"))
    mark = words_in(element[1])
    match element.tag, parts[1:]:
        case "mover", [_] if mark in _ABOVE:
            return f"\\{_ABOVE[mark]}{{{parts[0]}}}"
        case "munder", [_] if mark in _BELOW:
            return f"\\{_BELOW[mark]}{{{parts[0]}}}"
        case "mover", [above] if not takes_limits:
            return rf"\overset{{{above}}}{{{parts[0]}}}"
        case "munder", [below] if not takes_limits:
            return rf"\underset{{{below}}}{{{parts[0]}}}"
        case "msup" | "mover", [above]:
            return f"{base}^{{{above}}}"
        case "msub" | "munder", [below]:
            return f"{base}_{{{below}}}"
        case "msubsup" | "munderover", [below, above]:
            return f"{base}_{{{below}}}^{{{above}}}"
    return ""


def _built(element: Element, parts: list[str]) -> str:
    match element.tag, parts:
        case "mfrac", [above, below]:
            has_line = not re.fullmatch(r"0[a-z]*", element.get("linethickness", "1"))
            return rf"\frac{{{above}}}{{{below}}}" if has_line else rf"{{{above} \atop {below}}}"
        case "msqrt", _:
            return rf"\sqrt{{{''.join(parts)}}}"
        case "mroot", [inside, degree]:
            return rf"\sqrt[{degree}]{{{inside}}}"
        case "mfenced", _:
            return _fenced(element, parts)
        case "mtable", _:
            return r"\begin{matrix}" + r" \\ ".join(parts) + r"\end{matrix}"
        case "mtr", _:
            return " & ".join(parts) or " "
        case "menclose", _ if element.get("notation") in _ENCLOSURES:
            return f"\\{_ENCLOSURES[element.attrib['notation']]}{{{''.join(parts)}}}"
        case "semantics" | "maction", [first, *_]:
            return first or " "
    return ""


def _fenced(element: Element, parts: list[str]) -> str:
    opening = element.get("open", "(").translate(_SYMBOLS) or "."
    closing = element.get("close", ")").translate(_SYMBOLS) or "."
    separator = element.get("separators", ",").strip()[:1]
    return rf"\left{opening}{separator.join(parts)}\right{closing}"


def _scripts_on_both_sides(element: Element, depth: int) -> str:
    """As an isotope has them."""
    sides: list[list[str]] = [[]]
    for child in element:
        if child.tag == "mprescripts":
            sides.append([])
        else:
            sides[-1].append(_tex(child, depth + 1))
    base, *after = sides[0] or [""]
    before = f"{{}}{_pairs(sides[1])}" if len(sides) > 1 else ""
    return f"{before}{{{base}}}{_pairs(after)}"


def _pairs(scripts: list[str]) -> str:
    return "".join(f"{'_^'[at % 2]}{{{tex}}}" for at, tex in enumerate(scripts) if tex)
