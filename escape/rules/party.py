"""Who is in a party, whose turn it is, and when it next needs attention."""

from msgspec import Struct

from escape.common.actor import Actor
from escape.common.days import DAY
from escape.common.errors import Refusal
from escape.rules.events import Event, Phase
from escape.rules.games.state import Outcome
from escape.rules.rooms.origins import Origin, Run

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
    deadline: float | None = None  # of a race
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
        if self.mode == SPLIT and self.phase is Phase.PLAYING:
            return "This party's clues are all dealt."
        return None

    def join(self, user: int, name: str, tag: str) -> None:
        """Add a player. Joining twice changes nothing."""
        if self.player(user) and self.phase is not Phase.OVER:
            return
        if reason := self.why_closed_to(user, tag):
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

    @property
    def race_seconds(self) -> int:
        """How long a race lasts."""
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
        if self.phase is Phase.LOBBY:
            self.touched_at += seconds
        if self.deadline:
            self.deadline += seconds
        if self.turn_ends:
            self.turn_ends += seconds

    def forget(self, user: int, tag: str) -> None:
        """Keep no trace of someone who has left, beyond `tag` if they may not come back."""
        if (member := self.member(user)) and member.barred:
            self.removed_tags.append(tag)
        elif self.mode == RACE and self.phase is Phase.PLAYING:
            self.raced_tags.append(tag)
        self.members = [member for member in self.members if member.id != user]
        self.log = [entry for entry in self.log if entry[0] != user]
        self.seats = [0 if holder == user else holder for holder in self.seats]
        if self.host == user:
            self.host = None
