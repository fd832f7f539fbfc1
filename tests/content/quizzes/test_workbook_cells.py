"""What the three kinds of workbook give as `Sheet`s: text, formatting, pictures and remarks."""

import math
import random
import struct
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font, PatternFill

from escape.common.errors import BadInput
from escape.content.archives import is_archive, open_archive
from escape.content.quizzes.pictures import picture_mark
from escape.content.quizzes.scripts import lowered, raised
from escape.content.quizzes.sheets import books, ods, xls
from escape.content.quizzes.sheets.calamine_process import calamine_values
from escape.content.quizzes.sheets.values import cell_of
from tests.support.sheets import parts_of, saved, workbook, zipped

SAMPLES = Path(__file__).parent / "samples"
HEADER = ["Question", "Answer"]


def sample(name):
    return (SAMPLES / name).read_bytes()


def sheets_of(source):
    data = source if isinstance(source, bytes) else saved(source)
    if not is_archive(data):
        return books.read_binary(data)
    with open_archive(data) as archive:
        return books.read_zipped(data, archive)


def texts(sheet):
    return [[cell.text for cell in row.cells] for row in sheet.rows]


def pictures(sheet):
    return {
        (row.number, column): cell.pictures
        for row in sheet.rows
        for column, cell in enumerate(row.cells)
        if cell.pictures
    }


def rich(before, styled, after="", **font):
    return CellRichText(before, TextBlock(InlineFont(**font), styled), after)


def unzipped(data):
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def open_document(rows, **parts):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{space}:1.0"'
        for name, space in {"office": "office", "table": "table", "text": "text"}.items()
    )
    content = (
        f'<office:document-content {spaces} xmlns:svg="svg" xmlns:xlink="xlink" xmlns:calc="calc" '
        'xmlns:draw="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0"><office:body>'
        f'<office:spreadsheet><table:table table:name="Quiz">{rows}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    return zipped(unzipped(sample("formatted.ods")) | {"content.xml": content} | parts)


def record(kind, body=b""):
    return struct.pack("<HH", kind, len(body)) + body


def compound(stream, name="Workbook"):
    """One table sector, one directory sector, and then the stream."""
    stream, end = stream.ljust(4096, b"\0"), 0xFFFFFFFE
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        "<16x5H10x2I4x6I", 0x3E, 3, 0xFFFE, 9, 6, 1, 1, 4096, end, 0, end, 0, 0
    )
    table = struct.pack("<10I", end - 1, end, *range(3, 10), end)
    entries = b"".join(
        struct.pack("<64sHBx3i36xII4x", n.encode("utf-16-le"), 2 * len(n) + 2, *rest)
        for n, *rest in (("Root Entry", 5, -1, -1, 1, end, 0), (name, 2, -1, -1, -1, 2, 4096))
    )
    return (
        header.ljust(512, b"\xff") + table.ljust(512, b"\xff") + entries.ljust(512, b"\0") + stream
    )


def old_workbook(sheet, shared=b""):
    start = record(0x809, struct.pack("<HH12x", 0x600, 5)) + shared
    listed = record(0x85, struct.pack("<I2xBx", len(start) + 17, 1) + b"Q") + record(0x0A)
    sheet = record(0x809, struct.pack("<HH12x", 0x600, 16)) + sheet + record(0x0A)
    return compound(start + listed + sheet)


def number_at(row, column):
    return record(0x203, struct.pack("<3Hd", row, column, 0, 1))


def test_scripts():
    assert [raised("-3 "), raised("x+1"), raised("st", "1"), raised("®")] == [
        "⁻³ ",
        "^(x+1)",
        "st",
        "®",
    ]
    assert [lowered("12"), lowered("max")] == ["₁₂", "_(max)"]


@pytest.mark.parametrize(
    ("value", "style", "text", "unrounded"),
    [
        (math.pi, "0.00", "3.14", "3.14159265358979"),
        (math.pi, "General", "3.14159265358979", ""),
        (2.5, "0", "3", "2.5"),
        (-0.004, "0.00", "0.00", "-0.004"),
        (1 / 3, "0.0%", "33.3%", "33.3333333333333%"),
        (6.02214e23, "0.00E+00", "6.02E+23", "6.02214e+23"),
        (0.0015, "0.00E+00", "1.50E-03", ""),
        (99960, "0.0E+0", "1.0E+5", "99960"),
        (47000, "##0.0E+0", "47.0E+3", ""),
        (0.333, "# ?/?", "1/3", "0.333"),
        (1.5, "# ?/8", "1 4/8", ""),
        (12.345, '0.0" cm"', "12.3 cm", "12.345 cm"),
    ],
)
def test_numbers_are_as_shown(value, style, text, unrounded):
    cell = cell_of(value, style)
    assert (cell.text, cell.unrounded, cell.is_number) == (text, unrounded, True)


@pytest.mark.parametrize("name", ["formatted.xls", "formatted.ods"])
def test_other_kinds_of_workbook(name):
    sheet, hidden = sheets_of(sample(name))
    assert texts(sheet) == [
        ["Question", "Answer", "Topic"],
        ["What is 2³?", "8", "Maths"],
        ["Pi?", "3.14", "Maths"],
        ["Share?", "7%"],
        ["Landing?", "20 July 1969"],
        ["Łódź is in Poland?", "True"],
        ["Broken?", "#DIV/0!"],
        ["Old?", "x"],
    ]
    assert [cell.stands_out for cell in sheet.rows[0].cells] == [True, True, False]
    assert sheet.rows[2][1].unrounded == "3.14159265358979"
    assert [row.number for row in sheet.rows if row[0].fault or row[1].fault] == [8]
    assert sheet.remarks == ["Row 8 is hidden, but was read like the rest."]
    assert (hidden.name, hidden.hidden, hidden.rows) == ("Old", True, [])


def test_whole_cells_that_stand_out_or_are_raised():
    book = workbook([["a", "b", "c", "d", "e", "f", 2]])
    cells = book["Quiz"][1]
    cells[0].font, cells[1].font = Font(color="FF0000"), Font(u="single")
    cells[2].fill = PatternFill("solid", fgColor="C6EFCE")
    cells[3].font, cells[4].fill = Font(color="333333"), PatternFill("solid", fgColor="FFFFFF")
    cells[6].font = Font(vertAlign="superscript")
    (row,) = sheets_of(book)[0].rows
    assert [cell.stands_out for cell in row.cells] == [True] * 3 + [False] * 4
    assert (row[6].text, row[6].is_number) == ("²", False)


def test_emphasis_is_kept_or_named():
    rows = [
        [rich("Name the underlined word: she ", "ran ", "home", u="single"), "verb"],
        ["Which underlined sound differs?", rich("c", "a", "t", u="single")],
        [rich("Translate: the ", "cat", u="single"), rich("gato ", "perro", strike=True)],
    ]
    (sheet,) = sheets_of(workbook(rows))
    assert sheet.rows[0][0].text == "Name the underlined word: she _ran_ home"
    assert "cannot be kept" in sheet.rows[1][1].fault
    assert "“perro” is struck through" in sheet.rows[2][1].fault
    assert [" A3 " in remark for remark in sheet.remarks] == [True]


def test_a_merged_question_is_not_repeated():
    book = workbook([HEADER, ["Which?", "The first of two long answers"], [None, "The second"]])
    book["Quiz"].merge_cells("A2:A3")
    book["Quiz"].column_dimensions["B"].hidden = True
    (sheet,) = sheets_of(book)
    assert texts(sheet)[2] == ["", "The second"]
    assert "Column B is hidden" in sheet.remarks[0] and "from A2" in sheet.remarks[1]


def test_pictures_in_and_over_cells():
    (sheet,) = sheets_of(sample("pictures.xlsx"))
    assert pictures(sheet) == {
        (2, 2): (picture_mark("xl/media/image1.png", "A square"),),
        (3, 2): (picture_mark("xl/media/image2.png", "Another square"),),  # it starts in B2
    }
    assert [data[:4] for data in sheet.files.values()] == [b"\x89PNG"] * 2
    assert sorted(sheet.remarks) == [
        "The chart at E5 was not read.",
        "The comment at B4 was not read.",
        "The text box at A9 was not read.",
    ]


def test_a_wps_picture_keeps_a_row_with_nothing_else():
    parts = parts_of(workbook([['=_xlfn.DISPIMG("ID_1",1)']])) | {
        "xl/cellimages.xml": '<all xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/'
        'relationships"><pic><nvPicPr><cNvPr name="ID_1" descr="A leaf"/></nvPicPr>'
        '<blipFill><blip r:embed="a"/></blipFill></pic></all>',
        "xl/_rels/cellimages.xml.rels": '<all><link Id="a" Target="media/a.png"/></all>',
        "xl/media/a.png": b"leaf",
    }
    (sheet,) = sheets_of(zipped(parts))
    assert pictures(sheet) == {(1, 0): (picture_mark("xl/media/a.png", "A leaf"),)}
    assert sheet.files == {"xl/media/a.png": b"leaf"}


def test_pictures_comments_and_errors_in_ods():
    rows = (
        "<table:table-row><table:table-cell><office:annotation><text:p>Hard</text:p>"
        '</office:annotation><text:p>a<text:s text:c="2"/>b</text:p><text:p>c</text:p>'
        '<draw:frame svg:x="2.2cm" svg:width="2cm" svg:height="4mm"><draw:image xlink:href="a.png">'
        "<text:p/></draw:image><svg:desc>A leaf</svg:desc></draw:frame></table:table-cell>"
        '<table:table-cell office:value-type="string" calc:value-type="error">'
        "<text:p>Err:502</text:p></table:table-cell></table:table-row>"
    )
    (sheet,) = sheets_of(open_document(rows, **{"a.png": b"leaf"}))
    assert texts(sheet) == [["a  b\nc", "#VALUE!"]]
    assert pictures(sheet) == {(1, 1): (picture_mark("a.png", "A leaf"),)}
    assert (sheet.files, sheet.remarks) == ({"a.png": b"leaf"}, ["The comment at A1 was not read."])


def test_a_picture_in_xls():
    def drawn(kind, body, count=0):
        return struct.pack("<HHI", count << 4, kind, len(body)) + body

    properties = struct.pack("<HIHI", 0x4104, 1, 0x8381, 10) + "Leaf\0".encode("utf-16-le")
    anchor = struct.pack("<2x8H", 0, 1000, 1, 250, 1, 900, 2, 250)
    shape = record(0xEC, drawn(0xF00B, properties, 2) + drawn(0xF010, anchor))
    shape += record(0x5D, struct.pack("<3H16x", 0x15, 18, 8))
    group = record(0xEB, drawn(0xF007, bytes(61) + b"\x89PNG leaf"))
    (sheet,) = sheets_of(old_workbook(number_at(2, 0) + shape, group))
    assert pictures(sheet) == {(3, 1): (picture_mark("picture 1", "Leaf"),)}
    assert sheet.files == {"picture 1": b"\x89PNG leaf"}


def test_other_office_files_are_not_workbooks():
    assert sheets_of(compound(b"text", "WordDocument")) is None
    assert sheets_of(compound(b"noise", "EncryptedPackage")) is None
    assert sheets_of(old_workbook(b"", record(0x2F, bytes(6)))) is None


@pytest.mark.parametrize(
    ("rows", "columns", "inside", "cause"),
    [(10**9, 1, "x", "rows"), (1, 10**9, "x", "too many cells"), (999, 99, "x" * 999, "MB of")],
)
def test_repeated_cells_are_refused(rows, columns, inside, cause):
    table = (
        f'<table:table-row table:number-rows-repeated="{rows}"><table:table-cell '
        f'table:number-columns-repeated="{columns}"><text:p>{inside}</text:p>'
        "</table:table-cell></table:table-row>"
    )
    with pytest.raises(BadInput, match=cause):
        sheets_of(open_document(table))


def test_a_far_off_cell_is_refused():
    with pytest.raises(BadInput, match="too many cells"):
        sheets_of(old_workbook(number_at(0, 0) + number_at(65535, 65535)))


def test_calamine_cannot_end_our_process():
    assert calamine_values(old_workbook(number_at(0, 0))) == [("Q", {(0, 0): 1})]
    assert calamine_values(sample("formatted.xls")[:700]) is None


@pytest.mark.parametrize("name", ["formatted.xls", "formatted.ods", "pictures.xlsx"])
def test_damaged_workbooks(name, monkeypatch):
    data, chance, outcomes = sample(name), random.Random(name), set()
    if not name.endswith(".xlsx"):  # a process for each would be slow
        values = calamine_values(data)
        for module in (xls, ods):
            monkeypatch.setattr(module, "calamine_values", lambda _: values)
    parts = unzipped(data) if is_archive(data) else {"": data}
    for _ in range(25):
        part = chance.choice(sorted(parts))
        damaged = bytearray(parts[part])
        for _ in range(chance.choice((1, 3, 30))):
            damaged[chance.randrange(len(damaged))] = chance.choice(b"\0\xff019-a")
        outcome = "refused"
        with suppress(BadInput):
            sheets_of(zipped(parts | {part: bytes(damaged)}) if part else bytes(damaged))
            outcome = "read"
        outcomes.add(outcome)
    assert outcomes == {"read", "refused"}
