"""What a player sees, as plain data that holds no secret.

Every `str` here is plain text, shown exactly as written. Emphasis is asked for with a `Span`,
so that nothing a user types can ever be taken for markup.
"""

from collections.abc import Iterable, Sequence
from enum import Enum, StrEnum, auto
from typing import TypeVar

from msgspec import Struct

from escape.common.errors import Refusal

Row = TypeVar("Row")

NEUTRAL, GOOD, BAD = 0x5865F2, 0x3BA55D, 0xD9534F


class Style(Enum):
    """Ways to set a few words apart."""

    STRONG = auto()
    CODE = auto()
    COUNTDOWN = auto()  # the text is a Unix time, shown as "in 5 minutes"
    ROLE = auto()  # the text is a role's id, shown as its name; it never pings
    DATE = auto()  # the text is a Unix time, shown in the reader's time zone


class Span(Struct, frozen=True):
    """Text in a style."""

    style: Style
    text: str


def strong(text: str) -> Span:
    """Bold text."""
    return Span(Style.STRONG, text)


def code(text: str) -> Span:
    """A command, or anything else to be typed."""
    return Span(Style.CODE, text)


def countdown(moment: float) -> Span:
    """A moment, as the time until or since it."""
    return Span(Style.COUNTDOWN, str(int(moment)))


def date(moment: float) -> Span:
    """A moment, in the reader's own time zone."""
    return Span(Style.DATE, str(int(moment)))


class Role(Enum):
    """What a block is for, from which each front end decides how to show it."""

    TEXT = auto()
    LEAD = auto()  # how the player came to be here
    PICTURE = auto()
    CODE = auto()
    MENU = auto()  # says in words what the buttons offer
    LOG = auto()  # earlier moves
    NEWS = auto()  # what the latest move did


class Block(Struct, frozen=True):
    """A paragraph."""

    role: Role
    pieces: tuple[str | Span, ...]

    @property
    def plain(self) -> str:
        """The words without their styles."""
        return "".join(piece if isinstance(piece, str) else piece.text for piece in self.pieces)


def text(*pieces: str | Span, role: Role = Role.TEXT) -> Block:
    """A paragraph of these pieces."""
    return Block(role, pieces)


def lines(rows: Iterable[str | Span]) -> Block:
    """A paragraph with a line for each row."""
    return Block(Role.TEXT, tuple(piece for row in rows for piece in ("\n", row))[1:])


class Verb(StrEnum):
    """What a button does. The values are in buttons already sent, so they never change."""

    PICK = "pick"
    TYPE = "type"
    HINT = "hint"
    PASS = "pass"
    MORE = "more"
    ASK_TO_GIVE_UP = "quit?"
    GIVE_UP = "quit"
    SHOW = "show"
    AGAIN = "again"
    AFRESH = "afresh"
    DEBRIEF = "debrief"
    SHARE = "share"
    BOARD = "board"
    ROOM = "room"
    PARTY = "party"
    ENROL = "enrol"
    TEACH = "teach"
    PRIVACY = "privacy"


class Tone(Enum):
    """How much a button stands out."""

    MAIN = auto()
    QUIET = auto()
    GO = auto()
    DANGER = auto()


class Button(Struct, frozen=True):
    """Something to press."""

    label: str
    verb: Verb
    value: str = ""
    tone: Tone = Tone.MAIN
    enabled: bool = True
    target: int | None = None  # when it acts on something other than its screen's target


def paged(everything: Sequence[Row], page: int, size: int) -> tuple[Sequence[Row], int, int]:
    """What is on a page, that page's number (the last, if it asked for more) and the total."""
    pages = max(1, -(-len(everything) // size))
    page = min(page, pages - 1)
    return everything[page * size : (page + 1) * size], page, pages


def page_buttons(verb: Verb, page: int, pages: int, prefix: str = "") -> list[Button]:
    """Back and Next, whose values end in a page counted from 0. One page needs neither."""
    if pages < 2:
        return []
    return [
        Button("◀ Back", verb, f"{prefix}{max(page - 1, 0)}", Tone.QUIET, page > 0),
        Button("Next ▶", verb, f"{prefix}{page + 1}", Tone.MAIN, page + 1 < pages),
    ]


class Prompt(Struct, frozen=True):
    """A request for typed text, with all that is needed to answer it."""

    title: str
    blocks: Sequence[Block]
    wanted: str


class Attachment(Struct, frozen=True):
    """A file that comes with a screen."""

    name: str
    data: bytes


class Screen(Struct, frozen=True):
    """One message."""

    title: str
    blocks: Sequence[Block]
    rows: Sequence[Sequence[Button]] = ()
    byline: str = ""
    footer: str = ""
    colour: int = NEUTRAL
    prompt: Prompt | None = None
    files: Sequence[Attachment] = ()
    confidential: bool = False  # never to be shown in a message that others can see
    board: int | None = None  # set when this is the public message of a party or a challenge
    # What the buttons act on, and as of when.
    target: int = 0
    turn: str = ""


def note(words: str) -> Screen:
    """A private word that something is done."""
    return Screen("Done", [text(words)], colour=GOOD, confidential=True)


class Diversion(Refusal):
    """A refusal that comes with a screen, to offer a way forward."""

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen.title)
        self.screen = screen
