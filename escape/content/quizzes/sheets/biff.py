"""The records of an .xls workbook, and what they say of formatting, which calamine leaves out."""

import struct
from collections.abc import Iterator
from enum import IntEnum
from typing import Literal

from openpyxl.styles.colors import COLOR_INDEX
from openpyxl.styles.numbers import BUILTIN_FORMATS

from escape.content.quizzes.sheets.stored import CellFont, CellLook, TextRun, is_ink, is_tint

_SCRIPTS: dict[int, Literal["raised", "lowered"]] = {1: "raised", 2: "lowered"}
_BOLD = 600
_EXCEL_97 = 0x600

FontChanges = list[tuple[int, int]]  # a place in a string, and the font from there on


class Biff(IntEnum):
    """The kinds of record that matter here."""

    FORMULA = 0x06
    EOF = 0x0A
    NOTE = 0x1C
    PASSWORD = 0x2F
    FONT = 0x31
    CONTINUE = 0x3C
    COLUMNS = 0x7D
    SHEET = 0x85
    PALETTE = 0x92
    NUMBERS = 0xBD
    RICH_LABEL = 0xD6
    STYLE = 0xE0
    MERGES = 0xE5
    PICTURES = 0xEB
    DRAWING = 0xEC
    STRINGS = 0xFC
    SHARED_LABEL = 0xFD
    OBJECT = 0x5D
    NUMBER = 0x203
    LABEL = 0x204
    BOOLEAN_OR_ERROR = 0x205
    ROW = 0x208
    SHORT_NUMBER = 0x27E
    FORMAT = 0x41E
    BOF = 0x809


def records(stream: bytes, at: int) -> Iterator[tuple[int, list[bytes]]]:
    """Each record of the part that starts `at`, with its continuations. Charts are passed over."""
    depth = 0
    while at + 4 <= len(stream):
        kind, parts = struct.unpack_from("<H", stream, at)[0], list[bytes]()
        while not parts or stream[at : at + 2] == struct.pack("<H", Biff.CONTINUE):
            (size,) = struct.unpack_from("<H", stream, at + 2)
            parts.append(stream[at + 4 : at + 4 + size])
            at += 4 + size
        if kind == Biff.BOF:
            depth += 1
        if depth <= 1:
            yield kind, parts
        if kind == Biff.EOF and (depth := depth - 1) <= 0:
            return
    raise ValueError("The workbook is cut short.")


class BiffGlobals:
    """What all the sheets share."""

    def __init__(self, stream: bytes) -> None:
        self.has_password = False
        self.is_recent = struct.unpack_from("<H", stream, 4)[0] >= _EXCEL_97
        self.sheets: list[tuple[int, int, int]] = []  # where it starts, its hiding and its kind
        self.strings: list[tuple[int, FontChanges]] = []  # the length and fonts of each
        self.pictures = bytearray()
        self._palette = list(COLOR_INDEX[:64])
        self._formats = dict(BUILTIN_FORMATS)
        found: dict[int, list[bytes]] = {Biff.FONT: [], Biff.STYLE: []}
        for kind, parts in records(stream, 0):
            if kind == Biff.PASSWORD:
                self.has_password = True
                return
            if kind in found:
                found[kind].append(parts[0])
            else:
                self._note(kind, parts)
        self._fonts = [*map(self._font, found[Biff.FONT])]
        self._fonts.insert(4, CellFont())  # no font has the number 4
        self._looks = [*map(self._look, found[Biff.STYLE])]

    def look(self, style: int) -> CellLook:
        return self._looks[style] if style < len(self._looks) else CellLook()

    def runs(self, text: str, changes: FontChanges) -> tuple[TextRun, ...]:
        units = text.encode("utf-16-le")  # places count these, not characters
        starts = [0, *sorted(2 * place for place, _ in changes)]
        fonts = [None, *(self._font_at(font) for _, font in sorted(changes))]
        return tuple(
            TextRun(units[start:end].decode("utf-16-le", "replace"), font)
            for start, end, font in zip(starts, [*starts[1:], None], fonts, strict=True)
        )

    def _note(self, kind: int, parts: list[bytes]) -> None:
        body = parts[0]
        if kind == Biff.SHEET:
            self.sheets.append(struct.unpack_from("<IBB", body))
        elif kind == Biff.PALETTE:
            colours = [body[at : at + 3].hex() for at in range(2, len(body) - 3, 4)]
            self._palette[8 : 8 + len(colours)] = colours
        elif kind == Biff.FORMAT:
            is_wide = self.is_recent and body[4] & 1
            text = body[5 if self.is_recent else 3 :]
            style = text.decode("utf-16-le" if is_wide else "latin-1", "replace")
            self._formats[int.from_bytes(body[:2], "little")] = style
        elif kind == Biff.STRINGS:
            self.strings = [*_Strings(parts).shapes()]
        elif kind == Biff.PICTURES:
            self.pictures += b"".join(parts)

    def _font_at(self, index: int) -> CellFont:
        return self._fonts[index] if index < len(self._fonts) else CellFont()

    def _font(self, body: bytes) -> CellFont:
        flags, colour, weight, script, underline = struct.unpack_from("<2xHHHHB", body)
        return CellFont(
            script=_SCRIPTS.get(script, ""),
            bold=weight >= _BOLD,
            italic=bool(flags & 2),
            underlined=bool(underline),
            struck=bool(flags & 8),
            coloured=colour < len(self._palette) and is_ink(self._palette[colour]),
        )

    def _look(self, body: bytes) -> CellLook:
        font, number_format = struct.unpack_from("<HH", body)
        if self.is_recent:
            pattern, colour = body[17] >> 2, body[18] & 0x7F
        else:
            pattern, colour = body[10] & 0x3F, body[8] & 0x7F
        is_filled = bool(pattern) and colour < len(self._palette) and is_tint(self._palette[colour])
        return CellLook(self._font_at(font), is_filled, self._formats.get(number_format, "General"))


class _Strings:
    """Steps through the shared strings, which may break off at the end of any record."""

    def __init__(self, parts: list[bytes]) -> None:
        self._parts, self._part, self._at = iter(parts[1:]), parts[0], 8

    def shapes(self) -> Iterator[tuple[int, FontChanges]]:
        while self._at < len(self._part) or self._turn():
            length, flags = struct.unpack("<HB", self._take(3))
            changes = int.from_bytes(self._take(2), "little") if flags & 8 else 0
            extra = int.from_bytes(self._take(4), "little") if flags & 4 else 0
            self._skip_characters(length, flags)
            yield length, [*struct.iter_unpack("<HH", self._take(4 * changes))]
            self._take(extra)

    def _turn(self) -> bool:
        self._part, self._at = next(self._parts, b""), 0
        return bool(self._part)

    def _take(self, size: int) -> bytes:
        taken = bytearray()
        while len(taken) < size and (self._at < len(self._part) or self._turn()):
            piece = self._part[self._at : self._at + size - len(taken)]
            self._at += len(piece)
            taken += piece
        return bytes(taken)

    def _skip_characters(self, left: int, flags: int) -> None:
        while True:
            width = 2 if flags & 1 else 1
            here = min(left, (len(self._part) - self._at) // width)
            self._at, left = self._at + here * width, left - here
            if not left or not self._turn():
                return
            flags = self._take(1)[0]  # each record says again how wide its characters are
