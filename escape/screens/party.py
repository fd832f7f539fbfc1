"""What a party shows: its lobby, its board and its private panels."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec.structs import replace

from escape.common.actor import Actor
from escape.common.wording import count, duration, series
from escape.rules.events import Phase
from escape.rules.games.state import Outcome
from escape.rules.party import COOP, MOST_PLAYERS, RACE, SPLIT, Member, Party
from escape.rules.ranking import place, ranked
from escape.rules.rooms.model import Room
from escape.screens.game import with_buttons
from escape.screens.model import (
    BAD,
    GOOD,
    NEUTRAL,
    Block,
    Button,
    Screen,
    Span,
    Tone,
    Verb,
    countdown,
    lines,
    page_buttons,
    paged,
    strong,
    text,
)
from escape.screens.parts import in_rows

MODE_NAMES = {COOP: "Co-op", RACE: "Race", SPLIT: "Split clues"}
PITCHES = {
    COOP: "One game on one message. Talk it over, and get out together.",
    RACE: "The same doors for everyone, each with their own secrets. Doors opened count first, "
    "then stars.",
    SPLIT: "Each of you gets clues that nobody else has, and every lock needs them all. Wrong "
    "tries burn the torch, so talk.",
}
NAMES_SHOWN, ROSTER_PAGE, MOST_LISTED = 6, 20, 25


class Do(StrEnum):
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


def _button(party: Party, label: str, action: str, tone: Tone = Tone.QUIET) -> Button:
    return Button(label, Verb.PARTY, action, tone, target=party.id)


def _board(party: Party, blocks: Sequence[Block], buttons: list[Button], colour: int) -> Screen:
    title = f"{MODE_NAMES[party.mode]}: {party.title}"
    return Screen(title, blocks, [buttons], colour=colour, board=party.id)


def lobby(party: Party) -> Screen:
    """Who has joined, or why the lobby closed."""
    if party.phase is Phase.OVER:
        return _board(
            party, [text(party.farewell)], [_button(party, "Open it again", Do.REMATCH)], BAD
        )
    names = [
        f"{member.name}{' (host)' * (member.id == party.host)}{' 🔔' * member.ping}"
        for member in party.present
    ]
    pitch = PITCHES[party.mode] + " You take turns." * party.take_turns
    blocks = [
        text(pitch),
        text(
            strong(f"Players: {len(names)} of {MOST_PLAYERS[party.mode]}"), f"\n{', '.join(names)}"
        ),
        text("The host starts the game. This lobby closes ", countdown(party.due_at or 0), "."),
    ]
    buttons = [
        _button(party, "Join", Do.JOIN, Tone.MAIN),
        _button(party, "Leave", Do.LEAVE),
        _button(party, "Start", Do.START, Tone.GO),
        _button(party, "Ping me", Do.PING),
        _button(party, "Options", Do.OPTIONS),
    ]
    return _board(party, blocks, buttons, NEUTRAL)


def company(party: Party) -> Block:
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


def company_buttons(party: Party) -> list[Button]:
    """The party's own buttons on a game under way."""
    return [_button(party, "Join", Do.JOIN), _button(party, "Options", Do.OPTIONS)]


def split_buttons(party: Party) -> list[Button]:
    """The buttons on a split party's board."""
    return [
        _button(party, "My clue", Do.OWN_SCREEN, Tone.MAIN),
        _button(party, "Options", Do.OPTIONS),
    ]


def finale(party: Party, ending: Screen) -> Screen:
    """A shared game's end screen, with what each player did."""
    members = [member for member in party.members if member.present or member.moves]
    members.sort(key=lambda member: (member.opened, member.moves), reverse=True)
    blocks = [text(party.farewell)] if party.farewell else []
    credits = [
        _contribution(member) for member in members[:MOST_LISTED] if member.moves or member.hints
    ]
    if others := [m.name for m in members[:MOST_LISTED] if not (m.moves or m.hints)]:
        credits.append(f"💬 Moral support: {series(others)}")
    blocks += [*ending.blocks, *[lines(credits)] * bool(credits)]
    rematch = _button(party, "Rematch", Do.REMATCH, Tone.GO)
    return with_buttons(replace(ending, blocks=blocks), rematch)


def _contribution(member: Member) -> str:
    deeds = [count(member.moves, "move")] if member.moves else []
    deeds += [f"{member.opened} opened"] if member.opened else []
    deeds += [count(n, noun) for n, noun in ((member.slips, "slip"), (member.hints, "hint")) if n]
    return f"👤 {member.name}: {', '.join(deeds)}"


def race_board(party: Party, room: Room) -> Screen:
    """Progress while the race is on, and then the podium."""
    over = party.phase is Phase.OVER
    racers = sorted(
        (m for m in party.members if m.game and not m.barred), key=lambda member: member.seconds
    )
    rows = []
    for rank, racer in ranked(racers, lambda racer: (racer.opened, racer.stars))[:MOST_LISTED]:
        sign = place(rank) if over and racer.opened else _sign(racer)
        rows.append(f"{sign} {racer.name} · {_progress(racer, room)}")
    absent = "did not start" if over else "not started"
    rows += [f"💤 {member.name} · {absent}" for member in party.present if not member.game]
    blocks = [lines(rows)] if rows else []
    if over:
        blocks.append(text(f"{party.farewell} Ranked by doors opened, then stars.".lstrip()))
        buttons = [
            _button(party, "Rematch", Do.REMATCH, Tone.GO),
            _button(party, "My game", Do.OWN_SCREEN),
        ]
    else:
        blocks.append(
            text(
                "Press My game to play. The race ends ",
                countdown(party.deadline or 0),
                ".",
            )
        )
        buttons = [_button(party, "My game", Do.OWN_SCREEN, Tone.MAIN), *company_buttons(party)]
    return _board(party, blocks, buttons, GOOD if over else NEUTRAL)


def _sign(racer: Member) -> str:
    return {None: "🏃", Outcome.WON: "🏁"}.get(racer.outcome, "🛑")


def _progress(racer: Member, room: Room) -> str:
    done = f"{racer.opened} solved"
    if room.difficulty:
        done = f"{'▰' * racer.opened}{'▱' * (len(room.doors) - racer.opened)}"
    took = f" · {duration(racer.seconds)}" if racer.outcome is Outcome.WON else ""
    return f"{done} · {racer.stars} ★{took}"


def invitation(party: Party) -> Screen:
    """For an outsider who pressed something."""
    buttons = [_button(party, "Join", Do.JOIN, Tone.GO)]
    blocks = [text(f"You are not in {party.name_of(party.host)}'s party yet, but there is room.")]
    return Screen("Join the party?", blocks, [buttons], confidential=True)


def options(party: Party, actor: Actor) -> Screen:
    """What one person can do about a party."""
    buttons, facts = [], [f"{party.name_of(party.host)} is the host."]
    if member := party.player(actor.id):
        facts.append(f"Pings for the start and your turn are {'on' if member.ping else 'off'}.")
        ping = ("Stop pinging me", Do.PING_OFF) if member.ping else ("Ping me", Do.PING_ON)
        buttons += [_button(party, *ping), _button(party, "Leave", Do.LEAVE)]
    if actor.moderator or actor.id == party.host:
        buttons += [
            _button(party, "Remove a player", f"{Do.ROSTER} 0"),
            _button(party, "End the party", Do.ASK_TO_END, Tone.DANGER),
        ]
    return Screen("Party options", [text(" ".join(facts))], [buttons], confidential=True)


def roster(party: Party, page: int) -> Screen:
    """The players, to pick one to remove."""
    shown, page, pages = paged(party.present, page, ROSTER_PAGE)
    names = (_button(party, member.name, f"{Do.ASK_TO_REMOVE} {member.id}") for member in shown)
    paging = page_buttons(Verb.PARTY, page, pages, f"{Do.ROSTER} ")
    rows = [*in_rows(names, [5] * 4), [*paging, _button(party, "Cancel", Do.OPTIONS)]]
    return Screen("Remove a player", [text("Who?")], rows, target=party.id, confidential=True)


def _question(party: Party, title: str, warning: str, yes: str, action: str) -> Screen:
    buttons = [_button(party, "Cancel", Do.OPTIONS), _button(party, yes, action, Tone.DANGER)]
    return Screen(title, [text(warning)], [buttons], colour=BAD, confidential=True)


def remove_question(party: Party, member: Member) -> Screen:
    """The question that comes before removing someone."""
    warning, action = "They cannot join this party again.", f"{Do.REMOVE} {member.id}"
    return _question(party, f"Remove {member.name}?", warning, "Yes, remove", action)


def end_question(party: Party) -> Screen:
    """The question that comes before ending a party."""
    return _question(party, "End the party?", "It ends for everybody.", "Yes, end it", Do.END)
