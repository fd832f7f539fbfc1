"""What the latest move came to, and the hints that are up, in words."""

from collections.abc import Iterator
from typing import assert_never

from escape.rules.chambers import hinting, sight
from escape.rules.chambers.plan import TWIST, ChamberPlan, ClueRef
from escape.rules.chambers.sets import Tale, stage_sets
from escape.rules.chambers.state import Act, Deed, Happening, Latch, Search
from escape.screens.model import Block, Role, strong, text

HOW_TO_PLAY = "Look at everything, and work out the locks. Looking is free; a wrong code is not."
IN_A_CREW = {
    Happening.RIGHT_STEP: "✅ A bolt slides back, and the panel changes.",
    Happening.WRONG_STEP: "❌ That was not it. The panel changes, and so do its instructions.",
    Happening.OVERTAKEN: "⚡ Somebody got there just before you, so that press cost nothing.",
}
NEAR_MISS = (
    "{code} very nearly turns. Something in your notebook changes how this lock is entered. "
    "That try was free."
)


def tale_of(plan: ChamberPlan) -> Tale:
    """A chamber's story."""
    return stage_sets()[plan.setting].stories[plan.story]


def news(plan: ChamberPlan, search: Search) -> list[Block]:
    """The latest move, told in full."""
    view = search.view
    match view.news:
        case Happening.NOTHING:
            return []
        case Happening.ARRIVED if plan.is_sequel:
            return [text(tale_of(plan).onward, role=Role.LEAD)]
        case Happening.ARRIVED:
            return [text(tale_of(plan).opening, role=Role.LEAD), text(HOW_TO_PLAY)]
        case Happening.FOUND | Happening.LOOKED | Happening.OPENED:
            assert view.focus is not None
            return [] if search.at_lock else [*_at_thing(plan, search, view.focus)]
        case Happening.MADE | Happening.WRONG_ITEM | Happening.WRONG_PAIR:
            return [text(_with_items(plan, search), role=Role.NEWS)]
        case Happening.WRONG_CODE | Happening.SAME_CODE | Happening.NEAR_MISS:
            return [text(strong(_with_code(plan, search)), role=Role.NEWS)]
        case Happening.RIGHT_STEP | Happening.WRONG_STEP | Happening.OVERTAKEN:
            return [text(strong(IN_A_CREW[view.news]), role=Role.NEWS)]
        case Happening.UNSEEN:
            called = stage_sets()[plan.setting].things[view.names[0]].called
            return [text(f"💡 You have not looked at {called} yet.", role=Role.NEWS)]
        case _:
            assert_never(view.news)


def _at_thing(plan: ChamberPlan, search: Search, thing: int) -> Iterator[Block]:
    prop, happening = sight.prop_of(plan, thing), search.view.news
    if happening is Happening.LOOKED:
        emptied = f"There is nothing more to be had from {prop.called}."
        yield text(emptied if search.is_open(thing) else prop.look, role=Role.NEWS)
        return
    tools = (sight.tool_of(plan, item) for item in plan.things[thing].items)
    finds = [f"\n{tool.emoji} {tool.found}" for tool in tools]
    if happening is Happening.FOUND:
        yield text(prop.look, *finds, role=Role.NEWS)
        return
    yield text(
        strong(f"🔓 {prop.opens}" if search.latch(thing) else prop.opens), *finds, role=Role.NEWS
    )
    for number, other in enumerate(plan.things):
        if other.behind == thing:
            appears = sight.prop_of(plan, number).appears
            turn = "" if plan.is_sequel else f" {tale_of(plan).turn}"
            yield text(f"✨ {appears}{turn}", role=Role.NEWS)


def _with_items(plan: ChamberPlan, search: Search) -> str:
    view = search.view
    first, *others = (sight.tool_of(plan, item) for item in view.names)
    if view.news is Happening.MADE:
        return f"{first.emoji} {first.found}"
    if others:
        return f"You can find no way to put {first.called} and {others[0].called} together."
    assert view.focus is not None
    prop = sight.prop_of(plan, view.focus)
    if prop.needs and view.names[0] in sight.tool_of(plan, prop.needs).made_of:
        return f"That is the right idea, but you need more than {first.called}."
    return first.wrong.format(thing=prop.called)


def _with_code(plan: ChamberPlan, search: Search) -> str:
    view, latch = search.view, search.latch(search.view.focus)
    assert latch
    code = f"“{sight.face_of(plan, latch).written(view.names[0])}”"
    if view.news is Happening.NEAR_MISS:
        return NEAR_MISS.format(code=code)
    if view.news is Happening.SAME_CODE:
        return f"You have tried {code} already, so that cost you nothing."
    return f"❌ {code} is not it. The lock stays shut."


def hint_shown(plan: ChamberPlan, search: Search, latch: Latch, errands: list[Act]) -> list[Block]:
    """The hint that was bought for a lock, as it applies now. A door shows its own."""
    if not latch.hint_step:
        return []
    if errands:
        return [text(f"💡 {_errand(plan, errands[0])}")]
    if search.view.focus != latch.thing:
        return [
            text(f"💡 You have all that you need for {sight.prop_of(plan, latch.thing).called}.")
        ]
    if latch.near_miss and latch.hint_step < hinting.LAST_STEP:
        twist = sight.note_of(plan, search, ClueRef(latch.thing, TWIST))
        return [text(f"💡 Your working is right. Now obey this note too. {twist.text}")]
    hint = hinting.explanation(plan, latch, latch.hint_step)
    if latch.hint_step < hinting.LAST_STEP:
        motif = sight.face_of(plan, latch).dressing.motif
        hint = f"This lock's notes are the ones that say “{motif}”. {hint}"
    return [text(f"💡 {hint}")]


def _errand(plan: ChamberPlan, act: Act) -> str:
    tools = [sight.tool_of(plan, item).called for item in act.names]
    if act.deed is Deed.COMBINE:
        return f"Try putting {tools[0]} and {tools[1]} together."
    called = sight.prop_of(plan, act.thing).called
    return f"Look at {called}, and use {tools[0]} on it." if tools else f"Look at {called}."
