"""A crew's board, and each player's own view."""

from msgspec.structs import replace

from escape.common.wording import count, series
from escape.rules.chambers import sight
from escape.rules.chambers.crew import as_seen_from
from escape.rules.chambers.plan import ChamberPlan
from escape.rules.chambers.state import Search, Side
from escape.rules.games.record import Record
from escape.rules.games.state import Game
from escape.rules.party import Member, Party
from escape.rules.rooms.model import Chamber
from escape.rules.scenery import SETTINGS
from escape.screens.chambers.crew import Names, credit_lines
from escape.screens.chambers.news import opening
from escape.screens.chambers.pictures import interior, place_title
from escape.screens.chambers.room import status
from escape.screens.controls import Tone
from escape.screens.game import REFRESH, crew_screen, game_screen, with_controls
from escape.screens.model import Block, Screen, countdown, lines, text
from escape.screens.parties.lobby import PartyAction, company_buttons, party_button, proposed
from escape.screens.parties.shared import finale

FINDS_SHOWN, MOST_NAMED = 5, 7


def _names(party: Party) -> Names:
    return {member.seat: member.name for member in party.members}


def _clock(party: Party) -> Block:
    return text("⏳ Time is up ", countdown(party.deadline or 0), ".")


def _plan_of(game: Game, search: Search) -> ChamberPlan:
    scene = game.room.scenes[search.scene]
    assert isinstance(scene, Chamber)
    return scene.plan


def _ending(party: Party, record: Record) -> Screen:
    seated = {seat for search in record.game.searches for seat in search.seats}
    members = (m for m in party.members if m.present or m.seat in seated)
    credits = [_part_played(record.game, member) for member in members]
    return finale(party, game_screen(record.game, party.seconds_played(record)), credits)


def _part_played(game: Game, member: Member) -> str:
    things = [
        (_plan_of(game, search), credit.thing)
        for search in game.searches
        for credit in search.credits
        if member.seat in credit.seats
    ]
    notes = sum(len(plan.things[n].clues) for plan, n in things)
    items = [sight.tool_of(plan, i).called for plan, n in things for i in plan.things[n].items]
    opened = [sight.prop_of(plan, n).called for plan, n in things if n in plan.locks]
    finds = [count(notes, "note")] if notes else []
    finds += items if len(items) <= MOST_NAMED else [count(len(items), "item")]
    if len(opened) > MOST_NAMED:
        opened = [count(len(opened), "lock")]
    sentences = [f"Found {series(finds)}."] if finds else []
    if opened:
        sentences.append(f"Opened {series(opened)}.")
    return f"👤 {member.name}: {' '.join(sentences) or 'Gave moral support.'}"


def crew_board(party: Party, record: Record) -> Screen:
    """The room, the clock, and who found what."""
    game = record.game
    if game.outcome:
        return replace(_ending(party, record), board=party.id)
    if (search := game.search) is None:
        return _story_board(party, game)
    plan = _plan_of(game, search)
    finds = list(credit_lines(plan, search.credits, _names(party)))[-FINDS_SHOWN:]
    blocks = [lines(finds)] if finds else list(opening(game, plan))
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


def _story_board(party: Party, game: Game) -> Screen:
    """The board while a written room is in some other scene than a chamber."""
    own_view = party_button(party, "Follow the story", PartyAction.OWN_SCREEN, Tone.MAIN)
    blocks = [
        text("This part of the story is shared, and any of you can make the next move."),
        *proposed(party)[0],
        _clock(party),
        text(f"👥 {series(member.name for member in party.present)}"),
    ]
    return Screen(
        game.here.title or game.room.title,
        blocks,
        [[own_view, *company_buttons(party)]],
        byline=f"Crew · 📖 {game.room.title}",
        colour=SETTINGS[game.room.setting].colour,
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
    game, (notice, agree) = record.game, proposed(party)
    if search := game.search:
        screen = crew_screen(game, 0, member.seat, _names(party))
        own = as_seen_from(search, member.seat)
        in_the_room = not (own.at_lock or own.view.reading)
        calls = _calls_for_help(_plan_of(game, search), search, party) if in_the_room else []
    else:
        screen, in_the_room, calls = game_screen(game, 0), True, []
    screen = replace(
        screen, blocks=[*screen.blocks, *calls, *notice, _clock(party)], confidential=True
    )
    return with_controls(screen, *(agree or ([REFRESH] if in_the_room else [])))
