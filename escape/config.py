"""The host's settings, from the environment or a `.env` file in the working folder."""

import io
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values
from dotenv.parser import parse_stream
from platformdirs import user_data_path

from escape.common.errors import BadInput, SetupError
from escape.content.text_files import decode

LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
LARGEST_ENV_FILE = 1 << 20
MOST_SHARDS = 1000
SERVER_MEGABYTES, MOST_MEGABYTES = 500, 1_000_000
SWITCH = {
    **dict.fromkeys(("on", "true", "yes", "1"), True),
    **dict.fromkeys(("off", "false", "no", "0"), False),
}


@dataclass(frozen=True)
class Config:
    """Checked settings."""

    data_dir: Path
    token: str = field(default="", repr=False)
    guild_id: int | None = None
    shard_count: int | None = None
    log_level: str = "INFO"
    pictures: bool = True
    server_megabytes: int = SERVER_MEGABYTES


def read_environment(file: Path = Path(".env")) -> dict[str, str]:
    """The settings that have a value. The environment wins over the file."""
    pairs = [*(_read_file(file).items() if file.is_file() else ()), *os.environ.items()]
    return {name: value.strip() for name, value in pairs if value and value.strip()}


def _read_file(file: Path) -> dict[str, str | None]:
    try:
        if file.stat().st_size > LARGEST_ENV_FILE:
            raise SetupError(f"{file} is over 1 MB, so it cannot be a settings file.")
        text = decode(file.read_bytes())
    except (OSError, BadInput) as problem:
        raise SetupError(f"{file} cannot be read: {problem}") from problem
    for binding in parse_stream(io.StringIO(text)):
        if binding.error or (binding.key and binding.value is None):
            # The line is not repeated, since it may hold the token.
            written = binding.original.string
            line = binding.original.line + written[: -len(written.lstrip())].count("\n")
            raise SetupError(f"Line {line} of {file} is not of the form NAME=value.")
    values = dotenv_values(stream=io.StringIO(text))
    return {name.upper(): value for name, value in values.items()}


def data_folder(settings: Mapping[str, str]) -> Path:
    """Where the database is."""
    if folder := settings.get("ESCAPE_DATA_DIR"):
        return Path(os.path.expanduser(folder))  # noqa: PTH111 - Path's version can raise
    return user_data_path("escape-room-bot", appauthor=False)


def load_config(settings: Mapping[str, str]) -> Config:
    """Check every setting. No complaint repeats a value, which could be a misplaced token."""
    level = settings.get("LOG_LEVEL", "INFO").upper()
    if level not in LOG_LEVELS:
        raise SetupError(f"LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}.")
    if (pictures := settings.get("ESCAPE_PICTURES", "on").lower()) not in SWITCH:
        raise SetupError("ESCAPE_PICTURES must be on or off.")
    token = settings.get("DISCORD_TOKEN", "").strip("\"'“”‘’").removeprefix("Bot ")
    if not re.fullmatch(r"[!-~]*", token):
        raise SetupError("DISCORD_TOKEN has a space or a stray character in it: copy it again.")
    megabytes = _number(
        settings, "ESCAPE_SERVER_MB", MOST_MEGABYTES, f"a whole number from 1 to {MOST_MEGABYTES}"
    )
    return Config(
        data_folder(settings),
        token,
        _number(settings, "DISCORD_GUILD_ID", 2**63 - 1, "a server's id, which is all digits"),
        _number(settings, "SHARD_COUNT", MOST_SHARDS, f"a whole number from 1 to {MOST_SHARDS}"),
        level,
        SWITCH[pictures],
        megabytes or SERVER_MEGABYTES,
    )


def _number(settings: Mapping[str, str], name: str, highest: int, wanted: str) -> int | None:
    if (value := settings.get(name)) is None:
        return None
    if not (re.fullmatch(r"[0-9]{1,19}", value) and 1 <= int(value) <= highest):
        raise SetupError(f"{name} must be {wanted}.")
    return int(value)
