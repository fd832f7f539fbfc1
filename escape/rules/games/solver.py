"""Right moves at doors, questions and chambers, for `--auto` and the tests."""

from escape.rules.chambers.solver import sound_move
from escape.rules.chambers.state import Act
from escape.rules.doors.panel import Entry
from escape.rules.games import hunting
from escape.rules.games.state import Asked, Game
from escape.rules.rooms.model import Chamber, Question


def right_input(game: Game) -> Entry | Act | None:
    """The next press or text toward getting past, or None where the story asks for a decision."""
    if game.paused:
        return 1
    if (search := game.search) and isinstance(scene := game.here, Chamber):
        return sound_move(scene.plan, search)
    if game.visit:
        door = game.visit.door
        return door.inputs(door.best_move())[0]
    if (asked := game.asking) is None:
        return hunting.sound_move(game, game.hunt) if game.hunt else None
    question = asked.question(game.room)
    if not question.options:
        return question.accepted[0]
    if question.arranged:
        return _next_placing(question, asked)
    if not question.need_all:
        return asked.order.index(question.right[0]) + 1
    to_toggle = set(asked.draft) ^ set(question.right)
    return asked.order.index(min(to_toggle)) + 1 if to_toggle else len(asked.order) + 1


def _next_placing(question: Question, asked: Asked) -> int:
    submit, placed = len(asked.order) + 1, len(asked.draft)
    if asked.draft != question.right[:placed]:
        return submit + 1  # which is Undo
    return (
        submit if asked.draft == question.right else asked.order.index(question.right[placed]) + 1
    )
