"""The services wired together, and the one door that a front end comes in by."""

import random
from collections.abc import Callable, Iterable
from functools import partial
from typing import Concatenate, ParamSpec

from msgspec.structs import replace

from escape.common.actor import Actor
from escape.common.days import Clock, day_of
from escape.config import SERVER_MEGABYTES
from escape.screens.challenges.panel import PanelAction
from escape.screens.controls import Verb
from escape.screens.help import HomeAction
from escape.screens.library.rooms import RoomAction
from escape.screens.parties.lobby import PartyAction
from escape.screens.practice import PracticeAction
from escape.screens.privacy import Operator, PrivacyAction
from escape.services.challenges import mends
from escape.services.challenges.classwork import Classwork
from escape.services.challenges.commands import Teaching
from escape.services.challenges.enrolment import Enrolment
from escape.services.challenges.practice import Practice
from escape.services.challenges.register import ChallengeRegister
from escape.services.challenges.teacher import Teacher
from escape.services.challenges.tutor import Tutor
from escape.services.daily import Daily
from escape.services.home import Home
from escape.services.library.authoring import Authoring
from escape.services.library.editor import Editor
from escape.services.library.quota import Quota
from escape.services.library.shelf import Library
from escape.services.library.unsent import UnsentText
from escape.services.painter import Painter
from escape.services.parties.buttons import PartyButtons
from escape.services.parties.crew import Crew
from escape.services.parties.lobby import Lobby
from escape.services.parties.race import Race
from escape.services.parties.register import PartyRegister
from escape.services.parties.shared import Coop, Split
from escape.services.pipeline.boards import Boards
from escape.services.pipeline.exchange import Later, Press, Reply
from escape.services.pipeline.flood import FloodGate
from escape.services.pipeline.mode import Reachable
from escape.services.pipeline.moves import move_handlers
from escape.services.pipeline.referee import Referee
from escape.services.records.preferences import Preferences
from escape.services.records.privacy import Privacy
from escape.services.records.recount import recount_some
from escape.services.records.standings import Standings
from escape.services.records.stats import Stats
from escape.services.solo import Solo
from escape.services.timekeeping import SteadyClock, Timekeeper
from escape.services.worker import Workers, on_behalf_of
from escape.storage import retention, servers, standings, synced_commands, usage
from escape.storage.database import Database
from escape.storage.pictures import load as kept_pictures

Options = ParamSpec("Options")

# These presses count as commands, because they post or cost far more than a move.
COSTLY = {
    (Verb.SHARE, ""),
    *((Verb.START, action) for action in HomeAction),
    *((Verb.PRACTISE, action) for action in PracticeAction),
    (Verb.PARTY, PartyAction.REMATCH),
    (Verb.ROOM, RoomAction.FLOWCHART),
    (Verb.TEACH, PanelAction.REPORT),
    (Verb.TEACH, PanelAction.SAVE_RULINGS),
    (Verb.PRIVACY, PrivacyAction.EXPORT),
    (Verb.PRIVACY, PrivacyAction.DELETE),
}


def _queued_for(actor: Actor, reply: Later) -> Later:
    return replace(reply, posts=on_behalf_of(actor, reply.posts))


class Services:
    """The game's services over one database."""

    def __init__(
        self,
        db: Database,
        clock: Clock | None = None,
        rng: random.Random | None = None,
        *,
        operator: Operator | None = None,
        pictures: bool = True,
        server_megabytes: int = SERVER_MEGABYTES,
        workers: Workers | None = None,
    ) -> None:
        clock = clock or SteadyClock()
        self.db, self.clock = db, clock
        self.flood, self.workers = FloodGate(), workers or Workers()
        self.painter = Painter(partial(kept_pictures, db))
        self.preferences = Preferences(db, pictures=pictures)
        # The system's randomness, so that one game's secrets say nothing of another's.
        self.referee = referee = Referee(db, clock, rng or random.SystemRandom())
        self.boards = Boards(db, clock, referee.modes)
        quota = Quota(db, server_megabytes)
        self.library = library = Library(db, referee.rooms, referee.rng, quota)
        self.parties = PartyRegister(referee, self.boards)
        self.challenges = ChallengeRegister(referee, self.boards)

        self.solo, self.daily = Solo(referee, library), Daily(referee)
        classwork = Classwork(self.challenges)
        together = [mode(self.parties, library) for mode in (Coop, Split, Race, Crew)]
        practice = Practice(self.challenges)
        for mode in (self.solo, self.daily, classwork, practice, *together):
            referee.modes[mode.name] = mode

        self._timekeeper = Timekeeper(self.parties, self.challenges, self.flood)
        self.tutor = Tutor(self.challenges, practice)
        self.lobby = Lobby(self.parties, library, together)
        self.party_buttons = PartyButtons(self.parties, self.lobby)
        self.enrolment = Enrolment(self.challenges, classwork)
        self.teacher = Teacher(self.challenges, library)
        self.editor = Editor(db, library, UnsentText(referee), self.workers)
        self.teaching = Teaching(self.teacher, library, self.editor, self.workers)
        importer = self.teaching.importer
        self.authoring = Authoring(referee, library, importer, self.solo, self.workers)
        library.on_change = partial(mends.pass_on, self.challenges)
        self.standings = Standings(db, clock)
        self.stats = Stats(referee)
        self.privacy = Privacy(referee, self.preferences, operator or Operator())
        self.home = Home(self.solo, self.daily, self.lobby, self.preferences, self.teacher)
        self.handlers = {
            **move_handlers(referee),
            **self.solo.handlers(),
            **self.daily.handlers(),
            **self.party_buttons.handlers(),
            **self.enrolment.handlers(),
            **self.teaching.handlers(),
            **self.authoring.handlers(),
            **importer.handlers(),
            **self.editor.handlers(),
            **self.standings.handlers(),
            **self.stats.handlers(),
            **self.privacy.handlers(),
            **self.preferences.handlers(),
            **self.home.handlers(),
            **self.tutor.handlers(),
        }

    def press(self, actor: Actor, press: Press) -> Reply:
        """Answer any button, select or form. Raises `Refusal` and `StorageError`."""
        if (press.verb, press.value.action) in COSTLY:
            self.flood.admit(actor.id, self.clock())
        reply = self.handlers[press.verb](actor, press)
        return _queued_for(actor, reply) if isinstance(reply, Later) else reply

    def command(
        self,
        actor: Actor,
        use_case: Callable[Concatenate[Actor, Options], Reply],
        *options: Options.args,
        **named: Options.kwargs,
    ) -> Reply:
        """Answer a command, unless this person is flooding us with them."""
        self.flood.admit(actor.id, self.clock())
        reply = use_case(actor, *options, **named)
        return _queued_for(actor, reply) if isinstance(reply, Later) else reply

    def tick(self, reachable: Reachable) -> bool:
        """Act on a slice of each mode's timers that have run out. True if there may be more."""
        self.db.finish_scrub()
        self._timekeeper.follow_the_wall()
        have_more = [mode.tick(reachable) for mode in self.referee.modes.values()]
        return any(have_more)

    def note_servers(self, present: Iterable[int]) -> None:
        """Record which servers have the bot, so that the others' data expires."""
        servers.note_present(self.db, present, self.clock())

    def note_commands_only(self, server: int) -> None:
        """Record that a server uses the app with no bot member, so that its data stays."""
        servers.note_commands_only(self.db, server)

    def note_sync(self, digest: str, ids: dict[str, int]) -> None:
        """Record the commands that a front end has registered, and their ids."""
        synced_commands.save(self.db, digest, ids)

    def synced_ids(self, digest: str) -> dict[str, int]:
        """Those ids, if it last registered just these commands."""
        return synced_commands.ids_of(self.db, digest)

    def tidy(self) -> bool:
        """Free idle memory and delete a slice of expired data. True if there may be more."""
        now = self.clock()
        self.referee.live.drop_idle(now)
        self.flood.forget_quiet(now)
        if recount_some(self.referee):  # before the games that it reads can expire
            return True
        written = self.db.changes
        with self.db.transaction():
            gone = retention.sweep(self.db, now)
            standings.drop_past(self.db, day_of(now))
            self.referee.feats.drop_removed()
            usage.measure_challenges(self.db, now)
        self.referee.live.drop(gone)
        if self.db.changes > written or self.do_chores():
            return True
        self.db.scrub()  # of whatever has been deleted since the last time
        return False

    def do_chores(self) -> bool:
        """Do one short slice of any big job that is left. True if there may be more."""
        return any(mode.do_chores() for mode in self.referee.modes.values())
