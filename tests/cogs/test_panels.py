"""The doors' lists and keys, as Discord delivers them."""

import pytest

from cogs import custom_ids
from escape.rules.doors.registry import KINDS, PUZZLES
from escape.rules.rooms.runs import run_of
from escape.screens.controls import Value, Verb, numbered


@pytest.fixture
def start(ann, monkeypatch):
    async def at(kind, size=3):
        room = run_of([(KINDS[kind], size)], "tomb", "hard", slack=4)
        monkeypatch.setattr("escape.services.library.shelf.draw_run", lambda *_: room)
        await ann.run("escape", difficulty="hard")

    return at


def selects(person):
    return [part for part in person.buttons if "options" in part]


async def load(person, pan, *coins):
    select = selects(person)[pan]
    values = [o["value"] for o in select["options"] if int(o["label"].split()[-1]) in coins]
    await person.member.select(person.message, values, custom_id=select["custom_id"])


@pytest.mark.parametrize("kind", PUZZLES)
async def test_every_puzzle_is_won_from_its_panel(start, ann, kind):
    await start(kind.kind)
    await ann.win()
    assert "3 of 3 stars" in ann.text


async def test_the_pans_keep_their_coins_and_can_be_emptied(start, world, ann):
    await start("scales", 2)
    await load(ann, 0, 3, 1, 2)
    await world.restart()
    await load(ann, 1, 4, 5)
    left, right, _ = selects(ann)
    assert [o["label"][-1] for o in left["options"] if o["default"]] == ["1", "2", "3"]
    assert [o["label"][-1] for o in right["options"]] == list("456789")
    assert "the same number of coins" in ann.text
    assert next(b for b in ann.buttons if b.get("label") == "Weigh")["disabled"]
    await load(ann, 0)
    assert "Left: empty. Right: 4, 5." in ann.text


async def test_a_numbered_button_from_before_the_panels_does_what_it_did(start, ann):
    await start("pegs")
    for option in ann.game.door.state.secret:
        record = ann.record
        await ann.send(custom_ids.encode(Verb.PICK, record.id, record.stamp, numbered(option)))
    assert "You escaped" in ann.text


async def test_a_touch_that_is_not_on_the_panel_is_refused(start, ann):
    await start("levers")
    record = ann.record
    forged = custom_ids.encode(Verb.TOUCH, record.id, record.stamp, Value("place", (9,)))
    assert "cannot be done here now" in (await ann.send(forged)).response.content
    assert ann.world.services.referee.live.get(record.id).turn == 0
