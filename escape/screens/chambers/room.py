"""A chamber's screen: the room, a lock, a door or the notebook."""

from collections.abc import Iterator

from escape.common.wording import count
from escape.rules.challenges.grading import PENALTY
from escape.rules.chambers import hinting, sight
from escape.rules.chambers.codes import shape_of
from escape.rules.chambers.plan import ChamberPlan
from escape.rules.chambers.script import Script
from escape.rules.chambers.sight import LockFace
from escape.rules.chambers.state import Act, Deed, Happening, Latch, Search
from escape.rules.doors.visit import Visit
from escape.rules.games.at_chamber import own_moves_left
from escape.rules.games.hints import WHERE_TO_LOOK, costs_every_star, hint_at_lock
from escape.rules.games.state import Game
from escape.rules.scenery import SETTINGS
from escape.screens.chambers import controls, pictures
from escape.screens.chambers.crew import Names, credited_items, credited_notes, relay_stage
from escape.screens.chambers.news import hint_shown, news
from escape.screens.chambers.notes import bag_line, fits_a_page, height, in_pages, note_blocks
from escape.screens.controls import Button, Tone, Verb, in_rows
from escape.screens.door import door_stage, is_untouched
from escape.screens.model import Block, Picture, Prompt, Role, Screen, strong, text
from escape.screens.parts import GIVE_UP, NO_HINT, PASS, Stage, hint_button, hint_price, star_marks
from escape.screens.plates import passage_picture

# As much as fits beside the picture. A longer notebook folds behind its button.
NOTEBOOK_NOTES, NOTEBOOK_LINES = 3, 7
ROOMY_LINES = 12  # a lock's screen with no more notes than this has space for its scenery
BESIDE_A_LOCK = 16  # lines of a written chamber's notebook
ENTER = Button("Enter the code", Verb.TYPE, tone=Tone.GO)
EMPTY = "📓 Your notebook is empty. Search the room for clues."
TWISTED = "⚠️ This lock has a quirk. A note with {emblem} says how to enter its code."


def chamber_screen(game: Game, plan: ChamberPlan, search: Search, names: Names) -> Screen:
    """The news comes first, then what is known, and then any hint."""
    latch, picture = search.at_lock, None
    target, errands = hinting.target(plan, search)
    if latch and latch.visit:
        stage = _door(game, plan, latch, latch.visit)
    elif latch and latch.relay:
        stage = relay_stage(plan, search, latch, latch.relay, names)
    elif latch:
        stage = _lock(plan, search, latch, names)
    elif search.view.reading:
        stage = _notebook(plan, search, names)
    else:
        stage = _room(plan, search, here := _here(plan, search), names)
        if search.view.news is not Happening.OPENED:  # then the room has changed, and must be seen
            picture = pictures.close_up(plan, here)
    if plan.script:
        picture = _authors_picture(game, plan, plan.script, search) or picture
    folded = bool(latch) or search.view.reading
    setting = SETTINGS[plan.setting]
    help_button = PASS if game.may_pass else _hint_button(game, plan, target, errands)
    last_row = [*stage.controls, help_button]
    return Screen(
        stage.title,
        [*news(game, plan, search), *stage.blocks, *hint_shown(plan, search, target, errands)],
        [*stage.rows, last_row if folded else [*last_row, GIVE_UP]],
        byline=f"{setting.emblem} {game.room.title}",
        footer=" · ".join(status(game, latch)),
        colour=setting.colour,
        prompt=stage.prompt,
        picture=picture or pictures.interior(plan, search, folded=folded),
    )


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


def _here(plan: ChamberPlan, search: Search) -> list[sight.Note]:
    """The clues from the thing that has just been looked at or opened."""
    view = search.view
    if view.focus is None or view.news not in (Happening.FOUND, Happening.LOOKED, Happening.OPENED):
        return []
    live = (clue for clue in plan.things[view.focus].clues if clue in search.notebook)
    return [sight.note_of(plan, search, clue) for clue in live]


def _room(plan: ChamberPlan, search: Search, here: list[sight.Note], names: Names) -> Stage:
    blocks = note_blocks(here, Role.NEWS, "📓" if search.view.news is Happening.LOOKED else "🆕")
    lines = [bag_line(plan, search, credited_items(plan, search, names))] if search.bag else []
    notes = sight.notebook(plan, search) if len(search.notebook) <= NOTEBOOK_NOTES else None
    if notes is not None and height(notes) <= NOTEBOOK_LINES:
        blocks += note_blocks((note for note in notes if note not in here), Role.LOG)
    elif others := len(search.notebook) - len(here):
        lines.insert(0, f"📓 {count(others, 'other note' if here else 'note')} in your notebook")
    if lines:
        blocks.append(text("\n".join(lines), role=Role.LOG))
    if not blocks and search.view.news is Happening.NOTHING:
        blocks.append(text("What will you look at?"))
    rows = [*controls.thing_rows(plan, search), *controls.item_select(plan, search)]
    return Stage(pictures.place_title(plan), blocks, rows, controls=[controls.NOTEBOOK])


def _notebook(plan: ChamberPlan, search: Search, names: Names) -> Stage:
    title, buttons = "Your notebook", [controls.BACK]
    if plan.script:
        pages = in_pages(credited_notes(plan, search, names))
        page = search.view.page % len(pages)
        blocks = note_blocks(pages[page]) or [text(EMPTY)]
        if len(pages) > 1:
            title = f"{title}: page {page + 1} of {len(pages)}"
            turn = Act(Deed.NOTEBOOK, (page + 1) % len(pages))
            buttons.insert(0, controls.act_button("Next page", turn, Tone.MAIN))
    else:
        blocks = _all_notes(plan, search, names)
    return Stage(title, blocks, controls.thing_select(plan, search), controls=buttons)


def _notes_beside(plan: ChamberPlan, search: Search, latch: Latch, names: Names) -> list[Block]:
    """The notebook on a lock's screen. One that is too long keeps only what this lock needs."""
    if not plan.script:
        return _all_notes(plan, search, names)
    notes = credited_notes(plan, search, names)
    if height(notes) <= BESIDE_A_LOCK and fits_a_page(notes):
        return note_blocks(notes)
    paired = zip(search.notebook, notes, strict=True)
    own = [note for clue, note in paired if latch.thing in plan.locks_for(clue)]
    blocks = note_blocks(own)
    if others := len(notes) - len(own):
        blocks.append(text(f"📓 {count(others, 'other note')} in your notebook", role=Role.LOG))
    return blocks


def _all_notes(plan: ChamberPlan, search: Search, names: Names) -> list[Block]:
    pages = sight.pages(search, credited_notes(plan, search, names))
    blocks = [block for page in pages for block in note_blocks(page)]
    return blocks or [text(EMPTY)]


def _lock(plan: ChamberPlan, search: Search, latch: Latch, names: Names) -> Stage:
    prop, face = sight.prop_of(plan, latch.thing), sight.face_of(plan, latch)
    shape = shape_of(face.kind, face.length)
    title, others = f"{prop.name}: {shape}", controls.thing_select(plan, search)
    blocks = [text(strong(f"🔒 {face.text}"))] if face.text else []
    if sight.twist_of(plan, latch.thing):
        blocks.append(text(TWISTED.format(emblem=sight.riddle_at(plan, latch.thing)[1].emblem)))
    blocks += _notes_beside(plan, search, latch, names)
    # An author's description may be part of the puzzle, so it is never left out.
    if plan.script or height(sight.notebook(plan, search)) <= ROOMY_LINES:
        blocks.insert(0, text(sight.look_of(plan, latch.thing)))
    if tried := [face.written(code) for code in (*latch.wrong, latch.near_miss) if code]:
        blocks.append(text(f"Tried: {' · '.join(tried[-3:])}", role=Role.LOG))
    if not face.keys:
        prompt = Prompt(prop.name, blocks, f"The code: {shape}")
        return Stage(title, blocks, others, prompt, [ENTER, controls.BACK])
    keys, commit = controls.keypad(face, latch)
    across = 5 if len(keys) <= 5 else (len(keys) + 1) // 2
    rows = [*in_rows(keys, (across, across)), *others]
    return Stage(title, [*blocks, _draft(face, latch)], rows, controls=[*commit, controls.BACK])


def _draft(face: LockFace, latch: Latch) -> Block:
    entered = face.written(latch.draft) or "nothing yet"
    return text(strong(f"Entered ({len(latch.draft)} of {face.length}): {entered}"), role=Role.MENU)


def _door(game: Game, plan: ChamberPlan, latch: Latch, visit: Visit) -> Stage:
    stage, prop = door_stage(game, visit), sight.prop_of(plan, latch.thing)
    look = text(sight.look_of(plan, latch.thing))
    blocks = [look, *stage.blocks] if is_untouched(game, visit) else stage.blocks
    return stage._replace(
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
