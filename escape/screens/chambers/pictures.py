"""Which picture goes with a chamber's screen, and the words that do its job."""

from functools import lru_cache

from escape.common.wording import series, shorten
from escape.content.art.subjects import CloseUp, Interior, Sprite
from escape.rules.chambers import sight
from escape.rules.chambers.figures import ClockFace
from escape.rules.chambers.plan import ChamberPlan
from escape.rules.chambers.script import Script
from escape.rules.chambers.sets import SLOTS, Berth, Purpose, stage_sets
from escape.rules.chambers.sight import Note
from escape.rules.chambers.state import Search
from escape.screens.model import Picture, picture_of

LONGEST_ALT = 1000


def place_title(plan: ChamberPlan) -> str:
    """What a chamber is called."""
    if plan.script:
        return plan.script.title
    return stage_sets()[plan.setting].places[plan.place].title


def interior(plan: ChamberPlan, search: Search, *, folded: bool = False) -> Picture:
    """The room as it stands. It changes only when something opens."""
    if plan.script:
        return _written_interior(plan, plan.script, search, folded)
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
    return pictured(Interior(plan.setting, plan.place, tuple(sprites), lit), folded)


def _written_interior(plan: ChamberPlan, script: Script, search: Search, folded: bool) -> Picture:
    """Things can share a slot. One that has a button comes before one that is spent."""
    there = [n for n in range(len(plan.things)) if sight.is_there(plan, search, n)]
    on_offer = [n for n in there if n not in search.folded]
    standing: dict[int, int] = {}
    displaced = [n for n in on_offer if standing.setdefault(plan.things[n].slot, n) != n]
    free = [s for s, berth in enumerate(SLOTS) if s not in standing and berth is not Berth.EXIT]
    standing.update(zip(reversed(free), displaced, strict=False))
    for number in reversed(search.folded):
        standing.setdefault(plan.things[number].slot, number)
    sprites = []
    for slot, number in sorted(standing.items()):
        words = script.things[number]
        figures = (script.clues[clue.part].figure for clue in plan.things[number].clues)
        dial = next((figure for figure in figures if isinstance(figure, ClockFace)), None)
        badge = None if number in search.folded else number + 1
        own = words.picture.id if words.picture and not words.drawing else ""
        sprites.append(Sprite(words.drawing, slot, badge, search.is_open(number), dial, own))
    room = Interior(plan.setting, plan.place, tuple(sprites), len(there) == len(plan.things))
    listed = series(f"{number + 1} {script.things[number].name}" for number in on_offer)
    return picture_of(room, shorten(f"{script.title}: {listed}.", LONGEST_ALT), folded=folded)


def _dial(plan: ChamberPlan, search: Search, thing: int) -> ClockFace | None:
    clues = plan.things[thing].clues
    prop = stage_sets()[plan.setting].things[plan.things[thing].name]
    if not clues or prop.purpose is not Purpose.FIXTURE:
        return None
    figure = sight.note_of(plan, search, clues[0]).figure
    return figure if isinstance(figure, ClockFace) else None


@lru_cache(maxsize=512)  # most presses leave the room as it was
def pictured(room: Interior, folded: bool) -> Picture:
    """A room of our own things, with words that list them."""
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
