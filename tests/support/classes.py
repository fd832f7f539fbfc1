"""A class on the services, with no Discord."""

import csv
import io

from escape.common.actor import Actor
from escape.content.reports.tables import gradebook_rows
from escape.rules.challenges.challenge import BEAT_SECONDS, Settings
from escape.screens.challenges.panel import Do
from escape.screens.model import Verb
from escape.services.challenges import buttons
from tests.support.rules import room_from

TEACHER = Actor(1, "Teacher", server=7)
CHANNEL = 5


def quiz(questions):
    """A room of four-option questions whose answer is always "right"."""
    one = 'options = ["right", "b", "c", "d"], answer = "right", hint = "Think."'
    listed = ", ".join(f'{{ question = "Q{n}?", {one} }}' for n in range(questions))
    return room_from(f'[scenes.a]\nto = "z"\nquestions = [{listed}]\n[scenes.z]\nending = "win"')


def read_csv(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


class Lesson:
    def __init__(self, services, room=None, name="Week 3", **settings):
        self.services, origin = services, "normal"
        if room:
            services.library.add(TEACHER, "quiz", room, "file")
            origin = "draft quiz"
        made = services.teacher.create(TEACHER, CHANNEL, Settings(name, **settings), origin)
        self.id, self.warning = made[0].id, made[1]

    @property
    def book(self):
        return self.services.register.gradebook(self.services.register.load(self.id))

    def grades(self, column):
        header, *rows = gradebook_rows(self.book)
        return {row[0]: row[header.index(column)] for row in rows}

    def play(self, actor, roster=None, roles=()):
        return self.services.classwork.join(self.id, actor, actor.name.lower(), roles, roster)

    def do(self, action, *numbers, by=TEACHER):
        return buttons.press(self.services.teacher, self.id, by, action, numbers)

    def follow(self, *labels):
        """Press buttons by label, starting from the panel."""
        screen = self.do(Do.PANEL)
        for label in labels:
            every = [button for row in screen.rows for button in row]
            assert len({button.value for button in every}) == len(every)
            button = next(b for b in every if b.label.startswith(label) and b.verb is Verb.TEACH)
            action, *numbers = button.value.split()
            screen = self.do(Do(action), *map(int, numbers))
        return screen

    def run_for(self, seconds):
        """Let time pass with the bot up."""
        for _ in range(round(seconds / BEAT_SECONDS)):
            self.services.clock.now += BEAT_SECONDS
            self.services.tick()
