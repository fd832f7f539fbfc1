"""The pictures, shapes and comments of an .xlsx workbook, which read-only openpyxl leaves out."""

import posixpath
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from urllib.parse import unquote
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from openpyxl.utils import coordinate_to_tuple

from escape.content.archives import parse_xml
from escape.content.quizzes.pictures import picture_mark
from escape.content.quizzes.sheets.stored import (
    LOST_PICTURE,
    Address,
    BookLimits,
    PlacedPicture,
    StoredSheet,
    Unread,
    spread,
    spread_between,
)

Sizes = Callable[[int], float]  # of a row or a column, in the units of a drawing

_LINK = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
_QUOTED = re.compile(r'"([^"]*)"')
_PICTURE_FORMULA = re.compile(r"(?<![A-Z])(DISPIMG|IMAGE)\(", re.IGNORECASE)
_SHAPES: dict[str, Unread] = {
    "oMath": "equation",
    "chart": "chart",
    "t": "text box",
    "graphicFrame": "drawing",
    "cxnSp": "drawing",
    "sp": "drawing",
    "contentPart": "drawing",
}

_Found = tuple[str, str]  # a picture's part or link, and its alt text


def address_of(reference: str) -> Address:
    """`B3` as (2, 1)."""
    row, column = coordinate_to_tuple(reference.replace("$", ""))
    return row - 1, column - 1


class WorkbookDrawings:
    """Finds what is drawn on each sheet of one workbook."""

    def __init__(self, archive: ZipFile, limits: BookLimits) -> None:
        self._archive, self._limits = archive, limits
        self._names = set(archive.namelist())
        self._files: dict[str, bytes] = {}
        self._seen: set[str] = set()  # so that no part is parsed twice

    def add_floating(self, sheet: StoredSheet, path: str, heights: Sizes, widths: Sizes) -> None:
        """Add what lies over the sheet whose part is `path`."""
        for kind, target in self._links(path).values():
            if kind == "oleObject":
                sheet.unread.append(("drawing", None))
            if kind not in ("drawing", "comments") or target in self._seen:
                continue
            self._seen.add(target)
            root = self._xml(target)
            for comment in root.iterfind("{*}commentList/{*}comment"):
                sheet.unread.append(("comment", address_of(comment.get("ref", "A1"))))
            links = self._links(target)
            for anchor in root if kind == "drawing" else ():
                self._add_anchored(sheet, anchor, links, heights, widths)

    def in_cell(self, sheet: StoredSheet, formula: str, metadata: str) -> str:
        """The mark of the picture that is a cell's value, if one is."""
        found = self._rich_pictures.get(metadata) if metadata else None
        if not found and (call := _PICTURE_FORMULA.search(formula)):
            name, alt, *_ = *_QUOTED.findall(formula, call.end()), "", ""
            if call[1].upper() == "IMAGE":
                return picture_mark(name if "://" in name else f"={formula}", alt)
            found = self._wps_pictures.get(name, (LOST_PICTURE, ""))
        return self._mark(sheet, *found) if found else ""

    def _add_anchored(
        self,
        sheet: StoredSheet,
        anchor: Element,
        links: dict[str, tuple[str, str]],
        heights: Sizes,
        widths: Sizes,
    ) -> None:
        self._limits.draw()
        if _name(anchor) == "AlternateContent":
            anchor = next(anchor.iterfind("{*}Choice/*"), anchor)
        rows, columns = _extent(anchor, "row", "y", heights), _extent(anchor, "col", "x", widths)
        self._limits.walk(len(rows) + len(columns))
        for picture in anchor.iterfind(".//{*}pic"):
            self._limits.draw()
            mark = self._mark(sheet, *_picture(picture, links))
            sheet.pictures.append(PlacedPicture(mark, rows, columns))
        parts = {_name(part) for part in anchor.iter() if _name(part) != "t" or part.text}
        if kind := next((kind for name, kind in _SHAPES.items() if name in parts), None):
            sheet.unread.append((kind, (min(rows), min(columns))))

    def _mark(self, sheet: StoredSheet, name: str, alt: str) -> str:
        if name in self._names:
            if name not in self._files:
                self._files[name] = self._archive.read(name)
            sheet.files[name] = self._files[name]
        return picture_mark(name, alt)

    def _xml(self, path: str) -> Element:
        return parse_xml(self._archive.read(path)) if path in self._names else Element("absent")

    def _links(self, path: str) -> dict[str, tuple[str, str]]:
        """The kind and target of each of a part's relationships, by id."""
        folder, name = posixpath.split(path)
        links = {}
        for link in self._xml(f"{folder}/_rels/{name}.rels"):
            target = link.get("Target", "")
            if link.get("TargetMode") != "External":
                target = posixpath.normpath(posixpath.join("/", folder, unquote(target)))[1:]
            links[link.get("Id", "")] = (link.get("Type", "").rpartition("/")[2], target)
        return links

    @cached_property
    def _wps_pictures(self) -> dict[str, _Found]:
        """By the name that `DISPIMG` is given."""
        links = self._links("xl/cellimages.xml")
        return {
            label.get("name", ""): _picture(picture, links)
            for picture in self._xml("xl/cellimages.xml").iterfind(".//{*}pic")
            for label in picture.findall("{*}nvPicPr/{*}cNvPr")[:1]
        }

    @cached_property
    def _rich_pictures(self) -> dict[str, _Found]:
        """Those that Excel has placed in cells, by the cell's `vm`. Each part indexes the next."""
        metadata = self._xml("xl/metadata.xml")
        blocks = metadata.findall("{*}futureMetadata[@name='XLRICHVALUE']/{*}bk//{*}rvb")
        values = self._xml("xl/richData/rdrichvalue.xml")
        structures = self._xml("xl/richData/rdrichvaluestructure.xml")
        relations = self._xml("xl/richData/richValueRel.xml")
        links = self._links("xl/richData/richValueRel.xml")
        found = {}
        for number, record in enumerate(metadata.iterfind("{*}valueMetadata/{*}bk/{*}rc"), 1):
            self._limits.draw()
            with suppress(LookupError, ValueError):  # another kind of value, such as a currency
                value = values[int(blocks[int(record.attrib["v"])].attrib["i"])]
                keys = structures[int(value.attrib["s"])][:20]
                fields = {k.get("n"): v.text or "" for k, v in zip(keys, value, strict=False)}
                relation = relations[int(fields["_rvRel:LocalImageIdentifier"])]
                target = links[relation.attrib[f"{_LINK}id"]][1]
                found[str(number)] = (target, fields.get("Text", ""))
        return found


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _picture(picture: Element, links: dict[str, tuple[str, str]]) -> _Found:
    label, blip = picture.find("{*}nvPicPr/{*}cNvPr"), picture.find("{*}blipFill/{*}blip")
    alt = "" if label is None else label.get("descr") or label.get("title", "")
    link = "" if blip is None else blip.get(f"{_LINK}embed") or blip.get(f"{_LINK}link", "")
    return links[link][1] if link in links else LOST_PICTURE, alt


def _extent(anchor: Element, axis: str, dimension: str, size: Sizes) -> dict[int, float]:
    """The rows or columns that an anchor covers. It has two corners, or one and a size."""

    def corner(name: str) -> tuple[int, float]:
        index = int(anchor.findtext(f"{{*}}{name}/{{*}}{axis}") or 0)
        return max(index, 0), float(anchor.findtext(f"{{*}}{name}/{{*}}{axis}Off") or 0)

    if anchor.find("{*}to") is not None:
        return spread_between(corner("from"), corner("to"), size)
    extent, position = anchor.find("{*}ext"), anchor.find("{*}pos")
    start = corner("from") if position is None else (0, float(position.get(dimension, 0)))
    return spread(*start, 0 if extent is None else float(extent.get(f"c{dimension}", 0)), size)
