"""What opens each lock of a written chamber, for its last hint, its debrief and its author."""

from escape.common.wording import series
from escape.rules.chambers.codes import write_code
from escape.rules.chambers.plan import ChamberPlan, DoorLock, ItemLock, WrittenLock
from escape.rules.chambers.riddle import CodeKind


def key_to(plan: ChamberPlan, thing: int) -> str:
    """The code, the item or the kind of door."""
    assert plan.script
    lock = plan.things[thing].lock
    if isinstance(lock, ItemLock):
        return plan.script.items[lock.item].called
    if isinstance(lock, DoorLock):
        return f"a door ({lock.kind})"
    assert isinstance(lock, WrittenLock)
    if lock.kind is CodeKind.ORDER:
        return ", ".join(lock.answers)
    return series((write_code(lock.kind, (), code) for code in lock.answers), "or")
