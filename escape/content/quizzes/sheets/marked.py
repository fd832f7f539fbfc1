"""Keys that are written on the options themselves: points, flags, stars or bold type."""

import re
from fractions import Fraction

from escape.common.answers import number_in
from escape.common.wording import quote
from escape.content.quizzes.playable import Unplayable
from escape.content.quizzes.sheets.words import flag_of, letters, sheet_words

_TICKS = "✓✔✅☑\ufe0f"
_SAID = re.compile(r"[(\[]([^()\[\]]{2,20})[)\]]$")
_LOSS = re.compile(r"\(([0-9.,]+) ?%?\) ?%?|([0-9.,]+) ?%? ?[-−]")  # as accountants write -25


def points_in(text: str) -> Fraction | None:
    """The points that a cell gives an option, where yes is 1 and no is 0."""
    if (flag := flag_of(text)) is not None:
        return Fraction(flag)
    if len(text) >= 20:
        return None
    if loss := _LOSS.fullmatch(text):
        text = f"-{loss[1] or loss[2]}"
    return number_in(text.removesuffix("%"))


def are_flags(texts: list[str], *, are_points: bool) -> bool:
    """Whether cells say yes or no, or hold points, but for a few slips."""
    # With no zero among them, numbers may be the places of the right options.
    read = points_in if are_points or "0" in texts else flag_of
    facts = [read(text) is not None for text in texts]
    if read is flag_of and any(re.fullmatch("[2-9]", text) for text in texts):
        return False
    return bool(facts) and sum(facts) * 10 >= len(facts) * 9


def flagged(flags: dict[int, str]) -> tuple[frozenset[int], bool]:
    """The options with the most points, and whether others had some. Raises `Unplayable`."""
    points = {}
    for position, text in flags.items():
        if (value := points_in(text)) is None:
            raise Unplayable(f"{quote(text)} does not say whether an option is right.")
        points[position] = value
    best = max(points.values(), default=0)
    if best <= 0:
        raise Unplayable("No answer is marked as right.")
    if min(points.values()) > 0 and (len(set(points.values())) > 1 or best != 1):
        raise Unplayable("Every option has some points, so none is marked as the right one.")
    right = frozenset(position for position, value in points.items() if value == best)
    return right, any(0 < value < best for value in points.values())


def unstarred(option: str) -> str:
    """An option without the star, tick or "(correct)" that marks it as right, if it has one."""
    if (said := _SAID.search(option[-22:])) and (
        sheet_words().meanings.get(letters(said[1])) == "right"
    ):
        return option.removesuffix(said[0]).strip() or option
    has_one_star = option.startswith("*") != option.endswith("*")
    bare = option.strip(_TICKS)
    if bare == option and has_one_star:
        bare = option.removeprefix("*").removesuffix("*")
    return bare.strip() or option
