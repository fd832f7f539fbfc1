"""A door as its player sees it. The news comes first, and what has been read folds away."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from escape.rules.doors.panel import Glow, Panel, PanelKey, Picker, Touch
from escape.rules.doors.puzzle import AnyPuzzle, TextPuzzle
from escape.rules.doors.visit import Visit
from escape.rules.games.hints import latest_hint
from escape.rules.games.state import Game
from escape.rules.rooms.prose import fill
from escape.rules.scenery import SETTINGS
from escape.screens.controls import (
    Button,
    ControlRow,
    Option,
    Select,
    Several,
    Tone,
    Value,
    Verb,
    numbered,
)
from escape.screens.model import Block, Prompt, Role, strong, text
from escape.screens.parts import Stage, prose

_TONES = {Glow.PLAIN: Tone.MAIN, Glow.DIM: Tone.QUIET, Glow.BRIGHT: Tone.GO}


def is_untouched(game: Game, visit: Visit) -> bool:
    """Whether the player has only just arrived."""
    return not (game.deed or visit.door.state.tries or visit.door.state.draft or visit.hints)


def door_stage(game: Game, visit: Visit) -> Stage:
    """What just happened, the rules, the lock, the earlier moves, any hint and the controls."""
    door = visit.door
    title = door.title if game.search else game.here.title or door.title
    if game.room.is_run and (total := len(game.room.doors)) > 1:
        title = f"Door {len(game.visits)} of {total}: {title}"
    # The latest move is in the news, and is listed too only where the log is a table.
    is_told = bool(game.deed) and not (game.free_press or door.log_heading)
    blocks = [
        *_news(game, visit),
        *_instructions(game, visit),
        *lock_blocks(door, is_pictured=door.is_pictured),
    ]
    if not (visit.hints and door.givens()):  # then the givens are all that is needed
        blocks += history(door, less_the_latest=is_told)
    if visit.hints:
        blocks.append(text(f"💡 {latest_hint(visit)}"))
    prompt = _prompt(door) if isinstance(door, TextPuzzle) else None
    rows, actions = _controls(door.panel(), Verb.TYPE if prompt else Verb.PICK)
    return Stage(title, blocks, rows, prompt, actions)


def _news(game: Game, visit: Visit) -> Iterator[Block]:
    door = visit.door
    if not game.deed:
        return
    if game.free_press:
        yield text(game.deed, role=Role.NEWS)
    elif verdict := visit.verdict:
        yield text(game.deed, " ", strong(door.clue()), f"\n{verdict}", role=Role.NEWS)
    else:
        yield text(game.deed, " ", strong(door.clue()), role=Role.NEWS)


def _instructions(game: Game, visit: Visit) -> Iterator[Block]:
    door = visit.door
    if door.state.tries or visit.hints:
        is_crowded = door.givens() or min(len(door.state.tries), door.tries_recalled) > 3
        if not (visit.hints and is_crowded):
            yield text(door.reminder(), role=Role.REMINDER)
    elif not is_untouched(game, visit):
        yield text(door.rules(), role=Role.REMINDER)
    elif game.search:  # where the thing that it locks has been described
        yield text(door.rules())
    elif game.here.text:
        yield from (*prose(fill(game.here.text, game.facts)), text(door.rules()))
    else:
        yield text(f"{_passage(game, door)} {door.scenery()} {door.rules()}".lstrip())


def _passage(game: Game, door: AnyPuzzle) -> str:
    """The walk from the last door, where this one leaves room for it."""
    is_tall = door.givens() or (door.is_pictured and "\n" in door.picture())
    if not game.room.is_run or len(game.visits) == 1 or is_tall:
        return ""
    passages = SETTINGS[game.room.setting].passages
    return passages[(game.seed + len(game.visits)) % len(passages)]


def lock_blocks(door: AnyPuzzle, *, is_pictured: bool) -> Iterator[Block]:
    """What a door gives to reason from, and how it stands."""
    if givens := door.givens():
        yield text(givens)
    if is_pictured:
        yield text(door.picture(), role=Role.PICTURE)
    if words := door.in_words():
        yield text(words, role=Role.MENU)


def history(door: AnyPuzzle, *, less_the_latest: bool = False) -> Iterator[Block]:
    """The moves at a door, with their clues."""
    most = door.tries_recalled - less_the_latest
    if most < 1 or len(door.state.tries) <= less_the_latest:
        return
    log = (door.before_latest() if less_the_latest else door).log()
    lines = [*dict.fromkeys(reversed(log))][:most][::-1]  # a move made twice is listed once
    yield text("\n".join([door.log_heading, *lines] if door.log_heading else lines), role=Role.LOG)


def _prompt(door: TextPuzzle[Any, Any, Any]) -> Prompt:
    blocks = [text(door.rules()), *lock_blocks(door, is_pictured=door.is_pictured), *history(door)]
    return Prompt(door.title, blocks, door.wanted())


def touch_value(touch: Touch) -> Value:
    """A touch, as a control carries it."""
    return Value(touch.gesture, touch.things)


@lru_cache(maxsize=1024)  # most doors offer the same controls again and again
def _controls(panel: Panel, verb: Verb) -> tuple[Sequence[ControlRow], Sequence[Button]]:
    rows = [
        _select(row) if isinstance(row, Picker) else [_button(key, verb) for key in row]
        for row in panel.rows
    ]
    return rows, [_button(key, verb) for key in panel.actions]


def _button(key: PanelKey, verb: Verb) -> Button:
    if isinstance(key.entry, Touch):
        return Button(key.label, Verb.TOUCH, touch_value(key.entry), _TONES[key.glow], key.enabled)
    return Button(key.label, verb, numbered(key.entry), _TONES[key.glow], key.enabled)


def _select(picker: Picker) -> Select:
    options = [
        Option(label, Value(picker.gesture, (thing,)), is_chosen=thing in picker.chosen)
        for thing, label in picker.entries
    ]
    if picker.most is None:
        return Select(picker.label, Verb.TOUCH, options)
    return Select(picker.label, Verb.TOUCH, options, Several(Value(picker.gesture), picker.most))
