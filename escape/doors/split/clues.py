"""Choosing clues that leave one answer, sharing them out, and reasoning from them."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from msgspec import Struct

Answers = int  # a set of answers, with a bit for each, so that combining clues is one `&`

CLUES_EACH = {2: 2, 3: 2, 4: 1, 5: 1, 6: 1}  # by the number of players
MOST_ALIKE = 2  # clues with the same rule, so that the talk is not a dull list
_DRAWN_PER_RULE = 5  # so that a rule with many clues does not crowd out the rest
_BRANCHES = 2  # a poor start is cheaper to abandon than to search to the end


class Clue(Struct, frozen=True, array_like=True):
    """One fact about the answer. It is saved, so no kind may change what a rule means."""

    rule: str
    about: tuple[int, ...] = ()
    number: int = 0


Hands = tuple[tuple[Clue, ...], ...]


class Step(NamedTuple):
    """Some clues, by index, settle one part of the answer, given the steps before."""

    part: int
    grounds: tuple[int, ...]


class _Offer(NamedTuple):
    clue: Clue
    allows: Answers


def allowed_by_all(everything: Answers, clues: Iterable[Answers]) -> Answers:
    """The answers that every clue allows."""
    for allows in clues:
        everything &= allows
    return everything


def draw_hands(
    rng: random.Random, everything: Answers, true_clues: Mapping[Clue, Answers], players: int
) -> Iterator[Hands]:
    """A few ways, perhaps none, to give out clues that together leave one answer.

    No clue can be spared, and without any one hand at least three answers fit.
    """
    each = CLUES_EACH[players]
    drawn: Counter[str] = Counter()
    offers = []
    for clue in rng.sample(list(true_clues), len(true_clues)):
        if drawn[clue.rule] < _DRAWN_PER_RULE:
            drawn[clue.rule] += 1
            offers.append(_Offer(clue, true_clues[clue]))
    rng.shuffle(offers)
    # A hand must be all that bars two wrong answers, so in a hand of two, one each is enough.
    rivals = 2 if each == 1 else 1
    for clues in _complete((), (), everything, offers, players * each, rivals):
        dealt = rng.sample(clues, len(clues))
        yield tuple(tuple(dealt[seat::players]) for seat in range(players))


def _complete(
    chosen: tuple[Clue, ...],
    barred: Sequence[Answers],
    left: Answers,
    offers: Sequence[_Offer],
    wanted: int,
    rivals: int,
) -> Iterator[tuple[Clue, ...]]:
    """Ways to add `wanted` clues. `barred` has the answers that each chosen clue alone bars."""
    size = left.bit_count()
    rules = [clue.rule for clue in chosen]
    if wanted == 1:
        offers = [offer for offer in offers if (left & offer.allows).bit_count() == 1]
    offers = [
        offer
        for offer in offers
        if (left & offer.allows).bit_count() <= size - rivals
        and rules.count(offer.clue.rule) < MOST_ALIKE
    ]
    for only in barred:
        offers = [offer for offer in offers if (only & offer.allows).bit_count() >= rivals]
    if wanted == 1:
        yield from ((*chosen, offer.clue) for offer in offers[:1])
        return
    # Leave work for every clue to come, but do about a fair share of it.
    fewest = 1 + rivals * (wanted - 1)
    most = max(fewest + rivals, 1.5 * size ** (1 - 1 / wanted))
    paced = (offer for offer in offers if fewest <= (left & offer.allows).bit_count() <= most)
    for clue, allows in islice(paced, _BRANCHES):
        now_barred = [*(only & allows for only in barred), left & ~allows]
        yield from _complete((*chosen, clue), now_barred, left & allows, offers, wanted - 1, rivals)


def reason_out(
    everything: Answers, clues: Sequence[Answers], parts: Sequence[Answers], at_once: int
) -> list[Step] | None:
    """Steps that settle the answer, taking the easiest each time.

    Each of `parts` holds the answers that are right in that part. None if somebody who weighs
    only `at_once` clues together would get stuck.
    """
    groups = [
        (grounds, allowed_by_all(everything, (clues[index] for index in grounds)))
        for size in range(1, at_once + 1)
        for grounds in combinations(range(len(clues)), size)
    ]
    left, steps = everything, []
    while left.bit_count() > 1:
        mistakes = [(part, wrong) for part, right in enumerate(parts) if (wrong := left & ~right)]
        open_steps = (
            Step(part, grounds)
            for grounds, allows in groups
            for part, wrong in mistakes
            if not allows & wrong
        )
        if (step := next(open_steps, None)) is None:
            return None
        steps.append(step)
        left &= parts[step.part]
    return steps
