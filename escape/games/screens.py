"""A game as its player sees it. The same state always gives the same screen."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from escape.doors.puzzle import AnyPuzzle, TextPuzzle
from escape.games.hints import hints_bought, next_hint
from escape.games.state import STARS_PER_DOOR, Game, Outcome, Visit
from escape.scenery import SETTINGS
from escape.screen import BAD, GOOD, Block, Button, Prompt, Role, Screen, Tone, Verb, strong, text
from escape.wording import count, duration

ESCAPED = "Congratulations! You escaped…this time."
LOG_LINES = 8
LOW_TORCH = 3
GIVE_UP = Button("Give up", Verb.ASK_TO_GIVE_UP, tone=Tone.QUIET)


def game_screen(game: Game, seconds: float) -> Screen:
    """The screen for a game. `seconds` is how long it took, and shows only at the end."""
    if game.outcome or game.visit is None:
        return _end_screen(game, seconds)
    return _door_screen(game, game.visit)


def with_buttons(screen: Screen, *buttons: Button) -> Screen:
    """An end screen with a mode's own buttons in front of the usual ones."""
    return replace(screen, rows=[[*buttons, *(button for row in screen.rows for button in row)]])


def star_marks(stars: int) -> str:
    """A door's stars out of three."""
    return "★" * stars + "☆" * (STARS_PER_DOOR - stars)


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
        *_news(door, game),
        *(text(f"💡 {hint}") for hint in hints_bought(visit)),
    ]
    if game.torch is not None and game.torch <= LOW_TORCH:
        blocks.append(text(strong(f"🔦 Your torch flickers: {count(game.torch, 'move')} left.")))
    return Screen(
        title,
        blocks,
        rows=[*_option_rows(door), [*_hint_button(game, visit), GIVE_UP]],
        byline=f"{setting.emblem} {game.room.title}",
        footer=_status(game, visit),
        colour=setting.colour,
        prompt=_prompt(door),
    )


def _status(game: Game, visit: Visit) -> str:
    moves = count(game.moves, "move")
    if game.torch is not None:
        moves = f"🔦 {count(game.torch, 'move')} left"
    earned = f" · {count(game.stars, 'star')} so far" if len(game.visits) > 1 else ""
    return f"{moves} · this door {star_marks(visit.stars_on_offer)}{earned}"


def _hint_button(game: Game, visit: Visit) -> Iterator[Button]:
    if hint := next_hint(game):
        cost = "−1 ★" if visit.stars_on_offer else "free"
        yield Button(f"Hint: {hint} ({cost})", Verb.HINT, tone=Tone.QUIET)


def _lead(game: Game) -> Iterator[Block]:
    return (text(paragraph, role=Role.LEAD) for paragraph in game.lead)


def history(door: AnyPuzzle) -> Iterator[Block]:
    """The moves at a door, with their clues."""
    tries = door.state.tries
    if tries:
        log = [f"{door.name(tried.move)} → {door.meaning(tried)}" for tried in tries[-LOG_LINES:]]
        if len(tries) > LOG_LINES:
            log.insert(0, f"…after {count(len(tries) - LOG_LINES, 'earlier move')}:")
        yield text("\n".join(log), role=Role.LOG)


def _news(door: AnyPuzzle, game: Game) -> list[Block]:
    """The history, with the latest press told in full."""
    if not game.deed:
        return [*history(door)]
    if game.free_press:
        return [*history(door), text(game.deed, role=Role.NEWS)]
    earlier = door.rewound(len(door.state.tries) - 1)
    return [*history(earlier), text(game.deed, "\n", strong(door.clue()), role=Role.NEWS)]


def _option_rows(door: AnyPuzzle) -> Sequence[Sequence[Button]]:
    verb = Verb.TYPE if isinstance(door, TextPuzzle) else Verb.PICK
    buttons = (Button(label, verb, str(option)) for option, label in enumerate(door.labels(), 1))
    return [list(islice(buttons, length)) for length in door.row_lengths()]


def _prompt(door: AnyPuzzle) -> Prompt | None:
    if not isinstance(door, TextPuzzle):
        return None
    blocks = [text(door.examine_door()), text(door.picture()), *history(door)]
    return Prompt(door.title, blocks, door.wanted())


def _end_screen(game: Game, seconds: float) -> Screen:
    setting, won = SETTINGS[game.room.setting], game.outcome is Outcome.WON
    blocks = [*_lead(game)]
    if won:
        blocks += [text(setting.freedom), text(strong(ESCAPED))]
    elif game.visit:
        gave_up = game.outcome is Outcome.GAVE_UP
        blocks.append(text("You sit down and wait to be found." if gave_up else setting.darkness))
        door = game.visit.door
        blocks.append(text(strong(f"{door.title}:"), f" {door.solution()}"))
    marks = "  ".join(star_marks(visit.stars) for visit in game.visits if visit.door.is_unlocked())
    score = f"{game.stars} of {count(game.possible_stars, 'star')}"
    summary = f"{score} · {count(game.moves, 'move')} in {duration(seconds)}"
    blocks.append(text(f"{marks}\n{summary}".lstrip()))
    return Screen(
        "You escaped" if won else "Game over",
        blocks,
        rows=[[Button("Debrief", Verb.DEBRIEF)]],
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
