"""What a crew adds to a chamber's screens: locks for two, and who found what."""

from collections.abc import Iterator, Mapping, Sequence

from escape.common.wording import series
from escape.rules.chambers import sight
from escape.rules.chambers.plan import ChamberPlan, ItemLock
from escape.rules.chambers.relays import STEPS
from escape.rules.chambers.state import Act, Credit, Deed, Latch, RelayState, Search, Side
from escape.screens.chambers import controls
from escape.screens.controls import Tone
from escape.screens.model import Block, Role, strong, text
from escape.screens.parts import Stage

Names = Mapping[int, str]  # by seat

ROLES = {
    Side.PANEL: "This lock takes two, and you have the panel. Ask somebody to look at {thing} too: "
    "they will get its instructions. Stay here, and tell them what you see.",
    Side.PAGE: "This lock takes two, and you have the instructions. Ask whoever has the panel what "
    "they see. After each of their tries, press Next page.",
    Side.BOTH: "This lock takes two, but nobody else is about, so you can see both halves.",
}


def relay_stage(
    plan: ChamberPlan, search: Search, latch: Latch, state: RelayState, names: Names
) -> Stage:
    """One side of a lock for two. Neither goes into the notebook."""
    relay, prop, side = (
        sight.relay_of(plan, latch.thing),
        sight.prop_of(plan, latch.thing),
        search.view.side,
    )
    is_understood = state.done and side is not Side.BOTH
    blocks, rows = [] if is_understood else [text(ROLES[side].format(thing=prop.called))], []
    if side is not Side.BOTH:
        blocks.append(text(_who_is_at(search, latch.thing, side, names), role=Role.LOG))
    if side is not Side.PAGE:
        blocks.append(text(strong(f"🎛️ Panel {state.round}"), f"\n{relay.panel_text(state.panel)}"))
        pulls = (
            (name, Act(Deed.PULL, names=(str(place),), round=state.round))
            for place, name in enumerate(relay.keys(state.panel))
        )
        rows.append([controls.act_button(name, pull, Tone.MAIN) for name, pull in pulls])
    if side is not Side.PANEL:
        words, table = relay.page_text(state.page)
        blocks.append(text(strong(f"📖 Instructions for panel {state.round}"), f"\n{words}"))
        if table:
            blocks.append(text(table.as_text(), role=Role.CODE))
    again = controls.act_button(
        "Next page" if side is Side.PAGE else "Look again", Act(Deed.LOOK, latch.thing)
    )
    return Stage(
        f"{prop.name}: step {state.done + 1} of {STEPS}",
        blocks,
        [*rows, *controls.thing_select(plan, search)],
        controls=[again, controls.BACK],
    )


def _who_is_at(search: Search, thing: int, side: Side, names: Names) -> str:
    here = {n: seat.view for n, seat in search.seats.items() if seat.view.focus == thing}
    here = {n: view for n, view in here.items() if n in names and not view.reading}
    readers = [names[n] for n, view in here.items() if view.side is Side.PAGE]
    if side is Side.PANEL:
        return f"Reading for you: {series(readers) or 'nobody yet'}."
    operators = [names[n] for n, view in here.items() if view.side is not Side.PAGE]
    if not operators:
        return "Nobody is at the panel. To take it yourself, press Back and look again."
    spare = " One reader is enough, so one of you can search on." if len(readers) > 1 else ""
    return f"At the panel: {series(operators)}. Reading: {series(readers)}.{spare}"


def who(credit: Credit, names: Names) -> str:
    """The players behind a find."""
    return series(names.get(seat, "Someone") for seat in credit.seats)


def credit_lines(plan: ChamberPlan, credits: Sequence[Credit], names: Names) -> Iterator[str]:
    """A line for each find, and one for anything that it brought into the room."""
    for credit in credits:
        thing, called = plan.things[credit.thing], sight.prop_of(plan, credit.thing).called
        finds = "".join(sight.tool_of(plan, item).emoji for item in thing.items)
        if thing.clues:
            finds = f"📓{finds}"
        if credit.thing in plan.locks:
            yield f"🔓 {who(credit, names)} opened {called}. {finds}".rstrip()
        elif isinstance(thing.lock, ItemLock):
            item = sight.tool_of(plan, thing.lock.item).called
            yield f"🔍 {who(credit, names)} used {item} on {called}. {finds}".rstrip()
        else:
            yield f"🔍 {who(credit, names)} searched {called}. {finds}".rstrip()
        new = [n for n, other in enumerate(plan.things) if other.behind == credit.thing]
        if new:
            named = series(sight.prop_of(plan, number).called for number in new)
            yield f"✨ Something new has appeared: {named}."


def catching_up(plan: ChamberPlan, search: Search, seat: int, names: Names) -> list[Block]:
    """What the others have done since a player's press before last."""
    since = search.seats[seat].heard_before if seat in search.seats else 0
    others = [credit for credit in search.credits[since:] if credit.seats[0] != seat]
    told = list(credit_lines(plan, others, names))[-3:]
    return [text("\n".join(told), role=Role.LOG)] if told else []


def credited_notes(plan: ChamberPlan, search: Search, names: Names) -> list[sight.Note]:
    """The notebook, with each note's finder if it has been a crew's."""
    notes = sight.notebook(plan, search)
    if not names:
        return notes
    finders = {clue: who(c, names) for c in search.credits for clue in plan.things[c.thing].clues}
    return [
        note._replace(text=f"({finders[clue]}) {note.text}")
        for clue, note in zip(search.notebook, notes, strict=True)
    ]


def credited_items(plan: ChamberPlan, search: Search, names: Names) -> dict[str, str]:
    """Who found each item."""
    return {item: who(c, names) for c in search.credits for item in plan.things[c.thing].items}
