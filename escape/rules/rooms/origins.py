"""What a game, a party or a challenge was asked to play.

Origins are saved, and sent in buttons as text such as `hard`, `guess 100`, `explore easy any`,
`room island` or `draft cave`. So those forms never change.
"""

from typing import assert_never, get_args

from msgspec import Struct

from escape.common.answers import read_int
from escape.common.errors import Refusal
from escape.common.wording import quote, series
from escape.rules.chambers.sets import stage_sets
from escape.rules.rooms.model import Difficulty
from escape.rules.secret_number import HIGHEST_LIMIT

DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
ANY_SETTING = "any"


class Run(Struct, frozen=True, tag="run"):
    """Random doors."""

    difficulty: Difficulty


class Explore(Struct, frozen=True, tag="explore"):
    """Generated chambers."""

    difficulty: Difficulty
    setting: str | None = None  # any, unless one is named


class Guess(Struct, frozen=True, tag="guess"):
    """The secret number."""

    highest: int


class Story(Struct, frozen=True, tag="story"):
    """A room from the library."""

    name: str
    draft: bool = False


Origin = Run | Explore | Guess | Story


def difficulty_of(origin: Origin) -> Difficulty | None:
    """The difficulty at which something is dealt, if it has one."""
    return origin.difficulty if isinstance(origin, Run | Explore) else None


def story_name(origin: Origin | None) -> str | None:
    """The library's name for what is played, if it has one."""
    return origin.name if isinstance(origin, Story) else None


def is_draft(origin: Origin | None) -> bool:
    """Whether a game is the playtest of a draft."""
    return isinstance(origin, Story) and origin.draft


def write_origin(origin: Origin) -> str:
    """The text that `read_origin` reads back."""
    match origin:
        case Run():
            return origin.difficulty
        case Explore():
            return f"explore {origin.difficulty} {origin.setting or ANY_SETTING}"
        case Guess():
            return f"guess {origin.highest}"
        case Story():
            return f"{'draft' if origin.draft else 'room'} {origin.name}"
        case _:
            assert_never(origin)


def read_origin(text: str) -> Origin:
    """The origin that some text stands for. Raises `Refusal`."""
    kind, _, detail = text.partition(" ")
    if kind == "explore":
        difficulty, _, setting = detail.partition(" ")
        return Explore(read_difficulty(difficulty), read_setting(setting))
    if kind == "guess":
        return Guess(read_int(detail, 2, HIGHEST_LIMIT))
    if kind in ("room", "draft"):
        return Story(detail, draft=kind == "draft")
    return Run(read_difficulty(text))


def read_difficulty(text: str) -> Difficulty:
    """The difficulty of this name. Raises `Refusal`."""
    for difficulty in DIFFICULTIES:
        if text == difficulty:
            return difficulty
    raise Refusal(
        f"There is no difficulty called {quote(text)}. Choose {series(DIFFICULTIES, 'or')}."
    )


def chamber_choices() -> list[str]:
    """What can be asked for as a chamber."""
    return [ANY_SETTING, *stage_sets()]


def read_setting(text: str) -> str | None:
    """The setting of this name, or None for any. Raises `Refusal`."""
    if text not in chamber_choices():
        raise Refusal(
            f"There is no chamber called {quote(text)}. Choose {series(chamber_choices(), 'or')}."
        )
    return None if text == ANY_SETTING else text
