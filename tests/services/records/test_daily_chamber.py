import random

import pytest

from escape.common.days import DAY
from escape.common.errors import Refusal
from escape.services.wiring import Services
from tests.support.rules import ANN, BEN, game_of, labels, tap, win, words


def test_everybody_has_one_plan_and_their_own_codes(services, clock):
    ann, ben = (game_of(services, services.daily.begin(who)) for who in (ANN, BEN))
    assert ann.room == ben.room
    assert ann.room.locks == 5
    assert [x.code for x in ann.latches] != [x.code for x in ben.latches]
    clock.now += DAY
    assert game_of(services, services.daily.begin(ANN)).room != ann.room


def test_after_an_upgrade_it_changes_at_midnight_and_the_streak_goes_on(db, clock):
    db.run("UPDATE daily_chambers SET from_day = NULL")  # as the migration leaves a used database
    for is_chamber in (False, True):
        services = Services(db, clock, random.Random(clock.now))
        screen = win(services, services.daily.begin(ANN))
        assert bool(game_of(services, screen).room.chambers) == is_chamber
        clock.now += DAY / 2
    assert "2 days" in words(screen)


def test_a_share_tells_how_it_went_once_and_spoils_nothing(services):
    win(services, services.daily.begin(BEN), BEN)
    ending = win(services, services.daily.begin(ANN))
    game, share = game_of(services, ending), tap(services, ending, "Share")
    assert share.title == f"Daily #380: {game.room.title}"
    assert "Out without a fault" in words(share)
    assert "2 of 2 escaped" in words(share)
    assert not any(x.code in words(share) for x in game.latches if x.code)
    assert labels(share) == ["Play"]
    with pytest.raises(Refusal, match="already"):
        tap(services, ending, "Share")
