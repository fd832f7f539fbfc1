"""Text as people's editors and spreadsheets really save it."""

import codecs

from escape.common.errors import BadInput

NOT_TEXT = "It is not a text file, or its encoding is unknown. Save it as UTF-8."

# UTF-32's marks come first, because the little-endian one begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


def evident_encoding(data: bytes) -> str | None:
    """The encoding that a file shows by its byte-order mark or by its zero bytes."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # UTF-16 without a mark shows by the zero byte beside each space, digit and Latin letter.
    even, odd = data[0:2000:2].count(0), data[1:2000:2].count(0)
    if abs(even - odd) * 20 > len(data[:2000]):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def decode_as(data: bytes, encoding: str) -> str | None:
    """A file's text with plain line ends and no mark, or None if it is not in that encoding."""
    try:
        text = data.decode(encoding)
    except UnicodeError:
        return None
    if "\0" in text:
        return None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, with plain line ends and no mark."""
    evident = evident_encoding(data)
    for encoding in (evident,) if evident else ("utf-8", "cp1252"):
        if (text := decode_as(data, encoding)) is not None:
            return text
    raise BadInput(NOT_TEXT)


def require_size(name: str, size: int, limit: int) -> None:
    """Refuse a file past its limit, before anything reads it."""
    if size > limit:
        raise BadInput(f"{name} is {-(-size // 1024):,} KB, and the limit is {limit // 1024:,} KB.")
