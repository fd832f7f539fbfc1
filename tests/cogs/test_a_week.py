"""A teacher's week: writing on a phone, two challenges in a channel, late work and teams."""

import pytest

from escape.content.reports.tables import gradebook_rows
from escape.rules.events import Phase
from tests.support.rules import best_input
from tests.support.world import text_of

TYPED = "Capital of Peru? Lima\n\nWhich is a metal?\nNeon\n*Tin\nSalt"
QUIZ = ("quiz.txt", TYPED.encode())
HOMEWORK = {"due": "2027-01-22", "timezone": "Europe/London"}


@pytest.fixture
def ida(world):
    return world.manager("Ida")


def book_of(world, name):
    register = world.services.challenges
    ids = register.db.column("SELECT id FROM challenges")
    return register.gradebook(
        next(c for c in register.readable(ids) if c.settings.name == name), None
    )


def grades(world, name, *columns):
    header, *rows = gradebook_rows(book_of(world, name))
    return {row[0]: tuple(row[header.index(column)] for column in columns) for row in rows}


async def lesson(ida, name="Lesson", **options):
    await ida.run("challenge create", name=name, file=QUIZ, chamber="none", **options)
    await ida.press("Start")
    await ida.world.settle_boards()
    return ida.world.board()


async def finish(student):
    while not student.game.outcome:
        await student.enter(best_input(student.game))


async def end(ida, name):
    await ida.run("challenge end", challenge=name)
    await ida.press("Yes")
    await ida.world.settle_boards()


async def test_a_quiz_is_typed_with_no_file_and_bad_text_is_handed_back(ida):
    result = await ida.fill(await ida.run("room write"), title="Week 3", questions=TYPED)
    assert "Q2: Which is a metal?**\n✅ Tin" in text_of(result.response)
    assert "week-3" in text_of(result.followups[-1])
    result = await ida.fill(await ida.run("room write"), title="Oops", questions="Why?\na) x\nb) y")
    form = await ida.press("Change what I typed", result.response)
    assert form.modal["components"][0]["component"]["value"] == "Why?\na) x\nb) y"


async def test_questions_and_settings_from_the_panel_reach_those_who_have_joined(world, ida, ann):
    await ida.run("challenge create", name="Week 3")
    await ann.open("Join", world.board())
    await ida.fill(await ida.press("Write questions"), questions=TYPED)
    await ida.press("Settings")
    for choice in ("15 minutes", "Pass mark: 80%", "Teams of 2", "No teams"):
        await ida.choose(choice)
    await ida.press("Ask for")
    await ida.press("Panel")
    await ida.press("Start")
    await ann.submit(await ann.press("Play"), "Ann Lee")
    assert "15 min left" in ann.text
    assert "0 of 2 questions found · pass mark 80%" in ann.text


async def test_a_lesson_becomes_homework_from_its_panel(world, ida):
    await ida.run("challenge create", name="Week 3")
    await ida.press("Settings")
    await ida.fill(await ida.press("Name and"), name="Prep", due="2027-01-22", zone="Europe/Paris")
    form = await ida.press("Name and")
    assert "2027-01-22 23:59" in str(form.modal)
    assert book_of(world, "Prep").challenge.is_homework


async def test_with_two_in_a_channel_it_asks_which_and_never_ends_unasked(world, ida):
    await ida.run("challenge create", name="Prep", **HOMEWORK)
    await lesson(ida)
    await ida.run("challenge end")
    await ida.choose("Lesson")
    assert "End Lesson now?" in ida.text
    await ida.press("Yes")
    for command in ("end", "report", "pause", "delete"):
        await ida.run(f"challenge {command}")
        assert "Which challenge?" in ida.text
    await world.wait(24 * 3600)
    await ida.run("challenge end")
    assert "End Prep now?" in ida.text
    assert book_of(world, "Prep").challenge.phase is Phase.PLAYING


async def test_a_caption_names_a_challenge_even_when_it_is_stale(ida):
    await lesson(ida)
    await ida.run("challenge pause", challenge="Lesson (not started), 15 Jan 2027")
    assert "Paused" in ida.text


async def test_a_teachers_press_counts_once(world, ida, ann):
    async def twice(label, between=None):
        stale = next(b["custom_id"] for b in ida.buttons if b["label"].startswith(label))
        await ida.press(label)
        await (between or ida.world.settle_boards)()
        await ida.send(stale)

    card = await lesson(ida)
    await ann.open("Play", card)
    deadline = book_of(world, "Lesson").challenge.deadline
    await twice("+5 min")
    assert book_of(world, "Lesson").challenge.deadline == deadline + 300
    await ida.press("Students")
    await ida.press("Ann")
    await twice("+5 min")
    await ida.press("Grant a retake")
    await twice("Yes", lambda: ann.open("Play", card))
    (row,) = book_of(world, "Lesson").rows
    assert (row.student.extra, len(row.earlier_points)) == (300, 1)


async def test_one_quiz_in_two_classes_is_noted_once_the_other_was_opened(world, ida, ann, ben):
    first = await lesson(ida, "7A")
    await ann.open("Play", first)
    await finish(ann)
    await ida.run("challenge create", name="7C", file=QUIZ)
    await ben.open("Join", world.board())
    second = await lesson(ida, "7B")
    for student in (ann, ben):
        await student.open("Play", second)
    assert grades(world, "7B", "Note") == {
        "Ann": ("Had opened the same questions in 7A",),
        "Ben": ("",),
    }
    assert grades(world, "7A", "Note") == {"Ann": ("",)}
    await ben.open("Play", first)
    assert grades(world, "7B", "Note")["Ben"] == ("Had opened the same questions in 7A",)


async def test_the_card_can_be_posted_again_anywhere(world, ida, ann):
    await lesson(ida)
    world.channel = world.guild.create_text_channel("spare")
    await ida.run("challenge status")
    await ida.choose("Lesson")
    await ida.press("Panel")
    await ida.press("Card here")
    await world.settle_boards()
    await ann.open("Play", world.board())
    assert ann.game.asking


async def test_an_end_screen_counts_only_the_students_own_time(world, ida, ann, ben):
    card = await lesson(ida, minutes=1)
    for student in (ann, ben):
        await student.open("Play", card)
    await ida.run("challenge extend", minutes=2, student=ben.member)
    await world.wait(20)
    await ann.press("Pass")
    await world.wait(200)
    await ann.open("My result", world.board())
    assert "1 move in 20 s" in ann.text


async def test_late_work_after_the_close(world, ida, ann, ben):
    cat, card = world.person("Cat"), await lesson(ida)
    for student in (ann, cat):
        await student.open("Play", card)
        await student.enter(best_input(student.game))
    await end(ida, "Lesson")
    await world.wait(3 * 24 * 3600)
    await ida.run("challenge reopen", student=ann.member, others=f"<@{ben.id}>", minutes=30)
    await world.restart()
    await world.settle_boards()
    await cat.open("My result", world.board())
    await cat.open("Debrief")
    assert "1 of 2 questions" in cat.text
    await ida.run("room publish", room="lesson")
    await ann.run("escape", room="lesson")
    assert "is shut" in ann.text
    for student in (ann, ben):
        await student.open("late work", world.board())
    assert "question 2 of 2" in ann.text
    await finish(ann)
    await ann.open("Debrief")
    assert "2 of 2 questions" in ann.text
    await ben.press("Pass")
    await world.wait(31 * 60)
    late = "Late, after the answers were out"
    assert grades(world, "Lesson", "Status", "Points", "Note") == {
        "Ann": ("finished", 30, late),
        "Ben": ("out of time", 0, late),
        "Cat": ("out of time", 10, ""),
    }
    assert grades(world, "Lesson", "Time (seconds)")["Ann"][0] < 60
    assert world.services.db.value("SELECT count(*) FROM results WHERE player = ?", (ann.id,)) == 1
    assert world.services.db.value("SELECT count(*) FROM games WHERE ended_at IS NULL") == 0


async def test_late_work_that_was_allowed_before_the_close_outlasts_it(world, ida, ann):
    await ann.open("Play", await lesson(ida, minutes=1))
    await ida.run("challenge reopen", student=ann.member)
    await world.wait(120)
    assert book_of(world, "Lesson").challenge.phase is Phase.OVER
    await finish(ann)
    assert grades(world, "Lesson", "Points", "Note") == {
        "Ann": (30, "Late, after the answers were out")
    }


async def test_the_teacher_chooses_teams_and_mates_see_each_other(world, ida):
    await ida.run("challenge create", name="Teams", file=QUIZ, team_size=2)
    students = {name: world.person(name) for name in ("Ann", "Ben", "Cat", "Dan", "Eve")}
    for student in students.values():
        await student.open("Join", world.board())
    for label in ("Teams", "Ann", "Eve", "Cat", "Ben", "Panel", "Start"):
        await ida.press(label)
    assert list(grades(world, "Teams", "Team").values()) == [(1,), (2,), (2,), (3,), (1,)]
    await students["Eve"].press("Play")
    assert "Team 1: Ann and Eve" in students["Eve"].text


async def test_a_roster_entry_is_corrected_at_any_time_and_remembered(world, ida, ann):
    card = await lesson(ida, roster="student number")
    ann.message = (await ann.submit(await ann.press("Play", card), "0012")).response
    await finish(ann)
    await ann.submit(await ann.press("Change my student number"), "00123")
    await end(ida, "Lesson")
    assert grades(world, "Lesson", "Student number") == {"Ann": ("00123",)}
    await ida.press("Students")
    await ida.press("Ann")
    await ida.fill(await ida.press("Change student number"), roster="00124")
    await ida.run("challenge create", name="Next", roster="student number")
    await ann.open("Join", world.board())
    assert "Your student number: 00124" in ann.text
    await ida.run("challenge create", name="Other", roster="full name")
    assert (await ann.press("Join", world.board())).modal
