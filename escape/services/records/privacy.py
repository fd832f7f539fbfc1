"""`/privacy`: what is stored, a copy of it, and deleting it."""

import gzip
import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from escape.screens.model import BAD, GOOD, Attachment, Button, Screen, Tone, Verb, strong, text
from escape.services.pipeline.referee import Referee
from escape.storage import personal
from escape.storage.database import StorageError
from escape.storage.retention import CHALLENGE_DAYS, GAME_DAYS, SERVER_DAYS

LARGEST_PLAIN_EXPORT = 8 << 20  # Discord takes 10 MB
SHOW, EXPORT, ASK, DELETE = "show", "export", "ask", "delete"


def overview() -> Screen:
    """What is stored, and for how long."""
    blocks = [
        text(
            strong("What is stored"),
            "\nYour Discord id, your games, the server that each was started in, and your "
            "moves with their times, including answers that you type. Your results and, for "
            "parties and leaderboards, your display name. Rooms that you upload. In a "
            "challenge, your names and any roster entry, which its teacher sees with your work. "
            "The bot cannot read your messages.",
        ),
        text(
            strong("For how long"),
            f"\nA game, finished or abandoned, is deleted {GAME_DAYS} days after its last move. "
            f"A server's data is deleted {SERVER_DAYS} days after it removes the bot. "
            f"A challenge is deleted after {CHALLENGE_DAYS} days, or sooner by its teacher. "
            "Results stay until you delete them.",
        ),
    ]
    buttons = [
        Button("Export my data", Verb.PRIVACY, EXPORT),
        Button("Delete my data", Verb.PRIVACY, ASK, Tone.DANGER),
    ]
    return Screen("Your data", blocks, [buttons])


def confirmation() -> Screen:
    """The question that comes before deleting."""
    blocks = [
        text(
            "This deletes your results, your streak, the rooms that you uploaded and all your "
            "games, including any under way. It cannot be undone."
        ),
        text(
            "It gives you no second try at today's daily or at an open challenge. Until each "
            "closes we keep a keyed hash of your id, which says only that you have had your try. "
            "Your teacher will see a nameless row marked withdrawn."
        ),
        text(
            "Messages that are already in Discord stay there. A room of yours that is being "
            "played, and what you typed into a shared game, stay in those games until they expire."
        ),
    ]
    buttons = [
        Button("Keep my data", Verb.PRIVACY, SHOW),
        Button("Yes, delete it all", Verb.PRIVACY, DELETE, Tone.DANGER),
    ]
    return Screen("Delete your data?", blocks, [buttons], colour=BAD)


class Privacy:
    """Exports and deletes one user's data."""

    def __init__(self, referee: Referee, *forgetters: Callable[[int], None]) -> None:
        """Each forgetter lets go of a user, in the transaction that deletes their data."""
        self._referee, self._forgetters = referee, forgetters

    def export(self, user: int) -> Screen:
        """The user's data as JSON, without any game's secrets."""
        data = {"user_id": str(user), **personal.read_user(self._referee.db, user)}
        file = Attachment("my-data.json", json.dumps(data, indent=1, ensure_ascii=False).encode())
        if len(file.data) > LARGEST_PLAIN_EXPORT:
            file = Attachment(f"{file.name}.gz", gzip.compress(file.data, compresslevel=1))
        return Screen("Your data", [text("Here it is, without any door's secret.")], files=[file])

    def delete(self, user: int) -> Screen:
        """Delete the user's data from the disk and from memory."""
        db = self._referee.db
        with db.transaction():
            for forget in self._forgetters:
                forget(user)
            db.on_commit(partial(self._referee.live.drop, personal.delete_user(db, user)))
        with suppress(StorageError):  # the data is deleted, whatever becomes of the log
            db.scrub()
        return Screen("Your data is deleted", [text("You are welcome back any time.")], colour=GOOD)
