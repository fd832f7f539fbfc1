"""Every kind of door. Listing one here is all it takes to have it dealt, saved and tested."""

from escape.doors.basic import BasicDoor
from escape.doors.cipher import CipherDoor
from escape.doors.code import CodeDoor
from escape.doors.combo import ComboDoor
from escape.doors.deadbolt import DeadboltDoor
from escape.doors.guards import GuardsDoor
from escape.doors.guess import GuessDoor, TypedGuessDoor
from escape.doors.jugs import JugsDoor
from escape.doors.levers import LeversDoor
from escape.doors.lights import LightsDoor
from escape.doors.locked import LockedDoor
from escape.doors.pegs import PegDoor
from escape.doors.puzzle import AnyPuzzle
from escape.doors.scales import ScalesDoor
from escape.doors.split.kinds import SPLIT
from escape.doors.vault import VaultDoor

Kind = type[AnyPuzzle]

CLASSIC: tuple[Kind, ...] = (BasicDoor, LockedDoor, DeadboltDoor, ComboDoor, CodeDoor)
PUZZLES: tuple[Kind, ...] = (
    PegDoor,
    LightsDoor,
    GuardsDoor,
    CipherDoor,
    ScalesDoor,
    JugsDoor,
    LeversDoor,
)
# Dealt only by the mode that they were made for.
SPECIAL: tuple[Kind, ...] = (GuessDoor, TypedGuessDoor, VaultDoor, *SPLIT)

KINDS: dict[str, Kind] = {door.kind: door for door in (*CLASSIC, *PUZZLES, *SPECIAL)}
