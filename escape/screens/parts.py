"""Pieces that the screens of a game share."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from escape.rules.challenges.grading import PENALTY
from escape.rules.doors.visit import STARS_PER_DOOR
from escape.rules.games.hints import ANSWER
from escape.rules.games.state import Game, Outcome
from escape.rules.rooms.prose import parts
from escape.screens.controls import Button, ControlRow, Tone, Verb
from escape.screens.model import Block, Picture, Prompt, Role, text

GIVE_UP = Button("Give up", Verb.ASK_TO_GIVE_UP, tone=Tone.QUIET)
PASS = Button("Pass", Verb.PASS, tone=Tone.QUIET)
NO_HINT = Button("No hint", Verb.HINT, tone=Tone.QUIET, enabled=False)
LAST_WORDS = {
    Outcome.GAVE_UP: "You sit down and wait to be found.",
    Outcome.LET_OUT: "The last door holds fast, until somebody lets you out. You have not escaped.",
    Outcome.TIMED_OUT: "The clock runs out.",
}
ENTER = Button("Enter the code", Verb.TYPE, tone=Tone.GO)
TYPE_AN_ANSWER = Button("Type an answer", Verb.TYPE, tone=Tone.GO)


class Stage(NamedTuple):
    """What a scene puts on the screen, inside the frame that every scene has."""

    title: str
    blocks: Sequence[Block]
    rows: Sequence[ControlRow]
    prompt: Prompt | None = None
    controls: Sequence[Button] = ()  # beside Hint and Give up
    picture: Picture | None = None


def star_marks(stars: int) -> str:
    """A door's stars out of three."""
    return "★" * stars + "☆" * (STARS_PER_DOOR - stars)


def prose(*texts: str, role: Role = Role.TEXT) -> Iterator[Block]:
    """An author's texts as paragraphs and blocks of code."""
    for written in texts:
        for part, is_code in parts(written):
            yield text(part, role=Role.CODE if is_code else role)


def hint_price(game: Game, *, costs: bool) -> str:
    """What the next hint would take from the player."""
    if not costs or game.unranked or game.is_at_a_repeat:
        return "free"
    return f"−{PENALTY} points" if game.terms.forgiving else "−1 ★"


def hint_button(hint: str, price: str) -> Button:
    """It is short, to keep its row on one line, but nobody must be handed an answer unawares."""
    return Button(f"{'Answer' if hint == ANSWER else 'Hint'} ({price})", Verb.HINT, tone=Tone.QUIET)
