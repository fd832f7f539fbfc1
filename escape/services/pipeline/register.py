"""Reading parties and challenges, and waking them when their time comes."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar, Generic, Protocol, TypeVar

from escape.common.errors import Refusal, Unreadable
from escape.rules.events import Event
from escape.services.pipeline.boards import Boards
from escape.services.pipeline.mode import Reachable
from escape.services.pipeline.referee import Referee
from escape.storage.database import Database
from escape.storage.read_cache import ReadCache, Watched

log = logging.getLogger(__name__)

ROWS_IN_A_TICK = 60  # as many heartbeats, or the closing of one class

Kept = TypeVar("Kept", bound=Event)
Loaded = TypeVar("Loaded", covariant=True)


class EventGone(Refusal):
    """A party or a challenge that cannot be brought back."""


class EventStore(Protocol[Loaded]):
    """The storage module of one kind of event."""

    STATE_ROWS: Watched

    def load(self, db: Database, event_id: int, /) -> Loaded | None: ...

    def shelve(self, db: Database, event_id: int, /) -> None: ...


class Register(ABC, Generic[Kept]):
    """The one way to an event of some kind, so that none is ever seen short of its downtime."""

    noun: ClassVar[str]
    instead: ClassVar[str]  # what to do about one that is gone
    store: EventStore[Kept]

    def __init__(self, referee: Referee, boards: Boards) -> None:
        self.referee, self.boards = referee, boards
        self.db, self.clock = referee.db, referee.clock
        self._views = ReadCache[Kept](self.db, self.store.STATE_ROWS)

    def _read(self, event_id: int) -> Kept | None:
        try:
            return self.store.load(self.db, event_id)
        except Unreadable as problem:
            log.error("Saved %s %x is unreadable: %s", self.noun, event_id, problem)
            self.store.shelve(self.db, event_id)
            return None

    def find(self, event_id: int) -> Kept | None:
        """An event with any downtime given back, even before that is saved. None if it is gone."""
        if event := self._read(event_id):
            event.make_up_downtime(self.clock())
        return event

    def _require(self, event: Kept | None) -> Kept:
        if event is None:
            raise EventGone(f"That {self.noun} is no longer kept. {self.instead}")
        return event

    def load(self, event_id: int) -> Kept:
        """An event, to read or to change and save. Raises `EventGone`."""
        return self._require(self.find(event_id))

    def view(self, event_id: int) -> Kept:
        """The same, but shared between presses, so it must not be changed."""
        event = self._views.get(event_id, None, lambda: self._require(self._read(event_id)))
        return self.load(event_id) if event.has_been_down(self.clock()) else event

    def readable(self, event_ids: Iterable[int]) -> Iterator[Kept]:
        """Those of some events that are not gone."""
        return filter(None, map(self.find, event_ids))

    def wake(self, waking: Sequence[tuple[int, int]], reachable: Reachable) -> bool:
        """Attend to a slice of some events, each given with its server. True if more may be left.

        They come in the order that they fell due, and the last are taken first, so that no
        heartbeat waits behind a backlog. An event that is cut off misses its heartbeats.
        """
        now, limit = self.clock(), self.db.changes + ROWS_IN_A_TICK
        for event in self.readable(one for one, server in reversed(waking) if reachable(server)):
            self._wake(event, now, was_down=event.beat_at >= now)
            if self.db.changes >= limit:
                return True
        return False

    @abstractmethod
    def _wake(self, event: Kept, now: float, *, was_down: bool) -> None:
        """Do what is due, or else record a heartbeat."""
