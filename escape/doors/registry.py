"""Every kind of door. Listing one here is all it takes to have it dealt, saved and tested."""

from escape.doors.basic import BasicDoor
from escape.doors.code import CodeDoor
from escape.doors.combo import ComboDoor
from escape.doors.deadbolt import DeadboltDoor
from escape.doors.guess import GuessDoor, TypedGuessDoor
from escape.doors.locked import LockedDoor
from escape.doors.puzzle import AnyPuzzle

Kind = type[AnyPuzzle]

CLASSIC: tuple[Kind, ...] = (BasicDoor, LockedDoor, DeadboltDoor, ComboDoor, CodeDoor)
# Dealt only by the mode that they were made for.
SPECIAL: tuple[Kind, ...] = (GuessDoor, TypedGuessDoor)

KINDS: dict[str, Kind] = {door.kind: door for door in (*CLASSIC, *SPECIAL)}
