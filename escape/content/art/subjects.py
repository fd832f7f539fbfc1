"""What a picture shows, as plain data. Equal subjects give the same picture."""

from msgspec import Struct

from escape.rules.chambers.figures import Dial, Figure


class Sprite(Struct, frozen=True, array_like=True):
    """A thing in its slot."""

    thing: str
    slot: int
    number: int | None  # on its badge, while it has a button
    is_open: bool = False
    dial: Dial | None = None


class Interior(Struct, frozen=True, tag="interior"):
    """A chamber as it stands."""

    setting: str
    place: str
    sprites: tuple[Sprite, ...]
    lit: bool  # once its secret has appeared


class CloseUp(Struct, frozen=True, tag="close-up"):
    """A clue, held up in front of its chamber."""

    setting: str
    place: str
    figure: Figure


class Banner(Struct, frozen=True, tag="banner"):
    """A setting, over a run of doors."""

    setting: str


class Trophy(Struct, frozen=True, tag="trophy"):
    """The card that an escape ends on."""

    setting: str
    heading: str
    title: str
    stars: tuple[int, ...]  # for each lock
    caption: str


Subject = Interior | CloseUp | Banner | Trophy
