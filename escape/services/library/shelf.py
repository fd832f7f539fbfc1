"""Finding the room that somebody asked for, and keeping a server's own."""

import random
from collections.abc import Callable
from itertools import count
from typing import NamedTuple, assert_never

from msgspec.structs import replace

from escape.common.actor import Actor
from escape.common.errors import Refusal
from escape.common.wording import quote, suggestion
from escape.content import bundles
from escape.content.pictures.intake import require_few, require_light
from escape.content.pictures.limits import LARGEST_IN_A_SERVER
from escape.content.review import Review
from escape.content.stories import shipped
from escape.rules.rooms.entry import Entry, name_from, unmarked_name_from
from escape.rules.rooms.model import Room
from escape.rules.rooms.origins import (
    Explore,
    Guess,
    Origin,
    Run,
    Story,
    difficulty_of,
    read_difficulty,
    read_setting,
)
from escape.rules.rooms.runs import draw_chambers, draw_run, guess_room
from escape.services.library.quota import Quota
from escape.storage import pictures, players, uploads
from escape.storage.database import Database
from escape.storage.rooms import RoomStore

MOST_ROOMS = 50  # in one server
LONGEST_NAME = 28


class Shelved(NamedTuple):
    """A room that has been kept, and what that did to the challenges that play it."""

    entry: Entry
    notices: list[str]


class Library:
    """The rooms on offer to each person."""

    def __init__(self, db: Database, rooms: RoomStore, rng: random.Random, quota: Quota) -> None:
        self._db, self._rooms, self._rng, self.quota = db, rooms, rng, quota
        # Told of a room's new version, in the transaction that replaces the old one.
        self.on_change: Callable[[Actor, Entry, Room], list[str]] = lambda *_: []
        self._shipped = [
            Entry(name, shipped.room(name).title, None, True, shipped.room(name).id)
            for name in shipped.sources()
        ]

    def visible(self, actor: Actor) -> list[Entry]:
        """The server's rooms that this person may see, then the shipped ones."""
        own = [
            entry
            for entry in uploads.entries(self._db, actor.server)
            if entry.published or self.may_change(actor, entry)
        ]
        # A room that a later release ships must not displace an author's of the same name.
        taken = {entry.name for entry in own}
        return own + [entry for entry in self._shipped if entry.name not in taken]

    @staticmethod
    def may_change(actor: Actor, entry: Entry) -> bool:
        """Whether this person uploaded the room, or manages its server."""
        return entry.author is not None and (actor.manager or entry.author == actor.id)

    def search(self, actor: Actor, typed: str) -> list[Entry]:
        """The visible rooms whose name or title has this in it."""
        name, unmarked = name_from(typed), unmarked_name_from(typed)
        return [
            e for e in self.visible(actor) if name in name_from(e.caption) or unmarked == e.name
        ]

    def name_for(self, actor: Actor, typed: str) -> str:
        """The name of the room that a command's option means, which may be given by its title."""
        entries, name = self.visible(actor), name_from(typed)
        found = [e for e in entries if e.name == name]
        found += [e for e in entries if name in (name_from(e.title), name_from(e.caption))]
        found += [e for e in entries if e.name == unmarked_name_from(typed)]
        return found[0].name if found else typed

    def find(self, actor: Actor, name: str) -> Entry:
        """The visible room with exactly this name, so that an old button never means another."""
        entries = {entry.name: entry for entry in self.visible(actor)}
        if name not in entries:
            hint = suggestion(name, entries) or " Pick one from the list."
            raise Refusal(f"There is no room called {quote(name)} here.{hint}")
        return entries[name]

    def room(self, entry: Entry) -> Room:
        """An entry's room."""
        return shipped.room(entry.name) if entry.author is None else self._rooms.load(entry.room_id)

    def source(self, actor: Actor, entry: Entry) -> bytes:
        """An entry's file."""
        if entry.author is None:
            return shipped.sources()[entry.name]
        return uploads.source(self._db, actor.server, entry.name).encode()

    def origin(
        self,
        actor: Actor,
        difficulty: str | None,
        room: str | None,
        default: Origin,
        chamber: str | None = None,
    ) -> Origin:
        """The origin for a command's options. What they leave out stays as in `default`."""
        if room is not None:
            if difficulty is not None or chamber is not None:
                other = "difficulty" if difficulty else "chamber"
                raise Refusal(f"Choose a {other} or a room, not both: a room has its own doors.")
            return self.find(actor, self.name_for(actor, room)).origin
        level = read_difficulty(difficulty) if difficulty else difficulty_of(default)
        if chamber is not None:
            return Explore(level or "normal", read_setting(chamber))
        if isinstance(default, Explore) and level:
            return Explore(level, default.setting)
        return Run(level) if level else default

    def deal(self, origin: Origin, actor: Actor, crew: int = 1) -> Room:
        """A room to play now. Chambers are made to suit the size of a `crew`."""
        match origin:
            case Run():
                return draw_run(origin.difficulty, self._rng)
            case Explore():
                stale = players.lately_met(self._db, actor.id)
                return draw_chambers(origin.difficulty, origin.setting, self._rng, stale, crew)
            case Guess():
                return guess_room(origin.highest, self._rng)
            case Story():
                entry = self.find(actor, origin.name)
                if not (origin.draft or entry.published):
                    raise Refusal(
                        f"That room is a draft now. Playtest it with /escape room:{entry.name}."
                    )
                return self.room(entry)
            case _:
                assert_never(origin)

    def claim_name(self, actor: Actor, wanted: str, *, replacing: bool = True) -> str:
        """The name that an upload will get. It never takes over somebody else's room."""
        whole = name_from(wanted)
        base = whole[:LONGEST_NAME].strip("-") or "room"
        stored = {entry.name: entry for entry in uploads.entries(self._db, actor.server)}
        replacing = replacing and bool(whole)  # two names without a letter are not the same name
        # Many words share an unmarked name, so only its title shows that an older room is meant.
        older = stored.get(unmarked_name_from(wanted)[:LONGEST_NAME].strip("-"))
        is_meant = older and older.author == actor.id and name_from(older.title) == whole
        if replacing and older and is_meant and base not in stored:
            return older.name
        for number in count(1):
            name = base if number == 1 else f"{base}-{number}"
            if name in stored:
                if replacing and stored[name].author == actor.id:
                    return name
            elif name not in shipped.sources():
                break
        if len(stored) >= MOST_ROOMS:
            raise Refusal(
                f"This server has {MOST_ROOMS} rooms, which is the limit. "
                "Make space with /room delete."
            )
        return name

    def picture_names(self, actor: Actor, entry: Entry) -> dict[str, str]:
        """The id of each of a room's pictures, by the name that its file gives it."""
        return uploads.picture_names(self._db, actor.server, entry.name) if entry.author else {}

    def file(self, actor: Actor, entry: Entry) -> tuple[str, bytes]:
        """The name and bytes of a room's file, which is a zip if it has pictures."""
        source = self.source(actor, entry)
        if not (names := self.picture_names(actor, entry)):
            return f"{entry.name}.toml", source
        kept = pictures.load(self._db, names.values())
        named = {name: kept[picture] for name, picture in names.items()}
        return f"{entry.name}.zip", bundles.pack(entry.name, source.decode(), named)

    def require_picture_space(self, actor: Actor, found: Review) -> None:
        """Refuse a room whose pictures are too much for it, or for its server."""
        if not found.pictures:
            return
        own = pictures.sizes(self._db, found.picture_names.values())
        own |= {picture: len(data) for picture, data in found.pictures.items()}
        require_few(len(own))
        require_light(sum(own.values()))
        if (
            sum((pictures.sizes_in_server(self._db, actor.server) | own).values())
            > LARGEST_IN_A_SERVER
        ):
            raise Refusal(
                f"This server's pictures would come to over {LARGEST_IN_A_SERVER >> 20} MB, which "
                "is the limit. Make space with /room delete and /challenge delete."
            )

    def store(self, found: Review) -> Room:
        """Save a faultless room with its pictures, for the caller's transaction to refer to."""
        assert found.room
        room = self._rooms.add(found.room)
        pictures.keep(self._db, room, found.pictures)
        return room

    def add(self, actor: Actor, name: str, found: Review) -> Shelved:
        """Keep a room under a name. It is a draft, unless it replaces a published one."""
        assert actor.server is not None
        self.require_picture_space(actor, found)
        was = {entry.name: entry for entry in uploads.entries(self._db, actor.server)}.get(name)
        with self._db.transaction():
            room, notices = self.store(found), []
            entry = Entry(name, room.title, actor.id, False, room.id)
            if was:
                entry = replace(entry, author=was.author, published=was.published)
                notices = self.on_change(actor, was, room)
            uploads.put(self._db, actor.server, entry, found.source, found.picture_names)
        return Shelved(entry, notices)

    def changeable(self, actor: Actor, name: str) -> Entry:
        """A room that this person may publish or delete."""
        entry = self.find(actor, name)
        if entry.author is None:
            raise Refusal("That room comes with the bot. To adapt it, download it with /room show.")
        if not self.may_change(actor, entry):
            raise Refusal("Only its uploader, or someone with Manage Server, can change that room.")
        return entry

    def publish(self, actor: Actor, name: str, *, published: bool = True) -> Entry:
        """Open a room to its server, or make it a draft again."""
        entry = self.changeable(actor, name)
        uploads.set_published(self._db, actor.server, entry.name, published)
        return replace(entry, published=published)

    def delete(self, actor: Actor, name: str) -> Entry:
        """Remove a room. Games under way in it go on."""
        entry = self.changeable(actor, name)
        with self._db.transaction():
            uploads.delete(self._db, actor.server, entry.name)
        return entry
