"""`/settings`: who is shown pictures."""

from escape.common.actor import Actor
from escape.screens.controls import Verb
from escape.screens.model import Screen
from escape.screens.settings import WORDS_ONLY, settings_screen
from escape.services.pipeline.exchange import Edit, Handlers, Post, Press, Reply, UnknownButton
from escape.storage import players
from escape.storage.database import Database


class Preferences:
    """Kept in memory as well, since every press asks."""

    def __init__(self, db: Database, *, pictures: bool) -> None:
        self._db, self._host_allows = db, pictures
        self._words_only = players.without_pictures(db)

    def shows_pictures(self, screen: Screen, user: int | None) -> bool:
        """Whether a screen goes out with its picture. A board is not one player's to change."""
        return self._host_allows and (screen.board is not None or user not in self._words_only)

    def forget(self, user: int) -> None:
        """Catch up with the deletion of a user's data."""
        self._words_only.discard(user)

    def command(self, actor: Actor) -> Reply:
        """`/settings`."""
        return Post(self._screen(actor))

    def handlers(self) -> Handlers:
        """Its button."""
        return {Verb.SETTINGS: self._press}

    def _press(self, actor: Actor, press: Press) -> Reply:
        if press.value.action != WORDS_ONLY:
            raise UnknownButton
        words_only = bool(press.value.number())
        players.set_words_only(self._db, actor.id, words_only)
        if words_only:
            self._words_only.add(actor.id)
        else:
            self._words_only.discard(actor.id)
        return Edit(self._screen(actor))

    def _screen(self, actor: Actor) -> Screen:
        words_only = actor.id in self._words_only
        return settings_screen(words_only=words_only, host_allows=self._host_allows)
