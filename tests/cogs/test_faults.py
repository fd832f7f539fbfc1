"""Things that go wrong around a press. After each, the player can carry on."""

import sqlite3
from contextlib import closing

import discord
import pytest

from escape.common.days import DAY
from escape.screens.controls import Verb
from escape.services.pipeline.flood import BURST
from escape.storage.retention import GAME_DAYS, SERVER_DAYS
from tests.support.world import open_world, text_of

CALLBACK = "/interactions/*/callback"


async def test_old_buttons_and_open_modals_work_after_a_restart(world, ann, ben):
    await ann.run("escape")
    await ann.open_door()
    await ben.run("guess", max=1000)
    opened = await ben.press("Type an answer")
    await world.restart()
    await ben.submit(opened, "1000")
    await ann.win()
    assert "Too high" in ben.text
    assert "You escaped" in ann.text


async def test_a_locked_database_refuses_the_move_and_the_same_press_works_later(
    world, ann, errors
):
    await ann.run("escape")
    with closing(sqlite3.connect(world.services.db.path)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        result = await ann.enter(1)
    assert result.ephemeral
    assert result.response.content.startswith("That move was not made, because the bot's database")
    assert "escape.db" in errors.pop()
    assert ann.game.moves == 0
    await ann.enter(1)
    assert ann.game.moves == 1


@pytest.mark.parametrize(("status", "code"), [(503, 0), (404, 10062), (401, 50027), (403, 50013)])
async def test_when_the_answer_fails_the_next_press_redraws(world, ann, status, code):
    await ann.run("guess", max=20)
    stale = ann.text
    world.env.inject_error("POST", CALLBACK, status=status, code=code)
    result = await ann.member.click(ann.message, label="20")
    assert (ann.text, ann.game.moves) == (stale, 1)
    if status in (503, 403):
        assert result.ephemeral
        assert "game is saved" in result.response.content
    await ann.press("1")
    assert ann.game.moves == 1
    assert "You turn the dial to 20" in ann.text


async def test_a_message_deleted_under_a_press_is_posted_again(world, ann):
    await ann.run("guess", max=20)
    world.env.inject_error("POST", CALLBACK, status=404, code=10008)
    result = await ann.press("20")
    assert result.response.id != ann.message.id
    assert "You turn the dial to 20" in text_of(result.response)


async def test_without_embed_links_the_game_is_plain_text(world, ann):
    denied = {world.guild.default_role: discord.PermissionOverwrite(embed_links=False)}
    plain = world.guild.create_text_channel("plain", overwrites=denied)
    await ann.run("escape", channel=plain)
    await ann.win()
    assert ann.message.embeds == []
    assert "You escaped" in ann.message.content


@pytest.mark.parametrize(
    "custom_id",
    [
        *(
            "junk",
            "3:pick:1:0.0::1:",
            "2:pick:1:0.0:1",
            "1:dance:1:0.0:1",
            "1:pick:xyz:0.0:1",
            "1:pick:1:0.0:²",
        ),
        *("1:pick:ffffffffffffffff:0.0:1", "1:pick:abc:0.0:1", "1:privacy:0::what"),
    ],
)
async def test_a_malformed_or_orphaned_button_is_refused_privately(ann, custom_id):
    await ann.run("escape")
    result = await ann.send(custom_id)
    assert result.ephemeral
    assert "/escape" in result.response.content


@pytest.mark.parametrize(
    ("verb", "value"), [(Verb.PICK, "99"), (Verb.AFRESH, "guess 0"), (Verb.AFRESH, "nonsense")]
)
async def test_a_value_that_was_never_offered_changes_nothing(world, ann, verb, value):
    await ann.run("escape")
    record = ann.record
    result = await ann.send(f"1:{verb}:{record.id:x}:{record.stamp}:{value}")
    assert result.ephemeral
    assert world.services.referee.live.get(record.id) is record


async def test_a_flooder_is_slowed_alone_and_can_still_play(world, ann, ben):
    await ann.run("escape")
    game = ann.message
    for _ in range(BURST):
        result = await ann.run("help")
    assert result.ephemeral
    assert "Try again in 2 seconds" in ann.text
    await ben.run("help")
    assert "How to escape" in ben.text
    ann.message = game
    await ann.win()
    world.clock.now += 2
    await ann.run("help")
    assert "How to escape" in ann.text


async def test_idle_games_leave_memory_and_abandoned_ones_the_disk(world, ann):
    await ann.run("escape")
    world.clock.now += (GAME_DAYS - 1) * DAY
    await world.tidy()
    assert len(world.services.referee.live) == 0
    await ann.enter(1)
    assert ann.game.moves == 1
    world.clock.now += (GAME_DAYS + 1) * DAY
    await world.tidy()
    assert "no longer kept" in (await ann.enter(1)).response.content


async def test_a_server_that_removed_the_bot_is_noticed(world, ann):
    await ann.run("escape")
    await world.tidy()
    assert world.services.db.run("SELECT left_at FROM servers") == [(None,)]
    world.env.backend.emit("GUILD_DELETE", {"id": str(world.guild.id)})
    await world.tidy()
    assert world.services.db.run("SELECT left_at FROM servers") == [(world.clock.now,)]
    world.clock.now += (SERVER_DAYS + 1) * DAY
    await world.tidy()
    assert world.services.db.run("SELECT * FROM servers") == []


async def test_an_offline_shard_stops_the_clocks_of_its_own_servers_alone(tmp_path, errors):
    async with open_world(tmp_path, shards=2) as world:
        teacher, ann, bot = world.manager("Ida"), world.person("Ann"), world.env.bot
        await teacher.run("challenge create", name="Week 3", minutes=3)
        await teacher.press("Start")
        await ann.open("Join", world.board())
        own = bot.get_guild(world.guild.id).shard_id
        for offline, left in ((own, "3 min left"), (1 - own, "2 min left")):
            bot.dispatch("shard_disconnect", offline)
            for _ in range(24):
                world.clock.now += 3
                await world.env.advance_time(0.6)
            bot.dispatch("shard_resumed", offline)
            await ann.open("Play", world.board())
            assert left in ann.text


async def test_a_damaged_room_is_named_as_that(world, errors):
    teacher = world.manager("Ida")
    await teacher.run("challenge create", name="Week 3")
    world.services.db.run("UPDATE rooms SET content = '{'")
    await world.restart()
    result = await teacher.press("Status")
    assert "room is damaged" in result.response.content
    assert "unreadable" in errors.pop()
