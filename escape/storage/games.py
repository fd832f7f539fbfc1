"""Saved games and their moves."""

from escape.rules.games.marks import changed_places
from escape.rules.games.record import LoggedMove, Record
from escape.rules.games.state import Game
from escape.rules.rooms.origins import write_origin
from escape.storage import codec
from escape.storage.database import Database
from escape.storage.rooms import RoomStore
from escape.storage.servers import note_server

PAGE = 4  # questions


def pages_for(game: Game) -> int:
    """How many pages of a game's questions are old enough to be left alone by most moves."""
    return max(0, len(game.asked) // PAGE - 1)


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

    def _dump(self, record: Record, before: Record) -> tuple[int, bytes]:
        """A game's version and state, once any page of questions that has changed is saved."""
        if record.pages:
            changed = changed_places(before.game, record.game)
            stale = {place // PAGE for place in changed}
            for page in stale.union(range(before.pages, record.pages)):
                if page < record.pages:
                    asked = codec.dump_part(record.game.asked[page * PAGE : (page + 1) * PAGE])
                    query = "INSERT OR REPLACE INTO game_pages VALUES (?, ?, ?)"
                    self._db.run(query, (record.id, page, asked))
        return codec.dump(record.game, paged=record.pages * PAGE)

    def save(self, before: Record, record: Record, move: LoggedMove) -> None:
        """Save what a move has changed of a game, and the move."""
        self._db.run(
            "UPDATE games SET touched_at = ?, turn = ?, nonce = ?, version = ?, state = ?"
            " WHERE id = ?",
            (record.touched_at, record.turn, record.nonce, *self._dump(record, before), record.id),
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
        self._db.run(
            "UPDATE games SET ended_at = ? WHERE id = ? AND ended_at IS NULL", (now, game_id)
        )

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
        room, pages = self._rooms.load(room_id), []
        if room.questions:
            query = "SELECT CAST(asked AS BLOB) FROM game_pages WHERE game = ? ORDER BY page"
            pages = self._db.column(query, (game_id,))
        game = codec.load_game(version, state, room, pages)
        columns += [game, bool(private), codec.load_origin(origin), event, day, len(pages)]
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
                *self._dump(record, record),
                record.id,
            ),
        )
