"""No party depends on one person, and no one person can spend what is everybody's."""

import random

import pytest

from escape.common.errors import Refusal
from escape.rules.doors.split.kinds import SPLIT
from escape.rules.events import QUIET_SECONDS, Phase
from escape.rules.games.state import Call, Outcome
from escape.rules.rooms.runs import split_run
from tests.support.classes import TEACHER
from tests.support.crews import open_party, player
from tests.support.rules import (
    best_input,
    game_of,
    labels,
    press,
    room_from,
    run_for,
    shelve,
    tap,
    win,
    words,
)

HOST, SECOND, THIRD = map(player, range(3))
CLIFF = """
[scenes.path]
text = "A path."
choices = [{ label = "On", to = "cliff" }, { label = "Amble", to = "cliff" }]
[scenes.cliff]
text = "A cliff."
choices = [
    { label = "Jump", to = "dead" },
    { label = "Climb", to = "path" },
    { label = "Fly", to = "out" },
]
[scenes.dead]
ending = "lose"
[scenes.out]
ending = "win"
"""


def begun(services, mode, players=3, **options):
    party = open_party(services, mode, players, **options)
    services.lobby.start(party, HOST)
    return party, services.lobby.own_screen(party, HOST)


def clues(services, party, actor):
    return {
        line
        for line in words(services.lobby.own_screen(party, actor)).splitlines()
        if line.startswith("🔑") and "look again" not in line
    }


def open_one(services, party, actor):
    screen = services.lobby.own_screen(party, actor)
    opened = game_of(services, screen).opened
    while (game := game_of(services, screen)).opened == opened:
        screen = press(services, screen, best_input(game), actor)


def test_anyone_may_start_for_an_idle_host(services):
    party = open_party(services, "coop", 2)
    with pytest.raises(Refusal):
        services.lobby.start(party, SECOND)
    run_for(services, QUIET_SECONDS)
    services.lobby.start(party, SECOND)
    assert services.parties.load(party).phase is Phase.PLAYING


def test_a_split_party_carries_on_without_a_silent_host(services):
    party, _ = begun(services, "split", 2)
    hosts = clues(services, party, HOST)
    assert not any("Carry on" in x for x in labels(services.lobby.own_screen(party, SECOND)))
    run_for(services, QUIET_SECONDS)
    tap(services, services.lobby.own_screen(party, SECOND), "Carry on without Player 0", SECOND)
    assert clues(services, party, SECOND) > hosts != set()
    assert clues(services, party, HOST) == set()
    open_one(services, party, SECOND)
    assert clues(services, party, HOST)


def test_a_leavers_clues_move_openly_and_leavers_and_latecomers_are_dealt_in(services):
    party, _ = begun(services, "split")
    services.lobby.leave(party, THIRD)
    assert "now hold Player 2's clues" in words(services.lobby.board(party))
    for late in (THIRD, player(3)):
        services.lobby.join(party, late)
        assert clues(services, party, late) == set()
    open_one(services, party, HOST)
    assert all(clues(services, party, player(number)) for number in range(4))


@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize("difficulty", ["classic", "easy", "normal", "hard"])
def test_no_kind_of_split_lock_comes_again_until_all_have_come(difficulty, players):
    deals = [
        [door.kind for door in split_run(difficulty, players, random.Random(seed)).doors]
        for seed in range(40)
    ]
    every = [lock.kind for lock in SPLIT]
    for kinds in deals:
        assert max(map(kinds.count, every)) - min(map(kinds.count, every)) <= 1


@pytest.fixture
def cliff(services):
    shelve(services.library, TEACHER, "cliff", room_from(CLIFF), "")
    services.library.publish(TEACHER, "cliff")
    party, screen = begun(services, "coop", room="cliff")
    screen = press(services, screen, 1, HOST)
    assert game_of(services, screen).scene == "cliff"  # nobody was asked
    return party, screen


@pytest.mark.parametrize(("choice", "scene"), [(1, "dead"), (2, "path"), (3, "out")])
def test_every_choice_beside_an_ending_needs_agreement(services, cliff, choice, scene):
    screen = cliff[1]
    for _ in range(2):
        screen = press(services, screen, choice, HOST)
    with pytest.raises(Refusal, match="somebody else"):
        tap(services, screen, "Agree", HOST)
    assert game_of(services, screen).scene == "cliff"
    tap(services, screen, "Agree", SECOND)
    assert game_of(services, screen).scene == scene


def test_agreeing_to_one_thing_never_agrees_to_another(services, cliff):
    flying = press(services, cliff[1], 3, HOST)
    press(services, flying, 1, THIRD)
    with pytest.raises(Refusal, match="settled"):
        tap(services, flying, "Agree", SECOND)
    assert not game_of(services, flying).outcome


@pytest.mark.parametrize("mode", ["coop", "split", "crew"])
@pytest.mark.parametrize("idle", [False, True])
def test_giving_up_takes_two_unless_the_others_are_idle(services, mode, idle):
    party, screen = begun(services, mode)
    run_for(services, QUIET_SECONDS * idle)
    tap(
        services,
        tap(services, services.party_buttons.options(party, HOST), "Give up", HOST),
        "Yes",
        HOST,
    )
    assert bool(game_of(services, screen).outcome) == idle
    if not idle:
        tap(services, services.lobby.board(party), "Agree", SECOND)
    assert game_of(services, screen).outcome is Outcome.GAVE_UP


def test_a_second_player_asking_for_the_hint_agrees_to_it(services):
    screen = press(services, begun(services, "coop")[1], Call.HINT, HOST)
    assert game_of(services, screen).hints == 0
    assert game_of(services, press(services, screen, Call.HINT, SECOND)).hints == 1


def test_time_breaks_a_races_tie_and_a_non_starter_is_not_waited_for(services):
    party, first = begun(services, "race")
    second = services.lobby.own_screen(party, SECOND)
    run_for(services, 30)
    win(services, second, SECOND)
    run_for(services, 30)
    win(services, first, HOST)
    run_for(services, QUIET_SECONDS)
    board = words(services.lobby.board(party))
    assert "🥇 Player 1" in board
    assert "🥈 Player 0" in board
    assert "Player 2 · did not start" in board


def test_a_race_that_is_stopped_late_reports_its_own_length(services, clock):
    party, screen = begun(services, "race", difficulty="easy")
    run_for(services, 10 * 60 - 1)
    clock.now += 3
    run_for(services, 3 * 60)
    record = services.referee.live.get(screen.target)
    assert record.game.outcome
    assert services.parties.load(party).seconds_played(record) == 10 * 60


@pytest.mark.parametrize(("mode", "score"), [("race", "Player 0 2 wins"), ("coop", "2 of 2")])
def test_a_rematch_invites_the_group_and_keeps_the_score(services, mode, score):
    party = open_party(services, mode, 2)
    for _ in range(2):
        services.lobby.start(party, HOST)
        win(services, services.lobby.own_screen(party, HOST), HOST)
        run_for(services, QUIET_SECONDS)
        lobby = services.lobby.rematch(party, HOST)
        assert "Invited back: Player 1" in words(lobby)
        services.lobby.join(party := lobby.board, SECOND)
    assert score in words(lobby)
