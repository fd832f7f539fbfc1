from pathlib import Path

import pytest

from tests.support.classes import read_csv
from tests.support.rules import best_input
from tests.support.world import files_of, text_of

KAHOOT = (Path(__file__).parent.parent / "content/quizzes/samples/kahoot.xlsx").read_bytes()
BANK = "Question,Answer\n" + "".join(f"What is {n} squared?,{n * n}\n" for n in range(200))


@pytest.fixture
def ida(world):
    return world.manager("Ida")


async def test_from_upload_through_a_challenge_to_the_gradebook(world, ida, ann, ben):
    world.real_workers = True
    await world.restart()
    result = await ida.run("challenge create", name="Week 3", file=("quiz.xlsx", KAHOOT))
    assert (result.response.ephemeral, ida.message.ephemeral) == (True, True)
    preview = text_of(result.response)
    assert "Kahoot" in preview
    assert "What is 7 % 4 in Python?**\n✅ 3" in preview
    await ida.press("Start")
    for student in (ann, ben):
        await student.open("Join", world.board())
        while not student.game.outcome:
            passing = student is ben and student.game.asking
            await (student.press("Pass") if passing else student.enter(best_input(student.game)))
    grades = read_csv((await files_of(await ida.run("challenge report")))["week-3.csv"])
    columns = ("Display name", "Points", "Out of", "Q1: What is 7 % 4 in Python?")
    assert [[row[column] for column in columns] for row in grades] == [
        *(["Ann", "40", "40", "10"], ["Ben", "0", "40", "0"])
    ]


async def test_an_imported_room_is_previewed_downloaded_and_uploaded_again(ida):
    result = await ida.run(
        "room add", file=("bank.csv", (BANK + "Unanswered?,\n").encode()), draw=120
    )
    preview, card = result.response, ida.message
    assert "200 questions, of which 120 are drawn, and 1 skipped" in text_of(preview)
    assert "row 202" in text_of(preview)
    await ida.open("As a file", preview)
    assert (await ida.message.attachments[0].read()).count(b"squared") == 120
    await ida.press("Next", preview)
    assert "Q1:" not in text_of(preview)
    await ida.open("Download", card)
    edited = (await ida.message.attachments[0].read()).replace(b"squared", b"times itself")
    await ida.run("room add", file=("bank.toml", edited))
    await ida.press("Answer key")
    assert "times itself" in ida.text


async def test_two_quizzes_with_one_file_name_are_both_kept(ida):
    for _ in range(2):
        await ida.run("room add", file=("template.xlsx", KAHOOT))
    assert "template-2" in ida.text


async def test_a_file_with_nothing_to_play_makes_no_challenge(world, ida):
    await ida.run("challenge create", name="Essay", file=("q.gift", b"::E:: Discuss. {}\n"))
    assert (ida.message.ephemeral, "line 1" in ida.text, world.public()) == (True, True, [])


async def test_a_full_library_does_not_stop_a_lesson(world, ida, monkeypatch):
    monkeypatch.setattr("escape.services.library.shelf.MOST_ROOMS", 0)
    await ida.run("challenge create", name="Week 3", file=("quiz.xlsx", KAHOOT))
    assert "Start" in ida.labels
