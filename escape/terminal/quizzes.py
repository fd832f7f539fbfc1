"""`escape import`."""

import json
import sys
from pathlib import Path

from escape.common.errors import BadInput
from escape.common.wording import shorten
from escape.content import bundles
from escape.content.quizzes.builder import Recipe
from escape.content.quizzes.importing import Imported, as_json, import_reading, remarks
from escape.content.quizzes.model import LARGEST_QUIZ, Doubt, PicturesMissing, Reading, UnclearSheet
from escape.content.quizzes.preview import described
from escape.content.quizzes.read import read_quiz
from escape.content.review import room_bundle, undrawn_in
from escape.content.roomfile.room import read_room
from escape.terminal.files import read_file, write_file


def import_file(path: Path, output: Path | None, recipe: Recipe, *, only_json: bool) -> int:
    """Print a quiz file's preview or its questions, and write its room if asked to."""
    data = read_file(path, LARGEST_QUIZ)
    if room_bundle("", data):
        raise BadInput(f"{path} is a room already. Try escape check or escape play --room.")
    if output and output.exists() and output.samefile(path):
        raise BadInput("-o would write over the quiz file itself. Choose another name.")
    reading = _read(data, recipe)
    if only_json:
        _tell([*remarks(reading), *map(asked, reading.doubts)])
        # Escaped, so that a terminal's encoding cannot change an answer.
        print(json.dumps(as_json(reading.questions), indent=1))
        if output:
            _write(output, import_reading(reading, recipe))
        return 0
    imported = import_reading(reading, recipe)
    draft = read_room(imported.source.encode(), imported.picture_names)
    print(imported.summary.headline, *described(draft.require_room().questions), sep="\n\n")
    _tell([*imported.summary.notes, *undrawn_in(draft), *map(asked, reading.doubts)])
    if output:
        _write(output, imported)
    else:
        _tell(["Nothing was written. Add -o ROOM.toml to save it as a room."])
    return 0


def _tell(sentences: list[str]) -> None:
    for sentence in sentences:
        print(sentence, file=sys.stderr)


def _read(data: bytes, recipe: Recipe) -> Reading:
    try:
        return read_quiz(data, recipe.read_as)
    except PicturesMissing as missing:
        raise BadInput(f"{missing} Or add --without-pictures.") from None
    except UnclearSheet as unclear:
        if unclear.doubts:
            raise BadInput("\n".join([str(unclear), *map(asked, unclear.doubts)])) from None
        columns = (
            f"  {number}. {shorten(' | '.join((one.heading, *one.samples)), 70)!r} → {one.role}"
            for number, one in enumerate(unclear.columns, 1)
        )
        roles = ",".join(column.role for column in unclear.columns)
        advice = f"Say which is which, by correcting this: --columns {roles}"
        raise BadInput("\n".join([str(unclear), "Its columns:", *columns, advice])) from None


def asked(doubt: Doubt) -> str:
    """A doubt, with the flag for each way to settle it."""
    flag = f"--{doubt.setting.replace('_', '-')}"
    choices = (f"  {flag} {value}  {meaning}" for value, meaning in doubt.choices.items() if value)
    return "\n".join([doubt.question, *choices])


def _write(output: Path, imported: Imported) -> None:
    """A zip, or else a room file with its pictures in a folder beside it."""
    named = {name: imported.pictures[picture] for name, picture in imported.picture_names.items()}
    if output.suffix.lower() == ".zip":
        write_file(output, bundles.pack(output.stem, imported.source, named))
        return
    write_file(output, imported.source.encode())
    for name, data in named.items():
        write_file(output.with_name(f"{output.stem}-pictures") / name, data, with_folder=True)
