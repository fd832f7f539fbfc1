"""A story with two chambers, played by several people at once."""

from itertools import cycle

import pytest

from escape.common.errors import Refusal
from escape.content.roomfile.room import read_room
from escape.rules.chambers.state import Act, Deed
from escape.rules.games import together
from escape.rules.games.solver import right_input
from escape.rules.games.state import Outcome
from tests.support.classes import Lesson
from tests.support.crews import open_party, player
from tests.support.rules import press, shelve
from tests.support.written import STORY

ROOM = read_room(STORY.encode()).require_room()


def take_turns(services, screens, names=(0, 1)):
    """Each presses on the last screen that they were sent, however stale it is."""
    referee = services.referee
    turns = cycle(names)
    while not (record := referee.live.get(screens[0].target)).game.outcome:
        game, number = record.game, next(turns)
        if record.mode == "coop":  # which is played on one message
            screens[number] = referee.screen(record, player(number))
        if company := referee.modes[record.mode].company(record, player(number)):
            game = together.as_seen_from(game, company.seat)
        screens[number] = press(services, screens[number], right_input(game) or 1, player(number))
        if record.mode == "crew":
            assert services.lobby.board(record.event).blocks
    return record.game


def party_in(services, mode, room):
    party = open_party(services, mode, 2, room=room)
    services.lobby.start(party, player(0))
    return party, [services.lobby.own_screen(party, player(number)) for number in range(2)]


@pytest.fixture
def published(services):
    shelve(services.library, player(0), "story", ROOM, STORY)
    services.library.publish(player(0), "story")


@pytest.mark.parametrize("mode", ["coop", "crew"])
def test_a_party_shares_a_story_with_chambers(services, published, mode):
    game = take_turns(services, party_in(services, mode, "story")[1])
    assert (game.outcome, game.stars) == (Outcome.WON, 9)


def test_a_racer_plays_the_shipped_chamber(services):
    game = take_turns(services, party_in(services, "race", "attic")[1], names=(0,))
    assert (game.outcome, game.stars) == (Outcome.WON, 18)


def test_a_crew_needs_a_room_with_a_chamber(services):
    with pytest.raises(Refusal, match="has none"):
        open_party(services, "crew", 2, room="island")


def test_a_press_meant_for_one_chamber_does_nothing_in_the_next(services, published):
    _, (ann, ben) = party_in(services, "crew", "story")
    ann = press(services, ann, 1, player(0))
    ben = services.referee.show(ben.target, player(1))
    ann = press(services, press(services, ann, Act(Deed.LOOK), player(0)), "12", player(0))
    press(services, ben, Act(Deed.LOOK), player(1))
    assert services.referee.live.get(ann.target).game.search.seen == ()


@pytest.mark.parametrize("team_size", [1, 2])
def test_a_class_is_marked_on_its_locks(services, team_size):
    lesson = Lesson(services, ROOM, team_size=team_size)
    for number in range(2):
        lesson.play(player(number))
    lesson.follow("Start")
    screens = [lesson.play(player(number)) for number in range(2)]
    take_turns(services, screens, range(team_size))
    assert lesson.grades("Points")["Player 0"] == 40
