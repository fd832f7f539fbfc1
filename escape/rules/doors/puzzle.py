"""What our own doors add to `Door`: a state that can be saved, a picture, a solver and hints.

A kind says what it shows (`Face`), what it hides (`Secret`) and what one move is (`Move`).
Only `judge` and `solution` may read the secret. Everything else works from the face and the
tries, which are all that the player has; the contract test holds every kind to that.

The numbered menu is public, so what each option does never changes. The panel is free to.
"""

import random
from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from escape.common.errors import BadInput
from escape.rules.doors.door import Door
from escape.rules.doors.panel import Entry, Glow, Panel, PanelKey, Touch, rows_of
from escape.rules.doors.prose import DoorProse, door_prose
from escape.rules.scenery import DEFAULT_SETTING, SETTINGS
from escape.rules.secret_number import require_int

Face = TypeVar("Face")
Secret = TypeVar("Secret")
Move = TypeVar("Move")

OPEN = 0  # the reply to a move that opens the door; each kind numbers its other replies
_VARIANTS = 60  # divisible by any sensible number of wordings


class Try(Struct, Generic[Move], frozen=True, array_like=True):
    """A move, and the door's reply to it."""

    move: Move
    reply: int


class State(Struct, Generic[Face, Secret, Move], frozen=True, omit_defaults=True):
    """All that there is to a door. It is saved, so its shape is part of the storage format."""

    size: int
    setting: str
    variant: int  # picks the wording; drawn apart from the secret, so it gives nothing away
    face: Face
    secret: Secret
    tries: tuple[Try[Move], ...] = ()
    draft: tuple[int, ...] = ()  # the presses so far of a move that takes several


def numbered(labels: Iterable[str]) -> str:
    """A menu, one option to a line."""
    return "\n".join(f"{number}. {label}" for number, label in enumerate(labels, 1))


class Puzzle(Door, Generic[Face, Secret, Move]):
    """A door that can be saved, drawn, solved and explained."""

    kind: ClassVar[str]  # saved with the state, so it never changes
    title: ClassVar[str]
    state_type: ClassVar[Any]  # State[Face, Secret, Move], for reading a save
    budgets: ClassVar[tuple[int, ...]]  # for size 1, 2, ...
    tries_recalled: ClassVar[int] = 8  # the most lines of its log that are shown
    log_heading: ClassVar[str] = ""  # for a log whose lines do not explain themselves
    keys_across: ClassVar[int] = 5
    is_pictured: ClassVar[bool] = True  # false if the panel shows all that the picture does

    state: State[Face, Secret, Move]

    def __init__(
        self, rng: random.Random | None = None, *, size: int = 1, setting: str = DEFAULT_SETTING
    ) -> None:
        """Deal a locked door, drawing from `rng` if one is given."""
        sizes = self.sizes()
        require_int(size, sizes[0], sizes[-1], f"The size of a {self.kind} door")
        if setting not in SETTINGS:
            raise ValueError(f"The setting must be one of {', '.join(SETTINGS)}, not {setting!r}.")
        rng = rng or random.Random(random.getrandbits(64))
        face, secret = self.deal(rng, size)
        self.state = State(size, setting, rng.randrange(_VARIANTS), face, secret)

    @classmethod
    def restore(cls, state: State[Face, Secret, Move]) -> Self:
        """The door that has this state."""
        door = cls.__new__(cls)
        door.state = state
        return door

    @classmethod
    def prose(cls) -> DoorProse:
        """What this kind says."""
        return door_prose().kinds[cls.kind]

    def copy(self) -> Self:
        """A door that can be tried without disturbing this one."""
        return self.restore(self.state)

    def rewound(self, moves: int) -> Self:
        """This door as it stood after its first `moves` moves."""
        return self.restore(replace(self.state, tries=self.state.tries[:moves], draft=()))

    def before_latest(self) -> Self:
        """This door as it stood before its latest move."""
        return self.rewound(len(self.state.tries) - 1)

    # The seven methods

    def examine_door(self) -> str:
        """Describe the door, with all that the player needs to open it."""
        words = " ".join(filter(None, [self.scenery(), self.rules(), self.prose().menu]))
        return "\n\n".join(filter(None, [words, self.givens()]))

    def menu_options(self) -> str:
        """List the options, one to a line, numbered from 1."""
        return numbered(self.labels())

    def get_menu_max(self) -> int:
        """Return the number of options."""
        return len(self.labels())

    def attempt(self, option: int) -> str:
        """Apply an option and say what the player did. An open door stays open."""
        require_int(option, 1, self.get_menu_max(), "The option")
        return "The door is already open." if self.is_unlocked() else self.press(option)

    def is_unlocked(self) -> bool:
        """Say whether the door is open."""
        tries = self.state.tries
        return bool(tries) and tries[-1].reply == OPEN

    def clue(self) -> str:
        """Say what the latest failed attempt revealed."""
        if self.is_unlocked():
            return "The door is open."
        tries = self.state.tries
        return self.meaning(tries[-1]) if tries else "The door gives nothing away until you try it."

    def success(self) -> str:
        """Congratulate the player on opening the door."""
        return f"{self.opening()} {self.credit()}".rstrip()

    # The rules of a kind

    @classmethod
    def sizes(cls) -> range:
        """The sizes in which this kind is dealt."""
        return range(1, len(cls.budgets) + 1)

    @classmethod
    @abstractmethod
    def deal(cls, rng: random.Random, size: int) -> tuple[Face, Secret]:
        """Draw a puzzle that is locked and can be opened within its budget."""

    @abstractmethod
    def press(self, option: int) -> str:
        """Act on a valid option: `make` a move, or `set_draft` on the way to one."""

    def touch(self, touch: Touch) -> str:
        """Apply a touch and say what the player did. `BadInput` changes nothing."""
        if self.is_unlocked() or self.panel().label_of(touch) is None:
            raise BadInput("That cannot be done here now. Have a look at what changed.")
        return self.respond_to(touch)

    def respond_to(self, touch: Touch) -> str:
        """Act on a touch that the panel offers. A kind whose panel has any says how."""
        raise NotImplementedError

    @abstractmethod
    def judge(self, move: Move) -> int:
        """The reply to making this move now."""

    def make(self, move: Move) -> None:
        """Record a move. This is what burns the torch; drafting is free."""
        tries = (*self.state.tries, Try(move, self.judge(move)))
        self.state = replace(self.state, tries=tries, draft=())

    def has_tried(self, move: Move) -> bool:
        """Whether a move has been made before."""
        return any(tried.move == move for tried in self.state.tries)

    def set_draft(self, draft: Sequence[int]) -> None:
        """Remember the presses of an unfinished move."""
        self.state = replace(self.state, draft=tuple(draft))

    # What the player sees

    @abstractmethod
    def labels(self) -> Sequence[str]:
        """The options, short enough for buttons."""

    def is_ruled_out(self, option: int) -> bool:
        """Whether an option is plainly of no more use."""
        return False

    def panel(self) -> Panel:
        """The controls. Unless a kind has better, they are the menu's options."""
        keys = [
            PanelKey(label, option, not self.is_ruled_out(option))
            for option, label in enumerate(self.labels(), 1)
        ]
        return Panel(rows_of(keys, self.keys_across))

    def scenery(self) -> str:
        """What the door looks like."""
        return self._filled(self._variant(self.prose().scenes))

    def rules(self) -> str:
        """All that a newcomer must be told."""
        return self._filled(self.prose().rules)

    def reminder(self) -> str:
        """The rules, for somebody who has read them."""
        return self._filled(self.prose().reminder)

    def givens(self) -> str:
        """What this deal gives to reason from, if it must stay in sight."""
        return ""

    @abstractmethod
    def picture(self) -> str:
        """The lock as it stands, in emoji."""

    def in_words(self) -> str:
        """What the picture shows, unless the picture or the clues say it already."""
        return ""

    @abstractmethod
    def name(self, move: Move) -> str:
        """A move in a few words, to stand in a list or after a colon."""

    @abstractmethod
    def meaning(self, tried: Try[Move]) -> str:
        """The clue that a failed move gave, as a sentence."""

    def log(self) -> Sequence[str]:
        """A line for each failed move so far."""
        return [f"{self.name(tried.move)} → {self.meaning(tried)}" for tried in self.state.tries]

    def opening(self) -> str:
        """What happens when the door opens."""
        return self._variant(self.prose().openings)

    def was_lucky(self) -> bool:
        """Whether the door opened to a first move that was only a guess."""
        is_first = len(self.state.tries) == 1
        return is_first and self.is_unlocked() and self.rewound(0).moves_needed() > 1

    def credit(self) -> str:
        """What the opening was down to. A last guess between a few cases is neither."""
        if self.was_lucky():
            return door_prose().luck
        is_brisk = self.is_unlocked() and len(self.state.tries) <= self.budget(self.state.size)
        return self.prose().praise if is_brisk and self.before_latest().moves_needed() == 1 else ""

    def details(self) -> Mapping[str, object]:
        """What fills the blanks in this kind's prose."""
        return {}

    def unless_tried(self, move: Move, deed: str) -> str:
        """What setting up a move came to. The panel does not let one be made twice."""
        return door_prose().tried_already if self.has_tried(move) else deed

    def _variant(self, wordings: Sequence[str]) -> str:
        return wordings[self.state.variant % len(wordings)]

    def _filled(self, wording: str) -> str:
        if "{" not in wording:
            return wording
        return wording.format(material=SETTINGS[self.state.setting].material, **self.details())

    # The solver and the tutor

    @classmethod
    def budget(cls, size: int) -> int:
        """The moves in which the solver opens any door of this kind and size."""
        return cls.budgets[size - 1]

    @abstractmethod
    def moves_needed(self) -> int:
        """The fewest further moves that are sure to open this locked door."""

    @abstractmethod
    def best_move(self) -> Move:
        """A move that keeps to `moves_needed`."""

    @abstractmethod
    def inputs(self, move: Move) -> Sequence[Entry]:
        """What to do on the panel, or to type, to make a move from the present draft."""

    def kind_of_slip(self) -> str:
        """Which of the kind's `slips` the latest move was, given that it was one."""
        return next(iter(self.prose().slips))

    def fault(self) -> str:
        """What was wrong with the latest move, given that it was a slip."""
        return self._filled(self.prose().slips[self.kind_of_slip()])

    @abstractmethod
    def nudge(self) -> str:
        """The first hint: how to think about the door now."""

    @abstractmethod
    def proven(self) -> str:
        """The second hint: what the clues so far prove."""

    @abstractmethod
    def reason(self, move: Move) -> str:
        """Why the solver's move is a good one, as a sentence."""

    @abstractmethod
    def solution(self) -> str:
        """The answer, for a game that ended in front of this door."""


class TextPuzzle(Puzzle[Face, Secret, Move]):
    """A door that is answered by typing. Its one option only asks for the text."""

    def labels(self) -> Sequence[str]:
        """The one option."""
        return ("Type an answer",)

    def panel(self) -> Panel:
        """The one key."""
        return Panel((), (PanelKey(self.labels()[0], 1, glow=Glow.BRIGHT),))

    def press(self, option: int) -> str:
        """Change nothing: the move is made by `answer`."""
        return "You get ready to answer."

    def answer(self, text: str) -> str:
        """Apply typed text and say what the player did. `BadInput` changes nothing."""
        return "The door is already open." if self.is_unlocked() else self.enter(text)

    @abstractmethod
    def wanted(self) -> str:
        """The kind of input, in at most 45 characters: "A whole number from 1 to 50"."""

    @abstractmethod
    def enter(self, text: str) -> str:
        """Read the text, `make` its move and say what the player did."""


AnyPuzzle = Puzzle[Any, Any, Any]
