import io

import openpyxl
import pytest
from msgspec.structs import replace

from escape.common.errors import Refusal
from escape.rules.games import engine
from escape.rules.games.state import Call
from escape.rules.marking.verdicts import Verdict
from escape.services.challenges import report_jobs
from escape.services.challenges.reports import GradebookOptions
from tests.support.classes import TEACHER, Lesson, read_csv
from tests.support.rules import ANN, BEN, game_of, person, press, room_from, words
from tests.support.world import run_here

CY = person(103, "Cy")
ONE = 'options = ["right", "b", "c"], answer = "right"'
QUESTIONS = ", ".join(
    f'{{ question = "Q{n}?", topic = "{topic}", {ONE} }}'
    for n, topic in enumerate(["Cells", "cells", "Genes", "Genes"])
)
ROOM = f"""
[scenes.a]
to = "z"
keep_order = true
questions = [{QUESTIONS}]
[scenes.z]
ending = "win"
"""


@pytest.fixture
def lesson(services):
    services.workers.run = run_here
    lesson = Lesson(services, room_from(ROOM), roster="student number")
    lesson.follow("Start")
    sit(lesson, ANN, "007", "right", "right", "right", "b", "right")
    sit(lesson, BEN, "8", "right", "b", "right", Call.PASS)
    lesson.follow("Pause")
    lesson.play(CY, "9")
    services.teacher.end(lesson.book.challenge)
    return lesson


def sit(lesson, student, roster, *answers):
    services, screen = lesson.services, lesson.play(student, roster)
    for answer in answers:
        options = list(engine.options(game_of(services, screen)))
        move = options.index(answer) + 1 if answer in options else answer
        screen = press(services, screen, move, student)


async def screens_of(reply):
    return [post.screen async for post in reply.posts]


async def gradebook(services, actor=TEACHER, **options):
    return await screens_of(services.teaching.reports.gradebook(actor, GradebookOptions(**options)))


async def test_a_report_tells_the_subject_its_topics_and_each_kind_of_miss(services, lesson):
    first, second = await screens_of(services.teaching.report(TEACHER, None))
    assert [[file.name for file in screen.files] for screen in (first, second)] == [
        ["week-3.csv", "chart.png"],
        ["week-3.xlsx", "week-3-moodle.csv", "week-3-canvas.csv"],
    ]
    assert "counting only questions, they average 50%" in words(first)
    assert "33% · Genes\n75% · Cells" in words(first)
    assert "Never started, so no grade: Cy (9)." in words(second)
    book = openpyxl.load_workbook(io.BytesIO(second.files[0].data))
    header, *rows = book["Gradebook"].values
    figures = [header.index(heading) for heading in ("Points", "Percent", "Subject percent")]
    assert [[row[at] for at in figures] + list(row[-5:]) for row in rows] == [
        [40, 80, 75, 10, 10, 10, 0, 10],
        [10, 20, 25, 10, 0, "passed", "not reached", "not reached"],
        [None] * 8,
    ]
    assert "✗" in book["Gradebook"].cell(2, len(header) - 1).number_format
    assert [row[2:] for row in book["Topics by student"].values] == [
        *(("Cells", "Genes"), (100, 50), (50, 0), (None, None))
    ]


async def test_rulings_reach_the_subject_and_its_topics(services, lesson):
    book = lesson.book
    services.teacher.rule(book.challenge, book.scheme.items[1], (1,), Verdict.RIGHT)
    services.teacher.void(book.challenge, book.scheme.items[3].key, True)
    summary = words(report_jobs.build_report(services.db.path, lesson.id, services.clock()))
    assert "they average 83%" in summary
    assert "50% · Genes\n100% · Cells" in summary


async def test_a_gradebook_follows_students_by_their_id(services, lesson, clock):
    clock.now += 86_400
    origin = lesson.book.challenge.origin
    later = Lesson(services, origin=origin, name="Week 4")
    later.follow("Start")
    sit(later, replace(BEN, name="Benji"), None, *["right"] * 4)
    sit(later, ANN, None, "right")
    Lesson(services, origin=origin, name="Not started")
    summary, exports = await gradebook(services)
    columns = ("Display name", "Student number", "Week 3", "Week 4 (still open)", "Average percent")
    assert [[row[c] for c in columns] for row in read_csv(summary.files[0].data)] == [
        ["Ann", '="007"', "80.0", "20.0", "80.0"],
        ["Benji", "8", "20.0", "100.0", "60.0"],
        ["Cy", "9", "", "", ""],
    ]
    assert "To teach again\n60% · Genes" in words(summary)
    assert summary.files[2].data.startswith(b"\x89PNG")
    assert exports.files[0].data.decode().splitlines() == [
        *("ID number,Name,Week 3,Week 4", "007,Ann,80.0,20.0", "8,Benji,20.0,100.0")
    ]
    assert "Still playing, so their grades may rise: 1." in words(exports)
    for narrowed in ({"named": "week 4"}, {"since": "2027-01-16"}):
        assert "2 students and 1 challenge" in words((await gradebook(services, **narrowed))[0])


async def test_a_gradebook_shows_only_what_the_list_would(services, lesson):
    colleague, head = person(2, "Colleague"), person(3, "Head", manager=True)
    elsewhere = replace(TEACHER, channel=999)
    for actor, options, cause in (
        (colleague, {}, "No challenge"),
        (head, {}, "No challenge"),
        (elsewhere, {}, "No challenge"),
        (replace(head, server=999), {"all_teachers": True}, "No challenge"),
        (TEACHER, {"role": 5}, "No challenge"),
        (colleague, {"teacher": TEACHER.id}, "Manage Server"),
        (colleague, {"all_teachers": True}, "Manage Server"),
        (TEACHER, {"since": "1/2/27"}, "not a date"),
    ):
        with pytest.raises(Refusal, match=cause):
            await gradebook(services, actor, **options)
    for actor, options in ((head, {"all_teachers": True}), (elsewhere, {"scope": "every channel"})):
        assert "3 students" in words((await gradebook(services, actor, **options))[0])


async def test_the_removed_and_the_withdrawn_are_not_exported(services, lesson):
    challenge = lesson.book.challenge
    services.teacher.remove(challenge, services.teacher.student(challenge, user=BEN.id), True)
    services.privacy.delete(ANN.id)
    _, second = await screens_of(services.teaching.report(TEACHER, None))
    assert [file.name for file in second.files] == ["week-3.xlsx"]
    assert "Nobody has a grade" in words(second)


async def test_a_full_disk_is_named_and_the_csv_still_comes(services, lesson, monkeypatch):
    def save(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(openpyxl.Workbook, "save", save)
    posts = services.teaching.report(TEACHER, None).posts
    assert (await anext(posts)).screen.files[0].name == "week-3.csv"
    with pytest.raises(Refusal, match="disk is full"):
        await anext(posts)
