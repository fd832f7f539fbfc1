"""The games in memory. The database is only what brings them back."""

import logging
from collections.abc import Iterable

from escape.common.errors import Refusal, Unreadable
from escape.rules.games.record import Record
from escape.storage.games import GameStore

log = logging.getLogger(__name__)

IDLE_SECONDS = 15 * 60
SOLO = "solo"


class GameGone(Refusal):
    """A game that cannot be brought back."""


class LiveGames:
    """Open games: solo ones by user id, and all of them by game id."""

    def __init__(self, store: GameStore) -> None:
        self._store = store
        self._by_user: dict[int | None, Record] = {}
        self._by_id: dict[int, Record] = {}

    def __len__(self) -> int:
        return len(self._by_id)

    def get(self, game_id: int) -> Record:
        """The game with this id, read back in if it had gone idle."""
        if record := self._by_id.get(game_id):
            return record
        try:
            record = self._store.load(game_id)
        except Unreadable as problem:
            log.error("Saved game %x is unreadable: %s", game_id, problem)
            raise GameGone(
                "Sorry, that game's save is damaged and cannot be read. "
                "Start a new game with /escape."
            ) from problem
        if record is None:
            raise GameGone("That game is no longer kept. Start a new one with /escape.")
        self.put(record)
        return record

    def solo_id(self, user: int) -> int | None:
        """The id of a user's open solo game."""
        record = self._by_user.get(user)
        return record.id if record else self._store.open_solo(user)

    def put(self, record: Record) -> None:
        """Take a saved state as the live one. A finished game leaves memory."""
        if record.game.outcome:
            self.drop([record.id])
            return
        self._by_id[record.id] = record
        if record.mode == SOLO:
            self._by_user[record.owner] = record

    def drop(self, game_ids: Iterable[int]) -> None:
        """Let games leave memory."""
        for game_id in game_ids:
            record = self._by_id.pop(game_id, None)
            if record and self._by_user.get(record.owner) is record:
                del self._by_user[record.owner]

    def drop_idle(self, now: float) -> None:
        """Let go of the games that nobody has moved in lately."""
        self.drop([r.id for r in self._by_id.values() if r.touched_at < now - IDLE_SECONDS])
