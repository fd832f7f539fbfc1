"""`escape import`."""

import json
import sys
from pathlib import Path

from escape.common.errors import BadInput
from escape.content.quizzes.builder import Recipe
from escape.content.quizzes.importing import as_json, import_reading, is_room_file, remarks
from escape.content.quizzes.model import LARGEST_QUIZ
from escape.content.quizzes.read import read_quiz
from escape.terminal.files import read_file, write_file


def import_file(path: Path, output: Path | None, recipe: Recipe, *, only_json: bool) -> int:
    """Print a quiz file's preview or its questions, and write its room if asked to."""
    data = read_file(path, LARGEST_QUIZ)
    if is_room_file("", data):
        raise BadInput(f"{path} is a room already. Try escape check or escape play --room.")
    if output and output.exists() and output.samefile(path):
        raise BadInput("-o would write over the quiz file itself. Choose another name.")
    reading = read_quiz(data)
    if only_json:
        for remark in remarks(reading):
            print(remark, file=sys.stderr)
        # Escaped, so that a terminal's encoding cannot change an answer.
        print(json.dumps(as_json(reading.questions), indent=1))
        if output:
            write_file(output, import_reading(reading, recipe).source.encode())
        return 0
    imported = import_reading(reading, recipe)
    print(imported.preview())
    for remark in remarks(reading):
        print(remark, file=sys.stderr)
    if output:
        write_file(output, imported.source.encode())
    else:
        print("Nothing was written. Add -o ROOM.toml to save it as a room.", file=sys.stderr)
    return 0
