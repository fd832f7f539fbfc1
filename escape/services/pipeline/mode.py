"""What differs between ways of playing. A mode is policy only: it never changes a game itself."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping
from enum import Enum, auto
from typing import Any, ClassVar, NamedTuple

from escape.common.actor import Actor
from escape.common.days import day_of
from escape.rules.chambers.crew import Company
from escape.rules.games.record import LoggedMove, Record, Result
from escape.rules.games.state import Game, Move
from escape.rules.rooms.origins import Origin
from escape.screens.model import Screen

Reachable = Callable[[int], bool]  # whether a server's people can reach the bot just now
Sections = Mapping[str, list[Any]]


class Use(Enum):
    """What somebody wants a story for."""

    PLAY = auto()  # a game or a debrief that shows its answers
    RACE = auto()  # a game that keeps them back
    EXAM = auto()  # a game that is marked
    READ = auto()  # its file, its flowchart, or a challenge's panel that shows its key
    PRACTICE = auto()  # some of its questions, which the mode holds back one by one


class Hold(NamedTuple):
    """A story that is shut for now, with any that shares its name or a question."""

    room: str
    name: str | None
    notice: str


class Mode(ABC):
    """Who may do what, who sees what, and what must be remembered or forgotten."""

    name: ClassVar[str]  # saved with each game and board, so it never changes
    use: ClassVar[Use] = Use.PLAY
    may_give_up: ClassVar[bool] = False  # a player may, if only with another's agreement
    sets_bests: ClassVar[bool] = False  # its stars and time are one player's, on the usual terms

    # A game

    @abstractmethod
    def admit(self, record: Record, actor: Actor) -> None:
        """Raise `Refusal` unless this person may see this game."""

    @abstractmethod
    def screen(self, record: Record, actor: Actor) -> Screen:
        """The game as this person sees it."""

    def admit_move(self, record: Record, actor: Actor) -> None:
        """Raise `Refusal` unless this person, who is admitted, may move now."""

    def admit_to_debrief(self, record: Record, actor: Actor) -> None:
        """Raise `Refusal` if it is too soon for this person, who is admitted, to see answers."""

    def is_waiting(self, record: Record, actor: Actor) -> bool:
        """Whether this person's presses should only redraw for now."""
        return False

    def is_overdue(self, record: Record, actor: Actor) -> bool:
        """Whether a game should have been stopped, and has only not had its turn yet."""
        return False

    def company(self, record: Record, actor: Actor) -> Company | None:
        """This person's seat and their mates', if the game is searched by a crew."""
        return None

    def standing(self, record: Record) -> Game:
        """The game on the terms and under the rulings that hold now."""
        return record.game

    def puts_to_others(self, record: Record, move: Move, actor: Actor) -> bool:
        """Whether a move must wait for another player's agreement, which has now been asked for."""
        return False

    def too_late(self, record: Record, actor: Actor) -> Screen:
        """The answer to a press from an earlier turn."""
        return self.screen(record, actor)

    def moved(self, before: Record, after: Record, move: LoggedMove, actor: Actor | None) -> None:
        """Save what follows from a move, in its transaction. With no actor, the mode made it."""

    # Results

    @abstractmethod
    def players(self, record: Record) -> Collection[int]:
        """The people whose game this is."""

    def results(self, record: Record, actor: Actor | None) -> Iterable[Result]:
        """What a game that has just ended counts as."""
        players = self.players(record) if record.game.moves else ()
        return [Result(player, self.name, day_of(record.touched_at)) for player in players]

    def origin(self, record: Record) -> Origin | None:
        """What was asked for. Without a story here, no ending is kept."""
        return record.origin

    # Held rooms

    def holds(self, actor: Actor, server: int | None, use: Use) -> Iterable[Hold]:
        """The stories that this person may not put to this use in this server."""
        return ()

    # Personal data. Games that a user owns, and results, are found without the mode's help.

    def shared_games(self, user: int) -> Collection[int]:
        """The games that may hold a user's moves without being theirs alone."""
        return ()

    def export(self, user: int) -> Sections:
        """Whatever else is kept about a user, as JSON. Damaged data is named, and stops nothing."""
        return {}

    def forget(self, user: int) -> None:
        """Let go of a user in the transaction that deletes their data, giving no second try."""

    # Clocks and boards

    def tick(self, reachable: Reachable) -> bool:
        """Act on a slice of the timers that have run out. True if there may be more.

        Those of a server that is cut off stand still.
        """
        return False

    def do_chores(self) -> bool:
        """Do one short slice of any big job that is left. True if there may be more."""
        return False

    def board(self, board: int) -> Screen:
        """A public message that this mode has asked `Boards` to keep up to date."""
        raise NotImplementedError(f"The {self.name} mode has no boards.")
