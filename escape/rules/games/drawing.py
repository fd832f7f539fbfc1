"""Which questions a player gets in a scene, and the order of their options."""

import random

from msgspec.structs import replace

from escape.rules.games.state import Asked, Game
from escape.rules.rooms.model import Question, Quiz, Room
from escape.rules.rooms.questions import refers_to_others


def _shuffled(length: int, seed: str) -> tuple[int, ...]:
    return tuple(random.Random(seed).sample(range(length), length))


Place = tuple[str, int]  # a question's scene, and its index there


def _pooled(room: Room, pool: str) -> dict[Place, Question]:
    return {
        (name, index): question
        for name, scene in room.scenes.items()
        if isinstance(scene, Quiz) and scene.pool == pool
        for index, question in enumerate(scene.questions)
    }


def _stand_ins(game: Game, pool: str) -> dict[Place, Place]:
    """What this player gets for each of a pool's questions. Arrangements swap with their like."""
    stand_ins: dict[Place, Place] = {}
    questions = _pooled(game.room, pool)
    for arranged in (False, True):
        places = [place for place, question in questions.items() if question.arranged == arranged]
        order = _shuffled(len(places), f"{game.seed} pool {pool}")
        stand_ins |= {place: places[other] for place, other in zip(places, order, strict=True)}
    return stand_ins


def queue_for(game: Game, scene: Quiz) -> tuple[int, ...]:
    """The indexes of the present scene's questions, in this player's order."""
    length = len(scene.questions)
    return (
        tuple(range(length))
        if scene.keep_order
        else _shuffled(length, f"{game.seed} quiz {game.stops}")
    )


def place_of(game: Game, scene: Quiz, index: int) -> Place:
    """The question that this player gets for one of the present scene's."""
    return _stand_ins(game, scene.pool)[game.scene, index] if scene.pool else (game.scene, index)


def places_for(game: Game, scene: Quiz) -> list[Place]:
    """All of those, with the arrangements last."""
    stand_ins = _stand_ins(game, scene.pool) if scene.pool else {}
    indexes = sorted(queue_for(game, scene), key=lambda index: scene.questions[index].arranged)
    return [stand_ins.get((game.scene, index), (game.scene, index)) for index in indexes]


def put(game: Game, place: Place) -> Asked:
    """A question, ready to be asked."""
    asked, seed = Asked(*place, ()), f"{game.seed} {len(game.asked)}"
    question, scene = asked.question(game.room), game.here
    if isinstance(scene, Quiz) and scene.wrong:  # a miss may have led back here
        for earlier in reversed(game.asked):
            if earlier.key == asked.key:
                return replace(asked, order=reshuffled(question, earlier.order, seed))
    return replace(asked, order=option_order(question, seed))


def reshuffled(question: Question, before: tuple[int, ...], seed: str) -> tuple[int, ...]:
    """Another order than before, if the options are free to move."""
    orders = (option_order(question, f"{seed} again {attempt}") for attempt in range(20))
    return next((order for order in orders if order != before), before)


def option_order(question: Question, seed: str) -> tuple[int, ...]:
    """A player's own order. Things to be arranged never start in the right one."""
    length = len(question.options)
    if question.option_pictures:  # the class shares one picture of them
        by_name = tuple(sorted(range(length), key=question.options.__getitem__))
        if not question.arranged:
            return tuple(range(length))
        if by_name != question.right or question.options[by_name[0]] == "Picture A":
            return by_name
        seed = question.text
    if not question.arranged:
        is_fixed = question.keep_order or any(map(refers_to_others, question.options))
        return tuple(range(length)) if is_fixed else _shuffled(length, seed)
    orders = (_shuffled(length, f"{seed} {attempt}") for attempt in range(100))
    # With only two, never being right would give the answer away.
    return next(order for order in orders if order != question.right or length == 2)
