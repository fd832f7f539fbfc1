"""`escape-bot --check`: a host's first contact with Discord.

It makes plain requests only. It opens no gateway, syncs no command and changes no game, so it can
run beside the bot.
"""

import asyncio
import platform
import signal
import traceback
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord

from escape.common.errors import SetupError
from escape.config import Config, version
from escape.screens.privacy import Operator
from escape.services.checkup import Checklist, check_folder
from escape.services.rehearsal import stand_in_services

from . import check_application, check_channel, check_messages, troubles
from .client import COGS, EscapeBot

STEP_SECONDS = 90.0


class CheckingBot(EscapeBot):
    """The bot with its commands declared, and nothing started or sent."""

    async def setup_hook(self) -> None:
        for make in COGS:
            cog = make(self, self.services, self.sender)
            if cog.get_app_commands():
                await self.add_cog(cog)


@asynccontextmanager
async def _step(
    report: Checklist, name: str, seconds: float | None = STEP_SECONDS
) -> AsyncIterator[None]:
    """Report a step's failure, so that the next one still runs."""
    try:
        async with asyncio.timeout(seconds):
            yield
    except discord.LoginFailure:
        report.fail(f"{name}: {troubles.REJECTED_TOKEN}")
    except SetupError as problem:
        report.fail(f"{name}: {problem}")
    except troubles.REQUEST_ERRORS as error:
        report.fail(f"{name}: {troubles.cause(error)}", troubles.remedy(error))
    except Exception:
        report.fail(f"{name}: {traceback.format_exc().strip()}", troubles.OUR_FAULT)


async def _ask_discord(
    report: Checklist, bot: CheckingBot, config: Config, channel_id: int | None
) -> None:
    failures = report.failures
    async with _step(report, "Token"):
        await bot.login(config.token)
        report.ok(f"Token: Discord knows it as {bot.user}.")
    if report.failures > failures:
        return
    async with _step(report, "Application"):
        check_application.check_settings(report, bot, config)
    async with _step(report, "Servers"):
        await check_application.check_servers(report, bot, config.guild_id)
    channel, may_post = None, False
    if channel_id:
        async with _step(report, "Channel"):
            channel = await check_channel.find(report, bot, channel_id, config.guild_id)
    if channel:
        async with _step(report, "Permissions"):
            may_post = True  # if they cannot be read, posting will show them
            may_post = await check_channel.check_permissions(report, bot, channel)
    async with _step(report, "Commands"):
        server = channel.guild.id if channel else None
        await check_application.check_commands(report, bot, config.guild_id, server)
    async with _step(report, "Messages", seconds=None):
        trials = await check_messages.prepare(report, bot, pictures=config.pictures)
        if channel and may_post:
            await check_messages.try_all(report, bot, channel, trials)
        elif channel_id:
            report.note("Messages: none was posted.", "Mend the channel, and run this again.")
        else:
            report.note("Messages: none was posted.", "To try them, add a channel's id or link.")


async def _without_a_token(report: Checklist, bot: CheckingBot, config: Config) -> None:
    async with _step(report, "Messages", seconds=None):
        await check_messages.prepare(report, bot, pictures=config.pictures)
    report.fail("Token: there is none, so nothing was asked of Discord.")


async def check(config: Config, channel_id: int | None) -> int:
    """Print what is right and wrong, and return the exit status."""
    report, task = Checklist(config.token), asyncio.current_task()
    assert task
    with suppress(NotImplementedError):  # as Ctrl-C does, so that what was posted is deleted
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    report.say(
        f"escape-bot {version()}, Python {platform.python_version()}, "
        f"discord.py {discord.__version__}, {platform.system()} {platform.machine()}\n"
    )
    check_folder(report, config.data_dir)
    try:
        with stand_in_services(Operator(config.privacy_url, config.contact)) as services:
            async with CheckingBot(services, config) as bot:
                if config.token:
                    await _ask_discord(report, bot, config, channel_id)
                else:
                    await _without_a_token(report, bot, config)
    except (SetupError, OSError) as problem:
        report.fail(f"A trial database could not be made in the temporary folder: {problem}")
    except asyncio.CancelledError:
        report.fail("The check was stopped before its end.")
    return report.conclude()
