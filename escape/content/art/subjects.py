"""What a picture shows, as plain data. Equal subjects give the same picture."""

from collections.abc import Iterator
from itertools import product

from msgspec import Struct

from escape.content.pictures.model import Plate
from escape.rules.chambers.figures import ClockFace, Figure
from escape.rules.chambers.sets import Purpose, stage_sets
from escape.rules.scenery import SETTINGS

PICTURE_FORMAT = "webp"


class Sprite(Struct, frozen=True, array_like=True):
    """A thing in its slot."""

    thing: str
    slot: int
    number: int | None  # on its badge, while it has a button
    is_open: bool = False
    dial: ClockFace | None = None
    picture: str = ""  # the id of an author's own, which is shown in a frame instead of a drawing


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


Subject = Interior | CloseUp | Banner | Trophy | Plate


def pictures_in(subject: Subject) -> list[str]:
    """The ids of the authors' pictures that a subject needs."""
    if isinstance(subject, Plate):
        return [*subject.pictures, *(entry.picture for entry in subject.entries if entry.picture)]
    if isinstance(subject, Interior):
        return [sprite.picture for sprite in subject.sprites if sprite.picture]
    return []


def every_drawing() -> Iterator[Subject]:
    """Subjects that between them use nearly every drawing, a few to each."""
    yield from map(Banner, SETTINGS)
    for setting, stage in stage_sets().items():
        yield Trophy(setting, "", "", (), "")
        for place, lit in product(stage.places, (False, True)):
            yield Interior(setting, place, (), lit)
        for name, prop in stage.things.items():
            if prop.purpose is not Purpose.FIXTURE:
                states = (Sprite(name, 0, None, is_open) for is_open in {False, bool(prop.opens)})
                yield Interior(setting, next(iter(stage.places)), tuple(states), lit=False)
