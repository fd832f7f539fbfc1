"""A story's menus, prompts and endings as their player sees them."""

from collections.abc import Sequence
from string import ascii_uppercase

from escape.rules.games import engine
from escape.rules.games.state import Game
from escape.rules.rooms import steps
from escape.rules.rooms.model import Ask, Ending, Menu
from escape.rules.rooms.prose import LONGEST_BUTTON, OPTIONS_PER_PAGE, fill
from escape.screens.controls import Button, Tone, Verb, in_rows, numbered
from escape.screens.model import Block, Prompt, Role, Span, strong, text
from escape.screens.parts import TYPE_AN_ANSWER, Stage, prose

ROW_WIDTH = 36  # characters of labels that fit across a phone


def pause_stage(game: Game) -> Stage:
    """A breath in a long stretch of text."""
    return Stage(game.room.title, [], [[Button("Continue", Verb.PICK, numbered(1))]])


def ask_stage(game: Game, scene: Ask) -> Stage:
    """A value to type."""
    blocks = [*prose(fill(scene.text, game.facts))]
    return typed_stage(scene.title or game.room.title, blocks, steps.wanted(scene))


def menu_stage(game: Game, scene: Menu) -> Stage:
    """A page of choices."""
    title, blocks = scene.title or game.room.title, [*prose(fill(scene.text, game.facts))]
    labels = engine.options(game)
    pages = -(-len(labels) // OPTIONS_PER_PAGE)
    first = game.page % pages * OPTIONS_PER_PAGE
    listing, buttons = option_buttons(labels[first : first + OPTIONS_PER_PAGE], first)
    more = Button(f"More choices ({game.page % pages + 1} of {pages})", Verb.MORE, tone=Tone.QUIET)
    return Stage(
        title, blocks + listing, option_rows(buttons), controls=[more] if pages > 1 else []
    )


def verdict_of(ending: Ending) -> str:
    """Whether an ending is a win, which is also its title if it has none."""
    return "You escaped" if ending.won else "Game over"


def ending_line(game: Game) -> list[str | Span]:
    """Which of a story's endings this is. In a challenge, most of them cannot be ended on."""
    if game.ending is None or game.terms.forgiving or len(endings := game.room.endings) < 2:
        return []
    which = f"Ending {list(endings).index(game.ending) + 1} of {len(endings)}"
    if (ending := endings[game.ending]).title:  # which has taken the verdict's place
        which = f"{verdict_of(ending)} · {which}"
    return [strong(which), "\n"]


def typed_stage(title: str, blocks: Sequence[Block], wanted: str) -> Stage:
    """A stage whose answer is typed."""
    prompt = Prompt(title, blocks, wanted)
    return Stage(title, [*blocks, text(f"✏️ {wanted}", role=Role.MENU)], [[TYPE_AN_ANSWER]], prompt)


def option_buttons(
    labels: Sequence[str], first: int = 0, *, lettered: bool = False
) -> tuple[list[Block], list[Button]]:
    """Buttons for options. If any would not show whole on one, all are listed and lettered."""
    listing: list[Block] = []
    if lettered or any(
        len(label) > LONGEST_BUTTON or label != " ".join(label.split()) for label in labels
    ):
        letters = ascii_uppercase[: len(labels)]
        for letter, label in zip(letters, labels, strict=True):
            if "\n" in label:  # most likely code, whose indentation matters
                listing += [text(strong(letter), role=Role.MENU), text(label, role=Role.CODE)]
            else:
                listing.append(text(strong(letter), f" · {label}", role=Role.MENU))
        labels = letters
    return listing, [
        Button(label, Verb.PICK, numbered(n)) for n, label in enumerate(labels, first + 1)
    ]


def option_rows(buttons: Sequence[Button]) -> list[list[Button]]:
    """As many across as fit a phone, in at most four rows."""
    across = ROW_WIDTH // (max(len(button.label) for button in buttons) + 3)
    return in_rows(buttons, [min(5, max(1, across, -(-len(buttons) // 4)))] * 4)
