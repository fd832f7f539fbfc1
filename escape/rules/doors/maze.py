"""Doors that hide nothing, at which a wrong turn leaves the player somewhere else."""

from abc import abstractmethod
from enum import Enum, auto
from functools import reduce
from typing import Generic, TypeVar

from escape.rules.doors.panel import RESTART, Glow, PanelKey, Touch
from escape.rules.doors.puzzle import Face, Puzzle

Position = TypeVar("Position")

AFRESH = -1  # the move that puts the door back as it was dealt
WANDERINGS = 4  # moves adrift that make a fresh mistake, or trying everything would be free


class Bearing(Enum):
    """What a move does to the player's progress."""

    ONWARD = auto()  # nearer than ever
    WRONG_TURN = auto()
    ADRIFT = auto()  # no nearer, after a wrong turn
    RETURNING = auto()  # on the way back, or on a long way that is sure to get there


class Maze(Puzzle[Face, None, int], Generic[Face, Position]):
    """Each move leads from one position to another, and the door opens at a distance of 0."""

    tries_recalled = 0  # the position says it all

    @abstractmethod
    def origin(self) -> Position:
        """The position as dealt."""

    @abstractmethod
    def step(self, position: Position, move: int) -> Position:
        """Where one of the kind's own moves leads."""

    @abstractmethod
    def distance(self, position: Position) -> int:
        """The fewest moves from a position."""

    def is_methodical(self, position: Position, move: int) -> bool:
        """Whether a move belongs to a routine that opens the door in the end."""
        return False

    def after(self, position: Position, move: int) -> Position:
        """Where any move leads."""
        return self.origin() if move == AFRESH else self.step(position, move)

    def position(self) -> Position:
        """Where the player is now."""
        return reduce(self.after, (tried.move for tried in self.state.tries), self.origin())

    def moves_needed(self) -> int:
        """The distance from here."""
        return self.distance(self.position())

    def restart_key(self) -> PanelKey:
        """Start again, once anything has changed."""
        return PanelKey("Start again", RESTART, self.position() != self.origin(), Glow.DIM)

    def respond_to(self, touch: Touch) -> str:
        """The only touch is Start again."""
        self.make(AFRESH)
        return "You start again."

    def bearing(self) -> Bearing:
        """What the latest move did. Only from a position reached by sound play is it a mistake."""
        position = self.origin()
        sound, nearest, bearing = {position}, self.distance(position), Bearing.ONWARD
        wanderings = 0
        for tried in self.state.tries:
            before, position = position, self.after(position, tried.move)
            left = self.distance(position)
            is_nearer = left < self.distance(before)
            if left < nearest:
                nearest, bearing = left, Bearing.ONWARD
            elif is_nearer or tried.move == AFRESH:
                bearing = Bearing.RETURNING
            elif before in sound:
                bearing = Bearing.WRONG_TURN
            elif self.is_methodical(before, tried.move):
                bearing = Bearing.RETURNING
            else:
                wanderings += 1
                bearing = Bearing.ADRIFT if wanderings % WANDERINGS else Bearing.WRONG_TURN
            if bearing is Bearing.ONWARD or (is_nearer and before in sound):
                sound.add(position)
        return bearing
