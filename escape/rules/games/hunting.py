"""What a hunt's questions have come to, and what its things offer."""

import random
from collections.abc import Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from escape.rules.chambers import hunt as dealing
from escape.rules.chambers.hunt import Hunt
from escape.rules.chambers.riddles import riddles
from escape.rules.chambers.sets import Prop, stage_sets
from escape.rules.games import drawing
from escape.rules.games.state import Asked, Game
from escape.rules.rooms.model import Quiz

BLANK = "◻"


class Stand(IntEnum):
    """How a question of a hunt stands."""

    UNASKED = auto()
    MISSED = auto()  # it will come back
    SETTLED = auto()  # it has set its dial


def begin(game: Game, scene: Quiz) -> Hunt:
    """Competitors share the things and the kind of riddle, but no question's place and no code."""
    shared, own = (random.Random(f"{seed} hunt {game.scene}") for seed in (game.luck, game.seed))
    setting, riddle, latch, clues = dealing.setting_of(scene.place), None, None, 0
    searched = [
        name for name, one in game.room.scenes.items() if isinstance(one, Quiz) and one.place
    ]
    if game.scene == searched[-1]:
        riddle = dealing.choose_riddle(setting, shared)
        latch, clues = dealing.deal_riddle(setting, riddle, own), riddles()[riddle.riddle].parts
    questions = drawing.places_for(game, scene)
    arranged = [Asked(*place, ()).question(game.room).arranged for place in questions]
    return Hunt(
        setting,
        scene.place,
        dealing.lay_out(
            scene.place, arranged, clues, game.luck + searched.index(game.scene), shared
        ),
        tuple(questions),
        "".join(own.choices("0123456789", k=len(questions))),
        len(game.asked),
        riddle=riddle,
        latch=latch,
    )


class HuntProgress(NamedTuple):
    """How a hunt's questions stand."""

    stands: tuple[Stand, ...]
    latest: int | None  # the one that was asked last


def progress_of(game: Game, hunt: Hunt) -> HuntProgress:
    """A second try settles a question, whatever the answer."""
    stands, latest = [Stand.UNASKED] * len(hunt.questions), None
    for asked in game.asked[hunt.since :]:
        latest = hunt.questions.index((asked.scene, asked.index))
        stands[latest] = Stand.SETTLED if asked.right or asked.tally.misses > 1 else Stand.MISSED
    return HuntProgress(tuple(stands), latest)


def prop_of(hunt: Hunt, spot: int) -> Prop:
    """A thing's words."""
    return stage_sets()[hunt.setting].things[hunt.spots[spot].name]


def dials_of(hunt: Hunt, lock: int, standing: Sequence[Stand]) -> str:
    """A lock's code, as far as it is known."""
    dials = hunt.spots[lock].dials
    return " ".join(hunt.digits[n] if standing[n] is Stand.SETTLED else BLANK for n in dials)


def next_at(hunt: Hunt, spot: int, progress: HuntProgress) -> int | None:
    """The question that a thing would put now, if any."""
    standing, thing = progress.stands, hunt.spots[spot]
    for number in thing.holds:
        if standing[number] is Stand.UNASKED:
            return number
    if Stand.MISSED not in standing or spot in hunt.opened:
        return None
    if any(standing[n] is Stand.UNASKED for n in thing.dials):
        return None
    missed = [n for n in (*thing.holds, *thing.dials) if standing[n] is Stand.MISSED]
    # A question comes back after some other, unless no other is to be had.
    waited = [n for n in missed if n != progress.latest]
    findable = (n for there in hunt.there for n in hunt.spots[there].holds)
    unsettled = [n for n in findable if standing[n] is not Stand.SETTLED]
    return next(iter(waited or (missed if unsettled == missed else ())), None)


def is_ready(hunt: Hunt, spot: int, standing: Sequence[Stand]) -> bool:
    """Whether a lock has every dial set, and only waits to be opened."""
    dials = hunt.spots[spot].dials
    return (
        bool(dials) and spot not in hunt.opened and all(standing[n] is Stand.SETTLED for n in dials)
    )


def at_riddle(game: Game) -> bool:
    """Whether the player is working on the last lock."""
    hunt = game.hunt
    is_there = hunt and hunt.focus is not None and hunt.is_exit(hunt.focus)
    return bool(hunt and is_there and hunt.latch and hunt.is_unbolted)


def sound_move(game: Game, hunt: Hunt) -> int | str:
    """A press that gets on with the search, or the last code."""
    if hunt.latch and at_riddle(game):
        return hunt.latch.code
    progress = progress_of(game, hunt)
    for number, spot in enumerate(hunt.there, 1):
        is_way_out = hunt.is_exit(spot) and hunt.is_unbolted
        if is_way_out or is_ready(hunt, spot, progress.stands):
            return number
    return next(
        n for n, spot in enumerate(hunt.there, 1) if next_at(hunt, spot, progress) is not None
    )
