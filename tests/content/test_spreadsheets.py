import codecs
import csv
import io
import zipfile

import pytest
from openpyxl import load_workbook

from escape.content.spreadsheets import csv_bytes
from escape.content.workbooks import LONGEST_CELL, xlsx_bytes

FORMULAS = ["=1+1", "+x", "-x", "@x", " =1+1", "\tx", "＝1+1"]
USER_ID = "123456789012345678"


def in_csv(*cells):
    (row,) = csv.reader(io.StringIO(csv_bytes([cells]).decode("utf-8-sig"), newline=""))
    return row


def workbook(sheets):
    return load_workbook(io.BytesIO(xlsx_bytes(sheets)))


def in_xlsx(*cells):
    return [(c.value, c.data_type) for c in workbook({"Marks": [["Header"], cells]}).active[2]]


def test_csv_is_marked_as_utf_8():
    assert csv_bytes([["Zoë", 1], ["李", None]]) == codecs.BOM_UTF8 + "Zoë,1\r\n李,\r\n".encode()


@pytest.mark.parametrize("text", FORMULAS)
def test_text_like_a_formula_stays_text(text):
    assert in_csv(text) == [f"'{text}"]
    assert in_xlsx(text) == [(text, "s")]


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "text", ["Ann;=1+1;", "a\t+1", 'a;"=1"', "a; @x", "a\n-1", "\t=1", ";;＝1"]
)
def test_no_formula_appears_when_a_csv_is_split_on_another_separator(text, separator):
    written = csv_bytes([[text, text, "z"]]).decode("utf-8-sig")
    rows = csv.reader(io.StringIO(written, newline=""), delimiter=separator)
    starts = {cell.lstrip(' "')[:1] for row in rows for cell in row}
    assert not starts & set("=+-@＝")
    assert in_xlsx(text) == [(text, "s")]


@pytest.mark.parametrize("text", ["a; b", " <a> & ", 'a, "b"\nc', "x = 1", "12", "#N/A", "Zoë 🎉"])
def test_other_text_is_untouched(text):
    assert in_csv(text) == [text]
    assert in_xlsx(text) == [(text, "s")]


@pytest.mark.parametrize("digits", [USER_ID, "007", "5/2"])
def test_digits_that_excel_would_change_stay_exact(digits):
    assert in_csv(digits) == [f'="{digits}"']
    assert in_xlsx(digits) == [(digits, "s")]


def test_numbers_stay_numbers_unless_that_would_spoil_them():
    numbers = (-3, 2.5, 0, int(USER_ID), float("inf"))
    assert in_csv(*numbers) == ["-3", "2.5", "0", f'="{USER_ID}"', "inf"]
    assert in_xlsx(*numbers) == [(-3, "n"), (2.5, "n"), (0, "n"), (USER_ID, "s"), ("inf", "s")]


def test_illegal_characters_are_dropped_and_hide_no_formula():
    assert in_xlsx("a\0b\x1b\ud800\uffffc") == [("abc", "s")]
    assert in_csv("\0=1\ud800") == ["'=1"]


def test_text_like_excels_own_escapes_is_escaped():
    with zipfile.ZipFile(io.BytesIO(xlsx_bytes({"Marks": [["_x0041_"]]}))) as parts:
        assert any(b">_x005F_x0041_<" in parts.read(name) for name in parts.namelist())


def test_an_overlong_cell_shows_that_it_was_cut():
    assert in_xlsx("a" * 40_000) == [("a" * (LONGEST_CELL - 1) + "…", "s")]


def test_the_header_is_bold_and_frozen_and_columns_fit():
    sheet = workbook({"Marks": [["N", "Name", "Notes"], [1, "a" * 20 + "\nb", "c" * 500]]}).active
    assert (sheet["A1"].font.bold, sheet["A2"].font.bold, sheet.freeze_panes) == (True, False, "A2")
    assert [sheet.column_dimensions[letter].width for letter in "ABC"] == [8, 22, 60]


def test_sheet_names_are_made_legal_and_distinct():
    names = ["Year 7/8: [a]", "", "History", "x" * 40, "X" * 41]
    expected = ["Year 7 8 a", "Sheet", "History 2", "x" * 31, "X" * 29 + " 2"]
    assert workbook({name: [] for name in names}).sheetnames == expected
