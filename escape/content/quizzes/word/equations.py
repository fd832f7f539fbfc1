"""Word's equations (OMML) as TeX."""

import re
from collections.abc import Callable
from xml.etree.ElementTree import Element

from escape.content.quizzes.word.package import value

_ESCAPES = {
    **{sign: f"\\{sign}" for sign in "{}%#$_"},
    **{"\\": r"\backslash ", "&": "", "−": "-", "\u2061": "", "\u2062": "", "\u200b": ""},
}
_OPERATORS = {
    **{"∑": r"\sum", "∏": r"\prod", "∫": r"\int", "∬": r"\iint", "∭": r"\iiint"},
    **{"∮": r"\oint", "⋃": r"\bigcup", "⋂": r"\bigcap"},
}
_ACCENTS = {
    **{"\u0302": "hat", "\u0303": "tilde", "\u0304": "bar", "\u0305": "overline", "‾": "overline"},
    **{"\u0307": "dot", "\u0308": "ddot", "\u20d7": "vec", "\u0301": "acute", "\u0300": "grave"},
    **{"\u030c": "check", "\u0306": "breve", "\u20e1": "overleftrightarrow"},
}
_BRACKETS = {
    **{"": ".", "{": r"\{", "}": r"\}", "‖": r"\|", "⟨": r"\langle ", "⟩": r"\rangle "},
    **{"〈": r"\langle ", "〉": r"\rangle ", "⌊": r"\lfloor ", "⌋": r"\rfloor "},
    **{"⌈": r"\lceil ", "⌉": r"\rceil "},
}
_FUNCTION = re.compile(
    r"(?:arc)?(?:sin|cos|tan)|(?:sin|cos|tan)h|sec|csc|cot|log|ln|exp|lim|max|min|det"
)
_TALL = re.compile(r"\\(?:frac|begin|sum|prod|int|genfrac|atop)")
_SIMPLE = re.compile(r"\w|[0-9.]++|\\[a-z]++ ?|\(.*\)|\[.*\]|\\left.*\\right.", re.DOTALL)


def tex(element: Element | None) -> str:
    """An equation, or any part of one."""
    if element is None or element.tag.endswith("Pr") or element.tag in ("del", "moveFrom"):
        return ""
    if write := _WRITERS.get(element.tag):
        return write(element)
    return "".join(map(tex, element))


def _part(element: Element, name: str) -> str:
    return tex(element.find(name))


def _run(run: Element) -> str:
    text = "".join(part.text or "" for part in run.iter("t"))
    if _FUNCTION.fullmatch(text):
        return f"\\{text} "
    escaped = "".join(_ESCAPES.get(sign, sign) for sign in text)
    is_words = run.find("rPr/nor") is not None or re.search(r"[^\W\d]{2} | [^\W\d]{2}", text)
    return f"\\text{{{escaped}}}" if is_words else escaped


def _base(element: Element) -> str:
    base = _part(element, "e")
    return base if _SIMPLE.fullmatch(base) else f"{{{base}}}"


def _scripts(element: Element) -> str:
    parts = (("_", _part(element, "sub")), ("^", _part(element, "sup")))
    return "".join(f"{sign}{{{script}}}" for sign, script in parts if script)


def _fraction(element: Element) -> str:
    above, below, kind = _part(element, "num"), _part(element, "den"), value(element, "fPr/type")
    if kind == "noBar":
        return f"\\begin{{matrix}}{above}\\\\{below}\\end{{matrix}}"
    return f"\\frac{{{above}}}{{{below}}}"


def _root(element: Element) -> str:
    degree = _part(element, "deg")
    return f"\\sqrt{f'[{degree}]' if degree else ''}{{{_part(element, 'e')}}}"


def _bracketed(element: Element) -> str:
    first, last = value(element, "dPr/begChr", "("), value(element, "dPr/endChr", ")")
    inner = value(element, "dPr/sepChr", "|")[:1].join(map(tex, element.findall("e")))
    left, right = _BRACKETS.get(first, first), _BRACKETS.get(last, last)
    if first and last and not _TALL.search(inner):
        return f"{left}{inner}{right}"
    return f"\\left{left}{inner}\\right{right}"


def _operator(element: Element) -> str:
    sign = value(element, "naryPr/chr", "∫")
    return f"{_OPERATORS.get(sign, sign)}{_scripts(element)} {_part(element, 'e')}"


def _limit(element: Element, sign: str, command: str) -> str:
    base, limit = _part(element, "e"), _part(element, "lim")
    if base.startswith(("\\lim", "\\max", "\\min", "\\underbrace", "\\overbrace")):
        return f"{base.strip()}{sign}{{{limit}}}"
    return f"\\{command}{{{limit}}}{{{base}}}"


def _accent(element: Element) -> str:
    accent, base = value(element, "accPr/chr", "\u0302"), _part(element, "e")
    if accent in _ACCENTS:
        return f"\\{_ACCENTS[accent]}{{{base}}}"
    return f"\\overset{{{accent}}}{{{base}}}"


def _bar(element: Element) -> str:
    command = "overline" if value(element, "barPr/pos") == "top" else "underline"
    return f"\\{command}{{{_part(element, 'e')}}}"


def _group(element: Element) -> str:
    sign, base = value(element, "groupChrPr/chr", "⏟"), _part(element, "e")
    if sign in ("⏟", "⏞"):
        return f"\\{'underbrace' if sign == '⏟' else 'overbrace'}{{{base}}}"
    command = "overset" if value(element, "groupChrPr/pos") == "top" else "underset"
    return f"\\{command}{{{sign}}}{{{base}}}"


def _matrix(rows: list[list[Element]]) -> str:
    body = r"\\".join("&".join(map(tex, row)) for row in rows)
    return f"\\begin{{matrix}}{body}\\end{{matrix}}"


_WRITERS: dict[str, Callable[[Element], str]] = {
    "r": _run,
    "f": _fraction,
    "rad": _root,
    "d": _bracketed,
    "nary": _operator,
    "acc": _accent,
    "bar": _bar,
    "groupChr": _group,
    **dict.fromkeys(
        ("sSup", "sSub", "sSubSup"), lambda one: f"{_base(one).strip()}{_scripts(one)}"
    ),
    "sPre": lambda one: f"{{}}{_scripts(one)}{_part(one, 'e')}",
    "limLow": lambda one: _limit(one, "_", "underset"),
    "limUpp": lambda one: _limit(one, "^", "overset"),
    "m": lambda one: _matrix([row.findall("e") for row in one.findall("mr")]),
    "eqArr": lambda one: _matrix([[row] for row in one.findall("e")]),
}
