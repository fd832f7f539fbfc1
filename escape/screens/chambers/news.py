"""What the latest move came to, and the hints that are up, in words."""

from collections.abc import Iterator
from typing import assert_never

from escape.common.wording import series
from escape.rules.chambers import hinting, sight
from escape.rules.chambers.answer_key import key_to
from escape.rules.chambers.plan import TWIST, ChamberPlan, ClueRef, ItemLock
from escape.rules.chambers.script import WrittenThing, in_words
from escape.rules.chambers.sets import Tale, Tool, stage_sets
from escape.rules.chambers.state import Act, Deed, Happening, Latch, Search
from escape.rules.games.state import Game
from escape.rules.rooms.prose import fill
from escape.screens.model import Block, Role, strong, text
from escape.screens.parts import prose

HOW_TO_PLAY = "Look at everything, and work out the locks. Looking is free; a wrong code is not."
IN_A_CREW = {
    Happening.RIGHT_STEP: "✅ A bolt slides back, and the panel changes.",
    Happening.WRONG_STEP: "❌ That was not it. The panel changes, and so do its instructions.",
    Happening.OVERTAKEN: "⚡ Somebody got there just before you, so that press cost nothing.",
}
FREE_HINTS = {
    Happening.UNSEEN: "💡 You have not looked at {thing} yet.",
    Happening.TOO_SOON: "💡 What that lock needs is still locked away. Try {thing} first.",
}
NEAR_MISS = (
    "{code} very nearly turns. Something in your notebook changes how this lock is entered. "
    "That try was free."
)


def tale_of(plan: ChamberPlan) -> Tale:
    """A chamber's story."""
    return stage_sets()[plan.setting].stories[plan.story]


def opening(game: Game, plan: ChamberPlan) -> list[Block]:
    """How the player came to be here."""
    if plan.script:
        told = in_words(fill(game.here.text, game.facts), game.here.picture)
        return [*prose(*game.lead, told, role=Role.LEAD)]
    return [text(tale_of(plan).onward if plan.is_sequel else tale_of(plan).opening, role=Role.LEAD)]


def news(game: Game, plan: ChamberPlan, search: Search) -> list[Block]:
    """The latest move, told in full."""
    view = search.view
    match view.news:
        case Happening.NOTHING:
            return []
        case Happening.ARRIVED if len(game.searches) > 1:
            return opening(game, plan)
        case Happening.ARRIVED:
            return [*opening(game, plan), text(HOW_TO_PLAY)]
        case Happening.FOUND | Happening.LOOKED | Happening.OPENED:
            assert view.focus is not None
            return [] if search.at_lock else [*_at_thing(plan, search, view.focus)]
        case Happening.MADE | Happening.HOLDING | Happening.WRONG_ITEM | Happening.WRONG_PAIR:
            return [text(_with_items(plan, search), role=Role.NEWS)]
        case Happening.WRONG_CODE | Happening.SAME_CODE | Happening.NEAR_MISS:
            return [text(strong(_with_code(plan, search)), role=Role.NEWS)]
        case Happening.RIGHT_STEP | Happening.WRONG_STEP | Happening.OVERTAKEN:
            return [text(strong(IN_A_CREW[view.news]), role=Role.NEWS)]
        case Happening.UNSEEN | Happening.TOO_SOON:
            thing = [thing.name for thing in plan.things].index(view.names[0])
            called = sight.prop_of(plan, thing).called
            return [text(FREE_HINTS[view.news].format(thing=called), role=Role.NEWS)]
        case _:
            assert_never(view.news)


def _at_thing(plan: ChamberPlan, search: Search, thing: int) -> Iterator[Block]:
    prop, happening = sight.prop_of(plan, thing), search.view.news
    if happening is Happening.LOOKED:
        emptied = f"There is nothing more to be had from {prop.called}."
        yield text(emptied if search.is_open(thing) else sight.look_of(plan, thing), role=Role.NEWS)
        if isinstance(prop, WrittenThing) and prop.inscription and not search.is_open(thing):
            yield text(strong(f"🔒 {prop.inscription}"), role=Role.NEWS)
        return
    tools = (sight.tool_of(plan, item) for item in plan.things[thing].items)
    finds = [f"\n{tool.emoji} {tool.found}" for tool in tools]
    if happening is Happening.FOUND:
        yield text(sight.look_of(plan, thing), *finds, role=Role.NEWS)
        return
    yield text(
        strong(f"🔓 {prop.opens}" if search.latch(thing) else prop.opens), *finds, role=Role.NEWS
    )
    new = [sight.prop_of(plan, n) for n, other in enumerate(plan.things) if other.behind == thing]
    told = [other.appears for other in new if other.appears]
    if untold := [other.called for other in new if not other.appears]:
        told.append(f"Now you can see {series(untold)}.")
    if told and not (plan.is_sequel or plan.script):
        told.append(tale_of(plan).turn)
    if told:
        yield text(f"✨ {' '.join(told)}", role=Role.NEWS)


def _with_items(plan: ChamberPlan, search: Search) -> str:
    view = search.view
    first, *others = (sight.tool_of(plan, item) for item in view.names)
    if view.news is Happening.MADE:
        return f"{first.emoji} {first.found}"
    if view.news is Happening.HOLDING:
        return f"{first.emoji} You take out {first.called}. Choose what to do with it."
    if others:
        return f"You can find no way to put {first.called} and {others[0].called} together."
    assert view.focus is not None
    called, lock = sight.prop_of(plan, view.focus).called, plan.things[view.focus].lock
    if isinstance(lock, ItemLock) and any(
        recipe.made == lock.item and view.names[0] in recipe.parts for recipe in plan.combinations
    ):
        return f"That is the right idea, but you need more than {first.called}."
    if isinstance(first, Tool):
        return first.wrong.format(thing=called)
    return f"You try {first.called} on {called}, but nothing comes of it."


def _with_code(plan: ChamberPlan, search: Search) -> str:
    view, latch = search.view, search.latch(search.view.focus)
    assert latch
    code = f"“{sight.face_of(plan, latch).written(view.names[0])}”"
    if view.news is Happening.NEAR_MISS:
        return NEAR_MISS.format(code=code)
    if view.news is Happening.SAME_CODE:
        return f"You have tried {code} already, so that cost you nothing."
    return f"❌ {code} is not it. That is a slip."


def hint_shown(plan: ChamberPlan, search: Search, latch: Latch, errands: list[Act]) -> list[Block]:
    """The hint that was bought for a lock, as it applies now. A door shows its own."""
    if errands and latch.hints:
        return [text(f"💡 {_errand(plan, errands[0])}")]
    if not latch.hint_step:
        return []
    if search.view.focus != latch.thing:
        return [
            text(f"💡 You have all that you need for {sight.prop_of(plan, latch.thing).called}.")
        ]
    if isinstance(prop := sight.prop_of(plan, latch.thing), WrittenThing):
        return [text(f"💡 {_written_hint(plan, latch, prop)}")]
    if latch.near_miss and latch.hint_step < hinting.LAST_STEP:
        twist = sight.note_of(plan, search, ClueRef(latch.thing, TWIST))
        return [text(f"💡 Your working is right. Now obey this note too. {twist.text}")]
    hint = hinting.explanation(plan, latch, latch.hint_step)
    if latch.hint_step < hinting.LAST_STEP:
        motif = sight.riddle_at(plan, latch.thing)[1].motif
        hint = f"Its notes say “{motif}”. {hint}"
    return [text(f"💡 {hint}")]


def _written_hint(plan: ChamberPlan, latch: Latch, prop: WrittenThing) -> str:
    takes_an_item = isinstance(plan.things[latch.thing].lock, ItemLock)
    if latch.hint_step == hinting.last_step(plan, latch):
        key = key_to(plan, latch.thing)
        answer = f"Use {key} on {prop.called}." if takes_an_item else f"The code is {key}."
        return f"{answer} {prop.explanation}".rstrip()
    if prop.hints:
        return prop.hints[latch.hint_step - 1]
    if takes_an_item:
        return "Something in your bag will help here."
    holders = [
        sight.prop_of(plan, number).called
        for number, thing in enumerate(plan.things)
        if any(latch.thing in plan.locks_for(clue) for clue in thing.clues)
    ]
    if holders:
        return f"Look again at what you found in {series(holders)}."
    return "This lock needs no note. Read it again, slowly."


def _errand(plan: ChamberPlan, act: Act) -> str:
    tools = [sight.tool_of(plan, item).called for item in act.names]
    if act.deed is Deed.COMBINE:
        return f"Try putting {tools[0]} and {tools[1]} together."
    called = sight.prop_of(plan, act.thing).called
    return f"Look at {called}, and use {tools[0]} on it." if tools else f"Look at {called}."
