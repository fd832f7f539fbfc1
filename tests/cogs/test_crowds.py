"""Many presses at once."""

import asyncio
from unittest.mock import patch

import pytest

from cogs import client
from cogs.turnstile import EACH_TURN, Turnstile


async def test_servers_take_turns_and_those_who_were_told_to_wait_come_last():
    turnstile, order = Turnstile(), []

    async def press(server, is_answered=False):
        if is_answered or not turnstile.admits_at_once():
            await turnstile.wait(server, is_answered=is_answered)
        order.append(server)

    crowd = [press("class") for _ in range(5 * EACH_TURN)]
    tasks = [
        *map(asyncio.create_task, [press("told", True), *crowd, press("gone"), press("other")])
    ]
    await asyncio.sleep(0)
    assert len(order) <= EACH_TURN
    tasks.pop(-2).cancel()
    await asyncio.gather(*tasks)
    assert order.index("other") <= EACH_TURN + 1
    assert (order[-1], len(order), turnstile.has_queue) == ("told", 5 * EACH_TURN + 2, False)


async def test_cards_that_fall_due_together_get_a_turn_of_the_loop_each(world):
    ida, boards, turns = world.manager("Ida"), world.services.boards, []
    for week in range(3):
        await ida.run("challenge create", name=f"Week {week}")
    await world.settle_boards()
    for board in world.services.db.column("SELECT id FROM boards"):
        boards.recheck(board)

    def to_draw(board, real=boards.to_draw):
        turns.append("card")
        asyncio.get_running_loop().call_soon(turns.append, "next turn")
        return real(board)

    with patch.object(boards, "to_draw", to_draw):
        await world.settle_boards()
    assert turns == ["card", "next turn"] * 3


@pytest.mark.parametrize("roster", [{}, {"roster": "student number"}])
async def test_a_student_who_was_told_to_wait_still_gets_in_and_plays(world, ann, roster):
    ida = world.manager("Ida")
    await ida.run("challenge create", name="Week 3", **roster)
    await ida.press("Start")
    await world.settle_boards()
    with (
        patch.object(Turnstile, "admits_at_once", return_value=False),
        patch.object(client, "PATIENCE", -1),
    ):
        assert (await ann.open("Play", world.board())).deferred
    if roster:
        assert "Press Continue" in ann.text
        await ann.submit(await ann.press("Continue"), "0012")
    assert ann.message.ephemeral
    await ann.open_door()
    assert "Door 2 of 5" in ann.text
