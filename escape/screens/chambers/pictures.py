"""Which picture goes with a chamber's screen, and the words that do its job."""

from escape.common.wording import series
from escape.content.art.subjects import CloseUp, Interior, Sprite
from escape.rules.chambers import sight
from escape.rules.chambers.figures import ClockFace
from escape.rules.chambers.plan import ChamberPlan
from escape.rules.chambers.sets import stage_sets
from escape.rules.chambers.sight import Note
from escape.rules.chambers.state import Search
from escape.screens.model import Picture, picture_of


def place_title(plan: ChamberPlan) -> str:
    """What a chamber is called."""
    return stage_sets()[plan.setting].places[plan.place].title


def interior(plan: ChamberPlan, search: Search, *, folded: bool = False) -> Picture:
    """The room as it stands. It changes only when something opens."""
    sprites, listed, lit = [], [], False
    for index, thing in enumerate(plan.things):
        if not sight.is_there(plan, search, index):
            continue
        lit |= thing.behind is not None
        number, is_open = None if index in search.folded else index + 1, search.is_open(index)
        figures = (sight.note_of(plan, search, clue).figure for clue in thing.clues)
        dial = next((f for f in figures if isinstance(f, ClockFace)), None) if thing.clues else None
        sprites.append(Sprite(thing.name, thing.slot, number, is_open, dial))
        if number:
            listed.append(
                f"{number} {sight.prop_of(plan, index).name}{' (open)' if is_open else ''}"
            )
    subject = Interior(plan.setting, plan.place, tuple(sprites), lit)
    return picture_of(subject, f"{place_title(plan)}: {series(listed)}.", folded=folded)


def close_up(plan: ChamberPlan, notes: list[Note]) -> Picture | None:
    """The first of these clues that has something to show."""
    for note in notes:
        if note.figure:
            return picture_of(CloseUp(plan.setting, plan.place, note.figure), note.text)
    return None
