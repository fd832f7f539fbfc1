"""Superscripts and subscripts in plain text."""

_RAISED = dict(zip("0123456789+-−–=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ", strict=True))
_LOWERED = dict(zip("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎", strict=True))
_ALREADY_RAISED = {*"®™©°ºª′″'*†‡", *_RAISED.values()}
_ORDINALS = {"st", "nd", "rd", "th", "er", "re", "ère", "ème", "eme", "nde"}


def raised(text: str, before: str = "") -> str:
    """`3` as `³`, or `^(…)` where Unicode has none. After a digit `before`, `st` is left level."""
    if before[-1:].isdigit() and text.strip() in _ORDINALS:
        return text
    if set(text.strip()) <= _ALREADY_RAISED:
        return text
    return _shifted(text, "^", _RAISED)


def lowered(text: str) -> str:
    """`2` as `₂`, or `_(…)` where Unicode has none."""
    return _shifted(text, "_", _LOWERED)


def _shifted(text: str, sign: str, small: dict[str, str]) -> str:
    core = text.strip()  # people often select a space along with it
    if all(character in small for character in core):
        return text.replace(core, "".join(small[character] for character in core), 1)
    return text.replace(core, f"{sign}({core})", 1)
