"""Find the liars among the stone guards."""

import random
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from msgspec import Struct

from escape.common.wording import series
from escape.rules.doors.claims import (
    MEANINGS,
    Argument,
    ArgumentStep,
    Claim,
    ClaimForm,
    Liars,
    reasoning,
)
from escape.rules.doors.panel import TRY, Gesture, Glow, Panel, PanelKey, Picker, Touch
from escape.rules.doors.puzzle import OPEN, Puzzle, State, Try

ICONS = {
    "Owl": "🦉",
    "Fox": "🦊",
    "Hare": "🐰",
    "Bear": "🐻",
    "Wolf": "🐺",
    "Frog": "🐸",
    "Cat": "🐱",
    "Ram": "🐏",
}


class Watch(Struct, frozen=True, array_like=True):
    """The guards' names, and the claim that each makes."""

    names: tuple[str, ...]
    claims: tuple[Claim, ...]


class GuardsLevel(NamedTuple):
    """What a size deals."""

    guards: int
    footholds: tuple[ClaimForm, ...]  # for the one claim that proves something by itself
    forms: tuple[ClaimForm, ...]  # for the others; a form listed twice is drawn twice as often


_PLAIN = (ClaimForm.LIAR, ClaimForm.HONEST)
_PAIRS = (ClaimForm.BOTH_LIARS, ClaimForm.BOTH_HONEST, ClaimForm.SOME_LIAR, ClaimForm.SOME_HONEST)
_COMPARING = (ClaimForm.ALIKE, ClaimForm.UNLIKE)
_PARADOXES = (ClaimForm.BOTH_LIARS, ClaimForm.SOME_LIAR, ClaimForm.ALL_LIARS)
LEVELS = (
    GuardsLevel(3, _PARADOXES, (*_PLAIN * 3, ClaimForm.BOTH_LIARS, ClaimForm.BOTH_HONEST)),
    GuardsLevel(4, (*_PARADOXES, *_COMPARING), (*_PLAIN * 2, *_PAIRS, *_COMPARING)),
    GuardsLevel(
        5,
        (ClaimForm.BOTH_LIARS, ClaimForm.SOME_LIAR, *_COMPARING),
        (
            ClaimForm.LIAR,
            *_PAIRS,
            *_COMPARING,
            ClaimForm.ONE_LIAR,
            ClaimForm.TWO_LIARS,
            ClaimForm.THREE_LIARS,
        ),
    ),
)


def _draw_claim(
    rng: random.Random, level: GuardsLevel, liars: Liars, speaker: int, *, foothold: bool
) -> Claim | None:
    """A claim of a random form that suits the speaker, if that form has one."""
    form = rng.choice(level.footholds if foothold else level.forms)
    others = [guard for guard in range(level.guards) if guard != speaker]
    subjects: list[tuple[int, ...]]
    if (named := MEANINGS[form].guards) is None:
        subjects = [tuple(range(level.guards))]
    elif foothold:
        subjects = [(other, speaker) for other in others]
    else:
        subjects = list(combinations(others, named))
    claims = (Claim(form, about) for about in subjects)
    suitable = [claim for claim in claims if claim.holds(liars) != (speaker in liars)]
    return rng.choice(suitable) if suitable else None


def _nature(lies: bool) -> str:
    return "a liar" if lies else "honest"


def _truth(true: bool) -> str:
    return "true" if true else "false"


class GuardsDoor(Puzzle[Watch, Liars, Liars]):
    """A door whose guards lie or tell the truth. A wrong answer's reply numbers a guard."""

    kind = "guards"
    title = "The guarded door"
    state_type = State[Watch, Liars, Liars]
    budgets = (1, 1, 1)
    tries_recalled = 1
    is_pictured = False

    @classmethod
    def deal(cls, rng: random.Random, size: int) -> tuple[Watch, Liars]:
        """Draw the liars, and different claims that settle every guard in turn."""
        level = LEVELS[size - 1]
        guards = range(level.guards)
        liars = tuple(sorted(rng.sample(guards, rng.randrange(1, level.guards))))
        while True:
            foothold = rng.choice(guards)
            claims: list[Claim] = []
            while (speaker := len(claims)) < level.guards:
                if claim := _draw_claim(rng, level, liars, speaker, foothold=speaker == foothold):
                    claims.append(claim)
            varied = len({claim.form for claim in claims}) >= level.guards - 1
            if varied and len(set(claims)) == len(reasoning(claims)) == level.guards:
                return Watch(tuple(rng.sample(list(ICONS), level.guards)), tuple(claims)), liars

    @property
    def _names(self) -> tuple[str, ...]:
        return self.state.face.names

    def _words(self, speaker: int) -> str:
        claim = self.state.face.claims[speaker]
        meaning = MEANINGS[claim.form]
        wording = (speaker in claim.about and meaning.with_self) or meaning.wording
        return wording.format(*(self._names[guard] for guard in claim.about))

    def givens(self) -> str:
        """What each guard says."""
        return "\n".join(
            f"{ICONS[name]} {name}: “{self._words(guard)}.”"
            for guard, name in enumerate(self._names)
        )

    def labels(self) -> Sequence[str]:
        """A toggle for each guard, then Accuse."""
        toggles = (
            f"{'Unmark' if guard in self.state.draft else 'Mark'} {name}"
            for guard, name in enumerate(self._names)
        )
        return (*toggles, "Accuse")

    def panel(self) -> Panel:
        """One list for all the liars."""
        guards = tuple(enumerate(f"{ICONS[name]} {name}" for name in self._names))
        marked = self.state.draft
        return Panel(
            (Picker("Choose every liar…", Gesture.MARK, guards, marked, len(guards)),),
            (PanelKey("Accuse", TRY, bool(marked) and not self.has_tried(marked), Glow.BRIGHT),),
        )

    def respond_to(self, touch: Touch) -> str:
        """Mark these guards and no others, or accuse those that are marked."""
        if touch == TRY:
            self.make(marked := self.state.draft)
            return f"You accuse {self._list(marked)}."
        self.set_draft(sorted(touch.things))
        suspects = self._list(self.state.draft) if touch.things else "nobody"
        return self.unless_tried(self.state.draft, f"You suspect {suspects}.")

    def press(self, option: int) -> str:
        """Mark or unmark a guard, or accuse those that are marked. Only accusing is a move."""
        marked, guard = self.state.draft, option - 1
        if guard < len(self._names):
            self.set_draft(sorted(set(marked) ^ {guard}))
            name = self._names[guard]
            return f"You unmark {name}." if guard in marked else f"You mark {name} as a liar."
        if not marked:
            return "Nobody is marked yet. Mark at least one liar, then accuse."
        return self.respond_to(TRY)

    def judge(self, move: Liars) -> int:
        """The speaker of the first claim in the chain of reasoning that the answer contradicts."""
        chain = reasoning(self.state.face.claims)
        return next((step.speaker + 1 for step in chain if step.lies != (step.guard in move)), OPEN)

    def picture(self) -> str:
        """The guards, with a long nose under each that is marked."""
        marked = self.state.tries[-1].move if self.is_unlocked() else self.state.draft
        marks = ("🤥" if guard in marked else "⬜" for guard in range(len(self._names)))
        return f"{' '.join(ICONS[name] for name in self._names)}\n{' '.join(marks)}"

    def _list(self, guards: Liars) -> str:
        return series(self._names[guard] for guard in guards)

    def name(self, move: Liars) -> str:
        """Who is accused."""
        return f"Accuse {self._list(move)}"

    def meaning(self, tried: Try[Liars]) -> str:
        """The claim that the accusation cannot account for."""
        speaker = tried.reply - 1
        name, accused = self._names[speaker], speaker in tried.move
        return (
            f"That would make {name} {_nature(accused)}, yet {name}’s words, "
            f"“{self._words(speaker)}”, would be {_truth(accused)}."
        )

    def moves_needed(self) -> int:
        """The claims always settle it."""
        return 1

    def best_move(self) -> Liars:
        """The liars that the chain of reasoning finds."""
        return tuple(sorted(step.guard for step in reasoning(self.state.face.claims) if step.lies))

    def inputs(self, move: Liars) -> Sequence[Touch]:
        """Mark the liars, then accuse."""
        return (TRY,) if move == self.state.draft else (Touch(Gesture.MARK, move), TRY)

    def _finding(self, step: ArgumentStep) -> str:
        return f"{self._names[step.guard]} is {_nature(step.lies)}"

    def _explain(self, step: ArgumentStep) -> str:
        """A step in words, to be read after the steps before it."""
        speaker, finding = self._names[step.speaker], self._finding(step)
        match step.argument:
            case Argument.SPEAKER_KNOWN:
                true = step.speaker not in self.best_move()
                return f"{speaker}’s words must be {_truth(true)}, so {finding}."
            case Argument.WORDS_KNOWN:
                return f"{speaker}’s words turn out {_truth(not step.lies)}, so {finding}."
            case Argument.SUPPOSE_SPEAKER:
                return (
                    f"If {speaker} were {_nature(not step.lies)}, {speaker}’s words would be "
                    f"{_truth(not step.lies)}. So {finding}."
                )
            case Argument.SUPPOSE_OTHER:
                return (
                    f"Whether {speaker} is honest or not, {speaker}’s words fit only if {finding}."
                )

    def nudge(self) -> str:
        """Point at the foothold, and at the claim that the last accusation fell on."""
        name = self._names[reasoning(self.state.face.claims)[0].speaker]
        advice = (
            f"Begin with {name}. Suppose that {name} is honest, then that {name} is a liar. "
            "What would the words mean each time?"
        )
        if not self.state.tries:
            return advice
        broken = self._names[self.state.tries[-1].reply - 1]
        return f"Your last accusation does not fit what {broken} says. {advice}"

    def proven(self) -> str:
        """The first step of the chain, in full."""
        step = reasoning(self.state.face.claims)[0]
        speaker, guard = self._names[step.speaker], self._names[step.guard]
        if step.argument is Argument.SUPPOSE_OTHER:
            proof = (
                f"If {guard} were {_nature(not step.lies)}, that would be false from an honest "
                f"{speaker} and true from a lying one."
            )
        elif step.lies:
            proof = f"If {speaker} were honest, that would be false, and honest guards never lie."
        else:
            proof = f"If {speaker} were a liar, that would be true, and liars never tell the truth."
        proof = f"{speaker} says “{self._words(step.speaker)}.” {proof} So {self._finding(step)}."
        tries = self.state.tries
        if tries and (step.guard in tries[-1].move) != step.lies:
            return f"{proof} Your last accusation says otherwise."
        return proof

    def reason(self, move: Liars) -> str:
        """The steps that follow from the one in `proven`."""
        first, *rest = reasoning(self.state.face.claims)
        return " ".join([f"{self._finding(first)}.", *map(self._explain, rest)])

    def solution(self) -> str:
        """Who lied."""
        liars = self.state.secret
        return f"The {'liar was' if len(liars) == 1 else 'liars were'} {self._list(liars)}."
