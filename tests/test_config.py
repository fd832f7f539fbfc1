import os
from pathlib import Path

import pytest

from escape.common.errors import SetupError
from escape.config import load_config, read_environment

ENV = "# Réglages\nDISCORD_TOKEN=abc.def\nDISCORD_GUILD_ID = 123\nSHARD_COUNT=\nLOG_LEVEL=debug\n"


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", {"HOME": "/home/host"})

    def load_from(data):
        (tmp_path / ".env").write_bytes(data if isinstance(data, bytes) else data.encode())
        return load_config(read_environment(tmp_path / ".env"))

    return load_from


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_file_reads_the_same_however_it_was_saved(load, encoding, line_end):
    config = load(ENV.replace("\n", line_end).encode(encoding))
    assert (config.token, config.guild_id, config.shard_count) == ("abc.def", 123, None)
    assert config.log_level == "DEBUG"


@pytest.mark.parametrize("pasted", ["a.b", '"a.b"', "“a.b”", "Bot a.b", " a.b\u00a0"])
def test_a_token_reads_the_same_however_it_was_pasted(load, pasted):
    assert load(f"DISCORD_TOKEN={pasted}").token == "a.b"


def test_the_environment_wins_unless_it_is_empty(load):
    os.environ.update(LOG_LEVEL="error", DISCORD_TOKEN="", ESCAPE_DATA_DIR="~/games")
    config = load(ENV)
    assert (config.log_level, config.token) == ("ERROR", "abc.def")
    assert config.data_dir == Path("/home/host/games")


def test_the_example_file_is_valid_and_has_no_token(load):
    assert load((Path(__file__).parent.parent / ".env.example").read_bytes()).token == ""


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ("DISCORD_GUILD_ID=s3cret", "DISCORD_GUILD_ID"),
        ("ESCAPE_SERVER_MB=s3cret", "ESCAPE_SERVER_MB"),
        ("SHARD_COUNT=0", "SHARD_COUNT"),
        ("SHARD_COUNT=²", "SHARD_COUNT"),
        ("LOG_LEVEL=s3cret", "LOG_LEVEL"),
        ("DISCORD_TOKEN=s3cret s3cret", "DISCORD_TOKEN"),
        ("# mine\n\n\ns3cret\n", "Line 4"),
        ("DISCORD_TOKEN: s3cret", "Line 1"),
        (b"\x89PNG\0\0\0\0\x81", "not a text file"),
    ],
)
def test_a_bad_setting_is_named_but_not_repeated(load, content, named):
    with pytest.raises(SetupError, match=named) as refusal:
        load(content)
    assert "s3cret" not in str(refusal.value)


def test_the_token_is_not_in_the_repr(load):
    assert "abc.def" not in repr(load(ENV))


@pytest.mark.parametrize(
    ("value", "on"), [("off", False), ("OFF", False), ("0", False), ("on", True)]
)
def test_pictures_can_be_turned_off(value, on):
    assert (load_config({"ESCAPE_PICTURES": value}).pictures, load_config({}).pictures) == (
        on,
        True,
    )
    with pytest.raises(SetupError, match="on or off"):
        load_config({"ESCAPE_PICTURES": "sometimes"})


def test_a_host_sets_what_a_server_may_store():
    assert load_config({}).server_megabytes == 500
    assert load_config({"ESCAPE_SERVER_MB": "2000"}).server_megabytes == 2000
