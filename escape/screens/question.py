"""A question as its player sees it."""

from collections.abc import Iterator
from string import ascii_uppercase

from msgspec.structs import replace

from escape.common.wording import quote, shorten
from escape.rules.games import regrading
from escape.rules.games.at_question import LONGEST_ECHO, SUBMIT, UNDO
from escape.rules.games.state import Asked, Game
from escape.rules.marking.verdicts import Verdict
from escape.rules.rooms import questions
from escape.rules.rooms.model import Question, Quiz
from escape.screens.controls import Button, Tone, Verb, numbered
from escape.screens.model import Block, Role, lines, strong, text
from escape.screens.parts import Stage, prose
from escape.screens.plates import has_drawn_options, question_picture
from escape.screens.story import option_buttons, option_rows, typed_stage

WRONG_TRIES_SHOWN, REGRADES_SHOWN, LONGEST_PLACED = 3, 3, 40
VERDICT_MARKS = {Verdict.RIGHT: "✅", Verdict.ALMOST: "🟡", Verdict.WRONG: "❌"}
CONTINUE = Button("Continue", Verb.MORE, tone=Tone.GO)
VOID = "Your teacher has taken this question out of the marks."


def question_text(question: Question) -> list[Block]:
    """A question as typed. Discord drops indentation, so a text that has some is set as code."""
    above = [*prose(question.instruction)]
    if "```" not in question.text and any(gap in question.text for gap in ("\n ", "\t", "   ")):
        return [*above, text(question.text, role=Role.CODE)]
    if "\n" in question.text:
        return [*above, *prose(question.text)]
    return [*above, text(strong(question.text))]


def question_stage(game: Game, scene: Quiz, asked: Asked) -> Stage:
    """A question, with the wrong answers so far."""
    title, total = scene.title or game.room.title, len(scene.questions)
    if total > 1:
        title = f"{title}: question {total - len(game.queue)} of {total}"
    return titled_question(game, asked, title)


def titled_question(game: Game, asked: Asked, title: str) -> Stage:
    """The same, under any title."""
    question = asked.question(game.room)
    stage = _stage(game, asked, question, title)
    return stage._replace(picture=question_picture(game.room, question, asked.order))


def _stage(game: Game, asked: Asked, question: Question, title: str) -> Stage:
    blocks = question_text(question)
    if asked.right:
        return Stage(title, blocks, [[CONTINUE]])
    news = [*_news(game, asked, question)]
    if not question.options:
        return typed_stage(title, blocks + news, questions.wanted(question))
    labels = [question.options[index] for index in asked.order]
    lettered = has_drawn_options(game.room, question) or any(
        map(questions.refers_to_others, labels)
    )
    listing, buttons = option_buttons(labels, lettered=lettered)
    if labels == [f"Picture {button.label}" for button in buttons]:
        listing = []
    controls = []
    if question.arranged:
        listing += _arrangement(question, asked, lettered=lettered or bool(listing))
        is_full = len(asked.draft) == len(question.right)
        controls = [
            Button(SUBMIT, Verb.PICK, numbered(len(buttons) + 1), Tone.GO, is_full),
            Button(UNDO, Verb.PICK, numbered(len(buttons) + 2), Tone.QUIET, bool(asked.draft)),
        ]
    elif question.need_all:
        blocks.append(text("Tick every right option, then submit."))
        controls = [Button(SUBMIT, Verb.PICK, numbered(len(buttons) + 1), Tone.GO)]
    if game.hunt:  # one that has come back starts afresh
        asked = replace(asked, tries=())
    buttons = [_marked(b, i, question, asked) for b, i in zip(buttons, asked.order, strict=True)]
    return Stage(title, blocks + listing + news, option_rows(buttons), controls=controls)


def _news(game: Game, asked: Asked, question: Question) -> Iterator[Block]:
    if regrading.is_void(game, asked):
        yield text(VOID)
    if asked.hints:
        yield text(f"💡 {question.hint}")
    tried = tries_in_words(question, asked, LONGEST_ECHO)[-WRONG_TRIES_SHOWN:]
    if tried and not (game.hunt and question.options):
        yield text("\n".join(tried), role=Role.LOG)
    if game.deed:
        yield text(strong(game.deed), role=Role.NEWS)


def tries_in_words(question: Question, asked: Asked, longest: int) -> list[str]:
    """Each answer given, with the verdict that stands."""
    return [
        f"{VERDICT_MARKS[verdict]} {shorten(questions.in_words(question, answer), longest)}"
        for answer, verdict in zip(asked.tries, asked.standing, strict=True)
        if verdict is not Verdict.PASSED
    ]


def _arrangement(question: Question, asked: Asked, *, lettered: bool) -> list[Block]:
    """A line for each place, so that the buttons below keep still as the places fill."""
    placed = [shorten(question.options[index], LONGEST_PLACED) for index in asked.draft]
    if lettered:
        placed = [ascii_uppercase[asked.order.index(index)] for index in asked.draft]
    places = [f"{prompt} →" for prompt in question.prompts]
    places = places or [f"{number} ·" for number in range(1, len(question.right) + 1)]
    filled = [*placed, "👈", *["…"] * len(places)]
    how = "Press the match for each line." if question.prompts else "Press them in order."
    return [lines([how, *(f"{place} {one}" for place, one in zip(places, filled, strict=False))])]


def _marked(button: Button, index: int, question: Question, asked: Asked) -> Button:
    if question.arranged:
        is_used = index in asked.draft
        is_open = len(asked.draft) < len(question.right) and (bool(question.prompts) or not is_used)
        return replace(button, enabled=is_open, tone=Tone.QUIET if is_used else Tone.MAIN)
    if question.need_all:
        return replace(button, label=f"{'✅' if index in asked.draft else '⬜'} {button.label}")
    return replace(button, enabled=(index,) not in asked.tries)


def regrades(game: Game) -> list[Block]:
    """What the teacher's rulings have changed since this player's last move."""
    if not game.regraded:
        return []
    turned = [asked for asked in game.asked if asked.key in game.regraded][-REGRADES_SHOWN:]
    return [text(strong(_regrade(asked.question(game.room), asked))) for asked in turned]


def _regrade(question: Question, asked: Asked) -> str:
    about = quote(shorten(question.text, LONGEST_PLACED))
    if not asked.right:
        return f"❌ Your teacher has looked again, and your answer to {about} is not right."
    said = questions.in_words(question, asked.tries[asked.standing.index(Verdict.RIGHT)])
    return f"✅ Your teacher has accepted {quote(shorten(said, LONGEST_PLACED))} for {about}."
