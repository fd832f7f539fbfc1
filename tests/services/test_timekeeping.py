import asyncio
import logging
import random
import sqlite3
from contextlib import closing
from datetime import timedelta

import discord
import pytest

from cogs.stalls import StallWatch
from cogs.wire import SteadyLoop
from escape.common.days import DAY
from escape.common.errors import Refusal, StorageError
from escape.rules.events import Phase
from escape.rules.rooms.origins import read_origin
from escape.services.pipeline.flood import BURST
from escape.services.timekeeping import SteadyClock
from escape.services.wiring import Services
from tests.support.classes import TEACHER, Lesson, quiz
from tests.support.crews import Crew
from tests.support.rules import ANN, BEN, NOON, everywhere, press, win

HOUR = 3600
either_way = pytest.mark.parametrize("step", [-HOUR, HOUR])


class Host:
    """A machine whose wall clock can be stepped."""

    def __init__(self, db):
        self.db, self.wall, self.uptime = db, NOON, 50.0
        self.start()

    def start(self):
        clock = SteadyClock(lambda: self.wall, lambda: self.uptime)
        self.services = Services(self.db, clock, random.Random(1))

    def run_for(self, seconds):
        for _ in range(seconds // 2):
            self.wall, self.uptime = self.wall + 2, self.uptime + 2
            self.services.tick(everywhere)

    def step(self, seconds):
        self.wall += seconds
        self.services.tick(everywhere)


@pytest.fixture
def host(db):
    return Host(db)


def seconds_left(lesson):
    book = lesson.book
    return book.challenge.seconds_left(book.rows[0].student, lesson.services.clock())


@either_way
def test_a_lesson_keeps_its_length_its_pauses_and_its_students_times(host, step):
    lesson = Lesson(host.services, quiz(1), minutes=1)
    lesson.follow("Start")
    slow, quick = lesson.play(ANN), lesson.play(BEN)
    host.run_for(4)
    lesson.follow("Pause")
    host.run_for(6)
    lesson.follow("Resume")
    win(host.services, quick, BEN)
    lesson.follow("Pause")
    host.step(step)
    host.run_for(6)
    lesson.follow("Resume")
    assert lesson.book.challenge.deadline == host.wall + 56
    host.run_for(10)
    win(host.services, slow)
    assert lesson.grades("Time (seconds)") == {"Ann": 14, "Ben": 4}
    host.run_for(44)
    assert lesson.book.challenge.phase is Phase.PLAYING
    host.run_for(2)
    assert lesson.book.challenge.phase is Phase.OVER


@either_way
def test_homework_is_due_by_the_wall_clock(host, step):
    lesson = Lesson(host.services, quiz(1), due_at=NOON + DAY)
    screen = lesson.play(ANN)
    host.step(step)
    assert seconds_left(lesson) == DAY - step
    host.run_for(4)
    win(host.services, screen)
    assert lesson.grades("Time (seconds)") == {"Ann": 4}


@either_way
def test_a_crew_keeps_its_time_and_nobody_goes_quiet(host, step):
    crew = Crew(host.services, 2)
    crew.look(1, 0)
    left = crew.party.deadline - host.wall
    host.step(step)
    assert crew.party.deadline - host.wall == left
    assert [member.seen_at for member in crew.party.members] == [host.wall] * 2
    assert crew.game.search.seats[2].at == host.wall
    assert [*host.services.boards.due()] == []
    host.run_for(2)
    assert [*host.services.boards.due()] == [crew.id]


@either_way
def test_the_flood_gate_and_a_solo_game_count_real_seconds(host, step):
    services = host.services
    screen = services.solo.begin(ANN, read_origin("guess 1000"))
    for _ in range(BURST):
        services.command(ANN, services.privacy.command)
    host.step(step)
    with pytest.raises(Refusal, match="in 2 seconds"):
        services.command(ANN, services.privacy.command)
    host.run_for(2)
    services.command(ANN, services.privacy.command)
    assert services.referee.live.get(press(services, screen, "1").target).seconds == 2


@pytest.mark.parametrize("hindrance", ["restart", "lock"])
def test_a_step_that_is_not_saved_at_once_gives_no_extra_time(host, db, hindrance):
    lesson = Lesson(host.services, quiz(1), minutes=1)
    lesson.follow("Start")
    lesson.play(ANN)
    host.run_for(10)
    if hindrance == "restart":
        host.wall -= HOUR
        host.start()
        lesson.services = host.services
    else:
        with closing(sqlite3.connect(db.path)) as other, pytest.raises(StorageError):
            other.execute("BEGIN IMMEDIATE")
            host.step(-HOUR)
    assert seconds_left(lesson) == 50
    host.run_for(2)
    assert (seconds_left(lesson), host.services.clock()) == (48, host.wall)


@either_way
async def test_background_rounds_neither_stop_nor_catch_up(monkeypatch, step):
    now, rests, rested = discord.utils.utcnow(), [], asyncio.Event()

    def rest_until(moment):
        rests.append(moment - now)
        rested.set()
        return HOUR

    async def work():
        nonlocal now
        now += timedelta(seconds=step)

    monkeypatch.setattr(discord.utils, "utcnow", lambda: now)
    monkeypatch.setattr(discord.utils, "compute_timedelta", rest_until)
    task = SteadyLoop(work, 5).start()
    await rested.wait()
    task.cancel()
    await asyncio.wait([task])
    assert rests == [timedelta(seconds=5)]


def test_stalls_are_logged_at_most_once_a_minute_and_none_is_lost(caplog):
    watch, now = StallWatch(0.5), 0
    with caplog.at_level(logging.WARNING):
        for gap in [100, 0.5, 0.6, 1.5, 2.5, 1.0, *[0.5] * 300]:
            watch.note_tick(now := now + gap)
    assert [record.args for record in caplog.records] == [
        pytest.approx((1, 1)),
        pytest.approx((2, 2)),
    ]


@either_way
def test_minutes_of_late_work_keep_their_length_and_a_date_stays(host, step):
    lesson = Lesson(host.services, quiz(1), minutes=1)
    lesson.follow("Start")
    host.run_for(62)
    host.services.teaching.reopen(TEACHER, None, [ANN], None, 10, None)
    host.services.teaching.reopen(TEACHER, None, [BEN], None, None, None)
    week = host.wall + 7 * DAY
    host.step(step)
    assert [row.student.late_until for row in lesson.book.rows] == [host.wall + 600, week]
    assert lesson.book.challenge.wakes_at == host.wall + 600
