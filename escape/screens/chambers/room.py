"""A chamber's screen: the room, a lock, a door or the notebook."""

from collections.abc import Iterator

from escape.common.wording import count
from escape.rules.chambers import hinting, sight
from escape.rules.chambers.codes import shape_of
from escape.rules.chambers.plan import ChamberPlan
from escape.rules.chambers.sight import LockFace
from escape.rules.chambers.state import Act, Happening, Latch, Search
from escape.rules.doors.visit import Visit
from escape.rules.games.at_chamber import own_moves_left
from escape.rules.games.hints import RIDDLE_STEPS, WHERE_TO_LOOK, hint_at_lock
from escape.rules.games.state import Game
from escape.rules.scenery import SETTINGS
from escape.screens.chambers import controls, pictures
from escape.screens.chambers.crew import Names, credited_items, credited_notes, relay_stage
from escape.screens.chambers.news import hint_shown, news
from escape.screens.chambers.notes import bag_line, height, note_blocks
from escape.screens.controls import Button, Tone, Verb
from escape.screens.door import door_stage
from escape.screens.model import Block, Prompt, Role, Screen, strong, text
from escape.screens.parts import GIVE_UP, PASS, Stage, hint_price, star_marks

# As much as fits beside the picture. A longer notebook folds behind its button.
NOTEBOOK_NOTES, NOTEBOOK_LINES = 3, 7
ROOMY_LINES = 12  # a lock's screen with no more notes than this has space for its scenery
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
        stage = Stage(
            "Your notebook",
            _all_notes(plan, search, names),
            controls.thing_select(plan, search),
            controls=[controls.BACK],
        )
    else:
        stage = _room(plan, search, here := _here(plan, search), names)
        if search.view.news is not Happening.OPENED:  # then the room has changed, and must be seen
            picture = pictures.close_up(plan, here)
    folded = bool(latch) or search.view.reading
    setting = SETTINGS[plan.setting]
    last_row = [*stage.controls, PASS if game.may_pass else _hint_button(game, target, errands)]
    return Screen(
        stage.title,
        [*news(plan, search), *stage.blocks, *hint_shown(plan, search, target, errands)],
        [*stage.rows, last_row if folded else [*last_row, GIVE_UP]],
        byline=f"{setting.emblem} {game.room.title}",
        footer=" · ".join(status(game, latch)),
        colour=setting.colour,
        prompt=stage.prompt,
        picture=picture or pictures.interior(plan, search, folded=folded),
    )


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


def _all_notes(plan: ChamberPlan, search: Search, names: Names) -> list[Block]:
    pages = sight.pages(search, credited_notes(plan, search, names))
    blocks = [block for page in pages for block in note_blocks(page)]
    return blocks or [text(EMPTY)]


def _lock(plan: ChamberPlan, search: Search, latch: Latch, names: Names) -> Stage:
    prop, face = sight.prop_of(plan, latch.thing), sight.face_of(plan, latch)
    shape = shape_of(face.riddle.code, face.length)
    title, others = f"{prop.name}: {shape}", controls.thing_select(plan, search)
    blocks = [text(strong(f"🔒 {face.text}")), *_all_notes(plan, search, names)]
    if sight.code_lock(plan, latch.thing).twist:
        blocks.insert(1, text(TWISTED.format(emblem=face.dressing.emblem)))
    if height(sight.notebook(plan, search)) <= ROOMY_LINES:
        blocks.insert(0, text(prop.look))
    if tried := [face.written(code) for code in (*latch.wrong, latch.near_miss) if code]:
        blocks.append(text(f"Tried: {' · '.join(tried[-3:])}", role=Role.LOG))
    if not face.keys:
        prompt = Prompt(prop.name, blocks, f"The code: {shape}")
        return Stage(title, blocks, others, prompt, [ENTER, controls.BACK])
    keys, commit = controls.keypad(face, latch)
    return Stage(
        title, [*blocks, _draft(face, latch)], [keys, *others], controls=[*commit, controls.BACK]
    )


def _draft(face: LockFace, latch: Latch) -> Block:
    entered = face.written(latch.draft) or "nothing yet"
    return text(strong(f"Entered ({len(latch.draft)} of {face.length}): {entered}"), role=Role.MENU)


def _door(game: Game, plan: ChamberPlan, latch: Latch, visit: Visit) -> Stage:
    stage, prop = door_stage(game, visit), sight.prop_of(plan, latch.thing)
    blocks = stage.blocks if visit.door.state.tries else [text(prop.look), *stage.blocks]
    return stage._replace(
        title=f"{prop.name}: {stage.title.lower()}", blocks=blocks, controls=[controls.BACK]
    )


def _hint_button(game: Game, target: Latch, errands: list[Act]) -> Button:
    if (hint := hint_at_lock(game, target, errands)) is None:
        return Button("No hint", Verb.HINT, tone=Tone.QUIET, enabled=False)
    costs = hint != WHERE_TO_LOOK and target.stars_on_offer > 0
    # Short, to keep the row on one line, but nobody must be handed a code unawares.
    label = "Answer" if hint == RIDDLE_STEPS[-1] else "Hint"
    return Button(f"{label} ({hint_price(game, costs=costs)})", Verb.HINT, tone=Tone.QUIET)


def status(game: Game, latch: Latch | None) -> Iterator[str]:
    """The parts of the footer."""
    yield f"{game.opened} of {game.room.locks} open"
    if game.unranked:
        yield "unranked"
    elif game.torch is not None:
        if latch and latch.visit and (left := own_moves_left(latch.visit)) > 0:
            yield f"solvable in {count(left, 'move')}"
        spare = game.torch - 1
        yield f"🔦 {count(spare, 'mistake')} to spare" if spare else "🔦 no mistakes to spare!"
    if latch and not (game.terms.forgiving or game.unranked):
        yield f"this lock {star_marks(latch.stars_on_offer)}"
