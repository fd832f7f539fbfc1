"""One play of a room. Games are saved, so these shapes are part of the storage format."""

from collections.abc import Callable, Hashable
from enum import Enum, StrEnum
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from escape.rules.chambers.hunt import Hunt
from escape.rules.chambers.state import Act, Latch, Search
from escape.rules.doors.panel import Entry
from escape.rules.doors.puzzle import AnyPuzzle
from escape.rules.doors.visit import STARS_PER_DOOR, Visit
from escape.rules.illustration import Illustration
from escape.rules.marking.rulings import Ruling
from escape.rules.marking.verdicts import Answer, Tally, Verdict, tally
from escape.rules.rooms.conditions import Facts
from escape.rules.rooms.model import Chamber, Ending, Question, Quiz, Room, Scene

Met = TypeVar("Met")


class Call(Enum):
    """The moves that are not answers."""

    HINT = "hint"
    PASS = "pass"
    MORE = "more"  # the next page of a long menu
    GIVE_UP = "give up"
    TIME_UP = "time up"


Move = Entry | Call | Act  # an option, typed text, a touch at a door, a call, or a chamber's act


class Outcome(StrEnum):
    """How a game ended."""

    WON = "won"
    LOST = "lost"
    GAVE_UP = "gave up"
    TIMED_OUT = "timed out"
    LET_OUT = "let out"  # at a winning ending, but below the pass mark


class Terms(Struct, frozen=True, omit_defaults=True):
    """How a mode bends the rules of a game."""

    nudges: int | None = None  # when set, the only hints are this many nudges in all
    # Nothing eliminates or blocks the player: no torch, no losing ending, and every question can
    # be retried.
    forgiving: bool = False
    discreet: bool = False  # others have the same questions, so passing does not show the answer
    hands: int | None = None  # how many the next split lock is dealt to, if not as it began
    first_rules: bool = False  # typed answers are marked as the first release marked them
    pass_mark: int | None = None  # in place of the room's


class Checkpoint(Struct, frozen=True, array_like=True):
    """A decision that a forgiving game can return to."""

    scene: str
    facts: Facts


USUAL_TERMS = Terms()


def question_key(scene: str, index: int) -> str:
    """The key of a question, or of a chamber's lock. A door's is just its scene."""
    return f"{scene}#{index}"


class Asked(Struct, frozen=True, omit_defaults=True, gc=False):
    """A question, and how the player has fared at it."""

    scene: str
    index: int
    order: tuple[int, ...]  # of its options, for this player
    tries: tuple[Answer, ...] = ()
    draft: tuple[int, ...] = ()  # the options ticked or arranged so far
    hints: int = 0
    right: bool = False  # whether any try is, as things stand
    done: bool = False
    verdicts: tuple[Verdict, ...] = ()  # the key's, on each try; the first release saved none
    ruled: tuple[Verdict, ...] = ()  # those that stand instead, after a teacher's ruling
    free_hints: int = 0  # those taken with nothing left to earn, which no regrade charges for
    share: int = 0  # the percent of its first arrangement that was right

    def question(self, room: Room) -> Question:
        """The question itself, which stays in the room."""
        scene = room.scenes[self.scene]
        assert isinstance(scene, Quiz)
        return scene.questions[self.index]

    @property
    def key(self) -> str:
        """What marks and rulings know the question by."""
        return question_key(self.scene, self.index)

    @property
    def by_key(self) -> tuple[Verdict, ...]:
        """The key's verdict on each try."""
        if self.verdicts or not self.tries:
            return self.verdicts
        latest = Verdict.RIGHT if self.right else Verdict.WRONG
        return (*[Verdict.WRONG] * (len(self.tries) - 1), latest)

    @property
    def standing(self) -> tuple[Verdict, ...]:
        """The verdict that stands on each try."""
        return self.ruled or self.by_key

    @property
    def tally(self) -> Tally:
        """What the tries come to."""
        return tally(self.standing)

    @property
    def slips(self) -> int:
        """The wrong answers given."""
        return self.tally.slips

    @property
    def stars_on_offer(self) -> int:
        """What a right answer is still worth. Only the first try scores."""
        return 0 if self.tally.misses else STARS_PER_DOOR - self.hints + self.free_hints

    @property
    def stars(self) -> int:
        """What the question has earned."""
        share = 100 if self.tally.is_right_first_time else self.share
        return max(0, STARS_PER_DOOR * share // 100 - self.hints + self.free_hints)


def _firsts(met: tuple[Met, ...], key: Callable[[Met], Hashable]) -> tuple[Met, ...]:
    first: dict[Hashable, Met] = {}
    for one in met:
        first.setdefault(key(one), one)
    return tuple(first.values())


class Game(Struct, frozen=True):
    """Where a player stands in a room."""

    room: Room
    seed: int  # from which each door's secret is drawn on reaching it
    scene: str
    visits: tuple[Visit, ...] = ()
    lead: tuple[str, ...] = ()  # what happened on the way to this scene
    deed: str = ""  # what the latest press in this scene did
    free_press: bool = False  # that press was no move, and so has no clue
    moves: int = 0
    torch: int | None = None
    outcome: Outcome | None = None
    facts: Facts = {}
    luck: int = 0  # from which random branches are drawn; competitors share it
    draws: dict[str, int] = {}  # how often each random scene has been through
    asked: tuple[Asked, ...] = ()
    queue: tuple[int, ...] = ()  # this scene's questions that are still to come
    paused: bool = False  # for Continue, before entering `scene`
    page: int = 0  # of a long menu
    stops: int = 0  # the times that the player has arrived somewhere
    terms: Terms = USUAL_TERMS
    trail: tuple[Checkpoint, ...] = ()
    returning: bool = False  # to a checkpoint, whose scene has had its effects already
    searches: tuple[Search, ...] = ()
    unranked: bool = False  # it goes on from a lost game, and counts for nothing
    hunt: Hunt | None = None  # in a chamber of questions
    passed_picture: Illustration | None = None  # of the passage that it has paused in
    regraded: tuple[str, ...] = ()  # the questions that a ruling has turned since the last move
    is_ruled: bool = False  # there were rulings at its last move
    rulings: dict[str, Ruling] = {}  # by item. They belong to the challenge, and are not saved here

    @property
    def here(self) -> Scene:
        """The scene that the player is in."""
        return self.room.scenes[self.scene]

    @property
    def asking(self) -> Asked | None:
        """The question in front of the player, if there is one."""
        return self.asked[-1] if self.asked and not self.asked[-1].done else None

    @property
    def search(self) -> Search | None:
        """The chamber that the player is in, if they are in one."""
        return self.searches[-1] if self.searches and not self.searches[-1].is_over else None

    @property
    def latches(self) -> tuple[Latch, ...]:
        """The locks of every chamber so far."""
        return tuple([latch for search in self.searches for latch in search.latches])

    def with_search(self, search: Search, **changes: object) -> "Game":
        """This game with its latest search replaced."""
        return replace(self, searches=(*self.searches[:-1], search), **changes)

    def with_visit(self, visit: Visit, **changes: object) -> "Game":
        """This game with its latest visit replaced."""
        return replace(self, visits=(*self.visits[:-1], visit), **changes)

    def with_asked(self, asked: Asked, **changes: object) -> "Game":
        """This game with its latest question replaced."""
        return replace(self, asked=(*self.asked[:-1], asked), **changes)

    @property
    def visit(self) -> Visit | None:
        """The locked door in front of the player, if there is one."""
        last = self.visits[-1] if self.visits else None
        return None if last is None or last.passed or last.door.is_unlocked() else last

    @property
    def door(self) -> AnyPuzzle | None:
        """The door that is being worked, whether it bars the way or locks a thing in a chamber."""
        visit = self._visit_at_hand
        return visit.door if visit else None

    @property
    def _visit_at_hand(self) -> Visit | None:
        latch = self.search.at_lock if self.search else None
        return latch.visit if latch else self.visit

    @property
    def may_pass(self) -> bool:
        """A question can always be passed. So can a forgiving game's lock, if it is going badly."""
        if asked := self.asking:
            return not asked.right
        if isinstance(scene := self.here, Chamber) and scene.plan.script:
            return False  # a written lock opens only to its key, and its hints lead there
        if not self.terms.forgiving:
            return False
        lock, visit = self.visit or (self.search and self.search.at_lock), self._visit_at_hand
        return bool((lock and not lock.stars_on_offer) or (visit and visit.is_floundering))

    @property
    def ending(self) -> str | None:
        """The ending that the game finished on. One below the pass mark has not been earned."""
        is_told = self.outcome in (Outcome.WON, Outcome.LOST) and not self.paused
        return self.scene if is_told and isinstance(self.here, Ending) else None

    @property
    def without_repeats(self) -> "Game":
        """The game as it is scored, and not to be played on: only a first meeting counts."""
        if not self.room.may_repeat:
            return self
        return replace(
            self,
            visits=_firsts(self.visits, lambda visit: visit.scene),
            asked=_firsts(self.asked, lambda asked: (asked.scene, asked.index)),
            searches=_firsts(self.searches, lambda search: search.scene),
        )

    @property
    def is_at_a_repeat(self) -> bool:
        """Whether a loop has led back to this door, question or chamber, which has no stars now."""
        if not self.room.may_repeat:
            return False
        if asked := self.asking:
            return any(one.key == asked.key for one in self.asked[:-1])
        earlier = self.visits[:-1] if self.visit else self.searches[:-1]
        return any(one.scene == self.scene for one in earlier)

    @property
    def opened(self) -> int:
        """The doors and locks opened so far."""
        doors = sum(visit.door.is_unlocked() for visit in self.visits)
        return doors + sum(latch.is_open for latch in self.latches)

    @property
    def stars(self) -> int:
        """The stars earned so far."""
        scored = self.without_repeats
        return sum([item.stars for item in scored.visits + scored.asked + scored.latches])

    @property
    def possible_stars(self) -> int:
        """The stars that faultless play would have earned."""
        if self.room.is_story:  # its paths differ
            scored = self.without_repeats
            return STARS_PER_DOOR * len(scored.visits + scored.asked + scored.latches)
        return STARS_PER_DOOR * (len(self.room.doors) + self.room.locks)

    @property
    def slips(self) -> int:
        """The slips made so far."""
        return self.slips_at_locks + sum([asked.slips for asked in self.asked])

    @property
    def slips_at_locks(self) -> int:
        """Those of them that were at doors and in chambers."""
        at_doors = sum([len(visit.slips) for visit in self.visits])
        return (
            at_doors + sum([latch.slips for latch in self.latches]) if self.searches else at_doors
        )

    @property
    def hints(self) -> int:
        """The hints taken so far."""
        return sum([item.hints for item in self.visits + self.asked + self.latches])
