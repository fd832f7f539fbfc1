"""A teacher checks, corrects and edits a quiz from its preview."""

import io
import zipfile

import openpyxl
import pytest
from openpyxl.drawing.image import Image as SheetImage
from PIL import Image

from tests.support.classes import read_csv
from tests.support.rules import best_input
from tests.support.sheets import saved, workbook, zipped
from tests.support.world import files_of, text_of


@pytest.fixture
def ida(world):
    return world.manager("Ida")


def png(colour):
    Image.new("RGB", (300, 200), colour).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


async def upload(ida, file_name, data, command="room add", **options):
    """Turn to the preview, and return whatever followed it."""
    result = await ida.run(command, file=(file_name, data), **options)
    following, ida.message = ida.message, result.response
    return following


def source_of(world, name):
    return world.services.db.value("SELECT source FROM uploads WHERE name = ?", (name,))


async def test_a_doubt_and_the_marking_are_settled_in_the_preview_and_reach_the_lobby(
    world, ida, ann
):
    sheet = "Pregunta;Respuesta\n¿Cuántos metros son 25 km?;25.000\n¿Genotipo?;tt\n".encode()
    panel = await upload(ida, "q.csv", sheet, "challenge create", name="Week 3", chamber="none")
    await ann.open("Join", world.board())
    assert "Which number is 25.000?" in ida.text
    await ida.choose("Exact")
    await world.restart()
    await ida.choose("25000, with a comma")
    assert "✅ 25000 (typed exactly" in ida.text
    assert "Week 3 has not started, so it has this change too." in ida.text
    await ida.press("Start", panel)
    await ann.press("Play")
    assert [q.accepted for q in ann.game.room.questions] == [("25000",), ("tt",)]


async def test_a_sheet_that_is_not_understood_waits_for_its_columns(world, ida):
    sheet = b"Nr,Kysymys,Huom,Vastaus\n1,Suomen p,x,Helsinki\n2,Viron p,y,Tallinna\n"
    await upload(ida, "q.csv", sheet, "challenge create", name="Maat")
    assert (ida.message.embeds[0].title, world.public()) == ("Which column is which?", [])
    for row, role in enumerate(["Not used", "Question", "Not used", "Right answer"]):
        await ida.choose(role, row)
    if "⬜ Has a header" in ida.labels:
        await ida.press("Has a header")
    result = await ida.press("Read it")
    assert "Q1: Suomen p**\n✅ Helsinki" in ida.text
    assert "Controls" in text_of(result.followups[-1])
    assert "Maat" in text_of(world.board())


async def test_keys_that_may_count_from_zero_wait_for_one_press_and_can_be_switched(ida):
    await upload(ida, "q.csv", b"Question,A,B,C,Answer index\nWhich hums?,ox,bee,cat,1\n")
    assert "The key of “Which hums?” is 1." in ida.text
    await ida.choose("From 0, so it is “bee”")
    assert "✅ bee" in ida.text
    await ida.choose("From 1")
    assert "✅ ox" in ida.text


async def test_flashcards_are_reversed_and_given_an_instruction(ida):
    await upload(ida, "cards.txt", b"dog\tperro\ncat\tgato\nfish\tpez\n")
    await ida.choose("Show the back, and pick the front")
    await ida.fill(await ida.choose("Add an instruction…"), instruction="In English:")
    assert "📄 In English:\n**Q1: perro**\n✅ dog\n❌" in ida.text


ROOM = b"""format = 1
title = "Words"
[scenes.a]
to = "z"
questions = [  # mine
  { question = "Sofa?", answer = "couch" },
  { question = "Is ice hot?", answer = true },
]
[scenes.z]
ending = "win"
"""


async def test_rulings_are_saved_to_the_room_with_its_comments(world, ida, ann):
    await ida.run("room add", file=("words.toml", ROOM))
    await ida.run("challenge create", name="Week 3", room="words")
    await ida.press("Start")
    await ann.open("Join", world.board())
    while not ann.game.outcome:
        is_first = not (ann.game.asking.order or ann.game.asking.tries)
        await ann.enter("settee" if is_first else best_input(ann.game))
    for label in ("Marking", "Q1", "Accept #1", "Marking", "Q2", "Accept #1", "Reject #2"):
        await ida.press(label)
    await ida.open("Save rulings")
    assert "your rulings on 2 questions" in ida.text
    source = source_of(world, "words")
    assert ("# mine" in source, '["couch", "settee"]' in source) == (True, True)
    assert 'answer = "False"' in source


async def test_a_question_is_changed_added_and_dropped_and_a_lesson_takes_only_wording(
    world, ida, ann
):
    await ida.run(
        "room add",
        file=("words.toml", ROOM.replace(b"questions =", b"keep_order = true\nquestions =")),
    )
    await ida.run("challenge create", name="Week 3", room="words")
    await ida.press("Start")
    await ann.open("Join", world.board())
    await ida.run("room edit", room="words")
    await ida.choose("Q1: Sofa?")
    await ida.fill(await ida.press("Change"), question="A sofa is a…", right="divan")
    assert "✅ divan" in ida.text
    assert "keeps its questions and its key" in ida.text
    await ann.enter("bed")
    assert "A sofa is a…" in ann.text
    await ann.enter("couch")
    assert "That is right" in ann.text
    await ida.press("Drop it")
    await ida.press("Yes")
    await ida.fill(
        await ida.press("Add questions"), questions="Which is a metal?\nNeon\n*Tin\nSalt"
    )
    assert "Q1: Is ice hot?\nQ2: Which is a metal?" in ida.text


def biology():
    book = workbook(
        [
            ["Question", "Answer", "Option 1", "Option 2", "Option 3", "Topic"],
            ["Which part is marked?", "Nucleus", "Nucleus", "Wall", "Vacuole", "Cells"],
            [r"Solve \(\frac{x+1}{\sqrt{x}} = 2\)", 1, None, None, None, "Algebra"],
            [r"What is $3^2$, if a pen costs $5 and a cap $2?", 9, None, None, None, "Algebra"],
            [r"What is \(\nosuch{4}\)?", 4, None, None, None, "Algebra"],
        ]
    )
    book.active.add_image(SheetImage(io.BytesIO(png("green"))), "A2")
    return saved(book)


async def test_from_a_workbook_with_diagrams_and_formulas_through_teams_to_the_gradebook(gallery):
    world, ida = gallery, gallery.manager("Ida")
    panel = await upload(ida, "bio.xlsx", biology(), "challenge create", name="Bio", team_size=2)
    whole = await (await ida.press("As a file")).response.attachments[0].read()
    assert "What is 3², if a pen costs $5 and a cap $2?" in whole.decode()
    assert r"cannot be drawn, and is shown as text: " in ida.text
    assert "describe 1 picture" in ida.text
    assert ida.message.embeds[0].image.url
    await ida.press("Pictures")
    await ida.fill(await ida.press("Describe it"), alt="A cell, with an arrow at its middle")
    students = [world.person(name) for name in ("Ann", "Ben", "Cat", "Dan")]
    for student in students:
        await student.open("Join", world.board())
    await ida.press("Start", panel)
    await students[3].run("settings")
    await students[3].press("words only")
    await world.settle_boards()
    await students[3].open("Play", world.board())
    pictured = set()
    for student in students[:3]:
        await student.press("Play")
    teams = {student.record.id: student for student in students}
    for place, student in enumerate(teams.values()):
        while not student.game.outcome:
            if asked := student.game.asking:
                text = asked.question(student.game.room).text
                has_picture = (
                    bool(student.message.embeds[0].image.url) or "🖼️ A cell" in student.text
                )
                pictured |= {text[:5]} if has_picture else set()
                assert "frac" not in student.text
            await (
                student.press("Pass")
                if asked and place
                else student.enter(best_input(student.game))
            )
    assert pictured == {"Which", "Solve"}
    files = await files_of(await ida.run("challenge report"))
    grades = sorted((row["Points"], row["Note"]) for row in read_csv(files["bio.csv"]))
    assert grades == [("0", "Below the pass mark of 60%")] * 2 + [("50", "")] * 2
    assert "Gradebook" in openpyxl.load_workbook(io.BytesIO(files["bio.xlsx"]))


async def test_pictures_follow_their_room_through_a_zip_an_upload_a_download_and_deletion(
    world, ida
):
    def kept():
        return world.services.db.value("SELECT count(*) FROM pictures")

    sheet = b"Question,Answer,Image\nWhich bird?,robin,Robin.PNG\nWhich tree?,oak,http://x.test/oak.png\n"
    card = await upload(ida, "q.zip", zipped({"q/q.csv": sheet, "q/img/robin.png": png("red")}))
    assert "1 question, and 1 skipped" in ida.text
    await ida.press("Pictures")
    await ida.fill(await ida.press("Attach it"), alt="A tree", file=[("oak.png", png("green"))])
    assert kept() == 2
    await ida.open("Download", card)
    data = await ida.message.attachments[0].read()
    names = zipfile.ZipFile(io.BytesIO(data)).namelist()
    assert (len(names), "robin" in str(names).lower(), "oak" in str(names)) == (3, False, False)
    await ida.run("room add", file=("again.zip", data))
    assert ("2 pictures" in ida.text, kept()) == (True, 2)
    for name, left in (("q", 2), ("again", 0)):
        await ida.run("room delete", room=name)
        await ida.press("Yes")
        assert kept() == left
    assert world.services.db.value("SELECT count(*) FROM quiz_file_data") == 0


async def test_a_server_holds_only_so_many_pictures(ida, monkeypatch):
    monkeypatch.setattr("escape.services.library.shelf.LARGEST_IN_A_SERVER", 10)
    await ida.run("challenge create", name="Bio", file=("bio.xlsx", biology()))
    assert "This server's pictures would come to over" in ida.text
