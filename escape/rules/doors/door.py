"""The seven methods that make something a door."""

from abc import ABC, abstractmethod


class Door(ABC):
    """One puzzle. Write these seven methods, and `open_door` can play it."""

    @abstractmethod
    def examine_door(self) -> str:
        """Describe the door."""

    @abstractmethod
    def menu_options(self) -> str:
        """List the options, one to a line, numbered from 1."""

    @abstractmethod
    def get_menu_max(self) -> int:
        """Return the number of options."""

    @abstractmethod
    def attempt(self, option: int) -> str:
        """Apply an option and say what the player did.

        Anything but 1 to `get_menu_max()` is a ValueError, and changes nothing.
        """

    @abstractmethod
    def is_unlocked(self) -> bool:
        """Say whether the door is open."""

    @abstractmethod
    def clue(self) -> str:
        """Say what the latest failed attempt revealed."""

    @abstractmethod
    def success(self) -> str:
        """Congratulate the player on opening the door."""
