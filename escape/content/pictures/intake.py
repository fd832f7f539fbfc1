"""Preparing the pictures of one room, within the limits that they share."""

from escape.common.errors import Refusal
from escape.content.pictures.limits import LARGEST_SET, MOST_IN_A_ROOM
from escape.rules.illustration import picture_id


class PictureIntake:
    """Holds the prepared pictures, by id."""

    def __init__(self) -> None:
        self.pictures: dict[str, bytes] = {}
        self._ids: dict[bytes, str] = {}

    def take(self, data: bytes) -> str:
        """A picture's id. A bad picture is `BadInput`, and one too many is a `Refusal`."""
        from escape.content.pictures.prepare import prepare  # so that only workers load Pillow

        if data not in self._ids:
            require_few(len(self._ids) + 1)
            prepared = prepare(data)
            self._ids[data] = picture_id(prepared)
            self.pictures[self._ids[data]] = prepared
            require_light(sum(map(len, self.pictures.values())))
        return self._ids[data]


def require_few(pictures: int) -> None:
    """Refuse too many pictures for one room."""
    if pictures > MOST_IN_A_ROOM:
        raise Refusal(
            f"A room can have {MOST_IN_A_ROOM} pictures. Use fewer, or draw fewer questions."
        )


def require_light(size: int) -> None:
    """Refuse pictures that could not be downloaded again with their room."""
    if size > LARGEST_SET:
        raise Refusal(
            f"Even when shrunk, the room's pictures come to over {LARGEST_SET >> 20} MB, which is "
            "the limit. Use fewer, or draw fewer questions."
        )
