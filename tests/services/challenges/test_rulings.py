"""A ruling reaches the student's screen, the debrief and the gradebook alike."""

import pytest

from escape.common.errors import Refusal
from escape.rules.games.state import Call
from escape.screens.controls import Verb
from escape.storage import codec
from tests.support.classes import Lesson
from tests.support.rules import ANN, BEN, labels, press, room_from, tap, words

ROOM = """
[scenes.a]
to = "z"
keep_order = true
questions = [
  { question = "Sofa?", answer = "couch", hint = "Sit." },
  { question = "Half?", answer = "1/2" },
]
[scenes.z]
ending = "win"
"""


@pytest.fixture
def lesson(services):
    lesson = Lesson(services, room_from(ROOM))
    lesson.follow("Start")
    return lesson


def play(lesson, actor, *moves):
    screen = lesson.play(actor)
    for move in moves:
        screen = press(lesson.services, screen, move, actor)
    return screen


def debrief(lesson, actor, page):
    return words(lesson.services.referee.debrief(lesson.play(actor).target, page, actor))


def test_an_accepted_answer_is_right_everywhere(services, lesson):
    waiting = play(lesson, ANN, "settee")
    lesson.follow("Marking", "Q1", "Accept #1")
    assert "has accepted “settee”" in words(lesson.play(ANN))
    following = press(services, waiting, "divan", ANN)  # meant for the question that she had
    assert "has accepted “settee”" in words(following)
    assert ("Half?" in words(following), "❌" in words(following)) == (True, False)
    assert "That is right: Settee" in words(play(lesson, BEN, "Settee"))
    assert "30 of 30 points" in words(press(services, following, "1/2", ANN))
    lesson.follow("End", "Yes")
    assert "2 of 2 questions right first time" in debrief(lesson, ANN, 0)
    assert "✅ settee\nThe answer\n“couch” or “settee”" in debrief(lesson, ANN, 1)
    assert (lesson.grades("Points")["Ann"], lesson.grades("Slips")["Ann"]) == (30, 0)
    lesson.follow("Marking", "Q1", "Undo #1")
    assert "1 of 2 questions" in debrief(lesson, ANN, 0)
    assert lesson.grades("Points") == {"Ann": 20, "Ben": 0}


def test_continue_moves_on_from_an_accepted_answer(services, lesson):
    play(lesson, ANN, "settee")
    lesson.follow("Marking", "Q1", "Accept #1")
    assert "Half?" in words(tap(services, lesson.play(ANN), "Continue"))


def test_every_answer_is_listed_and_a_right_one_can_be_rejected(lesson):
    play(lesson, ANN, "couch", "0.5")
    play(lesson, BEN, "couch", "1/3", "1/2")
    assert words(lesson.follow("Marking", "Q2")).split("\n")[-4:-1] == [
        "#1 1/3 · ❌ wrong · ×1",
        "#2 1/2 · ✅ right · ×1",
        "#3 0.5 · ✅ right · ×1",
    ]
    lesson.follow("Marking", "Q2", "Reject #3")
    assert lesson.grades("Points") == {"Ann": 20, "Ben": 20}
    assert "your answer to “Half?” is not right" in words(lesson.play(ANN))
    with pytest.raises(Refusal, match="no right answer"):
        lesson.follow("Marking", "Q2", "Reject #2")


def test_a_ruling_is_told_once(services, lesson):
    screen = play(lesson, ANN, "settee", Call.PASS)
    lesson.follow("Marking", "Q1", "Accept #1")
    screen = press(services, screen, "1/3", ANN)
    assert "accepted" in words(screen)
    assert "accepted" not in words(press(services, screen, "1/4", ANN))


def test_a_free_hint_stays_free_and_a_paid_one_stays_paid(services, lesson):
    screen = play(lesson, ANN, "settee")
    assert labels(screen, Verb.HINT) == ["Hint (free)"]
    press(services, screen, Call.HINT, ANN)
    play(lesson, BEN, Call.HINT, "settee")
    lesson.follow("Marking", "Q1", "Accept #1")
    assert lesson.grades("Points") == {"Ann": 10, "Ben": 7}


def test_a_ruling_can_lift_a_student_over_the_pass_mark(services):
    lesson = Lesson(services, room_from(ROOM), pass_mark=60)
    lesson.follow("Start")
    assert play(lesson, ANN, "settee", Call.PASS, "1/2").title == "Let out"
    assert lesson.grades("Note") == {"Ann": "Below the pass mark of 60%"}
    assert (lesson.grades("Points"), lesson.grades("Status")) == ({"Ann": 10}, {"Ann": "finished"})
    lesson.follow("Marking", "Q1", "Accept #1")
    assert (lesson.play(ANN).title, lesson.grades("Points")) == ("You escaped", {"Ann": 30})


def test_a_challenge_under_way_at_an_upgrade_keeps_its_rules(services, lesson, db):
    lobby = Lesson(services, room_from(ROOM))
    db.run("UPDATE challenges SET version = ?", (len(codec.UPGRADES[type(lesson.book.challenge)]),))
    assert "That is right: 2/4" in words(play(lesson, ANN, "couch", "2/4"))
    lobby.follow("Start")
    with pytest.raises(Refusal, match="lowest terms"):
        play(lobby, ANN, "couch", "2/4")
