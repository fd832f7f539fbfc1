"""An escape-room game. The names below are the public API; every submodule is internal."""

from escape.rules.doors.basic import BasicDoor
from escape.rules.doors.cipher import CipherDoor
from escape.rules.doors.code import CodeDoor
from escape.rules.doors.combo import ComboDoor
from escape.rules.doors.deadbolt import DeadboltDoor
from escape.rules.doors.door import Door
from escape.rules.doors.guards import GuardsDoor
from escape.rules.doors.jugs import JugsDoor
from escape.rules.doors.levers import LeversDoor
from escape.rules.doors.lights import LightsDoor
from escape.rules.doors.locked import LockedDoor
from escape.rules.doors.pegs import PegDoor
from escape.rules.doors.scales import ScalesDoor
from escape.rules.secret_number import SecretNumberGame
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
