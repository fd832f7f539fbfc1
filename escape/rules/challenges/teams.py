"""Who is in which team."""

import random
from collections import Counter
from collections.abc import Sequence

from escape.rules.challenges.challenge import Student


def taking_part(students: Sequence[Student]) -> list[Student]:
    """Those who have neither withdrawn nor been removed."""
    return [student for student in students if student.user and not student.removed]


def draw_teams(students: Sequence[Student], size: int, rng: random.Random) -> list[Student]:
    """Place whoever the teacher has not, as evenly as can be. Returns those whom it placed."""
    present = taking_part(students)
    unplaced = [student for student in present if student.team is None]
    sizes = Counter(student.team for student in present if student.team is not None)
    spare = sum(max(0, size - members) for members in sizes.values())
    # The teacher's own teams are filled up only where that saves a new one.
    wanted = max(0, -(-(len(unplaced) - spare) // size))
    first_new = max(sizes, default=0) + 1
    sizes.update(dict.fromkeys(range(first_new, first_new + wanted), 0))
    rng.shuffle(unplaced)
    for student in unplaced:
        student.team = min(sizes, key=lambda team: (sizes[team], team))
        sizes[student.team] += 1
    return unplaced


def new_team(students: Sequence[Student]) -> int:
    """A number that no team has."""
    return 1 + max((student.team or 0 for student in students), default=0)
