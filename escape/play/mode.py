"""What differs between ways of playing. A mode is policy only: it never changes a game itself."""

from abc import ABC, abstractmethod
from typing import ClassVar

from escape.actor import Actor
from escape.screens.model import Screen
from escape.storage.games import Record


class Mode(ABC):
    """Who may move, who sees what, and what follows from a move."""

    name: ClassVar[str]  # saved with each game, so it never changes

    @abstractmethod
    def admit(self, record: Record, actor: Actor) -> None:
        """Raise `Refusal` unless this person may press this game's buttons."""

    @abstractmethod
    def screen(self, record: Record, actor: Actor) -> Screen:
        """The game as this person sees it."""

    def moved(self, before: Record, after: Record, actor: Actor) -> None:  # noqa: B027
        """Save whatever follows from a move, in the move's own transaction."""

    def admit_to_debrief(self, record: Record, actor: Actor) -> None:
        """Raise `Refusal` unless this person may go over this finished game."""
        self.admit(record, actor)

    def forget(self, user: int) -> None:  # noqa: B027
        """Prepare for a user's data to be deleted, in the same transaction."""
