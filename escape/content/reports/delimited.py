"""A CSV file that is written back as it came: its encoding, separator, quotes and line ends."""

import codecs
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice

from escape.common.errors import BadInput
from escape.content.quizzes.code_pages import page_costs
from escape.content.reports.class_list import TOP_ROWS, known_headings
from escape.content.reports.school_sheet import NOT_A_LIST, Change, SchoolSheet, require_small
from escape.content.spreadsheets import inert
from escape.content.text_files import decode_as, evident_encoding

_SEPARATORS = ",;\t|"
_FIGURE = re.compile(r"\d+([.,])\d{1,2} ?%?")
_SAMPLE = 100_000  # characters


class DelimitedSheet(SchoolSheet):
    """Each row is kept as its cells were written, with its line end."""

    def __init__(self, data: bytes, locale: str) -> None:
        self._encoding = _encoding_of(data, locale)
        text = data.decode(self._encoding)
        body = text.lstrip("\ufeff")
        self._mark = text[: len(text) - len(body)]
        self._separator = max(_SEPARATORS, key=lambda one: _likelihood(body[:_SAMPLE], one))
        self._rows, cells = [], 0
        for row in _records(body, self._separator):
            self._rows.append(row)
            cells += len(row[0])
            require_small(len(self._rows), len(row[0]), cells)
        self.grid = [[*map(_unquoted, written)] for written, _ in self._rows]

    def written(self, column: int, header: int, changes: Mapping[int, Change]) -> bytes:
        lines, point = [self._mark], self._decimal_mark()
        is_new = header in changes
        for number, (written, ending) in enumerate(self._rows):
            cells = list(written)
            # Importers want every row as wide as the header, but an empty line stays empty.
            if number in changes or (is_new and number >= header and written != [""]):
                cells += [""] * (column + 1 - len(cells))
            if number in changes:
                cells[column] = self._cell(changes[number], point)
            lines.append(self._separator.join(cells) + ending)
        return "".join(lines).encode(self._encoding, "replace")

    def _decimal_mark(self) -> str:
        figures = (_FIGURE.fullmatch(cell.strip()) for row in self.grid for cell in row)
        marks = Counter(figure[1] for figure in figures if figure)
        return max(marks, key=marks.__getitem__, default="," if self._separator == ";" else ".")

    def _cell(self, change: Change, point: str) -> str:
        if isinstance(change, str):
            text = inert(re.sub(r",(?=\s*[=+\-@])", ",'", change))
        else:
            text = f"{change:.2f}".rstrip("0").rstrip(".").replace(".", point)
        if self._separator in text or '"' in text:
            return '"' + text.replace('"', '""') + '"'
        return text


def _encoding_of(data: bytes, locale: str) -> str:
    """One that names its byte order, so that a mark is kept as a character."""
    evident = evident_encoding(data)
    if evident in ("utf-16", "utf-32"):
        evident += "-le" if data.startswith(codecs.BOM_UTF16_LE) else "-be"
    if decode_as(data, evident or "utf-8") is not None:
        return evident or "utf-8"
    if not evident and b"\0" not in data:
        for encoding in page_costs(data, locale):
            if decode_as(data, encoding) is not None:
                return encoding
    raise BadInput(NOT_A_LIST)


def _records(text: str, separator: str) -> Iterator[tuple[list[str], str]]:
    mark = re.escape(separator)
    cell = re.compile(rf'( *+"(?:[^"]++|"")*+" *+|[^{mark}\r\n]*+)({mark}|\r\r?\n|\n|\r|\Z)')
    cells: list[str] = []
    for found in cell.finditer(text):
        cells.append(found[1])
        if found[2] != separator:
            yield cells, found[2]
            if found.end() == len(text):
                return
            cells = []


def _unquoted(written: str) -> str:
    cell = written.strip(" ")
    if len(cell) > 1 and cell[0] == cell[-1] == '"':
        return cell[1:-1].replace('""', '"')
    return written


def _likelihood(text: str, separator: str) -> tuple[int, int, int]:
    """The right separator shows known headings, and gives most rows the same width."""
    rows = [cells for cells, _ in islice(_records(text, separator), TOP_ROWS)]
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    width, alike = widths.most_common(1)[0] if widths else (1, 0)
    wide = ([*map(_unquoted, cells[:100])] for cells in rows if len(cells) > 1)
    known = max(map(known_headings, wide), default=0)
    if not known and rows and len(rows[0]) == 1 and known_headings([_unquoted(rows[0][0])]):
        return 1, -alike, 0  # a list of names alone, whose commas separate nothing
    return known, alike, width
