"""Personal bests and the endings found, kept as each game ends."""

import json
from typing import NamedTuple

from escape.common.errors import Unreadable
from escape.content.stories import shipped
from escape.rules.games.feats import Best, Feats, StoryRecord, kind_of
from escape.rules.games.record import Record
from escape.rules.games.state import Outcome
from escape.rules.rooms.model import Room
from escape.rules.rooms.origins import Origin, Story
from escape.storage.database import Database
from escape.storage.rooms import RoomStore

BATCH = 1000

# A room that has gone back to being a draft is its author's secret, title and all.
_ON_OFFER = """
    SELECT story, coalesce(shipped, name), server, room, endings, stars, possible, items
    FROM story_records JOIN stories ON stories.id = story LEFT JOIN uploads ON uploads.id = upload
    WHERE player = ? AND (published OR shipped IN (SELECT value FROM json_each(?)))"""


class _Shelved(NamedTuple):
    """The story that a game belongs to, as it is now. One of the first two is set."""

    shipped: str | None
    upload: int | None
    room: Room


class _Kept(NamedTuple):
    """A row of `story_records`."""

    endings: str = "{}"
    stars: int = 0
    possible: int = 0
    items: int = 0
    stars_game: int | None = None


class FeatStore:
    """Reads and writes them. The caller holds the transaction."""

    def __init__(self, db: Database, rooms: RoomStore) -> None:
        self._db, self._rooms = db, rooms

    def add(self, record: Record, player: int, origin: Origin | None, *, alone: bool) -> None:
        """Keep a finished game's ending and, if it was played `alone`, any best that it set."""
        game = record.game
        sets_best = alone and game.outcome is Outcome.WON
        if sets_best and (kind := kind_of(game.room)):
            self._db.run(
                "INSERT INTO bests VALUES (?1, ?2, ?3, ?4, ?5, ?6, NULL, NULL)"
                " ON CONFLICT DO UPDATE SET stars = max(stars, ?4),"
                " possible = iif(?4 > stars, ?5, possible),"
                " stars_game = iif(?4 > stars, ?7, stars_game),"
                " seconds = min(coalesce(seconds, ?6), ?6),"
                " seconds_game = iif(round(?6) < round(seconds), ?7, seconds_game)",
                (
                    *(player, kind, game.room.difficulty, game.stars, game.possible_stars),
                    *(record.seconds, record.id),
                ),
            )
        if game.ending and (story := self._story_of(record, origin)):
            self._add_to_story(record, player, story, sets_best=sets_best)

    def _add_to_story(
        self, record: Record, player: int, story: _Shelved, *, sets_best: bool
    ) -> None:
        game, kept, items = record.game, self._kept(player, story), story.room.scored_items
        # Endings that the story has lost are dropped, so that a row never outgrows its room.
        found = {game.ending: record.id} | json.loads(kept.endings)
        endings = json.dumps({name: found[name] for name in story.room.endings if name in found})
        # Stars from a version with more or fewer to earn cannot be compared.
        if sets_best and game.room.scored_items == items:
            if not kept.possible or kept.items != items:
                kept = _Kept(endings, game.stars, game.possible_stars, items)
            elif (game.stars, -game.possible_stars) > (kept.stars, -kept.possible):
                kept = _Kept(endings, game.stars, game.possible_stars, items, record.id)
        self._db.run(
            "INSERT INTO story_records VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)"
            " ON CONFLICT DO UPDATE SET ended_at = max(ended_at, ?3), endings = ?4, stars = ?5,"
            " possible = ?6, items = ?7, stars_game = ?8",
            (player, self._number(story), record.touched_at, *kept._replace(endings=endings)),
        )

    def _story_of(self, record: Record, origin: Origin | None) -> _Shelved | None:
        if not isinstance(origin, Story) or origin.draft:
            return None
        query = "SELECT id, room FROM uploads WHERE server = ? AND name = ?"
        rows = self._db.run(query, (record.server, origin.name))
        upload, room_id = rows[0] if rows else (None, None)
        room = self._room(origin.name, room_id)
        # While the game went on, its name may have passed to another story altogether.
        if room is None or room.title != record.game.room.title:
            return None
        return _Shelved(None if rows else origin.name, upload, room)

    def _room(self, name: str, room_id: str | None) -> Room | None:
        if room_id is None:
            return shipped.room(name) if name in shipped.sources() else None
        try:
            return self._rooms.load(room_id)
        except Unreadable:
            return None

    def _id(self, story: _Shelved) -> int | None:
        query = "SELECT id FROM stories WHERE shipped = ? OR upload = ?"
        found: int | None = self._db.value(query, (story.shipped, story.upload))
        return found

    def _number(self, story: _Shelved) -> int:
        query = "INSERT INTO stories VALUES (NULL, ?, ?) RETURNING id"
        return self._id(story) or int(self._db.value(query, (story.shipped, story.upload)))

    def _kept(self, player: int | None, story: _Shelved) -> _Kept:
        rows = self._db.run(
            "SELECT endings, stars, possible, items, stars_game FROM story_records"
            " WHERE player = ? AND story = ?",
            (player, self._id(story)),
        )
        return _Kept(*rows[0]) if rows else _Kept()

    def of_game(self, record: Record) -> Feats:
        """What a player's own finished game did for them."""
        game = record.game
        if kind := kind_of(game.room):
            rows = self._db.run(
                "SELECT stars_game IS ?1, seconds_game IS ?1 FROM bests"
                " WHERE player = ?2 AND kind = ?3 AND difficulty = ?4",
                (record.id, record.owner, kind, game.room.difficulty),
            )
            return Feats(bool(rows[0][0]), bool(rows[0][1])) if rows else Feats()
        if not (game.ending and (story := self._story_of(record, record.origin))):
            return Feats()
        kept, endings = self._kept(record.owner, story), story.room.endings
        found = {name: by for name, by in json.loads(kept.endings).items() if name in endings}
        return Feats(
            most_stars=kept.stars_game == record.id,
            is_new=found.get(game.ending) == record.id,
            found=len(found) if game.ending in found else 0,
            endings=len(endings),
        )

    def bests(self, player: int) -> list[Best]:
        """A player's bests at doors and in chambers."""
        query = "SELECT kind, difficulty, stars, possible, seconds FROM bests WHERE player = ?"
        return [Best(*row) for row in self._db.run(query, (player,))]

    def stories(self, player: int, places: range) -> tuple[list[StoryRecord], bool]:
        """Some of a player's stories, counted from 0 for the latest, and whether more follow."""
        order = "ORDER BY ended_at DESC, story DESC LIMIT ? OFFSET ?"
        listed = self._read(player, order, len(places), places.start)
        return listed, bool(self._db.run(f"{_ON_OFFER} {order}", _asking(player, 1, places.stop)))

    def story(self, player: int, story: int) -> StoryRecord | None:
        """One of them, if it is still on offer."""
        return next(iter(self._read(player, "AND story = ?", story)), None)

    def _read(self, player: int, clause: str, *parameters: int) -> list[StoryRecord]:
        records = []
        for row in self._db.run(f"{_ON_OFFER} {clause}", _asking(player, *parameters)):
            story, name, server, room_id, endings, stars, possible, items = row
            if room := self._room(name, room_id):
                found = room.endings.keys() & json.loads(endings).keys()
                best = (stars, possible) if items == room.scored_items else (0, 0)
                records.append(StoryRecord(story, name, server, room, found, *best))
        return records

    def drop_removed(self) -> None:
        """Delete a batch of the records of a room that has been deleted."""
        query = "SELECT id FROM stories WHERE upload IS NULL AND shipped IS NULL LIMIT 1"
        if story := self._db.value(query):
            some = f"SELECT player FROM story_records WHERE story = ?1 LIMIT {BATCH}"
            query = f"DELETE FROM story_records WHERE story = ?1 AND player IN ({some}) RETURNING 1"
            if len(self._db.run(query, (story,))) < BATCH:
                self._db.run("DELETE FROM stories WHERE id = ?", (story,))


def _asking(player: int, *more: int) -> tuple[object, ...]:
    return (player, json.dumps(list(shipped.sources())), *more)
