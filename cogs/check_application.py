"""The check of what Discord holds about the application: its settings, servers and commands."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import discord

from escape.common.wording import count, series
from escape.config import Config
from escape.services.checkup import Checklist

from .client import EscapeBot
from .permissions import PERMISSIONS, invite_link, names_of
from .syncing import declarations

MOST_SERVERS = 200  # one request's worth
USER_INSTALL = 1
SYNC = "Start the bot, which sends its commands to Discord, and run this again."


def _invitation(bot: EscapeBot) -> str:
    return f"Invite it with {invite_link(bot)}"


def check_settings(report: Checklist, bot: EscapeBot, config: Config) -> None:
    """The application's pages in the developer portal."""
    app = bot.application
    assert app
    portal = f"https://discord.com/developers/applications/{app.id}"
    if app.interactions_endpoint_url:
        report.fail(
            "Application: Discord sends every command and press to a web address, not to the bot.",
            f"Empty Interactions Endpoint URL at {portal}/information",
        )
    if app.bot_require_code_grant:
        report.fail(
            "Application: no invite link can add the bot to a server.",
            f"Switch off Requires OAuth2 Code Grant at {portal}/bot",
        )
    _check_scopes(report, app, f"{portal}/installation")
    is_personal = any(USER_INSTALL in (c.get("integration_types") or ()) for c in declarations(bot))
    if is_personal and not config.guild_id and app.user_integration_config is None:
        report.note(
            "Install: people cannot add the app to their own accounts.",
            f"To let them, tick User Install at {portal}/installation",
        )
    unset = {
        "ESCAPE_PRIVACY_URL": config.privacy_url,
        "ESCAPE_CONTACT": config.contact,
        f"Privacy Policy URL at {portal}/information": app.privacy_policy_url,
    }
    if wanted := [name for name, value in unset.items() if not value]:
        report.note(
            "Terms: Discord asks for a privacy policy, and a way to report problems.",
            f"Adapt docs/privacy.md, and set {series(wanted)}",
        )
    else:
        report.ok("Terms: a privacy policy and a contact are given.")


def _check_scopes(report: Checklist, app: discord.AppInfo, page: str) -> None:
    for_servers = app.guild_integration_config
    if for_servers is None and app.user_integration_config:
        report.fail("Install: servers cannot add the app.", f"Tick Guild Install at {page}")
        return
    defaults = (for_servers and for_servers.oauth2_install_params) or app.install_params
    if defaults is None or app.custom_install_url:
        report.ok("Install: Discord offers no link of its own, so use the one that the bot logs.")
    elif "bot" not in defaults.scopes:
        report.fail(
            "Install: Add App gives a server the commands but no bot member to keep its boards.",
            f"Under Guild Install, add the scope bot, with {series(names_of(PERMISSIONS))}, "
            f"at {page}",
        )
    elif not defaults.permissions.administrator and (
        lacking := names_of(PERMISSIONS & ~defaults.permissions)
    ):
        report.fail(
            f"Install: Add App does not ask for {series(lacking)}.",
            f"Add what is missing under Guild Install at {page}",
        )
    else:
        report.ok("Install: Add App asks for the bot scope and every permission that it needs.")


async def check_servers(report: Checklist, bot: EscapeBot, only_server: int | None) -> None:
    """Whether the bot has been invited."""
    if only_server:
        try:
            server = await bot.fetch_guild(only_server, with_counts=False)
        except (discord.Forbidden, discord.NotFound):
            report.fail(
                "Servers: the bot is not in the server that DISCORD_GUILD_ID names.",
                f"Check the id. {_invitation(bot)}",
            )
        else:
            report.ok(f"Servers: the bot is in {server.name}, which DISCORD_GUILD_ID names.")
        return
    servers = [server async for server in bot.fetch_guilds(limit=MOST_SERVERS, with_counts=False)]
    if not servers:
        report.fail("Servers: the bot is in none.", _invitation(bot))
    elif len(servers) == MOST_SERVERS:
        report.ok(f"Servers: the bot is in {MOST_SERVERS} or more.")
    else:
        report.ok(f"Servers: the bot is in {count(len(servers), 'server')}.")


def _outline(options: Iterable[Mapping[str, Any]], path: str = "") -> Iterator[object]:
    """What must agree for a command to be understood. Discord fills in the rest as it likes."""
    for option in options:
        name = f"{path} {option['name']}"
        choices = tuple(choice["value"] for choice in option.get("choices") or ())
        yield name, option["type"], bool(option.get("required")), choices
        yield from _outline(option.get("options") or (), name)


def _outlines(commands: Iterable[Mapping[str, Any]]) -> dict[str, set[object]]:
    return {f"/{one['name']}": set(_outline(one.get("options") or ())) for one in commands}


async def _registered(bot: EscapeBot, server: int | None) -> dict[str, set[object]]:
    found = await bot.tree.fetch_commands(guild=discord.Object(server) if server else None)
    return _outlines(command.to_dict() for command in found)


async def check_commands(
    report: Checklist, bot: EscapeBot, only_server: int | None, channels_server: int | None
) -> None:
    """Whether Discord offers this release's commands, and each of them once."""
    ours, theirs = _outlines(declarations(bot)), await _registered(bot, only_server)
    where = "in the one server" if only_server else "globally"
    differing = [name for name in sorted(ours | theirs) if ours.get(name) != theirs.get(name)]
    if not theirs:
        report.fail(f"Commands: none is registered {where}.", SYNC)
    elif differing:
        report.fail(f"Commands: Discord and this release differ on {series(differing)}.", SYNC)
    else:
        report.ok(f"Commands: all {len(ours)} are registered {where}.")
    if only_server or channels_server:
        elsewhere = await _registered(bot, None if only_server else channels_server)
        if twice := sorted(theirs.keys() & elsewhere.keys()):
            report.fail(
                f"Commands: the server lists {series(twice)} twice, as global and as its own.",
                "Unset DISCORD_GUILD_ID, restart the bot, and then remove it from the server "
                "and invite it again.",
            )
