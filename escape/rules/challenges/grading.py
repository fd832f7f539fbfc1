"""Points. They come from marks and the teacher's rulings, and never from speed."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple, assert_never

from msgspec.structs import astuple, replace

from escape.rules.challenges import routes
from escape.rules.challenges.challenge import Challenge
from escape.rules.challenges.progress import RunningTotals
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


class _Syllabus:
    """What a room has to be marked on, whatever the challenge."""

    def __init__(self, room: Room) -> None:
        self.routes = routes.winning_routes(room)
        self.items = list(_items(room, self.routes))
        self.by_key = {item.key: item for item in self.items}
        keys = (question_key(*place) for place in room.question_places)
        self.questions = dict(zip(keys, room.questions, strict=True))
        self.full_marks: dict[frozenset[str], int] = {}  # by what is void


class Scheme:
    """The marking scheme of one challenge. Making one costs the same for a room of any size."""

    def __init__(self, challenge: Challenge, room: Room) -> None:
        self._challenge, self._room = challenge, room
        if "syllabus" not in room.worked_out:
            room.worked_out["syllabus"] = _Syllabus(room)
        self._syllabus: _Syllabus = room.worked_out["syllabus"]
        self.items, self.by_key = self._syllabus.items, self._syllabus.by_key
        self._void = frozenset(challenge.voided)
        own = challenge.settings.pass_mark
        self.pass_mark = (room.pass_mark if own is None else own) or 0
        self.rulings = challenge.rulings

    def ruled(self, key: str, mark: Mark) -> Mark:
        """A mark as the teacher's rulings leave it."""
        ruling, question = self.rulings.get(key), self._syllabus.questions.get(key)
        if not (ruling and question and mark.given):
            return mark
        answers, by_key = zip(*mark.given, strict=True)
        ruled = mark.with_verdicts(ruling.applied(question, answers, by_key))
        return replace(ruled, slips=mark.slips) if self._challenge.first_rules else ruled

    def points(self, key: str, mark: Mark | None) -> int:
        """An item's points. A door that is opened is always worth one."""
        if mark is None or key not in self.by_key or key in self._void:
            return 0
        if (mark := self.ruled(key, mark)).solved:
            return FULL_MARKS - PENALTY * (STARS_PER_DOOR - mark.stars)
        return max(0, FULL_MARKS * mark.share // 100 - PENALTY * (mark.hints - mark.free_hints))

    def totals_of(self, key: str, mark: Mark | None) -> RunningTotals:
        """What one mark adds to its game's totals."""
        if mark is None:
            return RunningTotals()
        if key == ENDING:
            return RunningTotals(met=1, endings=1)
        question, points = self._syllabus.questions.get(key), self.points(key, mark)
        if question is None or key in self._void:
            return RunningTotals(1, points)
        tried = tally(tuple([verdict for _, verdict in self.ruled(key, mark).given]))
        return RunningTotals(1, points, 1, passing.credit(question, tried, mark.share))

    def recount(self, marks: Mapping[str, Mark]) -> RunningTotals:
        """A game's totals, from all of its marks."""
        parts = [astuple(self.totals_of(key, mark)) for key, mark in marks.items()]
        return RunningTotals(*map(sum, zip(*parts, strict=True)))

    @cached_property
    def counted_questions(self) -> int:
        """How many questions are not void."""
        return len(self._syllabus.questions.keys() - self._void)

    @property
    def pays_for_escaping(self) -> bool:
        """Whether the ending has points of its own."""
        return ENDING in self.by_key and ENDING not in self._void

    def has_escaped(self, totals: RunningTotals) -> bool:
        """Whether a game reached a winning ending, and the pass mark as things now stand."""
        return bool(totals.endings) and totals.credit >= self.pass_mark * totals.questions

    def points_of(self, totals: RunningTotals) -> int:
        """A game's points. Second chances can pass more items than any one path has."""
        ending = self.points(ENDING, ESCAPED) if self.has_escaped(totals) else 0
        return min(self.possible, totals.points + ending)

    def total(self, marks: Mapping[str, Mark]) -> int:
        """The same, from all of its marks."""
        return self.points_of(self.recount(marks))

    def percent(self, points: int) -> float:
        """Points as a share of what is possible."""
        return round(100 * points / self.possible, 1) if self.possible else 0.0

    @cached_property
    def possible(self) -> int:
        """Full marks on the route that has the most items."""
        known = self._syllabus.full_marks
        if self._void not in known:
            weights = self._weights()
            most = routes.heaviest(self._syllabus.routes, self._room.start, weights)
            known[self._void] = FULL_MARKS * (most + weights[None])
        return known[self._void]

    @property
    def is_uneven(self) -> bool:
        """Whether faultless work on some route that can be played falls short of full marks."""
        weights = self._weights()
        most = self.possible // FULL_MARKS - weights[None]
        return routes.has_a_walk_under(self._room, self._syllabus.routes, weights, most)

    def _weights(self) -> Counter[str | None]:
        return Counter(item.scene for item in self.items if item.key not in self._void)
