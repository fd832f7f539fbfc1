"""How a typed key will be marked, in words for its teacher."""

import unicodedata

from escape.rules.marking import algebra, phrases
from escape.rules.marking.notation import keyed, keyings
from escape.rules.marking.quantities import numeral
from escape.rules.marking.typed import Key
from escape.rules.rooms.model import Question


def how_marked(question: Question) -> str:
    """What a student's answer may differ in."""
    if symbol := _untypable(question):
        return f"{_allowed(question)}; most keyboards have no “{symbol}”, so add another answer"
    return _allowed(question)


def _untypable(question: Question) -> str:
    """A symbol that is in the key, if every way of typing every key has one."""
    found = [
        [one for one in typed if not one.isascii() and unicodedata.category(one) in ("Sm", "So")]
        for key in question.accepted
        for typed in sorted(keyings(key))
    ]
    return found[0][0] if all(found) else ""


def _allowed(question: Question) -> str:
    key, first = Key(question), keyed(question.accepted[0])
    if question.marking == "exact" and not key.tolerance:
        return "typed exactly: capitals, accents and form count"
    name, rest = algebra.unnamed(first) if key.may_drop_name else ("", first)
    allowed = [_form(question, key, rest)]
    if name := name or (algebra.unknown_in(question.text) if key.numbers else ""):
        allowed.append(f"with or without “{name} =”")
    if key.units and key.numbers:
        allowed.append("with or without its unit")
    return f"typed: {', '.join(allowed)}"


def _form(question: Question, key: Key, answer: str) -> str:
    if number := next(iter(key.numbers), None) or numeral(answer):
        is_reduced = number.is_fraction and number.is_reduced
        return "a number, in its lowest terms" if is_reduced else "a number"
    if key.minds_capitals(answer):
        return "capitals count"
    if key.may_reorder(answer) and "+" in answer[1:].replace("-", "+"):
        return "its terms in any order"
    if key.is_code or not phrases.is_phrase(answer):
        return "every sign counts, but not capitals or spaces"
    ignored = "any capitals" if key.minds_punctuation(answer) else "any capitals or punctuation"
    near_miss = "is right" if question.marking == "lenient" else "gets a retry"
    return f"{ignored}; a near miss {near_miss}"
