"""The sheets of an .ods workbook: calamine's values, with text and formatting from its XML.

calamine gives no fonts, formats, pictures or errors, and writes out every repeated cell. So the XML
is walked first, and held to the limits.
"""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import product
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from msgspec.structs import replace

from escape.common.errors import BadInput
from escape.content.archives import parse_xml
from escape.content.quizzes.pictures import picture_mark
from escape.content.quizzes.sheets.calamine_process import calamine_values
from escape.content.quizzes.sheets.cells import LONGEST_CELL, require_few_rows
from escape.content.quizzes.sheets.ods_styles import OdsStyles, name_of, points, settings_of
from escape.content.quizzes.sheets.stored import (
    DAMAGED_BOOK,
    LOST_PICTURE,
    Address,
    BookLimits,
    PlacedPicture,
    StoredCell,
    StoredSheet,
    TextRun,
    Unread,
    require_few_sheets,
    spread,
)

_ROW_GROUPS = ("table-header-rows", "table-rows", "table-row-group")
_COLUMN_GROUPS = ("table-header-columns", "table-columns", "table-column-group")
_VALUES = {"value", "date-value", "time-value", "boolean-value"}
_SPACES = {"tab": "\t", "line-break": "\n"}
_USUAL_HEIGHT, _USUAL_WIDTH = 12.8, 64.0
_CELL_COST = 8  # a repeated cell takes a few bytes of the file, so it counts as several places


def ods_sheets(data: bytes, archive: ZipFile, limits: BookLimits) -> list[StoredSheet]:
    """Every sheet, in order."""
    try:
        content = parse_xml(archive.read("content.xml"))
        shared = [parse_xml(archive.read(n)) for n in {"styles.xml"} & {*archive.namelist()}]
        styles = OdsStyles([*shared, content])
        tables = content.findall("{*}body/{*}spreadsheet/{*}table")
        require_few_sheets(len(tables))
        files = _OdsFiles(archive)
        walks = [_TableWalk(table, styles, files, limits) for table in tables]
    except BadInput:
        raise
    except (KeyError, ValueError, OverflowError) as error:
        raise BadInput(DAMAGED_BOOK) from error
    if any(walk.typed for walk in walks):
        if (named := calamine_values(data)) is None:
            raise BadInput(DAMAGED_BOOK)
        values = dict(named)
        for walk in walks:
            walk.take_values(values.get(walk.sheet.name, {}))
    return [walk.sheet for walk in walks]


class _OdsFiles(dict[str, bytes | None]):
    """An archive's parts, each read once."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive, self._names = archive, set(archive.namelist())

    def __missing__(self, name: str) -> bytes | None:
        self[name] = self._archive.read(name) if name in self._names else None
        return self[name]


class _Lines:
    """A table's rows or columns, which are described a stretch at a time."""

    def __init__(self, usual_size: float) -> None:
        self.count = 0
        self._usual_size = usual_size
        self._starts: list[int] = []
        self._stretches: list[tuple[float, dict[str, str]]] = []

    def add(self, settings: dict[str, str], repeat: str, size: str) -> range:
        self._starts.append(self.count)
        self._stretches.append((points(size) or self._usual_size, settings))
        self.count += max(int(settings.get(repeat, 1)), 1)
        return range(self._starts[-1], self.count)

    def size(self, index: int) -> float:
        return self._stretch(index)[0]

    def style(self, index: int) -> str:
        return self._stretch(index)[1].get("default-cell-style-name", "")

    def is_hidden(self, index: int) -> bool:
        return self._stretch(index)[1].get("visibility", "visible") != "visible"

    def _stretch(self, index: int) -> tuple[float, dict[str, str]]:
        if index >= self.count:
            return self._usual_size, {}
        return self._stretches[bisect_right(self._starts, index) - 1]


class _TableWalk:
    def __init__(
        self, table: Element, styles: OdsStyles, files: _OdsFiles, limits: BookLimits
    ) -> None:
        self._styles, self._files, self._limits = styles, files, limits
        self._rows, self._columns = _Lines(_USUAL_HEIGHT), _Lines(_USUAL_WIDTH)
        self._shapes = [(shape, (0, 0)) for shape in table.iterfind("{*}shapes/*")]
        self._written = self._last_row = self._last_column = 0
        self.typed: list[Address] = []  # the cells that hold a number, a date or the like
        settings = settings_of(table)
        is_hidden = styles.settings(settings.get("style-name", "")).get("display") == "false"
        self.sheet = StoredSheet(settings.get("name", ""), is_hidden)
        for column in _grouped(table, "table-column", _COLUMN_GROUPS):
            self._add_line(self._columns, column, "number-columns-repeated", "column-width")
        for row in _grouped(table, "table-row", _ROW_GROUPS):
            self._add_row(
                row, self._add_line(self._rows, row, "number-rows-repeated", "row-height")
            )
        limits.walk(self._last_row * self._last_column)  # calamine makes room for them all
        self.sheet.hidden_rows = {*filter(self._rows.is_hidden, {r for r, _ in self.sheet.cells})}
        columns = {column for _, column in self.sheet.cells}
        self.sheet.hidden_columns = {*filter(self._columns.is_hidden, columns)}
        for shape, address in self._shapes:
            self._add_shape(shape, address)

    def take_values(self, values: dict[Address, object]) -> None:
        for address in self.typed:
            if address in values:
                self.sheet.cells[address] = replace(
                    self.sheet.cells[address], value=values[address]
                )

    def _add_line(self, lines: _Lines, element: Element, repeat: str, size: str) -> range:
        settings = settings_of(element)
        style = self._styles.settings(settings.get("style-name", ""))
        return lines.add(settings, repeat, style.get(size, ""))

    def _add_row(self, row: Element, rows: range) -> None:
        start, cells = 0, len(self.sheet.cells)
        for cell in row:
            settings = settings_of(cell)
            columns = range(start, start + max(int(settings.get("number-columns-repeated", 1)), 1))
            start = columns.stop
            first = (rows.start, columns.start)
            down = int(settings.get("number-rows-spanned", 1)) - 1
            across = int(settings.get("number-columns-spanned", 1)) - 1
            if down > 0 or across > 0:
                self.sheet.merges.append((first, (first[0] + down, first[1] + across)))
            self._shapes += [(part, first) for part in cell if ":drawing:" in part.tag]
            if cell.find("{*}annotation") is not None:
                self.sheet.unread.append(("comment", first))
            if cell.find("{*}p") is not None or settings.keys() & {*_VALUES, "string-value"}:
                self._last_row = rows.stop
                self._last_column = max(self._last_column, columns.stop)
                require_few_rows(self._written + rows.stop - rows.start)
                self._limits.walk((rows.stop - rows.start) * (start - columns.start) * _CELL_COST)
                if name_of(cell) == "table-cell":  # and not one that a merge covers
                    self._add_cell(cell, settings, rows, columns)
        if len(self.sheet.cells) > cells:
            self._written += len(rows)

    def _add_cell(
        self, cell: Element, settings: dict[str, str], rows: range, columns: range
    ) -> None:
        style = settings.get("style-name") or self._columns.style(columns.start)
        runs: list[TextRun] = []
        for paragraph in cell.iterfind("{*}p"):
            runs += [TextRun("\n"), *self._runs(paragraph, (style,))]
        text = "".join(run.text for run in runs[1:]) or settings.get("string-value", "")
        is_typed = bool(settings.keys() & _VALUES)
        if settings.get("value-type") == "error":
            text, runs, is_typed = text if text.startswith("#") else "#VALUE!", [], False
        value = tuple(runs[1:]) if any(run.font for run in runs) else text
        self._limits.hold(value, len(rows) * len(columns))
        stored = StoredCell(value, self._styles.look(style))
        self.sheet.cells |= dict.fromkeys(product(rows, columns), stored)
        self.typed += product(rows, columns) if is_typed else ()

    def _runs(self, element: Element, styles: tuple[str, ...]) -> Iterator[TextRun]:
        font = self._styles.look(*styles).font if len(styles) > 1 else None
        yield TextRun(element.text or "", font)
        for part in element:
            name, settings = name_of(part), settings_of(part)
            if name == "s":
                spaces = max(int(settings.get("c", 1)), 0)
                self._limits.hold_characters(spaces)
                yield TextRun(" " * min(spaces, LONGEST_CELL), font)
            elif name in _SPACES:
                yield TextRun(_SPACES[name], font)
            elif ":text:" in part.tag:
                inner = (settings["style-name"],) if "style-name" in settings else ()
                yield from self._runs(part, (*styles[:4], *inner))
            yield TextRun(part.tail or "", font)

    def _add_shape(self, shape: Element, anchor: Address) -> None:
        self._limits.draw()
        if name_of(shape) == "a" and len(shape):  # a link around it
            shape = shape[0]
        x, y, width, height = (
            points(settings_of(shape).get(name, "")) for name in ("x", "y", "width", "height")
        )
        rows = spread(anchor[0], y, height, self._rows.size)
        columns = spread(anchor[1], x, width, self._columns.size)
        self._limits.walk(len(rows) + len(columns))
        image = shape.find("{*}image")
        if image is None or shape.find("{*}object") is not None:
            self.sheet.unread.append((self._kind_of(shape), (min(rows), min(columns))))
            return
        name = settings_of(image).get("href", LOST_PICTURE).removeprefix("./")
        if data := self._files[name]:
            self.sheet.files[name] = data
        alt = shape.findtext("{*}desc") or shape.findtext("{*}title") or ""
        self.sheet.pictures.append(PlacedPicture(picture_mark(name, alt), rows, columns))

    def _kind_of(self, shape: Element) -> Unread:
        if (embedded := shape.find("{*}object")) is None:
            return "text box" if "".join(shape.itertext()).strip() else "drawing"
        folder = settings_of(embedded).get("href", "").removeprefix("./")
        start = (self._files[f"{folder}/content.xml"] or b"")[:200]
        return "equation" if b"<math" in start else "chart"


def _grouped(parent: Element, name: str, groups: tuple[str, ...]) -> Iterator[Element]:
    for child in parent:
        if name_of(child) == name:
            yield child
        elif name_of(child) in groups:
            yield from _grouped(child, name, groups)
