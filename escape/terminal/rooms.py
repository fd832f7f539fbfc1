"""Room files in the terminal: `escape new`, `escape check`, and `--room`."""

import os
import sys
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

from escape.common.errors import BadInput
from escape.common.wording import count, series, suggestion
from escape.content.archives import is_archive
from escape.content.bundles import PICTURE_ENDINGS
from escape.content.proof.check import PROMISE, check
from escape.content.quizzes.builder import Recipe
from escape.content.quizzes.importing import import_quiz, title_from
from escape.content.quizzes.model import LARGEST_QUIZ
from escape.content.review import room_bundle, undrawn_in
from escape.content.roomfile.faults import Draft
from escape.content.roomfile.room import read_room
from escape.content.stories import shipped
from escape.rules.rooms.model import Room
from escape.terminal.files import read_file, write_file
from escape.terminal.quizzes import asked

PROVEN, FAULTY, NOT_PROVEN = 0, 1, 2
MOST_FILES_SEEN = 5000


def _read(name_or_file: str) -> Draft:
    """The room that a name or a path stands for. A quiz file is made into one."""
    path, ours = Path(name_or_file), shipped.sources()
    if not path.is_file() and name_or_file.lower() in ours:
        return read_room(ours[name_or_file.lower()])
    if not path.exists() and not path.suffix:
        raise BadInput(
            f"There is no file or room called {name_or_file}.{suggestion(name_or_file, ours)} "
            f"The shipped rooms are {series(ours)}."
        )
    data = read_file(path, LARGEST_QUIZ)
    if bundle := room_bundle(path.name, data):
        # A terminal shows only what pictures say in words, so any id will do.
        names = bundle.pictures if is_archive(data) else _pictures_beside(path)
        return read_room(bundle.document, {name: name for name in names})
    imported = import_quiz(data, Recipe(title_from(path.stem)))
    summary = imported.summary
    print(summary.headline, *summary.notes, *map(asked, summary.doubts), sep="\n", file=sys.stderr)
    return read_room(imported.source.encode(), imported.picture_names)


def _pictures_beside(path: Path) -> list[str]:
    """The names of the pictures in a room file's folder, and in the folders within that."""
    found = islice(chain(path.parent.glob("*"), path.parent.glob("*/*")), MOST_FILES_SEEN)
    with suppress(OSError):
        return [one.name for one in found if one.name.lower().endswith(PICTURE_ENDINGS)]
    return []


def load_room(name_or_file: str) -> Room:
    """A room that reads without fault. It need not be proven, so that authors can try it out."""
    return _read(name_or_file).require_room()


def write_starter(kind: str, path: Path | None) -> int:
    """Write a story or a chamber to start from, never over somebody's work."""
    if kind == "chamber":
        path, source = path or Path("my-chamber.toml"), shipped.chamber_starter()
    else:
        path, source = path or Path("my-room.toml"), shipped.starter()
    if os.path.lexists(path):
        raise BadInput(f"{path} already exists: give another name, as in escape new {kind} FILE.")
    write_file(path, source)
    print("Change it in a plain text editor, then try it with escape check and escape play --room.")
    return 0


def check_room(name_or_file: str, flowchart: Path | None, cases: Path | None) -> int:
    """Print the verdict, write what was asked for, and return the exit status."""
    if cases and cases.suffix.lower() not in (".csv", ".xlsx"):
        raise BadInput(f"--cases writes .csv or .xlsx, so it cannot write {cases}.")
    if flowchart and flowchart.suffix.lower() not in ("", ".png", ".mmd"):
        raise BadInput(f"--flowchart writes .png and .mmd, so it cannot write {flowchart}.")
    draft = _read(name_or_file)
    report = check(draft)
    for fault in report.faults:
        print(fault)
    for sentence in undrawn_in(draft):
        print(sentence, file=sys.stderr)
    if report.faults or draft.room is None:
        status, verdict = FAULTY, f"{count(len(report.faults), 'fault')} to mend."
    elif report.unproven:
        status, verdict = NOT_PROVEN, f"no fault found, but not proven. {report.unproven}"
    else:
        status, verdict = PROVEN, f"proven. {PROMISE}"
    print(f"{name_or_file}: {verdict}")
    if flowchart and draft.room:
        _write_flowchart(draft.room, flowchart)
    if cases and draft.room and not report.faults:
        _write_cases(draft.room, cases)
    elif cases:
        print(f"{cases} was not written, because the room has faults.", file=sys.stderr)
    return status


# These two import late, since drawing and spreadsheets would double every command's start-up.


def _write_flowchart(room: Room, path: Path) -> None:
    from escape.content.flowchart.export import mermaid, picture

    write_file(path.with_suffix(".mmd"), mermaid(room).encode())
    write_file(path.with_suffix(".png"), picture(room))


def _write_cases(room: Room, path: Path) -> None:
    from escape.content.testplan.cases import cases_csv, cases_xlsx

    write_file(path, cases_csv(room) if path.suffix.lower() == ".csv" else cases_xlsx(room))
