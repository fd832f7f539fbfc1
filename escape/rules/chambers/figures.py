"""What a clue looks like up close. Each is drawn as a picture, and most also as text."""

from msgspec import Struct


class ClockFace(Struct, frozen=True, tag="dial"):
    """A clock's face. The clue's words must give the time too."""

    hour: int
    minute: int


class Spines(Struct, frozen=True, tag="spines"):
    """Books or boxes in a row. The clue's words must list them too."""

    titles: tuple[str, ...]
    labels: tuple[str, ...] = ()  # a short mark at the foot of each


class Grid(Struct, frozen=True, tag="grid"):
    """Letters, digits or single words in rows. As text it is at most 30 characters across."""

    rows: tuple[tuple[str, ...], ...]
    is_map: bool = False  # drawn with paths between neighbours

    def as_text(self) -> str:
        """For a typeface of fixed width."""
        width = max(len(cell) for row in self.rows for cell in row)
        return "\n".join(" ".join(cell.ljust(width) for cell in row).rstrip() for row in self.rows)


class Stencil(Struct, frozen=True, tag="stencil"):
    """A card with holes in it. Drawn at the same size as a `Grid` of single letters."""

    rows: tuple[tuple[bool, ...], ...]

    def as_text(self) -> str:
        """For a typeface of fixed width, with O for a hole."""
        return "\n".join(" ".join("O" if hole else "·" for hole in row) for row in self.rows)


Figure = ClockFace | Spines | Grid | Stencil
