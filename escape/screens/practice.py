"""What `/practice` shows. All of it is private."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from string import ascii_uppercase

from msgspec.structs import replace

from escape.common.wording import count, series, shorten
from escape.rules.challenges.challenge import Challenge
from escape.rules.games import regrading
from escape.rules.games.hints import next_hint
from escape.rules.games.state import Asked, Game, Outcome
from escape.rules.marking.verdicts import Verdict
from escape.rules.practice import NEXT, cleared_in
from escape.rules.rooms.questions import in_words, key_of
from escape.screens.controls import Button, Tone, Value, Verb, numbered
from escape.screens.model import GOOD, Block, Role, Screen, strong, text
from escape.screens.parts import prose
from escape.screens.plates import has_drawn_options, passage_picture, question_picture
from escape.screens.question import question_text, titled_question

BYLINE = "🔁 Practice"
LONGEST_ANSWER, LONGEST_KEY = 200, 600
HELD = (
    "An open challenge or race is using this question, so it is held back until that closes. "
    "You can carry on with the others."
)
REMARKED = "Your teacher has changed the marking, so this question is no longer one to practise."
SHOW_ANSWER = Button("Show the answer", Verb.PASS, tone=Tone.QUIET)
HINT = Button("Hint", Verb.HINT, tone=Tone.QUIET)


class PracticeAction(StrEnum):
    """These are in buttons already sent, so they never change."""

    OPEN = "open"  # in a new message
    CARRY_ON = "on"


def practise_button(challenge: Challenge) -> Button:
    """Opens practice at one lesson, from a screen that should stay."""
    return Button("Practise", Verb.PRACTISE, Value(PracticeAction.OPEN, (challenge.id,)))


def _carry_on(challenge: Challenge, label: str) -> Button:
    return Button(label, Verb.PRACTISE, Value(PracticeAction.CARRY_ON, (challenge.id,)), Tone.GO)


def _framed(challenge: Challenge, blocks: Sequence[Block], *buttons: Button) -> Screen:
    return Screen(challenge.settings.name, blocks, [buttons], byline=BYLINE, confidential=True)


def round_screen(challenge: Challenge, game: Game, left: int) -> Screen:
    """A question or its answer, with `left` still to clear in the whole lesson."""
    asked = game.asked[-1]
    screen = _answer(challenge, game, asked) if asked.done else _question(challenge, game, asked)
    done = f"{cleared_in(game)} of {len(game.room.flags)} cleared this round"
    return replace(screen, footer=f"{done} · {left} left in this lesson")


def _question(challenge: Challenge, game: Game, asked: Asked) -> Screen:
    stage = titled_question(game, asked, challenge.settings.name)
    blocks = [*prose(*game.lead, role=Role.LEAD), *stage.blocks]
    controls = [*stage.controls]
    if game.may_pass:
        controls.append(SHOW_ANSWER)
    if next_hint(game):
        controls.append(HINT)
    words = (block.plain for block in blocks)
    return replace(
        _framed(challenge, blocks),
        rows=[*stage.rows, controls],
        prompt=stage.prompt,
        picture=stage.picture or passage_picture(game.room, [game.here.picture], words),
    )


def _answer(challenge: Challenge, game: Game, asked: Asked) -> Screen:
    question = regrading.amended(game, asked)
    blocks = [*_verdict(game, asked), *prose(question.explanation)]
    own = game.room.scenes[asked.scene].picture
    picture = question_picture(game.room, question, asked.order) or passage_picture(
        game.room, [own], (block.plain for block in blocks)
    )
    screen = _framed(challenge, blocks, Button(NEXT, Verb.PICK, numbered(1), Tone.GO))
    return replace(screen, picture=picture, colour=GOOD if asked.right else screen.colour)


def _verdict(game: Game, asked: Asked) -> Iterator[Block]:
    question = regrading.amended(game, asked)
    said = shorten(in_words(question, asked.tries[-1]), LONGEST_ANSWER) if asked.tries else ""
    is_wrong = asked.standing[-1:] == (Verdict.WRONG,)
    if asked.right:
        news = "✅ That is right, so this one is cleared."
    elif is_wrong:
        news = "❌ That is not right. This one will come back."
    else:
        news = "Here is the answer. This one will come back."
    yield text(strong(news), role=Role.NEWS)
    for block in question_text(question):  # quoted, so that the answer stands out
        yield block if block.role is Role.CODE else text(block.plain, role=Role.LEAD)
    if is_wrong:
        yield text(strong("You said"), f"\n{said}")
    heading = "The answer"
    if has_drawn_options(game.room, question):
        letters = (ascii_uppercase[asked.order.index(index)] for index in question.right)
        listed = ", ".join(letters) if question.arranged else series(sorted(letters))
        heading = f"The answer ({listed} in the picture)"
    yield text(strong(heading), f"\n{shorten(key_of(question), LONGEST_KEY)}")


def round_over(challenge: Challenge, game: Game, left: int | None) -> Screen:
    """The end of a round. `left` is None while the lesson is open again."""
    if game.outcome is not Outcome.WON:
        said = "This round has made way for another. What you cleared stays cleared."
        return _framed(challenge, [text(said)], _carry_on(challenge, "Carry on"))
    blocks = [text(strong(f"🎉 You cleared {count(cleared_in(game), 'question')} this round."))]
    if left:
        blocks.append(text(f"You have {count(left, 'question')} left in this lesson."))
    elif left == 0:
        blocks.append(text("You have now got right everything that you missed in this lesson."))
    onward = _carry_on(challenge, "Next round" if left else "Next lesson")
    return replace(_framed(challenge, blocks, onward, Button("Debrief", Verb.DEBRIEF)), colour=GOOD)


def set_aside(challenge: Challenge, reason: str) -> Screen:
    """In place of a question that may not be shown."""
    return _framed(challenge, [text(reason)], _carry_on(challenge, "Carry on"))


def resumed(screen: Screen) -> Screen:
    """An answer that was left on the screen, which would otherwise be taken for news."""
    reminder = text("You stopped here last time. Press Next to carry on.")
    return replace(screen, blocks=[reminder, *screen.blocks])


def nothing_in_lesson(challenge: Challenge, *, held: int, has_others: bool) -> Screen:
    """For a student who asked for one lesson, which has no question that can be shown."""
    said = _held_back(held) if held else "You have nothing to practise from this lesson."
    others = [_carry_on(challenge, "Other lessons")] if has_others else []
    return replace(_framed(challenge, [text(said)], *others), colour=GOOD)


def _held_back(held: int) -> str:
    return (
        f"You have {count(held, 'question')} held back for now. A question is held while an open "
        "challenge or race is using it, and comes back when that closes."
    )


def nothing_to_practise(*, held: int, has_open_lesson: bool, in_server: bool) -> Screen:
    """For a student who has no question that can be shown."""
    blocks = []
    if held:
        blocks.append(text(_held_back(held)))
    if has_open_lesson:
        blocks.append(
            text(
                "A challenge of yours is open, so whatever you missed in it is held back until it "
                "closes."
            )
        )
    title = "Nothing to practise just now" if blocks else "Nothing to practise"
    if not blocks:
        blocks.append(
            text(
                "You are all caught up. When a class challenge closes, any questions that you "
                "missed wait here until you get them right. Practice never changes your marks."
            )
        )
    footer = "These are this server's lessons. A DM with me has them all." if in_server else ""
    return Screen(title, blocks, byline=BYLINE, footer=footer, colour=GOOD, confidential=True)
