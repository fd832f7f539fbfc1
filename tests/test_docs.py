import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

from escape.content.quizzes.importing import as_json
from escape.content.quizzes.read import read_quiz
from escape.content.stories.shipped import starter
from escape.rules.doors.registry import CLASSIC, PUZZLES
from escape.terminal.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_python_examples_run():
    failed, attempted = doctest.testfile(str(ROOT / "docs/api.md"), False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("kind", CLASSIC + PUZZLES)
def test_the_players_guide_gives_each_doors_budgets(kind):
    budgets = ", ".join(str(kind.budget(size)) for size in kind.sizes())
    guide = (ROOT / "docs/playing.md").read_text(encoding="utf-8")
    assert re.search(rf"\| {kind.title} \|.*\| {budgets} \|", guide)


COMMANDS = sorted(
    {
        line
        for page in PAGES
        for block in re.findall(r"```sh\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
        for line in block.splitlines()
        if line.startswith("escape ")
    }
)


@pytest.mark.parametrize("command", COMMANDS)
def test_the_terminal_examples_run(command, tmp_path, monkeypatch, keyboard, capsys):
    shutil.copy(ROOT / "tests/content/quizzes/samples/gimkit.csv", tmp_path / "quiz.csv")
    (tmp_path / "my-room.toml").write_bytes(starter())
    monkeypatch.chdir(tmp_path)
    keyboard("1", "q")
    try:
        status = main(shlex.split(command, comments=True)[1:])
    except SystemExit as left:
        status = left.code
    assert (status, bool(capsys.readouterr().out)) == (0, True)


async def test_every_slash_command_in_the_docs_exists(world):
    commands = {command.qualified_name: command for command in world.env.bot.tree.walk_commands()}
    text = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
    mentions = re.findall(r"`/([a-z]+(?: [a-z]+(?![a-z:]))?)( [^`]*)?`", text)
    assert len(mentions) > 40
    for name, rest in mentions:
        options = {option.display_name for option in getattr(commands[name], "parameters", ())}
        assert set(re.findall(r"(\w+):", rest)) <= options


def test_the_plain_sheet_example_reads():
    guide = (ROOT / "docs/quizzes.md").read_text(encoding="utf-8")
    reading = read_quiz(re.search(r"```csv\n(.*?)```", guide, re.DOTALL)[1].encode())
    assert [entry["answers"] for entry in as_json(reading.questions)] == [
        ["Jupiter"],
        ["2.5"],
    ]
    assert (reading.skipped, reading.warnings) == ([], [])
