import json
from pathlib import Path

import pytest

from escape.terminal.cli import main

SAMPLES = Path(__file__).parent.parent / "content/quizzes/samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_reads_right_and_makes_a_proven_room(name, tmp_path, capsys):
    assert main(["import", str(SAMPLES / name), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == EXPECTED[name]
    assert main(["import", str(SAMPLES / name), "-o", str(tmp_path / "room.toml")]) == 0
    assert EXPECTED[name][0]["question"] in capsys.readouterr().out
    assert main(["check", str(tmp_path / "room.toml")]) == 0


def test_a_quiz_file_is_played_directly(capsys):
    assert main(["play", "--room", str(SAMPLES / "kahoot.xlsx"), "--auto"]) == 0
    output = capsys.readouterr().out
    assert (output.count("🧩"), "You escaped" in output) == (3, True)


def test_skipped_questions_go_to_standard_error(tmp_path, capsys):
    (tmp_path / "q.txt").write_text("Discuss. {}\n\nIs ice cold? {T}\n")
    assert main(["import", str(tmp_path / "q.txt"), "--json"]) == 0
    printed = capsys.readouterr()
    assert [question["answers"] for question in json.loads(printed.out)] == [["True"]]
    assert "Skipped line 1" in printed.err


def test_a_refusal_names_the_flag_that_settles_it(tmp_path, capsys):
    (quiz := tmp_path / "q.csv").write_text("Question,A,B,C,Answer\nWhich hums?,bee,ox,cat,0\n")
    assert main(["import", str(quiz), "--json"]) == 1
    assert "--count-from 0" in capsys.readouterr().err
    assert main(["import", str(quiz), "--json", "--count-from", "0"]) == 0
    assert json.loads(capsys.readouterr().out)[0]["answers"] == ["bee"]


def test_the_quiz_file_is_never_written_over(tmp_path, capsys):
    (quiz := tmp_path / "q.txt").write_text("Is ice cold? {T}\n")
    assert main(["import", str(quiz), "-o", str(quiz)]) == 1
    assert ("write over" in capsys.readouterr().err, quiz.read_text()) == (
        True,
        "Is ice cold? {T}\n",
    )
