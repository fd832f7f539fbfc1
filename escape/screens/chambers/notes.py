"""The notebook and the bag, in words."""

from collections.abc import Iterable, Mapping

from escape.common.wording import count
from escape.rules.chambers import sight
from escape.rules.chambers.figures import Grid, Stencil
from escape.rules.chambers.plan import ChamberPlan
from escape.rules.chambers.sight import Note
from escape.rules.chambers.state import Search
from escape.screens.model import Block, Role, text
from escape.screens.phone import text_height

PAGE_HEIGHT = 340  # pixels: what the notebook's frame and controls leave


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


def together(plan: ChamberPlan, search: Search, notes: list[Note]) -> list[list[Note]]:
    """The notebook in groups that should not be parted. An author's notes stay as found."""
    return [[note] for note in notes] if plan.script else sight.pages(search, notes)


def in_pages(groups: Iterable[list[Note]]) -> list[list[Note]]:
    """A notebook in pages that fit a phone."""
    pages: list[list[Note]] = [[]]
    for group in groups:
        if pages[-1] and text_height(note_blocks([*pages[-1], *group])) > PAGE_HEIGHT:
            pages.append([])
        pages[-1] += group
    return pages


def others_line(notes: int, *, are_others: bool = True) -> str:
    """What stands for the notes that a screen has no room for."""
    return f"📓 {count(notes, 'other note' if are_others else 'note')} in your notebook"


def bag_line(plan: ChamberPlan, search: Search, finders: Mapping[str, str]) -> str:
    """What is being carried and, in a crew, who found it."""
    entries = []
    for item in search.bag:
        tool, credit = sight.tool_of(plan, item), f" ({finders[item]})" if item in finders else ""
        entries.append(f"{tool.emoji} {tool.name}{credit}")
    return f"🎒 {' · '.join(entries)}"
