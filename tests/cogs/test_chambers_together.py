"""Chambers in parties and classes, within Discord's limits from the first press to the last."""

import pytest

from escape.rules.games.state import Outcome
from tests.support.crews import next_move
from tests.support.world import text_of


@pytest.mark.parametrize(("mode", "button"), [("coop", None), ("race", "My game")])
async def test_a_party_plays_two_chambers(ann, ben, mode, button):
    await ann.run("party", mode=mode, difficulty="hard", chamber="manor")
    await ben.press("Join", ann.message)
    await ann.press("Start")
    if button:
        await ann.open(button)
    await ann.win()
    assert "24 of 24 stars" in ann.text


async def test_a_crew_of_eight_plays_across_a_restart(world, ann):
    await ann.run("party", mode="crew", difficulty="hard")
    board, others = ann.message, [world.person(f"Mate {number}") for number in range(7)]
    for person in others:
        await person.press("Join", board)
    await ann.press("Start")
    assert (await ann.open("Search the room")).ephemeral
    await world.restart()
    while not (game := ann.game).outcome:
        await ann.enter(next_move(game, 1))
    await world.settle_boards()
    assert "21 of 21 stars" in text_of(board)


async def test_a_class_searches_a_chamber_and_is_reported_on(world, ann):
    teacher = world.manager("Ida")
    await teacher.run("challenge create", name="Tombs", chamber="tomb", difficulty="easy")
    await teacher.press("Start")
    await ann.open("Join", world.board())
    await ann.win()
    assert ann.game.outcome is Outcome.WON
    await teacher.run("challenge end")
    await teacher.press("Yes, end it")
    await teacher.press("Marking")
    await teacher.click(teacher.buttons[0])
    await teacher.press("Void")
    summary = (await teacher.run("challenge report")).response
    assert "20.0 of 20 points" in summary.embeds[0].description
    assert summary.attachments[0].filename.endswith(".csv")
