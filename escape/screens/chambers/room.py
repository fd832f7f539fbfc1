"""A chamber's screen: the room, a lock, a door or the notebook."""

from collections.abc import Iterable, Iterator, Sequence

from escape.common.wording import count
from escape.rules.challenges.grading import PENALTY
from escape.rules.chambers import hinting, sight
from escape.rules.chambers.codes import shape_of
from escape.rules.chambers.plan import TWIST, ChamberPlan, ClueRef
from escape.rules.chambers.script import Script
from escape.rules.chambers.sight import LockFace, Note
from escape.rules.chambers.state import Act, Deed, Happening, Latch, Search
from escape.rules.doors.visit import Visit
from escape.rules.games.at_chamber import own_moves_left
from escape.rules.games.hints import WHERE_TO_LOOK, costs_every_star, hint_at_lock
from escape.rules.games.state import Game
from escape.rules.scenery import SETTINGS
from escape.screens.chambers import controls, pictures
from escape.screens.chambers.crew import Names, credited_items, credited_notes, relay_stage
from escape.screens.chambers.news import hint_shown, news
from escape.screens.chambers.notes import bag_line, in_pages, note_blocks, others_line, together
from escape.screens.controls import Button, ControlRow, Tone, in_rows
from escape.screens.door import door_stage, is_untouched
from escape.screens.model import Block, Picture, Prompt, Role, Screen, strong, text
from escape.screens.parts import (
    ENTER,
    GIVE_UP,
    NO_HINT,
    PASS,
    Stage,
    hint_button,
    hint_price,
    star_marks,
)
from escape.screens.phone import first_that_fits
from escape.screens.plates import passage_picture

CREW_LINES = 40  # pixels, for the clock and a crewmate's find
NOTES_IN_THE_ROOM = 3  # a longer notebook folds behind its button
EMPTY = "📓 Your notebook is empty. Search the room for clues."
QUIRK_UNKNOWN = "⚠️ It has a quirk, and you have not found the note about that."
QUIRK_KNOWN = "⚠️ It has a quirk, which a note explains."


def chamber_screen(game: Game, plan: ChamberPlan, search: Search, names: Names) -> Screen:
    """The news comes first, then as much of what is known as fits a phone, and then any hint."""
    latch, setting = search.at_lock, SETTINGS[plan.setting]
    target, errands = hinting.target(plan, search)
    told, hint = news(game, plan, search), hint_shown(plan, search, target, errands)
    last_buttons = [PASS if game.may_pass else _hint_button(game, plan, target, errands)]
    if not (latch or search.view.reading):
        last_buttons.append(GIVE_UP)
    footer = " · ".join(status(game, latch))
    authors = plan.script and _authors_picture(game, plan, plan.script, search)
    ways = (
        Screen(
            stage.title,
            [*told, *stage.blocks, *hint],
            [*stage.rows, [*stage.controls, *last_buttons]],
            byline=f"{setting.emblem} {game.room.title}",
            footer=footer,
            colour=setting.colour,
            prompt=stage.prompt,
            picture=authors or stage.picture,
        )
        for stage in _stages(game, plan, search, names)
    )
    return first_that_fits(ways, keeping=CREW_LINES if names else 0)


def _stages(game: Game, plan: ChamberPlan, search: Search, names: Names) -> Iterator[Stage]:
    """The ways to show where the player is, from the fullest to the barest."""
    latch = search.at_lock
    if not (latch or search.view.reading):
        yield from _room(plan, search, names)
        return
    stages: Iterable[Stage]
    if latch is None:
        stages = [_notebook(plan, search, names)]
    elif latch.visit:
        stages = [_door(game, plan, search, latch, latch.visit)]
    elif latch.relay:
        stages = [relay_stage(plan, search, latch, latch.relay, names)]
    else:
        stages = _lock(plan, search, latch, names)
    # Kept in a corner, the room need not be uploaded again. But it takes three lines.
    corner = pictures.interior(plan, search, folded=True)
    for stage in stages:
        yield stage._replace(picture=corner)
    yield stage


def _authors_picture(
    game: Game, plan: ChamberPlan, script: Script, search: Search
) -> Picture | None:
    """The pictures and maths of the scene, of the thing looked at, or of a lock's clues."""
    view = search.view
    if latch := search.at_lock:
        own = (clue for clue in search.notebook if latch.thing in plan.locks_for(clue))
        notes = [sight.note_of(plan, search, clue) for clue in own]
    else:
        notes = _here(plan, search)
    shown = [note.picture for note in notes]
    texts = [note.text for note in notes if not note.figure]
    if view.news is Happening.ARRIVED:
        return passage_picture(game.room, [game.here.picture], [game.here.text])
    if view.focus is not None and (latch or view.news in (Happening.FOUND, Happening.LOOKED)):
        thing = script.things[view.focus]
        shown.insert(0, thing.picture)
        if not search.is_open(view.focus):
            texts = [thing.look, thing.inscription, *texts]
    return passage_picture(game.room, shown, texts)


def _here(plan: ChamberPlan, search: Search) -> list[Note]:
    """The clues from the thing that has just been looked at or opened."""
    view = search.view
    if view.focus is None or view.news not in (Happening.FOUND, Happening.LOOKED, Happening.OPENED):
        return []
    live = (clue for clue in plan.things[view.focus].clues if clue in search.notebook)
    return [sight.note_of(plan, search, clue) for clue in live]


def _room(plan: ChamberPlan, search: Search, names: Names) -> Iterator[Stage]:
    view, here, known = search.view, _here(plan, search), len(search.notebook)
    found = note_blocks(here, Role.NEWS, "📓" if view.news is Happening.LOOKED else "🆕")
    bag = [bag_line(plan, search, credited_items(plan, search, names))] if search.bag else []
    items = controls.item_row(plan, search)
    rows = [*controls.thing_rows(plan, search, has_spare_row=not items), *items]
    has_changed = view.news is Happening.OPENED  # then the room itself must be seen
    close_up = None if has_changed else pictures.close_up(plan, here)
    picture = close_up or pictures.interior(plan, search)

    def stage(notes: list[Block], lines: list[str], picture: Picture | None) -> Stage:
        blocks = [*notes, text("\n".join(lines), role=Role.LOG)] if lines else notes
        if not blocks and view.news is Happening.NOTHING:
            blocks = [text("What will you look at?")]
        return Stage(pictures.place_title(plan), blocks, rows, None, [controls.NOTEBOOK], picture)

    folded = [others_line(known - len(here), are_others=bool(here))] if known > len(here) else []
    if folded and known <= NOTES_IN_THE_ROOM:
        earlier = (note for note in sight.notebook(plan, search) if note not in here)
        yield stage([*found, *note_blocks(earlier, Role.LOG)], bag, picture)
    yield stage(found, [*folded, *bag], picture)
    yield stage(found, [], picture)
    if here:
        yield stage(found, [], None)


def _notebook(plan: ChamberPlan, search: Search, names: Names) -> Stage:
    title, buttons = "Your notebook", [controls.BACK]
    pages = in_pages(together(plan, search, credited_notes(plan, search, names)))
    page = search.view.page % len(pages)
    if len(pages) > 1:
        title = f"{title}: page {page + 1} of {len(pages)}"
        turn = Act(Deed.NOTEBOOK, (page + 1) % len(pages))
        buttons.insert(0, controls.act_button("Next page", turn, Tone.MAIN))
    blocks = note_blocks(pages[page]) or [text(EMPTY)]
    return Stage(title, blocks, controls.thing_select(plan, search), controls=buttons)


def _own_notes(
    plan: ChamberPlan, search: Search, latch: Latch, notes: list[Note]
) -> tuple[list[Block], list[Block]]:
    """The notes that a lock needs, and a line for the rest, for when they do not all fit."""
    paired = zip(search.notebook, notes, strict=True)
    own = [note for clue, note in paired if latch.thing in plan.locks_for(clue)]
    others = len(notes) - len(own)
    return note_blocks(own), [text(others_line(others), role=Role.LOG)] if others else []


def _lock(plan: ChamberPlan, search: Search, latch: Latch, names: Names) -> Iterator[Stage]:
    prop, face = sight.prop_of(plan, latch.thing), sight.face_of(plan, latch)
    shape, look = shape_of(face.kind, face.length), text(sight.look_of(plan, latch.thing))
    rows: Sequence[ControlRow] = ()
    above = [text(strong(f"🔒 {face.text}"))] if face.text else []
    if sight.twist_of(plan, latch.thing):
        is_known = ClueRef(latch.thing, TWIST) in search.notebook
        above.append(text(QUIRK_KNOWN if is_known else QUIRK_UNKNOWN))
    below, buttons = [], [ENTER]
    if tried := [face.written(code) for code in (*latch.wrong, latch.near_miss) if code]:
        below.append(text(f"Tried: {' · '.join(tried[-3:])}", role=Role.LOG))
    if face.keys:
        keys, buttons = controls.keypad(face, latch)
        across = 5 if len(keys) <= 5 else (len(keys) + 1) // 2
        rows = in_rows(keys, (across, across))
        below.append(_draft(face, latch))

    def stage(blocks: list[Block], elsewhere: Sequence[ControlRow]) -> Stage:
        prompt = None if face.keys else Prompt(prop.name, blocks, f"The code: {shape}")
        title = f"{prop.name}: {shape}"
        return Stage(title, blocks, [*rows, *elsewhere], prompt, [*buttons, controls.BACK])

    notes = credited_notes(plan, search, names)
    groups = together(plan, search, notes)
    whole = note_blocks(note for group in groups for note in group) or [text(EMPTY)]
    own, others = _own_notes(plan, search, latch, notes)
    needed = [look] if plan.script else []  # an author's description may be part of the puzzle
    elsewhere = controls.thing_select(plan, search)
    for shown in (whole, [*own, *others]) if others else (whole,):
        yield stage([look, *above, *shown, *below], elsewhere)
        yield stage([*needed, *above, *shown, *below], elsewhere)
    yield stage([*needed, *above, *(own or others), *below], ())


def _draft(face: LockFace, latch: Latch) -> Block:
    entered = face.written(latch.draft) or "nothing yet"
    return text(strong(f"Entered ({len(latch.draft)} of {face.length}): {entered}"), role=Role.MENU)


def _door(game: Game, plan: ChamberPlan, search: Search, latch: Latch, visit: Visit) -> Stage:
    stage, prop = door_stage(game, visit), sight.prop_of(plan, latch.thing)
    look = text(sight.look_of(plan, latch.thing))
    blocks = [look, *stage.blocks] if is_untouched(game, visit) else stage.blocks
    rows = [*stage.rows, *(controls.thing_select(plan, search) if len(stage.rows) < 3 else ())]
    return stage._replace(
        rows=rows,
        title=f"{prop.name}: {stage.title.lower()}",
        blocks=blocks,
        controls=[*stage.controls, controls.BACK],
    )


def _hint_button(game: Game, plan: ChamberPlan, target: Latch, errands: list[Act]) -> Button:
    if (hint := hint_at_lock(game, plan, target, errands)) is None:
        return NO_HINT
    costs = hint != WHERE_TO_LOOK and target.stars_on_offer > 0
    price, stars = hint_price(game, costs=costs), target.stars_on_offer
    if costs and costs_every_star(game, plan, target, hint):
        price = f"−{PENALTY * stars} points" if game.terms.forgiving else f"−{stars} ★"
    return hint_button(hint, price)


def status(game: Game, latch: Latch | None) -> Iterator[str]:
    """The parts of the footer."""
    if game.room.is_story:  # which may have doors too, and chambers that are never met
        latches = game.searches[-1].latches
        yield f"{sum(one.is_open for one in latches)} of {len(latches)} open"
    else:
        yield f"{game.opened} of {game.room.locks} open"
    if game.unranked:
        yield "unranked"
    elif game.torch is not None:
        if latch and latch.visit and (left := own_moves_left(latch.visit)) > 0:
            yield f"solvable in {count(left, 'move')}"
        spare = game.torch - 1
        yield f"🔦 {count(spare, 'mistake')} to spare" if spare else "🔦 no mistakes to spare!"
    if latch and not (game.terms.forgiving or game.unranked or game.is_at_a_repeat):
        yield f"this lock {star_marks(latch.stars_on_offer)}"
