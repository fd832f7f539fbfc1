"""The report that `escape-bot --check` prints, and its findings about the data folder."""

import os
import shutil
import textwrap
from pathlib import Path

from escape.common.errors import SetupError
from escape.common.wording import count
from escape.storage.database import FILE_NAME
from escape.storage.drives import network_warning
from escape.storage.inspection import inspect

INSPECTION_SECONDS = 5.0
LEAST_FREE_MB = 100
MARGIN = 6


class Checklist:
    """Prints each finding as it is made, with the token blanked out."""

    def __init__(self, token: str) -> None:
        self._token = token
        self.failures = 0

    def say(self, words: str) -> None:
        """Print a line."""
        print(words.replace(self._token, "[token]") if self._token else words, flush=True)

    def _item(self, mark: str, finding: str, remedy: str = "") -> None:
        body = textwrap.indent(f"{finding}\n{remedy}".strip(), " " * MARGIN)
        self.say(mark.ljust(MARGIN) + body[MARGIN:])

    def ok(self, finding: str) -> None:
        """Something is as it should be."""
        self._item("ok", finding)

    def note(self, finding: str, remedy: str = "") -> None:
        """Something is worth knowing, though the bot works."""
        self._item("note", finding, remedy)

    def fail(self, finding: str, remedy: str = "") -> None:
        """Something is wrong."""
        self.failures += 1
        self._item("FAIL", finding, remedy)

    def conclude(self) -> int:
        """Print the verdict, and return the exit status."""
        if not self.failures:
            self.say("\nNothing is wrong.")
            return 0
        problems = count(self.failures, "problem")
        self.say(f"\nFound {problems}. This report holds no secret, so it can go in a bug report.")
        return 1


def check_folder(report: Checklist, folder: Path) -> None:
    """Look over the data folder, without making, locking or writing anything."""
    failures, database = report.failures, folder / FILE_NAME
    if warning := network_warning(folder):
        report.fail(f"Data folder: {warning}")
    try:
        whole = folder.absolute()
        nearest = next((place for place in (whole, *whole.parents) if place.exists()), whole)
        if not nearest.is_dir():
            raise SetupError(f"{nearest} is not a folder. Set another ESCAPE_DATA_DIR.")
        for path in (nearest, *folder.glob(f"{FILE_NAME}*")):
            if not os.access(path, os.R_OK | os.W_OK):
                raise SetupError(
                    f"This user may not write to {path}. Give it to the user that runs the bot, "
                    "or set another ESCAPE_DATA_DIR."
                )
        if (free := shutil.disk_usage(nearest).free >> 20) < LEAST_FREE_MB:
            report.fail(f"Data folder: its disk has only {free} MB free.", "Make room on it.")
        state = "has no database yet, and the first start makes one"
        if database.exists():
            inspect(database, INSPECTION_SECONDS, unlocked=True)
            state = "holds a database that this release reads"
    except OSError as error:
        report.fail(
            f"Data folder: {folder} cannot be used: {error.strerror}.",
            "Run this as the user that runs the bot, or set another ESCAPE_DATA_DIR.",
        )
    except SetupError as problem:
        report.fail(f"Data folder: {problem}")
    if report.failures == failures:
        report.ok(f"Data folder: {folder} {state}. {free:,} MB are free.")
