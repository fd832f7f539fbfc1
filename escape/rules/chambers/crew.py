"""One chamber, searched by several players at once.

Each has a seat with their own view, so that presses on different things never conflict. A move is
made on the search as its player sees it, and then their view is put back in their seat.
"""

from typing import NamedTuple

from msgspec.structs import replace

from escape.rules.chambers import sight
from escape.rules.chambers.plan import ChamberPlan, RelayLock
from escape.rules.chambers.searching import next_round
from escape.rules.chambers.state import Credit, Happening, Latch, Search, Seat, Side, Viewpoint
from escape.rules.events import QUIET_SECONDS

_NEWCOMER = Seat()
OVERTAKEN = Viewpoint(Happening.OVERTAKEN)


class Company(NamedTuple):
    """Who is pressing, and who else could be."""

    seat: int
    mates: tuple[int, ...]
    now: float
    since: float  # the game's start, from which a player who has not pressed yet is waited for


def seat_of(search: Search, seat: int) -> Seat:
    """A player's own part of a search."""
    return search.seats.get(seat, _NEWCOMER)


def as_seen_from(search: Search, seat: int) -> Search:
    """The search with one player's view and unfinished codes."""
    own = seat_of(search, seat)
    drafts = own.drafts or ("",) * len(search.latches)
    latches = [
        replace(latch, draft=draft) for latch, draft in zip(search.latches, drafts, strict=True)
    ]
    search = replace(search, view=own.view, latches=tuple(latches))
    if (latch := search.at_lock) and latch.relay:
        at_panel = own.view.side is not Side.PAGE
        if at_panel and latch.relay.operator != seat:  # somebody took over while they were away
            return replace(search, view=OVERTAKEN)
    return search


def view_when_late(search: Search, seat: int) -> Viewpoint:
    """What a player sees after a needless press. One who read for a lock shares its opening."""
    focus = search.view.focus
    helped = any(credit.thing == focus and seat in credit.seats for credit in search.credits)
    if helped and search.view.side is Side.PAGE:
        return Viewpoint(Happening.OPENED, focus=focus)
    return replace(OVERTAKEN, focus=focus if search.at_lock else None)


def take_back(plan: ChamberPlan, before: Search, after: Search, company: Company) -> Search:
    """The search after a move, with its player's view in their seat and any find credited."""
    if (latch := after.at_lock) and latch.relay:
        was_reading = before.view.focus == latch.thing and before.view.side is Side.PAGE
        after = _take_a_side(plan, after, latch, company, was_reading=was_reading)
    view, credits = after.view, after.credits
    if view.focus is not None and _is_spent_by(plan, before, after, view.focus):
        relay = (latch := after.latch(view.focus)) and latch.relay
        # Including a reader who called out the last step and has already moved on.
        readers = [seat for seat in relay.saw_page if seat != company.seat] if relay else []
        credits = (*credits, Credit(view.focus, (company.seat, *readers)))
    own = seat_of(after, company.seat)
    drafts = tuple([latch.draft for latch in after.latches])
    own = Seat(view, drafts, own.presses + 1, company.now, len(credits), own.heard)
    return replace(after, seats={**after.seats, company.seat: own}, credits=credits)


def retimed(search: Search, seconds: float) -> Search:
    """The search after a step of the system's clock, which must make nobody seem quiet."""
    seats = {n: replace(s, at=s.at + seconds) if s.at else s for n, s in search.seats.items()}
    return replace(search, seats=seats)


def _is_spent_by(plan: ChamberPlan, before: Search, after: Search, thing: int) -> bool:
    was, now = (thing in s.seen and not sight.is_shut(plan, s, thing) for s in (before, after))
    return now and not was


def _active(search: Search, company: Company) -> list[int]:
    recent = company.now - QUIET_SECONDS
    return [mate for mate in company.mates if (seat_of(search, mate).at or company.since) > recent]


def _is_at_the_panel(search: Search, seat: int, thing: int) -> bool:
    view = seat_of(search, seat).view
    return view.focus == thing and view.side is not Side.PAGE


def _take_a_side(
    plan: ChamberPlan, search: Search, latch: Latch, company: Company, *, was_reading: bool
) -> Search:
    """The first to come works the panel, and others read. Somebody who is alone does both.

    A reader stays one until they walk away, or turning a page could swap the two mid-sentence.
    """
    state, seat, lock = latch.relay, company.seat, plan.things[latch.thing].lock
    assert state and isinstance(lock, RelayLock)
    active = _active(search, company)
    # Whoever waits at a panel has nothing to press, so a newcomer first tries reading for them.
    about = active if was_reading or seat in state.saw_page else company.mates
    is_manned = any(
        mate == state.operator and _is_at_the_panel(search, mate, latch.thing) for mate in about
    )
    if not (active or is_manned):
        side = Side.BOTH
    elif was_reading or is_manned:
        side = Side.PAGE
    else:
        side = Side.PANEL
    saw_panel, saw_page = {*state.saw_panel}, {*state.saw_page}
    if side is not Side.BOTH and seat in (other := saw_page if side is Side.PANEL else saw_panel):
        other.remove(seat)
        state = next_round(lock, state)  # or changing sides would show one player both halves
    if side is not Side.PAGE:
        saw_panel.add(seat)
        state = replace(state, operator=seat)
    if side is not Side.PANEL:
        saw_page.add(seat)
    state = replace(state, saw_panel=tuple(sorted(saw_panel)), saw_page=tuple(sorted(saw_page)))
    return search.with_latch(replace(latch, relay=state), view=replace(search.view, side=side))
