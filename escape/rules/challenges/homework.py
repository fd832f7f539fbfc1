"""Reading a homework window in the teacher's own time zone."""

import re
from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from escape.common.days import DAY
from escape.common.errors import BadInput
from escape.common.wording import quote, suggestion

LONGEST_DAYS = 120
_MOMENT = re.compile(
    r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[ t,]+(\d\d?)(?:[:.](\d\d)(?::00)?)? ?([ap]m)?)?", re.ASCII
)


@cache
def _zones() -> dict[str, str]:
    # Abbreviations such as EST ignore summer time, and the signs of Etc/GMT+5 are backwards.
    names = (z for z in available_timezones() if "/" in z and not z.startswith("Etc/"))
    return {name.lower(): name for name in ("UTC", *sorted(names))}


def zones_like(typed: str) -> list[str]:
    """The time zones whose name has this in it."""
    wanted = typed.strip().lower().replace(" ", "_")
    return [name for key, name in _zones().items() if wanted in key]


def _zone(typed: str | None) -> ZoneInfo:
    if typed is None:
        raise BadInput("Homework needs a timezone too, such as Europe/London or America/Chicago.")
    wanted = typed.strip().lower().replace(" ", "_")
    if wanted not in _zones():
        hint = suggestion(wanted, _zones()) or " Type your nearest city, and pick from the list."
        raise BadInput(f"{quote(typed)} is not a time zone that I know.{hint}")
    return ZoneInfo(_zones()[wanted])


def _moment(typed: str, zone: ZoneInfo, usual_time: tuple[int, int]) -> float:
    unreadable = BadInput(f"{quote(typed)} is not a date. Write it year first: 2027-03-05 17:00.")
    if not (match := _MOMENT.fullmatch(typed.strip().lower())):
        raise unreadable
    hour, minute = (int(match[4]), int(match[5] or 0)) if match[4] else usual_time
    if match[6]:
        if not 1 <= hour <= 12:
            raise unreadable
        hour = hour % 12 + (12 if match[6] == "pm" else 0)
    try:
        moment = datetime(int(match[1]), int(match[2]), int(match[3]), hour, minute, tzinfo=zone)
    except ValueError:
        raise unreadable from None
    if moment.utcoffset() != moment.replace(fold=1).utcoffset():
        raise BadInput(f"The clocks change at {quote(typed)} in {zone}. Choose another hour.")
    return moment.timestamp()


def local(moment: float, zone: str) -> str:
    """A moment as a teacher would type it."""
    return f"{datetime.fromtimestamp(moment, _zone(zone)):%Y-%m-%d %H:%M}"


def window(
    opens: str | None, due: str | None, zone: str | None, now: float
) -> tuple[float | None, float | None]:
    """When homework opens and when it is due. Both are None for a live lesson."""
    if due is None:
        if opens or zone:
            raise BadInput(
                "Homework needs a due date. For a live lesson, leave out opens and timezone."
            )
        return None, None
    place = _zone(zone)
    due_at = _moment(due, place, usual_time=(23, 59))
    opens_at = _moment(opens, place, usual_time=(0, 0)) if opens else None
    if due_at <= max(now, opens_at or now):
        raise BadInput(f"{quote(due)} is too early: it must be in the future, and after it opens.")
    if due_at > now + LONGEST_DAYS * DAY:
        raise BadInput(f"{quote(due)} is too far off. Homework can run for {LONGEST_DAYS} days.")
    return opens_at, due_at
