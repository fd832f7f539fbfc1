"""A game as its player sees it. The same state always gives the same screen."""

from collections.abc import Iterator, Sequence
from itertools import islice

from escape.doors.puzzle import AnyPuzzle, TextPuzzle
from escape.games.state import Game, Outcome, Visit
from escape.scenery import SETTINGS
from escape.screen import BAD, GOOD, Block, Button, Prompt, Role, Screen, Tone, Verb, strong, text
from escape.wording import count, duration

ESCAPED = "Congratulations! You escaped…this time."
LOG_LINES = 8
GIVE_UP = Button("Give up", Verb.ASK_TO_GIVE_UP, tone=Tone.QUIET)


def game_screen(game: Game, seconds: float) -> Screen:
    """The screen for a game. `seconds` is how long it took, and shows only at the end."""
    if game.outcome or game.visit is None:
        return _end_screen(game, seconds)
    return _door_screen(game, game.visit)


def _door_screen(game: Game, visit: Visit) -> Screen:
    door, setting = visit.door, SETTINGS[game.room.setting]
    number, total = len(game.visits), len(game.room.doors)
    title = f"Door {number} of {total}: {door.title}" if total > 1 else door.title
    description = door.examine_door()
    if number > 1:
        passage = setting.passages[(game.seed + number) % len(setting.passages)]
        description = f"{passage} {description}"
    picture = door.picture()
    if "\n" not in picture:
        picture = f"{setting.wall}\u2003{picture}\u2003{setting.wall}"
    blocks = [
        *_lead(game),
        text(description),
        text(picture, role=Role.PICTURE),
        *_history(door, game.deed),
    ]
    return Screen(
        title,
        blocks,
        rows=[*_option_rows(door), [GIVE_UP]],
        byline=f"{setting.emblem} {game.room.title}",
        footer=count(game.moves, "move"),
        colour=setting.colour,
        prompt=_prompt(door),
    )


def _lead(game: Game) -> Iterator[Block]:
    return (text(paragraph, role=Role.LEAD) for paragraph in game.lead)


def _history(door: AnyPuzzle, deed: str) -> Iterator[Block]:
    """The moves at this door, with the latest told in full."""
    tries = door.state.tries
    just_moved = bool(deed and tries and not door.state.draft)
    earlier = tries[:-1] if just_moved else tries
    if earlier:
        lines = [
            f"{door.name(tried.move)} → {door.meaning(tried)}" for tried in earlier[-LOG_LINES:]
        ]
        if len(earlier) > LOG_LINES:
            lines.insert(0, f"…after {count(len(earlier) - LOG_LINES, 'earlier move')}:")
        yield text("\n".join(lines), role=Role.LOG)
    if just_moved:
        yield text(deed, "\n", strong(door.clue()), role=Role.NEWS)
    elif deed:
        yield text(deed, role=Role.NEWS)


def _option_rows(door: AnyPuzzle) -> Sequence[Sequence[Button]]:
    verb = Verb.TYPE if isinstance(door, TextPuzzle) else Verb.PICK
    buttons = (Button(label, verb, str(option)) for option, label in enumerate(door.labels(), 1))
    return [list(islice(buttons, length)) for length in door.row_lengths()]


def _prompt(door: AnyPuzzle) -> Prompt | None:
    if not isinstance(door, TextPuzzle):
        return None
    blocks = [text(door.examine_door()), text(door.picture()), *_history(door, "")]
    return Prompt(door.title, blocks, door.wanted())


def _end_screen(game: Game, seconds: float) -> Screen:
    setting, won = SETTINGS[game.room.setting], game.outcome is Outcome.WON
    blocks = [*_lead(game)]
    if won:
        blocks += [text(setting.freedom), text(strong(ESCAPED))]
    elif game.visit:
        blocks += [text("You sit down and wait to be found."), text(game.visit.door.solution())]
    blocks.append(text(f"{count(game.moves, 'move')} in {duration(seconds)}"))
    return Screen(
        "You escaped" if won else "Game over",
        blocks,
        byline=f"{setting.emblem} {game.room.title}",
        colour=GOOD if won else BAD,
    )


def give_up_screen() -> Screen:
    """The question that comes before giving up."""
    buttons = [
        Button("Keep playing", Verb.SHOW),
        Button("Yes, give up", Verb.GIVE_UP, tone=Tone.DANGER),
    ]
    return Screen("Give up?", [text("This ends the game and shows you the answer.")], [buttons])
