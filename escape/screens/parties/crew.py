"""A crew's board, and each player's own view."""

from msgspec.structs import replace

from escape.common.wording import count, series
from escape.rules.chambers import sight
from escape.rules.chambers.plan import ChamberPlan
from escape.rules.chambers.state import Search, Side
from escape.rules.games.record import Record
from escape.rules.party import Member, Party
from escape.rules.scenery import SETTINGS
from escape.screens.chambers.crew import Names, credit_lines
from escape.screens.chambers.news import tale_of
from escape.screens.chambers.pictures import interior, place_title
from escape.screens.chambers.room import status
from escape.screens.controls import Tone
from escape.screens.game import REFRESH, crew_screen, game_screen, with_controls
from escape.screens.model import Block, Role, Screen, countdown, lines, text
from escape.screens.parties.lobby import PartyAction, company_buttons, party_button, proposed
from escape.screens.parties.shared import finale

FINDS_SHOWN = 5


def _names(party: Party) -> Names:
    return {member.seat: member.name for member in party.members}


def _clock(party: Party) -> Block:
    return text("⏳ Time is up ", countdown(party.deadline or 0), ".")


def _ending(party: Party, record: Record) -> Screen:
    (plan,), (search,) = record.game.room.chambers, record.game.searches
    members = (m for m in party.members if m.present or m.seat in search.seats)
    credits = [_part_played(plan, search, member) for member in members]
    return finale(party, game_screen(record.game, party.seconds_played(record)), credits)


def _part_played(plan: ChamberPlan, search: Search, member: Member) -> str:
    things = [credit.thing for credit in search.credits if member.seat in credit.seats]
    notes = sum(len(plan.things[thing].clues) for thing in things)
    finds = [count(notes, "note")] if notes else []
    finds += [sight.tool_of(plan, i).called for thing in things for i in plan.things[thing].items]
    opened = [sight.prop_of(plan, thing).called for thing in things if thing in plan.locks]
    sentences = [f"Found {series(finds)}."] if finds else []
    if opened:
        sentences.append(f"Opened {series(opened)}.")
    return f"👤 {member.name}: {' '.join(sentences) or 'Gave moral support.'}"


def crew_board(party: Party, record: Record) -> Screen:
    """The room, the clock, and who found what."""
    game = record.game
    if game.outcome:
        return replace(_ending(party, record), board=party.id)
    (plan,), (search,), names = game.room.chambers, game.searches, _names(party)
    finds = list(credit_lines(plan, search.credits, names))[-FINDS_SHOWN:]
    blocks = [lines(finds) if finds else text(tale_of(plan).opening, role=Role.LEAD)]
    blocks += [*_calls_for_help(plan, search, party), *proposed(party)[0], _clock(party)]
    blocks.append(text(f"👥 {series(member.name for member in party.present)}"))
    own_view = party_button(party, "Search the room", PartyAction.OWN_SCREEN, Tone.MAIN)
    setting = SETTINGS[plan.setting]
    return Screen(
        place_title(plan),
        blocks,
        [[own_view, *company_buttons(party)]],
        byline=f"Crew · {setting.emblem} {game.room.title}",
        footer=" · ".join(status(game, None)),
        colour=setting.colour,
        picture=interior(plan, search),
        board=party.id,
    )


def _calls_for_help(plan: ChamberPlan, search: Search, party: Party) -> list[Block]:
    """Each player who is waiting at a panel with nobody to read for them."""
    views = {m.name: search.seats[m.seat].view for m in party.present if m.seat in search.seats}
    read = {view.focus for view in views.values() if view.side is Side.PAGE}
    calls = [
        f"🙋 {name} needs a partner at {view.focus + 1}, {sight.prop_of(plan, view.focus).called}."
        for name, view in views.items()
        if view.side is Side.PANEL
        and view.focus is not None
        and view.focus not in read
        and not search.is_open(view.focus)
    ]
    return [lines(calls)] if calls else []


def own_view(party: Party, record: Record, member: Member | None) -> Screen:
    """One player's private screen."""
    if record.game.outcome or member is None:
        return replace(_ending(party, record), confidential=True)
    (plan,), (search,) = record.game.room.chambers, record.game.searches
    screen = crew_screen(record.game, 0, member.seat, _names(party))
    notice, agree = proposed(party)
    in_the_room = screen.picture is not None and not screen.picture.folded
    calls = _calls_for_help(plan, search, party) if in_the_room else []
    screen = replace(
        screen, blocks=[*screen.blocks, *calls, *notice, _clock(party)], confidential=True
    )
    return with_controls(screen, *(agree or ([REFRESH] if in_the_room else [])))
