"""One play of a room. Games are saved, so these shapes are part of the storage format."""

from enum import Enum, StrEnum

from msgspec import Struct
from msgspec.structs import replace

from escape.rules.chambers.state import Act, Latch, Search
from escape.rules.doors.visit import STARS_PER_DOOR, Visit
from escape.rules.rooms.conditions import Facts
from escape.rules.rooms.model import Chamber, Question, Quiz, Room, Scene
from escape.rules.rooms.questions import Answer


class Call(Enum):
    """The moves that are not answers."""

    HINT = "hint"
    PASS = "pass"
    MORE = "more"  # the next page of a long menu
    GIVE_UP = "give up"
    TIME_UP = "time up"


Move = int | str | Call | Act  # an option, typed text, a call, or an act in a chamber


class Outcome(StrEnum):
    """How a game ended."""

    WON = "won"
    LOST = "lost"
    GAVE_UP = "gave up"
    TIMED_OUT = "timed out"


class Terms(Struct, frozen=True, omit_defaults=True):
    """How a mode bends the rules of a game."""

    nudges: int | None = None  # when set, the only hints are this many nudges in all
    # Nothing eliminates or blocks the player: no torch, no losing ending, and every question can
    # be retried.
    forgiving: bool = False
    discreet: bool = False  # others have the same questions, so passing does not show the answer
    hands: int | None = None  # how many the next split lock is dealt to, if not as it began


class Checkpoint(Struct, frozen=True, array_like=True):
    """A decision that a forgiving game can return to."""

    scene: str
    facts: Facts


USUAL_TERMS = Terms()


class Asked(Struct, frozen=True, omit_defaults=True):
    """A question, and how the player has fared at it."""

    scene: str
    index: int
    order: tuple[int, ...]  # of its options, for this player
    tries: tuple[Answer, ...] = ()
    draft: tuple[int, ...] = ()  # the options ticked, where several are required
    hints: int = 0
    right: bool = False  # whether the latest try was
    done: bool = False

    def question(self, room: Room) -> Question:
        """The question itself, which stays in the room."""
        scene = room.scenes[self.scene]
        assert isinstance(scene, Quiz)
        return scene.questions[self.index]

    @property
    def slips(self) -> int:
        """The wrong answers given."""
        return len(self.tries) - self.right

    @property
    def stars_on_offer(self) -> int:
        """What a right answer is still worth. Only the first try scores."""
        return 0 if self.slips else STARS_PER_DOOR - self.hints

    @property
    def stars(self) -> int:
        """What the question has earned."""
        return self.stars_on_offer if self.right else 0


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
    def may_pass(self) -> bool:
        """A question can always be passed. So can a forgiving game's lock that has no star left."""
        if isinstance(scene := self.here, Chamber) and scene.plan.script:
            return False  # a written lock opens only to its key, and its hints lead there
        lock = self.visit or (self.search and self.search.at_lock)
        return bool(self.asking or (lock and self.terms.forgiving and not lock.stars_on_offer))

    @property
    def opened(self) -> int:
        """The doors and locks opened so far."""
        doors = sum(visit.door.is_unlocked() for visit in self.visits)
        return doors + sum(latch.is_open for latch in self.latches)

    @property
    def stars(self) -> int:
        """The stars earned so far."""
        return sum([item.stars for item in self.visits + self.asked + self.latches])

    @property
    def possible_stars(self) -> int:
        """The stars that faultless play would have earned."""
        if self.room.is_story:  # its paths differ
            return STARS_PER_DOOR * len(self.visits + self.asked + self.latches)
        return STARS_PER_DOOR * (len(self.room.doors) + self.room.locks)

    @property
    def slips(self) -> int:
        """The slips made so far."""
        return sum(
            [len(v.slips) for v in self.visits] + [item.slips for item in self.asked + self.latches]
        )

    @property
    def hints(self) -> int:
        """The hints taken so far."""
        return sum([item.hints for item in self.visits + self.asked + self.latches])
