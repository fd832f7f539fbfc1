"""A room is called unfair only for a route that a student could really take."""

import pytest

from tests.support.classes import Lesson
from tests.support.small_rooms import WIN, room_of


def stations(number, needed):
    names = [f"f{n}" for n in range(number)]
    visits = "".join(f'{{ label = "{n}", if = "not {n}", to = "{n}" }},' for n in names)
    leave = f'{{ label = "Leave", if = "{" and ".join(names[n] for n in needed)}", to = "out" }}'
    quizzes = "".join(
        f'[scenes.{n}]\nset = "{n}"\nquestion = "{n}?"\nanswer = 1\nto = "hub"\n' for n in names
    )
    return room_of(f"flags = {names}\n[scenes.hub]\nchoices = [{visits}{leave}]\n{quizzes}{WIN}")


@pytest.mark.parametrize(("number", "optional"), [(3, None), (3, 1), (16, None), (16, 0), (16, 15)])
def test_only_a_question_that_can_be_skipped_makes_a_room_unfair(services, number, optional):
    room = stations(number, [n for n in range(number) if n != optional])
    assert ("unfair" in Lesson(services, room).warning) is (optional is not None)
