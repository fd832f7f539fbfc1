"""The one scheduler of unprompted edits to public messages. The newest state always wins.

It says which board needs drawing and with what; the front end does the drawing.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from escape.common.actor import Actor
from escape.common.days import Clock
from escape.common.errors import NeedsBot, Refusal, Unreadable
from escape.common.wording import series
from escape.screens.model import Screen
from escape.services.pipeline.mode import Mode
from escape.storage import boards
from escape.storage.boards import Spot
from escape.storage.database import Database

MERGE_SECONDS = 2.0
LONGEST_BACKOFF = 60.0
PICTURES_REMEMBERED = 4096


def require_board(actor: Actor) -> tuple[int, int]:
    """The server and channel that someone is in, once sure that a board can be kept there."""
    if actor.bot_lacks:
        raise Refusal(
            f"I need {series(actor.bot_lacks)} here to keep the board up to date. Ask a moderator "
            "to allow that, or use another channel."
        )
    if actor.server is None or actor.channel is None:
        raise NeedsBot("That needs a channel in a server that has added the bot.")
    return actor.server, actor.channel


class Ping(NamedTuple):
    """A notice for people who asked for it."""

    channel: int
    users: tuple[int, ...]
    words: str


class Retired(NamedTuple):
    """A message that is no longer a board."""

    channel: int
    message: int
    words: str = "This has moved further down the channel. ⬇️"


@dataclass
class _Pending:
    due_at: float
    shown: Screen | None = None  # what the message holds, when we can be sure
    in_flight: int = 0
    overlapped: bool = False
    failures: int = 0
    is_saved_as_stale: bool = False


class Boards:
    """Keeps each board's message in step with its party or challenge."""

    def __init__(self, db: Database, clock: Clock, modes: Mapping[str, Mode]) -> None:
        self._db, self._clock, self._modes = db, clock, modes
        self._pictures: dict[int, str] = {}  # what each board's message is sure to hold
        self.outbox: list[Ping | Retired] = []
        self._pending = {board: _Pending(clock()) for board in boards.all_stale(db)}

    def changed(self, board: int) -> None:
        """Note that a board is behind. Saved with the change, so a crash does not lose it."""
        if (pending := self._pending.get(board)) and pending.is_saved_as_stale:
            return
        with self._db.transaction():
            boards.set_stale(self._db, board, True)
            self._db.on_commit(partial(self._note_stale, board))

    def _note_stale(self, board: int) -> None:
        self._watch(board).is_saved_as_stale = True

    def _watch(self, board: int) -> _Pending:
        return self._pending.setdefault(board, _Pending(self._clock() + MERGE_SECONDS))

    def announce(self, ping: Ping) -> None:
        """Send a ping once the open transaction is saved."""
        if ping.users:
            self._db.on_commit(partial(self.outbox.append, ping))

    def withdraw(self, board: int, words: str = "This has been deleted.") -> None:
        """Blank a board's message once the open transaction is saved."""
        if (spot := boards.spot_of(self._db, board)) and spot.message:
            notice = Retired(spot.channel, spot.message, words)
            self._db.on_commit(partial(self.outbox.append, notice))

    def move(self, board: int, channel: int) -> None:
        """Have a board posted afresh in a channel, once the open transaction is saved."""
        self.withdraw(board, "This has been posted again elsewhere.")
        boards.move(self._db, board, channel)
        self.recheck(board)

    def recheck(self, board: int) -> None:
        """Have a board drawn even if nothing has changed, in case its message was deleted."""
        if pending := self._pending.get(board):
            pending.shown = None
        self.changed(board)

    def is_posted(self, board: int) -> bool:
        """Whether a board has a message, as far as we know."""
        spot = boards.spot_of(self._db, board)
        return bool(spot and spot.message)

    def note_gone(self, board: int, message: int) -> None:
        """Record that a message has been deleted, unless its board has a newer one."""
        if (spot := boards.spot_of(self._db, board)) and spot.message == message:
            boards.move(self._db, board, spot.channel)

    def set_aside(self, board: int) -> None:
        """Stop watching a board that is still behind, until its next change or a restart."""
        self._pending.pop(board, None)

    def is_current(self, board: int, message: int) -> bool:
        """Whether a message is a board's newest copy. A newer one than we knew of is adopted."""
        spot = boards.spot_of(self._db, board)
        if spot is None or spot.message == message:
            return True
        if spot.message is not None and message < spot.message:  # ids grow with time
            self.outbox.append(Retired(spot.channel, message))
            return False
        boards.set_message(self._db, board, message)
        if spot.message is not None:
            self.outbox.append(Retired(spot.channel, spot.message))
        return True

    @contextmanager
    def drawing(self, screen: Screen) -> Iterator[None]:
        """Wrap any sending of a screen, so that a board's is checked once it has arrived."""
        if screen.board is None:
            yield
            return
        pending = self._watch(screen.board)
        # Edits that are in flight together can land in either order.
        pending.overlapped = pending.in_flight > 0
        pending.in_flight += 1
        pending.shown = None
        self._pictures.pop(screen.board, None)
        try:
            yield
            pending.shown = None if pending.overlapped else screen
        finally:
            pending.in_flight -= 1

    def note_picture(self, board: int, name: str) -> None:
        """Record, while `drawing`, which picture has arrived on a board."""
        if not self._watch(board).overlapped:
            self._pictures[board] = name
        if len(self._pictures) > PICTURES_REMEMBERED:
            del self._pictures[next(iter(self._pictures))]

    def files_on(self, board: int) -> list[str]:
        """The names of the files that a board's message is sure to hold."""
        return [self._pictures[board]] if board in self._pictures else []

    def due(self) -> Iterator[int]:
        """The boards to look at now. Each is still due when it is taken, however late that is."""
        now = self._clock()
        for board in list(self._pending):
            pending = self._pending.get(board)
            if pending and pending.due_at <= now and not pending.in_flight:
                yield board

    def to_draw(self, board: int) -> tuple[Spot, Screen] | None:
        """Where a board is and what it should show, or None if it needs nothing."""
        if (spot := boards.spot_of(self._db, board)) is not None:
            try:
                screen = self._modes[spot.mode].board(board)
            except (Refusal, Unreadable):  # what it showed is gone
                screen = None
            if screen and screen != self._watch(board).shown:
                return spot, screen
        self.let_go(board)
        return None

    def drawn(self, board: int, *, failed: bool = False) -> None:
        """Hold off the next edit: for the merging time, or for longer while they keep failing."""
        pending = self._watch(board)
        pending.failures = min(pending.failures + 1, 10) if failed else 0
        wait = min(MERGE_SECONDS * 2 ** max(0, pending.failures - 1), LONGEST_BACKOFF)
        pending.due_at = self._clock() + wait

    def retime(self, seconds: float) -> None:
        """Follow a step of the clock."""
        for pending in self._pending.values():
            pending.due_at += seconds

    def let_go(self, board: int) -> None:
        """Stop watching a board until its next change."""
        boards.set_stale(self._db, board, False)
        self._pending.pop(board, None)
