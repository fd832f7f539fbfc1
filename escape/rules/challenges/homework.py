"""Reading a homework window in the teacher's own time zone."""

import calendar
import re
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from difflib import get_close_matches
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from escape.common.days import DAY
from escape.common.errors import BadInput
from escape.common.wording import quote, series

LONGEST_DAYS = 120
_MOMENT = re.compile(
    r"(?:(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)|(?P<named>[a-z]+))"
    r"(?:(?: at |[ t,]+)(?P<hour>\d\d?)(?:[:.](?P<minute>\d\d)(?::00)?)? ?(?P<half>[ap]m)?)?",
    re.ASCII,
)
_DAYS_AWAY = {"yesterday": -1, "today": 0, "tomorrow": 1}
_DAY_START, _DAY_END = time(0, 0), time(23, 59)


@cache
def _zones() -> dict[str, str]:
    # Abbreviations such as EST ignore summer time, and the signs of Etc/GMT+5 are backwards.
    names = (z for z in available_timezones() if "/" in z and not z.startswith("Etc/"))
    return {name.lower(): name for name in ("UTC", *sorted(names))}


def zones_like(typed: str) -> list[str]:
    """The time zones whose name has this in it."""
    wanted = typed.strip().lower().replace(" ", "_")
    return [name for key, name in _zones().items() if wanted in key]


def zone_name(typed: str | None) -> str:
    """A zone's full name, from that or from its city. Raises `BadInput`."""
    if typed is None:
        raise BadInput("A date needs a timezone too, such as Europe/London or America/Chicago.")
    wanted = typed.strip().lower().replace(" ", "_")
    if wanted in _zones():
        return _zones()[wanted]
    cities = {name: key.rpartition("/")[2] for key, name in _zones().items()}
    found = [name for name, city in cities.items() if city == wanted]
    if len(found) == 1:
        return found[0]
    if found:
        raise BadInput(f"{quote(typed)} could be {series(map(quote, found), 'or')}. Say which.")
    known = {city: name for name, city in cities.items()} | _zones()
    hint = "Type your nearest city, and pick from the list."
    if close := get_close_matches(wanted, known, n=1, cutoff=0.8):
        hint = f"Did you mean {quote(known[close[0]])}?"
    raise BadInput(f"{quote(typed)} is not a time zone that I know. {hint}")


def _time_in(match: re.Match[str], usual: time) -> time:
    """Raises `ValueError`, as it does for "Monday 4", which could be either half of the day."""
    if not match["hour"]:
        return usual
    hour = int(match["hour"])
    if match["half"]:
        if not 1 <= hour <= 12:
            raise ValueError
        hour = hour % 12 + (12 if match["half"] == "pm" else 0)
    elif match["named"] and not match["minute"]:
        raise ValueError
    return time(hour, int(match["minute"] or 0))


def _day_in(match: re.Match[str], at: time, now: datetime, after: datetime) -> date:
    """A weekday means the first that comes after `after`. Raises `ValueError`."""
    if not (named := match["named"]):
        return date(int(match["year"]), int(match["month"]), int(match["day"]))
    if named in _DAYS_AWAY:
        return now.date() + timedelta(_DAYS_AWAY[named])
    weekdays = [n for n, day in enumerate(calendar.day_name) if day.lower().startswith(named)]
    if len(named) < 3 or not weekdays:
        raise ValueError
    ahead = (weekdays[0] - after.weekday()) % 7
    return after.date() + timedelta(ahead if ahead or at > after.time() else 7)


def _moment(typed: str, zone: tzinfo, usual: time, now: float, after: float) -> float:
    unreadable = BadInput(
        f"{quote(typed)} is not a date. Write it year first, like 2027-03-05 17:00, or name the "
        "day, like Monday 4pm."
    )
    if not (match := _MOMENT.fullmatch(" ".join(typed.lower().split()))):
        raise unreadable
    try:
        at = _time_in(match, usual)
        day = _day_in(match, at, *(datetime.fromtimestamp(one, zone) for one in (now, after)))
    except (ValueError, OverflowError, OSError):
        raise unreadable from None
    moment = datetime.combine(day, at, zone)
    if moment.utcoffset() != moment.replace(fold=1).utcoffset():
        raise BadInput(f"The clocks change at {quote(typed)} in {zone}. Choose another hour.")
    return moment.timestamp()


def past_moment(typed: str, now: float) -> float:
    """A moment in UTC, where a weekday is the latest that there has been."""
    return _moment(typed, UTC, _DAY_START, now, after=now - 7 * DAY)


def local(moment: float, zone: str) -> str:
    """A moment as a teacher would type it."""
    return f"{datetime.fromtimestamp(moment, ZoneInfo(zone_name(zone))):%Y-%m-%d %H:%M}"


def window(
    opens: str | None, due: str | None, zone: str | None, now: float, minutes: int | None = None
) -> tuple[float | None, float | None]:
    """When homework opens and is due, or None for a live lesson. It names every fault at once."""
    if due is None:
        if opens or zone:
            raise BadInput(
                "Homework needs a due date. For a live lesson, leave out opens and timezone."
            )
        return None, None
    faults, place, leeway = [], ZoneInfo("UTC"), 0
    if minutes:
        faults.append("Homework runs until it is due, so it takes no minutes. Leave out one.")
    try:
        place = ZoneInfo(zone_name(zone))
    except BadInput as fault:
        faults.append(str(fault))
        leeway = DAY  # so that the dates are faulted only for what is wrong in every zone

    def read(typed: str, usual: time, after: float) -> float | None:
        try:
            return _moment(typed, place, usual, now, after)
        except BadInput as fault:
            faults.append(str(fault))
            return None

    opens_at = read(opens, _DAY_START, now) if opens else None
    earliest = max(now, opens_at or now)
    due_at = read(due, _DAY_END, earliest)
    if due_at is not None and due_at <= earliest - leeway:
        faults.append(f"{quote(due)} is too early: it must be in the future, and after it opens.")
    elif due_at is not None and due_at > now + LONGEST_DAYS * DAY + leeway:
        faults.append(f"{quote(due)} is too far off. Homework can run for {LONGEST_DAYS} days.")
    if faults:
        raise BadInput("\n".join(faults))
    return opens_at, due_at
