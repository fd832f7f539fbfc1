"""A document's paragraphs and tables, as lines for the reader of typed questions."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from escape.content.quizzes.word.numbering import WordNumbering
from escape.content.quizzes.word.package import WordPackage, value, whole
from escape.content.quizzes.word.runs import REMOVED, ParagraphContent, WordRun
from escape.content.quizzes.word.styles import WordStyles, shading
from escape.content.quizzes.word.tables import Cell, Rows, is_sheet, table_lines
from escape.content.quizzes.written.lines import WrittenLine, require_few_lines, styled_line
from escape.content.quizzes.written.markdown import is_rule

_INDENT = "   "
_WIDEST_SPAN = 20  # columns


class WordBody:
    """Reads a whole document. Each line has the number of its paragraph, counting filled ones."""

    def __init__(self, package: WordPackage) -> None:
        self.files: dict[str, bytes] = {}
        self.sheets: list[Rows] = []  # tables with a quiz's header, which are not in the lines
        self.tables: list[Rows] = []  # the others, which are
        self.notes: list[tuple[str, str, int]] = []  # each one's kind, id and paragraph
        self.left_out: defaultdict[str, list[int]] = defaultdict(list)
        self._package = package
        self._styles = WordStyles(package.part("styles"))
        self._numbering = WordNumbering(package.part("numbering"))
        self._number = self._size = 0
        self._after_gap = False
        self._carried: list[WordRun] = []  # from a paragraph whose end was deleted
        self.lines = _without_usual_colours([*self._blocks(package.document(), frozenset())])

    def _blocks(self, parent: Element, looks: frozenset[str]) -> Iterator[WrittenLine]:
        for child in parent:
            if child.tag == "p":
                yield from self._paragraph(child, looks)
            elif child.tag == "tbl":
                yield from self._table(child)
            elif child.tag == "altChunk":
                self.left_out["an inserted file"].append(self._number + 1)
            elif child.tag not in (*REMOVED, "Fallback") and not child.tag.endswith("Pr"):
                yield from self._blocks(child, looks)

    def _paragraph(self, paragraph: Element, looks: frozenset[str]) -> Iterator[WrittenLine]:
        content = ParagraphContent(paragraph, self._package, self._styles)
        self._keep_extras(content)
        self._carried += content.runs
        if any(paragraph.find(f"pPr/rPr/{mark}") is not None for mark in REMOVED):
            return
        runs, self._carried = self._carried, []
        is_empty = not any(run.text.strip() for run in runs)
        if is_empty and paragraph.find("pPr/rPr/vanish") is not None:
            return
        listing, level_given = self._styles.list_of(paragraph)
        label, level = self._numbering.next_label(
            listing, level_given, value(paragraph, "pPr/pStyle")
        )
        if is_empty and (content.left_out or not label[:1].isalnum()):
            self._after_gap |= not content.left_out
        else:
            self._number += 1
            looks |= shading(self._styles.of_paragraph(paragraph).get("shd"))
            start = WordRun(f"{_INDENT * level}{label} " if label else "")
            yield from self._lines([start, *runs], looks, self._styles.is_heading(paragraph))
        for box in content.boxes:
            yield from self._blocks(box, frozenset())

    def _keep_extras(self, content: ParagraphContent) -> None:
        for path in content.pictures:
            if path not in self.files and (data := self._package.data(path)) is not None:
                self.files[path] = data
        self.notes += [(kind, key, self._number + 1) for kind, key in content.notes]
        for what in content.left_out:
            self.left_out[what].append(self._number + 1)

    def _lines(
        self, runs: list[WordRun], looks: frozenset[str], is_heading: bool
    ) -> Iterator[WrittenLine]:
        rows: list[list[tuple[str, frozenset[str]]]] = [[]]
        for run in runs:
            if run.text == "\n":
                rows.append([])
            else:
                rows[-1].append((run.text, run.looks | looks))
        self._size += len(rows)
        require_few_lines(self._size)
        for row in rows:
            line = styled_line(self._number, row)
            if not line.text or is_rule(line.text):
                self._after_gap = True
                continue
            yield replace(line, after_gap=self._after_gap, form="heading" if is_heading else "")
            self._after_gap = is_heading = False

    def _table(self, table: Element) -> Iterator[WrittenLine]:
        rows = [self._row(row) for row in _children(table, "tr") if row.find("trPr/del") is None]
        if not (rows := [row for row in rows if any(row)]):
            return
        if is_sheet(rows):
            self.sheets.append(rows)
        else:
            self.tables.append(rows)
            yield from table_lines(rows)

    def _row(self, row: Element) -> list[Cell]:
        cells: list[Cell] = []
        for cell in _children(row, "tc"):
            self._after_gap = False
            cells.append([*self._blocks(cell, shading(cell.find("tcPr/shd")))])
            span = min(whole(value(cell, "tcPr/gridSpan"), 1), _WIDEST_SPAN)
            cells += [[] for _ in range(span - 1)]
        self._after_gap = False
        return cells


def _children(parent: Element, tag: str) -> Iterator[Element]:
    """A table's rows or a row's cells, which a content control may wrap."""
    for child in parent:
        if child.tag == tag:
            yield child
        elif child.tag in ("sdt", "sdtContent", "customXml"):
            yield from _children(child, tag)


def _without_usual_colours(lines: list[WrittenLine]) -> list[WrittenLine]:
    """In a document that is mostly blue, it is the other colour that stands out."""
    sizes: Counter[str] = Counter()
    for line in lines:
        for one in line.spans:
            sizes[one.look] += one.end - one.start
    half = sum(len(line.text) for line in lines) / 2
    usual = {
        look
        for look, size in sizes.items()
        if size > half and " " in look and not look.startswith("highlighted")
    }
    if not usual:
        return lines
    return [
        replace(line, spans=tuple(one for one in line.spans if one.look not in usual))
        for line in lines
    ]
