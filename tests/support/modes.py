"""A game under way in every mode, with Ann and Ben in it."""

import asyncio

from escape.rules.rooms.origins import Story
from escape.services.pipeline.exchange import Later
from tests.support.classes import TEACHER, Lesson
from tests.support.rules import ANN, BEN, room_from, shelve

KEY = "sesame"
RIDDLES = f"""
[scenes.a]
questions = [{{ question = "One?", answer = "{KEY}" }}, {{ question = "Two?", answer = "{KEY}" }}]
to = "z"
[scenes.z]
ending = "win"
"""


def publish_riddles(services):
    shelve(
        services.library,
        TEACHER,
        "riddles",
        room_from(RIDDLES),
        f'format = 1\ntitle = "T"{RIDDLES}',
    )
    return services.library.publish(TEACHER, "riddles").origin


def _party(mode, room="riddles"):
    def begin(services):
        party = services.lobby.command(ANN, mode, None, room, None).screen.board
        services.lobby.join(party, BEN)
        services.lobby.start(party, ANN)
        return services.lobby.own_screen(party, ANN)

    return begin


def _challenge(services):
    lesson = Lesson(services, origin=Story("riddles"))
    lesson.follow("Start")
    lesson.play(BEN)
    return lesson.play(ANN)


def _practice(services):
    lesson = Lesson(services, origin=Story("riddles"))
    lesson.follow("Start")
    lesson.play(ANN)
    services.teacher.end(services.challenges.load(lesson.id))
    services.boards.let_go(lesson.id)
    reply = services.tutor.command(ANN)
    return (asyncio.run(_last_of(reply)) if isinstance(reply, Later) else reply).screen


async def _last_of(later):
    return [post async for post in later.posts][-1]


# Each gives Ann's screen. Those that can play a story play the riddles, which must be published.
BEGIN = {
    "solo": lambda services: services.solo.begin(ANN, Story("riddles")),
    "daily": lambda services: services.daily.begin(ANN),
    "coop": _party("coop"),
    "race": _party("race"),
    "split": _party("split", room=None),
    "crew": _party("crew", room=None),
    "challenge": _challenge,
    "practice": _practice,
}
