"""A round of practice, as a room.

Each question has a scene of its own, named by its key in the lesson, and gets one try at each
showing. A scene to read the answer in follows, and then the next question that is not yet right.
"""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from escape.rules.games.state import Game, question_key
from escape.rules.marking.rulings import Ruling
from escape.rules.rooms.model import Ending, Fork, Menu, Question, Quiz, Room, Scene, Way
from escape.rules.rooms.prose import placeholders

ROUND_SIZE = 10
NEXT = "Next"
_END = "end"  # every other scene's name has a # in it


def question_at(lesson: Room, key: str) -> Question:
    """The question of a lesson that has this key."""
    scene, _, index = key.rpartition("#")
    return _quiz(lesson, scene).questions[int(index)]


def _quiz(room: Room, name: str) -> Quiz:
    scene = room.scenes[name]
    assert isinstance(scene, Quiz)
    return scene


def round_of(lesson: Room, keys: Sequence[str]) -> Room:
    """A room that asks these questions of a lesson until each has been right."""
    flags = {key: f"cleared_{number}" for number, key in enumerate(keys)}
    scenes: dict[str, Scene] = {}
    for turn, key in enumerate(keys, 1):
        right, wrong, onward = f"{key} right", f"{key} wrong", f"{key} onward"
        scenes[key] = _in_context(lesson, key, Quiz((question_at(lesson, key),), right, wrong))
        scenes[right] = Menu((Way(onward, NEXT),), effects={flags[key]: True})
        scenes[wrong] = Menu((Way(onward, NEXT),))
        later = [Way(other, when=f"not {flags[other]}") for other in (*keys[turn:], *keys[:turn])]
        scenes[onward] = Fork((*later, Way(_END)))
    scenes[_END] = Ending(won=True)
    texts = {text for key in keys for text in _texts(scenes[key].text, question_at(lesson, key))}
    return Room(
        lesson.title,
        scenes,
        flags=tuple(flags.values()),
        formulas={plain: tex for plain, tex in lesson.formulas.items() if plain in texts},
    )


def _in_context(lesson: Room, key: str, quiz: Quiz) -> Quiz:
    """A question with the passage and picture that its author set it under, which it may need."""
    source = _quiz(lesson, key.rpartition("#")[0])
    if source.pool or source.place:  # whose scenes are only scenery
        return quiz
    is_fixed = not placeholders(source.text)  # a round has none of the story's facts to fill in
    return replace(quiz, text=source.text if is_fixed else "", picture=source.picture)


def _texts(passage: str, question: Question) -> Iterator[str]:
    yield from (passage, question.instruction, question.text, question.hint, question.explanation)
    yield from (*question.options, *question.prompts, *question.accepted)


def questions_in(room: Room) -> dict[str, Question]:
    """A round's questions, by their keys in the lesson."""
    return {name: _quiz(room, name).questions[0] for name, _ in room.question_places}


def rulings_in(room: Room, rulings: Mapping[str, Ruling]) -> dict[str, Ruling]:
    """A lesson's rulings, under the keys that a round's game knows its questions by."""
    return {question_key(key, 0): one for key, one in rulings.items() if key in room.scenes}


def cleared_in(game: Game) -> int:
    """How many of a round's questions have been got right."""
    return sum(bool(game.facts.get(flag)) for flag in game.room.flags)
