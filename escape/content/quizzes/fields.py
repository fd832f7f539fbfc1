"""One question as the text of a form's fields, and back."""

from collections.abc import Mapping

from msgspec.structs import replace

from escape.common.answers import number_in
from escape.common.errors import BadInput
from escape.common.wording import quote
from escape.rules.illustration import Illustration
from escape.rules.rooms.model import Question

ARROW = " -> "


def fields_of(question: Question) -> dict[str, str]:
    """Its key is left out if some option has several lines, since each line is an option."""
    fields = {"question": question.text, "hint": question.hint, "explanation": question.explanation}
    if any("\n" in item for item in (*question.options, *question.prompts)):
        return fields
    right = [question.options[index] for index in question.right] or list(question.accepted)
    if question.prompts:
        right = [f"{a}{ARROW}{b}" for a, b in zip(question.prompts, right, strict=True)]
    fields["right"] = "\n".join(right)
    if question.prompts or not question.arranged:
        wrong = (one for index, one in enumerate(question.options) if index not in question.right)
        fields["wrong"] = "\n".join(wrong)
    return fields


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def rewritten(question: Question, form: Mapping[str, str]) -> Question:
    """A question as a submitted form has it."""
    before = fields_of(question)
    after = {name: form.get(name, text).strip() for name, text in before.items()}
    question = replace(
        question, text=after["question"], hint=after["hint"], explanation=after["explanation"]
    )
    if all(before.get(name) == after.get(name) for name in ("right", "wrong")):
        return question
    right, wrong = _lines(after["right"]), _lines(after.get("wrong", ""))
    if question.prompts:
        pairs = [_pair(line) for line in right]
        question, right = (
            replace(question, prompts=tuple([a for a, _ in pairs])),
            [b for _, b in pairs],
        )
    if wrong or question.arranged or question.need_all:
        return _with_options(question, right, wrong)
    is_number = question.tolerance and all(number_in(one) is not None for one in right)
    return replace(
        question,
        options=(),
        right=(),
        option_pictures=(),
        accepted=tuple(right),
        written=(),
        not_right=tuple([one for one in question.not_right if one not in right]),
        tolerance=question.tolerance if is_number else None,
    )


def _pair(line: str) -> tuple[str, str]:
    for arrow in (ARROW, "→", ARROW.strip()):
        if arrow in line:
            left, _, right = line.partition(arrow)
            return left.strip(), right.strip()
    raise BadInput(f"{quote(line)} is not a pair. Write each like dog{ARROW}perro.")


def _with_options(question: Question, right: list[str], wrong: list[str]) -> Question:
    if both := set(right) & set(wrong):
        raise BadInput(f"{quote(min(both))} is there twice, as right and as wrong.")
    options = _in_their_places(question, right, wrong)
    if question.option_pictures and len(options) != len(question.options):
        raise BadInput(
            "Its options have pictures, so they can be reworded but not added or dropped."
        )
    indexes = [*map(options.index, right)]
    return replace(
        question,
        options=tuple(options),
        right=tuple(indexes if question.arranged else sorted(set(indexes))),
        accepted=(),
        written=(),
        not_right=(),
        tolerance=None,
    )


def _in_their_places(question: Question, right: list[str], wrong: list[str]) -> list[str]:
    """Options keep their places, and a reworded one takes the place of one of its own sort."""
    old, new = question.options, dict.fromkeys(right + wrong)
    fresh = [option for option in new if option not in old]
    options = []
    for index, option in enumerate(old):
        alike = [one for one in fresh if (one in right) == (index in question.right)]
        if option in new:
            options.append(option)
        elif alike:
            options.append(fresh.pop(fresh.index(alike[0])))
    return options + fresh


def with_picture(question: Question, number: int, picture: Illustration | None) -> Question:
    """A question with one of its `illustrations` replaced or removed, or with one more."""
    own, beside = list(question.pictures), list(question.option_pictures)
    places = [index for index, one in enumerate(beside) if one]
    if 0 <= number - len(own) < len(places):
        beside[places[number - len(own)]] = picture
    else:
        own[number : number + 1] = [picture] if picture else []
    return replace(
        question, pictures=tuple(own), option_pictures=tuple(beside if any(beside) else ())
    )
