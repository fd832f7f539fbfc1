"""Find the heavy coin with a balance."""

import random
from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from escape.common.wording import count, series
from escape.rules.doors.panel import TRY, Gesture, Glow, Panel, PanelKey, Picker, Touch
from escape.rules.doors.puzzle import OPEN, Puzzle, State, Try

Coins = tuple[int, ...]

# Halving keeps to the budget with 7 coins. With 9 or 16 it takes thirds.
COINS = (7, 9, 16)
MOST_LISTED = 6  # coins in a sentence
LEFT_SINKS, RIGHT_SINKS, LEVEL, GENUINE = 1, 2, 3, 4
MEANINGS = {
    LEFT_SINKS: "The left pan is heavier.",
    RIGHT_SINKS: "The right pan is heavier.",
    LEVEL: "The pans balance.",
    GENUINE: "That coin is real.",
}
BRIEFLY = {LEFT_SINKS: "left heavier", RIGHT_SINKS: "right heavier", LEVEL: "level"}


class Pans(Struct, frozen=True, array_like=True):
    """A weighing. One coin with nothing against it is an offer to the door."""

    left: Coins
    right: Coins = ()


def _listed(coins: Sequence[int]) -> str:
    return ", ".join(map(str, coins))


def _in_runs(coins: Sequence[int]) -> str:
    """`1–5, 8, 9`."""
    runs = [
        [coin for _, coin in run] for _, run in groupby(enumerate(coins), lambda p: p[1] - p[0])
    ]
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 2 else _listed(run) for run in runs)


class ScalesDoor(Puzzle[int, int, Pans]):
    """One heavy fake among as many coins as the face says.

    The draft holds the coins on the scales, with those on the left pan negated.
    """

    kind = "scales"
    title = "The heavy coin"
    state_type = State[int, int, Pans]
    budgets = (3, 3, 4)  # the weighings, and then the offer
    tries_recalled = 6
    is_pictured = False

    @classmethod
    def deal(cls, rng: random.Random, size: int) -> tuple[int, int]:
        """Draw the fake."""
        return COINS[size - 1], rng.randint(1, COINS[size - 1])

    def details(self) -> dict[str, object]:
        """The coins, and how many weighings they take."""
        weighings = {2: "Two", 3: "Three"}[self.budget(self.state.size) - 1]
        return {"coins": self.state.face, "weighings": weighings}

    @property
    def _coins(self) -> range:
        return range(1, self.state.face + 1)

    @property
    def _actions(self) -> range:
        """The options for Weigh, Offer and Clear."""
        return range(self.state.face + 1, self.state.face + 4)

    def _loaded(self) -> Pans:
        draft = sorted(self.state.draft, key=abs)
        return Pans(tuple(-c for c in draft if c < 0), tuple(c for c in draft if c > 0))

    def labels(self) -> Sequence[str]:
        """The coins, each marked with where it is, and then the actions."""
        pans = self._loaded()
        marks = dict.fromkeys(pans.left, "⬅️") | dict.fromkeys(pans.right, "➡️")
        return [*(f"{marks.get(c, '🪙')} {c}" for c in self._coins), "Weigh", "Offer", "Clear"]

    def panel(self) -> Panel:
        """A list for each pan, and one of the coins that have not been offered."""
        pans = self._loaded()
        offered = [tried.move.left[0] for tried in self.state.tries if not tried.move.right]
        offers = tuple((coin, f"Offer coin {coin}") for coin in self._coins if coin not in offered)
        may_weigh = bool(pans.left) and len(pans.left) == len(pans.right)
        may_weigh = may_weigh and not self.has_tried(pans)
        return Panel(
            (
                self._pan("⬅️", "Load the left pan…", Gesture.LEFT, pans.left, pans.right),
                self._pan("➡️", "Load the right pan…", Gesture.RIGHT, pans.right, pans.left),
                Picker("Offer the fake…", Gesture.OFFER, offers),
            ),
            (PanelKey("Weigh", TRY, may_weigh, Glow.BRIGHT),),
        )

    def _pan(self, icon: str, label: str, gesture: Gesture, held: Coins, opposite: Coins) -> Picker:
        coins = tuple((coin, f"{icon} {coin}") for coin in self._coins if coin not in opposite)
        # The menu can put one coin more than half on a pan.
        return Picker(label, gesture, coins, held, max(self.state.face // 2, len(held)))

    def respond_to(self, touch: Touch) -> str:
        """Load a pan afresh, weigh, or offer a coin."""
        if touch == TRY:
            return self._weigh()
        if touch.gesture is Gesture.OFFER:
            self.set_draft(touch.things)
            return self._offer()
        pans, is_left = self._loaded(), touch.gesture is Gesture.LEFT
        left, right = (touch.things, pans.right) if is_left else (pans.left, touch.things)
        self.set_draft([*(-coin for coin in left), *right])
        if left and right and len(left) != len(right):
            return "Each pan needs the same number of coins."
        deed = f"You {'load' if touch.things else 'empty'} the {touch.gesture} pan."
        return self.unless_tried(self._loaded(), deed) if left and right else deed

    def press(self, option: int) -> str:
        """Move a coin, which is free, or take an action."""
        if option in self._coins:
            return self._move_coin(option)
        return (self._weigh, self._offer, self._clear)[self._actions.index(option)]()

    def _move_coin(self, coin: int) -> str:
        draft, pans = self.state.draft, self._loaded()
        if coin in pans.left + pans.right:
            self.set_draft([other for other in draft if abs(other) != coin])
            return f"You take coin {coin} off the scales."
        goes_left = len(pans.left) <= len(pans.right)
        self.set_draft((*draft, -coin if goes_left else coin))
        return f"You put coin {coin} on the {'left' if goes_left else 'right'} pan."

    def _weigh(self) -> str:
        pans = self._loaded()
        if not self.state.draft:
            return "The pans are empty. Press some coins first."
        if len(pans.left) != len(pans.right):
            return "Each pan needs the same number of coins. Add one, or press one to take it off."
        self.make(pans)
        return f"You weigh {_listed(pans.left)} against {_listed(pans.right)}."

    def _offer(self) -> str:
        draft = self.state.draft
        if not draft:
            return "Press the coin that you think is fake, then Offer."
        if len(draft) > 1:
            return "The door takes only one coin. Press Clear, then the fake, then Offer."
        coin = abs(draft[0])
        self.make(Pans((coin,)))
        return f"You offer coin {coin} to the door."

    def _clear(self) -> str:
        if not self.state.draft:
            return "The pans are already empty."
        self.set_draft(())
        return "You empty the pans."

    def inputs(self, move: Pans) -> Sequence[Touch]:
        """Load each pan that is not right yet, once its coins are off the other."""
        if not move.right:
            return (Touch(Gesture.OFFER, move.left),)
        pans, touches = self._loaded(), []
        is_in_the_way = not set(move.left).isdisjoint(pans.right)
        if is_in_the_way:
            touches.append(Touch(Gesture.RIGHT))
        if pans.left != move.left:
            touches.append(Touch(Gesture.LEFT, move.left))
        if pans.right != move.right:
            touches.append(Touch(Gesture.RIGHT, move.right))
        return (*touches, TRY)

    def judge(self, move: Pans) -> int:
        """The pan with the fake sinks, and the door accepts only the fake."""
        fake = self.state.secret
        if not move.right:
            return OPEN if fake in move.left else GENUINE
        if fake in move.left:
            return LEFT_SINKS
        return RIGHT_SINKS if fake in move.right else LEVEL

    def picture(self) -> str:
        """What is on each pan."""
        pans = self._loaded()
        return (
            f"⬅️ Left pan: {_listed(pans.left) or 'empty'}\n"
            f"➡️ Right pan: {_listed(pans.right) or 'empty'}"
        )

    def in_words(self) -> str:
        """The same, once there is anything on them."""
        pans = self._loaded()
        left, right = _listed(pans.left) or "empty", _listed(pans.right) or "empty"
        return f"Left: {left}. Right: {right}." if self.state.draft else ""

    def log(self) -> list[str]:
        """A short line for each weighing, and one for all the offers."""
        tries = self.state.tries
        lines = [
            f"{_in_runs(t.move.left)} against {_in_runs(t.move.right)} → {BRIEFLY[t.reply]}"
            for t in tries
            if t.move.right
        ]
        offered = sorted({tried.move.left[0] for tried in tries if not tried.move.right})
        return [*lines, f"Offered, and real: {_in_runs(offered)}"] if offered else lines

    def name(self, move: Pans) -> str:
        """The weighing with its left pan first, or the offer."""
        if move.right:
            return f"Weigh {_listed(move.left)} against {_listed(move.right)}"
        return f"Offer coin {move.left[0]}"

    def meaning(self, tried: Try[Pans]) -> str:
        """What the scales or the door did."""
        return MEANINGS[tried.reply]

    def _suspects(self) -> list[int]:
        suspects = set(self._coins)
        for tried in self.state.tries:
            if tried.reply == LEFT_SINKS:
                suspects.intersection_update(tried.move.left)
            elif tried.reply == RIGHT_SINKS:
                suspects.intersection_update(tried.move.right)
            else:
                suspects.difference_update(tried.move.left, tried.move.right)
        return sorted(suspects)

    def moves_needed(self) -> int:
        """A weighing has three results, so at best it leaves a third. The offer comes last."""
        suspects, weighings = len(self._suspects()), 0
        while 3**weighings < suspects:
            weighings += 1
        return weighings + 1

    def best_move(self) -> Pans:
        """A third of the suspects on each pan."""
        suspects = self._suspects()
        if len(suspects) == 1:
            return Pans((suspects[0],))
        each = round(len(suspects) / 3)
        return Pans(tuple(suspects[:each]), tuple(suspects[each : 2 * each]))

    def kind_of_slip(self) -> str:
        """What was known before the move, beside what is known now."""
        move, suspects = self.state.tries[-1].move, self.before_latest()._suspects()
        if not move.right:
            return "hasty" if move.left[0] in suspects else "real"
        if len(suspects) == 1:
            return "needless"
        return "idle" if suspects == self._suspects() else "lopsided"

    def nudge(self) -> str:
        """Point at the coins that stay off the scales, and at what the last result means."""
        if not self.state.tries:
            return (
                "The scales can tip left, tip right or balance, so one weighing can choose "
                "between three groups. What do you learn about the coins that you leave off?"
            )
        reply = self.state.tries[-1].reply
        lesson = {
            LEVEL: "When the pans balance, every coin on them is real.",
            GENUINE: "A wrong offer rules out only one coin, and a weighing can rule out more.",
        }.get(reply, "The fake is on the pan that was heavier, so every other coin is real.")
        if len(self._suspects()) == 1:
            return f"You have no more need of the scales. {lesson} Which coin is left?"
        return f"{lesson} Split the coins still in doubt into three groups, and weigh two."

    def proven(self) -> str:
        """The coins still in doubt."""
        suspects = self._suspects()
        if len(suspects) == self.state.face:
            return f"Nothing is ruled out yet: any of the {len(suspects)} coins could be the fake."
        if len(suspects) == 1:
            return f"The fake can only be coin {suspects[0]}."
        if len(suspects) > MOST_LISTED:
            return f"The fake is among coins {_in_runs(suspects)}. Every other coin is real."
        return f"The fake is coin {series(suspects, 'or')}. Every other coin is real."

    def reason(self, move: Pans) -> str:
        """How the weighing shares out the suspects."""
        if not move.right:
            return "Your clues show that every other coin is real."
        suspects, each = len(self._suspects()), len(move.left)
        if not (aside := suspects - 2 * each):
            return "Only these two are in doubt, so the heavier one is the fake."
        left = count(max(each, aside), "coin")
        return (
            f"Of the {suspects} coins in doubt, it puts {each} on each pan and leaves {aside} off. "
            f"Whether the scales tip or balance, that narrows it to {left} at most."
        )

    def solution(self) -> str:
        """The fake."""
        return f"The fake was coin {self.state.secret}."
