"""Slowing down one person who floods the bot with commands. Moves are never limited."""

import math

from escape.common.errors import Refusal
from escape.common.wording import count

BURST = 20
SECONDS_EACH = 2.0


class FloodGate:
    """Allows each user a burst of commands, then a steady trickle."""

    def __init__(self) -> None:
        self._clear_at: dict[int, float] = {}  # when each user's whole burst is theirs again

    def admit(self, user: int, now: float) -> None:
        """Count a command, or raise `Refusal`. A refused command does not add to the wait."""
        clear_at = max(now, self._clear_at.get(user, now)) + SECONDS_EACH
        if (wait := clear_at - now - BURST * SECONDS_EACH) > 0:
            raise Refusal(
                f"That is a lot of commands. Try again in {count(math.ceil(wait), 'second')}. "
                "Your buttons still work."
            )
        self._clear_at[user] = clear_at

    def forget_quiet(self, now: float) -> None:
        """Drop the users who owe nothing."""
        self._clear_at = {user: at for user, at in self._clear_at.items() if at > now}

    def retime(self, seconds: float) -> None:
        """Follow a step of the clock."""
        self._clear_at = {user: at + seconds for user, at in self._clear_at.items()}
