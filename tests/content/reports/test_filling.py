import io
import zipfile

import openpyxl
import pytest
from openpyxl.chart import BarChart

from escape.common.errors import BadInput
from escape.content.reports.filling import FillOrder, fill
from escape.rules.challenges.matching import by_name, by_number
from tests.support.courses import course_of, reasons

CLASS = course_of(("Zoë O'Neil", "00123", 30), ("Ben Ash", "00124", 13), ("Cy Day", "00125", None))
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Week 3 (881),Current Score\n"
    "    Points Possible,,,,,20.00,(read only)\n"
    '"O\'Neil, Zoë",124,00123,z,9B,{},50\n'
    '"Ash, Ben",123,00124,b,9B,{},60\n'
    '"Day, Cy",7,00125,c,9B,11.00,70\n'
    '"Eng, Di",8,00126,d,9B,,80\n'
)


def filled(text, encoding="utf-8", course=CLASS, **options):
    return fill(course, FillOrder("class.csv", text.encode(encoding), **options))


def test_a_canvas_export_is_scaled_and_nothing_else_changes():
    done = filled(CANVAS.format("", "2.00"))
    assert done.data.decode() == CANVAS.format("15", "6.5")
    assert (done.filled, done.replaced, done.scales) == (2, 1, {20})
    assert reasons(done.left_out) == {"Cy Day": "NOT_STARTED"}
    assert done.strangers == [("Eng, Di", "00126")]


def test_a_new_column_in_canvas_states_its_points_and_an_excusal_stays():
    done = filled(CANVAS.format("", ""), column="Extra")
    added = [line.rpartition(",")[2] for line in done.data.decode().splitlines()]
    assert added == ["Extra", "40", "30", "13", "", ""]
    done = filled(CANVAS.format("EX", ""))
    assert done.data.decode() == CANVAS.format("EX", "6.5")
    assert reasons(done.left_out)["Zoë O'Neil"] == "HAS_A_WORD"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16", "utf-16-be"])
@pytest.mark.parametrize(("separator", "grade"), [(";", "32,5"), ("\t", "32.5"), (",", "32.5")])
def test_a_file_goes_back_in_its_own_dialect(encoding, separator, grade):
    before = 'Class 9B\r\n\r\nNachname|Vorname\r\nONEIL|Zoé\r\n"Ash"|Ben'
    after = f'Class 9B\r\n\r\nNachname|Vorname|Week 3\r\nONEIL|Zoé|75\r\n"Ash"|Ben|{grade}'
    done = filled(before.replace("|", separator), encoding)
    assert done.data == after.replace("|", separator).encode(encoding)


@pytest.mark.parametrize(
    ("heading", "grade"),
    [
        ("Quiz: Week 3 (Real)", "75"),
        ("week 3 [Total Pts: 8 Score] |991", "6"),
        ("Week 3 Points Grade <Numeric MaxPoints:12>", "9"),
        ("Week 3 (out of 20)", "15"),
        ("Week 3 （20 points）", "15"),
        ("Week 3 (20)", "75"),
        ("Week 30", "-,75"),
    ],
)
def test_a_heading_can_name_the_challenge_and_its_scale(heading, grade):
    done = filled(f"ID number,{heading}\n123,-\n")
    assert done.data.decode().splitlines()[1] == f"123,{grade}"


def test_a_list_of_names_alone_keeps_its_commas():
    done = filled('Name\n"Ash, Ben"\n', out_of=8)
    assert done.data.decode() == 'Name,Week 3\n"Ash, Ben",2.6\n'


def test_points_possible_are_found_in_any_column_and_max_is_a_student():
    done = filled("Week 3,Name,ID\n,Max,9\n8,Points possible,\n,Ben Ash,124\n")
    assert (done.data.decode().splitlines()[-1], done.strangers) == (
        "2.6,Ben Ash,124",
        [("Max", "9")],
    )


def test_a_wrong_number_is_not_rescued_by_a_name():
    done = filled("Name,Student ID\nZoë O'Neil,00123\nBen Ash,999\n")
    assert reasons(done.left_out)["Ben Ash"] == "NOT_FOUND"
    assert done.strangers == [("Ben Ash", "999")]


def test_two_candidates_are_never_chosen_between():
    students = {1: "ana maria lopez", 2: "Sam Roe", 3: "Li Wei", 4: "Wei Li", 5: "王小明", 6: "🙂"}
    rows = {10: "López, Ana-María", 11: "Sam Roe", 12: "Roe, Sam", 13: "Li Wei", 14: "王 小明"}
    assert by_name(students, rows | {15: ""}) == ({1: 10, 5: 14}, {2, 3, 4})
    students = {1: "007", 2: "7", 3: "08", 4: "09", 5: "9"}
    rows = {10: '="007"', 11: "7", 12: "8", 13: "09"}
    assert by_number(students, rows) == ({1: 10, 2: 11, 3: 12}, {4, 5})


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        ("", None, "lists nobody"),
        ("\0\0\1\0", None, "not a CSV file"),
        ("PK\3\4", None, "damaged"),
        ("Name,ID\nEve,9\n", None, "None of this challenge's students"),
        ("Ben Ash,00124\nZoë O'Neil,00123\n", None, "no headings"),
        ("ID,Week 3 (Real),Week 3 (Letter)\n123,,\n", None, "Several columns"),
        (CANVAS, "SIS User ID", "who the students are"),
        (CANVAS, "Current Score", "read only"),
        ("ID\n" + "\n" * 10_001, None, "over 10,000 rows"),
    ],
    ids=range(9),
)
def test_a_file_that_cannot_be_filled_says_why(text, column, cause):
    with pytest.raises(BadInput, match=cause):
        filled(text, column=column)


def test_a_workbook_keeps_all_but_the_filled_cells():
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet("9B")
    for row in (["ID", "Week 3", "Sum"], [123, None, "=B2"], [124, 0.1, "=B3"], [125, 4]):
        sheet.append(row)
    sheet["B3"].number_format = "0%"
    sheet.add_chart(BarChart())
    book.save(file := io.BytesIO())

    def fill_book(column):
        return fill(CLASS, FillOrder("class.xlsx", file.getvalue(), column))

    done = fill_book(None)
    assert list(openpyxl.load_workbook(io.BytesIO(done.data))["9B"].values)[1:] == [
        *((123, 75, "=B2"), (124, 0.325, "=B3"), (125, 4, None))
    ]
    before, after = zipfile.ZipFile(file), zipfile.ZipFile(io.BytesIO(done.data))
    changed = {name for name in before.namelist() if before.read(name) != after.read(name)}
    assert (done.sheet, changed) == ("9B", {"xl/worksheets/sheet2.xml", "xl/workbook.xml"})
    added = openpyxl.load_workbook(io.BytesIO(fill_book("=New").data))["9B"]["D"]
    assert [(cell.value, cell.data_type) for cell in added[:2]] == [("=New", "s"), (75, "n")]
    with pytest.raises(BadInput, match="C2 holds a formula"):
        fill_book("Sum")
