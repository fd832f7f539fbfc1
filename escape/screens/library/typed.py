"""Questions that are typed into a form, and the way back to them."""

from collections.abc import Iterable

from escape.common.wording import shorten
from escape.content.quizzes.model import NONE_FOUND
from escape.screens.controls import Button, Tone, Value, Verb
from escape.screens.library.rooms import RoomAction
from escape.screens.model import BAD, Field, FieldKind, Form, Role, Screen, text

EXAMPLE = "Capital of Peru?\nAnswer: Lima\n\nWhich is a metal?\nNeon\n*Tin\nSalt"
ADVICE = "Put a * before the right option, or a line such as “Answer: Lima” under the question."
RETYPE = "Change what I typed"
LONGEST_REASON = 900


def questions_field(typed: str = "") -> Field:
    """A box for typing or pasting questions."""
    return Field(
        "questions", "Questions", FieldKind.PARAGRAPH, typed, ADVICE, EXAMPLE, required=True
    )


def retyping_form(typed: str) -> Form:
    """The form again, as it was sent."""
    return Form(RETYPE, [questions_field(typed)])


def retype_button(kept_id: int, tone: Tone = Tone.QUIET) -> Button:
    """Opens the form of a typed quiz again."""
    return Button(RETYPE, Verb.ROOM, Value(RoomAction.RETYPE), tone, target=kept_id)


def unread_text_screen(reason: str, again: Button) -> Screen:
    """Why typed questions were not taken, with the button that brings them back."""
    if reason.startswith(NONE_FOUND):  # the reader's own advice is about kinds of file
        reason = f"No question has its answer marked. {ADVICE}"
    blocks = [text(shorten(reason, LONGEST_REASON)), text("What you typed has been kept.")]
    return Screen("No questions were added", blocks, [[again]], colour=BAD, confidential=True)


def unchanged_screen(reason: str, typed: Iterable[str]) -> Screen:
    """Why a question was not changed, with the new words, which would otherwise be lost."""
    blocks = [text(shorten(reason, LONGEST_REASON))]
    if words := "\n\n".join(one for one in typed if one.strip()):
        blocks.append(text("Here is what you typed, to copy and try again."))
        blocks.append(text(words, role=Role.CODE))
    return Screen("The question was not changed", blocks, colour=BAD, confidential=True)
