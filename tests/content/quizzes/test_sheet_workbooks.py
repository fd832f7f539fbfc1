"""What only a workbook can hold: stored values, formulas, pictures and several sheets."""

from datetime import date, time, timedelta
from io import BytesIO
from pathlib import Path

import pytest
from openpyxl.drawing.image import Image
from PIL import Image as Pixels

from tests.support.sheets import keys, read, refusal, rewritten, skipped, workbook

HEADER = ["Question", "Answer"]


def answering(value):
    return workbook([HEADER, ["Q?", value]])


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (4.0, "4"),
        (0.1 + 0.2, "0.3"),
        (-2.5, "-2.5"),
        (6.02e23, "6.02e+23"),
        (0.00001, "0.00001"),
        (1200, "1200"),
        ((0.07, "0%"), "7%"),
        ((5, '0"%"'), "5%"),
        ((7, "000"), "007"),
        ((2.5, "0.00"), "2.50"),
        ((1234.5, "[$£-809]#,##0.00"), "£1234.50"),
        ((12, '0" cm"'), "12 cm"),
        ((0.75, "# ?/?"), "3/4"),
        ((1.5, "# ?/?"), "1 1/2"),
        (False, "False"),
        ("one_x000D_\ntwo", "one two"),
        ((date(2025, 1, 2), "m/d"), "1/2"),
        ((date(2025, 2, 1), "d-m"), "1-2"),
        ((date(1969, 7, 20), "mm-dd-yy"), "20 July 1969"),
        ((date(2012, 7, 27), "d mmmm yyyy"), "27 July 2012"),
        ((time(3, 45), "h:mm"), "3:45"),
        ((time(15, 5), "h:mm AM/PM"), "3:05 PM"),
    ],
)
def test_stored_values(value, text):
    assert keys(answering(value)) == {"Q?": [text]}


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ((date(2025, 1, 2), "d-mmm"), "made a date"),
        ((date(2025, 1, 2), "mm-dd-yy"), "made a date"),
        ((date(1945, 3, 1), "mmm-yy"), "made a date"),
        ((1945, "mm-dd-yy"), "made a date"),
        ((time(3, 4), "h:mm"), "made a time"),
        (timedelta(hours=25, minutes=1), "made a time"),
        ("#REF!", "error #REF!"),
        ("=1+1", "no saved result"),
    ],
)
def test_values_that_hide_what_was_typed(value, cause):
    message = refusal(answering(value))
    assert "row 2" in message and cause in message


def test_a_real_date_says_how_it_must_be_typed():
    assert "“20 July 1969”" in read(answering((date(1969, 7, 20), "d/m/yy"))).warnings[0]


def test_formulas_give_their_saved_results():
    assert keys(rewritten(answering("=1+1"), b"<v />", b"<v>2</v>")) == {"Q?": ["2"]}
    book = workbook([[*HEADER, "Wrong 1", "Wrong 2"], ["Q?", "x", "y", '=""']])
    assert read(rewritten(book, b'r="D2"', b'r="D2" t="str"')).questions[0].options == ("x", "y")


@pytest.mark.parametrize("size", [b"A1", b"A1:XFD1048576"])
def test_the_stated_size_is_ignored(size):
    assert keys(rewritten(answering("x"), b"A1:B2", size)) == {"Q?": ["x"]}


def test_a_picture_goes_with_its_own_row():
    book = workbook([["Logo"], HEADER, ["Whose flag?", "Peru"], ["Q?", "x"]])
    for anchor in ("C1", "C3"):
        file = BytesIO()
        Pixels.new("RGB", (1, 1)).save(file, "PNG")
        book["Quiz"].add_image(Image(file), anchor)
    found = [(question.text, len(question.pictures)) for question in read(book).questions]
    assert found == [("Whose flag?", 1), ("Q?", 0)]


def test_a_picture_formula_is_only_a_link():
    rows = [[*HEADER, "Picture"], ["Whose flag?", "Peru", '=IMAGE("https://example.org/a")']]
    assert "https://example.org/a" in skipped(workbook([*rows, ["Q?", "x"]]))["row 2"]


def test_a_rounded_key_is_right_as_shown_and_in_full():
    assert keys(answering((0.125, "0%"))) == {"Q?": ["13%", "12.5%"]}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("superscript.xlsx", {"What is 2³?": ["8"], "Name H₂O.": ["water"]}),
        (
            "old-excel.xls",
            {
                "What do caterpillars become?": ["Butterflies"],
                "What is frozen rain called?": ["Hail"],
            },
        ),
    ],
)
def test_samples(name, expected):
    assert keys((Path(__file__).parent / "samples" / name).read_bytes()) == expected


def test_several_sheets():
    book = workbook(
        Notes=[["Fill in", "the next sheet"], ["Then", "save it"]],
        Example=[HEADER, ["Example?", "x"]],
        One=[HEADER, ["One?", 1]],
        Old=[HEADER, ["Old?", 0]],
        Empty=[],
        Two=[HEADER[::-1], [2, "Two?"], [None, "Three?"]],
        Odd=[["Question", "A", "B"], ["Odd?", "x", "y"]],
    )
    book["Old"].sheet_state = "hidden"
    assert keys(book) == {"One?": ["1"], "Two?": ["2"]}
    assert [*skipped(book)] == ["sheet Two, row 3"]
    expected = ("Odd", "“Notes”", "“Example”", "“Old” was not read, as it is hidden")
    assert all(part in said for part, said in zip(expected, read(book).warnings, strict=True))
