import random
import re
import subprocess
import sys

import pytest

from escape.terminal.cli import main

PROMPT = "Guess a number between 1 and 10 (q to quit): "


def mash():
    rng = random.Random(0)
    return [rng.randint(1, 10) for _ in range(3000)]


@pytest.mark.parametrize("seed", range(8))
def test_a_classic_game_runs_through_three_doors(keyboard, capsys, seed):
    transcripts = []
    for _ in range(2):
        keyboard(*mash())
        assert main(["play", "--seed", str(seed)]) == 0
        transcripts.append(re.sub(r"in \d+ s", "", capsys.readouterr().out))
    first, second = transcripts
    assert first == second
    assert first.startswith("Welcome")
    assert re.findall(r"== Door (\d) of 3", first) == ["1", "2", "3"]
    assert first.count("Congratulations! You escaped…this time.") == 1


def test_guessing(keyboard, capsys):
    assert random.Random(7).randint(1, 10) == 6
    keyboard(5, "six", 11, 8, 6)
    assert main(["guess", "--seed", "7"]) == 0
    output = capsys.readouterr().out
    assert output.count(PROMPT) == 5
    assert re.findall("Too.*|Correct.*", output) == [
        *("Too Low", "Too High", "Correct! It only took you 3 guesses!")
    ]


def test_one_guess_is_singular(keyboard, capsys):
    keyboard(random.Random(7).randint(1, 500))
    main(["guess", "--seed", "7", "--max", "500"])
    assert capsys.readouterr().out.endswith("Correct! It only took you 1 guess!\n")


def test_a_bad_maximum_is_explained(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["guess", "--max", "1"])
    assert "from 2 to 1000000" in capsys.readouterr().err


def test_stray_bytes_and_an_ascii_terminal_do_not_end_the_game():
    done = subprocess.run(
        [sys.executable, "-m", "escape", "play"],
        input=b"\xff\xfe\n1\r\n",
        capture_output=True,
        env={"PYTHONIOENCODING": "ascii"},
    )
    assert (done.returncode, done.stderr, done.stdout[-8:]) == (0, b"", b"Goodbye\n")


@pytest.mark.parametrize(("difficulty", "stars"), [("classic", 9), ("easy", 12), ("hard", 18)])
def test_the_solver_plays_by_itself(capsys, difficulty, stars):
    assert main(["play", "--difficulty", difficulty, "--auto", "--seed", "1"]) == 0
    assert f"{stars} of {stars} stars" in capsys.readouterr().out


def test_a_hint_and_then_the_debrief_of_a_lost_game(keyboard, capsys):
    keyboard("?", *mash())
    assert main(["play", "--difficulty", "easy", "--seed", "1"]) == 0
    output = capsys.readouterr().out
    for part in ("💡", "moves left", "== Game over ==", "== Slip 1 of", "A better move"):
        assert part in output


def test_the_version_is_told(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert re.fullmatch(r"escape \d+\.\d+\S*\n", capsys.readouterr().out)


def test_a_backup_finds_its_database_through_a_named_file(db, tmp_path):
    settings, copy = tmp_path / "bot.env", tmp_path / "copy.db"
    settings.write_text(f"ESCAPE_DATA_DIR={db.path.parent}\n")
    assert main(["backup", str(copy), "--env-file", str(settings)]) == 0
    assert copy.read_bytes().startswith(b"SQLite")
