"""Every kind of split lock."""

from escape.rules.doors.split.floor import FloorLock
from escape.rules.doors.split.keypad import KeypadLock
from escape.rules.doors.split.lock import SplitLock
from escape.rules.doors.split.order import OrderLock

SPLIT: tuple[type[SplitLock], ...] = (FloorLock, KeypadLock, OrderLock)
