"""Starts the bot: settings, wiring and shutdown."""

import argparse
import asyncio
import gc
import io
import logging
import re
import signal
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import aiohttp
import discord

from escape.common.errors import SetupError
from escape.config import ENV_FILE, Config, load_config, read_environment, read_named_file, version
from escape.screens.privacy import Operator
from escape.services.wiring import Services
from escape.services.worker import SPARE_SECONDS, Workers
from escape.storage.database import Database
from escape.storage.drives import network_warning
from escape.terminal import cli
from escape.terminal.first_token import WHERE_TO_GET_ONE, ask_for_token

# Once installed, this file and cogs/ sit inside a package.
if TYPE_CHECKING or not __package__:
    from cogs import direct, troubles
    from cogs.check import check
    from cogs.client import EscapeBot
else:
    from .cogs import direct, troubles
    from .cogs.check import check
    from .cogs.client import EscapeBot

log = logging.getLogger("escape.bot")

YOUNG_OBJECTS = 10_000  # between collections; at the usual 700, every few presses pay for one
NEEDS_THE_HOST = 78  # EX_CONFIG: tells a supervisor that restarting will not help
ADD_IT_LATER = "Put DISCORD_TOKEN=<the token> in a file named .env, and run this again."
HOW_TO_GET_A_TOKEN = f"{WHERE_TO_GET_ONE}\n  3. {ADD_IT_LATER}"


class TokenHider(logging.Formatter):
    """Blanks the token out of every log line, tracebacks included."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        return line.replace(self._token, "[token]") if self._token else line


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
    direct.answer_directly()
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
    if warning := network_warning(config.data_dir):
        log.warning("%s", warning)  # first, since it may be why the database does not open
    with closing(Database(config.data_dir)) as db:
        log.info("Games are saved in %s", db.path)
        try:
            services = Services(
                db,
                operator=Operator(config.privacy_url, config.contact),
                pictures=config.pictures,
                server_megabytes=config.server_megabytes,
                workers=Workers(spare_seconds=SPARE_SECONDS),
            )
            services.challenges.finish_upgrade()  # now, while nobody is waiting
            bot = EscapeBot(services, config, warm=config.pictures)
            gc.freeze()  # a full collection would stall the loop to walk all that was imported
            gc.set_threshold(YOUNG_OBJECTS)
            asyncio.run(serve(bot, config.token))
        except discord.LoginFailure:
            raise SetupError(troubles.REJECTED_TOKEN) from None
        except (aiohttp.ClientError, OSError, discord.DiscordServerError) as error:
            log.error("Discord could not be reached: %s\n%s", error, troubles.remedy(error))
            return 1
        except SetupError:
            raise
        except Exception:
            log.exception("The bot stopped unexpectedly")  # through the log, which hides the token
            return 1
    return 0


def channel_id(given: str) -> int:
    """A channel's id, alone or in its link or mention. A complaint never repeats a stray token."""
    link = r"https://[\w.]+/channels/[0-9]+/([0-9]{1,19})(?:/[0-9]*)?"
    match = re.fullmatch(rf"([0-9]{{1,19}})|<#([0-9]{{1,19}})>|{link}", given.strip())
    if not (match and (number := int(match[match.lastindex or 0]))):
        raise argparse.ArgumentTypeError(
            "give a channel's id or link. In Discord, right-click it and choose Copy Link."
        )
    return number


def run_check(config: Config, channel: int | None) -> int:
    """Check the set-up, and return the exit status."""
    set_up_logging(replace(config, log_level="ERROR"))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a channel's name may be in any script
    return asyncio.run(check(config, channel))


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    """The command's options."""
    parser = argparse.ArgumentParser(
        prog="escape-bot", description="Run the Discord bot. Settings come from .env."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version()}")
    parser.add_argument(
        "--or-play", action="store_true", help="play in the terminal if there is no token"
    )
    parser.add_argument(
        "--check",
        nargs="?",
        type=channel_id,
        default=argparse.SUPPRESS,
        metavar="CHANNEL_ID",
        help="check the set-up and exit; in a channel, also post and delete each kind of message",
    )
    parser.add_argument(
        "--env-file",
        type=Path,
        metavar="FILE",
        help="read this in place of .env, and let it win over the environment",
    )
    return parser.parse_args(arguments)


def main(arguments: Sequence[str] | None = None) -> int:
    """The `escape-bot` command."""
    options = parse(arguments)
    file, is_check = options.env_file, "check" in options
    try:
        config = load_config(read_named_file(file) if file else read_environment())
        is_asked = not config.token and sys.stdin.isatty() and sys.stdout.isatty()
        if is_asked:
            config = replace(config, token=ask_for_token(file or ENV_FILE))
        if config.token:
            return run_check(config, options.check) if is_check else run(config)
        advice = ADD_IT_LATER if is_asked else HOW_TO_GET_A_TOKEN
        if is_check:
            run_check(config, options.check)  # as far as it goes without a token
        if is_check or not options.or_play:
            raise SetupError(advice)
    except SetupError as problem:
        print(problem, file=sys.stderr)
        return NEEDS_THE_HOST
    except KeyboardInterrupt:
        return int(is_check)
    print(f"{advice}\n\nMeanwhile, here is the same game in your terminal.\n")
    return cli.main(["play"])


if __name__ == "__main__":
    sys.exit(main())
