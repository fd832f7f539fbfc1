"""Pictures, files and selects go out alike in first answers, edits and boards."""

import pytest
from msgspec.structs import replace

from cogs.interaction import Interaction
from escape.content.art.subjects import Banner
from escape.screens.controls import Option, Select, Value, Verb, numbered
from escape.screens.model import Attachment, Picture

RED, BLUE = (
    Picture("red.png", "A red room", Banner("red")),
    Picture("blue.png", "A blue room", Banner("blue")),
)


@pytest.fixture
def world(gallery):
    return gallery


@pytest.fixture
def extras(world, monkeypatch):
    """Whatever is put in this dict is added to every screen that goes out."""
    added = {}

    async def paint(picture):
        return picture.subject.setting.encode()

    monkeypatch.setattr(world.services.painter, "paint", paint)
    for mode in world.services.referee.modes.values():
        for name in ("screen", "board"):
            made = getattr(mode, name)
            monkeypatch.setattr(mode, name, lambda *a, made=made: replace(made(*a), **added))
    return added


def held(message):
    return [(file.id, file.filename, file.description) for file in message.attachments]


async def test_a_picture_is_uploaded_once_and_goes_when_it_no_longer_belongs(ann, extras):
    extras["picture"] = RED
    await ann.run("escape", difficulty="hard")
    first = held(ann.message)
    assert [file[1:] for file in first] == [("red.png", "A red room")]
    await ann.press("Hint")
    assert (held(ann.message), "red.png" in ann.message.embeds[0].image.url) == (first, True)
    extras.update(picture=BLUE, files=[Attachment("notes.txt", b"notes")])
    await ann.press("Hint")
    assert [await file.read() for file in ann.message.attachments] == [b"notes", b"blue"]
    extras.update(picture=None, files=())
    await ann.press("Hint")
    assert (held(ann.message), ann.message.embeds[0].image.url) == ([], None)


async def test_a_board_keeps_changes_and_drops_its_picture(world, ann, extras):
    extras["picture"] = RED
    await ann.run("party")
    seen = [held(ann.message)]
    for change in ({"footer": "same picture"}, {"picture": BLUE}, {"picture": None}):
        extras.update(change)
        world.services.boards.changed(world.services.db.value("SELECT id FROM boards"))
        await world.settle_boards()
        seen.append(held(ann.message))
    assert "same picture" in ann.text
    assert seen[1] == seen[0]
    assert [[file[1] for file in files] for files in seen[1:]] == [["red.png"], ["blue.png"], []]


@pytest.mark.parametrize("place", ["image", "thumbnail"])
def test_a_picture_is_known_by_its_embed_alone(place):
    embed = {place: {"url": "https://cdn.example/attachments/1/2/red.png?ex=1"}}
    message = {"id": "7", "flags": 64, "attachments": [], "embeds": [embed]}  # as Discord sends it
    event = {"id": "5", "token": "t", "type": 3, "user": {"id": "1"}, "message": message}
    pressed = Interaction(event, bot=None).message
    assert (pressed.id, pressed.is_public, pressed.files()) == (7, False, {"red.png"})


async def test_choosing_from_a_select_is_a_press(ann, extras):
    entries = [Option("Twenty", numbered(20), "The top"), Option("Other", Value("x", name="a:b"))]
    extras["rows"] = [Select("First", Verb.PICK, entries), Select("Second", Verb.PICK, entries)]
    await ann.run("guess", max=20)
    menu = ann.buttons[1]
    await ann.member.select(ann.message, [menu["options"][0]["value"]], custom_id=menu["custom_id"])
    assert "You turn the dial to 20" in ann.text
