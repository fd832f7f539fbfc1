"""Which of a lesson's questions a student missed."""

from collections.abc import Container

from escape.common.graphs import distances
from escape.rules.challenges.challenge import Challenge
from escape.rules.challenges.grading import Scheme
from escape.rules.challenges.progress import Progress
from escape.rules.games.state import question_key
from escape.rules.rooms.model import Quiz, Room, ways_of


def missed(challenge: Challenge, room: Room, progress: Progress) -> list[str]:
    """The keys of the questions not right first time as the marks stand, or left by the clock."""
    scheme, ahead = Scheme(challenge, room), _still_ahead(room, progress)
    unreached = {item.key for item in scheme.items if item.scene in ahead}

    def is_missed(key: str) -> bool:
        if key in challenge.voided:
            return False
        mark = progress.marks.get(key)
        return key in unreached if mark is None else not scheme.ruled(key, mark).solved

    return list(filter(is_missed, (question_key(*place) for place in room.question_places)))


def _still_ahead(room: Room, progress: Progress) -> Container[str | None]:
    """The scenes whose questions a game might yet have met. A route turned down is not one."""
    if progress.finished:
        return ()
    here = progress.where.partition("#")[0]
    pooled = {name for name, scene in room.scenes.items() if isinstance(scene, Quiz) and scene.pool}
    if here in pooled:  # a pool's question does not say which of its scenes it was asked in
        return room.scenes
    return pooled.union(distances([here], lambda name: [w.to for w in ways_of(room.scenes[name])]))
