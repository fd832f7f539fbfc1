from functools import partial

import pytest

from escape.content.proof.check import check
from escape.content.stories.shipped import sources
from escape.terminal.cli import main


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_island_in_the_terminal(keyboard, capsys):
    keyboard(1, 1)
    assert main(["play", "--room", "island"]) == 0
    output = capsys.readouterr().out
    assert "1. Walk along the beach\n2. Go inland\n" in output
    assert output.count("Adventure over!") == 1
    assert "Results:\nCongratulations! you got out of the game alive!\nYou have gold\n" in output


def test_check_writes_the_flowchart_and_the_cases(tmp_path):
    assert main(["check", "island", "--flowchart", "map.png", "--cases", "plan.csv"]) == 0
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")
    assert "Go inland" in (tmp_path / "map.mmd").read_text()
    assert "Wrestle the monkey" in (tmp_path / "plan.csv").read_text()


@pytest.mark.parametrize("command", [["check"], ["play", "--room"]])
def test_a_faulty_file_exits_1_and_names_the_line(tmp_path, capsys, command):
    (tmp_path / "r.toml").write_bytes(sources()["island"].replace(b'"monkey" }', b'"monky" }'))
    assert main([*command, "r.toml"]) == 1
    assert "line 12, scene shore" in "".join(capsys.readouterr())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["islnd"], 'Did you mean "island"?'),
        (["missing.toml"], "No such file"),
        (["."], "Is a directory"),
        (["/dev/zero"], "the limit is 10,240 KB"),
        (["island", "--cases", "plan.doc"], ".csv or .xlsx"),
        (["island", "--cases", "no/plan.csv"], "cannot be written"),
    ],
)
def test_trouble_with_files_is_named(capsys, arguments, cause):
    assert main(["check", *arguments]) == 1
    assert cause in capsys.readouterr().err


def test_reaching_a_limit_exits_2(monkeypatch, capsys):
    monkeypatch.setattr("escape.terminal.rooms.check", partial(check, most_states=50))
    assert main(["check", "lighthouse"]) == 2
    assert "not proven" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("kind", "file"), [("story", "my-room.toml"), ("chamber", "my-chamber.toml")]
)
def test_a_starter_is_written_once_and_is_proven(kind, file, tmp_path, capsys):
    assert (main(["new", kind]), main(["check", file])) == (0, 0)
    assert "proven. Every scene can be reached, nobody can get stuck" in capsys.readouterr().out
    (tmp_path / file).write_text("mine")
    assert (main(["new", kind]), (tmp_path / file).read_text()) == (1, "mine")
