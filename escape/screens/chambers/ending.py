"""How a game of chambers ends, and the walk back through its locks."""

from collections.abc import Iterator

from escape.common.wording import count, duration
from escape.content.art.subjects import Trophy
from escape.rules.chambers import hinting, sight
from escape.rules.chambers.answer_key import key_to
from escape.rules.chambers.plan import ChamberPlan, ClueRef
from escape.rules.chambers.script import WrittenThing
from escape.rules.chambers.state import Latch, Search
from escape.rules.games.state import Game, Outcome
from escape.rules.rooms.model import Chamber
from escape.rules.scenery import SETTINGS
from escape.screens.chambers.news import news, tale_of
from escape.screens.chambers.notes import note_blocks
from escape.screens.controls import Button, Verb
from escape.screens.model import BAD, GOOD, Block, Picture, Role, Screen, picture_of, strong, text
from escape.screens.parts import LAST_WORDS, star_marks

MOST_ON_A_CARD = 12  # locks, past which their stars are too small to see


def locks_met(game: Game) -> Iterator[tuple[ChamberPlan, Search, Latch]]:
    """Each lock of each chamber that the player came into."""
    for search in game.searches:
        scene = game.room.scenes[search.scene]
        assert isinstance(scene, Chamber)
        yield from ((scene.plan, search, latch) for latch in search.latches)


def chamber_ending(game: Game, seconds: float) -> Screen:
    """The story's end and a card to share, or else what went wrong."""
    *_, (plan, search, _) = locks_met(game)
    setting, won = SETTINGS[plan.setting], game.outcome is Outcome.WON
    summary = f"{game.stars} of {count(game.possible_stars, 'star')} · {duration(seconds)}"
    if game.unranked or game.terms.forgiving:
        summary = f"{game.opened} of {count(game.room.locks, 'lock')} opened"
    if won:
        way_out = sight.prop_of(plan, plan.exit)
        blocks = [text(way_out.opens, role=Role.LEAD), text(tale_of(plan).ending)]
    elif game.outcome is Outcome.LOST:
        blocks = [*news(game, plan, search), text(setting.darkness)]
    else:
        assert game.outcome
        blocks = [text(LAST_WORDS[game.outcome])]
    return Screen(
        "You escaped" if won else "Game over",
        [*blocks, text(strong(summary))],
        [[Button("Debrief", Verb.DEBRIEF)]],
        byline=f"{setting.emblem} {game.room.title}",
        colour=GOOD if won else BAD,
        picture=trophy(game, f"{summary} · {game.room.difficulty}"),
    )


def trophy(game: Game, caption: str) -> Picture | None:
    """The card for a game that was won, if it had a chamber."""
    if not game.searches or game.outcome is not Outcome.WON:
        return None
    room, (*_, (plan, _, _)) = game.room, locks_met(game)
    heading = "Escaped" if room.is_story else f"Escaped: {SETTINGS[room.setting].name}"
    stars = () if game.unranked else tuple([latch.stars for latch in game.latches])
    if len(stars) > MOST_ON_A_CARD:
        stars = ()
    card = Trophy(plan.setting, heading, room.title, stars, caption)
    return picture_of(card, f"{heading}. {room.title}. {caption}.")


def lock_line(plan: ChamberPlan, latch: Latch) -> str:
    """A lock's row in the debrief's overview."""
    facts = [count(n, noun) for n, noun in ((latch.slips, "slip"), (latch.hints, "hint")) if n]
    if not latch.is_open:
        facts.append("not opened")
    name = sight.prop_of(plan, latch.thing).name
    return f"{star_marks(latch.stars)} {name}: {', '.join(facts) or 'faultless'}"


def has_a_page(plan: ChamberPlan, latch: Latch) -> bool:
    """Whether there is anything to explain about a lock."""
    return bool(latch.code or (plan.script and plan.script.things[latch.thing].explanation))


def riddle_page(plan: ChamberPlan, search: Search, latch: Latch) -> tuple[str, list[Block]]:
    """A riddle explained: its lock, its clues and where they were, and how they gave the code."""
    found: list[tuple[ClueRef, int]] = [
        (clue, number)
        for number, thing in enumerate(plan.things)
        for clue in thing.clues
        if latch.thing in plan.locks_for(clue)
    ]
    notes = (
        (note := sight.note_of(plan, search, clue))._replace(
            text=f"{sight.prop_of(plan, holder).name} · {note.text}"
        )
        for clue, holder in found
    )
    if isinstance(prop := sight.prop_of(plan, latch.thing), WrittenThing):
        title, shown, working = prop.name, prop.inscription or prop.look, prop.explanation
        key = f"{'The code' if latch.code else 'The key'}: {key_to(plan, latch.thing)}"
    else:
        face, (riddle, _) = sight.face_of(plan, latch), sight.riddle_at(plan, latch.thing)
        title, shown = f"{prop.name}: {riddle.prose.title.lower()}", face.text
        key, working = f"The code: {face.written(latch.code)}", hinting.explanation(plan, latch)
    blocks = [
        text(f"🔒 {shown}", role=Role.LEAD),
        *note_blocks(notes),
        text(strong(key), f"\n{working}".rstrip()),
    ]
    if latch.wrong:
        tried = map(sight.face_of(plan, latch).written, latch.wrong[:8])
        blocks.append(text(f"❌ You tried: {' · '.join(tried)}"))
    return title, blocks
