"""Late work: finding it, giving it, and what it does to the grades."""

import pytest
from msgspec.structs import replace

from cogs.custom_ids import encode_value
from escape.common.days import DAY
from escape.common.errors import Refusal
from escape.content.reports.course_tables import course_rows
from escape.rules.challenges.course import Course
from escape.screens.controls import Verb
from escape.screens.model import Diversion
from escape.services.pipeline.exchange import Press
from tests.support.classes import TEACHER, Lesson, quiz
from tests.support.rules import ANN, BEN, best_input, game_of, labels, person, press, words


@pytest.fixture
def lesson(services, clock):
    """Ann has one of three right, and Ben joined but never started."""
    lesson = Lesson(services, quiz(3))
    lesson.play(BEN)
    lesson.follow("Start")
    screen = lesson.play(ANN)
    press(services, screen, best_input(game_of(services, screen)))
    lesson.follow("End", "Yes")
    clock.now += DAY
    return lesson


def test_allowing_late_work_changes_no_average(lesson):
    def averages():
        return [learner.average for learner in Course([lesson.book]).learners]

    assert averages() == [25, None]
    lesson.follow("Late work", "Ann", "Yes")
    assert (averages(), lesson.grades("Status")["Ann"]) == ([25, None], "out of time")
    lesson.play(ANN)
    assert (averages(), lesson.grades("Status")["Ann"]) == ([25, None], "playing")
    assert Course([lesson.book]).unfinished == 1
    _, ann, _ = course_rows(Course([lesson.book]))
    assert "Late work is not finished" in ann[-1]


@pytest.mark.parametrize(
    ("way", "said"),
    [
        (("Late work", "Ann"), "where they stopped, with their points so far: Ann."),
        (("Students", "Ben", "Allow late work"), "Starting from the beginning: Ben."),
    ],
)
def test_late_work_is_given_from_the_panel_after_a_warning(lesson, way, said):
    assert "The answers are already out" in words(lesson.follow(*way))
    assert said in words(lesson.follow(*way, "Yes"))
    assert "has 1 more day" in words(lesson.follow("Students", way[1], "+1 day"))


@pytest.mark.parametrize(
    ("due", "minutes", "seconds"),
    [(None, None, 7 * DAY), (None, 30, 1800), ("today 1pm", None, 3600)],
)
def test_reopen_offers_a_menu_that_remembers_who_and_until_when(
    services, clock, lesson, due, minutes, seconds
):
    Lesson(services, name="Other").follow("Start")
    absent = person(2**63 - 1, "Cy: " + "y" * 28)
    with pytest.raises(Diversion) as asked:
        services.teaching.reopen(TEACHER, None, [absent], due, minutes, "UTC")
    value = next(o.value for o in asked.value.screen.rows[0].options if "Week 3" in o.label)
    assert len(encode_value(value)) <= 100
    screen = services.press(TEACHER, Press(Verb.TEACH, value=value)).screen
    assert "Starting from the beginning: Cy: yyy" in words(screen)
    assert lesson.book.challenge.late_ends == [clock.now + seconds]
    assert labels(lesson.play(replace(absent, name="Cy")), Verb.PICK)


def test_a_student_who_missed_it_is_sent_to_their_teacher(lesson):
    assert "Ask your teacher to reopen it" in words(lesson.play(BEN))
    with pytest.raises(Refusal, match="ask your teacher to reopen it"):
        lesson.play(person(103, "Cy"))


def test_a_game_says_who_stopped_it(services, lesson):
    assert "Your teacher has ended the challenge." in words(lesson.play(ANN))
    lesson.follow("Late work", "Ann", "Yes")
    lesson.play(ANN)
    lesson.follow("End late work", "Yes")
    assert "Your time for late work is over." in words(lesson.play(ANN))
    paused = Lesson(services, minutes=1)
    paused.follow("Start")
    paused.play(ANN)
    paused.follow("Pause")
    paused.run_for(90)
    paused.follow("End", "Yes")
    assert "Your teacher has ended the challenge." in words(paused.play(ANN))
