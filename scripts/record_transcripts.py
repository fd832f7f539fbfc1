"""Writes each mode's transcript afresh."""

import asyncio
import tempfile
from pathlib import Path

from tests.support.transcripts import FOLDER, PLAYS, record


def main() -> None:
    """Record every play."""
    for name in PLAYS:
        with tempfile.TemporaryDirectory() as scratch:
            transcript = asyncio.run(record(name, Path(scratch)))
        (FOLDER / f"{name}.txt").write_text(transcript, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
