"""Choosing clues that leave one answer, and sharing them out."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from msgspec import Struct

Answers = int  # a set of answers, with a bit for each, so that combining clues is one `&`

CLUES_EACH = {2: 2, 3: 2, 4: 1, 5: 1, 6: 1}  # by the number of players
MOST_ALIKE = 2  # clues with the same rule, so that the talk is not a dull list
_SLOWEST = 1.7  # the answers that a clue may leave, as a multiple of an even share
_DEAD_ENDS = 60  # a poor start is cheaper to abandon than to search to the end


class Clue(Struct, frozen=True, array_like=True):
    """One fact about the answer. It is saved, so no kind may change what a rule means."""

    rule: str
    about: tuple[int, ...] = ()
    number: int = 0


Hands = tuple[tuple[Clue, ...], ...]


def pooled(hands: Hands) -> list[Clue]:
    """Everybody's clues, seat by seat."""
    return [clue for hand in hands for clue in hand]


def allowed_by_all(everything: Answers, clues: Iterable[Answers]) -> Answers:
    """The answers that every clue allows."""
    for allows in clues:
        everything &= allows
    return everything


def draw_hands(
    rng: random.Random, everything: Answers, true_clues: Mapping[Clue, Answers], players: int
) -> Hands | None:
    """Equal hands that together leave one answer, or None if a short search finds none.

    No clue can be spared, and without any one hand at least three answers fit.
    """
    each = CLUES_EACH[players]
    offers = rng.sample(list(true_clues.items()), len(true_clues))
    # A hand must be all that bars two wrong answers, so in a hand of two, one each is enough.
    rivals = 2 if each == 1 else 1
    endings = _search((), (), everything, offers, players * each, rivals)
    if (clues := next(filter(None, islice(endings, _DEAD_ENDS)), None)) is None:
        return None
    dealt = rng.sample(clues, len(clues))
    return tuple(tuple(dealt[seat::players]) for seat in range(players))


def _search(
    chosen: tuple[Clue, ...],
    barred: Sequence[Answers],
    left: Answers,
    offers: Sequence[tuple[Clue, Answers]],
    wanted: int,
    rivals: int,
) -> Iterator[tuple[Clue, ...] | None]:
    """Each way to add `wanted` clues, and None at each dead end, so that a caller can give up.

    `barred` has the answers that each chosen clue alone bars, which must number `rivals` or more.
    """
    if not wanted:
        yield chosen
        return
    # Every clue to come needs answers of its own to bar, and the last must leave only one.
    fewest = 1 + rivals * (wanted - 1)
    most = left.bit_count() - rivals if wanted > 1 else 1
    offers = [offer for offer in offers if (left & offer[1]).bit_count() <= most]
    for only in barred:
        offers = [offer for offer in offers if (only & offer[1]).bit_count() >= rivals]
    # A clue that does far less than its share leaves the rest too much to do.
    pace = max(fewest + rivals, _SLOWEST * left.bit_count() ** (1 - 1 / wanted))
    rules = [clue.rule for clue in chosen]
    # Some clue must bar this answer, so only those that do are worth trying next.
    stubborn = _hardest_to_bar(left, [allows for _, allows in offers])
    for clue, allows in [offer for offer in offers if stubborn & ~offer[1]]:
        offers.remove((clue, allows))
        if fewest <= (left & allows).bit_count() <= pace and rules.count(clue.rule) < MOST_ALIKE:
            now_barred = [*(only & allows for only in barred), left & ~allows]
            yield from _search(
                (*chosen, clue), now_barred, left & allows, offers, wanted - 1, rivals
            )
    yield None


def _hardest_to_bar(left: Answers, clues: Sequence[Answers]) -> Answers:
    """A wrong answer that few of the clues bar, or nothing if there is one that none does."""
    once = twice = thrice = 0
    for allows in clues:
        bars = left & ~allows
        thrice |= twice & bars
        twice |= once & bars
        once |= bars
    if (left & ~once).bit_count() > 1:
        return 0
    hardest = once & ~twice or twice & ~thrice or thrice
    return hardest & -hardest
