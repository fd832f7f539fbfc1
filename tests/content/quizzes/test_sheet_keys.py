"""A position is never taken for an answer's text, nor the reverse."""

import random
from contextlib import suppress
from datetime import date

import pytest

from escape.common.errors import BadInput
from tests.support.sheets import KAHOOT, as_text, keys, read, refusal, skipped, workbook

PLAIN = "Question,A,B,C,D,Answer\n"
DOUBTFUL = "Q?,4,3,2,1,2\n"  # the second option, or the one that says 2


def kahoot(key, options=("w", "x", "y", "z")):
    return workbook([KAHOOT, ["Q?", *options, 20, key]])


@pytest.mark.parametrize(
    ("key", "right"),
    [
        *((key, ["x"]) for key in (2, 2.0, "2.0", " 2 ", "2,", "２", "B", "x")),
        *((key, ["w", "y"]) for key in ("1,3", "3, 1", "1;3", "1 and 3", 1.3, "1.3")),
        ((date(2025, 3, 1), "d-mmm"), ["w", "y"]),
        ((date(2025, 1, 3), "mm-dd-yy"), ["w", "y"]),
        ((date(2004, 1, 2), "mm-dd-yy"), ["w", "x", "z"]),
        ((2, "mm-dd-yy"), ["x"]),
    ],
)
def test_a_tools_positions(key, right):
    assert keys(kahoot(key)) == {"Q?": right}


@pytest.mark.parametrize("key", [0, 5, 11, "1,5", 2.2, -1, "1-3", None, True, "=1+1", "25-Jan"])
def test_a_key_that_is_no_position_is_not_guessed(key):
    assert "Skipped row 2" in refusal(kahoot(key, (5, 11, 0, 2.2)))


def test_a_key_recovered_from_a_date_is_pointed_out():
    reading = read(as_text([KAHOOT, ["Q?", *"wxyz", 20, "3-Jan"]]))
    assert reading.questions[0].right == (0, 2) and "“w” or “y”" in reading.warnings[0]


def test_gaps_among_the_options_keep_their_positions():
    assert keys(kahoot(4, ("w", None, "y", "z"))) == {"Q?": ["z"]}
    assert "names none" in refusal(kahoot(2, ("w", None, "y", "z")))
    assert "gap" in refusal(kahoot(4, ("w", None, "y", "A and C")))


@pytest.mark.parametrize(
    "key", ["B", "b)", "(B)", "Option B", "optionb", "2", "#2", "Rome", "rome.", "B) Rome"]
)
def test_ways_to_name_an_option(key):
    assert keys(f"{PLAIN}Q?,Oslo,Rome,Bern,Riga,{key}") == {"Q?": ["Rome"]}


@pytest.mark.parametrize("key", ["C++", "C#", "B+", "Orb", "1/2", "2²"])
def test_text_that_is_a_little_like_a_label(key):
    assert keys(f"{PLAIN}Q?,{key},x,y,z,{key}") == {"Q?": [key]}


@pytest.mark.parametrize(
    ("others", "right"),
    [("P?,w,x,y,z,4\n", "3"), ("P?,w,x,y,z,y\n", "2"), ("P?,10,20,30,40,30\n", "2")],
)
def test_the_rest_of_the_column_settles_a_key(others, right):
    assert keys(PLAIN + DOUBTFUL + others)["Q?"] == [right]


@pytest.mark.parametrize(
    ("name", "right"), [("position", "3"), ("answer (1-4)", "3"), ("text", "2")]
)
def test_the_header_settles_a_key(name, right):
    assert keys(f"Question,A,B,C,D,Correct {name}\n{DOUBTFUL}") == {"Q?": [right]}


@pytest.mark.parametrize(
    "others", ["P?,w,x,y,z,A\n", "P?,w,x,y,z,4\nR?,w,x,y,z,y\n", "P?,w,x,y,z,7\nR?,w,x,y,z,A\n"]
)
def test_an_unsettled_key_is_skipped(others):
    assert "could mean “3” or “2”" in skipped(PLAIN + DOUBTFUL + others)["row 2"]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (DOUBTFUL, "could mean"),
        ("Q?,B,A,D,C,A", "could mean"),
        ("Q?,w,x,y,z,0\nP?,w,x,y,z,1", "count from 0"),
        ("Q?,1.2,1.4,1.5,1.6,1.3", "not one of its options"),
        ("Q?,3,4,5,6,2\nP?,w,x,y,z,v", "not one of its options"),
        ("Q?,Oslo,Rome,Bern,Riga,A) Rome", "names none"),
        ("Q?,Co,CO,y,z,co", "names none"),
        ("Q?,,,,,B", "seems to name an option"),
    ],
)
def test_files_that_settle_nothing(rows, cause):
    assert cause in refusal(PLAIN + rows)


def test_several_right_options():
    text = f'{PLAIN}Any?,w,x,y,z,"A, C"\nSelect all that apply.,w,x,y,z,"w; z"'
    reading = read(text)
    assert [(q.right, q.need_all) for q in reading.questions] == [((0, 2), False), ((0, 3), True)]
    assert [warning[:8] for warning in reading.warnings] == ["In row 2"]


def test_typed_answers_among_choices():
    assert keys(f"{PLAIN}Q?,w,x,y,z,B\nTwo and two?,,,,,4") == {"Q?": ["x"], "Two and two?": ["4"]}


def test_no_consistent_sheet_gets_a_wrong_key():
    rng, checked = random.Random(8), 0
    for _ in range(400):
        form, rows, truth = rng.randrange(3), [PLAIN.strip().split(",")], {}
        for number in range(rng.randint(1, 4)):
            pool = rng.choice(["012345", "ABCD12", "wxyz", ["1.2", "1.3", "2.4", "3", "1"]])
            options, right = rng.sample(pool, 4), rng.randrange(4)
            rows.append([f"{number}?", *options, (right + 1, "ABCD"[right], options[right])[form]])
            truth[f"{number}?"] = [options[right]]
        with suppress(BadInput):
            found = keys(as_text(rows))
            assert found == {text: truth[text] for text in found}, rows
            checked += len(found)
    assert checked > 800
