"""`/privacy`: what is stored, a copy of it, and deleting it."""

import gzip
import json
from functools import partial

from escape.common.actor import Actor
from escape.screens import privacy as screens
from escape.screens.controls import Verb
from escape.screens.model import Attachment, Screen
from escape.screens.privacy import Operator, PrivacyAction
from escape.services.pipeline.exchange import Edit, Handlers, Post, Press, Reply
from escape.services.pipeline.referee import Referee
from escape.services.records.preferences import Preferences
from escape.storage import personal
from escape.storage.retention import CHALLENGE_DAYS, GAME_DAYS, QUIZ_FILE_DAYS, SERVER_DAYS

LARGEST_PLAIN_EXPORT = 8 << 20  # Discord takes 10 MB


class Privacy:
    """Exports and deletes one user's data, in every mode."""

    def __init__(self, referee: Referee, preferences: Preferences, operator: Operator) -> None:
        self._overview = screens.overview(
            GAME_DAYS, SERVER_DAYS, CHALLENGE_DAYS, QUIZ_FILE_DAYS, operator
        )
        self._preferences = preferences
        self._referee, self._db, self._modes = referee, referee.db, referee.modes

    def command(self, actor: Actor) -> Reply:
        """`/privacy`."""
        return Post(self._overview)

    def handlers(self) -> Handlers:
        """Its buttons."""
        return {Verb.PRIVACY: self._press}

    def _press(self, actor: Actor, press: Press) -> Reply:
        match press.action(PrivacyAction):
            case PrivacyAction.SHOW:
                return Edit(self._overview)
            case PrivacyAction.ASK:
                return Edit(screens.confirmation())
            case PrivacyAction.DELETE:
                return Edit(self.delete(actor.id))
            case PrivacyAction.EXPORT:
                return Post(self.export(actor.id))

    def _shared_games(self, user: int) -> list[int]:
        return [game for mode in self._modes.values() for game in mode.shared_games(user)]

    def export(self, user: int) -> Screen:
        """The user's data as JSON, without any game's secrets."""
        sections = personal.read_user(self._db, user, self._shared_games(user))
        for mode in self._modes.values():
            for section, rows in mode.export(user).items():
                sections.setdefault(section, []).extend(rows)
        data = json.dumps({"user_id": str(user), **sections}, indent=1, ensure_ascii=False)
        file = Attachment("my-data.json", data.encode())
        if len(file.data) > LARGEST_PLAIN_EXPORT:
            file = Attachment(f"{file.name}.gz", gzip.compress(file.data, compresslevel=1))
        return screens.export_screen(file)

    def delete(self, user: int) -> Screen:
        """Delete the user's data from the disk and from memory."""
        db = self._db
        with db.transaction():
            shared = self._shared_games(user)
            for mode in self._modes.values():
                mode.forget(user)
            db.on_commit(partial(self._referee.live.drop, personal.delete_user(db, user, shared)))
        self._preferences.forget(user)
        db.scrub()
        return screens.deleted_screen()
