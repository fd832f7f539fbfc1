"""What differs between ways of playing. A mode is policy only: it never changes a game itself."""

from abc import ABC, abstractmethod
from typing import ClassVar

from escape.common.actor import Actor
from escape.rules.games.record import LoggedMove, Record
from escape.screens.model import Screen


class Mode(ABC):
    """Who may move, who sees what, and what follows from a move."""

    name: ClassVar[str]  # saved with each game, so it never changes

    @abstractmethod
    def admit(self, record: Record, actor: Actor) -> None:
        """Raise `Refusal` unless this person may press this game's buttons."""

    @abstractmethod
    def screen(self, record: Record, actor: Actor) -> Screen:
        """The game as this person sees it."""

    def admit_move(self, record: Record, actor: Actor) -> None:
        """Raise `Refusal` unless this person, who is admitted, may move now."""

    def on_hold(self, record: Record, actor: Actor) -> bool:
        """Whether this person's presses should only redraw for now."""
        return False

    def too_late(self, record: Record, actor: Actor) -> Screen:
        """The answer to a press from an earlier turn."""
        return self.screen(record, actor)

    def moved(self, before: Record, after: Record, move: LoggedMove, actor: Actor | None) -> None:
        """Save what follows from a move, in its transaction. With no actor, the mode made it."""

    def admit_to_debrief(self, record: Record, actor: Actor) -> None:
        """Raise `Refusal` unless this person may go over this finished game."""
        self.admit(record, actor)
