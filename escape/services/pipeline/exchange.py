"""What a front end hands to the services, and what it gets back."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from enum import StrEnum
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import astuple

from escape.common.actor import Actor
from escape.common.errors import Refusal
from escape.screens.controls import NO_VALUE, Button, Value, Verb
from escape.screens.model import Form, Prompt, Screen, text

Action = TypeVar("Action", bound=StrEnum)


class UnknownButton(Refusal):
    """A press that none of our screens offers."""

    def __init__(self) -> None:
        super().__init__("That button is not one that I know. Use /escape to carry on playing.")


class Press(Struct, frozen=True):
    """A button pressed, an entry chosen or a form submitted."""

    verb: Verb
    target: int = 0
    turn: str = ""
    value: Value = NO_VALUE
    typed: str | None = None  # at a prompt
    fields: Mapping[str, str] | None = None  # of a form
    upload: "Upload | None" = None  # in a form

    def action(self, known: type[Action]) -> Action:
        """The value's action, which must be one of these."""
        try:
            return known(self.value.action)
        except ValueError:
            raise UnknownButton from None


class Upload(Struct, frozen=True):
    """A file that came with a command. Its size is known before it is fetched."""

    name: str
    size: int
    read: Callable[[], Awaitable[bytes]]


class Edit(Struct, frozen=True):
    """Show a screen in place of the one that was pressed."""

    screen: Screen
    then_board: int | None = None  # these two are as in `Post`
    if_unposted: Screen | None = None


class Post(Struct, frozen=True):
    """Show a screen in a new message. A confidential one is never public."""

    screen: Screen
    public: bool = False
    then_board: int | None = None  # a board to draw straight afterwards
    if_unposted: Screen | None = None  # what to show after all, if that board cannot be posted


class OpenForm(Struct, frozen=True):
    """Ask for text, which comes back as `submit` with what was given."""

    prompt: Prompt | Form
    submit: Press

    def offered(self) -> Post:
        """A button that asks for the form again, for when it is too late to open it."""
        verb, target, turn, value, *_ = astuple(self.submit)
        words = text("A lot of people pressed at once. Press Continue to carry on.")
        rows = [[Button("Continue", verb, value)]]
        return Post(Screen(self.prompt.title, [words], rows, target=target, turn=turn))


class Later(Struct, frozen=True):
    """Say that this takes a while, then deliver each reply in private as it comes."""

    posts: AsyncIterator[Post | Edit]
    in_place: bool = False  # an edit is coming, so nothing new is posted meanwhile


Reply = Edit | Post | OpenForm | Later
Handlers = Mapping[Verb, Callable[[Actor, Press], Reply]]
