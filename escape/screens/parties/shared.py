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
    evening,
    party_button,
    proposed,
)

NAMES_SHOWN = 6


def shared_board(party: Party, record: Record) -> Screen:
    """The party's public message: the game itself, or in a split party the way to one's clues."""
    screen = game_screen(record.game, record.seconds)
    if record.game.outcome:
        screen = finale(party, screen, _contributions(party))
    elif party.mode == SPLIT:
        how = text("Press My clue to see your clues and to answer.")
        blocks = [*screen.blocks, how, *_handover(party), _company(party), *proposed(party)[0]]
        screen = replace(screen, blocks=blocks, rows=[_split_buttons(party)], prompt=None)
    else:
        screen = replace(screen, blocks=[*screen.blocks, _company(party), *proposed(party)[0]])
        screen = with_controls(screen, *company_buttons(party))
    return replace(screen, byline=f"{MODE_NAMES[party.mode]} · {screen.byline}", board=party.id)


def clue_screen(
    party: Party, record: Record, clues: Sequence[str], quiet: Sequence[Member]
) -> Screen:
    """A split party's lock, with the clues that one player holds and any `quiet` holder of more."""
    screen = replace(game_screen(record.game, record.seconds), confidential=True)
    if record.game.outcome:
        return screen
    hand = lines([strong("Only you know this. Tell the others!"), *(f"🔑 {c}" for c in clues)])
    if not clues:
        hand = text(
            "You hold no clue to this lock, but you can help. You are dealt in at the next."
        )
    prompt = screen.prompt and replace(screen.prompt, blocks=[*screen.prompt.blocks, hand])
    screen = replace(screen, blocks=[*screen.blocks, *_handover(party), hand], prompt=prompt)
    without = (
        party_button(
            party, f"Carry on without {member.name}", PartyAction.CARRY_ON, about=member.id
        )
        for member in quiet[:1]
    )
    return with_controls(screen, REFRESH, *without)


def _handover(party: Party) -> list[Block]:
    if not party.handover:
        return []
    giver, *takers = map(party.name_of, party.handover)
    return [text(strong(f"🔑 {series(takers)} must look again: they now hold {giver}'s clues."))]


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
        *company_buttons(party),
    ]


def finale(party: Party, ending: Screen, credits: Sequence[str]) -> Screen:
    """A shared game's end screen, with what each player did."""
    blocks = [text(party.farewell)] if party.farewell else []
    blocks += ending.blocks
    if credits:
        blocks.append(lines(credits))
    rematch = party_button(party, "Rematch", PartyAction.REMATCH, Tone.GO)
    return with_buttons(replace(ending, blocks=[*blocks, *evening(party)]), rematch)


def _contributions(party: Party) -> list[str]:
    members = [member for member in party.members if member.present or member.moves]
    members.sort(key=lambda member: (member.opened, member.moves), reverse=True)
    credits = [_contribution(m) for m in members[:MOST_LISTED] if m.moves or m.hints]
    if others := [m.name for m in members[:MOST_LISTED] if not (m.moves or m.hints)]:
        credits.append(f"💬 Moral support: {series(others)}")
    return credits


def _contribution(member: Member) -> str:
    deeds = [count(member.moves, "move")] if member.moves else []
    deeds += [f"{member.opened} opened"] if member.opened else []
    deeds += [count(n, noun) for n, noun in ((member.slips, "slip"), (member.hints, "hint")) if n]
    return f"👤 {member.name}: {', '.join(deeds)}"
