"""A game as its player sees it. The same state always gives the same screen."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import assert_never

from msgspec.structs import replace

from escape.common.wording import count, duration
from escape.content.art.subjects import Banner
from escape.content.pictures.model import Plate
from escape.rules.games import passing
from escape.rules.games.hints import next_hint
from escape.rules.games.state import Game, Outcome
from escape.rules.games.together import as_seen_from
from escape.rules.rooms.model import Ask, Chamber, Chance, DoorScene, Ending, Fork, Menu, Quiz
from escape.rules.scenery import ESCAPED, SETTINGS
from escape.screens.chambers.crew import Names, catching_up
from escape.screens.chambers.ending import chamber_ending, trophy
from escape.screens.chambers.room import chamber_screen
from escape.screens.controls import Button, Tone, Verb, buttons_in, in_rows
from escape.screens.door import door_stage, is_untouched
from escape.screens.hunt import hunt_stage, quiz_status
from escape.screens.model import BAD, GOOD, Block, Picture, Role, Screen, picture_of, strong, text
from escape.screens.parts import (
    GIVE_UP,
    LAST_WORDS,
    NO_HINT,
    PASS,
    Stage,
    hint_button,
    hint_price,
    prose,
    star_marks,
)
from escape.screens.plates import passage_picture
from escape.screens.question import question_stage
from escape.screens.story import ask_stage, ending_line, menu_stage, pause_stage

LOW_TORCH = 3
REFRESH = Button("Refresh", Verb.SHOW, tone=Tone.QUIET)


def game_screen(game: Game, seconds: float) -> Screen:
    """The screen for a game. `seconds` is how long it took, and shows only at the end."""
    if game.outcome:
        dealt = game.searches and not game.room.is_story
        return chamber_ending(game, seconds) if dealt else _end_screen(game, seconds)
    if (search := game.search) and isinstance(scene := game.here, Chamber):
        return chamber_screen(game, scene.plan, search, {})
    stage = _stage(game)
    # The way here has been read by the first press, and a phone needs the space.
    lead = () if (visit := game.visit) and not is_untouched(game, visit) else game.lead
    blocks = [*prose(*lead, role=Role.LEAD if stage.blocks else Role.TEXT), *stage.blocks]
    if game.torch is not None and game.torch <= LOW_TORCH:
        blocks.append(text(strong(f"🔦 Your torch flickers: {count(game.torch, 'move')} left.")))
    controls = [*stage.controls, PASS] if game.may_pass else stage.controls
    return Screen(
        stage.title,
        blocks or [text("What now?")],
        rows=[*stage.rows, [*controls, *_hint_button(game), GIVE_UP]],
        byline=_byline(game) if stage.title != game.room.title else "📖 A story",
        footer=" · ".join(_status(game)),
        colour=SETTINGS[game.room.setting].colour,
        prompt=stage.prompt,
        picture=_banner(game.room.setting) if game.room.is_run else _picture(game, stage, blocks),
    )


def _picture(game: Game, stage: Stage, blocks: Sequence[Block]) -> Picture | None:
    """A question's own comes first, then the author's for the scene, and then the chamber."""
    if stage.picture and isinstance(stage.picture.subject, Plate):
        return stage.picture
    is_new = not (game.paused or (game.hunt and game.hunt.focus is not None))
    pictures = [game.here.picture if is_new else game.passed_picture]
    texts = [block.plain for block in blocks] if game.room.formulas else []
    if isinstance(game.here, Quiz):  # the last answer's maths would be taken for this question's
        texts = [one for one in texts if one in game.here.text]
    return passage_picture(game.room, pictures, texts) or stage.picture


def crew_screen(game: Game, seconds: float, seat: int, names: Names) -> Screen:
    """A crew's game as one of them sees it, caught up with the rest."""
    game = as_seen_from(game, seat)
    if game.outcome or not ((search := game.search) and isinstance(scene := game.here, Chamber)):
        return game_screen(game, seconds)
    screen = chamber_screen(game, scene.plan, search, names)
    return replace(screen, blocks=[*screen.blocks, *catching_up(scene.plan, search, seat, names)])


def _stage(game: Game) -> Stage:
    if game.paused:
        return pause_stage(game)
    match scene := game.here:
        case DoorScene():
            assert game.visit
            return door_stage(game, game.visit)
        case Quiz() if game.hunt:
            return hunt_stage(game, game.hunt)
        case Quiz():
            assert game.asking
            return question_stage(game, scene, game.asking)
        case Ask():
            return ask_stage(game, scene)
        case Menu():
            return menu_stage(game, scene)
        case Fork() | Chance() | Ending() | Chamber():
            raise AssertionError("No game waits in such a scene, or it has a screen of its own.")
        case _:
            assert_never(scene)


def with_buttons(screen: Screen, *buttons: Button) -> Screen:
    """An end screen with a mode's own buttons in front of the usual ones."""
    return replace(screen, rows=[[*buttons, *buttons_in(screen.rows)]])


def with_controls(screen: Screen, *buttons: Button) -> Screen:
    """A screen with a mode's own buttons in place of Give up, which is not one player's to say."""
    controls = [button for button in buttons_in(screen.rows[-1:]) if button is not GIVE_UP]
    return replace(screen, rows=[*screen.rows[:-1], *in_rows([*controls, *buttons], (5, 5))])


def overtaken(screen: Screen, what: str) -> Screen:
    """A private screen of a shared game, redrawn after a press that came too late."""
    notice = text(strong(f"⚡ {what}, so your press did not count. This is the latest."))
    return replace(screen, blocks=[*screen.blocks, notice])


def give_up_screen() -> Screen:
    """The question that comes before giving up."""
    buttons = [
        Button("Keep playing", Verb.SHOW),
        Button("Yes, give up", Verb.GIVE_UP, tone=Tone.DANGER),
    ]
    return Screen("Give up?", [text("This ends the game, and cannot be undone.")], [buttons])


@cache
def _banner(setting: str) -> Picture:
    return picture_of(Banner(setting), f"A passage in {SETTINGS[setting].name}, with a door ahead.")


def _byline(game: Game) -> str:
    emblem = SETTINGS[game.room.setting].emblem if game.room.is_run else "📖"
    return f"{emblem} {game.room.title}"


def _status(game: Game) -> Iterator[str]:
    room = game.room
    if game.torch is not None:
        yield f"🔦 {count(game.torch, 'move')} left"
    elif room.is_run:
        yield count(game.moves, "move")
    for name, counter in room.counters.items():
        if not counter.hidden:
            yield f"{name.replace('_', ' ')} {game.facts[name]}"
    if held := [name.replace("_", " ") for name in room.items if game.facts.get(name)]:
        yield f"🎒 {', '.join(held)}"
    yield from quiz_status(game)
    if game.terms.forgiving:
        return  # a challenge counts points, and shows them at the end
    if (item := game.visit or game.asking) and not game.is_at_a_repeat:
        yield f"this {'door' if game.visit else 'question'} {star_marks(item.stars_on_offer)}"
    if stars := game.stars:
        yield f"{count(stars, 'star')} so far"


def _hint_button(game: Game) -> Iterator[Button]:
    if hint := next_hint(game):
        item = game.visit or game.asking
        yield hint_button(hint, hint_price(game, costs=bool(item and item.stars_on_offer)))
    elif game.visit and game.visit.hints:  # or Give up would move under the thumb
        yield NO_HINT


def _end_screen(game: Game, seconds: float) -> Screen:
    won = game.outcome is Outcome.WON
    title = "You escaped" if won else "Game over"
    own = None
    if game.outcome is Outcome.LET_OUT:
        title = "Let out"
    elif isinstance(game.here, Ending) and not game.paused:
        title, own = game.here.title or title, game.here.picture
    summary = f"{count(game.moves, 'move')} in {duration(seconds)}"
    if game.possible_stars and not game.terms.forgiving:
        summary = f"{game.stars} of {count(game.possible_stars, 'star')} · {summary}"
    if game.room.is_run and game.opened and not game.terms.forgiving:
        marks = "  ".join(
            star_marks(visit.stars) for visit in game.visits if visit is not game.visit
        )
        summary = f"{marks}\n{summary}"
    if lucky := sum(visit.door.was_lucky() for visit in game.visits):
        summary += f"\n🍀 A lucky first guess opened {lucky} of {count(len(game.visits), 'door')}."
    return Screen(
        title,
        [*_last_words(game), text(*ending_line(game), summary)],
        rows=[[Button("Debrief", Verb.DEBRIEF)]] if game.possible_stars else [],
        byline=_byline(game),
        colour=GOOD if won else BAD,
        picture=_banner(game.room.setting)
        if game.room.is_run
        else passage_picture(game.room, [own], game.lead) or trophy(game.without_repeats, summary),
    )


def _last_words(game: Game) -> Iterator[Block]:
    setting, is_run = SETTINGS[game.room.setting], game.room.is_run
    yield from prose(*passing.last_lead(game), role=Role.LEAD if is_run else Role.TEXT)
    if game.outcome in passing.AT_THE_EXIT and (mark := passing.pass_mark(game)):
        yield text(
            f"To escape you needed {mark}% on the questions, and you reached "
            f"{passing.reached(game)}%. A right second try can count half towards that, but it "
            "scores nothing."
        )
    if game.outcome in LAST_WORDS:
        yield text(LAST_WORDS[game.outcome])
    elif is_run and game.outcome is Outcome.WON:
        yield from (text(setting.freedom), text(strong(ESCAPED)))
    elif is_run:
        yield text(setting.darkness)
    if game.visit:
        yield text(strong(f"{game.visit.door.title}:"), f" {game.visit.door.solution()}")
