"""What an author is told, and that nothing typed or replaced is lost."""

from escape.content.stories.shipped import sources
from escape.screens.library.typed import EXAMPLE, RETYPE
from tests.support.world import files_of, text_of

UNMARKED = "Which is a gas?\nNeon\nTin\nSalt"
MARKED = UNMARKED.replace("Neon", "*Neon")


def filled_in(form):
    return form.modal["components"][-1]["component"]["value"]


async def write(teacher, questions):
    result = await teacher.fill(await teacher.run("room write"), title="Wk 1", questions=questions)
    teacher.message = result.response
    return result


async def test_the_forms_example_has_no_warning_and_its_card_leads_to_a_class(world):
    ida = world.manager("Ida")
    (card,) = (await write(ida, EXAMPLE)).followups
    assert "2 questions, and none skipped" in ida.text
    assert "⚠️" not in ida.text
    ida.message = card
    assert (list(card.attachments), "Flowchart" in ida.labels) == ([], False)
    assert ida.text.split("\n")[2] == "2 questions"
    assert "Proven" not in ida.text
    assert "/challenge create room:wk-1" in ida.text
    await ida.run("challenge create", name="Monday", room="wk-1")
    assert "Wk 1" in text_of(world.board())


async def test_a_skipped_question_is_mended_in_the_form_that_it_was_typed_in(world):
    ida = world.manager("Ida")
    await write(ida, f"{EXAMPLE}\n\n{UNMARKED}")
    assert "put a * before the right one" in ida.text
    await world.restart()
    form = await ida.press(RETYPE)
    assert filled_in(form) == f"{EXAMPLE}\n\n{UNMARKED}"
    await ida.fill(form, questions="Oops")
    form = await ida.press(RETYPE)
    assert filled_in(form) == "Oops"
    await ida.fill(form, questions=f"{EXAMPLE}\n\n{MARKED}")
    assert "3 questions, and none skipped" in ida.text
    await ida.run("room list")
    assert ("Wk 1 · `wk-1`" in ida.text, "wk-1-2" in ida.text) == (True, False)


async def test_a_quiz_that_cannot_be_read_at_all_comes_back_too(world):
    ida = world.manager("Ida")
    await write(ida, UNMARKED)
    assert ("Put a * before" in ida.text, "sheet" in ida.text) == (True, False)
    form = await ida.press(RETYPE)
    assert filled_in(form) == UNMARKED
    result = await ida.fill(form, questions=MARKED)
    assert "/challenge create room:wk-1" in text_of(result.followups[-1])


async def test_the_editor_loses_no_typing_either(world):
    ida = world.manager("Ida")
    await write(ida, EXAMPLE)
    await ida.press("Edit")
    result = await ida.fill(await ida.press("Add questions"), questions=UNMARKED)
    ida.message = result.response
    form = await ida.press(RETYPE)
    assert filled_in(form) == UNMARKED
    await ida.fill(form, questions=f"Two and two?\nAnswer: 4\n\n{UNMARKED}")
    form = await ida.press(RETYPE)
    await ida.fill(form, questions=filled_in(form).replace(UNMARKED, MARKED))
    assert "Q4: Which is a gas?" in ida.text
    assert ("Q5" in ida.text, "⚠️" in ida.text, RETYPE in ida.labels) == (False, False, False)
    await ida.choose("Q4")
    result = await ida.fill(await ida.press("Change"), question="Which floats?", right=" ")
    assert "Which floats?" in text_of(result.followups[-1])


async def test_a_replaced_room_is_handed_back_and_can_be_restored(world):
    ida, first = world.manager("Ida"), sources()["island"]
    await ida.run("room add", file=("cave.toml", first))
    await ida.press("Publish")
    result = await ida.run("room add", file=("cave.toml", first.replace(b"coconut", b"banana")))
    assert "has been replaced. It is still published" in text_of(result.response)
    (earlier,) = (await files_of(result)).items()
    await ida.run("room add", file=earlier)
    assert "Unpublish" in ida.labels
    assert await files_of(await ida.press("Download")) == {"cave.toml": first}
