"""The notebook and the bag, in words."""

from collections.abc import Iterable, Mapping, Sequence

from escape.rules.chambers import sight
from escape.rules.chambers.figures import Grid, Stencil
from escape.rules.chambers.plan import ChamberPlan
from escape.rules.chambers.sight import Note
from escape.rules.chambers.state import Search
from escape.rules.rooms.prose import size
from escape.screens.model import Block, Role, text

PAGE_LINES, PAGE_SIZE = 22, 2000


def note_blocks(notes: Iterable[Note], role: Role = Role.TEXT, mark: str = "📓") -> list[Block]:
    """A line for each note, with any grid set out under it."""
    blocks, lines = [], []
    for note in notes:
        lines.append(f"{mark} {note.text}")
        if isinstance(note.figure, Grid | Stencil):
            blocks += [
                text("\n".join(lines), role=role),
                text(note.figure.as_text(), role=Role.CODE),
            ]
            lines = []
    return [*blocks, text("\n".join(lines), role=role)] if lines else blocks


def height(notes: Sequence[Note]) -> int:
    """About how many lines some notes take on a phone."""
    grids = (note.figure for note in notes)
    return sum(len(line) // 42 + 1 for note in notes for line in note.text.splitlines()) + sum(
        len(grid.rows) + 1 for grid in grids if isinstance(grid, Grid | Stencil)
    )


def fits_a_page(notes: Sequence[Note]) -> bool:
    """Whether some notes can be shown at once, on a phone and within Discord's limits."""
    return height(notes) <= PAGE_LINES and size(*(note.text for note in notes)) <= PAGE_SIZE


def in_pages(notes: Iterable[Note]) -> list[list[Note]]:
    """A written chamber's notebook, which may be long, in the order found."""
    pages: list[list[Note]] = [[]]
    for note in notes:
        if pages[-1] and not fits_a_page([*pages[-1], note]):
            pages.append([])
        pages[-1].append(note)
    return pages


def bag_line(plan: ChamberPlan, search: Search, finders: Mapping[str, str]) -> str:
    """What is being carried and, in a crew, who found it."""
    entries = []
    for item in search.bag:
        tool, credit = sight.tool_of(plan, item), f" ({finders[item]})" if item in finders else ""
        entries.append(f"{tool.emoji} {tool.name}{credit}")
    return f"🎒 {' · '.join(entries)}"
