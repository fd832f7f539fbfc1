"""Who is in a party, whose turn it is, and when it next needs attention.

A party is read from the database for each request, changed, and saved. Its shape is part of the
storage format.
"""

from msgspec import Struct

from escape.common.days import DAY
from escape.common.errors import Refusal
from escape.rules.events import Phase
from escape.rules.games.state import Outcome

COOP, RACE, SPLIT = "coop", "race", "split"
MOST_PLAYERS = {COOP: 25, RACE: 25, SPLIT: 6}

LOBBY_SECONDS = 15 * 60
TURN_SECONDS = 90
IDLE_SECONDS = 14 * DAY
RACE_MINUTES = {"classic": 5, "easy": 10, "normal": 15, "hard": 25}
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


class Party(Struct, omit_defaults=True):
    """A lobby, and then one shared game or a race."""

    id: int
    server: int
    channel: int
    mode: str
    origin: str
    title: str  # of what will be played
    take_turns: bool
    touched_at: float
    members: list[Member]
    host: int | None
    phase: Phase = Phase.LOBBY
    room: str | None = None
    luck: int = 0
    game: int | None = None
    deadline: float | None = None  # of a race
    turn: int | None = None  # None lets anyone move
    turn_ends: float | None = None
    idle_turns: int = 0
    seats: list[int] = []  # who holds each hand of split clues
    log: list[tuple[int, str]] = []  # who made the latest moves
    drafting: bool = False  # the last of those only began a move
    farewell: str = ""  # why it ended, if not by being played out
    rematch: int | None = None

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

    def name_of(self, user: int | None) -> str:
        """A name to show, even for someone who has deleted their data."""
        member = self.member(user)
        return member.name if member else "Someone"

    def why_closed_to(self, user: int) -> str | None:
        """Why someone cannot join, or None if they can."""
        member = self.member(user)
        if self.phase is Phase.OVER:
            return "This party is over."
        if member and member.barred:
            return "You were removed from this party."
        if len(self.present) >= MOST_PLAYERS[self.mode]:
            return f"This party is full, at {MOST_PLAYERS[self.mode]} players."
        if self.mode == SPLIT and self.phase is Phase.PLAYING:
            return "This party's clues are all dealt."
        return None

    def join(self, user: int, name: str) -> None:
        """Add a player. Joining twice changes nothing."""
        if self.player(user) and self.phase is not Phase.OVER:
            return
        if reason := self.why_closed_to(user):
            raise Refusal(f"{reason} Start another with /party.")
        if member := self.member(user):
            member.present, member.name = True, name
        else:
            self.members.append(Member(user, name))

    def leave(self, user: int, now: float) -> None:
        """Let a player go, passing on their turn, their clues and the hosting."""
        if (member := self.player(user)) is None:
            return
        if self.turn == user:
            self.pass_turn(now)
        member.present = False
        if not (others := [other.id for other in self.present]):
            return
        if self.host == user:
            self.host = others[0]
        for seat, holder in enumerate(self.seats):
            if holder == user:
                self.seats[seat] = min(others, key=self.seats.count)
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
    def due_at(self) -> float | None:
        """When a lobby expires, a turn passes, a race ends or an idle game is closed."""
        if self.phase is Phase.OVER:
            return None
        if self.phase is Phase.LOBBY:
            return self.touched_at + LOBBY_SECONDS
        return self.deadline or self.turn_ends or self.touched_at + IDLE_SECONDS

    def forget(self, user: int) -> None:
        """Keep no trace of someone who has left."""
        self.members = [member for member in self.members if member.id != user]
        self.log = [entry for entry in self.log if entry[0] != user]
        self.seats = [0 if holder == user else holder for holder in self.seats]
        if self.host == user:
            self.host = None
