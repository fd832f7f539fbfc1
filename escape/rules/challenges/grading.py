"""Points. They come from marks and the teacher's rulings, and never from speed."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple, assert_never

from msgspec.structs import replace

from escape.rules.challenges import routes
from escape.rules.challenges.challenge import Challenge
from escape.rules.chambers.sight import prop_of
from escape.rules.doors.registry import KINDS
from escape.rules.doors.vault import VaultDoor
from escape.rules.doors.visit import STARS_PER_DOOR
from escape.rules.games import passing
from escape.rules.games.marks import ENDING, ESCAPED, Mark
from escape.rules.games.state import question_key
from escape.rules.marking.verdicts import tally
from escape.rules.rooms.model import (
    Ask,
    Chamber,
    Chance,
    DoorScene,
    Ending,
    Fork,
    Menu,
    Question,
    Quiz,
    Room,
)

FULL_MARKS, PENALTY = 10, 3  # the penalty is for each star lost


class Item(NamedTuple):
    """Something that scores."""

    key: str
    scene: str | None
    label: str
    title: str
    question: Question | None = None


def _items(room: Room, counted: Container[str]) -> Iterator[Item]:
    doors = questions = 0
    for name, scene in room.scenes.items():
        if name not in counted:
            continue
        match scene:
            case DoorScene() if scene.kind != VaultDoor.kind:
                doors += 1
                yield Item(name, name, f"Door {doors}", KINDS[scene.kind].title)
            case Quiz():
                for index, question in enumerate(scene.questions):
                    questions += 1
                    title = " ".join(re.sub(r"```\w*", "", question.text).split())
                    yield Item(question_key(name, index), name, f"Q{questions}", title, question)
            case Chamber():
                for thing in scene.plan.locks:
                    doors += 1
                    title = prop_of(scene.plan, thing).name
                    yield Item(question_key(name, thing), name, f"Lock {doors}", title)
            case DoorScene() | Menu() | Ask() | Fork() | Chance() | Ending():
                pass
            case _:
                assert_never(scene)
    if room.is_story:
        yield Item(ENDING, None, "Ending", "Reaching a winning ending")


class Scheme:
    """The marking scheme of one challenge."""

    def __init__(self, challenge: Challenge, room: Room) -> None:
        self._challenge, self._room = challenge, room
        self._routes = routes.winning_routes(room)
        self.items = list(_items(room, self._routes))
        self._scored = {item.key for item in self.items}.difference(challenge.voided)
        places = (question_key(*place) for place in room.question_places)
        self._questions = dict(zip(places, room.questions, strict=True))
        own = challenge.settings.pass_mark
        self.pass_mark = (room.pass_mark if own is None else own) or 0
        self.rulings = challenge.rulings

    def ruled(self, key: str, mark: Mark) -> Mark:
        """A mark as the teacher's rulings leave it."""
        ruling, question = self.rulings.get(key), self._questions.get(key)
        if not (ruling and question and mark.given):
            return mark
        answers, by_key = zip(*mark.given, strict=True)
        ruled = mark.with_verdicts(ruling.applied(question, answers, by_key))
        return replace(ruled, slips=mark.slips) if self._challenge.first_rules else ruled

    def points(self, key: str, mark: Mark | None) -> int:
        """An item's points. A door that is opened is always worth one."""
        if mark is None or key not in self._scored:
            return 0
        if (mark := self.ruled(key, mark)).solved:
            return FULL_MARKS - PENALTY * (STARS_PER_DOOR - mark.stars)
        return max(0, FULL_MARKS * mark.share // 100 - PENALTY * (mark.hints - mark.free_hints))

    def total(self, marks: Mapping[str, Mark]) -> int:
        """A game's points. Second chances can pass more items than any one path has."""
        counted = self.with_ending(marks).items()
        return min(self.possible, sum(self.points(key, mark) for key, mark in counted))

    def with_ending(self, marks: Mapping[str, Mark]) -> dict[str, Mark]:
        """Marks whose ending counts only if the pass mark is reached, as things now stand."""
        if ENDING not in marks:
            return dict(marks)
        reached = passing.mean(
            passing.credit(question, tally(v for _, v in self.ruled(key, mark).given), mark.share)
            for key, mark in marks.items()
            if self.pass_mark and (question := self._questions.get(key))
            if key not in self._challenge.voided
        )
        return {**marks, ENDING: ESCAPED if reached >= self.pass_mark else Mark()}

    def percent(self, points: int) -> float:
        """Points as a share of what is possible."""
        return round(100 * points / self.possible, 1) if self.possible else 0.0

    @cached_property
    def possible(self) -> int:
        """Full marks on the route that has the most items."""
        weights = self._weights()
        return FULL_MARKS * (
            routes.heaviest(self._routes, self._room.start, weights) + weights[None]
        )

    @property
    def is_uneven(self) -> bool:
        """Whether faultless work on some route that can be played falls short of full marks."""
        weights = self._weights()
        most = self.possible // FULL_MARKS - weights[None]
        return routes.has_a_walk_under(self._room, self._routes, weights, most)

    def _weights(self) -> Counter[str | None]:
        return Counter(item.scene for item in self.items if item.key in self._scored)
