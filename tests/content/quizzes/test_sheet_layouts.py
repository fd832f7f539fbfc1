"""Each tool's layout, and plain sheets, however they were saved."""

import csv
import json
from pathlib import Path

import pytest

from escape.content.quizzes.importing import as_json
from tests.support.sheets import KAHOOT, as_text, keys, read, refusal, skipped, workbook

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
QUIZIZZ = [
    *("Question Text", "Question Type", *(f"Option {number}" for number in range(1, 6))),
    *("Correct Answer", "Time in seconds", "Image Link", "Answer explanation"),
]
BLOOKET = [
    *("Question #", "Question Text", "Answer 1", "Answer 2", "Answer 3\n(Optional)"),
    *("Answer 4\n(Optional)", "Time Limit (sec)", "Correct Answer(s)\n(Only include Answer #)"),
]
ASKED = "Café: 1, 2; then?"
LAYOUTS = {
    "Kahoot": [KAHOOT, [ASKED, 1, 4, 3, 2, 20, 3]],
    "Blooket": [BLOOKET, [1, ASKED, 1, 4, 3, 2, 20, 3]],
    "Quizizz": [QUIZIZZ, [ASKED, "Multiple Choice", 1, 4, 3, 2, "", 3, 20, "", ""]],
    "Gimkit": [["Question", "Correct Answer", "Incorrect Answer 1"], [ASKED, 3, 1]],
    "plain": [["Question", "A", "B", "C", "Answer"], [ASKED, 4, 3, 2, "b"]],
}
SAVINGS = {
    "workbook": workbook,
    "commas": as_text,
    "semicolons": lambda rows: as_text(rows, ";").encode("cp1252"),
    "tabs": lambda rows: as_text(rows, "\t").encode("utf-16"),
    "quoted": lambda rows: as_text(rows, quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "declared": lambda rows: "sep=|\r\n" + as_text(rows, "|"),
    "titled": lambda rows: as_text([["Week 3"], ["Class:", "9B"], [], *rows]),
    "offset": lambda rows: workbook([[], *([None, *row] for row in rows)]),
    "shouted": lambda rows: as_text([[f" {name.upper()} " for name in rows[0]], rows[1]]),
    "reversed": lambda rows: as_text([row[::-1] for row in rows]),
    "repeated": lambda rows: as_text([*rows, [], rows[0], ["", ""], [2], [3]]),
}


@pytest.mark.parametrize("name", EXPECTED)
def test_samples(name):
    assert as_json(read((SAMPLES / name).read_bytes()).questions) == EXPECTED[name]


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("tool", LAYOUTS)
def test_every_layout_however_it_is_saved(tool, saving):
    source = SAVINGS[saving](LAYOUTS[tool])
    reading = read(source)
    titles = "Above the header, rows 1 and 2 were not read, starting with “Week 3”."
    assert (reading.format, reading.skipped) == (f"{tool} spreadsheet", [])
    assert reading.warnings == ([titles] if saving == "titled" else [])
    assert reading.questions == read(as_text(LAYOUTS[tool])).questions
    assert keys(source) == {ASKED: ["3"]}


@pytest.mark.parametrize("name", ["kahoot.xlsx", "blooket.csv", "gimkit.csv"])
def test_a_templates_own_rows_and_columns_need_no_mention(name):
    assert read((SAMPLES / name).read_bytes()).warnings == []


def test_quizizz_types():
    def row(text, kind, key, image=""):
        return [text, kind, "x", "y", "z", "", "", key, 30, image, "Because."]

    rows = [
        QUIZIZZ,
        ["Text of the question\n(required)", "Question Type", "Text for option 1"],
        row("Any?", "Multiple Choice", "1,3"),
        row("All?", "Checkbox", "1,3"),
        row("Typed?", "Fill-in-the-Blank", ""),
        *(row(f"{kind}?", kind, 1) for kind in ("Poll", "Open-Ended", "Draw", "Reorder")),
        row("Whose flag?", "Multiple Choice", 1, "https://example.org/flag"),
    ]
    reading = read(workbook(rows))
    assert [(q.right, q.need_all, q.accepted) for q in reading.questions] == [
        ((0, 2), False, ()),
        ((0, 2), True, ()),
        ((), False, ("x", "y", "z")),
    ]
    assert reading.questions[0].explanation == "Because."
    assert [one.where for one in reading.skipped] == [f"row {n}" for n in range(6, 11)]
    assert "“Poll”" in reading.skipped[0].reason and "picture" in reading.skipped[-1].reason


@pytest.mark.parametrize(
    "header",
    [
        "Question,Option 1,Option 2,Correct answer",
        "question_text,option_a,option_b,correct_option",
        "Question,OptionA,OptionB,CorrectAnswer",
        "Q,Choice (a),Choice (b),Key",
        "Question:,A),B),Answer key",
        "Question,Option,Option,Correct",
        "Frage,Antwort 1,Antwort 2,Richtige Antwort",
    ],
)
def test_names_for_option_columns(header):
    assert keys(f"{header}\nLargest?,Mars,Jupiter,B") == {"Largest?": ["Jupiter"]}


def test_wrong_answers_hints_and_explanations():
    text = (
        "Hint,Wrong answer 2,Question,Wrong answer 1,Answer,Explanation,Topic\n"
        "Big,Venus,Largest?,Mars,Jupiter,It is a giant.,Space\n"
        ",Venus,Which are planets?,Mars,All of the above,,\n"
        ",,Is Mars red?,,TRUE,,\n"
    )
    first, second, third = read(text).questions
    assert (first.options, first.right) == (("Jupiter", "Mars", "Venus"), (0,))
    assert (first.hint, first.explanation) == ("Big", "It is a giant.")
    assert (second.options, second.right) == (("Mars", "Venus", "All of the above"), (2,))
    assert (third.options, third.right) == (("True", "False"), (0,))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Question,Answer 1,Answer 2\nQ?,x,y", "No column says which option is right"),
        ("Question,Answer,Correct\nQ?,x,0\nP?,y,1", "More than one column could hold the right"),
        ("Question,Options,Answer\nQ?,x y,B", "cannot be told apart"),
        ("Question,Option 0,Option 1,Answer\nQ?,x,y,1", "count from 0 or from 1"),
        ("Question,Topic,Level\nQ?,x,1", "no column is headed Answer"),
        ("Option 1,Option 2,Answer\nx,y,1", "No column is headed Question"),
        ("Question,First,Second,Answer\nQ?,x,y,B", "seems to name an option"),
        ("Largest?,Mars,Jupiter,B\nReddest?,Mars,Venus,A", "needs a header row"),
        ("Question,Answer\n", "no questions"),
    ],
)
def test_unclear_layouts_are_refused(text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize(
    "source",
    [
        "chien\tdog\nchat\tcat\n",
        "chien,dog\nchat,cat\n",
        "1;chien;dog\n2;chat;cat\n3;;\n",
        "French,English\nchien,dog\nchat,cat\n",
        "Set by,Year 9\nTerm,Definition\nchien,dog\nchat,cat\n",
        "Week 3\n\nchien\tdog\t\nchat\tcat\t\n",
        workbook([["chien", "dog"], ["chat", "cat"]]),
    ],
)
def test_vocabulary(source):
    assert keys(source) == {"chien": ["dog"], "chat": ["cat"]}


def test_a_missing_header_is_pointed_out():
    reading = read("2 + 2?,4\n3 + 3?,6\n")
    assert [question.accepted for question in reading.questions] == [("4",), ("6",)]
    assert "no header" in reading.warnings[0]


@pytest.mark.parametrize("top", ["", "Question\tAnswer\n"])
def test_a_card_that_looks_like_a_header_is_kept(top):
    found = keys(f"{top}up\tdown\nfront\tback\nproblem\tsolution\nvrai\ttrue")
    assert found == {"up": ["down"], "front": ["back"], "problem": ["solution"], "vrai": ["true"]}


def test_a_card_in_another_language_is_no_second_header():
    assert keys("Term,Definition\nFrage,Antwort\nup,down") == {"Frage": ["Antwort"], "up": ["down"]}


def test_a_second_header_may_move_the_columns():
    assert keys("Question,Answer\nOne?,1\nAnswer,Question\n2,Two?") == {
        "One?": ["1"],
        "Two?": ["2"],
    }


def test_nothing_above_or_below_the_table_vanishes():
    reading = read("Early?,yes\nQuestion,Answer\nOne?,1\n\nCheck these before Monday")
    assert "row 1" in reading.warnings[0]
    assert [(one.where, one.text) for one in reading.skipped] == [
        ("row 5", "Check these before Monday")
    ]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ('"Never closed?,x', "quotation mark"),
        ('Never closed?,"x', "quotation mark"),
        ("Half of 5?,2,5", "too many cells"),
        ("Half of 1?,2-Jan", "date"),
        ("One over 0?,#DIV/0!", "error"),
        ("Which flag?,https://example.org/a.png", "picture"),
        ("Which flag? <img src='a.png'>,Peru", "picture"),
        ("No answer?", "no answer"),
        (",No question", "no question"),
        ("Long?," + "x" * 30_000, "too long"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_row_takes_no_other_with_it(row, cause):
    text = f'Question,Answer\nOne?,1\n{row}\nTwo?,2\n"Three, then?", "3"\n'
    assert keys(text) == {"One?": ["1"], "Two?": ["2"], "Three, then?": ["3"]}
    assert cause in skipped(text)["row 3"]


def test_two_stray_quotes_do_not_join_rows():
    text = 'Question,Answer\nOne?,"1\nTwo?,2\nA foot?,12"\n'
    assert (keys(text), [*skipped(text)]) == ({"Two?": ["2"]}, ["row 2", "row 4"])
    assert keys('"open\ta\nmid\tb\nshut"\tc') == {'"open': ["a"], "mid": ["b"], 'shut"': ["c"]}


@pytest.mark.parametrize(
    ("third", "row"),
    [("Hint", "Half of 5?,2,5,"), ("", "Half of 5?,2,5"), ("Hint", "If so, why?,x")],
)
def test_a_separator_in_the_text_does_not_move_the_key(third, row):
    text = f"Question,Answer,{third}\nOne?,1,\n{row}\nTwo?,2,\n"
    assert (keys(text), [*skipped(text)]) == ({"One?": ["1"], "Two?": ["2"]}, ["row 3"])


@pytest.mark.parametrize(
    "question",
    [
        "x<y and y>z && List<int>?",
        "x=[1,2]\nprint(len(x))",
        "def f(a,b):\n\treturn a,b",
        'Who said "no", twice?',
        "What does the <b> tag do?",
    ],
)
@pytest.mark.parametrize("separator", ",;\t")
def test_code_stays_as_typed(question, separator):
    assert keys(as_text([["Question", "Answer"], [question, "2"]], separator)) == {question: ["2"]}


def test_markup_and_errors_stay_only_where_they_are_the_subject():
    text = (
        "Question,Answer,Wrong 1\n"
        "<p>Is H<sub>2</sub>O <b>wet</b>?</p>,<i>yes</i>,no\n"
        "Which HTML is bold?,<b>x</b>,<i>x</i>\n"
        "Which error does 1/0 give?,#DIV/0!,#REF!\n"
    )
    assert keys(text) == {
        "Is H₂O wet?": ["yes"],
        "Which HTML is bold?": ["<b>x</b>"],
        "Which error does 1/0 give?": ["#DIV/0!"],
    }
