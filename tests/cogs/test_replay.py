"""The games that can be lost, and what brings players back."""

import pytest

from escape import ComboDoor
from escape.rules.doors.registry import PUZZLES
from escape.rules.rooms.runs import run_of
from tests.support.world import text_of


@pytest.mark.parametrize("kind", PUZZLES, ids=lambda kind: kind.kind)
async def test_each_puzzle_plays_at_its_largest_with_every_hint(world, ann, monkeypatch, kind):
    room = run_of([(kind, 3)], "station", "hard", slack=0)
    monkeypatch.setattr("escape.services.library.shelf.draw_run", lambda *_: room)
    await ann.run("escape", difficulty="hard")
    for _ in range(3):
        await ann.press("Hint")
    assert "A good move" in ann.text
    await ann.win()
    assert "0 of 3 stars" in ann.text


async def test_a_lost_game_gives_the_answer_and_a_private_debrief(ann, ben, monkeypatch):
    room = run_of([(ComboDoor, 1)] * 2, "station", "hard", slack=0)
    monkeypatch.setattr("escape.services.library.shelf.draw_run", lambda *_: room)
    await ann.run("escape", difficulty="hard")
    game = ann.message
    while not ann.game.outcome:  # counting from the far end, where a phone could still press
        left = [key.entry for row in ann.game.door.panel().rows for key in row if key.enabled]
        await ann.enter(max(left, key=lambda n: abs(n - ann.game.door.state.secret)))
    assert "Game over" in ann.text
    assert ann.game.visit.door.solution() in ann.text
    assert "someone else's" in (await ben.press("Debrief", game)).response.content
    assert (await ann.open("Debrief")).ephemeral
    await ann.press("Next")
    assert "Slip 1 of" in ann.text
    await ann.press("Back")
    assert "budget" in ann.text
    await ann.press("Play again", game)
    assert "Door 1 of 2" in text_of(game)


async def test_the_daily_is_private_until_it_is_shared(world, ann, ben):
    assert (await ann.run("daily")).ephemeral
    await world.restart()
    await ann.win()
    await ann.press("Share")
    (shared,) = world.channel.history(viewer=ben.member)
    assert "🌟🌟🌟🌟🌟 15/15" in text_of(shared)
    await ben.open("Play", world.board())
    assert ben.game.room == ann.game.room
    await ann.press("Another room")
    assert "0 of 5 open" in ann.text
    await ann.run("stats")
    assert "Daily streak: 1 day" in ann.text
    await ben.run("leaderboard")
    for period in ("Today", "All time"):
        await ben.press(period)
        assert f"{period.lower()}\n🥇 Ann · 15" in ben.text
