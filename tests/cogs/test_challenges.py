import pytest

from tests.support.classes import read_csv
from tests.support.world import files_of, text_of


@pytest.fixture
def ida(world):
    return world.manager("Ida")


async def test_a_name_is_enough_from_create_to_gradebook(world, ida, ann, ben):
    assert (await ida.run("challenge create", name="Week 3")).ephemeral
    card = world.board()
    assert "40 minutes" in text_of(card)
    assert (await ann.open("Join", card)).ephemeral
    await ben.open("Join", card)
    await ida.press("Start")
    await ann.press("Play")
    await ann.open_door()
    await world.restart()
    await world.settle_boards()
    await ann.open("Play", card)
    assert "Door 2 of 5" in ann.text
    await ann.win()
    assert "hidden" in (await ann.press("Debrief")).response.content
    for command in ("pause", "resume", "status"):
        assert (await ida.run(f"challenge {command}")).ephemeral
    assert "Not started: 1\nBen" in ida.text.replace("*", "")
    await ida.run("challenge extend", minutes=5, student=ben.member)
    assert "Ben has 5 more minutes" in ida.text
    await ida.run("challenge end")
    await ida.press("Yes, end it")
    await ann.open("Debrief")
    report = await ida.run("challenge report")
    assert (report.ephemeral, ida.message.ephemeral) == (True, True)
    files = await files_of(report)
    assert list(files) == ["week-3.csv", "chart.png", "week-3.xlsx", "week-3-canvas.csv"]
    assert [(r["User name"], r["Percent"]) for r in read_csv(files["week-3.csv"])] == [
        *(("Ann", "100.0"), ("Ben", "0.0"))
    ]
    await world.settle_boards()
    assert ("Closed" in text_of(card), "Ann" in text_of(card)) == (True, False)
    assert len(world.public()) == 1


async def test_homework_with_a_role_and_a_roster(world, ida, ben):
    role = world.guild.create_role("Class 9")
    ann = world.person("Ann", roles=[role])
    options = {"due": "2027-01-20", "timezone": "Europe/Paris", "roster": "student number"}
    await ida.run("challenge create", name="Homework", role=role, room="island", **options)
    assert "⚠️" in ida.text
    card = world.board()
    assert "role named on its card" in (await ben.press("Play", card)).response.content
    joined = await ann.submit(await ann.press("Play", card), "S123")
    assert joined.ephemeral
    assert "desert island" in text_of(joined.response)


async def test_list_and_delete(world, ida):
    await ida.run("challenge status")
    assert "/challenge create" in ida.text
    await ida.run("challenge create", name="Old")
    card = world.board()
    (choice,) = await ida.member.autocomplete(world.channel, "challenge delete", "challenge", "ol")
    await ida.run("challenge list")
    await ida.press("1")
    assert "Start" in ida.labels
    await ida.run("challenge delete", challenge=choice["value"])
    await ida.press("Yes, delete it")
    await world.wait(1)
    assert text_of(card) == "This has been deleted."


async def test_help_shows_teachers_commands_to_teachers_only(ida, ann):
    for person in (ida, ann):
        await person.run("help")
    assert ["/challenge" in person.text for person in (ida, ann)] == [True, False]
