"""A class on the services, with no Discord."""

import csv
import io

from msgspec.structs import replace

from escape.content.reports.tables import gradebook_rows
from escape.rules.challenges.challenge import Settings
from escape.rules.rooms.origins import Run, Story
from escape.screens.challenges.panel import PanelAction
from escape.screens.controls import Value, Verb
from escape.services.pipeline.exchange import Press
from tests.support.rules import person, room_from, run_for, shelve

TEACHER = person(1, "Teacher")


def quiz(questions):
    """A room of four-option questions whose answer is always "right"."""
    one = 'options = ["right", "b", "c", "d"], answer = "right", hint = "Think."'
    listed = ", ".join(f'{{ question = "Q{n}?", {one} }}' for n in range(questions))
    return room_from(f'[scenes.a]\nto = "z"\nquestions = [{listed}]\n[scenes.z]\nending = "win"')


def read_csv(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


class Lesson:
    def __init__(
        self, services, room=None, name="Week 3", origin=None, teacher=TEACHER, **settings
    ):
        self.services, origin = services, origin or Run("normal")
        if room:
            shelve(services.library, TEACHER, "quiz", room)
            origin = Story("quiz", draft=True)
        made = services.teacher.create(teacher, Settings(name, **settings), origin)
        self.id, self.warning = made[0].id, made[1]

    @property
    def book(self):
        return self.services.challenges.gradebook(self.services.challenges.load(self.id), None)

    def grades(self, column):
        header, *rows = gradebook_rows(self.book)
        return {row[0]: row[header.index(column)] for row in rows}

    def play(self, actor, roster=None, roles=()):
        return self.services.enrolment.join(
            self.id, replace(actor, roles=tuple(roles), username=actor.name.lower()), roster
        )

    def do(self, action, *numbers, by=TEACHER):
        return self.services.press(
            by, Press(Verb.TEACH, self.id, value=Value(action, numbers))
        ).screen

    def follow(self, *labels):
        """Press buttons by label, starting from the panel."""
        screen = self.do(PanelAction.PANEL)
        for label in labels:
            every = [button for row in screen.rows for button in row]
            assert len({button.value for button in every}) == len(every)
            button = next(b for b in every if b.label.startswith(label) and b.verb is Verb.TEACH)
            screen = self.do(PanelAction(button.value.action), *button.value.numbers)
        return screen

    def run_for(self, seconds):
        run_for(self.services, seconds)
