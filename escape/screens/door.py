"""A door as its player sees it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from escape.common.wording import count
from escape.rules.doors.puzzle import AnyPuzzle, TextPuzzle
from escape.rules.doors.visit import Visit
from escape.rules.games.hints import hints_bought
from escape.rules.games.state import Game
from escape.rules.rooms.prose import fill
from escape.rules.scenery import SETTINGS
from escape.screens.controls import Button, ControlRow, Verb, in_rows, numbered
from escape.screens.model import Block, Prompt, Role, strong, text
from escape.screens.parts import Stage, prose

LOG_LINES = 8
SLIP = "That was a slip: a surer move was open to you."


def door_stage(game: Game, visit: Visit) -> Stage:
    """The description, the picture, the moves so far, the hints and the options."""
    door, setting = visit.door, SETTINGS[game.room.setting]
    scene = game.here
    if game.search:  # the scene's words are about its chamber, and not this lock
        scene = replace(scene, title="", text="")
    title, description = scene.title or door.title, door.examine_door()
    if game.room.is_run and (total := len(game.room.doors)) > 1:
        number = len(game.visits)
        title = f"Door {number} of {total}: {title}"
        if number > 1:
            passage = setting.passages[(game.seed + number) % len(setting.passages)]
            description = f"{passage} {description}"
    picture = door.picture()
    if "\n" not in picture:
        picture = f"{setting.wall}\u2003{picture}\u2003{setting.wall}"
    blocks = [
        *(prose(fill(scene.text, game.facts)) if scene.text else ()),
        text(description),
        text(picture, role=Role.PICTURE),
        *_news(visit, game),
        *(text(f"💡 {hint}") for hint in hints_bought(visit)),
    ]
    prompt = _prompt(door) if isinstance(door, TextPuzzle) else None
    verb = Verb.TYPE if prompt else Verb.PICK
    return Stage(
        title, blocks, _rows(verb, tuple(door.labels()), tuple(door.row_lengths())), prompt
    )


@lru_cache(maxsize=512)  # most doors offer the same buttons at every move
def _rows(verb: Verb, labels: tuple[str, ...], lengths: tuple[int, ...]) -> Sequence[ControlRow]:
    buttons = (Button(label, verb, numbered(option)) for option, label in enumerate(labels, 1))
    return tuple(map(tuple, in_rows(buttons, lengths)))


def history(door: AnyPuzzle) -> Iterator[Block]:
    """The moves at a door, with their clues."""
    tries = door.state.tries
    if tries:
        log = list(door.log()[-LOG_LINES:])
        if len(tries) > LOG_LINES:
            log.insert(0, f"…after {count(len(tries) - LOG_LINES, 'earlier move')}:")
        yield text("\n".join(log), role=Role.LOG)


def _news(visit: Visit, game: Game) -> list[Block]:
    """The history, with the latest press told in full."""
    door = visit.door
    if not game.deed:
        return [*history(door)]
    if game.free_press:
        return [*history(door), text(game.deed, role=Role.NEWS)]
    earlier = door.rewound(len(door.state.tries) - 1)
    slipped = len(earlier.state.tries) in visit.slips[-1:]
    verdict = ["\n", SLIP] if slipped else []
    return [*history(earlier), text(game.deed, "\n", strong(door.clue()), *verdict, role=Role.NEWS)]


def _prompt(door: TextPuzzle[Any, Any, Any]) -> Prompt:
    blocks = [text(door.examine_door()), text(door.picture()), *history(door)]
    return Prompt(door.title, blocks, door.wanted())
