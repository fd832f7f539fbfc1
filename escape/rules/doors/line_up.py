"""Doors at which things are lined up one by one, and nothing counts until Try."""

from abc import abstractmethod
from collections.abc import Sequence

from escape.rules.doors.panel import TRY, UNDO, Gesture, Glow, Panel, PanelKey, Touch, rows_of
from escape.rules.doors.puzzle import Face, Puzzle

Line = tuple[int, ...]


class LineUp(Puzzle[Face, Line, Line]):
    """A move is a line of different things, and the draft is the start of one."""

    @abstractmethod
    def places(self) -> int:
        """The length of a line."""

    @abstractmethod
    def placing(self, thing: int, place: int) -> str:
        """What the player did in adding a thing."""

    @abstractmethod
    def lifting(self, thing: int) -> str:
        """What the player did in taking one back."""

    @abstractmethod
    def trying(self, move: Line) -> str:
        """What the player did in trying a line, which has just been judged."""

    def _lining_up(self, labels: Sequence[str], *, first: int) -> Panel:
        """Two rows of keys that never change their labels, for things numbered from `first`."""
        draft = self.state.draft
        is_full = len(draft) == self.places()
        keys = [
            PanelKey(label, Touch(Gesture.PLACE, (thing,)), not (is_full or thing in draft))
            for thing, label in enumerate(labels, first)
        ]
        actions = (
            PanelKey("Try", TRY, is_full and not self.has_tried(draft), Glow.BRIGHT),
            PanelKey("Undo", UNDO, bool(draft), Glow.DIM),
        )
        return Panel(rows_of(keys, (len(keys) + 1) // 2), actions)

    def respond_to(self, touch: Touch) -> str:
        """Add a thing, take the last one back, or try the line."""
        draft = self.state.draft
        if touch == TRY:
            self.make(draft)
            return self.trying(draft)
        if touch == UNDO:
            self.set_draft(draft[:-1])
            return self.lifting(draft[-1])
        self.set_draft(draft + touch.things)
        return self.unless_tried(self.state.draft, self.placing(touch.things[0], len(draft)))

    def inputs(self, move: Line) -> Sequence[Touch]:
        """Take back as much of the draft as is wrong, add the rest of the line, and try it."""
        draft = self.state.draft
        kept = max(n for n in range(len(draft) + 1) if draft[:n] == move[:n])
        added = (Touch(Gesture.PLACE, (thing,)) for thing in move[kept:])
        return (*[UNDO] * (len(draft) - kept), *added, TRY)
