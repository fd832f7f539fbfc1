"""Points. They come from marks and the teacher's rulings, and never from speed."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from escape.answers import number_in, word_key
from escape.authoring.graphs import distances
from escape.doors.registry import KINDS
from escape.doors.vault import VaultDoor
from escape.games.marks import ENDING, Mark, question_key
from escape.games.state import STARS_PER_DOOR
from escape.groups.challenge import Challenge
from escape.rooms.model import DoorScene, Question, Quiz, Room, ways_of
from escape.rooms.questions import Answer

FULL_MARKS, PENALTY = 10, 3  # the penalty is for each star lost


class Item(NamedTuple):
    """Something that scores."""

    key: str
    scene: str | None
    label: str
    title: str
    question: Question | None = None


def _items(room: Room) -> Iterator[Item]:
    doors = questions = 0
    for name, scene in room.scenes.items():
        if isinstance(scene, DoorScene) and scene.kind != VaultDoor.kind:
            doors += 1
            yield Item(name, name, f"Door {doors}", KINDS[scene.kind].title)
        for index, question in enumerate(scene.questions if isinstance(scene, Quiz) else ()):
            questions += 1
            title = " ".join(re.sub(r"```\w*", "", question.text).split())
            yield Item(question_key(name, index), name, f"Q{questions}", title, question)
    if not room.difficulty:
        yield Item(ENDING, None, "Ending", "Reaching a winning ending")


def same_answer(answer: Answer) -> object:
    """A value that is equal for answers that mean the same."""
    if not isinstance(answer, str):
        return answer
    number = number_in(answer)
    return word_key(answer) if number is None else number


class Scheme:
    """The marking scheme of one challenge."""

    def __init__(self, challenge: Challenge, room: Room) -> None:
        self._challenge, self._room = challenge, room
        self.items = list(_items(room))

    def is_accepted(self, key: str, answer: Answer | None) -> bool:
        """Whether the teacher has ruled that an answer is right too."""
        rulings = self._challenge.accepted.get(key)
        return bool(
            rulings and answer is not None and same_answer(answer) in map(same_answer, rulings)
        )

    def points(self, key: str, mark: Mark | None) -> int:
        """An item's points. A door that is opened is always worth one."""
        if mark is None or key in self._challenge.voided:
            return 0
        if mark.solved:
            return FULL_MARKS - PENALTY * (STARS_PER_DOOR - mark.stars)
        return FULL_MARKS - PENALTY * mark.hints if self.is_accepted(key, mark.first) else 0

    def total(self, marks: Mapping[str, Mark]) -> int:
        """A game's points. Second chances can pass more items than any one path has."""
        return min(self.possible, sum(self.points(key, mark) for key, mark in marks.items()))

    def percent(self, points: int) -> float:
        """Points as a share of what is possible."""
        return round(100 * points / self.possible, 1) if self.possible else 0.0

    @cached_property
    def possible(self) -> int:
        """Full marks on the path that has the most items."""
        scored = [item for item in self.items if item.key not in self._challenge.voided]
        weights = Counter(item.scene for item in scored)
        return FULL_MARKS * (heaviest_path(self._room, weights) + weights[None])


def heaviest_path(room: Room, weights: Mapping[str | None, int]) -> int:
    """The most weight that one walk from the start can collect, taking every way as open."""
    onward = {name: {way.to for way in ways_of(scene)} for name, scene in room.scenes.items()}
    reach = {name: frozenset(distances([name], onward.__getitem__)) for name in onward}
    # The scenes of a loop reach the same scenes, and one walk can pass them all.
    loops: dict[frozenset[str], list[str]] = defaultdict(list)
    for name, reached in reach.items():
        loops[reached].append(name)
    best: dict[frozenset[str], int] = {}
    for reached in sorted(loops, key=len):  # what lies beyond a loop reaches fewer
        beyond = {reach[to] for name in loops[reached] for to in onward[name]} - {reached}
        here = sum(weights.get(name, 0) for name in loops[reached])
        best[reached] = here + max((best[later] for later in beyond), default=0)
    return best[reach[room.start]]
