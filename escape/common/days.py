"""Days, counted in UTC from 1970-01-01."""

from collections.abc import Callable, Set
from datetime import UTC, datetime

DAY = 24 * 60 * 60

Clock = Callable[[], float]  # gives the Unix time


def day_of(moment: float) -> int:
    """The day that a Unix time falls on."""
    return int(moment // DAY)


def monday_of(day: int) -> int:
    """The first day of a day's week."""
    return day - datetime.fromtimestamp(day * DAY, UTC).weekday()


def date_of(day: int) -> str:
    """`15 Jan 2027`."""
    date = datetime.fromtimestamp(day * DAY, UTC)
    return f"{date.day} {date:%b %Y}"


def streak(days: Set[int], today: int) -> int:
    """The unbroken run of `days` up to today. Today cannot break it, since it is not over."""
    last = today if today in days else today - 1
    length = 0
    while last - length in days:
        length += 1
    return length


def longest_streak(days: Set[int]) -> int:
    """The longest unbroken run in `days`."""
    return max((streak(days, day) for day in days if day + 1 not in days), default=0)
