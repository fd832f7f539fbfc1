"""The one button on a challenge's card."""

from escape.common.actor import Actor
from escape.common.errors import Refusal
from escape.rules.challenges.challenge import MOST_STUDENTS, Challenge, Student, roster_entry
from escape.rules.events import Phase
from escape.screens.challenges import card
from escape.screens.controls import Verb
from escape.screens.model import Prompt, Screen
from escape.services.challenges.classwork import Classwork
from escape.services.challenges.register import ChallengeRegister, event_of
from escape.services.pipeline.exchange import Edit, Handlers, OpenForm, Press, Reply
from escape.storage import challenges, spent


class Enrolment:
    """Lets students in."""

    def __init__(self, register: ChallengeRegister, classwork: Classwork) -> None:
        self._register, self._classwork, self._db = register, classwork, register.db

    def handlers(self) -> Handlers:
        """The card's button, and the roster's form."""
        return {Verb.ENROL: self._press}

    def _press(self, actor: Actor, press: Press) -> Reply:
        is_mending = press.value.action == card.ROSTER
        answer = self.join(press.target, actor, press.typed, is_mending=is_mending)
        if isinstance(answer, Prompt):
            return OpenForm(answer, Press(Verb.ENROL, press.target))
        return Edit(answer)

    def join(
        self, challenge_id: int, actor: Actor, roster: str | None, *, is_mending: bool = False
    ) -> Screen | Prompt:
        """Join, open the game, or bring its screen back. A roster entry can always be changed."""
        challenge = self._register.view(challenge_id)
        student = challenges.student(self._db, challenge.id, actor.id)
        if student is None:
            self._require_welcome(challenge, actor)
        elif student.removed:
            raise Refusal("Your teacher has removed you from this challenge. Speak to them.")
        if not challenge.settings.roster:
            roster = None
        elif roster is None:
            if not (student and student.roster):
                roster = self._remembered(challenge, actor)
            if is_mending or not (roster or (student and student.roster)):
                return card.roster_prompt(challenge, student)
        if student and not student.username:  # their teacher enrolled them by a bare mention
            student.name, student.username = actor.name, actor.username
            challenges.save_student(self._db, student)
        if student is None:
            with self._db.transaction():  # one write, since a whole class joins at once
                student = self._enrol(challenge, None, actor, roster)
                return self._classwork.open(challenge, student, actor)
        if roster is not None:
            student = self._enrol(challenge, student, actor, roster)
        return self._classwork.open(challenge, student, actor)

    def _remembered(self, challenge: Challenge, actor: Actor) -> str | None:
        """What they last gave in this server, when they were asked for the same thing."""
        for other_id, entry in challenges.earlier_rosters(self._db, challenge.server, actor.id):
            other = self._register.find(other_id)
            if other and other.settings.roster == challenge.settings.roster:
                return entry
        return None

    def _require_welcome(self, challenge: Challenge, actor: Actor) -> None:
        role = challenge.settings.role
        if actor.server != challenge.server:
            raise Refusal("This challenge belongs to another server. Join it from its card there.")
        if challenge.phase is Phase.OVER:
            raise Refusal(
                "This challenge is over, and you were not in it. If you missed it, ask your "
                "teacher to reopen it for you."
            )
        # @everyone has the server's id.
        if role and role != challenge.server and role not in actor.roles:
            raise Refusal("This challenge is for the role named on its card. Ask your teacher.")
        if challenge.locked:
            raise Refusal("Joining is locked. Ask your teacher to unlock it.")
        if spent.is_spent(self._db, event_of(challenge), actor.id):
            raise Refusal(
                "You had your attempt before you deleted your data. Speak to your teacher."
            )
        if challenges.class_size(self._db, challenge.id) >= MOST_STUDENTS:
            raise Refusal(
                f"This challenge is full, at {MOST_STUDENTS} students. Tell your teacher."
            )

    def _enrol(
        self, challenge: Challenge, student: Student | None, actor: Actor, roster: str | None
    ) -> Student:
        entry = "" if roster is None else roster_entry(challenge.settings, roster)
        with self._db.transaction():
            student = student or challenges.add_student(
                self._db, challenge.id, actor.id, actor.name, actor.username
            )
            student.roster = entry
            if not challenge.in_teams:
                student.team = student.id
            challenges.save_student(self._db, student)
            self._register.boards.changed(challenge.id)
        return student
