"""The reports' work. Each job runs in a worker, and reads the database for itself."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from msgspec import Struct

from escape.common.errors import Refusal, StorageError, Unreadable
from escape.content.reports.filling import FillOrder, fill
from escape.rules.challenges.challenge import Challenge
from escape.rules.challenges.course import Course, held_at
from escape.rules.challenges.gradebook import Gradebook
from escape.rules.events import Phase
from escape.screens.challenges.course import course_screens
from escape.screens.challenges.handing_in import filled_screen
from escape.screens.challenges.report import report_screen, workbook_screen
from escape.screens.model import Screen
from escape.storage import attempts, challenges
from escape.storage.rooms import RoomStore
from escape.storage.snapshot import Snapshot


class ChallengeFilter(Struct, frozen=True, kw_only=True):
    """Which of a server's challenges make up a class. What is None lets any through."""

    server: int | None
    creator: int | None
    channel: int | None
    role: int | None
    named: str
    since: float

    def takes(self, challenge: Challenge) -> bool:
        """One that has not started has no grades to add."""
        return (
            challenge.phase is not Phase.LOBBY
            and self.channel in (None, challenge.channel)
            and self.role in (None, challenge.settings.role)
            and self.named.casefold() in challenge.settings.name.casefold()
            and held_at(challenge) >= self.since
        )


def build_report(database: Path, challenge: int, now: float) -> Screen:
    """A report's first message."""
    with _explained():
        return report_screen(_read(database, challenge, now))


def build_workbook(database: Path, challenge: int, now: float) -> Screen:
    """A report's second message."""
    with _explained():
        book = _read(database, challenge, now)
        return workbook_screen(book, challenges.move_log(database, challenge))


def build_filled(database: Path, challenge: int, now: float, order: FillOrder) -> Screen:
    """The teacher's own file, with a challenge's grades in it."""
    with _explained():
        course = Course([_read(database, challenge, now)])
    if not any(learner.grades for learner in course.learners):
        raise Refusal("Nobody has a grade in that challenge yet, so there is nothing to fill in.")
    return filled_screen(course, fill(course, order), order.name)


def build_course(database: Path, wanted: ChallengeFilter, now: float) -> list[Screen]:
    """The gradebook across some challenges. One that is damaged does not stop the rest."""
    with _explained():
        chosen, unread = _choose(database, wanted)
        course = Course(_readable(database, chosen, now))
        if not course.sittings:
            raise Refusal(
                "No challenge that has started fits that. The gradebook takes your own in this "
                "channel, unless you choose another scope. See /challenge list."
            )
        return course_screens(course, unread + len(chosen) - len(course.sittings))


def _choose(database: Path, wanted: ChallengeFilter) -> tuple[list[Challenge], int]:
    chosen, unread = [], 0
    with closing(Snapshot(database)) as db:
        for challenge_id in reversed(challenges.in_server(db, wanted.server, wanted.creator)):
            try:
                challenge = challenges.load(db, challenge_id)
            except Unreadable:
                unread += 1
                continue
            if challenge and wanted.takes(challenge):
                chosen.append(challenge)
    return sorted(chosen, key=held_at), unread


def _readable(database: Path, chosen: list[Challenge], now: float) -> Iterator[Gradebook]:
    for challenge in chosen:
        with suppress(Refusal, Unreadable):
            yield _read(database, challenge.id, now)


def _read(database: Path, challenge_id: int, now: float) -> Gradebook:
    with closing(Snapshot(database)) as db:
        if (challenge := challenges.load(db, challenge_id)) is None:
            raise Refusal("That challenge is no longer kept. See /challenge list.")
        challenge.make_up_downtime(now)
        return Gradebook(
            challenge,
            RoomStore(db).load(challenge.room),
            challenges.students(db, challenge_id),
            attempts.in_challenge(db, challenge_id, None),
            now,
        )


@contextmanager
def _explained() -> Iterator[None]:
    """Only a refusal gets out of a worker with its words."""
    try:
        yield
    except (StorageError, OSError) as error:  # openpyxl writes temporary files
        cause = (
            error.cause if isinstance(error, StorageError) else "the bot's disk is full or failing"
        )
        raise Refusal(
            f"I could not make the files, because {cause}. No grade is lost: try again in a "
            "moment, and tell whoever runs the bot if it keeps happening."
        ) from error
