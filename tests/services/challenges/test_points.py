import io
import random
from statistics import mean

import openpyxl
import pytest

from escape import ComboDoor
from escape.rules.games import engine
from escape.rules.games.marks import marks
from escape.rules.games.state import Call, Outcome, Terms
from escape.rules.rooms.runs import run_of
from escape.screens.controls import Verb
from escape.services.challenges.report_jobs import build_report, build_workbook
from tests.support.classes import Lesson, quiz, read_csv
from tests.support.rules import (
    ANN,
    BEN,
    after,
    best_input,
    labels,
    person,
    pick,
    press,
    room_from,
    win,
    words,
)
from tests.support.sizes import aimless_input

FORGIVING = Terms(nudges=2, forgiving=True, discreet=True)


def started(services, room=None, **settings):
    lesson = Lesson(services, room, **settings)
    lesson.follow("Start")
    return lesson


def answer(services, screen, actor, *choices):
    for choice in choices:
        screen = press(services, screen, labels(screen, Verb.PICK).index(choice) + 1, actor)
    return screen


@pytest.mark.parametrize("room", [None, quiz(10)], ids=["normal", "four options"])
def test_random_pressing_averages_below_careful_work_on_half(services, room):
    rng, mashers, careful = random.Random(1), [], []
    for number in range(25):
        book = Lesson(services, room).book
        game = engine.start(book.room, number, FORGIVING)
        half = sum(item.scene is not None for item in book.scheme.items) // 2
        while sum(mark.solved for mark in marks(game).values()) < half:
            game = engine.advance(game, best_input(game))
        careful.append(book.scheme.total(marks(game)))
        game = engine.start(book.room, number, FORGIVING)
        while not game.outcome:
            if game.visit and game.may_pass:  # no star is left, so let it have the door for nothing
                move = best_input(game)
            else:
                move = aimless_input(game.visit.door, rng) if game.visit else rng.randint(1, 4)
            game = engine.advance(game, move)
        mashers.append(book.scheme.total(marks(game)))
    assert mean(mashers) < mean(careful)


def test_a_door_loses_points_for_slips_and_hints_and_can_be_passed_only_when_spent(services):
    scheme = Lesson(services).book.scheme
    game = engine.start(run_of([(ComboDoor, 1)], "tomb", "normal", 0), 1, FORGIVING)
    secret = game.visit.door.state.secret
    wrong = 1 if secret > 2 else 10
    lines = [[], [Call.HINT], [wrong], [wrong, Call.HINT], [wrong] * 50]
    assert [scheme.total(marks(after(game, *line, secret))) for line in lines] == [10, 7, 7, 4, 7]
    assert not game.may_pass
    passed = after(game, *[wrong] * 7, Call.PASS)
    assert (passed.outcome, scheme.total(marks(passed))) == (Outcome.WON, 0)


def test_hints_only_nudge_and_run_out(services):
    screen = started(services, quiz(3)).play(ANN)
    for _ in range(2):
        screen = press(services, screen, Call.HINT)
        assert labels(screen, Verb.HINT) == []
        screen = press(services, screen, Call.PASS)
        assert "The answer" not in words(screen)
    assert labels(screen, Verb.HINT) == []


FORK = """
[scenes.gate]
add = { steps = 1 }
choices = [{ label = "Poison", set = "ill", to = "hall" }, { label = "Water", to = "hall" }]
[scenes.hall]
add = { steps = 1 }
choices = [{ label = "Pit", to = "dead" }, { label = "Exit", to = "out" }]
[scenes.out]
branches = [{ if = "ill", to = "dead" }, { to = "free" }]
[scenes.dead]
text = "You fall."
ending = "lose"
[scenes.free]
ending = "win"
"""


@pytest.mark.parametrize(
    ("first", "back_at", "steps"), [("Water", "hall", 2), ("Poison", "gate", 1)]
)
def test_a_loss_returns_to_the_latest_choice_that_can_still_win(first, back_at, steps):
    room = room_from(FORK, 'flags = ["ill"]\n[counters]\nsteps = { max = 9 }')
    game = pick(engine.start(room, 1, FORGIVING), first, "Pit")
    assert (game.outcome, game.lead[0]) == (None, "You fall.")
    game = pick(game, "Continue")
    assert (game.scene, dict(game.facts)) == (back_at, {"steps": steps})


def test_a_loss_by_pure_chance_is_drawn_again():
    room = room_from(
        '[scenes.a]\nrandom = [{ weight = 5, to = "b" }, { to = "c" }]\n'
        '[scenes.b]\nending = "lose"\n[scenes.c]\nending = "win"'
    )
    for seed in range(20):
        game = engine.start(room, seed, FORGIVING)
        while not game.outcome:
            game = after(game, 1)
        assert game.outcome is Outcome.WON


def asks(name, then, wrong=None):
    missed = f'wrong = "{wrong}"' if wrong else ""
    return f'[scenes.{name}]\nquestion = "{name}?"\nanswer = "yes"\nto = "{then}"\n{missed}\n'


ENDINGS = '[scenes.won]\nending = "win"\n[scenes.lost]\nending = "lose"\n'
CHOOSE = '[scenes.s]\nchoices = [{ label = "A", to = "a" }, { label = "B", to = "b" }]\n'


@pytest.mark.parametrize(
    ("scenes", "possible", "uneven"),
    [
        (asks("a", "won", wrong="b") + asks("b", "c") + asks("c", "won"), 20, False),
        (CHOOSE + asks("a", "won") + asks("b", "c") + asks("c", "lost"), 20, False),
        (CHOOSE + asks("a", "won") + asks("b", "c") + asks("c", "won"), 30, True),
        (CHOOSE + asks("a", "won") + asks("b", "s"), 30, True),
    ],
    ids=["remedial questions", "a losing branch", "unequal routes", "a loop"],
)
def test_only_items_on_a_winning_route_count(services, scenes, possible, uneven):
    lesson = Lesson(services, room_from(scenes + ENDINGS))
    assert (lesson.book.scheme.possible, "routes" in lesson.warning) == (possible, uneven)


def test_a_question_whose_miss_loses_can_be_passed_the_second_time(services):
    room = room_from(asks("a", "won", wrong="lost") + ENDINGS)
    game = after(engine.start(room, 1, FORGIVING), Call.PASS, 1, Call.PASS)
    assert (game.outcome, Lesson(services, room).book.scheme.total(marks(game))) == (
        Outcome.WON,
        10,
    )


def test_accepting_and_voiding_regrade_everyone(services):
    lesson = started(services, quiz(1))
    answer(services, lesson.play(ANN), ANN, "b", "right")
    answer(services, lesson.play(BEN), BEN, "right")
    assert lesson.grades("Points") == {"Ann": 10, "Ben": 20}
    assert "#1 b · ✅ accepted" in words(lesson.follow("Marking", "Q1", "Accept #1"))
    assert lesson.grades("Points") == {"Ann": 20, "Ben": 20}
    lesson.follow("Marking", "Q1", "Undo #1")
    lesson.follow("End", "Yes")
    assert lesson.grades("Percent") == {"Ann": 50, "Ben": 100}
    lesson.follow("Marking", "Q1", "Void it")
    assert lesson.grades("Percent") == {"Ann": 100, "Ben": 100}
    assert lesson.grades("Q1: Q0?") == {"Ann": "void", "Ben": "void"}


def test_accepting_a_typed_answer_covers_its_spellings(services):
    room = room_from(
        '[scenes.a]\nquestion = "Q?"\nanswer = "car"\nto = "z"\n[scenes.z]\nending = "win"'
    )
    lesson = started(services, room)
    for actor, typed in ((ANN, "Motor car"), (BEN, "motorcar.")):
        press(services, lesson.play(actor), typed, actor)
    lesson.follow("Marking", "Q1", "Accept #1")
    assert lesson.grades("Points") == {"Ann": 10, "Ben": 10}


def test_the_report_has_everyone_and_keeps_text_as_text(services, db):
    lesson = started(services, quiz(2), roster="student number")
    sum_, zoe = person(2**60 + 1, "=1+1"), person(4, "Zoë")
    win(services, lesson.play(sum_, "007"), sum_)
    answer(services, lesson.play(zoe, " 007 "), zoe, "c")
    lesson.play(ANN, "1")
    lesson.follow("Pause")
    lesson.play(BEN, "2")
    services.privacy.delete(ANN.id)
    report = build_report(db.path, lesson.id, services.clock())
    sheet, chart = (file.data for file in report.files)
    workbook = build_workbook(db.path, lesson.id, services.clock()).files[0].data
    assert chart.startswith(b"\x89PNG")
    assert "“c”, 1 time" in words(report)
    assert [(r["Display name"], r["Status"], r["Points"], r["Note"]) for r in read_csv(sheet)] == [
        ("'=1+1", "finished", "30", "Duplicate student number"),
        ("Ben", "not started", "0", ""),
        ("Zoë", "playing", "0", "Duplicate student number"),
        ("", "withdrawn", "", ""),
    ]
    sheets = openpyxl.load_workbook(io.BytesIO(workbook))
    assert [(c.value, c.data_type) for c in sheets["Gradebook"][2][:4]] == [
        (text, "s") for text in ("=1+1", "=1+1", str(2**60 + 1), "007")
    ]
    assert [sheets[name].max_row for name in ("Gradebook", "Items", "Moves")] == [5, 4, 4]
