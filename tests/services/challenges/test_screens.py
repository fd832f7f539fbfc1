"""What a teacher and a class read, and that it fits a phone."""

from itertools import product

import pytest
from msgspec.structs import replace

from escape.common.days import DAY
from escape.content.quizzes.builder import recipe_for, room_file
from escape.content.roomfile.room import read_room
from escape.rules.challenges.course import Course, held_at
from escape.rules.games.state import Call
from escape.rules.rooms.model import Question
from escape.screens import phone
from escape.screens.challenges import card, course, report
from escape.screens.challenges.panel import PanelAction
from escape.screens.controls import Verb, buttons_in
from tests.support.classes import Lesson, quiz
from tests.support.rules import ANN, BEN, best_input, game_of, labels, person, press, win, words

GIVEN = ("Alexandra", "Mohammed", "Li", "Christopher", "Siobhan", "Oluwaseun")
NAMES = [" ".join(pair) for pair in product(GIVEN, ("Ng", "Okafor", "Montgomery", "Patel", "Roy"))]


def chamber(questions):
    source = room_file(questions, recipe_for("Cells", None, False, None))
    return read_room(source.encode()).room


def long_question(n):
    text = f"Which part of the cell number {n} releases energy during aerobic respiration?"
    topic = f"Respiration and the transport of substances {n % 6}"
    if n % 2:
        return Question(text, accepted=("mitochondrion",), topic=topic)
    return Question(text, ("The mitochondrion", "The nucleus", "A ribosome"), (0,), topic=topic)


def test_the_teachers_screens_for_thirty_students_and_twenty_questions_fit_a_phone(services):
    room = chamber([long_question(n) for n in range(20)])
    lesson = Lesson(services, room, name="Cells and their organelles, 9B", roster="full name")
    screens = [lesson.follow()]
    lesson.follow("Start")
    for number, name in enumerate(NAMES):
        student = person(200 + number, f"player_{number}")
        screen = lesson.play(student, name)
        for _ in range(2 + number % 7):
            game = game_of(services, screen)
            is_typed = game.asking and not game.asking.order
            move = f"the wrong organelle {number}" if is_typed else best_input(game)
            screen = press(services, screen, move, student)
    screens += [lesson.do(PanelAction.STATUS, page) for page in range(3)]
    lesson.run_for(250)
    stuck = [lesson.do(PanelAction.STATUS, 0)]
    while buttons_in(stuck[-1].rows)[-2].enabled:
        stuck.append(lesson.do(PanelAction.STATUS, len(stuck)))
    listed = "\n".join(map(words, stuck))
    assert [listed.count(f"{name} (player_") for name in NAMES] == [1] * 30
    assert "Searching the room for 4 min 10 s" in listed
    assert "chamber_" not in listed
    screens += [*stuck, lesson.follow(), lesson.follow("Students", "Li Ng")]
    lesson.follow("Marking", "Q2", "Accept #1")
    screens += [lesson.do(PanelAction.ITEM, number, 0) for number in range(21)]
    screens.append(lesson.follow("End", "Yes"))
    lists = (PanelAction.STUDENTS, PanelAction.ITEMS, PanelAction.LATE_WORK)
    screens += [lesson.do(action, page) for action in lists for page in range(2)]
    book = lesson.book
    screens += [report.report_screen(book), report.workbook_screen(book, [])]
    screens += course.course_screens(Course([book] * 5), 0)
    assert [(one.title, phone.height(one)) for one in screens if not phone.fits(one)] == []


def test_marking_flags_typed_answers_to_rule_on_and_leads_from_one_to_the_next(services):
    room = quiz(1)
    typed = Question("Sofa?", accepted=("couch",))
    scene = replace(room.scenes["a"], questions=(typed, *room.questions), keep_order=True)
    lesson = Lesson(services, replace(room, scenes=room.scenes | {"a": scene}))
    lesson.follow("Start")
    press(services, lesson.play(ANN), "settee")
    assert "Q1 📝 · 0% · Sofa?\nQ2 · not reached" in words(lesson.follow("Marking"))
    assert "1 student reached it, and earned 0%" in words(lesson.follow("Marking", "Q1"))
    assert lesson.follow("Marking", "Q1", "Q2 ▶", "◀ Q1", "Panel").title == "Controls"
    assert "📝" not in words(lesson.follow("Marking", "Q1", "Accept #1", "Marking"))


def test_the_gradebook_goes_by_when_each_started_and_names_only_real_topics(services, clock):
    cells = Lesson(services, quiz(4), name="Cells")
    cells.follow("Start")
    screen = cells.play(ANN)
    press(services, screen, best_input(game_of(services, screen)))
    cells.follow("End", "Yes")
    clock.now += 15 * 60
    homework = Lesson(services, name="HW1", due_at=clock.now + DAY)
    first, second = cells.book.challenge, homework.book.challenge
    assert held_at(first) == held_at(second) - 15 * 60
    assert held_at(replace(first, started_at=None)) < held_at(replace(second, started_at=None))
    summary, exports = course.course_screens(Course([cells.book, homework.book]), 0)
    assert summary.byline == "Challenges of 15 Jan 2027"
    assert "20% · Cells" in words(summary)
    assert "opic" not in words(summary)
    assert "Moodle" not in words(exports)


def test_a_teacher_is_told_of_the_points_for_escaping_and_a_student_of_their_mark(services):
    lesson = Lesson(services, quiz(4), pass_mark=60)
    assert "out of 50 points. Of those, 10 are for escaping" in words(lesson.follow())
    lesson.follow("Start")
    mark, *rest = win(services, press(services, lesson.play(ANN), Call.PASS)).blocks
    assert mark.plain.startswith("Your mark is 40 of 50 points (80%).")
    assert any("you reached 75%. A right second try can count half" in b.plain for b in rest)
    assert "of the way out" in words(card.card(lesson.book))
    lesson.follow("End", "Yes")
    assert "of the way out" not in words(card.card(lesson.book))


def test_homework_gives_its_deadline_once_and_is_extended_by_the_day(services, clock):
    due = clock.now + DAY
    lesson = Lesson(services, due_at=due)
    assert words(card.card(lesson.book)).count(str(int(due))) == 1
    assert "Everyone has 1 more day." in words(lesson.follow("+1 day"))
    assert lesson.book.challenge.deadline == due + DAY


@pytest.mark.parametrize(
    ("roster", "entry", "shown"),
    [("full name", "Ben Roy", "Ben Roy (Ben)"), ("student number", "007", "Ben (007)")],
)
def test_a_roster_entry_is_on_the_teachers_lists_and_off_the_pause_notice(
    services, roster, entry, shown
):
    lesson = Lesson(services, roster=roster)
    assert entry in words(lesson.play(BEN, entry))
    assert shown in words(lesson.follow("Status"))
    assert shown in labels(lesson.follow("Students"))
    lesson.follow("Start", "Pause")
    paused = lesson.play(BEN)
    assert (entry in words(paused), labels(paused, Verb.ENROL)) == (False, ["Play"])
