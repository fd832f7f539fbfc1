"""The pictures and shapes of an .xls workbook, which are nested records of their own."""

import struct
from collections.abc import Callable, Iterator

from escape.content.quizzes.pictures import picture_mark
from escape.content.quizzes.sheets.stored import (
    LOST_PICTURE,
    BookLimits,
    PlacedPicture,
    StoredSheet,
    Unread,
    spread_between,
)

_STORED_PICTURE, _PROPERTIES, _ANCHOR = 0xF007, 0xF00B, 0xF010
_PICTURE_NUMBER, _DESCRIPTION = 0x104, 0x381
_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff")
_LONGEST_HEADER = 100
_PICTURE_OBJECT, _UNSEEN_OBJECTS = 8, (0, 20, 25)  # a group, a filter's arrow and a comment
_OBJECTS: dict[int, Unread] = {5: "chart", 6: "text box"}


def stored_pictures(group: bytes) -> list[bytes]:
    """The workbook's pictures in order, with no bytes for any that is not a PNG or a JPEG."""
    pictures = []
    for kind, _, body in _leaves(group):
        if kind == _STORED_PICTURE:
            starts = [at for s in _SIGNATURES if (at := body.find(s, 0, _LONGEST_HEADER)) >= 0]
            pictures.append(body[min(starts) :] if starts else b"")
    return pictures


def add_drawings(
    sheet: StoredSheet,
    objects: list[tuple[int, bytes]],
    pictures: list[bytes],
    sizes: tuple[Callable[[int], float], Callable[[int], float]],
    limits: BookLimits,
) -> None:
    """Add a sheet's objects. Each is its kind, and the drawing records that came before it."""
    height, width = sizes
    rows: dict[int, float] = {0: 1}
    columns = rows  # the shapes in a group have its anchor, and none of their own
    for kind, drawing in objects:
        limits.draw()
        found = {leaf: (count, body) for leaf, count, body in _leaves(drawing)}
        if _ANCHOR in found:
            left, dx1, top, dy1, right, dx2, bottom, dy2 = struct.unpack_from(
                "<2x8H", found[_ANCHOR][1]
            )
            rows = spread_between(
                (top, height(top) * dy1 / 256), (bottom, height(bottom) * dy2 / 256), height
            )
            columns = spread_between(
                (left, width(left) * dx1 / 1024), (right, width(right) * dx2 / 1024), width
            )
            limits.walk(len(rows) + len(columns))
        if kind == _PICTURE_OBJECT and _PROPERTIES in found:
            number, alt = _properties(*found[_PROPERTIES])
            name = LOST_PICTURE
            if 0 < number <= len(pictures) and pictures[number - 1]:
                name = f"picture {number}"
                sheet.files[name] = pictures[number - 1]
            sheet.pictures.append(PlacedPicture(picture_mark(name, alt), rows, columns))
        elif kind not in _UNSEEN_OBJECTS:
            unread = "picture" if kind == _PICTURE_OBJECT else _OBJECTS.get(kind, "drawing")
            sheet.unread.append((unread, (min(rows), min(columns)) if found else None))


def _leaves(data: bytes) -> Iterator[tuple[int, int, bytes]]:
    """The kind, count and body of each record that holds no others."""
    at = 0
    while at + 8 <= len(data):
        options, kind, size = struct.unpack_from("<HHI", data, at)
        at += 8
        if options & 15 != 15:
            yield kind, options >> 4, data[at : at + size]
            at += size


def _properties(count: int, body: bytes) -> tuple[int, str]:
    """A shape's picture number and alt text. Long values follow the table, in its order."""
    number, alt, at = 0, "", 6 * count
    for key, value in struct.iter_unpack("<HI", body[:at]):
        if key & 0x3FFF == _PICTURE_NUMBER:
            number = value
        if key & 0x3FFF == _DESCRIPTION:
            alt = body[at : at + value].decode("utf-16-le", "ignore").rstrip("\0")
        if key & 0x8000:
            at += value
    return number, alt
