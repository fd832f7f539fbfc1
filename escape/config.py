"""The host's settings, from the environment or a `.env` file in the working folder."""

import io
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import metadata
from pathlib import Path
from typing import TypeVar

from dotenv import dotenv_values
from dotenv.parser import Binding, parse_stream
from platformdirs import user_data_path

from escape.common.errors import BadInput, SetupError
from escape.common.wording import is_web_address
from escape.content.text_files import decode

Setting = TypeVar("Setting")

ENV_FILE = Path(".env")
LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
LARGEST_ENV_FILE = 1 << 20
LONGEST_LINK, LONGEST_CONTACT = 500, 200
MOST_SHARDS = 1000
PROBLEMS_SHOWN = 10
SERVER_MEGABYTES, MOST_MEGABYTES = 500, 1_000_000
SWITCH = {
    **dict.fromkeys(("on", "true", "yes", "1"), True),
    **dict.fromkeys(("off", "false", "no", "0"), False),
}
QUOTED_PATH = (
    "ESCAPE_DATA_DIR is a Windows path in quotes, where a backslash changes the character after "
    "it. Remove the quotes, even if the path has spaces."
)


@dataclass(frozen=True)
class Config:
    """Checked settings."""

    data_dir: Path
    token: str = field(default="", repr=False)
    guild_id: int | None = None
    shard_count: int | None = None
    log_level: str = "INFO"
    pictures: bool = True
    privacy_url: str = field(default="", kw_only=True)
    contact: str = field(default="", kw_only=True)
    server_megabytes: int = SERVER_MEGABYTES


def version() -> str:
    """This release's number."""
    try:
        return metadata.version("escape-room-bot")
    except metadata.PackageNotFoundError:
        return "(not installed)"


def read_environment(file: Path = ENV_FILE) -> dict[str, str]:
    """The settings that have a value. The environment wins over the file."""
    return _with_values(_read_file(file) if file.is_file() else {}) | _with_values(os.environ)


def read_named_file(file: Path) -> dict[str, str]:
    """The same, from a file that must exist. It wins, as systemd's EnvironmentFile does."""
    return _with_values(os.environ) | _with_values(_read_file(file))


def _with_values(settings: Mapping[str, str | None]) -> dict[str, str]:
    return {name: value.strip() for name, value in settings.items() if value and value.strip()}


def _text_of(file: Path) -> str:
    try:
        if file.stat().st_size > LARGEST_ENV_FILE:
            raise SetupError(f"{file} is over 1 MB, so it cannot be a settings file.")
        return decode(file.read_bytes())
    except FileNotFoundError:
        raise SetupError(f"There is no settings file at {file.absolute()}.") from None
    except OSError as error:
        raise SetupError(f"{file} cannot be read: {error.strerror}.") from error
    except BadInput as problem:
        raise SetupError(f"{file} cannot be read: {problem}") from problem


def _is_mangled_path(binding: Binding) -> bool:
    """Whether quotes turned a path's `\\t` into a tab, halved its `\\\\`, or never closed."""
    name, _, written = binding.original.string.partition("=")
    if not name.strip().upper().endswith("ESCAPE_DATA_DIR") or "#" in name:
        return False
    if not (written.lstrip().startswith(('"', "'")) and "\\" in written):
        return False
    is_share = re.match(r"\s*.\\\\[^\\]", written)
    return bool(binding.error or is_share or re.search(r"[\x00-\x1f]", binding.value or ""))


def _read_file(file: Path) -> dict[str, str | None]:
    text, problems = _text_of(file), []
    for binding in parse_stream(io.StringIO(text)):
        if _is_mangled_path(binding):
            problems.append(f"In {file}, {QUOTED_PATH}")
        elif binding.error or (binding.key and binding.value is None):
            # The line is not repeated, since it may hold the token.
            written = binding.original.string
            line = binding.original.line + written[: -len(written.lstrip())].count("\n")
            problems.append(f"Line {line} of {file} is not of the form NAME=value.")
    if problems:
        raise SetupError("\n".join(problems[:PROBLEMS_SHOWN]))
    values = dotenv_values(stream=io.StringIO(text))
    return {name.upper(): value for name, value in values.items()}


def save_token(token: str, file: Path = ENV_FILE) -> None:
    """Put a token in a settings file that only its owner can read, keeping the other lines."""
    text, entry = _text_of(file) if file.is_file() else "", f"DISCORD_TOKEN={token}\n"
    parts = []
    for binding in parse_stream(io.StringIO(text)):
        written = binding.original.string
        if (binding.key or "").upper() == "DISCORD_TOKEN":
            written = written.removesuffix(written.lstrip()) + entry
        parts.append(written)
    text = "".join(parts)
    if not any(part.lstrip() == entry for part in parts):
        text = f"{text.rstrip()}\n{entry}".lstrip()
    try:
        file.touch(mode=0o600)
        file.chmod(0o600)
        file.write_text(text, encoding="utf-8")
    except OSError as error:
        raise SetupError(f"{file} cannot be written: {error.strerror}.") from error


def data_folder(settings: Mapping[str, str]) -> Path:
    """Where the database is."""
    if folder := settings.get("ESCAPE_DATA_DIR"):
        if re.match(r'"([A-Za-z]:|\\\\)', folder):  # cmd.exe's `set` keeps the quotes
            raise SetupError("ESCAPE_DATA_DIR has quotes as part of its value: remove them.")
        return Path(os.path.expanduser(folder))  # noqa: PTH111 - Path's version can raise
    return user_data_path("escape-room-bot", appauthor=False)


def load_config(settings: Mapping[str, str]) -> Config:
    """Check every setting, and name all that are bad.

    No complaint repeats a value, which could be a misplaced token.
    """
    problems = []

    def checked(read: Callable[[Mapping[str, str]], Setting], stand_in: Setting) -> Setting:
        try:
            return read(settings)
        except SetupError as problem:
            problems.append(str(problem))
            return stand_in

    config = Config(
        token=checked(_token, ""),
        guild_id=checked(_guild_id, None),
        data_dir=checked(data_folder, Path()),
        pictures=checked(_pictures, True),
        server_megabytes=checked(_megabytes, 0),
        privacy_url=checked(_privacy_url, ""),
        contact=checked(_contact, ""),
        shard_count=checked(_shard_count, None),
        log_level=checked(_log_level, ""),
    )
    if problems:
        raise SetupError("\n".join(problems))
    return config


def _token(settings: Mapping[str, str]) -> str:
    token = settings.get("DISCORD_TOKEN", "").strip("\"'“”‘’").removeprefix("Bot ")
    if not re.fullmatch(r"[!-~]*", token):
        raise SetupError("DISCORD_TOKEN has a space or a stray character in it: copy it again.")
    return token


def _guild_id(settings: Mapping[str, str]) -> int | None:
    return _number(settings, "DISCORD_GUILD_ID", 2**63 - 1, "a server's id, which is all digits")


def _pictures(settings: Mapping[str, str]) -> bool:
    if (pictures := settings.get("ESCAPE_PICTURES", "on").lower()) not in SWITCH:
        raise SetupError("ESCAPE_PICTURES must be on or off.")
    return SWITCH[pictures]


def _megabytes(settings: Mapping[str, str]) -> int:
    wanted = f"a whole number from 1 to {MOST_MEGABYTES}"
    return _number(settings, "ESCAPE_SERVER_MB", MOST_MEGABYTES, wanted) or SERVER_MEGABYTES


def _shard_count(settings: Mapping[str, str]) -> int | None:
    return _number(settings, "SHARD_COUNT", MOST_SHARDS, f"a whole number from 1 to {MOST_SHARDS}")


def _log_level(settings: Mapping[str, str]) -> str:
    if (level := settings.get("LOG_LEVEL", "INFO").upper()) not in LOG_LEVELS:
        raise SetupError(f"LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}.")
    return level


def _privacy_url(settings: Mapping[str, str]) -> str:
    url = settings.get("ESCAPE_PRIVACY_URL", "")
    if url and not (len(url) <= LONGEST_LINK and is_web_address(url)):
        raise SetupError(
            "ESCAPE_PRIVACY_URL must be a web address that starts with https://, with no spaces "
            f"and at most {LONGEST_LINK} characters."
        )
    return url


def _contact(settings: Mapping[str, str]) -> str:
    contact = " ".join(settings.get("ESCAPE_CONTACT", "").split())
    if len(contact) > LONGEST_CONTACT:
        raise SetupError(f"ESCAPE_CONTACT must be at most {LONGEST_CONTACT} characters.")
    return contact


def _number(settings: Mapping[str, str], name: str, highest: int, wanted: str) -> int | None:
    if (value := settings.get(name)) is None:
        return None
    if not (re.fullmatch(r"[0-9]{1,19}", value) and 1 <= int(value) <= highest):
        raise SetupError(f"{name} must be {wanted}.")
    return int(value)
