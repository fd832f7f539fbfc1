"""A student's own missed questions, until each is right."""

import json

import pytest
from msgspec.structs import replace

from cogs import render
from escape.common.days import DAY
from escape.common.errors import Refusal
from escape.rules.challenges.challenge import Settings
from escape.rules.events import Phase
from escape.rules.games.state import Call
from escape.rules.illustration import Illustration
from escape.rules.marking.verdicts import Verdict
from escape.rules.rooms.origins import Run, Story
from escape.rules.rooms.questions import key_of
from escape.screens.plates import question_picture
from escape.screens.practice import HELD, REMARKED, practise_button
from escape.services.challenges import late_work
from escape.services.challenges.tutor import LESSONS_AT_ONCE
from escape.services.pipeline.exchange import Later, Post, Press
from escape.services.wiring import Services
from escape.storage import pictures
from tests.support.classes import TEACHER, Lesson
from tests.support.rules import (
    ANN,
    BEN,
    best_input,
    game_of,
    labels,
    press,
    room_from,
    tap,
    win,
    words,
)

IN_A_DM = replace(ANN, server=None)
CHOICE = 'options = ["right", "b", "c"], answer = "right", explanation = "Because."'


def room_of(*names, key=CHOICE):
    listed = ", ".join(f'{{ question = "{name}?", {key} }}' for name in names)
    room = room_from(f'[scenes.a]\nto = "z"\nquestions = [{listed}]\n[scenes.z]\nending = "win"')
    return replace(room, scenes=room.scenes | {"a": replace(room.scenes["a"], keep_order=True)})


def question_on(services, screen):
    game = game_of(services, screen)
    return game.asked[-1].question(game.room)


def answer(services, screen, *labels_or_calls, actor=ANN):
    for one in labels_or_calls:
        is_call = isinstance(one, Call)
        screen = (
            press(services, screen, one, actor) if is_call else tap(services, screen, one, actor)
        )
    return screen


class Sitting(Lesson):
    def __init__(self, services, room, name="Week 3", server=ANN.server, **settings):
        self.services, teacher = services, replace(TEACHER, server=server)
        made = services.teacher.create(teacher, Settings(name, **settings), Story("file"), room)
        self.id = made[0].id
        services.clock.now += 1

    @property
    def challenge(self):
        return self.services.challenges.load(self.id)

    def sit(self, *answers, actor=ANN):
        actor = replace(actor, server=self.challenge.server)
        self.play(actor)
        self.services.challenges.start(self.challenge)
        answer(self.services, self.play(actor), *answers, actor=actor)
        return self

    def end(self):
        self.services.teacher.end(self.challenge)
        return self

    def rule(self, number, given, verdict):
        self.services.teacher.rule(self.challenge, self.book.scheme.items[number], given, verdict)


def practise(services, actor=ANN):
    screen = services.tutor.command(actor).screen
    assert screen.confidential
    return screen


def in_round(services, screen):
    return sorted(q.text.removesuffix("?") for q in game_of(services, screen).room.questions)


def test_missed_is_wrong_passed_or_not_reached_as_the_marks_stand(services):
    room = room_of("Sound", "Wrong", "Passed", "Accepted", "Void", "Rejected", "Open", "Unseen")
    lesson = Sitting(services, room).sit(
        "right", "b", "right", Call.PASS, "b", "right", "c", "right", "right"
    )
    assert "held back" in words(practise(services))
    lesson.end()
    lesson.rule(3, (1,), Verdict.RIGHT)
    lesson.rule(5, (2,), Verdict.RIGHT)
    lesson.rule(5, (0,), Verdict.WRONG)
    services.teacher.void(lesson.challenge, "a#4", True)
    screen = practise(services)
    assert in_round(services, screen) == ["Open", "Passed", "Rejected", "Unseen", "Wrong"]
    assert (screen.title, "5 left" in screen.footer) == ("Week 3", True)
    assert practise(services, BEN).title == "Nothing to practise"


def test_a_route_that_was_turned_down_was_not_missed(services):
    scenes = '[scenes.start]\ntext = "Which?"\n'
    scenes += 'choices = [{ label = "L", to = "l" }, { label = "R", to = "r" }]\n'
    for name, to in (("l", "both"), ("r", "both"), ("both", "z")):
        scenes += (
            f'[scenes.{name}]\nto = "{to}"\nquestions = [{{ question = "{name}?", {CHOICE} }}]\n'
        )
    lesson = Sitting(services, room_from(scenes + '[scenes.z]\nending = "win"'))
    lesson.sit("L").sit("R", "right", "right", actor=BEN).end()
    assert in_round(services, practise(services)) == ["both", "l"]
    assert practise(services, BEN).title == "Nothing to practise"


def test_the_attempt_that_counts_is_the_teams_latest(services):
    lesson = Sitting(services, room_of("A", "B"), team_size=2)
    lesson.play(BEN)
    lesson.sit(Call.PASS, "right")
    ben = services.teacher.student(lesson.challenge, user=BEN.id)
    services.teacher.grant_retake(lesson.challenge, ben)
    lesson.sit("right", Call.PASS).end()
    win(services, practise(services))
    screen = practise(services, BEN)
    assert in_round(services, screen) == ["B"]
    services.teacher.remove(lesson.challenge, ben, True)
    assert practise(services, BEN).title == "Nothing to practise"
    with pytest.raises(Refusal, match="not in that lesson"):
        services.referee.show(screen.target, BEN)


def test_a_miss_shows_the_answer_and_comes_back_later_reshuffled(services):
    Sitting(services, room_of("A", "B")).sit().end()
    screen = practise(services)
    first, order = question_on(services, screen), labels(screen)
    assert "Because." not in words(screen)
    screen = tap(services, screen, "b")
    assert "You said\nb\nThe answer\nright\nBecause." in words(screen)
    screen = answer(services, screen, "Next", "right", "Next")
    for _ in range(12):
        assert (question_on(services, screen), "1 left" in screen.footer) == (first, True)
        assert labels(screen) != order
        order, screen = labels(screen), answer(services, screen, "Show the answer", "Next")
    screen = answer(services, screen, "right", "Next")
    assert "everything that you missed" in words(screen)
    assert tap(services, screen, "Next lesson").title == "Nothing to practise"


def test_rounds_are_short_and_the_newest_lesson_is_first(services):
    old = Sitting(services, room_of("Old"), "Week 1").sit().end()
    Sitting(services, room_of(*range(12)), "Week 2").sit().end()
    screen = practise(services)
    assert (screen.title, len(in_round(services, screen))) == ("Week 2", 10)
    over = win(services, screen)
    assert "2 questions left" in words(over)
    screen = tap(services, over, "Next round")
    assert in_round(services, screen) == ["10", "11"]
    assert tap(services, over, "Next round") == screen
    button = practise_button(old.challenge)
    reply = services.press(ANN, Press(button.verb, value=button.value))
    assert (type(reply), reply.screen.title) == (Post, "Week 1")


def test_practise_stays_with_its_own_lesson_and_says_when_it_resumes_at_an_answer(services):
    Sitting(services, room_of("A", "B"), "Week 1").sit(Call.PASS).end()
    answer(services, practise(services), "right")
    button = practise_button(Sitting(services, room_of("C"), "Week 2").sit("right").end().challenge)
    screen = services.press(ANN, Press(button.verb, value=button.value)).screen
    assert (screen.title, "nothing to practise" in words(screen)) == ("Week 2", True)
    assert "You stopped here last time." in words(tap(services, screen, "Other lessons"))


def test_it_outlasts_a_restart_and_its_game_and_counts_for_nothing(services, db, clock):
    lesson = Sitting(services, room_of("A", "B", "C")).sit(Call.PASS).end()
    solo = services.solo.begin(ANN, Run("classic"))

    def records():
        tables = ("results", "scores", "door_totals", "attempts")
        return lesson.grades("Points"), [db.run(f"SELECT * FROM {table}") for table in tables]

    before, screen = records(), practise(services)
    cleared = question_on(services, screen).text[0]
    screen = answer(services, screen, "right", "Next")
    services = Services(db, clock)
    assert practise(services) == screen
    assert services.referee.show(solo.target, ANN) == solo
    clock.now += 31 * DAY
    services.tidy()
    services.challenges.save(lesson.challenge)
    assert not db.run("SELECT 1 FROM games WHERE mode = 'practice'")
    screen = practise(services)
    assert in_round(services, screen) == sorted(set("ABC") - {cleared})
    win(services, screen)
    assert records() == before


def test_a_ruling_reaches_a_round_under_way(services):
    lesson = Sitting(services, room_of("A")).sit("b").end()
    screen = practise(services)
    lesson.rule(0, (2,), Verdict.RIGHT)
    lesson.rule(0, (0,), Verdict.WRONG)
    screen = tap(services, screen, "right")
    assert "not right" in words(screen)
    assert "The answer\nc\n" in words(screen)
    screen = tap(services, screen, "Next")
    lesson.rule(0, (1,), Verdict.RIGHT)
    assert REMARKED in words(tap(services, screen, "c"))
    assert practise(services).title == "Nothing to practise"
    lesson.rule(0, (1,), None)
    assert "cleared." in words(tap(services, practise(services), "c"))


@pytest.mark.parametrize("presses", [(), ("b",)], ids=["at the question", "at its answer"])
def test_an_open_challenge_hides_only_the_questions_that_it_shares(services, presses):
    Sitting(services, room_of("A", "B", "C")).sit().end()
    screen = answer(services, practise(services), *presses)
    shared = question_on(services, screen).text[0]
    exam = Sitting(services, room_of(shared, "New"))
    for actor in (ANN, IN_A_DM):
        held = press(services, screen, 1, actor)
        assert (held.turn, [block.plain for block in held.blocks]) == (screen.turn, [HELD])
    rest = tap(services, held, "Carry on")
    assert in_round(services, rest) == sorted(set("ABC") - {shared})
    with pytest.raises(Refusal, match="shut"):
        services.referee.debrief(screen.target, 1, ANN)
    assert shared + "?" not in words(services.referee.show(screen.target, ANN))
    assert "1 question held back" in words(tap(services, win(services, rest), "Next round"))
    exam.end()
    assert in_round(services, practise(services)) == [shared]


def test_a_question_is_held_under_its_ruled_key_too(services):
    lesson = Sitting(services, room_of("A", key='answer = "cat"')).sit().end()
    lesson.rule(0, "dog", Verdict.RIGHT)
    lesson.rule(0, "cat", Verdict.WRONG)
    Sitting(services, room_of("A", key='answer = "dog"'))
    assert "1 question held back" in words(practise(services))


def test_a_reopened_challenge_is_held_until_it_closes_again(services):
    lesson = Sitting(services, room_of("A", "B")).sit().end()
    screen = answer(services, practise(services), "right", "Next")
    services.challenges.save(replace(lesson.challenge, phase=Phase.PLAYING))
    assert HELD in words(tap(services, screen, "right"))
    assert "held back" in words(practise(services))
    lesson.end()
    assert practise(services) == screen


def test_a_server_has_its_own_lessons_and_a_dm_has_all(services):
    Sitting(services, room_of("A"), "Here").sit().end()
    Sitting(services, room_of("B"), "There", server=8).sit().end()
    screen = practise(services, IN_A_DM)
    assert (screen.title, practise(services).title) == ("There", "Here")
    Sitting(services, room_of("B"))
    assert HELD in words(services.referee.show(screen.target, ANN))
    assert services.referee.show(screen.target, IN_A_DM) == screen


@pytest.mark.parametrize("by_age", [False, True])
def test_a_challenge_takes_its_practice_with_it(services, db, clock, by_age):
    lesson = Sitting(services, room_of("A", "B")).sit().end()
    clock.now += 364 * DAY
    screen = answer(services, practise(services), "right")
    if by_age:
        clock.now += 2 * DAY
        while services.tidy():
            pass
    else:
        services.teacher.delete(lesson.challenge)
    with pytest.raises(Refusal, match="no longer kept"):
        tap(services, screen, "Next")
    assert practise(services).title == "Nothing to practise"
    clock.now += 31 * DAY
    services.tidy()
    for table in ("practice_lessons", "practice_rounds", "games", "rooms"):
        assert db.run(f"SELECT * FROM {table}") == []


def test_privacy_exports_and_deletes_it(services, db):
    Sitting(services, room_of("A", "B")).sit("right").end()
    win(services, practise(services))
    kept = json.loads(services.privacy.export(ANN.id).files[0].data)
    assert kept["practice"] == [{"challenge": "Week 3", "cleared": ["a#1"], "left": []}]
    services.privacy.delete(ANN.id)
    assert db.run("SELECT 1 FROM practice_lessons UNION SELECT 1 FROM practice_rounds") == []


@pytest.mark.parametrize(
    "key",
    [
        'order = ["egg", "larva", "adult"]',
        'pairs = [["dog", "perro"], ["cat", "gato"]]',
        'answer = "photosynthesis"',
    ],
)
def test_every_kind_of_question_can_be_missed_and_cleared(services, key):
    Sitting(services, room_of("A", key=key)).sit().end()
    screen = answer(services, practise(services), "Show the answer")
    assert key_of(question_on(services, screen)) in words(screen)
    while not (game := game_of(services, screen)).outcome:
        render.message(screen)
        screen = press(services, screen, best_input(game) or 1)
    assert "everything that you missed" in words(screen)


def test_a_question_keeps_its_passage_its_picture_and_its_maths(services, db):
    room, cell = room_of("A"), Illustration("cell", "A cell")
    asked = replace(room.questions[0], pictures=(cell,))
    scene = replace(room.scenes["a"], questions=(asked,), text="Read this.")
    room = replace(room, scenes=room.scenes | {"a": scene}, formulas={"A?": "$A^2$?", "B": "$B$"})
    lesson = Sitting(services, room).sit().end()
    pictures.keep(db, room, {"cell": b"data"})
    screen = practise(services)
    assert "Read this." in words(screen)
    assert screen.picture == question_picture(room, asked) == tap(services, screen, "b").picture
    services.teacher.delete(lesson.challenge)
    assert pictures.load(db, ["cell"]) == {"cell": b"data"}


def test_an_answer_that_is_drawn_is_named_by_its_letter(services):
    Sitting(services, replace(room_of("A"), formulas={"b": "$b^2$"})).sit().end()
    screen = practise(services)
    letter = "ABC"[best_input(game_of(services, screen)) - 1]
    assert f"({letter} in the picture)" in words(tap(services, screen, "Show the answer"))


async def test_a_long_history_is_read_in_slices_and_only_once(services, monkeypatch):
    Sitting(services, room_of("Old"), "Week 1").sit().end()
    for number in range(LESSONS_AT_ONCE + 1):
        Sitting(services, room_of(number)).sit("right").end()
    reply = services.tutor.command(ANN)
    assert isinstance(reply, Later)
    (post,) = [post async for post in reply.posts]
    assert post.screen.title == "Week 1"
    monkeypatch.delattr("escape.storage.attempts.progress_of")
    assert "everything that you missed" in words(win(services, practise(services)))
    assert practise(services).title == "Nothing to practise"


def test_late_work_holds_a_lesson_for_that_student_and_then_counts(services, clock):
    lesson = Sitting(services, room_of("A", "B", "C")).sit("right").sit(actor=BEN).end()
    screen = practise(services)
    late_work.reopen(services.challenges, lesson.challenge, [ANN], clock.now + 600)
    assert HELD in words(tap(services, screen, "right"))
    assert "2 questions held back" in words(practise(services, IN_A_DM))
    assert in_round(services, practise(services, BEN)) == ["A", "B", "C"]
    answer(services, lesson.play(ANN), "right", Call.PASS)
    lesson.run_for(601)
    assert in_round(services, practise(services)) == ["C"]
