import discord
import pytest

from cogs.permissions import PERMISSIONS
from escape.rules.games import engine
from escape.screens.controls import Verb
from tests.support.rules import best_input
from tests.support.world import Person, markdown_of, text_of


async def test_a_whole_game_is_played_in_one_message(world, ann):
    assert not (await ann.run("escape")).ephemeral
    assert "Welcome" in ann.text
    for number in (1, 2, 3):
        assert f"Door {number} of 3" in ann.text
        door = ann.game.visit.door
        assert door.examine_door() in ann.text
        assert ann.labels[: door.get_menu_max()] == list(door.labels())
        world.clock.now += 25
        await ann.open_door()
        assert door.success() in ann.text
    assert "Congratulations! You escaped…this time." in ann.text
    assert f"{ann.game.moves} moves in 1 min 15 s" in ann.text
    assert len(world.channel.history()) == 1


async def test_play_again_deals_one_new_game_even_on_a_double_tap(ann):
    await ann.run("escape")
    await ann.win()
    finished, again = ann.record.id, ann.buttons[0]["custom_id"]
    await ann.press("Play again")
    second, shown = ann.record.id, ann.text
    await ann.send(again)
    assert (ann.record.id, ann.text) == (second, shown)
    assert second != finished
    assert "Door 1 of 3" in shown


async def test_a_private_game_is_for_its_player_alone(world, ann, ben):
    assert (await ann.run("escape", private=True)).ephemeral
    await ann.win()
    assert world.channel.history(viewer=ben.member) == []


async def test_a_game_in_a_direct_message(world):
    dee = Person(world, world.env.create_user("Dee"))
    dee.message = (await dee.member.slash("escape")).response
    await dee.win()
    assert "You escaped" in dee.text


async def test_two_people_share_a_channel_but_not_a_game(ann, ben):
    await ann.run("escape")
    await ben.run("escape")
    before = ann.text
    for button in ann.buttons:
        result = await ben.click(button, ann.message)
        assert result.ephemeral
        assert "/escape" in result.response.content
    await ben.win()
    assert (ann.text, ann.record.turn) == (before, 0)


async def test_a_double_press_makes_one_move_and_redraws_the_same_text(ann):
    await ann.run("escape")
    while not ann.game.outcome:
        pressed, moves = ann.buttons[best_input(ann.game) - 1], ann.game.moves
        await ann.click(pressed)
        shown = ann.text, ann.labels
        await ann.send(pressed["custom_id"])
        assert ((ann.text, ann.labels), ann.game.moves) == (shown, moves + 1)


async def test_escape_during_a_game_can_continue_it(ann):
    await ann.run("escape")
    await ann.open_door()
    shown = ann.text
    await ann.run("escape")
    assert ann.labels == ["Continue", "Start afresh"]
    await ann.press("Continue")
    assert ann.text == shown


async def test_escape_during_a_game_can_start_afresh(ann):
    await ann.run("escape")
    old = ann.message
    await ann.run("guess", max=15)
    await ann.press("Start afresh")
    assert "from 1 to 15" in ann.text
    await ann.press("Give up", old)
    assert "Game over" in text_of(old)
    assert not ann.game.outcome


async def test_an_old_play_again_never_ends_a_game_under_way(ann):
    await ann.run("escape")
    await ann.win()
    finished = ann.message
    await ann.run("escape")
    await ann.open_door()
    await ann.press("Play again", finished)
    assert "under way" in text_of(finished)
    assert (ann.game.opened, ann.game.outcome) == (1, None)


async def test_giving_up_asks_first_and_then_shows_the_answer(ann):
    await ann.run("escape")
    shown, answer = ann.text, ann.game.visit.door.solution()
    await ann.press("Give up")
    await ann.press("Keep playing")
    assert ann.text == shown
    await ann.press("Give up")
    await ann.press("Yes, give up")
    assert "Game over" in ann.text
    assert answer in ann.text


@pytest.mark.parametrize(("options", "numbers"), [({}, 10), ({"max": 20}, 20), ({"max": 21}, 0)])
async def test_guess_uses_buttons_while_they_fit(ann, options, numbers):
    await ann.run("guess", **options)
    assert [label for label in ann.labels if label.isdigit()] == [
        str(n + 1) for n in range(numbers)
    ]
    await ann.win()
    assert "Correct!" in ann.text


async def test_a_typed_guess_repeats_the_puzzle_and_bad_input_is_free(ann):
    await ann.run("guess", max=1000)
    await ann.enter("1000")
    opened = await ann.press("Type an answer")
    for repeated in ("from 1 to 1000", "Too high", "A whole number"):
        assert repeated in str(opened.modal)
    refused = await ann.submit(opened, "**@everyone**")
    assert refused.ephemeral
    assert refused.response.content.startswith("“\\*\\*@\u200beveryone\\*\\*” is not a whole")
    assert ann.game.moves == 1


async def test_a_name_is_shown_as_typed_and_nothing_pings(world):
    name = "**<@1>** @everyone _x_"
    eve = world.person("eve", nick=name)
    await eve.run("escape")
    assert eve.message.embeds[0].author.name.startswith(name)
    assert world.env.http_requests[-1].json["data"]["allowed_mentions"] == {"parse": []}


async def test_a_bug_gets_an_apology_and_the_game_goes_on(ann, monkeypatch, errors):
    await ann.run("escape")
    with monkeypatch.context() as patch:
        patch.setattr(engine, "advance", lambda *_: 1 / 0)
        result = await ann.enter(1)
    assert result.ephemeral
    assert "Sorry" in result.response.content
    assert "ZeroDivisionError" in errors.pop()
    await ann.win()


async def test_help_is_one_private_screen_that_names_every_command(world, ann):
    assert (await ann.run("help")).ephemeral
    offered = {c.name for c in world.env.bot.tree.get_commands() if not c.default_permissions}
    assert [name for name in offered - {"help"} if f"/{name}" not in ann.text] == []
    assert len(markdown_of(ann.message)) < 1300


async def test_the_bot_asks_for_little_and_answers_every_verb(world):
    bot = world.env.bot
    assert bot.intents == discord.Intents(guilds=True)
    assert not PERMISSIONS.value & discord.Permissions.elevated().value
    assert set(world.services.handlers) == set(Verb)


async def test_no_view_or_modal_stays_in_memory(world, ann):
    await ann.run("guess", max=100)
    await ann.press("Type an answer")
    store = world.env.bot._connection._view_store
    assert (store._views, store._modals, store._synced_message_views) == ({}, {}, {})
