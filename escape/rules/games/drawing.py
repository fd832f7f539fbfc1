"""Which questions a player gets in a scene, and the order of their options."""

import random
from collections.abc import Iterator

from msgspec.structs import replace

from escape.rules.games.state import Asked, Game
from escape.rules.rooms.model import Question, Quiz, Room
from escape.rules.rooms.questions import refers_to_others


def _shuffled(length: int, seed: str) -> tuple[int, ...]:
    return tuple(random.Random(seed).sample(range(length), length))


def _pooled(room: Room, pool: str) -> Iterator[tuple[str, int]]:
    """The scene and index of each question in a pool."""
    for name, scene in room.scenes.items():
        if isinstance(scene, Quiz) and scene.pool == pool:
            yield from ((name, index) for index in range(len(scene.questions)))


def questions_for(game: Game, scene: Quiz) -> tuple[int, ...]:
    """Places in the present scene's questions or, if it has a pool, in all of the pool's."""
    length = len(scene.questions)
    if scene.pool:
        places = [*_pooled(game.room, scene.pool)]
        start = places.index((game.scene, 0))
        return _shuffled(len(places), f"{game.seed} pool {scene.pool}")[start : start + length]
    if scene.keep_order:
        return tuple(range(length))
    return _shuffled(length, f"{game.seed} quiz {game.stops}")


def put(game: Game, scene: Quiz, place: int) -> Asked:
    """The question at one of those places, ready to be asked."""
    name, index = [*_pooled(game.room, scene.pool)][place] if scene.pool else (game.scene, place)
    asked, seed = Asked(name, index, ()), f"{game.seed} {len(game.asked)}"
    return replace(asked, order=option_order(asked.question(game.room), seed))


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
