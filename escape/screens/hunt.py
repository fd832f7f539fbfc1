"""A chamber of questions: its things and locks, a question found in it, and its last riddle."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from escape.content.art.subjects import Interior, Sprite
from escape.rules.chambers import sight
from escape.rules.chambers.codes import shape_of
from escape.rules.chambers.hunt import Hunt
from escape.rules.chambers.sets import stage_sets
from escape.rules.games import hunting, passing
from escape.rules.games.hunting import HuntProgress, Stand
from escape.rules.games.state import Asked, Game
from escape.screens.chambers.notes import note_blocks
from escape.screens.chambers.pictures import pictured
from escape.screens.controls import Button, Tone, Verb, in_rows, numbered
from escape.screens.model import Block, Picture, Prompt, Role, lines, strong, text
from escape.screens.parts import ENTER, Stage
from escape.screens.question import titled_question

HOW = "Search for questions. Right answers turn the dials, and your first try is what scores."
SHUT_IN = "Your answers are below the pass mark, so you cannot escape. Press 🔑 to be let out."


def hunt_stage(game: Game, hunt: Hunt) -> Stage:
    """Whichever of those the player is at."""
    progress = hunting.progress_of(game, hunt)
    if asked := game.asking:
        stage = titled_question(game, asked, _found_in(game, hunt, asked))
    elif hunting.at_riddle(game):
        stage = _riddle(game, hunt)
    else:
        return _room(game, hunt, progress)
    return stage._replace(picture=stage.picture or _interior(hunt, progress, folded=True))


def _found_in(game: Game, hunt: Hunt, asked: Asked) -> str:
    assert hunt.focus is not None
    name = hunting.prop_of(hunt, hunt.focus).name
    if asked.tally.misses:
        return f"{name}: a second try"
    return f"🔒 {name}: locked by this question" if asked.question(game.room).arranged else name


def _room(game: Game, hunt: Hunt, progress: HuntProgress) -> Stage:
    blocks = [text(strong(game.deed), role=Role.NEWS)] if game.deed else []
    if not game.asked:
        blocks.append(text(HOW))
    blocks.append(lines(_locks(hunt, progress.stands)))
    if hunt.is_unbolted and passing.is_shut_in(game):
        blocks.append(text(SHUT_IN))
    title = stage_sets()[hunt.setting].places[hunt.place].title
    rows = _thing_rows(_layout(hunt), progress)
    return Stage(title, blocks, rows, picture=_interior(hunt, progress, folded=False))


def _layout(hunt: Hunt) -> Hunt:
    """A hunt without what is one player's own, so that a class shares what is made from it."""
    return Hunt(hunt.setting, hunt.place, hunt.spots, (), "", 0, hunt.opened)


@lru_cache(maxsize=1024)
def _thing_rows(hunt: Hunt, progress: HuntProgress) -> list[list[Button]]:
    buttons = [
        _button(hunt, *numbered_spot, progress) for numbered_spot in enumerate(hunt.there, 1)
    ]
    return in_rows(buttons, [max(3, -(-len(buttons) // 4))] * 4)


def _locks(hunt: Hunt, standing: Sequence[Stand]) -> Iterator[str]:
    for lock in hunt.locks:
        if lock not in hunt.opened:
            name, dials = hunting.prop_of(hunt, lock).name, hunting.dials_of(hunt, lock, standing)
            is_ready = hunting.is_ready(hunt, lock, standing)
            yield f"🔑 {name}: {dials} · Open it!" if is_ready else f"🔒 {name}: {dials}"
    if hunt.is_unbolted:
        yield "🚪 Only the way out is left."
    elif Stand.MISSED in standing:
        yield "A miss comes back: 🕒 later, 🔁 now."


def _button(hunt: Hunt, number: int, spot: int, progress: HuntProgress) -> Button:
    """Every state has a mark of the same width, so that no button moves."""
    standing = progress.stands
    thing, following = hunt.spots[spot], hunting.next_at(hunt, spot, progress)
    held = {standing[question] for question in thing.holds}
    if hunting.is_ready(hunt, spot, standing) or (hunt.is_exit(spot) and hunt.is_unbolted):
        mark, tone = "🔑", Tone.GO
    elif following is not None and standing[following] is Stand.UNASKED:
        mark, tone = "🔍", Tone.MAIN
    elif following is not None:
        mark, tone = "🔁", Tone.MAIN
    elif Stand.MISSED in held:
        mark, tone = "🕒", Tone.QUIET
    else:
        mark, tone = "✅" if held or spot in hunt.opened else "🔒", Tone.QUIET
    label = f"{number} {hunting.prop_of(hunt, spot).name} {mark}"
    return Button(label, Verb.PICK, numbered(number), tone)


def _interior(hunt: Hunt, progress: HuntProgress, *, folded: bool) -> Picture:
    return _drawn(_layout(hunt), progress.stands, folded)


@lru_cache(maxsize=1024)
def _drawn(hunt: Hunt, standing: Sequence[Stand], folded: bool) -> Picture:
    def is_open(spot: int) -> bool:
        holds = hunt.spots[spot].holds
        is_solved = holds and all(standing[question] is Stand.SETTLED for question in holds)
        return bool(hunting.prop_of(hunt, spot).opens and (spot in hunt.opened or is_solved))

    sprites = [
        Sprite(hunt.spots[spot].name, hunt.spots[spot].slot, number, is_open(spot))
        for number, spot in enumerate(hunt.there, 1)
    ]
    return pictured(Interior(hunt.setting, hunt.place, tuple(sprites), bool(hunt.opened)), folded)


def _riddle(game: Game, hunt: Hunt) -> Stage:
    assert hunt.riddle and hunt.latch and hunt.focus is not None
    latch, (riddle, dressing) = hunt.latch, sight.riddle_of(hunt.setting, hunt.riddle)
    notes = (sight.dealt_note(hunt.setting, hunt.riddle, *clue) for clue in enumerate(latch.clues))
    blocks: list[Block] = [text(strong(f"🔒 {riddle.lock_text(dressing, latch.face)}"))]
    blocks += note_blocks(notes)
    if latch.hint_step:
        blocks.append(text(f"💡 {riddle.hints(dressing, latch.deal)[latch.hint_step - 1]}"))
    name, shape = hunting.prop_of(hunt, hunt.focus).name, shape_of(riddle.code, len(latch.code))
    news = [text(strong(game.deed), role=Role.NEWS)] if game.deed else []
    prompt = Prompt(name, blocks, f"The code: {shape}")
    return Stage(f"{name}: {shape}", [*news, *blocks], [[ENTER]], prompt)


def _is_right_first_time(asked: Asked) -> bool:
    """Most have one try, and need no tally."""
    return asked.right and (len(asked.tries) == 1 or not asked.tally.misses)


def quiz_status(game: Game) -> Iterator[str]:
    """A quiz's parts of the footer."""
    if hunt := game.hunt:
        total = len(game.room.questions)
        yield f"{min(len(game.asked), total)} of {total} questions found"
        # Other games show their stars. Earlier rooms are left out, so that no press grows dearer.
        if game.terms.forgiving and not game.asking and (here := game.asked[hunt.since :]):
            right = sum(map(_is_right_first_time, here))
            yield (
                f"{right} right first time in this room"
                if hunt.since
                else f"{right} right first time"
            )
    if mark := passing.pass_mark(game):
        is_short = game.visit and passing.is_shut_in(game)
        yield f"below the pass mark of {mark}%" if is_short else f"pass mark {mark}%"
