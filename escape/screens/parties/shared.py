"""The screens of a party that shares one game."""

from collections.abc import Sequence

from msgspec.structs import replace

from escape.common.wording import count, series
from escape.rules.games.record import Record
from escape.rules.party import SPLIT, Member, Party
from escape.screens.controls import Button, Tone
from escape.screens.game import REFRESH, game_screen, with_buttons, with_controls
from escape.screens.model import (
    Block,
    Screen,
    Span,
    countdown,
    lines,
    strong,
    text,
)
from escape.screens.parties.lobby import (
    MODE_NAMES,
    MOST_LISTED,
    PartyAction,
    company_buttons,
    party_button,
)

NAMES_SHOWN = 6


def shared_board(party: Party, record: Record) -> Screen:
    """The party's public message: the game itself, or in a split party the way to one's clues."""
    screen = game_screen(record.game, record.seconds)
    if record.game.outcome:
        screen = _finale(party, screen)
    elif party.mode == SPLIT:
        how = text("Press My clue to see your clues and to answer.")
        blocks = [*screen.blocks, how, _company(party)]
        screen = replace(screen, blocks=blocks, rows=[_split_buttons(party)], prompt=None)
    else:
        screen = replace(screen, blocks=[*screen.blocks, _company(party)])
        screen = with_controls(screen, *company_buttons(party))
    return replace(screen, byline=f"{MODE_NAMES[party.mode]} · {screen.byline}", board=party.id)


def clue_screen(record: Record, clues: Sequence[str]) -> Screen:
    """A split party's lock, with the clues that one player holds."""
    screen = replace(game_screen(record.game, record.seconds), confidential=True)
    if not clues:
        return screen
    hand = lines([strong("Only you know this. Tell the others!"), *(f"🔑 {c}" for c in clues)])
    prompt = screen.prompt and replace(screen.prompt, blocks=[*screen.prompt.blocks, hand])
    return with_controls(replace(screen, blocks=[*screen.blocks, hand], prompt=prompt), REFRESH)


def _company(party: Party) -> Block:
    """Who is playing, who made the latest moves, and whose turn it is."""
    names = [member.name for member in party.present]
    if len(names) > NAMES_SHOWN:
        names[NAMES_SHOWN - 1 :] = [f"{len(names) - NAMES_SHOWN + 1} more"]
    pieces: list[str | Span] = [f"👥 {series(names)}"]
    pieces += [f"\n↳ {party.name_of(user)}: {move}" for user, move in party.log]
    if party.turn and party.turn_ends:
        turn = strong(f"{party.name_of(party.turn)}'s turn")
        pieces += ["\n", turn, ", passing on ", countdown(party.turn_ends)]
    elif party.take_turns and len(names) > 1:
        pieces.append("\nIt has gone quiet, so anyone may move.")
    return text(*pieces)


def _split_buttons(party: Party) -> list[Button]:
    """The buttons on a split party's board."""
    return [
        party_button(party, "My clue", PartyAction.OWN_SCREEN, Tone.MAIN),
        party_button(party, "Options", PartyAction.OPTIONS),
    ]


def _finale(party: Party, ending: Screen) -> Screen:
    """A shared game's end screen, with what each player did."""
    members = [member for member in party.members if member.present or member.moves]
    members.sort(key=lambda member: (member.opened, member.moves), reverse=True)
    blocks = [text(party.farewell)] if party.farewell else []
    credits = [
        _contribution(member) for member in members[:MOST_LISTED] if member.moves or member.hints
    ]
    if others := [m.name for m in members[:MOST_LISTED] if not (m.moves or m.hints)]:
        credits.append(f"💬 Moral support: {series(others)}")
    blocks += ending.blocks
    if credits:
        blocks.append(lines(credits))
    rematch = party_button(party, "Rematch", PartyAction.REMATCH, Tone.GO)
    return with_buttons(replace(ending, blocks=blocks), rematch)


def _contribution(member: Member) -> str:
    deeds = [count(member.moves, "move")] if member.moves else []
    deeds += [f"{member.opened} opened"] if member.opened else []
    deeds += [count(n, noun) for n, noun in ((member.slips, "slip"), (member.hints, "hint")) if n]
    return f"👤 {member.name}: {', '.join(deeds)}"
