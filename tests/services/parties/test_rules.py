import random

import pytest

from escape.common.days import DAY
from escape.common.errors import Refusal
from escape.rules.games import engine
from escape.rules.games.state import Call, Outcome
from escape.rules.ranking import ranked
from escape.rules.rooms.runs import split_run
from escape.screens.model import Screen
from tests.support.crews import open_party, player
from tests.support.rules import CHANNEL, everywhere, press, room_from, run_for, shelve, win, words

QUIZ = '[scenes.a]\nquestion = "Q?"\nanswer = "sesame"\nto = "b"\n[scenes.b]\nending = "win"'


@pytest.mark.parametrize(("mode", "most"), [("coop", 25), ("race", 25), ("split", 6)])
def test_a_full_party_turns_people_away_until_someone_leaves(services, mode, most):
    party = open_party(services, mode, most)
    with pytest.raises(Refusal, match="full"):
        services.lobby.join(party, player(99))
    services.lobby.leave(party, player(3))
    services.lobby.join(party, player(99))
    assert services.lobby.current(player(99), CHANNEL).id == party


def test_split_needs_company(services):
    with pytest.raises(Refusal, match="at least 2"):
        services.lobby.start(open_party(services, "split", 1), player(0))


def test_guessing_loses_a_split_game():
    rng, wins = random.Random(1), 0
    for seed in range(100):
        game = engine.start(split_run("easy", 3, rng), seed)
        while not game.outcome:
            lock = game.visit.door
            game = engine.advance(game, lock.inputs(rng.choice(lock.answers()))[0])
        wins += game.outcome is Outcome.WON
    assert wins <= 1


def test_an_abandoned_party_closes_and_is_later_deleted(services, db, clock):
    services.lobby.start(open_party(services, "coop", 2), player(0))
    clock.now += 14 * DAY
    services.tick(everywhere)
    assert services.lobby.current(player(0), CHANNEL) is None
    clock.now += 31 * DAY
    while services.tidy():
        pass
    for table in ("parties", "party_members", "boards", "games", "rooms"):
        assert db.run(f"SELECT * FROM {table}") == []


def test_an_unreadable_party_harms_no_other(services, db, clock):
    broken = open_party(services, "coop", 1)
    other = services.lobby.command(player(5), None, None, None, None).screen.board
    db.run("UPDATE parties SET state = '{' WHERE id = ?", (broken,))
    run_for(services, DAY)
    assert "closed" in services.lobby.board(other).blocks[0].plain
    assert open_party(services, "coop", 1) != broken


def test_answers_that_overlap_are_followed_by_one_more_edit(services, clock):
    boards, party = services.boards, open_party(services, "coop", 1)
    screen = services.lobby.board(party)
    with boards.drawing(Screen("Older", [], board=party)), boards.drawing(screen):
        run_for(services, 60)
        assert [*boards.due()] == []
    assert boards.to_draw(party)[1] == screen
    with boards.drawing(screen):
        pass
    assert (boards.to_draw(party), [*boards.due()]) == (None, [])


def test_equal_scores_share_a_rank():
    assert ranked([3, 9, 9, 5], lambda score: score) == [(1, 9), (1, 9), (3, 5), (4, 3)]


def test_changing_one_option_of_a_lobby_keeps_the_others(services):
    services.lobby.command(player(0), "race", "easy", None, None)
    assert services.lobby.command(player(0), None, "hard", None, None).screen.title == "Race: hard"


def test_a_racer_who_finishes_and_leaves_keeps_their_place(services):
    party = open_party(services, "race", 2)
    services.lobby.start(party, player(0))
    win(services, services.lobby.own_screen(party, player(0)), player(0))
    services.lobby.leave(party, player(0))
    services.party_buttons.end(party, player(1), confirmed=True)
    assert "🥇 Player 0" in words(services.lobby.board(party))


def test_a_race_keeps_its_answers_until_it_is_over(services):
    shelve(services.library, player(0), "quiz", room_from(QUIZ), "file")
    services.library.publish(player(0), "quiz")
    party = services.lobby.command(player(0), "race", None, "quiz", None).screen.board
    services.lobby.join(party, player(1))
    services.lobby.start(party, player(0))
    screen = press(services, services.lobby.own_screen(party, player(0)), Call.PASS, player(0))
    assert "sesame" not in words(screen)
    with pytest.raises(Refusal, match="after the race"):
        services.referee.debrief(screen.target, 1, player(0))
    services.party_buttons.end(party, player(0), confirmed=True)
    assert "sesame" in words(services.referee.debrief(screen.target, 1, player(0)))


def test_a_party_whose_game_is_damaged_closes(services, db):
    party = open_party(services, "coop", 1)
    services.referee.live.drop([services.lobby.start(party, player(0)).target])
    db.run("UPDATE games SET state = '{'")
    assert "could not be read" in words(services.lobby.board(party))
    assert services.lobby.current(player(0), CHANNEL) is None
