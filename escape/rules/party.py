"""Who is in a party, whose turn it is, and when it next needs attention."""

import math

from msgspec import Struct

from escape.common.actor import Actor
from escape.common.days import DAY
from escape.common.errors import Refusal
from escape.rules.events import QUIET_SECONDS, Event, Phase
from escape.rules.games.record import Record
from escape.rules.games.state import Outcome
from escape.rules.ranking import ranked
from escape.rules.rooms.origins import Explore, Origin, Run

COOP, RACE, SPLIT, CREW = "coop", "race", "split", "crew"
MOST_PLAYERS = {COOP: 25, RACE: 25, SPLIT: 6, CREW: 8}

LOBBY_SECONDS = 15 * 60
TURN_SECONDS = 90
IDLE_SECONDS = 14 * DAY
RACE_MINUTES = {"classic": 5, "easy": 10, "normal": 15, "hard": 25}
CHAMBER_MINUTES = {"classic": 15, "easy": 20, "normal": 30, "hard": 40}  # for a crew or a race
STORY_RACE_MINUTES = 40


class Member(Struct, omit_defaults=True):
    """Someone who has joined, and what they have done."""

    id: int
    name: str
    present: bool = True
    barred: bool = False
    ping: bool = False
    moves: int = 0
    opened: int = 0
    slips: int = 0
    hints: int = 0
    # In a race only.
    game: int | None = None
    stars: int = 0
    seconds: float = 0
    outcome: Outcome | None = None
    # In any party.
    seen_at: float = 0  # their latest press
    seat: int = 0  # what a crew's game knows them by
    invited: bool = False  # to a rematch, which they have not joined yet
    wins: int = 0  # in the earlier races of this evening


class Proposal(Struct, omit_defaults=True):
    """A move that waits for a second player's agreement."""

    by: int
    number: int  # in its Agree button, so that nobody agrees to a later one unawares
    stake: str  # another player making the same move agrees too
    label: str
    move: int | str
    is_call: bool = False
    agreed: bool = False


class Party(Event):
    """A lobby, and then one shared game or a race."""

    id: int
    server: int
    channel: int
    mode: str
    origin: Origin
    title: str  # of what will be played
    take_turns: bool
    touched_at: float
    members: list[Member]
    host: int | None
    room: str | None = None
    luck: int = 0
    game: int | None = None
    deadline: float | None = None  # of a race or a crew
    turn: int | None = None  # None lets anyone move
    turn_ends: float | None = None
    idle_turns: int = 0
    seats: list[int] = []  # who holds each hand of split clues
    log: list[tuple[int, str]] = []  # who made the latest moves
    drafting: bool = False  # the last of those only began a move
    farewell: str = ""  # why it ended, if not by being played out
    rematch: int | None = None
    # Keyed hashes of people who have since deleted their data, which must not let them back in.
    removed_tags: list[str] = []
    raced_tags: list[str] = []
    joins: int = 0  # which numbers the seats
    proposal: Proposal | None = None
    handover: list[int] = []  # whose clues to this lock were last passed on, and then to whom
    won: bool = False
    # This evening's earlier shared games.
    played: int = 0
    escapes: int = 0

    def __post_init__(self) -> None:
        if self.mode not in MOST_PLAYERS:  # so that such a save counts as damaged
            raise ValueError(f"There is no mode {self.mode!r}.")

    @property
    def present(self) -> list[Member]:
        """The players, in the order that they joined."""
        return [member for member in self.members if member.present]

    def member(self, user: int | None) -> Member | None:
        """Someone who is in the party, or has been."""
        return next((member for member in self.members if member.id == user), None)

    def player(self, user: int | None) -> Member | None:
        """Someone who is in the party now."""
        member = self.member(user)
        return member if member and member.present else None

    def is_run_by(self, actor: Actor) -> bool:
        """Whether this is its host, or a moderator."""
        return actor.moderator or actor.id == self.host

    def name_of(self, user: int | None) -> str:
        """A name to show, even for someone who has deleted their data."""
        member = self.member(user)
        return member.name if member else "Someone"

    def has_removed(self, user: int, tag: str) -> bool:
        """Whether someone, who is also known by a keyed hash, was put out for good."""
        member = self.member(user)
        return member.barred if member else tag in self.removed_tags

    def why_closed_to(self, user: int, tag: str) -> str | None:
        """Why someone cannot join, or None if they can."""
        if self.phase is Phase.OVER:
            return "This party is over."
        if self.has_removed(user, tag):
            return "You were removed from this party."
        if tag in self.raced_tags:
            return "You had your try at this race before you deleted your data."
        if len(self.present) >= MOST_PLAYERS[self.mode]:
            return f"This party is full, at {MOST_PLAYERS[self.mode]} players."
        return None

    def join(self, user: int, name: str, tag: str, now: float) -> None:
        """Add a player. Joining twice changes nothing."""
        if self.player(user) and self.phase is not Phase.OVER:
            return
        if reason := self.why_closed_to(user, tag):
            raise Refusal(f"{reason} Start another with /party.")
        if (member := self.member(user)) is None:
            self.members.append(member := Member(user, name))
        self.joins += 1
        member.present, member.invited, member.name = True, False, name
        member.seen_at, member.seat = now, member.seat or self.joins
        self.host = self.host or user

    def quiet(self, now: float) -> list[Member]:
        """The players whom the others need not wait for."""
        return [member for member in self.present if member.seen_at <= now - QUIET_SECONDS]

    def others_are_about(self, user: int, now: float) -> bool:
        """Whether anybody else could be asked."""
        return any(m.id != user and m.seen_at > now - QUIET_SECONDS for m in self.present)

    def hand_over_clues(self, user: int, others: list[int]) -> None:
        """Pass someone's clues to whichever of the others hold fewest."""
        takers = []
        for seat, holder in enumerate(self.seats):
            if holder == user:
                self.seats[seat] = min(others, key=self.seats.count)
                takers.append(self.seats[seat])
        if takers:
            self.handover = [user, *dict.fromkeys(takers)]

    def leave(self, user: int, now: float) -> None:
        """Let a player go, passing on their turn, their clues and the hosting."""
        if (member := self.player(user)) is None:
            return
        if self.turn == user:
            self.pass_turn(now)
        member.present = False
        if self.proposal and self.proposal.by == user:
            self.proposal = None
        if not (others := [other.id for other in self.present]):
            return
        if self.host == user:
            self.host = others[0]
        self.hand_over_clues(user, others)
        if len(others) == 1:
            self.turn = self.turn_ends = None

    def pass_turn(self, now: float, after: int | None = None) -> None:
        """Give the turn to the next player. After a whole round of silence, anyone may move."""
        order = [member.id for member in self.present]
        if len(order) < 2 or self.idle_turns >= len(order):
            self.turn = self.turn_ends = None
            return
        last = after or self.turn
        self.turn = order[(order.index(last) + 1) % len(order) if last in order else 0]
        self.turn_ends = now + TURN_SECONDS

    @property
    def race_is_run(self) -> bool:
        """Whether every racer has finished."""
        return self.mode == RACE and all(member.outcome for member in self.present)

    @property
    def stops_waiting_at(self) -> float | None:
        """When a race ends, if all who are left in it have not even started."""
        waiting = [member for member in self.present if not member.outcome]
        if self.mode != RACE or not 0 < len(waiting) < len(self.present):
            return None
        if any(member.game for member in waiting):
            return None
        return max(member.seen_at for member in waiting) + QUIET_SECONDS

    def seconds_played(self, record: Record) -> float:
        """A game's time, less downtime. One that was stopped late still ended at the deadline."""
        return self.seconds_between(
            record.started_at, min(record.touched_at, self.deadline or math.inf)
        )

    def standings(self) -> list[tuple[int, Member]]:
        """A race's ranks: by doors, then stars, then time."""
        racers = (member for member in self.members if member.game and not member.barred)
        return ranked(racers, lambda racer: (racer.opened, racer.stars, -round(racer.seconds)))

    def evening(self) -> tuple[int, int, dict[int, int]]:
        """The shared games played and won this evening, and each player's races won, up to now."""
        wins = {member.id: member.wins for member in self.members}
        is_played = self.phase is Phase.OVER and self.room is not None
        for rank, racer in self.standings() if is_played else ():
            wins[racer.id] += rank == 1 and racer.opened > 0
        return self.played + (is_played and self.mode != RACE), self.escapes + self.won, wins

    def invite_to(self, rematch: "Party") -> None:
        """Carry the group, its score and its removals over."""
        rematch.played, rematch.escapes, wins = self.evening()
        rematch.removed_tags = self.removed_tags
        for old in self.members:
            if (member := rematch.member(old.id)) is None:
                member = Member(old.id, old.name, present=False, barred=old.barred)
                member.invited = old.present or old.invited
                rematch.members.append(member)
            member.wins, member.ping = wins[old.id], old.ping

    @property
    def due_at(self) -> float | None:
        """When a lobby expires, a turn passes, a race ends or an idle game is closed."""
        if self.phase is Phase.OVER:
            return None
        if self.phase is Phase.LOBBY:
            return self.touched_at + LOBBY_SECONDS
        if self.deadline:
            return min(self.deadline, self.stops_waiting_at or self.deadline)
        return self.turn_ends or self.touched_at + IDLE_SECONDS

    @property
    def seconds_allowed(self) -> int:
        """How long a race or a crew has."""
        if isinstance(self.origin, Explore):
            return CHAMBER_MINUTES[self.origin.difficulty] * 60
        if isinstance(self.origin, Run):
            return RACE_MINUTES[self.origin.difficulty] * 60
        return STORY_RACE_MINUTES * 60

    @property
    def is_ticking(self) -> bool:
        if self.phase is Phase.PLAYING:
            return bool(self.deadline or self.turn_ends)
        return self.phase is Phase.LOBBY

    @property
    def wakes_at(self) -> float | None:
        """When it next needs attention, if only for a heartbeat."""
        return min(filter(None, (self.due_at, self.next_beat)), default=None)

    def make_up_downtime(self, now: float) -> None:
        if self.is_ticking:
            self.beat_at = self.beat_at or self.touched_at  # version 1 kept no heartbeat
            super().make_up_downtime(now)
        else:  # so that a clock which starts in this request has a heartbeat to start from
            self.beat_at = now

    def postpone(self, seconds: float) -> None:
        for member in self.members:
            member.seen_at += seconds
        if self.phase is Phase.LOBBY:
            self.touched_at += seconds
        if self.deadline:
            self.deadline += seconds
        if self.turn_ends:
            self.turn_ends += seconds

    def retime(self, seconds: float) -> None:
        super().retime(seconds)
        if self.phase is not Phase.LOBBY:  # whose time has been postponed already
            self.touched_at += seconds

    def forget(self, user: int, tag: str) -> None:
        """Keep no trace of someone who has left, beyond `tag` if they may not come back."""
        if (member := self.member(user)) and member.barred:
            self.removed_tags.append(tag)
        elif self.mode == RACE and self.phase is Phase.PLAYING:
            self.raced_tags.append(tag)
        self.members = [member for member in self.members if member.id != user]
        self.handover = [] if user in self.handover else self.handover
        self.log = [entry for entry in self.log if entry[0] != user]
        self.seats = [0 if holder == user else holder for holder in self.seats]
        if self.host == user:
            self.host = None
