import os
from pathlib import Path

import pytest

from escape.common.errors import SetupError
from escape.config import load_config, read_environment, read_named_file, save_token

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
        ("ESCAPE_PRIVACY_URL=s3cret", "ESCAPE_PRIVACY_URL"),
        ("ESCAPE_PRIVACY_URL=https://example.org/>s3cret", "ESCAPE_PRIVACY_URL"),
        (f"ESCAPE_CONTACT={'s3cret' * 40}", "ESCAPE_CONTACT"),
        (r'ESCAPE_DATA_DIR="C:\s3cret\new"', "Windows path in quotes"),
        ('ESCAPE_DATA_DIR="C:\\s3cret\\"', "Windows path in quotes"),
        (r'ESCAPE_DATA_DIR="\\nas\s3cret"', "Windows path in quotes"),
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


@pytest.mark.parametrize(
    ("written", "folder"),
    [
        (r"C:\new folder\table", r"C:\new folder\table"),
        (r"'C:\new'", r"C:\new"),
        (r'"C:\\new"', r"C:\new"),
        (r'"C:\Games"', r"C:\Games"),
        (r'"\\\\nas\\games"', r"\\nas\games"),
    ],
)
def test_a_windows_path_that_survives_its_quotes_is_taken(load, written, folder):
    assert load(f"ESCAPE_DATA_DIR={written}").data_dir == Path(folder)


def test_quotes_that_cmd_left_in_a_path_are_named():
    with pytest.raises(SetupError, match="quotes"):
        load_config({"ESCAPE_DATA_DIR": r'"C:\Games"'})


def test_a_named_file_wins_and_must_exist(load, tmp_path):
    os.environ.update(LOG_LEVEL="error", ESCAPE_DATA_DIR="/var/lib/escape")
    load("export LOG_LEVEL=debug  # for now\nESCAPE_DATA_DIR=")
    config = load_config(read_named_file(tmp_path / ".env"))
    assert (config.log_level, config.data_dir) == ("DEBUG", Path("/var/lib/escape"))
    with pytest.raises(SetupError, match="There is no settings file at"):
        read_named_file(tmp_path / "missing")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (None, "DISCORD_TOKEN=a.b.c\n"),
        ("LOG_LEVEL=debug", "LOG_LEVEL=debug\nDISCORD_TOKEN=a.b.c\n"),
        ("# é\r\n\r\ndiscord_token=\r\nA=1\r\n", "# é\n\nDISCORD_TOKEN=a.b.c\nA=1\n"),
    ],
)
def test_saving_a_token_keeps_the_other_lines(tmp_path, before, after):
    file = tmp_path / ".env"
    if before:
        file.write_bytes(before.encode("utf-16"))
    save_token("a.b.c", file)
    assert file.read_text(encoding="utf-8") == after
    assert os.name == "nt" or file.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ("LOG_LEVEL=x\nSHARD_COUNT=x\nESCAPE_PICTURES=x", ["PICTURES", "SHARD_COUNT", "LOG_LEVEL"]),
        ("one\nLOG_LEVEL=info\nthree\n", ["Line 1", "Line 3"]),
    ],
)
def test_every_bad_setting_is_named_at_once(load, content, named):
    with pytest.raises(SetupError) as refusal:
        load(content)
    said = str(refusal.value).split("\n")
    assert all(name in line for name, line in zip(named, said, strict=True))


def test_a_folder_for_a_settings_file_is_refused_in_words(tmp_path):
    with pytest.raises(SetupError, match=r"cannot be read: [A-Za-z ]+\.$"):
        read_named_file(tmp_path)
