"""A dial with ten numbers."""

from escape.rules.doors.dial import Dial
from escape.rules.secret_number import DEFAULT_HIGHEST


class ComboDoor(Dial):
    """A door that opens to one number from 1 to 10, and says whether a guess is high or low."""

    kind = "combo"
    title = "The combination door"

    @classmethod
    def sizes(cls) -> range:
        """There is one size."""
        return range(1, 2)

    @classmethod
    def highest(cls, size: int) -> int:
        """Always ten."""
        return DEFAULT_HIGHEST
