"""The daily, statistics and leaderboards."""

import pytest

from escape.common.actor import Actor
from escape.common.days import DAY, longest_streak, streak
from escape.common.errors import Refusal
from escape.rules.games.hints import WHERE_TO_LOOK, next_hint
from escape.rules.games.state import Call
from escape.rules.rooms.origins import read_origin
from escape.screens.controls import Verb
from escape.services.records.standings import Standings
from tests.support.rules import ANN, BEN, best_input, game_of, labels, press, win, words


@pytest.fixture
def board(db, clock):
    def rows(period, actor=ANN, page=0):
        screen = Standings(db, clock).page(actor, period, page)
        return [line for block in screen.blocks for line in block.plain.splitlines()]

    return rows


def test_a_daily_is_one_try_and_sits_beside_a_solo_game(services):
    solo, daily = services.solo.begin(ANN, read_origin("classic")), services.daily.begin(ANN)
    assert services.daily.begin(ANN) == daily
    over = press(services, daily, Call.GIVE_UP)
    assert services.daily.begin(Actor(ANN.id, "Ann", server=None)) == over
    assert "⬛⬛⬛⬛⬛ 0/15" in words(over)
    assert services.referee.show(solo.target, ANN) == solo


def test_deleting_gives_no_second_try_and_the_hash_goes_at_midnight(services, db, clock):
    services.daily.begin(ANN)
    for actor in (ANN, BEN):
        services.privacy.delete(actor.id)
    with pytest.raises(Refusal, match="today's try"):
        services.daily.begin(ANN)
    assert labels(services.daily.begin(BEN), Verb.ACT)
    assert db.run("SELECT length(tag) FROM spent_tries") == [(32,)]
    clock.now += DAY / 2
    services.tidy()
    assert db.run("SELECT * FROM spent_tries") == []
    assert labels(services.daily.begin(ANN), Verb.ACT)


def test_a_streak_grows_by_the_day_and_is_shared_without_spoilers(services, clock):
    win(services, services.daily.begin(ANN))
    clock.now += DAY
    screen = services.daily.begin(ANN)
    while not (game := game_of(services, screen)).hints:
        is_free = next_hint(game) == WHERE_TO_LOOK
        screen = press(services, screen, best_input(game) if is_free else Call.HINT)
    with pytest.raises(Refusal, match="Finish"):
        services.daily.share(screen.target, ANN)
    clock.now += DAY * 0.6  # finished after midnight
    win(services, screen)
    assert words(services.daily.share(screen.target, ANN)).splitlines() == [
        "Ann escaped",
        f"Daily #381: {game.room.title}",
        "🟢🌟🌟🌟🌟 14/15 · 🔥 2 days",
        "Out, after 0 slips and 1 hint.",
        "In this server 1 of 1 escaped, with an average of 14 ★.",
        "16 Jan 2027",
    ]


@pytest.mark.parametrize(("today", "length"), [(3, 3), (4, 3), (5, 0), (7, 1), (8, 1), (9, 0)])
def test_a_streak_lasts_until_a_whole_day_is_missed(today, length):
    assert streak({1, 2, 3, 7}, today) == length
    assert longest_streak({1, 2, 3, 7}) == 3


def test_stats_add_up_and_name_strong_and_weak_doors(services):
    assert "No finished games" in words(services.stats.command(ANN).screen)
    press(
        services, services.solo.begin(ANN, read_origin("classic")), Call.GIVE_UP
    )  # never begun: not counted
    hinted = 0
    for _ in range(10):
        screen = services.solo.begin(ANN, read_origin("classic"))
        while not (game := game_of(services, screen)).outcome:
            needs_hint = game.visit.door.kind == "code" and not game.visit.hints
            hinted += needs_hint
            screen = press(services, screen, Call.HINT if needs_hint else best_input(game))
    shown = words(services.stats.command(ANN).screen)
    assert "10 games, 10 wins (100%)" in shown
    assert f"{90 - hinted} of 90 stars" in shown
    assert "Worth practising\nThe code door: 2.0 stars a door" in shown


def test_replaying_cannot_farm_the_leaderboard(services, board):
    for difficulty in ["easy"] * 6 + ["classic", "guess 10"]:
        win(services, services.solo.begin(ANN, read_origin(difficulty)))
    win(services, services.solo.begin(BEN, read_origin("hard")), BEN)
    assert board("all") == ["🥇 Ben · 18 ⭐", "🥈 Ann · 12 ⭐ (you)"]


def test_periods_and_servers_are_kept_apart(services, board, clock):
    win(services, services.daily.begin(ANN))  # Friday
    clock.now += 3 * DAY  # Monday
    win(services, services.solo.begin(ANN, read_origin("easy")))
    clock.now += DAY
    win(services, services.daily.begin(ANN))
    for elsewhere in (Actor(5, "Far", server=8), Actor(6, "Direct")):
        win(services, services.daily.begin(elsewhere), elsewhere)
    assert [board(period) for period in ("today", "week", "all")] == [
        [f"🥇 Ann · {stars} ⭐ (you)"] for stars in (15, 27, 42)
    ]
    services.privacy.delete(ANN.id)
    assert board("all") == [
        "Nobody has scored yet. Play /daily or a difficulty in this server to join it."
    ]


def test_pages_share_ranks_and_keep_the_callers_row(services, board):
    for number in range(11):
        actor = Actor(number + 1, f"Player {number:02}", ANN.server)
        win(services, services.daily.begin(actor), actor)
    win(services, services.solo.begin(ANN, read_origin("easy")))
    first = board("today")
    assert (len(first), first[9], first[10]) == (
        11,
        "🥇 Player 09 · 15 ⭐",
        "#12 Ann · 12 ⭐ (you)",
    )
    assert board("today", page=5) == ["🥇 Player 10 · 15 ⭐", "#12 Ann · 12 ⭐ (you)"]


def test_a_daily_finished_days_later_makes_no_streak(services, clock, board):
    screen = services.daily.begin(ANN)
    clock.now += DAY
    win(services, screen)
    assert "streak: 0 days" in words(services.stats.command(ANN).screen)
    assert "Nobody has scored" in board("all")[0]
