"""Which picture goes with a chamber's screen, and the words that do its job."""

from functools import lru_cache

from escape.common.wording import series
from escape.content.art.subjects import CloseUp, Interior, Sprite
from escape.rules.chambers import sight
from escape.rules.chambers.figures import ClockFace
from escape.rules.chambers.plan import ChamberPlan
from escape.rules.chambers.sets import Purpose, stage_sets
from escape.rules.chambers.sight import Note
from escape.rules.chambers.state import Search
from escape.screens.model import Picture, picture_of


def place_title(plan: ChamberPlan) -> str:
    """What a chamber is called."""
    return stage_sets()[plan.setting].places[plan.place].title


def interior(plan: ChamberPlan, search: Search, *, folded: bool = False) -> Picture:
    """The room as it stands. It changes only when something opens."""
    sprites = [
        Sprite(
            thing.name,
            thing.slot,
            None if index in search.folded else index + 1,
            thing.lock is not None and search.is_open(index),
            _dial(plan, search, index),
        )
        for index, thing in enumerate(plan.things)
        if thing.behind is None or search.is_open(thing.behind)
    ]
    lit = len(sprites) == len(plan.things)
    return _pictured(Interior(plan.setting, plan.place, tuple(sprites), lit), folded)


def _dial(plan: ChamberPlan, search: Search, thing: int) -> ClockFace | None:
    clues = plan.things[thing].clues
    if not clues or sight.prop_of(plan, thing).purpose is not Purpose.FIXTURE:
        return None
    figure = sight.note_of(plan, search, clues[0]).figure
    return figure if isinstance(figure, ClockFace) else None


@lru_cache(maxsize=512)  # most presses leave the room as it was
def _pictured(room: Interior, folded: bool) -> Picture:
    stage = stage_sets()[room.setting]
    listed = (
        f"{sprite.number} {stage.things[sprite.thing].name}{' (open)' if sprite.is_open else ''}"
        for sprite in room.sprites
        if sprite.number
    )
    return picture_of(room, f"{stage.places[room.place].title}: {series(listed)}.", folded=folded)


def close_up(plan: ChamberPlan, notes: list[Note]) -> Picture | None:
    """The first of these clues that has something to show."""
    for note in notes:
        if note.figure:
            return picture_of(CloseUp(plan.setting, plan.place, note.figure), note.text)
    return None
