"""What guards say of each other, and the reasoning that settles who lies."""

from collections.abc import Iterator, Sequence
from enum import Enum, StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

Liars = tuple[int, ...]  # guards by their place in the line, in rising order
_Cases = int  # a set of possible answers: bit n stands for the answer whose liars are n's bits


class ClaimForm(StrEnum):
    """What a claim says of some guards. The values are saved, so they never change."""

    LIAR = "liar"
    HONEST = "honest"
    BOTH_LIARS = "both-liars"
    BOTH_HONEST = "both-honest"
    SOME_LIAR = "some-liar"
    SOME_HONEST = "some-honest"
    ALIKE = "alike"
    UNLIKE = "unlike"
    ALL_LIARS = "all-liars"
    ONE_LIAR = "one-liar"
    TWO_LIARS = "two-liars"
    THREE_LIARS = "three-liars"


class _FormMeaning(NamedTuple):
    guards: int | None  # how many it names; None if it speaks of them all
    liars: tuple[int, ...]  # the numbers of liars among those that make it true
    wording: str
    with_self: str = ""  # the wording when the second guard named is the speaker


MEANINGS = {
    ClaimForm.LIAR: _FormMeaning(1, (1,), "{0} is a liar"),
    ClaimForm.HONEST: _FormMeaning(1, (0,), "{0} is honest"),
    ClaimForm.BOTH_LIARS: _FormMeaning(
        2, (2,), "{0} and {1} are both liars", "{0} and I are both liars"
    ),
    ClaimForm.BOTH_HONEST: _FormMeaning(2, (0,), "{0} and {1} are both honest"),
    ClaimForm.SOME_LIAR: _FormMeaning(
        2, (1, 2), "{0} or {1} is a liar, maybe both", "{0} is a liar or I am, maybe both"
    ),
    ClaimForm.SOME_HONEST: _FormMeaning(2, (0, 1), "{0} or {1} is honest, maybe both"),
    ClaimForm.ALIKE: _FormMeaning(
        2,
        (0, 2),
        "{0} and {1} are both honest or both liars",
        "{0} and I are both honest or both liars",
    ),
    ClaimForm.UNLIKE: _FormMeaning(
        2, (1,), "Of {0} and {1}, exactly one is a liar", "Of {0} and me, exactly one is a liar"
    ),
    ClaimForm.ALL_LIARS: _FormMeaning(None, (), "We are all liars here"),
    ClaimForm.ONE_LIAR: _FormMeaning(None, (1,), "Exactly one guard here is a liar"),
    ClaimForm.TWO_LIARS: _FormMeaning(None, (2,), "Exactly two guards here are liars"),
    ClaimForm.THREE_LIARS: _FormMeaning(None, (3,), "Exactly three guards here are liars"),
}


class Claim(Struct, frozen=True, array_like=True):
    """What one guard says."""

    form: ClaimForm
    about: tuple[int, ...]

    def holds(self, liars: Liars) -> bool:
        """Whether the words are true when these guards are the liars."""
        found = sum(guard in liars for guard in self.about)
        if self.form is ClaimForm.ALL_LIARS:
            return found == len(self.about)
        return found in MEANINGS[self.form].liars


class Argument(Enum):
    """How one claim settles one more guard, from the easiest way to the hardest."""

    SPEAKER_KNOWN = auto()  # so the words are true or false, which settles a guard they name
    WORDS_KNOWN = auto()  # to be true or false, which settles the speaker
    SUPPOSE_SPEAKER = auto()  # a speaker of one kind could not have said it
    SUPPOSE_OTHER = auto()  # were this guard of one kind, no speaker could have said it


class ArgumentStep(NamedTuple):
    """A link in the chain of reasoning."""

    argument: Argument
    speaker: int
    guard: int
    lies: bool


@lru_cache(maxsize=1024)
def _true_in(guards: int, claim: Claim) -> _Cases:
    return sum(
        claim.holds(tuple(guard for guard in range(guards) if case >> guard & 1)) << case
        for case in range(1 << guards)
    )


def _lies_in(guards: int, guard: int) -> _Cases:
    return _true_in(guards, Claim(ClaimForm.LIAR, (guard,)))


def _open_steps(claims: Sequence[Claim], known: _Cases) -> Iterator[ArgumentStep]:
    """All that a single claim adds to what is known."""
    lying = [_lies_in(len(claims), guard) for guard in range(len(claims))]
    unsettled = [guard for guard, lies in enumerate(lying) if known & lies not in (0, known)]
    for speaker, claim in enumerate(claims):
        true = _true_in(len(claims), claim)
        left = known & (true ^ lying[speaker])
        for guard in unsettled:
            if left & lying[guard] not in (0, left):
                continue
            if speaker not in unsettled:
                argument = Argument.SPEAKER_KNOWN
            elif guard != speaker:
                argument = Argument.SUPPOSE_OTHER
            elif known & true in (0, known):
                argument = Argument.WORDS_KNOWN
            else:
                argument = Argument.SUPPOSE_SPEAKER
            yield ArgumentStep(argument, speaker, guard, bool(left & lying[guard]))


def reasoning(claims: Sequence[Claim]) -> list[ArgumentStep]:
    """The guards that can be settled one claim at a time, taking the easiest step each time."""
    known = (1 << (1 << len(claims))) - 1
    steps = []
    while step := min(_open_steps(claims, known), key=lambda s: s.argument.value, default=None):
        steps.append(step)
        lying = _lies_in(len(claims), step.guard)
        known &= lying if step.lies else ~lying
    return steps
