"""The buttons on a game's screen, in every mode."""

from escape.common.actor import Actor
from escape.rules.chambers.state import Deed
from escape.rules.doors.panel import Gesture, Touch
from escape.rules.games.state import Call, Move
from escape.screens.chambers.controls import act_of
from escape.screens.controls import Verb
from escape.services.pipeline.exchange import Edit, Handlers, OpenForm, Post, Press, Reply
from escape.services.pipeline.referee import Referee

CALLS = {
    Verb.HINT: Call.HINT,
    Verb.PASS: Call.PASS,
    Verb.MORE: Call.MORE,
    Verb.GIVE_UP: Call.GIVE_UP,
}


def move_handlers(referee: Referee) -> Handlers:
    """What turns presses into moves."""

    def make(actor: Actor, press: Press, move: Move) -> Reply:
        return Edit(referee.press(press.target, press.turn, move, actor))

    def touch(actor: Actor, press: Press) -> Reply:
        return make(actor, press, Touch(press.action(Gesture), press.value.numbers))

    def type_answer(actor: Actor, press: Press) -> Reply:
        if press.typed is not None:
            return make(actor, press, press.typed)
        screen = referee.press(press.target, press.turn, None, actor)
        if screen.prompt and screen.turn == press.turn:
            return OpenForm(screen.prompt, Press(Verb.TYPE, screen.target, screen.turn))
        return Edit(screen)

    def debrief(actor: Actor, press: Press) -> Reply:
        screen = referee.debrief(press.target, press.value.number(), actor)
        # A game's button names no page, and opens a private message. The others turn pages.
        return Edit(screen) if press.value.numbers else Post(screen)

    return {
        **dict.fromkeys(CALLS, lambda actor, press: make(actor, press, CALLS[press.verb])),
        Verb.PICK: lambda actor, press: make(actor, press, press.value.number()),
        Verb.ACT: lambda actor, press: make(actor, press, act_of(press.action(Deed), press.value)),
        Verb.TOUCH: touch,
        Verb.TYPE: type_answer,
        Verb.ASK_TO_GIVE_UP: lambda actor, press: Edit(referee.ask_to_give_up(press.target, actor)),
        Verb.SHOW: lambda actor, press: Edit(referee.show(press.target, actor)),
        Verb.DEBRIEF: debrief,
    }
