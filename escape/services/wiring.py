"""Everything that a front end can ask for, wired together."""

import random
import time
from collections.abc import Iterable

from escape.services.challenges.classwork import Classwork
from escape.services.challenges.register import Register
from escape.services.challenges.teacher import Teacher
from escape.services.daily import Daily
from escape.services.library.shelf import Library
from escape.services.parties.lobby import Lobby
from escape.services.parties.register import Keeper
from escape.services.parties.timers import PartyTimers
from escape.services.pipeline.boards import Boards
from escape.services.pipeline.flood import FloodGate
from escape.services.pipeline.referee import Clock, Referee
from escape.services.records.privacy import Privacy
from escape.services.solo import Solo
from escape.services.worker import Workers
from escape.storage import retention, servers
from escape.storage.database import Database


class Services:
    """The game's services over one database."""

    def __init__(
        self, db: Database, clock: Clock = time.time, rng: random.Random | None = None
    ) -> None:
        self.db, self.clock = db, clock
        # The system's randomness, so that one game's secrets say nothing of another's.
        self.referee = Referee(db, clock, rng or random.SystemRandom())
        self.library = Library(db, self.referee.rooms, self.referee.rng)
        self.solo = Solo(self.referee, self.library)
        self.daily = Daily(self.referee)
        self.boards = Boards(db, clock)
        keeper = Keeper(self.referee, self.boards)
        self.lobby, self.party_timers = Lobby(keeper, self.library), PartyTimers(keeper)
        self.register = Register(self.referee, self.boards)
        self.classwork = Classwork(self.register, self.library)
        self.teacher = Teacher(self.register, self.library)
        modes = (self.solo, self.daily, self.classwork, *self.lobby.modes)
        self.referee.modes = {mode.name: mode for mode in modes}
        self.privacy = Privacy(
            self.referee, self.daily.forget, self.lobby.forget, self.register.forget
        )
        self.flood = FloodGate()
        self.workers = Workers()

    def tick(self) -> None:
        """Act on every timer that has run out."""
        self.party_timers.tick()
        self.register.tick()

    def note_servers(self, present: Iterable[int]) -> None:
        """Record which servers have the bot, so that the others' data expires."""
        servers.note_present(self.db, present, self.clock())

    def tidy(self) -> bool:
        """Free idle memory and delete a batch of expired data. True if there may be more."""
        now = self.clock()
        self.referee.live.drop_idle(now)
        self.flood.forget_quiet(now)
        with self.db.transaction():
            gone = retention.sweep(self.db, now)
        self.referee.live.drop(gone)
        return bool(gone)
