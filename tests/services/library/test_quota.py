import random

import pytest

from escape.common.errors import Refusal
from escape.content.quizzes.builder import recipe_for
from escape.rules.games.state import Outcome
from escape.services.library.importer import typed_file
from escape.services.library.quota import MEGABYTE
from escape.services.wiring import Services
from escape.storage import challenges, usage
from tests.support.classes import TEACHER, Lesson, quiz
from tests.support.rules import ANN, BEN, SERVER, game_of, person, shelve, win
from tests.support.world import run_here

QUESTIONS = "1. What is 2 + 2?\na) 3\nb) 4\nAnswer: b\n"


@pytest.fixture
def services(db, clock):
    services = Services(db, clock, random.Random(1), server_megabytes=1)
    services.workers.run = run_here
    return services


def upload(services):
    recipe, file = recipe_for("Sums", None, False, "none"), typed_file(QUESTIONS)
    return services.teaching.importer.take(TEACHER, file, recipe, wanted="sums", replacing=False)


def tidy(services):
    services.clock.now += usage.FRESH_SECONDS
    while services.tidy():
        pass


def test_a_full_server_takes_nothing_new_but_plays_on(services):
    lesson = Lesson(services, quiz(2))
    lesson.follow("Start")
    screen = lesson.play(ANN)
    shelve(services.library, TEACHER, "big", quiz(1), "é" * (MEGABYTE // 2))
    for new in (Lesson, upload):
        with pytest.raises(Refusal, match=r"over its 1 MB.*files take 1\.0 MB.*/room delete"):
            new(services)
    assert game_of(services, win(services, screen)).outcome is Outcome.WON
    lesson.play(BEN)
    Lesson(services, teacher=person(2, "Elsewhere", server=8))
    services.library.delete(TEACHER, "big")
    Lesson(services)


async def test_an_upload_is_weighed_again_once_it_has_been_read(services, db):
    posts = upload(services).posts
    shelve(services.library, TEACHER, "big", quiz(1), "x" * MEGABYTE)
    with pytest.raises(Refusal, match="over its 1 MB"):
        await anext(posts)
    assert db.run("SELECT id FROM quiz_files") == []


async def test_rooms_count_with_their_files_and_pictures(services, db):
    await anext(upload(services).posts)
    source, room = db.run("SELECT source, content FROM uploads JOIN rooms ON rooms.id = room")[0]
    db.run("INSERT INTO pictures VALUES ('p', 5000, zeroblob(5000))")
    db.run("INSERT INTO room_pictures SELECT room, 'p' FROM uploads")
    kept = len(source.encode()) + len(room) + len(QUESTIONS) + 5000
    assert usage.of_server(db, SERVER) == (kept, 0)


def test_a_challenge_counts_as_it_grows_until_it_is_deleted(services, db):
    lesson = Lesson(services, quiz(2), due_at=services.clock.now + 10_000)
    sizes = []
    for student in (ANN, BEN):
        win(services, lesson.play(student), student)
        tidy(services)
        sizes.append(usage.of_server(db, SERVER).challenges)
    assert sizes[1] - sizes[0] > 2 * usage.MOVE_BYTES
    db.run("UPDATE games SET turn = 10000")
    tidy(services)
    with pytest.raises(Refusal, match=r"challenges take 3\.8 MB.*/challenge delete"):
        Lesson(services)
    challenges.delete(db, lesson.id)
    assert usage.of_server(db, SERVER).challenges == 0
