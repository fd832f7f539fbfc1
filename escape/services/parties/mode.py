"""What every kind of party answers alike."""

from abc import abstractmethod
from collections.abc import Collection
from typing import Any

import msgspec

from escape.common.actor import Actor
from escape.rules.games.record import Record
from escape.rules.party import Member, Party
from escape.rules.rooms.model import Room
from escape.rules.rooms.origins import Origin
from escape.screens.model import Screen
from escape.screens.parties.lobby import lobby
from escape.services.library.shelf import Library
from escape.services.parties.register import PartyRegister
from escape.services.pipeline.mode import Mode, Reachable, Sections
from escape.storage import parties


class PartyMode(Mode):
    """A game whose event is a party."""

    def __init__(self, register: PartyRegister, library: Library) -> None:
        self._register, self._library = register, library
        self._referee, self._db = register.referee, register.db

    def deal(self, party: Party, host: Actor) -> Room:
        """The room for a party that is about to start."""
        return self._library.deal(party.origin, host)

    @abstractmethod
    def start(self, party: Party, room: Room, host: Actor) -> None:
        """Set play going, in the transaction that saves the party."""

    @abstractmethod
    def own_screen(self, party: Party, member: Member, actor: Actor) -> Screen:
        """What the board's private button shows a player."""

    @abstractmethod
    def _playing_board(self, party: Party) -> Screen:
        """The board of a party that has started."""

    def _party(self, record: Record) -> Party:
        return self._register.load(record.event)

    def origin(self, record: Record) -> Origin | None:
        party = self._register.find(record.event)
        return party.origin if party else None

    def board(self, board: int) -> Screen:
        party = self._register.load(board)
        return lobby(party) if party.room is None else self._playing_board(party)

    def tick(self, reachable: Reachable) -> bool:
        waking = parties.waking(self._db, self.name, self._register.clock())
        return self._register.wake(waking, reachable)

    def shared_games(self, user: int) -> Collection[int]:
        return parties.shared_games(self._db, self.name, user)

    def export(self, user: int) -> Sections:
        rows = [
            {"server_id": str(server), "channel_id": str(channel), **self._part_in(party, user)}
            for party, server, channel in parties.of_player(self._db, self.name, user)
        ]
        return {"parties": rows}

    def _part_in(self, party_id: int, user: int) -> dict[str, Any]:
        if (party := self._register.find(party_id)) is None:
            return {"damaged": True}
        fields = msgspec.to_builtins(party.member(user)) or {}
        return {"you": {key: value for key, value in fields.items() if key not in ("id", "game")}}

    def forget(self, user: int) -> None:
        for party_id, *_ in parties.of_player(self._db, self.name, user):
            if (party := self._register.find(party_id)) is None:
                parties.blank(self._db, party_id)
                continue
            self._register.let_go(party, user)
            party = self._register.load(party_id)  # stopping their game may have changed it
            party.forget(user, self._register.tag(party, user))
            parties.save(self._db, party)
