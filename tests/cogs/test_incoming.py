"""Who pressed, and where, as read from Discord's event."""

from types import SimpleNamespace

import discord
import pytest
from msgspec.structs import asdict

from cogs.incoming import actor_of
from cogs.interaction import Interaction

SERVER, OTHER_SERVER = 10, 11
BOT = SimpleNamespace(get_guild={SERVER: "a server with the bot"}.get)
USER = {"id": "1", "username": "ann_1", "global_name": None}


def bits(**permissions):
    return str(discord.Permissions(**permissions).value)


def event(member=(), user=(), **changes):
    return {
        "id": "5",
        "token": "t",
        "type": 3,
        "guild_id": str(SERVER),
        "channel": {"id": "20", "type": 0},
        "member": {"user": USER | dict(user), "roles": [], "permissions": "0", **dict(member)},
        "app_permissions": str(discord.Permissions.all().value),
        "authorizing_integration_owners": {"0": str(SERVER)},
        "message": {"id": "30", "flags": 0},
    } | changes


IN_PRIVATE = {"id": "5", "token": "t", "type": 3, "user": USER, "channel": {"id": "21", "type": 1}}
VISIT = {"guild_id": str(OTHER_SERVER), "authorizing_integration_owners": {"1": "1"}}
IN_CHANNELS = bits(view_channel=True, send_messages=True, embed_links=True, attach_files=True)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (event(), {"id": 1, "name": "ann_1", "server": SERVER, "channel": 20, "via": 30}),
        (event(user={"global_name": "Ann"}), {"name": "Ann", "username": "ann_1"}),
        (event({"nick": "Annie"}, {"global_name": "Ann"}), {"name": "Annie"}),
        (event({"nick": "\u202e\u200b"}), {"name": "ann_1"}),
        (event({"roles": ["7", "8"]}), {"roles": (7, 8), "manager": False, "moderator": False}),
        (event({"permissions": bits(manage_guild=True)}), {"manager": True, "moderator": True}),
        (event({"permissions": bits(manage_messages=True)}), {"manager": False, "moderator": True}),
        (event(message={"id": "30", "flags": 64}, locale="de"), {"via": None, "locale": "de"}),
        (event(app_permissions=IN_CHANNELS), {"bot_lacks": ()}),
        (
            event(app_permissions=IN_CHANNELS, channel={"id": "22", "type": 11}),
            {"bot_lacks": ("Send Messages in Threads",)},
        ),
        (IN_PRIVATE, {"id": 1, "server": None, "channel": 21, "manager": False}),
        (
            event({"permissions": bits(manage_guild=True)}, **VISIT),
            {"server": None, "visiting": OTHER_SERVER, "manager": False, "is_unseen": True},
        ),
        (
            event(guild_id=str(OTHER_SERVER), app_permissions="0"),
            {"server": OTHER_SERVER, "visiting": None, "bot_lacks": ()},
        ),
    ],
)
def test_an_event_says_who_pressed_and_where(given, expected):
    actor = asdict(actor_of(Interaction(given, BOT)))
    assert {field: actor[field] for field in expected} == expected


@pytest.mark.parametrize("odd", [{"member": None}, {"channel": {"type": 0}}, {"type": 2}])
async def test_an_event_that_cannot_be_read_stops_nobody_else(world, ann, errors, odd):
    world.env.bot._connection.parsers["INTERACTION_CREATE"](event() | odd)
    assert errors.pop().startswith("An interaction could not be read")
    await ann.run("guess")
    assert ann.labels
