"""Keeping each attempt's marks and running totals in step with its moves and with rulings."""

from collections.abc import Set
from functools import cache

from msgspec.structs import replace

from escape.rules.challenges.challenge import Challenge
from escape.rules.challenges.grading import Scheme
from escape.rules.challenges.progress import Progress, RunningTotals
from escape.rules.games import passing
from escape.rules.games.marks import Mark, changed_marks, item_key, marks
from escape.rules.games.record import Record
from escape.rules.rooms.model import Room
from escape.storage import attempts
from escape.storage.database import Database
from escape.storage.read_cache import ReadCache


def _progress(record: Record, arrived_at: float, totals: RunningTotals) -> Progress:
    game = record.game
    at = game.asking or (game.search and game.search.at_lock)
    slips_here = len(game.visit.slips) if game.visit else at.slips if at else 0
    return Progress(
        record.started_at,
        record.touched_at,
        arrived_at,
        item_key(game) or game.scene,
        slips_here=slips_here,
        finished=game.outcome in passing.AT_THE_EXIT,
        totals=totals,
    )


def note_game(db: Database, challenge: Challenge, record: Record) -> None:
    """Save all of a game's marks: at its start, or in place of ones that cannot be read."""
    every = marks(record.game)
    totals = Scheme(challenge, record.game.room).recount(every)
    attempts.save(db, record.id, _progress(record, record.touched_at, totals), every)


class MarkKeeper:
    """Marks each move. It remembers what it last saved of a game, which the next move changes."""

    def __init__(self, db: Database) -> None:
        self._db, self._latest = db, ReadCache[Progress](db, attempts.PROGRESS_ROWS)

    def note_move(self, challenge: Challenge, before: Record, after: Record) -> None:
        """Save the marks that a move has changed, and add the difference to the totals."""
        touched = changed_marks(before.game, after.game)
        earlier = self._earlier(before, after, touched.keys())
        if earlier is None or earlier.totals is None:
            note_game(self._db, challenge, after)
            return
        changed = {key: mark for key, mark in touched.items() if earlier.marks.get(key) != mark}
        totals = earlier.totals
        if changed:
            scheme = Scheme(challenge, after.game.room)
            for key, mark in changed.items():
                if key in earlier.marks:
                    totals = totals.plus(scheme.totals_of(key, earlier.marks[key]), -1)
                totals = totals.plus(scheme.totals_of(key, mark))
        has_arrived = after.game.stops != before.game.stops
        progress = _progress(after, after.touched_at if has_arrived else earlier.arrived_at, totals)
        attempts.save(self._db, after.id, progress, changed)
        self._latest.keep_written(after.id, None, replace(progress, marks=touched or earlier.marks))

    def _earlier(self, before: Record, after: Record, keys: Set[str]) -> Progress | None:
        """The saved progress, with whichever of these marks there are."""
        is_first_meeting = after.game.room.is_straight
        just_put = after.game.asked[len(before.game.asked) :] if is_first_meeting else ()
        unmarked = {asked.key for asked in just_put}
        latest = self._latest.peek(after.id, None)
        if latest and keys - unmarked <= latest.marks.keys():
            return latest
        return attempts.progress_of(self._db, after.id, keys)


def regrade(db: Database, challenge: Challenge, room: Room, was: Scheme, key: str) -> None:
    """Bring every attempt's totals into line with a new ruling on one item."""
    now = Scheme(challenge, room)

    @cache  # most of a class has one of a few marks
    def difference(mark: Mark | None) -> RunningTotals:
        return now.totals_of(key, mark).plus(was.totals_of(key, mark), -1)

    for attempt in attempts.in_challenge(db, challenge.id, [key]):
        progress = attempt.progress
        change = difference(progress.marks.get(key))
        if progress.totals and change != RunningTotals():
            totals = progress.totals.plus(change)
            attempts.save(db, attempt.game, replace(progress, totals=totals), {})


def total_up(db: Database, scheme: Scheme, game: int) -> None:
    """Give an attempt from the first release its totals, and its marks rows of their own."""
    if (progress := attempts.progress_of(db, game)) and progress.totals is None:
        totalled = replace(progress, totals=scheme.recount(progress.marks))
        attempts.save(db, game, totalled, progress.marks)
