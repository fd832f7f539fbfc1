"""Turning questions into an escape: locks along a story, some puzzle doors, and a vault."""

import random
import zlib
from collections.abc import Iterator, Sequence

import tomli_w
from msgspec import Struct

from escape.common.errors import BadInput
from escape.common.wording import count, shorten
from escape.content.quizzes.model import AS_FOUND, ReadAs
from escape.content.roomfile.limits import LARGEST_FILE, LONGEST_TITLE, MOST_QUESTIONS
from escape.content.roomfile.writing import TomlTable, question_table
from escape.rules.doors.registry import PUZZLES
from escape.rules.doors.vault import VaultDoor
from escape.rules.rooms.model import Marking, Question
from escape.rules.scenery import ESCAPED, SETTINGS, Setting

QUESTIONS_PER_LOCK, MOST_LOCKS = 4, 6
POOL = "quiz"  # so that each student meets the questions in an order of their own
HEADER = "This room was made from a quiz file. Edit it freely, and check it with `escape check`."


class Recipe(Struct, frozen=True):
    """The teacher's choices."""

    title: str
    draw: int | None = None  # how many questions to take from the file; None takes them all
    doors: bool = True
    seed: int | None = None  # of the draw
    read_as: ReadAs = AS_FOUND
    marking: Marking = "usual"


def drawn(questions: Sequence[Question], recipe: Recipe) -> list[Question]:
    """The questions to play, in the file's order."""
    if recipe.draw is not None and recipe.draw > len(questions):
        have = count(len(questions), "playable question")
        raise BadInput(f"You asked to draw {recipe.draw}, but the file has {have}.")
    wanted = recipe.draw or len(questions)
    if wanted > MOST_QUESTIONS:
        raise BadInput(
            f"That is {wanted} questions, and a room holds {MOST_QUESTIONS}. "
            "Use the draw option to take fewer."
        )
    chosen = random.Random(recipe.seed).sample(range(len(questions)), wanted)
    return [questions[index] for index in sorted(chosen)]


def room_file(questions: Sequence[Question], recipe: Recipe) -> str:
    """An ordinary room file. The same questions always give the same story."""
    rng = random.Random(zlib.crc32("".join(question.text for question in questions).encode()))
    key = rng.choice(list(SETTINGS))
    setting, locks = SETTINGS[key], min(MOST_LOCKS, -(-len(questions) // QUESTIONS_PER_LOCK))
    scenes = dict(_scenes(questions, locks, setting, recipe.doors, rng))
    for scene, following in zip(scenes.values(), list(scenes)[1:], strict=False):
        scene["to"] = following
    room = {
        "format": 1,
        "title": shorten(" ".join(recipe.title.split()), LONGEST_TITLE) or setting.name,
        "summary": f"Get out of {setting.name}, through {count(len(questions), 'question')}.",
        "setting": key,
        **({} if recipe.marking == "usual" else {"marking": recipe.marking}),
        "scenes": scenes,
    }
    text = f"# {HEADER}\n{tomli_w.dumps(room, multiline_strings=True)}"
    if len(text.encode()) > LARGEST_FILE:
        raise BadInput(
            f"These questions make a room of over {LARGEST_FILE // 1024} KB, which is the limit. "
            "Use the draw option to take fewer."
        )
    return text


def _scenes(
    questions: Sequence[Question], locks: int, setting: Setting, doors: bool, rng: random.Random
) -> Iterator[tuple[str, TomlTable]]:
    briefing = (
        f"The way out is a vault, behind {count(len(questions), 'question')}. Each one gives "
        "you a piece of its code, and your first answer is the one that scores."
    )
    yield "arrival", {"text": f"{rng.choice(setting.welcomes)}\n\n{briefing}"}
    kinds = iter(rng.sample(PUZZLES, len(PUZZLES)))
    for lock, (place, passage) in enumerate(
        list(zip(setting.places, setting.passages, strict=True))[:locks]
    ):
        group = questions[lock * len(questions) // locks : (lock + 1) * len(questions) // locks]
        title = f"Lock {lock + 1} of {locks}, {place}" if locks > 1 else "The lock"
        yield (
            f"lock_{lock + 1}",
            {
                "title": title,
                "text": passage,
                "pool": POOL,
                "questions": [*map(question_table, group)],
            },
        )
        if doors and lock % 2 == 0 and lock + 1 < locks:
            yield (
                f"door_{lock // 2 + 1}",
                {"text": "The lock falls open. Behind it is a door.", "door": next(kinds).kind},
            )
    yield (
        "vault",
        {"text": "The lock falls open, and there is the way out.", "door": VaultDoor.kind},
    )
    yield (
        "out",
        {"ending": "win", "text": f"{setting.freedom}\n\n{ESCAPED}"},
    )
