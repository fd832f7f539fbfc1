"""The common part of mhchem's notation, rewritten as ordinary TeX."""

import re

from escape.content.maths.vocabulary import REACTIONS

_ARROW = re.compile(r"(<-->|<=>|<->|->|<-)(?:\[([^\[\]]*)\])?(?:\[([^\[\]]*)\])?")
_AMOUNT = re.compile(r"(\d+)/(\d+)|\d+(?:\.\d+)?|")
_PART = re.compile(
    r"""(?P<kept>\\[a-zA-Z]+|[_^]\{[^{}]*\})
    | \^(?P<raised>\d*[+-]|\d+)
    | _?(?P<count>\d+)
    | (?P<charge>[+-])(?=$|\((?:aq|s|l|g)\))
    | [.*·](?P<hydrate>\d*)
    | (?P<other>.)""",
    re.VERBOSE,
)
_ALONE = {"+": "+", "=": "=", "^": "↑", "v": "↓", "*": "·", ".": "·"}
_BONDS = {"-": r"\text{–}", "=": r"\text{=}", "#": r"\text{≡}", "$": ""}


def chemistry_as_tex(source: str) -> str:
    r"""The TeX for what stands inside `\ce{…}`, to be set upright."""
    tex, done = [], 0
    for arrow in _ARROW.finditer(source):
        sign = REACTIONS[arrow[1]]
        if arrow[2]:
            sign = rf"\overset{{{_mixture(arrow[2])}}}{{{sign}}}"
        if arrow[3]:
            sign = rf"\underset{{{_mixture(arrow[3])}}}{{{sign}}}"
        tex += [_mixture(source[done : arrow.start()]), sign]
        done = arrow.end()
    return " ".join([*tex, _mixture(source[done:])])


def _mixture(source: str) -> str:
    tex, follows_species = [], False
    for word in source.split():
        if follows_species and word not in _ALONE:
            tex.append(r"\,")
        tex.append(_ALONE.get(word) or _species(word))
        follows_species = word not in _ALONE
    return " ".join(tex)


def _species(word: str) -> str:
    amount = _AMOUNT.match(word)
    assert amount
    start = rf"\frac{{{amount[1]}}}{{{amount[2]}}}" if amount[1] else amount[0]
    if word.startswith(("^", "_")):
        start = "{}"
    return start + _PART.sub(_part, word[amount.end() :])


def _part(part: re.Match[str]) -> str:
    match part.lastgroup:
        case "raised" | "charge":
            return f"^{{{part[part.lastgroup]}}}"
        case "count":
            return f"_{{{part['count']}}}"
        case "hydrate":
            return rf"\text{{·}}{part['hydrate']}"
        case "kept":
            return part[0] + " "
        case _:
            return _BONDS.get(part[0], part[0])
