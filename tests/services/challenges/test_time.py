from datetime import UTC, datetime

import pytest

from escape.common.days import DAY
from escape.common.errors import BadInput, Refusal
from escape.rules.challenges.homework import window
from escape.rules.events import BEAT_SECONDS, Phase
from escape.screens.challenges.card import card
from escape.screens.controls import Verb
from escape.screens.model import Span, Style
from escape.services.pipeline import register
from escape.services.wiring import Services
from tests.support.classes import Lesson
from tests.support.rules import (
    ANN,
    BEN,
    NOON,
    everywhere,
    game_of,
    labels,
    person,
    press,
    win,
    words,
)


def countdowns(screen):
    spans = (p for block in screen.blocks for p in block.pieces if isinstance(p, Span))
    return [int(span.text) for span in spans if span.style is Style.COUNTDOWN]


def test_nobody_plays_before_the_start_and_it_ends_by_itself(services):
    lesson = Lesson(services, minutes=2)
    assert "not started yet" in words(lesson.play(ANN))
    lesson.follow("Start")
    assert countdowns(card(lesson.book)) == [NOON + 120]
    screen = lesson.play(ANN)
    assert "2 min left" in words(screen)
    assert game_of(services, screen).torch is None
    assert "Give up" not in labels(screen)
    lesson.run_for(118)
    assert lesson.book.challenge.phase is Phase.PLAYING
    lesson.run_for(2)
    assert "Closed" in words(card(lesson.book))
    assert "The clock runs out" in words(press(services, screen, 1))
    assert lesson.grades("Status") == {"Ann": "out of time"}


def test_homework_that_falls_due_together_closes_in_slices_and_holds_up_no_heartbeat(
    services, clock, monkeypatch
):
    def closed():
        return sum(one.book.challenge.phase is Phase.OVER for one in homework)

    homework = [Lesson(services, due_at=NOON + 1) for _ in range(3)]
    live = Lesson(services)
    live.follow("Start")
    screens = [lesson.play(ANN) for lesson in homework]
    monkeypatch.setattr(register, "ROWS_IN_A_TICK", 2)
    clock.now += BEAT_SECONDS
    assert services.tick(everywhere)
    assert (live.book.challenge.beat_at, closed()) == (clock.now, 1)
    assert [game_of(services, press(services, one, 1)).moves for one in screens] == [0] * 3
    assert [(services.tick(everywhere), closed()) for _ in range(3)] == [
        (True, 2),
        (True, 3),
        (False, 3),
    ]


def test_a_pause_stops_play_and_the_clock(services, clock):
    lesson = Lesson(services, minutes=2)
    lesson.follow("Start")
    screen = lesson.play(ANN)
    lesson.run_for(30)
    lesson.follow("Pause")
    clock.now += 1000
    services.tick(everywhere)
    assert countdowns(card(lesson.book)) == []
    assert "stopped with 1 min 30 s left" in words(card(lesson.book))
    assert "paused" in words(press(services, screen, 1))
    assert game_of(services, screen).moves == 0
    lesson.follow("Resume")
    assert countdowns(card(lesson.book)) == [clock.now + 90]
    win(services, screen)
    assert lesson.grades("Time (seconds)") == {"Ann": 30}


def test_a_private_extension_keeps_the_answers_shut_until_it_is_over(services):
    lesson = Lesson(services, minutes=1)
    lesson.follow("Start")
    anns, bens, late = win(services, lesson.play(ANN)), lesson.play(BEN), person(9, "Cat")
    cats, before = lesson.play(late), card(lesson.book)
    lesson.follow("Students", "Ben", "+5 min")
    assert card(lesson.book) == before
    lesson.run_for(62)
    assert card(lesson.book).blocks[-1].plain == "⌛ Time is up. Results to follow."
    assert "Your time is up" in words(press(services, cats, 1, late))
    assert "5 min left" in words(services.referee.show(bens.target, BEN))
    with pytest.raises(Refusal, match="hidden"):
        services.referee.debrief(anns.target, 0, ANN)
    lesson.run_for(298)
    assert services.referee.debrief(anns.target, 0, ANN).title == "Debrief"
    with pytest.raises(Refusal, match="is over"):
        services.teacher.extend(lesson.book.challenge, 5)


def test_time_given_to_someone_whose_time_is_up_runs_from_now(services):
    lesson = Lesson(services, minutes=1)
    lesson.follow("Start")
    screen = lesson.play(ANN)
    lesson.play(BEN)
    lesson.follow("Students", "Ben", "+5 min", "+5 min")
    lesson.run_for(9 * 60)
    lesson.follow("Students", "Ann", "+5 min")
    assert "5 min left" in words(services.referee.show(screen.target, ANN))


def test_a_live_lesson_gets_downtime_back_even_past_its_deadline(services, db, clock):
    lesson = Lesson(services, minutes=2)
    lesson.follow("Start")
    screen = lesson.play(ANN)
    lesson.run_for(60)
    clock.now += 3600
    lesson.services = restarted = Services(db, clock)
    assert "1 min left" in words(press(restarted, screen, 1))
    restarted.tick(everywhere)
    assert countdowns(card(lesson.book)) == [clock.now + 60]
    lesson.run_for(60)
    assert lesson.book.challenge.phase is Phase.OVER


def test_homework_opens_and_closes_on_its_dates_whatever_happens(services, clock):
    lesson = Lesson(services, opens_at=NOON + DAY, due_at=NOON + 3 * DAY)
    assert labels(lesson.play(ANN), Verb.PICK) == []
    clock.now += DAY
    services.tick(everywhere)
    assert "2 days 0 h left" in words(lesson.play(ANN))
    lesson.follow("Pause")
    clock.now += DAY
    lesson.follow("Resume")
    clock.now += DAY
    services.tick(everywhere)
    assert lesson.book.challenge.phase is Phase.OVER


@pytest.mark.parametrize(
    ("due", "zone", "utc"),
    [
        ("2027-03-05 17:00", "Europe/London", "03-05 17:00"),
        ("2027-04-05 5pm", "europe/london", "04-05 16:00"),
        ("2027/3/5", "America/New York", "03-06 04:59"),
        ("2027-03-05T12:30am", "UTC", "03-05 00:30"),
        ("monday 4pm", "London", "01-18 16:00"),
        ("Fri at 16:30", "new york", "01-15 21:30"),
        ("Friday 9am", "UTC", "01-22 09:00"),
        ("tomorrow", "Auckland", "01-17 10:59"),
    ],
)
def test_due_dates_are_in_the_teachers_zone(due, zone, utc):
    assert f"{datetime.fromtimestamp(window(None, due, zone, NOON)[1], UTC):%m-%d %H:%M}" == utc


@pytest.mark.parametrize(
    ("opens", "due", "zone", "cause"),
    [
        (None, "2027-03-05", None, "needs a timezone"),
        (None, "2027-03-05", "EST", "not a time zone"),
        (None, "03/05/2027", "UTC", "year first"),
        (None, "2027-02-30", "UTC", "not a date"),
        (None, "2027-03-28 01:30", "Europe/London", "clocks change"),
        (None, "2020-01-01", "UTC", "too early"),
        ("2027-03-06", "2027-03-05", "UTC", "too early"),
        (None, "9999-12-31", "UTC", "too far off"),
        ("2027-03-06", None, "UTC", "needs a due date"),
        (None, "monday 4", "UTC", "not a date"),
        (None, "monday", "Londn", "Did you mean “Europe/London”"),
        (None, "monday", "Eastern", "“Canada/Eastern” or “US/Eastern”"),
        ("soon", "2020-01-01", None, "timezone too.*\n“soon” is not a date.*\n.*too early"),
    ],
)
def test_a_window_that_is_unclear_is_refused(opens, due, zone, cause):
    with pytest.raises(BadInput, match=cause):
        window(opens, due, zone, NOON)
