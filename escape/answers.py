"""Reading what a player typed."""

import re
import unicodedata

from escape.errors import BadInput
from escape.wording import quote

LONGEST_ANSWER = 200
_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,30}")


def read_int(text: str, low: int, high: int) -> int:
    """The whole number in `text`, which must lie from `low` to `high`."""
    wanted = f"Enter a whole number from {low} to {high}."
    # NFKC turns the full-width digits of some phone keyboards into plain ones.
    typed = unicodedata.normalize("NFKC", text).strip().removesuffix(".")
    if not typed:
        raise BadInput(f"Nothing was entered. {wanted}")
    if not _WHOLE_NUMBER.fullmatch(typed):
        raise BadInput(f"{quote(text)} is not a whole number. {wanted}")
    if not low <= (number := int(typed)) <= high:
        raise BadInput(f"{number} is out of range. {wanted}")
    return number
