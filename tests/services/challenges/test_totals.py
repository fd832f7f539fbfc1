"""Running totals, games saved in pages, and big jobs done in slices."""

import random
from contextlib import closing, suppress

import pytest
from msgspec.structs import replace

from escape.common.errors import Refusal
from escape.content.quizzes.builder import recipe_for, room_file
from escape.content.roomfile.room import read_room
from escape.rules.challenges.answer_list import answer_list
from escape.rules.challenges.grading import Scheme
from escape.rules.games import engine, regrading
from escape.rules.games.marks import marks
from escape.rules.games.state import Call, Outcome
from escape.rules.marking.verdicts import Verdict
from escape.rules.rooms.model import Question
from escape.screens.challenges.panel import PanelAction
from escape.services.challenges import register
from escape.services.wiring import Services
from escape.storage import attempts, challenges, codec, games, retention
from escape.storage.database import Database
from tests.support.classes import Lesson
from tests.support.rules import best_input, person, press

STUDENTS = [person(200 + number, f"S{number}") for number in range(4)]
KINDS = [
    Question("Pick", ("right", "b", "c"), (0,), hint="Think."),
    Question("Type", accepted=("necessary",), hint="Spell."),
    Question("Order", ("1", "2", "3"), (0, 1, 2), arranged=True),
]


def quiz(count, chamber=None):
    questions = [replace(KINDS[n % 3], text=f"Q{n}?") for n in range(count)]
    return read_room(room_file(questions, recipe_for("Quiz", None, True, chamber)).encode()).room


def restarted(lesson):
    """As after a kill: only the database is left."""
    old = lesson.services
    old.db.close()
    lesson.services = Services(Database(old.db.path.parent), old.clock, old.referee.rng)


def any_move(game, rng):
    if rng.random() < 0.6 or not game.asking:
        return best_input(game)
    options = len(engine.options(game))
    answer = rng.randint(1, options) if options else rng.choice(["neccessary", "needed", "vital"])
    return rng.choice([answer, answer, answer, Call.PASS, Call.HINT])


def move(lesson, student, rng):
    screen = lesson.play(student)
    game = lesson.services.referee.live.get(screen.target).game
    if not game.outcome:
        with suppress(Refusal):
            press(lesson.services, screen, any_move(game, rng), student)


def rule(lesson, rng):
    book, teacher = lesson.book, lesson.services.teacher
    item = rng.choice(book.scheme.items)
    if item.question and rng.random() < 0.8:
        answer = rng.choice(answer_list(book, item.key, item.question)).answer
        with suppress(Refusal):
            teacher.rule(
                book.challenge, item, answer, rng.choice([Verdict.RIGHT, Verdict.WRONG, None])
            )
    else:
        teacher.void(book.challenge, item.key, rng.random() < 0.5)


def as_the_first_release_saved_it(lesson, rng):
    db = lesson.services.db
    for attempt in attempts.in_challenge(db, lesson.id, None)[:1]:
        saved = codec.dump(replace(attempt.progress, totals=None))[1]
        db.run("DELETE FROM marks WHERE game = ?", (attempt.game,))
        db.run(
            "UPDATE attempts SET totalled = 0, progress = ? WHERE game = ?", (saved, attempt.game)
        )


def retake(lesson, rng):
    with suppress(Refusal):
        lesson.do(PanelAction.RETAKE, rng.choice(lesson.book.rows).student.id)


HAPPENINGS = {
    lambda lesson, rng: move(lesson, rng.choice(STUDENTS), rng): 85,
    rule: 10,
    retake: 0.5,
    lambda lesson, _: restarted(lesson): 2,
    as_the_first_release_saved_it: 1,
    lambda lesson, _: lesson.services.do_chores(): 1,
}


def assert_totals_equal_a_recount(lesson):
    services, book = lesson.services, lesson.book
    scheme = Scheme(book.challenge, book.room)
    for attempt in attempts.in_challenge(services.db, lesson.id, None):
        saved = services.referee.store.load(attempt.game).game
        assert services.referee.live.get(attempt.game).game.asked == saved.asked
        assert attempt.progress.marks == marks(saved)
        assert attempt.progress.totals in (None, totals := scheme.recount(marks(saved)))
        has_escaped = regrading.under(saved, scheme.rulings).outcome is Outcome.WON
        assert scheme.has_escaped(totals) == has_escaped
    light = services.challenges.gradebook(book.challenge)
    assert [row.points for row in light.rows] == [row.points for row in book.rows]


@pytest.mark.parametrize(
    ("seed", "chamber", "team_size"), [(1, None, 1), (2, "none", 1), (3, None, 2)]
)
def test_totals_equal_a_recount_after_any_mix(services, monkeypatch, seed, chamber, team_size):
    monkeypatch.setattr(games, "PAGE", 2)
    rng, lesson = random.Random(seed), Lesson(services, quiz(13, chamber), team_size=team_size)
    for student in STUDENTS:
        lesson.play(student)
    lesson.follow("Start")
    for turn in range(450):
        rng.choices(list(HAPPENINGS), list(HAPPENINGS.values()))[0](lesson, rng)
        if turn % 50 == 49:
            assert_totals_equal_a_recount(lesson)
    with closing(lesson.services.db) as db:
        assert db.value("SELECT count(*) FROM game_pages")
        assert any(row.progress.finished for row in lesson.book.rows)


def test_a_move_writes_as_much_far_into_a_long_quiz_as_at_its_start(services, db):
    lesson, student = Lesson(services, quiz(120, "none")), STUDENTS[0]
    lesson.follow("Start")
    screen, sizes, rows = lesson.play(student), [], []
    while not (game := services.referee.live.get(screen.target).game).outcome:
        written = db.changes
        screen = press(services, screen, best_input(game), student)
        rows.append(db.changes - written)
        sizes.append(db.value("SELECT length(state) + length(progress) FROM games, attempts"))
    assert max(sizes[-100:]) < 1.5 * max(sizes[:100])
    assert max(rows[:-1]) <= 7


@pytest.fixture
def crowded(services, monkeypatch):
    """A class that takes a slice for each game."""
    monkeypatch.setattr(register, "SLICE", 1)
    monkeypatch.setattr(retention, "ROWS_IN_A_SLICE", 1)
    lesson = Lesson(services, quiz(3))
    lesson.follow("Start")
    for student in STUDENTS:
        move(lesson, student, random.Random(1))
    yield lesson
    lesson.services.db.close()


def slices(services):
    return sum(1 for _ in iter(services.do_chores, False))


def test_ending_goes_on_in_slices_after_a_kill_and_nobody_waits_for_it(crowded):
    def still_open():
        return len(challenges.games_to_stop(crowded.services.db, crowded.id, 0, 99))

    crowded.follow("End", "Yes")
    restarted(crowded)
    assert still_open() == 3
    assert {crowded.play(student).title for student in STUDENTS[:2]} == {"Game over"}
    assert still_open() in (1, 2)
    assert slices(crowded.services) > 1
    assert (still_open(), crowded.services.db.value("SELECT count(*) FROM results")) == (0, 4)


def test_deleting_takes_the_names_at_once_and_the_rest_in_slices_after_a_kill(crowded):
    def left(table):
        return crowded.services.db.value(f"SELECT count(*) FROM {table}")

    crowded.do(PanelAction.DELETE)
    restarted(crowded)
    assert (left("students"), left("games")) == (0, 3)
    assert slices(crowded.services) == 3
    assert [*map(left, ("games", "moves", "marks", "doomed_games"))] == [0] * 4
