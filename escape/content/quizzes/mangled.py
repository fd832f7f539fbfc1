"""Mending UTF-8 that has passed through a program which took it for Windows-1252."""

import re
from contextlib import suppress

# Windows leaves the five bytes that have no character as control codes.
_WESTERN = {byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(128, 256)}
_BYTES = {ord(character): byte for byte, character in _WESTERN.items()}
_STRAYS = {0xDC00 + byte: character for byte, character in _WESTERN.items()}

_NEXT = f"[{''.join(_WESTERN[byte] for byte in range(0x80, 0xC0))}]"
_ONE = f"(?:[Â-ß]{_NEXT}|[à-ï]{_NEXT}{{2}}|[ð-ô]{_NEXT}{{3}})"
# Sound text has a few such pairs by chance, as in “IRMÃ” and Úžasný.
_TELLTALE = re.compile(
    f"[a-z][ÂÃÄÅ]{_NEXT}|Ã(?![’\xa0]){_NEXT}[a-z]|[0-9]Â{_NEXT}|Â[£¿¡«]|â€{_NEXT}|{_ONE}{{3}}"
)
_MANGLED = re.compile(f"{_ONE}{{2,200}}|[ÂÃÄÅ]{_NEXT}|[âï]{_NEXT}{{2}}")
_MOST_PASSES = 3


def unmangled(text: str) -> str:
    """`café` for `cafÃ©`. Text that shows no sign of that is left alone."""
    for _ in range(_MOST_PASSES):
        if text.isascii() or not _TELLTALE.search(text):
            break
        whole = _restored(text)
        text = whole if whole != text else _MANGLED.sub(lambda run: _restored(run[0]), text)
    return text.lstrip("\ufeff")


def _restored(text: str) -> str:
    with suppress(UnicodeError):
        return text.translate(_BYTES).encode("latin-1").decode("utf-8")
    return text


def is_mostly_utf8(data: bytes) -> bool:
    """Whether a file that is not sound UTF-8 has more of that in it than chance would give."""
    sound = data.decode("utf-8", "ignore")
    strays = len(data) - len(sound.encode())
    characters = len(sound) - len(sound.encode("ascii", "ignore"))
    if characters >= max(2 * strays, 3):
        return True
    return bool(re.search(rb"[a-z]\xc3[\x80-\xbf][ -~]|[ -~]\xe2\x80[\x93-\xa6][ -~]", data))


def without_strays(data: bytes) -> bytes:
    """UTF-8, with each byte that does not belong in it taken as Windows-1252."""
    return data.decode("utf-8", "surrogateescape").translate(_STRAYS).encode()
