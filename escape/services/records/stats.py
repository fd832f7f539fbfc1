"""`/stats`: a player's record, their bests and their stories."""

from escape.common.actor import Actor
from escape.common.days import day_of
from escape.common.errors import Refusal
from escape.screens import stats as screens
from escape.screens.controls import Verb
from escape.screens.model import Screen
from escape.screens.stats import STORIES_ON_A_PAGE, StatsAction
from escape.services.pipeline.exchange import Edit, Handlers, Post, Press, Reply, UnknownButton
from escape.services.pipeline.mode import Use
from escape.services.pipeline.referee import Referee
from escape.storage import results

LEAST_MEETINGS = 2  # one door is too few to judge a player by
LAST_PAGE = 1_000_000  # so that no button's number overflows a query


class Stats:
    """Shows each player their own figures, and nobody else's."""

    def __init__(self, referee: Referee) -> None:
        self._referee, self._db, self._feats = referee, referee.db, referee.feats

    def command(self, actor: Actor) -> Reply:
        """`/stats`."""
        return Post(self._record(actor))

    def handlers(self) -> Handlers:
        """Its tabs, pages and list of stories."""
        return {Verb.STATS: self._press}

    def _press(self, actor: Actor, press: Press) -> Reply:
        value = press.value
        match press.action(StatsAction):
            case StatsAction.RECORD:
                return Edit(self._record(actor))
            case StatsAction.BESTS:
                return Edit(screens.bests_screen(actor.name, self._feats.bests(actor.id)))
            case StatsAction.STORIES:
                return Edit(self._stories(actor, value.number()))
            case StatsAction.STORY:
                return Edit(self._story(actor, value.number(), value.number(1)))

    def _record(self, actor: Actor) -> Screen:
        db, player = self._db, actor.id
        return screens.record_screen(
            actor.name,
            results.totals(db, player),
            results.dailies_won(db, player),
            day_of(self._referee.clock()),
            results.door_averages(db, player, LEAST_MEETINGS),
        )

    def _stories(self, actor: Actor, page: int) -> Screen:
        if page > LAST_PAGE:
            raise UnknownButton
        places = range(page * STORIES_ON_A_PAGE, (page + 1) * STORIES_ON_A_PAGE)
        shown, has_more = self._feats.stories(actor.id, places)
        if page and not (shown or has_more):  # rooms have been deleted since the button was sent
            return self._stories(actor, 0)
        return screens.stories_screen(actor.name, shown, page, has_more=has_more)

    def _story(self, actor: Actor, story_id: int, page: int) -> Screen:
        if (story := self._feats.story(actor.id, story_id)) is None:
            raise Refusal("That story is no longer on offer. Press Stories to see your others.")
        # An ending's title can give an answer away.
        self._referee.holds.require_free(story.room, story.name, actor, Use.PLAY, story.server)
        return screens.story_screen(actor.name, story, page)
