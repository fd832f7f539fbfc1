"""Which questions a player gets in a scene, and the order of their options."""

import random
from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from escape.rules.games.state import Asked, Game
from escape.rules.rooms.model import Question, Quiz, Room
from escape.rules.rooms.questions import refers_to_others


def _shuffled(length: int, seed: str) -> tuple[int, ...]:
    return tuple(random.Random(seed).sample(range(length), length))


Place = tuple[str, int]  # a question's scene, and its index there


def _pooled(room: Room, pool: str) -> list[list[int]]:
    """A pool's questions, by index in `Room.questions`. An arrangement swaps only with its like."""
    if (key := f"pool {pool}") not in room.worked_out:
        scenes = {n for n, one in room.scenes.items() if isinstance(one, Quiz) and one.pool == pool}
        pooled = [index for index, (name, _) in enumerate(room.question_places) if name in scenes]
        room.worked_out[key] = [
            [index for index in pooled if room.questions[index].arranged == arranged]
            for arranged in (False, True)
        ]
    groups: list[list[int]] = room.worked_out[key]
    return groups


@lru_cache(maxsize=2048)  # or each of a long quiz's scenes would shuffle all of it again
def _pool_order(length: int, seed: str) -> Sequence[int]:
    draws = random.Random(seed).random
    return array("H", sorted(range(length), key=lambda _: draws()))


def _stand_ins(game: Game, scene: Quiz) -> Iterator[int]:
    """What this player gets for a pooled scene's questions, by index in `Room.questions`."""
    first = game.room.question_places.index((game.scene, 0))
    groups, seed = _pooled(game.room, scene.pool), f"{game.seed} pool {scene.pool}"
    for index, question in enumerate(scene.questions, first):
        alike = groups[question.arranged]
        yield alike[_pool_order(len(alike), seed)[bisect_left(alike, index)]]


def queue_for(game: Game, scene: Quiz) -> tuple[int, ...]:
    """The present scene's questions in this player's order, as `place_of` takes them."""
    length = len(scene.questions)
    if scene.pool:
        return tuple(_stand_ins(game, scene))
    return (
        tuple(range(length))
        if scene.keep_order
        else _shuffled(length, f"{game.seed} quiz {game.stops}")
    )


def place_of(game: Game, scene: Quiz, queued: int) -> Place:
    """The question that an entry of the queue stands for."""
    return game.room.question_places[queued] if scene.pool else (game.scene, queued)


def places_for(game: Game, scene: Quiz) -> list[Place]:
    """All of this player's questions in the present scene, with the arrangements last."""
    places = [place_of(game, scene, queued) for queued in queue_for(game, scene)]
    return sorted(
        places, key=lambda place: Asked(place[0], place[1], ()).question(game.room).arranged
    )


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
