"""A stream out of an OLE compound file, which is what the old Office formats are kept in."""

import struct
from collections.abc import Iterator, Sequence

from escape.common.errors import BadInput
from escape.content.archives import DAMAGED

_SIGNATURE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_HEADER = struct.Struct("<30xH16xI4xIIxxxxI4x109I")
_ENTRY = struct.Struct("<64sHBxiii36xII4x")
_SMALL_SECTOR = 64
_STREAM = 2


def compound_stream(data: bytes, names: tuple[str, ...]) -> bytes | None:
    """The first of these streams that is at the top of the file, not in something embedded."""
    if not data.startswith(_SIGNATURE):
        return None
    try:
        return _stream(data, names)
    except (struct.error, IndexError, ValueError) as error:
        if any(f"{name}\0".encode("utf-16-le") in data for name in names):
            raise BadInput(DAMAGED) from error
        return None


def _stream(data: bytes, names: tuple[str, ...]) -> bytes | None:
    shift, directory, cutoff, small_table, more, *table_sectors = _HEADER.unpack_from(data)
    if shift not in (9, 12):
        raise ValueError("No sector has that size.")
    sectors = _cut(data[1 << shift :], 1 << shift)
    while more < len(sectors) and len(table_sectors) < len(sectors):
        *listed, more = _numbers(sectors[more])
        table_sectors += listed or [len(sectors)]
    table = _numbers(b"".join(sectors[at] for at in table_sectors if at < len(sectors)))
    entries = [*_ENTRY.iter_unpack(_chain(sectors, table, directory))]
    found = {name.lower(): (start, size) for name, start, size in _top_streams(entries)}
    if not (wanted := next((found[name.lower()] for name in names if name.lower() in found), None)):
        return None
    start, size = wanted
    if size >= cutoff:
        return _chain(sectors, table, start)[:size]
    small_sectors = _cut(_chain(sectors, table, entries[0][6]), _SMALL_SECTOR)
    return _chain(small_sectors, _numbers(_chain(sectors, table, small_table)), start)[:size]


def _top_streams(
    entries: list[tuple[bytes, int, int, int, int, int, int, int]],
) -> Iterator[tuple[str, int, int]]:
    waiting, seen = [entries[0][5]], set()
    while waiting:
        if (index := waiting.pop()) < 0 or index in seen:
            continue
        seen.add(index)
        name, length, kind, left, right, _, start, size = entries[index]
        waiting += [left, right]
        if kind == _STREAM:
            yield name[:length].decode("utf-16-le", "replace").rstrip("\0"), start, size


def _cut(data: bytes, size: int) -> list[bytes]:
    return [data[start : start + size].ljust(size, b"\0") for start in range(0, len(data), size)]


def _numbers(data: bytes) -> tuple[int, ...]:
    return struct.unpack(f"<{len(data) // 4}I", data)


def _chain(sectors: list[bytes], table: Sequence[int], at: int) -> bytes:
    parts: list[bytes] = []
    while at < len(table):
        if len(parts) >= len(sectors):
            raise ValueError("The chain of sectors loops.")
        parts.append(sectors[at])
        at = table[at]
    return b"".join(parts)
