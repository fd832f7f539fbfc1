"""How a typed key will be marked, in words for its teacher."""

from escape.rules.marking import algebra, phrases
from escape.rules.marking.notation import keyed
from escape.rules.marking.quantities import Notation, numeral
from escape.rules.marking.typed import Key
from escape.rules.rooms.model import Question


def how_marked(question: Question) -> str:
    """What a student's answer may differ in."""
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
        is_fraction = number.written in (Notation.FRACTION, Notation.MIXED) and number.is_reduced
        return "a number, in its lowest terms" if is_fraction else "a number"
    if key.may_reorder(answer) and "+" in answer[1:].replace("-", "+"):
        return "its terms in any order"
    if key.is_code or not phrases.is_phrase(answer):
        return "every sign counts, but not capitals or spaces"
    ignored = "any capitals" if key.minds_punctuation(answer) else "any capitals or punctuation"
    near_miss = "is right" if question.marking == "lenient" else "gets a retry"
    return f"{ignored}; a near miss {near_miss}"
