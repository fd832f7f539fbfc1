"""A picture that an author brought. Rooms are saved, so this is part of the storage format."""

import hashlib

from msgspec import Struct


class Illustration(Struct, frozen=True, omit_defaults=True):
    """The bytes are kept apart, under their hash. No file name is kept: it may tell the answer."""

    id: str
    alt: str = ""  # what it shows, for whoever cannot see it


def picture_id(data: bytes) -> str:
    """What a picture's bytes are kept under."""
    return hashlib.sha256(data).hexdigest()[:32]
