"""Saved games and their moves."""

from escape.rules.games.record import LoggedMove, Record
from escape.rules.rooms.origins import write_origin
from escape.storage import codec
from escape.storage.database import Database
from escape.storage.rooms import RoomStore
from escape.storage.servers import note_server


class GameStore:
    """Reads and writes games. The caller holds the transaction."""

    def __init__(self, db: Database, rooms: RoomStore) -> None:
        self._db, self._rooms = db, rooms

    def add(self, record: Record) -> None:
        """Save a new game, whose room is saved already."""
        note_server(self._db, record.server)
        self._db.run(
            "INSERT INTO games (id, mode, owner, server, started_at, touched_at, turn, nonce, room,"
            " version, state, private, origin, event, day)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(record.id, record.mode, record.owner, record.server),
                *(record.started_at, record.touched_at, record.turn, record.nonce),
                *(record.game.room.id, *codec.dump(record.game), record.private),
                *(write_origin(record.origin) if record.origin else "", record.event, record.day),
            ),
        )
        if record.game.outcome:  # a story can end before it asks for anything
            self.close(record.id, record.started_at)

    def save(self, record: Record, move: LoggedMove) -> None:
        """Save a game and the move that led to it."""
        self._db.run(
            "UPDATE games SET touched_at = ?, turn = ?, nonce = ?, version = ?, state = ?"
            " WHERE id = ?",
            (
                record.touched_at,
                record.turn,
                record.nonce,
                *codec.dump(record.game),
                record.id,
            ),
        )
        self._db.run(
            "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(record.id, record.turn, move.player, move.at),
                *(move.scene, move.action, move.value, move.slip),
            ),
        )
        if record.game.outcome:
            self.close(record.id, record.touched_at)

    def close(self, game_id: int, now: float) -> None:
        """Mark a game as no longer open."""
        self._db.run("UPDATE games SET ended_at = ? WHERE id = ?", (now, game_id))

    def load(self, game_id: int) -> Record | None:
        """The game with this id, if it is still kept. Raises `Unreadable`."""
        rows = self._db.run(
            "SELECT id, mode, owner, server, started_at, touched_at, turn, nonce, room, version,"
            " CAST(state AS BLOB), private, origin, event, day FROM games WHERE id = ?",
            (game_id,),
        )
        if not rows:
            return None
        *columns, room_id, version, state, private, origin, event, day = rows[0]
        game = codec.load_game(version, state, self._rooms.load(room_id))
        columns += [game, bool(private), codec.load_origin(origin), event, day]
        return Record(*columns)

    def open_solo(self, user: int) -> int | None:
        """The id of the solo game that a user has under way."""
        game_id: int | None = self._db.value(
            "SELECT id FROM games INDEXED BY one_solo_game"
            " WHERE owner = ? AND mode = 'solo' AND ended_at IS NULL",
            (user,),
        )
        return game_id

    def daily(self, user: int, day: int) -> int | None:
        """The id of a user's game in a day's daily."""
        game_id: int | None = self._db.value(
            "SELECT id FROM games WHERE owner = ? AND mode = 'daily' AND day = ?", (user, day)
        )
        return game_id

    def last_mover(self, game_id: int) -> int | None:
        """Who made a game's latest move."""
        query = "SELECT player FROM moves WHERE game = ? ORDER BY turn DESC LIMIT 1"
        player: int | None = self._db.value(query, (game_id,))
        return player

    def moves(self, game_id: int) -> list[LoggedMove]:
        """A game's moves, in order."""
        rows = self._db.run(
            "SELECT player, at, scene, action, value, slip FROM moves WHERE game = ? ORDER BY turn",
            (game_id,),
        )
        return [LoggedMove(*row) for row in rows]

    def reopen(self, record: Record) -> None:
        """Save a game that had ended as one that is open again, and has no result."""
        self._db.run(
            "UPDATE games SET started_at = ?, touched_at = ?, nonce = ?, version = ?, state = ?,"
            " ended_at = NULL WHERE id = ?",
            (
                record.started_at,
                record.touched_at,
                record.nonce,
                *codec.dump(record.game),
                record.id,
            ),
        )
