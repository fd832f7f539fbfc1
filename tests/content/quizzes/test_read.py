"""Recognising formats, refusing everything else, and the limits."""

import random
import subprocess
import sys
from pathlib import Path

import pytest

from escape.common.errors import BadInput
from escape.content.archives import LARGEST_UNPACKED
from escape.content.quizzes.model import LARGEST_QUIZ, MOST_IN_A_FILE
from tests.support.sheets import (
    KAHOOT,
    SHEET,
    keys,
    parts_of,
    read,
    refusal,
    rewritten,
    saved,
    workbook,
    zipped,
)

SAMPLES = Path(__file__).parent / "samples"
OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(100)


def small_book():
    return workbook([KAHOOT, ["Q?", 1.5, True, "=1", (3, "d-mmm"), 20, 1], ["P?", *"wxyz", 20, 2]])


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("empty dict\t{}\na set\t{1, 2}\n", "Quizlet text"),
        ("f-string\tf'{x}'\nAiken's last line\tANSWER: B\n", "Quizlet text"),
        ("A. Lincoln\t16th\nB. Harrison\t23rd\n", "Quizlet text"),
        ('Question,Answer\nGIFT for true?,{T}\n"Q\nA. x\nB. y\nANSWER: A",Aiken', "plain spread"),
        ("What is {1} | {2}?;{1, 2}\nWhat is {1} & {2}?;{}\n", "plain spreadsheet"),
        ("Two and two?\t{=4 ~5}\n\nIs it so?\t{T}\n", "Moodle GIFT"),
        ("Two,and two?{=4 ~5}\n\nWell,is it?{T}\n", "Moodle GIFT"),
        ("// question,answer\n::One::\tWhich? {\n\t=a,b\n\t~c,d\n}\n", "Moodle GIFT"),
        ("Which,then?\nA.\tx,y\nB.\ty,z\nANSWER:\tA\n", "Moodle Aiken"),
    ],
)
def test_formats_are_not_mistaken_for_each_other(text, found):
    assert read(text).format.startswith(found)


@pytest.mark.parametrize(
    "text",
    [
        "Dear all,\nThe trip is on Monday, not Tuesday.\nBring a coat, please.\n",
        "Plan\nWarm up\nRead\nTalk\nQuestion, answer\nRest, then write\nMark\nTidy\n",
        "One line; nothing more",
        "name,department\nSolo,Art\nDuo,Music\n",
        "Name\tScore\nSolo\t3\nDuo\t4\n",
        "Town\tRainfall\nNorth\t3\nSouth\t4\n",
        "north,87\nsouth,92\n",
        "1.5\t2.5\n2.5\t3.5\n",
        "id,price,stock\n1,2.50,3\n2,4.00,0\n",
        "all:\n\tcc main.c\n\tstrip a.out\n",
    ],
)
def test_prose_and_other_tables_are_refused(text):
    assert "not a quiz in a known format" in refusal(text)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \r\n", "empty"),
        (OFFICE, ".xls"),
        (OFFICE + "EncryptedPackage".encode("utf-16-le"), "protected by a password"),
        (OFFICE + "WordDocument".encode("utf-16-le"), "Word"),
        (zipped({"content.xml": "", "mimetype": ""}), "OpenDocument"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "XML is broken"),
        (zipped({"song.mp3": "la"}), "zip archive"),
        (b"%PDF-1.7\n", "PDF"),
        (b"\x89PNG\r\n", "picture"),
        (b'[{"question": "Q?", "answer": "x"}]', "JSON"),
        (b'{"q": 1}\n{"q": 2}', "JSON"),
        (b'<?xml version="1.0"?>\n<quiz></quiz>', "Moodle XML"),
        (b"<!DOCTYPE html><p>Hello</p>", "web page"),
        (saved(small_book())[:-200], "damaged"),
        (rewritten(small_book(), b"</sheetData>", b""), "damaged"),
        (saved(workbook([["id", "price", "stock"], [1, 2, 3]])), "needs a header row"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_refused_with_their_cause(data, cause):
    assert cause in refusal(data)


def test_a_file_with_nothing_playable_names_its_first_rows():
    message = refusal("Question,Answer\n" + "Why?,\n" * 5)
    assert "row 4, “Why?”: It has no answer." in message and message.endswith("And 2 more.")


def test_the_most_questions():
    text = "Question,Answer\n" + "".join(f"{n}?,x\n" for n in range(MOST_IN_A_FILE))
    assert len(keys(text + ",\n" * 600_000)) == MOST_IN_A_FILE
    assert "over 5,000 questions" in refusal(text + "More?,x")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: bytes(LARGEST_QUIZ + 1), "limit is 10,240 KB"),
        (lambda: "Question,Answer\n" + "Q?,x\n" * 30_000, "over 20,000 rows"),
        (lambda: "Question,Answer\n" + "," * 2_000_000 + "x", "over 1,000,000 cells"),
        (lambda: zipped({"xl/workbook.xml": bytes(LARGEST_UNPACKED + 1)}), "over 100 MB"),
        (lambda: zipped({"xl/workbook.xml": b"<c/>" * 2_000_000}), "too much in it"),
        (lambda: b"[" * 100_000, "JSON"),
    ],
)
def test_limits(make, cause):
    assert cause in refusal(make())


def test_entities_are_not_expanded():
    doctype = b'<!DOCTYPE worksheet [<!ENTITY a "aaaa">]><worksheet '
    assert "damaged" in refusal(rewritten(small_book(), b"<worksheet ", doctype))


def test_text_is_read_without_loading_openpyxl():
    code = (
        "import sys; from escape.content.quizzes.read import read_quiz; read_quiz(b'a\\tb');"
        "sys.exit('openpyxl' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=SAMPLES.parents[2]).returncode == 0


def mutated(data, rng):
    pieces = [
        *(bytes([b]) for b in b'",;\t\n 0139.<>{}=#\0\xff'),
        b"Question",
        b"1e999",
        b"\xc2\xb2",
    ]
    for _ in range(rng.randint(1, 4)):
        start, source = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        piece = rng.choice([b"", data[source : source + 30], rng.choice(pieces)])
        data = data[:start] + piece + data[start + rng.choice([0, 0, 1, 8]) :]
    return data


def test_damaged_files_give_a_reading_or_a_refusal():
    rng, parts = random.Random(8), parts_of(small_book())
    samples = [path.read_bytes() for path in sorted(SAMPLES.iterdir())]
    files = [mutated(rng.choice(samples), rng) for _ in range(300)]
    files += [zipped(parts | {SHEET: mutated(parts[SHEET], rng)}) for _ in range(30)]
    outcomes = []
    for data in files:
        try:
            outcomes.append(bool(read(data).questions))
        except BadInput as error:
            assert len(str(error)) > 15
            outcomes.append(None)
    assert set(outcomes) == {True, None}
