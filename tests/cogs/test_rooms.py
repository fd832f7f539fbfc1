import pytest

from escape.content.roomfile.limits import LARGEST_FILE
from escape.content.stories.shipped import sources
from escape.services.library import shelf as library
from tests.support.rules import best_input
from tests.support.world import markdown_of

CAVE = sources()["island"].replace(b"The Island", b"The Cave")


@pytest.fixture
def ida(world):
    return world.manager("Ida")


async def offered(person, typed=""):
    choices = await person.member.autocomplete(person.world.channel, "escape", "room", typed)
    return [choice["value"] for choice in choices]


async def test_a_shipped_room_is_offered_and_played(ann):
    assert await offered(ann) == ["attic", "crossing", "island", "lighthouse", "python"]
    assert await offered(ann, "the isl") == ["island"]
    await ann.run("escape", room="islnd")
    assert 'Did you mean "island"?' in ann.text
    await ann.run("escape", room="island", difficulty="hard")
    assert "not both" in ann.text
    await ann.run("escape", room="The Island")
    await ann.press("Go inland")
    await ann.press("Wrestle")
    assert "You have a coconut" in ann.text


async def test_the_lesson_plays_through_with_its_code_intact(world, ann):
    await ann.run("escape", room="python", private=True)
    saw_code = False
    while not ann.game.outcome:
        saw_code |= "```\n" in markdown_of(ann.message) and "\n    " in ann.text
        entry = best_input(ann.game)
        await ann.enter(entry or ("Ann" if "Type an answer" in ann.labels else 1))
    assert saw_code
    assert ann.game.stars == ann.game.possible_stars


async def test_a_room_goes_from_private_draft_to_one_server(world, ida, ann):
    result = await ida.run("room add", file=("My Cave.toml", CAVE.decode().encode("utf-16")))
    card = ida.message
    assert result.ephemeral
    assert "Proven" in ida.text
    assert not card.attachments
    chart = await ida.open("Flowchart")
    assert chart.ephemeral
    assert (await ida.message.attachments[0].read()).startswith(b"\x89PNG")
    assert ("my-cave" in await offered(ida), "my-cave" in await offered(ann)) == (True, False)
    await ann.run("escape", room="my-cave")
    assert "no room called" in ann.text

    assert (await ida.run("escape", room="my-cave")).ephemeral
    assert (await ida.run("escape")).ephemeral  # continuing would show the draft
    await ida.press("Publish", card)
    assert not (await ann.run("escape", room="my-cave")).ephemeral
    elsewhere = world.env.create_guild("Other")
    far, channel = world.person("Far", elsewhere), elsewhere.create_text_channel("general")
    await far.run("escape", channel, room="my-cave")
    assert "no room called" in far.text


async def test_replacing_or_deleting_leaves_a_game_under_way_alone(world, ida, ann):
    await ida.run("room add", file=("cave.toml", CAVE))
    await ida.run("room publish", room="cave")
    await ann.run("escape", room="cave")
    await ida.run("room add", file=("cave.toml", CAVE.replace(b"coconut", b"banana")))
    await ann.press("Go inland")
    await ida.open("Download")
    assert b"banana" in await ida.message.attachments[0].read()
    await ida.run("room delete", room="cave")
    await ida.press("Yes, delete it")
    await ida.run("room list")
    assert "cave" not in ida.text
    await world.restart()
    await ann.press("Wrestle")
    assert "You have a coconut" in ann.text


async def test_faults_are_listed_and_nothing_is_added(ida):
    await ida.run("room add", file=("cave.toml", CAVE.replace(b'to = "monkey"', b'to = "monky"')))
    assert "scene shore" in ida.text
    assert 'Did you mean "monkey"?' in ida.text
    assert "cave" not in await offered(ida)


async def test_the_starter_can_be_uploaded_as_it_is_and_playtested(ida):
    await ida.run("room new")
    await ida.run("room add", file=("my-room.toml", await ida.message.attachments[0].read()))
    assert (await ida.open("Playtest")).ephemeral
    assert "Give up" in ida.labels
    await ida.run("room show", room="island")
    assert ida.labels == ["Playtest", "Flowchart", "Download"]


async def test_limits_are_refused_before_the_file_is_read(world, ida, monkeypatch):
    result = await ida.run("room add", file=("big.toml", b" " * (LARGEST_FILE + 1)))
    assert (result.deferred, "the limit is 512 KB" in ida.text) == (False, True)
    monkeypatch.setattr(library, "MOST_ROOMS", 0)
    result = await ida.run("room add", file=("cave.toml", CAVE))
    assert (result.deferred, "/room delete" in ida.text) == (False, True)
