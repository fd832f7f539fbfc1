"""Turning questions into an escape: chambers to search, or a run of locks that ends at a vault."""

import random
import zlib
from collections.abc import Iterator, Sequence
from itertools import chain, cycle, repeat

import tomli_w
from msgspec import Struct

from escape.common.errors import BadInput
from escape.common.wording import count, shorten
from escape.content.quizzes.model import AS_FOUND, ReadAs
from escape.content.roomfile.limits import LARGEST_FILE, LONGEST_TITLE, MOST_QUESTIONS
from escape.content.roomfile.room import FORMAT
from escape.content.roomfile.writing import TomlTable, question_table
from escape.rules.chambers.sets import StageSet, stage_sets
from escape.rules.doors.registry import PUZZLES
from escape.rules.doors.vault import VaultDoor
from escape.rules.games.passing import USUAL_PASS_MARK
from escape.rules.rooms.model import Marking, Question
from escape.rules.rooms.origins import ANY_SETTING, read_setting
from escape.rules.scenery import ESCAPED, SETTINGS, Setting

QUESTIONS_PER_LOCK, MOST_LOCKS = 4, 6
IN_A_CHAMBER, MOST_DOORS = 12, 3
NO_CHAMBER = "none"
POOL = "quiz"  # so that each student meets the questions in an order of their own
HEADER = "This room was made from a quiz file. Edit it freely, and check it with `escape check`."


class Recipe(Struct, frozen=True, omit_defaults=True):
    """The teacher's choices. They are saved with a quiz file."""

    title: str
    draw: int | None = None  # how many questions to take from the file; None takes them all
    doors: bool = True
    seed: int | None = None  # of the draw
    read_as: ReadAs = AS_FOUND
    marking: Marking = "usual"
    chamber: str | None = None  # a setting, or "any"; None gives a plain run of questions
    pass_mark: int | None = None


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
    if recipe.chamber is None:
        setting = SETTINGS[key := rng.choice(list(SETTINGS))]
        scenes = dict(_corridor(questions, setting, recipe.doors, rng))
    else:
        setting = SETTINGS[key := read_setting(recipe.chamber) or rng.choice(list(stage_sets()))]
        scenes = dict(_chambers(questions, stage_sets()[key], recipe.doors, rng))
    for scene, following in zip(scenes.values(), list(scenes)[1:], strict=False):
        scene["to"] = following
    room = {
        "format": FORMAT,
        "title": shorten(" ".join(recipe.title.split()), LONGEST_TITLE) or setting.name,
        "setting": key,
        **({} if recipe.marking == "usual" else {"marking": recipe.marking}),
        **({} if recipe.pass_mark is None else {"pass_mark": recipe.pass_mark}),
        "scenes": scenes,
    }
    text = f"# {HEADER}\n{tomli_w.dumps(room, multiline_strings=True)}"
    if len(text.encode()) > LARGEST_FILE:
        raise BadInput(
            f"These questions make a room of over {LARGEST_FILE // 1024} KB, which is the limit. "
            "Use the draw option to take fewer."
        )
    return text


def _share(questions: Sequence[Question], part: int, parts: int) -> TomlTable:
    group = questions[part * len(questions) // parts : (part + 1) * len(questions) // parts]
    return {"pool": POOL, "questions": [*map(question_table, group)]}


def _chambers(
    questions: Sequence[Question], stage: StageSet, doors: bool, rng: random.Random
) -> Iterator[tuple[str, TomlTable]]:
    tale, chambers = rng.choice(list(stage.stories.values())), -(-len(questions) // IN_A_CHAMBER)
    places = cycle(rng.sample(list(stage.places), len(stage.places)))
    kinds = rng.sample(PUZZLES, MOST_DOORS) if doors else []
    texts = chain([tale.opening, tale.onward], repeat("Another door swings shut behind you."))
    for number, place, text in zip(range(1, chambers + 1), places, texts, strict=False):
        shared = _share(questions, number - 1, chambers)
        yield f"chamber_{number}", {"text": text, "search": place, **shared}
        if kinds and number < chambers:
            yield f"door_{number}", {"text": "A passage ends at a door.", "door": kinds.pop().kind}
    yield "out", {"ending": "win", "text": tale.ending}


def _corridor(
    questions: Sequence[Question], setting: Setting, doors: bool, rng: random.Random
) -> Iterator[tuple[str, TomlTable]]:
    locks = min(MOST_LOCKS, -(-len(questions) // QUESTIONS_PER_LOCK))
    briefing = (
        "The way out is a vault. Each question gives you a piece of its code, and your first "
        "answer is the one that scores."
    )
    yield "arrival", {"text": f"{rng.choice(setting.welcomes)}\n\n{briefing}"}
    kinds = iter(rng.sample(PUZZLES, len(PUZZLES)))
    for lock, (place, passage) in enumerate(
        list(zip(setting.places, setting.passages, strict=True))[:locks]
    ):
        title = f"Lock {lock + 1} of {locks}, {place}" if locks > 1 else "The lock"
        yield (
            f"lock_{lock + 1}",
            {"title": title, "text": passage, **_share(questions, lock, locks)},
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


def recipe_for(
    title: str, draw: int | None, doors: bool, chamber: str | None, pass_mark: int | None = None
) -> Recipe:
    """A recipe from a command's options in Discord, where a quiz is a chamber unless they say."""
    setting = None if chamber == NO_CHAMBER else chamber or ANY_SETTING
    mark = USUAL_PASS_MARK if pass_mark is None else pass_mark
    return Recipe(title, draw, doors, chamber=setting, pass_mark=mark)
