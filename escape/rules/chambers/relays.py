"""Locks that take two: one player works a panel, and another reads its instructions.

Both change at every step, so each step takes an exchange of its own.
"""

import random
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache, cached_property
from typing import ClassVar

from msgspec import Struct

from escape.rules.chambers.figures import Grid
from escape.rules.chambers.riddle import Facts
from escape.rules.data_files import read_prose

STEPS = 3


class RelayProse(Struct, frozen=True, forbid_unknown_fields=True):
    """A kind's words."""

    panel: str
    page: str
    words: dict[str, tuple[str, ...]]


class Relay(ABC):
    """A kind of lock for two. Facts hold places in its word lists."""

    kind: ClassVar[str]  # saved, so it never changes

    @cached_property
    def prose(self) -> RelayProse:
        """Its words."""
        return read_prose(__package__, "relays", dict[str, RelayProse])[self.kind]

    def _named(self, words: str, places: Sequence[int]) -> list[str]:
        return [self.prose.words[words][place] for place in places]

    @abstractmethod
    def draw_panel(self, rng: random.Random) -> Facts:
        """What the operator sees. It is drawn apart from the page, and tells nothing of it."""

    @abstractmethod
    def draw_page(self, rng: random.Random) -> Facts:
        """What the reader sees."""

    @abstractmethod
    def answer(self, panel: Facts, page: Facts) -> int:
        """The place of the right key."""

    @abstractmethod
    def keys(self, panel: Facts) -> Sequence[str]:
        """The operator's buttons."""

    @abstractmethod
    def panel_text(self, panel: Facts) -> str:
        """The panel in words."""

    @abstractmethod
    def page_text(self, page: Facts) -> tuple[str, Grid | None]:
        """The instructions in words, with any table."""


class Pecking(Relay):
    """The panel has four beasts, and the page says which of all eight outranks which."""

    kind = "pecking"

    def draw_panel(self, rng: random.Random) -> Facts:
        return Facts(tuple(rng.sample(range(8), 4)))

    def draw_page(self, rng: random.Random) -> Facts:
        return Facts((rng.randrange(4), *rng.sample(range(8), 8)))

    def answer(self, panel: Facts, page: Facts) -> int:
        wanted, *order = page.numbers
        return panel.numbers.index(sorted(panel.numbers, key=order.index)[wanted])

    def keys(self, panel: Facts) -> Sequence[str]:
        return self._named("beasts", panel.numbers)

    def panel_text(self, panel: Facts) -> str:
        return self.prose.panel.format(beasts=", ".join(self.keys(panel)))

    def page_text(self, page: Facts) -> tuple[str, Grid | None]:
        wanted, *order = page.numbers
        ranking, place = ", ".join(self._named("beasts", order)), self.prose.words["places"][wanted]
        return self.prose.page.format(ranking=ranking, place=place), None


class Cords(Relay):
    """The panel has a row of cords and a sign, and the page has a rule for each sign."""

    kind = "cords"

    def draw_panel(self, rng: random.Random) -> Facts:
        return Facts((rng.randrange(4), *rng.sample(range(5), 5)))

    def draw_page(self, rng: random.Random) -> Facts:
        return Facts(tuple(rng.sample(range(10), 4)))  # twice a colour, plus one for its right

    def answer(self, panel: Facts, page: Facts) -> int:
        sign, *row = panel.numbers
        colour, rightwards = divmod(page.numbers[sign], 2)
        return (row.index(colour) + (1 if rightwards else -1)) % len(row)

    def keys(self, panel: Facts) -> Sequence[str]:
        return self._named("colours", panel.numbers[1:])

    def panel_text(self, panel: Facts) -> str:
        sign = self.prose.words["signs"][panel.numbers[0]]
        return self.prose.panel.format(sign=sign, cords=", ".join(self.keys(panel)))

    def page_text(self, page: Facts) -> tuple[str, Grid | None]:
        words = self.prose.words
        rules = (
            words["rules"][rule % 2].format(sign=sign, colour=words["colours"][rule // 2])
            for sign, rule in zip(words["signs"], page.numbers, strict=True)
        )
        return self.prose.page.format(rules="\n".join(rules)), None


class Gauges(Relay):
    """The panel has two needles, and the page has a valve for each pair of readings."""

    kind = "gauges"

    def draw_panel(self, rng: random.Random) -> Facts:
        return Facts((rng.randrange(4), rng.randrange(4)))

    def draw_page(self, rng: random.Random) -> Facts:
        return Facts(tuple(valve for _ in range(4) for valve in rng.sample(range(4), 4)))

    def answer(self, panel: Facts, page: Facts) -> int:
        weather, level = panel.numbers
        return page.numbers[4 * weather + level]

    def keys(self, panel: Facts) -> Sequence[str]:
        return [self.prose.words["keys"][0].format(valve=v) for v in self.prose.words["valves"]]

    def panel_text(self, panel: Facts) -> str:
        weather, level = panel.numbers
        return self.prose.panel.format(
            weather=self.prose.words["weathers"][weather], level=level + 1
        )

    def page_text(self, page: Facts) -> tuple[str, Grid | None]:
        rows = [
            (weather, *self._named("valves", page.numbers[4 * row : 4 * row + 4]))
            for row, weather in enumerate(self.prose.words["weathers"])
        ]
        return self.prose.page, Grid((("", "1", "2", "3", "4"), *rows))


@cache
def relays() -> dict[str, Relay]:
    """Each kind, by name."""
    return {relay.kind: relay for relay in (Pecking(), Cords(), Gauges())}
