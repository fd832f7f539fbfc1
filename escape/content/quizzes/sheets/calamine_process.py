"""The values in an .xls or .ods workbook, read by calamine in a process of its own.

calamine is native code. A damaged file can make it ask for more memory than there is, which ends
its process with no exception to catch. This file is also that process's script, so it imports
nothing of ours.
"""

import os
import pickle
import subprocess
import sys
from io import BytesIO

SECONDS = 20
MEMORY = 1 << 30

SheetValues = dict[tuple[int, int], object]  # by row and column, both from 0


def calamine_values(data: bytes) -> list[tuple[str, SheetValues]] | None:
    """Each sheet's name and values, or None if calamine cannot read the file within its limits."""
    try:
        done = subprocess.run(
            [sys.executable, "-P", __file__],
            input=data,
            capture_output=True,
            timeout=SECONDS,
            check=True,
            env={name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"},
        )
    except subprocess.SubprocessError:
        return None
    sheets: list[tuple[str, SheetValues]] = pickle.loads(done.stdout)
    return sheets


def _work() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        allowed = resource.getrlimit(resource.RLIMIT_AS)[1]
        memory = MEMORY if allowed == resource.RLIM_INFINITY else min(MEMORY, allowed)
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    from python_calamine import CalamineWorkbook

    book = CalamineWorkbook.from_filelike(BytesIO(sys.stdin.buffer.read()))
    sheets = []
    for index, name in enumerate(book.sheet_names):
        rows = book.get_sheet_by_index(index).to_python(skip_empty_area=False)
        values = {
            (row, column): value
            for row, cells in enumerate(rows)
            for column, value in enumerate(cells)
            if value != ""
        }
        sheets.append((name, values))
    pickle.dump(sheets, sys.stdout.buffer)


if __name__ == "__main__":
    _work()
