"""A dial with ten numbers."""

from escape.rules.doors.dial import Dial
from escape.rules.secret_number import DEFAULT_HIGHEST


class ComboDoor(Dial):
    """A door that opens to one number from 1 to 10, and says whether a guess is high or low."""

    kind = "combo"
    title = "The combination door"
    descriptions = (
        "A dial numbered 1 to {highest} is set into the {material} door. One number opens it, "
        "and a keen ear can tell too high from too low.",
        "The {material} door has a combination lock of just one number, from 1 to {highest}. "
        "It grumbles helpfully when you miss.",
    )
    successes = (
        "Tick, tick, click. The tumblers fall, and the door opens. Well dialled!",
        "That is the number! The dial spins free and the door swings wide.",
        "The lock purrs and lets go. You would make a fine safe-cracker!",
    )

    @classmethod
    def sizes(cls) -> range:
        """There is one size."""
        return range(1, 2)

    @classmethod
    def highest(cls, size: int) -> int:
        """Always ten."""
        return DEFAULT_HIGHEST
