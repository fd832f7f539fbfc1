"""One play of a chamber. It is saved with its game, and holds what was dealt and what happened."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from escape.rules.chambers.plan import ClueRef
from escape.rules.chambers.riddle import Deal, Facts
from escape.rules.doors.visit import STARS_PER_DOOR, Visit


class Deed(StrEnum):
    """What a player can do. The values are in buttons already sent, so they never change."""

    LOOK = "look"
    USE = "use"  # on the thing last looked at
    COMBINE = "combine"
    KEY = "key"  # one part of a code
    UNDO = "undo"
    TRY = "try"
    NOTEBOOK = "notes"
    BACK = "back"
    PULL = "pull"  # one step of a lock for two
    HOLD = "hold"  # an item, where the bag is too full to list every pair


class Act(Struct, frozen=True):
    """A move in a chamber, other than typing a code or working a door."""

    deed: Deed
    thing: int = 0  # or a page of the notebook
    names: tuple[str, ...] = ()  # the items, or the key
    round: int = 0  # of the panel that a pull was meant for


class Happening(StrEnum):
    """What the latest move came to."""

    ARRIVED = "arrived"
    NOTHING = "nothing"
    FOUND = "found"  # a first look
    LOOKED = "looked"
    OPENED = "opened"
    MADE = "made"
    HOLDING = "holding"
    WRONG_ITEM = "wrong item"
    WRONG_PAIR = "wrong pair"
    WRONG_CODE = "wrong code"
    SAME_CODE = "same code"
    NEAR_MISS = "near miss"
    TOO_SOON = "too soon"  # a free hint, at a lock that waits on another
    UNSEEN = "unseen"  # a hint that only had to point at something
    RIGHT_STEP = "right step"
    WRONG_STEP = "wrong step"
    OVERTAKEN = "overtaken"  # by somebody else in the crew


class Side(StrEnum):
    """What a player sees of a lock for two."""

    PANEL = "panel"
    PAGE = "page"
    BOTH = "both"  # when nobody else is about


class Viewpoint(Struct, frozen=True, omit_defaults=True, gc=False):
    """Where a player's attention is. All else in a search could be shared with others."""

    news: Happening = Happening.ARRIVED
    names: tuple[str, ...] = ()  # the items or the code in the news
    focus: int | None = None
    reading: bool = False  # the notebook
    side: Side = Side.BOTH
    page: int = 0  # of the notebook


class RelayState(Struct, frozen=True, omit_defaults=True):
    """A lock for two, in its present round. Players are known by their seats."""

    seed: int  # of its later rounds
    round: int
    panel: Facts
    page: Facts
    answer: int
    done: int = 0  # steps
    operator: int | None = None
    saw_panel: tuple[int, ...] = ()
    saw_page: tuple[int, ...] = ()


class Seat(Struct, frozen=True, omit_defaults=True):
    """What is one player's own in a crew."""

    view: Viewpoint = Viewpoint()
    drafts: tuple[str, ...] = ()  # at each lock
    presses: int = 0
    at: float = 0  # of the latest
    # How many of the crew's credits there were at this player's last two presses.
    heard: int = 0
    heard_before: int = 0


class Credit(Struct, frozen=True, array_like=True, gc=False):
    """A thing that gave up what it held, and who made it."""

    thing: int
    seats: tuple[int, ...]


class Latch(Struct, frozen=True, omit_defaults=True):
    """A lock, and how the player has fared at it."""

    thing: int
    face: Facts = Facts()
    clues: tuple[Facts, ...] = ()
    code: str = ""
    visit: Visit | None = None  # at a door
    relay: RelayState | None = None
    is_open: bool = False
    passed: bool = False  # it was opened for a student who had no star left to earn
    draft: str = ""
    wrong: tuple[str, ...] = ()
    near_miss: str = ""  # a code that lacked only the twist, and cost nothing
    hint_step: int = 0
    hints_bought: int = 0
    forfeit: bool = False  # a hint has cost all its stars

    @property
    def has_a_screen(self) -> bool:
        """Whether it is worked by hand, rather than with an item."""
        return bool(self.code or self.visit or self.relay)

    @property
    def deal(self) -> Deal:
        """Its riddle, as this player has it."""
        return Deal(self.face, self.clues)

    @property
    def slips(self) -> int:
        """The wrong codes, or a door's slips."""
        return len(self.visit.slips if self.visit else self.wrong)

    @property
    def hints(self) -> int:
        """The hints paid for."""
        return self.visit.hints if self.visit else self.hints_bought

    @property
    def stars_on_offer(self) -> int:
        """What opening it is still worth."""
        return 0 if self.forfeit else max(0, STARS_PER_DOOR - self.slips - self.hints)

    @property
    def stars(self) -> int:
        """What it has earned."""
        return self.stars_on_offer if self.is_open else 0


class Search(Struct, frozen=True, omit_defaults=True):
    """Where a player stands in a chamber."""

    scene: str
    latches: tuple[Latch, ...]  # the locks that score, in the plan's order
    freed: tuple[int, ...] = ()  # the things opened by an item, whose locks do not score
    seen: tuple[int, ...] = ()
    folded: tuple[int, ...] = ()  # spent things, which have no button any more
    notebook: tuple[ClueRef, ...] = ()
    bag: tuple[str, ...] = ()
    view: Viewpoint = Viewpoint()
    seats: dict[int, Seat] = {}  # in a crew
    credits: tuple[Credit, ...] = ()
    made: tuple[str, ...] = ()  # the items put together so far

    def latch(self, thing: int | None) -> Latch | None:
        """The scoring lock on a thing, if it has one."""
        for latch in self.latches:
            if latch.thing == thing:
                return latch
        return None

    def is_open(self, thing: int) -> bool:
        """Whether a thing that was shut has been opened."""
        latch = self.latch(thing)
        return latch.is_open if latch else thing in self.freed

    @property
    def at_lock(self) -> Latch | None:
        """The lock that the player is working on."""
        latch = None if self.view.reading else self.latch(self.view.focus)
        return latch if latch and not latch.is_open and latch.has_a_screen else None

    @property
    def is_over(self) -> bool:
        """Whether the way out is open."""
        return self.latches[-1].is_open

    def with_latch(self, latch: Latch, **changes: object) -> "Search":
        """This search with one lock replaced."""
        latches = tuple([latch if old.thing == latch.thing else old for old in self.latches])
        return replace(self, latches=latches, **changes)
