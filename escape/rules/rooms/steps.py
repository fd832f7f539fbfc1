"""One step through a room. The game and the checker both walk by these, so they cannot disagree."""

import re
from collections.abc import Iterable
from fractions import Fraction

from escape.common.answers import read_number, word_key
from escape.common.errors import BadInput
from escape.common.wording import quote, series
from escape.rules.rooms.conditions import Facts, holds
from escape.rules.rooms.model import Ask, Effects, Room, Way

LONGEST_TYPED_VALUE = 60
LONGEST_WANTED = 45  # the label of a modal's text box


def start_facts(room: Room) -> Facts:
    """No flag set, no item held, and every counter at its start."""
    return {name: counter.start for name, counter in room.counters.items()}


def changed(room: Room, facts: Facts, effects: Effects) -> Facts:
    """The facts after some effects. A counter stops at its bounds."""
    if not effects:
        return facts
    after = dict(facts)
    for name, change in effects.items():
        if counter := room.counters.get(name):
            after[name] = min(counter.high, max(counter.low, int(facts[name]) + change))
        elif change:
            after[name] = 1
        else:
            after.pop(name, None)
    return after


def open_ways(ways: Iterable[Way], facts: Facts) -> list[Way]:
    """The ways whose conditions hold."""
    return [way for way in ways if holds(way.when, facts)]


def wanted(scene: Ask) -> str:
    """The kind of input that a scene asks for."""
    if scene.kind == "text":
        listed = f"One of: {series((way.words[0] for way in scene.ways if way.words), 'or')}"
        closed = all(_is_no_secret(scene, way) and not way.when for way in scene.ways)
        return listed if closed and len(listed) <= LONGEST_WANTED else "A word or a few words"
    kind = "A whole number" if scene.kind == "integer" else "A decimal number"
    if scene.low and scene.high:
        return f"{kind} from {scene.low} to {scene.high}"
    if scene.low:
        return f"{kind}, {scene.low} or more"
    return f"{kind}, {scene.high} or less" if scene.high else kind


def _is_no_secret(scene: Ask, way: Way) -> bool:
    """Whether a branch's word is one of a choice, rather than a password or a code."""
    if not way.words:
        return False
    word = way.words[0]
    if re.search(rf"(?<!\w){re.escape(word)}(?!\w)", scene.text, re.IGNORECASE):
        return True
    is_code = len(word) > 2 and (word.isupper() or any(map(str.isdecimal, word)))
    outcomes = {(one.to, repr(one.effects), one.text) for one in scene.ways}
    return not is_code and len(outcomes) > 1


def answer(scene: Ask, facts: Facts, typed: str) -> tuple[Facts, Way]:
    """The facts with a typed value kept, and the way that it leads. Raises `BadInput`."""
    value = " ".join(typed.split())
    if not word_key(value):
        raise BadInput(f"Nothing was entered. Wanted: {wanted(scene).lower()}.")
    if len(value) > LONGEST_TYPED_VALUE:
        raise BadInput(f"{quote(value)} is too long. Keep to {LONGEST_TYPED_VALUE} characters.")
    if scene.kind != "text":
        _check_number(scene, value)
        value = value.removesuffix(".")
    facts = {**facts, scene.into: value}
    ways = open_ways(scene.ways, facts)
    for way in ways:
        if not way.words or word_key(value) in map(word_key, way.words):
            return facts, way
    told = [way.words[0] for way in ways if _is_no_secret(scene, way)]
    advice = f"Try {series(told, 'or')}." if told and len(told) == len(ways) else "Try another."
    raise BadInput(f"{quote(value)} leads nowhere. {advice}")


def _check_number(scene: Ask, value: str) -> None:
    number, advice = read_number(value), f"Enter {wanted(scene).lower()}."
    if scene.kind == "integer" and number.denominator != 1:
        raise BadInput(f"{quote(value)} is not a whole number. {advice}")
    too_low = scene.low is not None and number < Fraction(scene.low)
    if too_low or (scene.high is not None and number > Fraction(scene.high)):
        raise BadInput(f"{value} is out of range. {advice}")
