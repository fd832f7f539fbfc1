"""`/help`, whose buttons start things."""

from escape.common.actor import Actor
from escape.rules.rooms.origins import ANY_SETTING
from escape.screens.controls import Verb
from escape.screens.help import HomeAction, help_screen
from escape.services.challenges.teacher import Teacher
from escape.services.daily import Daily
from escape.services.parties.lobby import Lobby
from escape.services.pipeline.exchange import Handlers, Post, Press, Reply
from escape.services.records.preferences import Preferences
from escape.services.solo import Solo


class Home:
    """Each button does what its command does with no options."""

    def __init__(
        self, solo: Solo, daily: Daily, lobby: Lobby, preferences: Preferences, teacher: Teacher
    ) -> None:
        self._solo, self._daily, self._lobby = solo, daily, lobby
        self._preferences, self._teacher = preferences, teacher

    def command(self, actor: Actor) -> Reply:
        """`/help`."""
        teaching = self._teacher.teaches(actor)
        return Post(help_screen(teaching=teaching, in_server=actor.server is not None))

    def handlers(self) -> Handlers:
        """Its buttons."""
        return {Verb.START: self._press}

    def _press(self, actor: Actor, press: Press) -> Reply:
        match press.action(HomeAction):
            case HomeAction.EXPLORE:
                return self._solo.explore(actor, "easy", ANY_SETTING, private=False)
            case HomeAction.ESCAPE:
                return self._solo.escape(actor, None, None, private=False)
            case HomeAction.DAILY:
                return self._daily.command(actor)
            case HomeAction.PARTY:
                return self._lobby.command(actor, None, None, None, None)
            case HomeAction.SETTINGS:
                return self._preferences.command(actor)
