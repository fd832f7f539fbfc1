"""A room as data. Rooms are saved, so these shapes are part of the storage format."""

import hashlib
from functools import cached_property
from typing import Any, Literal, assert_never

import msgspec
from msgspec import Struct

from escape.common.graphs import distances
from escape.rules.chambers.plan import ChamberPlan, WrittenLock
from escape.rules.illustration import Illustration
from escape.rules.scenery import DEFAULT_SETTING

Difficulty = Literal["classic", "easy", "normal", "hard"]
Marking = Literal["usual", "exact", "lenient"]  # of typed answers

# By name: True or False sets a flag or an item, and a number is added to a counter.
Effects = dict[str, bool | int]


class Counter(Struct, frozen=True, omit_defaults=True):
    """A whole number that is held between its bounds."""

    start: int
    low: int
    high: int
    hidden: bool = False


class Way(Struct, frozen=True, omit_defaults=True):
    """One way out of a scene: a choice, a branch or a random outcome."""

    to: str
    label: str = ""  # of a choice
    when: str = ""  # a condition; without one, the way is always open
    words: tuple[str, ...] = ()  # after typed text: open only to one of these
    weight: int = 1  # of a random outcome
    text: str = ""  # told on the way
    effects: Effects = {}


class Question(Struct, frozen=True, omit_defaults=True):
    """A question with a right answer: picked or arranged if it has options, and otherwise typed."""

    text: str
    options: tuple[str, ...] = ()
    right: tuple[int, ...] = ()  # indexes into the options
    need_all: bool = False  # every right option is required, rather than any one
    keep_order: bool = False  # the options are not shuffled
    accepted: tuple[str, ...] = ()  # typed answers
    tolerance: str | None = None  # set, if only to "0", when the typed answer is a number
    hint: str = ""
    explanation: str = ""
    written: tuple[str, ...] = ()  # keys as a quiz file had them, before they were taken apart
    not_right: tuple[str, ...] = ()  # typed answers that are wrong, however like a key
    marking: Marking = "usual"
    topic: str = ""
    instruction: str = ""  # shown above it, and often shared with its neighbours
    arranged: bool = False  # `right` is a sequence: the order, or the option for each prompt
    prompts: tuple[str, ...] = ()  # what the options are matched to
    pictures: tuple[Illustration, ...] = ()
    option_pictures: tuple[Illustration | None, ...] = ()  # one for each option, if any has one

    @property
    def illustrations(self) -> list[Illustration]:
        """Its own pictures, and then its options'."""
        return [picture for picture in (*self.pictures, *self.option_pictures) if picture]

    @property
    def fingerprints(self) -> list[object]:
        """Questions that share one of these give each other away."""
        keys = (*self.accepted, *self.written) or ("",)
        return [(self.text, self.pictures, frozenset(self.options), key) for key in keys]


class Line(Struct, frozen=True, omit_defaults=True):
    """A result line of an ending."""

    text: str
    when: str = ""


class _Scene(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """On entering any scene its effects are applied, and then its text is told."""

    text: str = ""
    title: str = ""
    effects: Effects = {}
    picture: Illustration | None = None


class Menu(_Scene, frozen=True, tag="menu"):
    """The player picks one of the open ways."""

    ways: tuple[Way, ...]


class Ask(_Scene, frozen=True, tag="ask"):
    """The player types a value, which is kept, and the first open way is taken."""

    kind: Literal["integer", "decimal", "text"]
    into: str
    ways: tuple[Way, ...]
    low: str | None = None  # exact numbers, as `write_number` gives them
    high: str | None = None


class Fork(_Scene, frozen=True, tag="fork"):
    """The first open way is taken at once. With one way, this is a plain passage."""

    ways: tuple[Way, ...]


class Chance(_Scene, frozen=True, tag="chance"):
    """One of the open ways is drawn by weight."""

    ways: tuple[Way, ...]


class DoorScene(_Scene, frozen=True, tag="door"):
    """A door stands in the way."""

    kind: str
    size: int
    then: str


class Quiz(_Scene, frozen=True, tag="quiz"):
    """Questions, each tried until it is right or passed.

    With `wrong`, each gets one try, and missing any of them leads there instead.
    """

    questions: tuple[Question, ...]
    then: str
    wrong: str | None = None
    keep_order: bool = False  # the questions are not shuffled
    pool: str = ""  # the scenes that name one pool have their questions shuffled among them
    place: str = ""  # the chamber in whose things the questions are found, if they are


class Chamber(_Scene, frozen=True, tag="chamber"):
    """A room is searched until its way out is open."""

    plan: ChamberPlan
    then: str


class Ending(_Scene, frozen=True, tag="ending"):
    """The game is over."""

    won: bool
    results: tuple[Line, ...] = ()


Scene = Menu | Ask | Fork | Chance | DoorScene | Quiz | Chamber | Ending


def ways_of(scene: Scene) -> tuple[Way, ...]:
    """Every way out of a scene, open or not."""
    match scene:
        case Menu() | Ask() | Fork() | Chance():
            return scene.ways
        case DoorScene() | Chamber():
            return (Way(scene.then, "opened"),)
        case Quiz():
            if scene.wrong is None:
                return (Way(scene.then, "answered"),)
            return (Way(scene.then, "right"), Way(scene.wrong, "wrong"))
        case Ending():
            return ()
        case _:
            assert_never(scene)


class Room(Struct, frozen=True, omit_defaults=True, dict=True, weakref=True):
    """Scenes by name, starting at the first. A room never changes once it is made."""

    title: str
    scenes: dict[str, Scene]
    setting: str = DEFAULT_SETTING
    difficulty: Literal[Difficulty, "guess"] | None = None  # at which it was dealt, if it was
    slack: int | None = None  # spare moves or wrong codes in the torch; None when there is no torch
    summary: str = ""
    flags: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    counters: dict[str, Counter] = {}
    marking: Marking = "usual"  # which its questions have, unless they say
    pass_mark: int | None = None  # the percent of its questions that an escape needs
    formulas: dict[str, str] = {}  # for each text whose maths is drawn, that text as TeX

    @cached_property
    def id(self) -> str:
        """A hash of the content, by which games refer to the room."""
        return hashlib.sha256(msgspec.json.encode(self)).hexdigest()[:32]

    @cached_property
    def is_story(self) -> bool:
        """Whether somebody wrote it, so that one player's answers are everybody's."""
        return self.difficulty is None

    @cached_property
    def is_run(self) -> bool:
        """Whether it was dealt as doors, one after another."""
        return self.difficulty is not None and isinstance(self.scenes[self.start], DoorScene)

    @cached_property
    def is_straight(self) -> bool:
        """Whether it runs from scene to scene as written, so that none is met twice."""
        *leading, last = self.scenes.values()
        for scene, following in zip(leading, list(self.scenes)[1:], strict=True):
            if isinstance(scene, Fork):
                is_plain = [(way.to, way.when) for way in scene.ways] == [(following, "")]
            else:
                is_plain = isinstance(scene, Quiz | DoorScene | Chamber) and scene.then == following
            if not is_plain or (isinstance(scene, Quiz) and scene.wrong):
                return False
        return isinstance(last, Ending) and last.won

    @cached_property
    def may_repeat(self) -> bool:
        """Whether a player might come to one of its scenes twice."""
        return self.is_story and not self.is_straight

    @cached_property
    def endings(self) -> dict[str, Ending]:
        """Those that some way leads to, in the order written.

        Conditions are left to the checker, which refuses a room if they shut an ending off.
        """

        def onward(name: str) -> list[str]:
            return [way.to for way in ways_of(self.scenes[name]) if way.to in self.scenes]

        linked = distances([self.start], onward)
        return {n: s for n, s in self.scenes.items() if isinstance(s, Ending) and n in linked}

    @cached_property
    def scored_items(self) -> int:
        """How many doors, locks and questions it has, on all its paths together."""
        return len(self.doors) + self.locks + len(self.questions)

    @cached_property
    def chambers(self) -> list[ChamberPlan]:
        """The plan of every chamber, in the order written."""
        return [scene.plan for scene in self.scenes.values() if isinstance(scene, Chamber)]

    @cached_property
    def locks(self) -> int:
        """How many locks its chambers have."""
        return sum(len(plan.locks) for plan in self.chambers)

    @cached_property
    def start(self) -> str:
        """The name of the first scene."""
        return next(iter(self.scenes))

    @cached_property
    def questions(self) -> list[Question]:
        """Every question, in the order written."""
        return [q for s in self.scenes.values() if isinstance(s, Quiz) for q in s.questions]

    @cached_property
    def question_places(self) -> list[tuple[str, int]]:
        """The scene of each of those, and its index there."""
        quizzes = ((name, s) for name, s in self.scenes.items() if isinstance(s, Quiz))
        return [(name, index) for name, quiz in quizzes for index in range(len(quiz.questions))]

    @property
    def illustrations(self) -> list[Illustration]:
        """Every picture that its author brought, once for each place where it is used."""
        pictures = [scene.picture for scene in self.scenes.values()]
        for question in self.questions:
            pictures += question.illustrations
        for plan in self.chambers:
            pictures += plan.script.illustrations if plan.script else ()
        return [picture for picture in pictures if picture]

    @cached_property
    def worked_out(self) -> dict[str, Any]:
        """A place for what other modules derive from a room, which lasts as long as it does."""
        return {}

    def gives_away(self, other: "Room") -> bool:
        """Whether one story would spoil the other: they are one, or share a question or a lock."""
        return self.id == other.id or not self._fingerprints.isdisjoint(other._fingerprints)

    @cached_property
    def _fingerprints(self) -> frozenset[object]:
        questions = (one for question in self.questions for one in question.fingerprints)
        locks = (
            (words.look, words.inscription, thing.lock)
            for plan in self.chambers
            if plan.script
            for thing, words in zip(plan.things, plan.script.things, strict=True)
            if isinstance(thing.lock, WrittenLock)
        )
        return frozenset((*questions, *locks))

    @cached_property
    def doors(self) -> list[DoorScene]:
        """The plan: every door, in the order written."""
        return [scene for scene in self.scenes.values() if isinstance(scene, DoorScene)]

    @cached_property
    def kinds_of_door(self) -> frozenset[str]:
        """The kinds among those."""
        return frozenset(door.kind for door in self.doors)
