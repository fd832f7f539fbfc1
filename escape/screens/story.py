"""A story's menus, prompts and questions as their player sees them."""

from collections.abc import Sequence
from string import ascii_uppercase

from msgspec.structs import replace

from escape.common.wording import shorten
from escape.rules.games import engine
from escape.rules.games.at_question import LONGEST_ECHO, SUBMIT
from escape.rules.games.state import Asked, Game
from escape.rules.rooms import questions, steps
from escape.rules.rooms.model import Ask, Menu, Question, Quiz
from escape.rules.rooms.prose import LONGEST_BUTTON, OPTIONS_PER_PAGE, fill
from escape.screens.controls import Button, Tone, Verb, in_rows, numbered
from escape.screens.model import Block, Prompt, Role, strong, text
from escape.screens.parts import TYPE_AN_ANSWER, Stage, prose

WRONG_TRIES_SHOWN = 3
ROW_WIDTH = 36  # characters of labels that fit across a phone


def pause_stage(game: Game) -> Stage:
    """A breath in a long stretch of text."""
    return Stage(game.room.title, [], [[Button("Continue", Verb.PICK, numbered(1))]])


def ask_stage(game: Game, scene: Ask) -> Stage:
    """A value to type."""
    blocks = [*prose(fill(scene.text, game.facts))]
    return _typed(scene.title or game.room.title, blocks, steps.wanted(scene))


def menu_stage(game: Game, scene: Menu) -> Stage:
    """A page of choices."""
    title, blocks = scene.title or game.room.title, [*prose(fill(scene.text, game.facts))]
    labels = engine.options(game)
    pages = -(-len(labels) // OPTIONS_PER_PAGE)
    first = game.page % pages * OPTIONS_PER_PAGE
    listing, buttons = _options(labels[first : first + OPTIONS_PER_PAGE], first)
    more = Button(f"More choices ({game.page % pages + 1} of {pages})", Verb.MORE, tone=Tone.QUIET)
    return Stage(title, blocks + listing, _rows(buttons), controls=[more] if pages > 1 else [])


def _typed(title: str, blocks: Sequence[Block], wanted: str) -> Stage:
    prompt = Prompt(title, blocks, wanted)
    return Stage(title, [*blocks, text(f"✏️ {wanted}", role=Role.MENU)], [[TYPE_AN_ANSWER]], prompt)


def _options(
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


def _rows(buttons: Sequence[Button]) -> list[list[Button]]:
    across = ROW_WIDTH // (max(len(button.label) for button in buttons) + 3)
    return in_rows(buttons, [min(5, max(1, across, -(-len(buttons) // 4)))] * 4)


def question_text(question: Question) -> list[Block]:
    """A question as typed. Discord drops indentation, so a text that has some is set as code."""
    if "```" not in question.text and any(gap in question.text for gap in ("\n ", "\t", "   ")):
        return [text(question.text, role=Role.CODE)]
    return [*prose(question.text)] if "\n" in question.text else [text(strong(question.text))]


def question_stage(game: Game, scene: Quiz, asked: Asked) -> Stage:
    """A question, with the wrong answers so far."""
    question = asked.question(game.room)
    title, total = scene.title or game.room.title, len(scene.questions)
    if total > 1:
        title = f"{title}: question {total - len(game.queue)} of {total}"
    blocks = question_text(question)
    news = [text(f"💡 {question.hint}")] if asked.hints else []
    if wrong := asked.tries[-WRONG_TRIES_SHOWN:]:
        said = (shorten(questions.in_words(question, tried), LONGEST_ECHO) for tried in wrong)
        news.append(text("\n".join(f"❌ {words}" for words in said), role=Role.LOG))
    if game.deed:
        news.append(text(strong(game.deed), role=Role.NEWS))
    if not question.options:
        return _typed(title, blocks + news, questions.wanted(question))

    labels = [question.options[index] for index in asked.order]
    listing, buttons = _options(labels, lettered=any(map(questions.refers_to_others, labels)))
    controls = []
    if question.need_all:
        blocks.append(text("Tick every right option, then submit."))
        controls.append(Button(SUBMIT, Verb.PICK, numbered(len(buttons) + 1), Tone.GO))
    buttons = [_marked(b, i, question, asked) for b, i in zip(buttons, asked.order, strict=True)]
    return Stage(title, blocks + listing + news, _rows(buttons), controls=controls)


def _marked(button: Button, index: int, question: Question, asked: Asked) -> Button:
    if question.need_all:
        return replace(button, label=f"{'✅' if index in asked.draft else '⬜'} {button.label}")
    return replace(button, enabled=(index,) not in asked.tries)
