"""An escape-room game. The names below are the public API; every submodule is internal."""

from escape.doors.basic import BasicDoor
from escape.doors.cipher import CipherDoor
from escape.doors.code import CodeDoor
from escape.doors.combo import ComboDoor
from escape.doors.deadbolt import DeadboltDoor
from escape.doors.door import Door
from escape.doors.guards import GuardsDoor
from escape.doors.jugs import JugsDoor
from escape.doors.levers import LeversDoor
from escape.doors.lights import LightsDoor
from escape.doors.locked import LockedDoor
from escape.doors.pegs import PegDoor
from escape.doors.scales import ScalesDoor
from escape.secret_number import SecretNumberGame
from escape.terminal.doors import open_door
from escape.terminal.prompts import get_int_range

__all__ = [
    "BasicDoor",
    "CipherDoor",
    "CodeDoor",
    "ComboDoor",
    "DeadboltDoor",
    "Door",
    "GuardsDoor",
    "JugsDoor",
    "LeversDoor",
    "LightsDoor",
    "LockedDoor",
    "PegDoor",
    "ScalesDoor",
    "SecretNumberGame",
    "get_int_range",
    "open_door",
]
