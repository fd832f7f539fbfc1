"""Every kind of door. Listing one here is all it takes to have it dealt, saved and tested."""

from escape.rules.doors.basic import BasicDoor
from escape.rules.doors.cipher import CipherDoor
from escape.rules.doors.code import CodeDoor
from escape.rules.doors.combo import ComboDoor
from escape.rules.doors.deadbolt import DeadboltDoor
from escape.rules.doors.guards import GuardsDoor
from escape.rules.doors.guess import GuessDoor, TypedGuessDoor
from escape.rules.doors.jugs import JugsDoor
from escape.rules.doors.levers import LeversDoor
from escape.rules.doors.lights import LightsDoor
from escape.rules.doors.locked import LockedDoor
from escape.rules.doors.pegs import PegDoor
from escape.rules.doors.puzzle import AnyPuzzle
from escape.rules.doors.scales import ScalesDoor
from escape.rules.doors.split.kinds import SPLIT
from escape.rules.doors.vault import VaultDoor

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
