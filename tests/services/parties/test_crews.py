import random

import pytest

from escape.common.errors import Refusal
from escape.rules.chambers import sight
from escape.rules.chambers.relays import STEPS
from escape.rules.chambers.state import Act, Deed, Side
from escape.rules.events import QUIET_SECONDS
from escape.rules.games import together
from escape.rules.games.state import Call, Outcome
from escape.rules.rooms.origins import Explore
from escape.screens.controls import Select, Verb
from tests.support.chambers import acts_on
from tests.support.classes import Lesson
from tests.support.crews import Crew, next_move, open_party, player
from tests.support.rules import ANN, BEN, game_of, labels, press, run_for, tap, win, words


@pytest.fixture
def crew(services):
    return Crew(services, 3)


def pull(crew, number, wrong=False):
    state = crew.view(number).search.at_lock.relay
    key = (state.answer + wrong) % 4
    return crew.press(number, Act(Deed.PULL, names=(str(key),), round=state.round))


def test_a_crew_is_two_to_eight(services):
    party = open_party(services, "crew", 1)
    with pytest.raises(Refusal, match="at least 2"):
        services.lobby.start(party, player(0))
    for number in range(1, 8):
        services.lobby.join(party, player(number))
    with pytest.raises(Refusal, match="full"):
        services.lobby.join(party, player(8))


def test_presses_on_different_things_all_count(crew):
    assert labels(crew.board)[0] == "Search the room"
    for number in range(3):
        assert crew.look(number, number).confidential
    assert crew.game.search.seen == (0, 1, 2)
    assert [crew.view(number).search.view.focus for number in range(3)] == [0, 1, 2]


def test_a_double_click_counts_once(crew):
    stale = crew.screens[0]
    crew.look(0, 0)
    press(crew.services, stale, Act(Deed.LOOK, 1), player(0))
    assert crew.game.search.seen == (0,)


def test_two_at_one_lock_pay_once_and_open_it_once(crew):
    latch = crew.typed_lock()
    wrong = ("1" if latch.code.isdigit() else "Q") * len(latch.code)
    for move in (Act(Deed.LOOK, latch.thing), wrong, latch.code):
        crew.press(0, move)
        second = crew.press(1, move)
    assert (crew.game.slips, crew.game.opened) == (1, 1)
    assert "Player 0 opened" in words(second)
    assert words(crew.board).count("opened") == 1


def test_each_side_of_a_lock_for_two_is_shown_to_one_player(crew):
    thing = crew.lock_for_two().thing
    operator = crew.look(0, thing)
    assert "Player 0 needs a partner" in words(crew.board)
    reader = crew.look(1, thing)
    assert "needs a partner" not in words(crew.board)
    relay, state = sight.relay_of(crew.game.here.plan, thing), crew.lock_for_two().relay
    halves = relay.panel_text(state.panel), relay.page_text(state.page)[0]
    assert [half in words(operator) for half in halves] == [True, False]
    assert [half in words(reader) for half in halves] == [False, True]
    pull(crew, 1)
    assert crew.lock_for_two().relay == state


def test_a_third_at_a_lock_for_two_is_told_that_they_are_free(crew):
    first, second, third = (words(crew.look(n, crew.lock_for_two().thing)) for n in range(3))
    assert "nobody yet" in first
    assert "At the panel: Player 0" in second
    assert ["One reader is enough" in screen for screen in (second, third)] == [False, True]


def test_one_exchange_is_not_enough(crew):
    thing, rounds = crew.lock_for_two().thing, set()
    crew.look(0, thing)
    crew.look(1, thing)
    for _ in range(STEPS):
        latch = crew.lock_for_two()
        assert not latch.is_open
        rounds |= {latch.relay.panel, latch.relay.page}
        pull(crew, 0)
    assert len(rounds) == 2 * STEPS > 2
    assert "Player 0 and Player 1 opened" in words(crew.board)
    assert sight.prop_of(crew.game.here.plan, thing).opens in words(crew.look(1, thing))


def test_a_reader_who_has_moved_on_is_still_credited(crew):
    thing = crew.lock_for_two().thing
    crew.look(0, thing)
    crew.look(1, thing)
    crew.press(1, Act(Deed.BACK))
    for _ in range(STEPS):
        pull(crew, 0)
    assert "Player 0 and Player 1 opened" in words(crew.board)


def test_changing_sides_shows_nobody_both_halves(crew):
    thing = crew.lock_for_two().thing
    crew.look(0, thing)
    crew.look(1, thing)
    read = crew.lock_for_two().relay.round
    crew.press(0, Act(Deed.BACK))
    assert "Nobody is at the panel" in words(crew.look(1, thing))
    assert crew.lock_for_two().relay.round == read  # turning the page did not swap them
    crew.press(1, Act(Deed.BACK))
    crew.look(1, thing)
    assert crew.view(1).search.view.side is Side.PANEL
    assert crew.lock_for_two().relay.round != read


def test_a_wrong_step_costs_a_mistake(crew):
    crew.look(0, crew.lock_for_two().thing)
    torch = crew.game.torch
    pull(crew, 0, wrong=True)
    assert (crew.game.torch, crew.lock_for_two().relay.done) == (torch - 1, 0)


def test_the_only_active_player_sees_both_halves(services, crew):
    thing = crew.lock_for_two().thing
    assert "Instructions" not in words(crew.look(0, thing))
    run_for(services, QUIET_SECONDS)
    both = words(crew.look(0, thing))
    assert "Instructions" in both
    assert "Panel" in both


def test_a_long_wait_at_the_panel_keeps_it_but_cannot_hold_up_the_reader(services, crew):
    thing = crew.lock_for_two().thing
    crew.look(0, thing)
    run_for(services, QUIET_SECONDS)
    assert "you have the instructions" in words(crew.look(1, thing))
    assert crew.lock_for_two().relay.round == 1
    assert "both halves" in words(crew.look(1, thing))


def test_a_latecomer_is_told_what_has_happened_and_is_credited(services, crew):
    crew.play(0, until=lambda view: view.opened)
    services.lobby.join(crew.id, player(3))
    crew.screens[3] = services.lobby.own_screen(crew.id, player(3))
    assert "Player 0 opened" in words(crew.screens[3])
    crew.press(0, Act(Deed.BACK))
    crew.play(3, until=lambda view: view.search.is_open(view.here.plan.things[-1].behind))
    assert "Something new has appeared" in words(crew.board)
    crew.play(3)
    assert crew.game.outcome is Outcome.WON
    ending = words(crew.board)
    assert "Player 0: Found" in ending
    assert "Opened" in ending.partition("Player 3:")[2]


@pytest.mark.parametrize("size", [2, 3, 8])
def test_no_mix_of_stale_presses_wedges_a_crew_or_overfills_a_screen(services, size):
    crew, rng = Crew(services, size, "classic"), random.Random(size)
    for _ in range(1500):
        if crew.game.outcome:
            break
        number = rng.randrange(size)
        sound, aimless = next_move(crew.game, number + 1), rng.choice(acts_on(crew.screens[number]))
        crew.press(number, sound if sound and rng.random() < 0.7 else aimless)
        bystander = services.referee.show(crew.party.game, player(rng.randrange(size)))
        for screen in (crew.screens[number], bystander, crew.board):
            assert len(screen.rows) <= 5
            assert all(isinstance(row, Select) or len(row) <= 5 for row in screen.rows)
            assert len(words(screen)) < 4000
    assert crew.game.outcome is Outcome.WON


def test_the_board_says_who_used_an_item(crew):
    crew.play(0, until=lambda view: view.search.freed)
    assert "Player 0 used the " in words(crew.board)


def test_the_clock_ends_it(services, crew):
    run_for(services, 30 * 60 - 1)
    assert not crew.game.outcome
    run_for(services, 2)
    assert crew.game.outcome
    assert "Rematch" in labels(crew.board)


def test_a_paid_hint_waits_for_agreement_while_others_search(services, crew):
    crew.play(0, until=lambda view: together.what_is_at_stake(view, Call.HINT))
    crew.press(0, Call.HINT)
    other = crew.press(1, Act(Deed.NOTEBOOK))
    assert crew.game.hints == 0
    tap(services, other, "Agree", player(1))
    assert (crew.game.hints, crew.party.proposal) == (1, None)


@pytest.mark.parametrize("mode", ["coop", "race"])
def test_other_parties_can_play_a_chamber(services, mode):
    party = open_party(services, mode, 2, "easy", chamber="tomb")
    services.lobby.start(party, player(0))
    screen = win(services, services.lobby.own_screen(party, player(0)), player(0))
    game = game_of(services, screen)
    assert (game.room.chambers[0].setting, game.stars) == ("tomb", 9)


def test_a_challenge_scores_locks_like_doors(services):
    lesson = Lesson(services, origin=Explore("easy"))
    lesson.follow("Start")
    win(services, lesson.play(ANN))
    screen = lesson.play(BEN)
    assert labels(screen, Verb.ACT)
    assert lesson.grades("Points") == {"Ann": 30, "Ben": 0}


def test_a_challenges_team_is_a_crew(services):
    lesson = Lesson(services, origin=Explore("easy"), team_size=2)
    lesson.play(ANN)
    lesson.play(BEN)
    lesson.follow("Start")
    screens = {student: lesson.play(student) for student in (ANN, BEN)}
    for thing, (student, screen) in enumerate(screens.items()):
        screens[student] = press(services, screen, Act(Deed.LOOK, thing), student)
    assert game_of(services, screen).search.seen == (0, 1)
    for _ in range(200):
        for seat, student in zip(
            sorted(game_of(services, screen).searches[0].seats), screens, strict=True
        ):
            game = game_of(services, screen)
            if not game.outcome and (move := next_move(game, seat)):
                screens[student] = press(services, screens[student], move, student)
    assert lesson.grades("Points") == dict.fromkeys(("Ann", "Ben"), 10 * game.room.locks)
