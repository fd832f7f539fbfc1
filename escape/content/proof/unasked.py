"""Finding typed values that are used on a path where nobody asked for them."""

from collections.abc import Iterator
from typing import assert_never

from escape.common.answers import word_key
from escape.rules.rooms.conditions import Compare, Condition, Facts, Join, Not, is_true, parse
from escape.rules.rooms.explore import Explorer, Outlook, Place
from escape.rules.rooms.model import Ask, Chamber, Chance, DoorScene, Ending, Fork, Menu, Quiz
from escape.rules.rooms.prose import placeholders
from escape.rules.rooms.relevance import conditions_of


def unasked(explorer: Explorer, place: Place, outlook: Outlook) -> Iterator[tuple[int | None, str]]:
    """Each missing value that a place uses, after the index of the way or line that uses it."""
    if not (missing := explorer.relevance.typed - place.facts.keys()):
        return
    explorer.spend(len(missing) // 10)
    scene, ways = explorer.room.scenes[place.scene], explorer.ways[place.scene]
    texts: list[tuple[int | None, str]] = [(None, scene.text)]
    for index in dict.fromkeys(move.way for move in outlook.moves):
        texts += [(index, ways[index].label), (index, ways[index].text)]
    match scene:
        case Ending():
            texts += [(index, scene.results[index].text) for index in outlook.results]
        case Menu() | Ask() | Fork() | Chance() | DoorScene() | Chamber() | Quiz():
            pass  # no other text of theirs has placeholders
        case _:
            assert_never(scene)
    after = missing - {scene.into} if isinstance(scene, Ask) else missing
    for part, text in texts:
        if "{" in text:
            explorer.spend(3 + len(text) // 10)
            absent = missing if part is None else after
            yield from ((part, name) for name in placeholders(text) if name in absent)
    conditions = conditions_of(scene)
    for facts, indexes in _tested(explorer, place, outlook) if after else ():
        explorer.spend(explorer.work_to_judge(place.scene))
        for index in indexes:
            verdict = _judge(parse(conditions[index]), facts, after) if conditions[index] else True
            if isinstance(verdict, str):
                yield index, verdict


def _tested(
    explorer: Explorer, place: Place, outlook: Outlook
) -> Iterator[tuple[Facts, list[int]]]:
    """The conditions that get a say at a place, with the facts that they are tested on."""
    scene = explorer.room.scenes[place.scene]
    every = list(range(len(conditions_of(scene))))
    match scene:
        case Ask():
            for typed in explorer.samples(place.scene):
                move = explorer.typing(place, typed)
                listing = [
                    index
                    for index in (every[: move.way + 1] if move else every)
                    if not (words := scene.ways[index].words)
                    or word_key(typed) in map(word_key, words)
                ]
                yield {**place.facts, scene.into: typed}, listing
        case Fork():
            yield place.facts, every[: outlook.moves[0].way + 1] if outlook.moves else every
        case Menu() | Chance() | DoorScene() | Chamber() | Quiz() | Ending():
            yield place.facts, every
        case _:
            assert_never(scene)


def _judge(condition: Condition, facts: Facts, missing: set[str]) -> bool | str:
    """Whether a condition holds, or the missing name on which that hangs.

    So `met and age > 17` is sound where `age` is asked only of those who have `met`.
    """
    if isinstance(condition, Not):
        verdict = _judge(condition.part, facts, missing)
        return verdict if isinstance(verdict, str) else not verdict
    if isinstance(condition, Join):
        verdicts = [_judge(part, facts, missing) for part in condition.parts]
        if (not condition.every) in verdicts:
            return not condition.every
        return next((name for name in verdicts if isinstance(name, str)), condition.every)
    if isinstance(condition, Compare) and condition.name in missing:
        return condition.name
    return is_true(condition, facts)
