"""A party's lobby, its private panels, and the buttons that all of its screens use."""

from collections.abc import Sequence
from enum import StrEnum

from escape.common.actor import Actor
from escape.common.wording import count, series
from escape.rules.events import Phase
from escape.rules.party import COOP, CREW, MOST_PLAYERS, RACE, SPLIT, Member, Party
from escape.screens.controls import Button, Tone, Value, Verb, in_rows, page_buttons, paged
from escape.screens.model import (
    BAD,
    NEUTRAL,
    Block,
    Screen,
    countdown,
    strong,
    text,
)

MODE_NAMES = {COOP: "Co-op", RACE: "Race", SPLIT: "Split clues", CREW: "Crew"}
PITCHES = {
    COOP: "One game on one message. Talk it over, and get out together.",
    RACE: "The same doors for everyone, each with their own secrets. Doors opened count first, "
    "then stars, then time.",
    CREW: "One room, and a view of it each. Search at once, share a bag and a notebook, and beat "
    "the clock. Some locks take two.",
    SPLIT: "Each of you gets clues that nobody else has, and every lock needs them all. The "
    "torch has few tries to spare, so talk.",
}
ROSTER_PAGE, MOST_LISTED = 20, 25


class PartyAction(StrEnum):
    """A party button's action. These are in buttons already sent, so they never change."""

    JOIN = "join"
    LEAVE = "leave"
    START = "start"
    PING = "ping"
    PING_ON = "ping-on"
    PING_OFF = "ping-off"
    OWN_SCREEN = "mine"
    OPTIONS = "options"
    ROSTER = "roster"
    ASK_TO_REMOVE = "remove?"
    REMOVE = "remove"
    ASK_TO_END = "end?"
    END = "end"
    REMATCH = "rematch"
    AGREE = "agree"
    ASK_TO_GIVE_UP = "quit?"
    GIVE_UP = "quit"
    CARRY_ON = "without"


def party_button(
    party: Party, label: str, action: PartyAction, tone: Tone = Tone.QUIET, about: int | None = None
) -> Button:
    """A button that acts on a party, or on the player or page that it is `about`."""
    value = Value(action) if about is None else Value(action, (about,))
    return Button(label, Verb.PARTY, value, tone, target=party.id)


def board_screen(
    party: Party, blocks: Sequence[Block], buttons: list[Button], colour: int
) -> Screen:
    """A board that shows no game."""
    title = f"{MODE_NAMES[party.mode]}: {party.title}"
    return Screen(title, blocks, [buttons], colour=colour, board=party.id)


def lobby(party: Party) -> Screen:
    """Who has joined, or why the lobby closed."""
    if party.phase is Phase.OVER:
        return board_screen(
            party,
            [text(party.farewell)],
            [party_button(party, "Open it again", PartyAction.REMATCH)],
            BAD,
        )
    names = [
        f"{member.name}{' (host)' if member.id == party.host else ''}{' 🔔' if member.ping else ''}"
        for member in party.present
    ]
    pitch = f"{PITCHES[party.mode]} You take turns." if party.take_turns else PITCHES[party.mode]
    blocks = [
        text(pitch),
        text(
            strong(f"Players: {len(names)} of {MOST_PLAYERS[party.mode]}"), f"\n{', '.join(names)}"
        ),
        *_invited(party),
        *evening(party),
        text(
            "The host starts the game, or anyone can if they go quiet. This lobby closes ",
            countdown(party.due_at or 0),
            ".",
        ),
    ]
    buttons = [
        party_button(party, "Join", PartyAction.JOIN, Tone.MAIN),
        party_button(party, "Leave", PartyAction.LEAVE),
        party_button(party, "Start", PartyAction.START, Tone.GO),
        party_button(party, "Ping me", PartyAction.PING),
        party_button(party, "Options", PartyAction.OPTIONS),
    ]
    return board_screen(party, blocks, buttons, NEUTRAL)


def _invited(party: Party) -> list[Block]:
    names = [member.name for member in party.members if member.invited]
    return [text(f"💌 Invited back: {series(names)}")] if names else []


def evening(party: Party) -> list[Block]:
    """The score over a party and those that it is a rematch of, once there is more than one."""
    played, escapes, wins = party.evening()
    if not (party.played or any(member.wins for member in party.members)):
        return []
    leaders = sorted((m for m in party.members if wins[m.id]), key=lambda m: -wins[m.id])
    scores = [f"{member.name} {count(wins[member.id], 'win')}" for member in leaders[:MOST_LISTED]]
    if played:
        scores.append(f"{escapes} of {count(played, 'escape')} together")
    return [text(f"🏆 So far: {', '.join(scores)}")]


def proposed(party: Party) -> tuple[list[Block], list[Button]]:
    """The move that waits for a second player, if one does, and the button that agrees to it."""
    if (proposal := party.proposal) is None:
        return [], []
    who = party.name_of(proposal.by)
    notice = text(
        strong(f"🙋 {who} proposes: {proposal.label}."), " It needs one more of you to agree."
    )
    return [notice], [party_button(party, "Agree", PartyAction.AGREE, Tone.GO, proposal.number)]


def give_up_question(party: Party) -> Screen:
    """The question that comes before proposing to give up."""
    yes = party_button(party, "Yes, give up", PartyAction.GIVE_UP, Tone.DANGER)
    warning = "It ends for everybody, once another player agrees or if the rest have gone quiet."
    return _question(party, "Give up?", warning, yes)


def company_buttons(party: Party) -> list[Button]:
    """The party's own buttons on a game under way. An outsider can join by pressing any."""
    if agree := proposed(party)[1]:
        return [*agree, party_button(party, "Options", PartyAction.OPTIONS)]
    return [
        party_button(party, "Join", PartyAction.JOIN),
        party_button(party, "Options", PartyAction.OPTIONS),
    ]


def invitation(party: Party) -> Screen:
    """For an outsider who pressed something."""
    buttons = [party_button(party, "Join", PartyAction.JOIN, Tone.GO)]
    blocks = [text(f"You are not in {party.name_of(party.host)}'s party yet, but there is room.")]
    return Screen("Join the party?", blocks, [buttons], confidential=True)


def options(party: Party, actor: Actor) -> Screen:
    """What one person can do about a party."""
    buttons, facts = [], [f"{party.name_of(party.host)} is the host."]
    if member := party.player(actor.id):
        facts.append(f"Pings for the start and your turn are {'on' if member.ping else 'off'}.")
        ping = (
            ("Stop pinging me", PartyAction.PING_OFF)
            if member.ping
            else ("Ping me", PartyAction.PING_ON)
        )
        buttons += [party_button(party, *ping), party_button(party, "Leave", PartyAction.LEAVE)]
        if party.game and party.phase is Phase.PLAYING:
            buttons.append(party_button(party, "Give up", PartyAction.ASK_TO_GIVE_UP))
    if party.is_run_by(actor):
        buttons += [
            party_button(party, "Remove a player", PartyAction.ROSTER),
            party_button(party, "End the party", PartyAction.ASK_TO_END, Tone.DANGER),
        ]
    return Screen("Party options", [text(" ".join(facts))], [buttons], confidential=True)


def roster(party: Party, page: int) -> Screen:
    """The players, to pick one to remove."""
    shown, page, pages = paged(party.present, page, ROSTER_PAGE)
    names = (
        party_button(party, member.name, PartyAction.ASK_TO_REMOVE, about=member.id)
        for member in shown
    )
    paging = page_buttons(Verb.PARTY, page, pages, Value(PartyAction.ROSTER))
    rows = [*in_rows(names, [5] * 4), [*paging, party_button(party, "Cancel", PartyAction.OPTIONS)]]
    return Screen("Remove a player", [text("Who?")], rows, target=party.id, confidential=True)


def _question(party: Party, title: str, warning: str, yes: Button) -> Screen:
    buttons = [party_button(party, "Cancel", PartyAction.OPTIONS), yes]
    return Screen(title, [text(warning)], [buttons], colour=BAD, confidential=True)


def remove_question(party: Party, member: Member) -> Screen:
    """The question that comes before removing someone."""
    yes = party_button(party, "Yes, remove", PartyAction.REMOVE, Tone.DANGER, member.id)
    return _question(party, f"Remove {member.name}?", "They cannot join this party again.", yes)


def end_question(party: Party) -> Screen:
    """The question that comes before ending a party."""
    yes = party_button(party, "Yes, end it", PartyAction.END, Tone.DANGER)
    return _question(party, "End the party?", "It ends for everybody.", yes)
