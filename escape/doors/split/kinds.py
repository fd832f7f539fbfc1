"""Every kind of split lock."""

from escape.doors.split.floor import FloorLock
from escape.doors.split.keypad import KeypadLock
from escape.doors.split.lock import SplitLock
from escape.doors.split.order import OrderLock

SPLIT: tuple[type[SplitLock], ...] = (FloorLock, KeypadLock, OrderLock)
