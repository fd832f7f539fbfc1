"""Files named on the command line."""

import sys
from pathlib import Path

from escape.common.errors import BadInput
from escape.content.text_files import require_size


def read_file(path: Path, limit: int) -> bytes:
    """A file's bytes. Even of an endless pipe, no more is read than shows it to be too large."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
        require_size(str(path), max(len(data), path.stat().st_size), limit)
    except OSError as error:
        raise BadInput(f"{path} cannot be read: {error.strerror}.") from error
    return data


def write_file(path: Path, data: bytes, *, with_folder: bool = False) -> None:
    """Write a file, and say so."""
    try:
        if with_folder:
            path.parent.mkdir(exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        raise BadInput(f"{path} cannot be written: {error.strerror}.") from error
    print(f"Wrote {path}", file=sys.stderr)
