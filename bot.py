"""Starts the bot: settings, wiring and shutdown."""

import argparse
import asyncio
import logging
import signal
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from typing import TYPE_CHECKING

import aiohttp
import discord

from escape.common.errors import SetupError
from escape.config import Config, load_config, read_environment
from escape.services.wiring import Services
from escape.services.worker import SPARE_SECONDS, Workers
from escape.storage.database import Database
from escape.terminal import cli

# Once installed, this file and cogs/ sit inside a package.
if TYPE_CHECKING or not __package__:
    from cogs.client import EscapeBot
else:
    from .cogs.client import EscapeBot

log = logging.getLogger("escape.bot")

NEEDS_THE_HOST = 78  # EX_CONFIG: tells a supervisor that restarting will not help
HOW_TO_GET_A_TOKEN = """\
DISCORD_TOKEN is not set. To play in Discord:
  1. Create an application at https://discord.com/developers/applications
  2. On its Bot page, press Reset Token and copy the token.
  3. Put DISCORD_TOKEN=<the token> in a file named .env, and run this again."""


class TokenHider(logging.Formatter):
    """Blanks the token out of every log line, tracebacks included."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


def set_up_logging(config: Config) -> None:
    """Log to standard error."""
    handler = logging.StreamHandler()
    handler.setFormatter(TokenHider(config.token))
    logging.basicConfig(level=config.log_level, handlers=[handler], force=True)
    # The library's debug lines hold players' input and the tokens of their interactions.
    logging.getLogger("discord").setLevel(max(logging.INFO, logging.getLogger().level))
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


async def serve(bot: discord.Client, token: str) -> None:
    """Run the bot until SIGTERM or Ctrl-C."""
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # on Windows, Ctrl-C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with bot:
        running = asyncio.create_task(bot.start(token))
        running.add_done_callback(lambda _: stop.set())
        try:
            await stop.wait()
        finally:
            running.cancel()
            with suppress(asyncio.CancelledError):
                await running
    log.info("Stopped. Every move is saved.")


def run(config: Config) -> int:
    """Run the bot, and return the exit status."""
    set_up_logging(config)
    with closing(Database(config.data_dir)) as db:
        log.info("Games are saved in %s", db.path)
        try:
            services = Services(
                db,
                pictures=config.pictures,
                server_megabytes=config.server_megabytes,
                workers=Workers(spare_seconds=SPARE_SECONDS),
            )
            bot = EscapeBot(services, config, warm=config.pictures)
            asyncio.run(serve(bot, config.token))
        except discord.LoginFailure:
            raise SetupError(
                "Discord rejected DISCORD_TOKEN: reset it on your application's Bot page and "
                "paste in the new one."
            ) from None
        except (aiohttp.ClientError, OSError, discord.DiscordServerError) as error:
            log.error("Discord could not be reached: %s", error)
            return 1
        except SetupError:
            raise
        except Exception:
            log.exception("The bot stopped unexpectedly")  # through the log, which hides the token
            return 1
    return 0


def main(arguments: Sequence[str] | None = None) -> int:
    """The `escape-bot` command."""
    parser = argparse.ArgumentParser(
        prog="escape-bot", description="Run the Discord bot. Settings come from .env."
    )
    parser.add_argument(
        "--or-play", action="store_true", help="play in the terminal if there is no token"
    )
    options = parser.parse_args(arguments)
    try:
        config = load_config(read_environment())
        if config.token:
            return run(config)
        if not options.or_play:
            raise SetupError(HOW_TO_GET_A_TOKEN)
    except SetupError as problem:
        print(problem, file=sys.stderr)
        return NEEDS_THE_HOST
    except KeyboardInterrupt:
        return 0
    print(f"{HOW_TO_GET_A_TOKEN}\n\nMeanwhile, here is the same game in your terminal.\n")
    return cli.main(["play"])


if __name__ == "__main__":
    sys.exit(main())
