"""What a player sees, as plain data that holds no secret.

Every `str` here is plain text, shown exactly as written. Emphasis is asked for with a `Span`,
so that nothing a user types can ever be taken for markup.
"""

import hashlib
from collections.abc import Iterable, Sequence
from enum import Enum, auto

import msgspec
from msgspec import Struct

from escape.common.errors import Refusal
from escape.content.art.subjects import PICTURE_FORMAT, Subject
from escape.screens.controls import ControlRow

NEUTRAL, GOOD, BAD = 0x5865F2, 0x3BA55D, 0xD9534F
LONGEST_FIELD = 4000  # Discord's limit


class Style(Enum):
    """Ways to set a few words apart."""

    LINK = auto()  # the text is a web address that the host gave, never a player
    STRONG = auto()
    CODE = auto()
    COMMAND = auto()  # one of ours, such as `/room add`, which can be tapped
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
    """Anything to be typed."""
    return Span(Style.CODE, text)


def command(name: str) -> Span:
    """One of our commands, with its slash and without options."""
    return Span(Style.COMMAND, name)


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
    REMINDER = auto()  # says again what an earlier screen said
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


class Prompt(Struct, frozen=True):
    """A request for typed text, with all that is needed to answer it."""

    title: str
    blocks: Sequence[Block]
    wanted: str


class FieldKind(Enum):
    """What a field of a form takes."""

    LINE = auto()
    PARAGRAPH = auto()
    FILE = auto()


class Field(Struct, frozen=True):
    """One part of a form."""

    name: str
    label: str
    kind: FieldKind = FieldKind.LINE
    value: str = ""
    advice: str = ""
    placeholder: str = ""
    required: bool = False
    longest: int = LONGEST_FIELD


class Form(Struct, frozen=True):
    """A request for up to five things at once."""

    title: str
    fields: Sequence[Field]


class Attachment(Struct, frozen=True):
    """A file that comes with a screen."""

    name: str
    data: bytes
    alt: str = ""  # what it shows, if it is an image


class Picture(Struct, frozen=True):
    """An image within a screen. It is drawn only when it has to be sent."""

    name: str  # of its file; another subject has another name, so one that stays is sent once
    alt: str
    subject: Subject
    folded: bool = False  # shrunk to a corner if it is on the message already, or else left out
    in_words: str = ""  # what to say in its place, if the screen does not say it already
    is_needed: bool = False  # no words can stand for it


def picture_of(subject: Subject, alt: str, *, folded: bool = False) -> Picture:
    """A picture, under a name that gives nothing away."""
    digest = hashlib.blake2s(msgspec.msgpack.encode(subject), digest_size=6).hexdigest()
    return Picture(f"{digest}.{PICTURE_FORMAT}", alt, subject, folded)


class Screen(Struct, frozen=True):
    """One message."""

    title: str
    blocks: Sequence[Block]
    rows: Sequence[ControlRow] = ()
    byline: str = ""
    footer: str = ""
    colour: int = NEUTRAL
    prompt: Prompt | None = None
    picture: Picture | None = None
    files: Sequence[Attachment] = ()
    keeps_files: bool = False  # if it has none, those of the screen that it replaces stay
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
