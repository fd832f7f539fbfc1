"""Every kind of split lock."""

from escape.doors.split.lock import SplitLock
from escape.doors.split.order import OrderLock

SPLIT: tuple[type[SplitLock], ...] = (OrderLock,)
