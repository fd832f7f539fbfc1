"""Where the bot cannot post, is no member, or is only on somebody's account."""

import discord
import pytest

from cogs import syncing, wire
from escape.common.days import DAY
from escape.content.stories import shipped
from escape.storage.retention import SERVER_DAYS
from tests.support.world import text_of

MESSAGES = "/channels/*/messages*"


def remove_member(world):
    world.env.bot._connection._remove_guild(world.env.bot.get_guild(world.guild.id))


@pytest.fixture
def visit(world, monkeypatch):
    """From when this is called, the server has no bot, and people bring their own install."""
    state = world.env.bot._connection
    parse = state.parsers["INTERACTION_CREATE"]

    def by_user_install(data):
        data["member"]["permissions"] = "0"
        parse(data | {"authorizing_integration_owners": {"1": "5"}})

    def begin():
        remove_member(world)
        monkeypatch.setitem(state.parsers, "INTERACTION_CREATE", by_user_install)

    return begin


async def test_a_card_goes_by_tokens_and_the_data_stays_with_no_bot_member(world, ann):
    teacher = world.manager("Ida")
    remove_member(world)
    world.env.inject_error("*", MESSAGES, status=403, code=50001, times=None)
    card, advice = (await teacher.run("challenge create", name="Week 3")).followups
    assert (card.ephemeral, advice.ephemeral) == (False, True)
    assert "scope=bot" in advice.components[0]["components"][0]["url"]
    empty = text_of(card)
    await ann.press("Join", card)
    await world.settle_boards()
    joined = text_of(world.board())
    assert joined != empty
    world.clock.now += 16 * 60
    await teacher.run("challenge start")
    await world.settle_boards()
    assert text_of(world.board()) == joined
    (game,) = (await ann.press("Join", world.board())).followups
    assert game.ephemeral
    assert text_of(world.board()) != joined
    for _ in range(2):
        world.services.note_servers([])
        world.clock.now += (SERVER_DAYS + 1) * DAY
    while world.services.tidy():
        pass
    assert world.services.db.value("SELECT count(*) FROM challenges") == 1


async def test_the_panel_owns_up_to_a_missing_card_and_an_archived_thread_is_woken(
    world, monkeypatch
):
    teacher = world.manager("Ida")
    world.env.inject_error("POST", MESSAGES, status=403, code=50001, times=2)
    world.env.inject_error("POST", "/webhooks/*", status=403, code=50013)
    await teacher.run("challenge create", name="Week 3")
    assert "card is not in the channel" in teacher.text
    assert "Students join" not in teacher.text
    await teacher.press("Card here")
    assert "Students join" in teacher.text
    before, woken = text_of(world.board()), []

    async def reopen(_, thread):
        woken.append(thread)

    monkeypatch.setattr(wire, "reopen_thread", reopen)
    world.env.inject_error("PATCH", MESSAGES, status=400, code=50083)
    world.clock.now += 16 * 60
    await teacher.press("Start")
    await world.settle_boards()
    assert (woken, text_of(world.board()) != before) == ([world.channel.id], True)


async def test_a_race_board_follows_by_its_token_and_a_401_is_not_retried(world, ann):
    await ann.run("party", mode="race")
    started = await ann.press("Start")
    world.env.inject_error("PATCH", MESSAGES, status=401, times=None)
    board = ann.message
    before = text_of(board)
    await ann.open("My game")
    await ann.open_door()
    await world.settle_boards()
    assert text_of(board) != before
    assert "15 minutes" in started.followups[0].content
    world.clock.now += 15 * 60
    world.services.boards.recheck(world.services.db.value("SELECT id FROM boards"))
    await world.settle_boards()
    world.clock.now += 600
    assert [*world.services.boards.due()] == []


async def test_a_refused_file_costs_only_itself(world):
    teacher, room = world.manager("Ida"), ("cave.toml", shipped.sources()["island"])
    await teacher.run("room add", file=room)
    world.env.inject_error("PATCH", "/webhooks/*", status=403, code=50013)
    result = await teacher.run("room add", file=room)
    assert "would not take the files" in text_of(result.response)
    assert "Playtest" in teacher.labels


async def test_a_visited_server_gains_nothing_and_a_students_hold_goes_along(world, ann, visit):
    teacher = world.manager("Ida")
    await teacher.run("challenge create", name="Week 3", room="python")
    await ann.press("Join", world.board())
    world.services.db.run("UPDATE challenges SET server = 1")  # as if the class were elsewhere
    visit()
    await ann.run("escape", room="python")
    assert "shut until" in ann.text
    assert "</escape:" in ann.message.content
    await ann.run("help")
    described = ann.message.embeds[0].description
    assert ("</daily:" in described, "`/party`" in described) == (True, True)
    assert "👥 Party" not in ann.labels
    await ann.run("daily")
    await ann.press("Give up")
    await ann.click(next(b for b in ann.buttons if ":quit:" in b["custom_id"]))
    assert "to you alone" in (await ann.press("Share")).response.content
    db = world.services.db
    assert (db.run("SELECT server FROM games"), db.run("SELECT * FROM scores")) == ([(None,)], [])


async def test_commands_say_where_they_work_and_only_a_needed_sync_must_succeed(world):
    bot, services = world.env.bot, world.services
    declared = syncing.declarations(bot)
    anywhere = {one["name"] for one in declared if one["integration_types"] == [0, 1]}
    assert anywhere == {
        *("escape", "explore", "guess", "daily", "help", "stats", "settings", "privacy", "practice")
    }
    for one in declared:
        assert one["contexts"] == ([0, 1, 2] if one["name"] in anywhere else [0])
        assert "dm_permission" not in one
    world.env.inject_error("PUT", "/applications/*", status=400, code=50035)
    ids = await syncing.sync(bot, services, None)
    world.env.inject_error("PUT", "/applications/*", status=503, times=2)
    assert await syncing.sync(bot, services, None) == ids
    bot.tree.remove_command("guess")
    with pytest.raises(discord.HTTPException):
        await syncing.sync(bot, services, None)


def test_a_server_left_during_a_lost_connection_is_forgotten():
    bot = discord.Client(intents=discord.Intents(guilds=True))
    state = bot._connection
    state.shard_count, state.parsers["READY"] = 2, lambda _: None
    kept, left, on_another_shard = 2 << 22, 4 << 22, 1 << 22
    for server in (kept, left, on_another_shard):
        state._add_guild_from_data({"id": server, "unavailable": True})
    wire.notice_departures(bot)
    state.parsers["READY"]({"shard": [0, 2], "guilds": [{"id": str(kept)}]})
    assert {guild.id for guild in bot.guilds} == {kept, on_another_shard}
