"""The guards, against a brute force that reads nothing but the words on the screen."""

import random
import re
from itertools import combinations

import pytest

from escape.rules.doors.claims import ClaimForm
from escape.rules.doors.guards import GuardsDoor

every_size = pytest.mark.parametrize("size", [1, 2, 3])

# Each reading takes the number of liars, the number of guards, and whether each guard named lies.
READINGS = {
    "_ is a liar": lambda total, guards, a: a,
    "_ is honest": lambda total, guards, a: not a,
    "_ and _ are both liars": lambda total, guards, a, b: a and b,
    "_ and _ are both honest": lambda total, guards, a, b: not a and not b,
    "_ or _ is a liar, maybe both": lambda total, guards, a, b: a or b,
    "_ is a liar or _ am, maybe both": lambda total, guards, a, b: a or b,
    "_ or _ is honest, maybe both": lambda total, guards, a, b: not a or not b,
    "_ and _ are both honest or both liars": lambda total, guards, a, b: a == b,
    "Of _ and _, exactly one is a liar": lambda total, guards, a, b: a != b,
    "We are all liars here": lambda total, guards: total == guards,
    "Exactly one guard here is a liar": lambda total, guards: total == 1,
    "Exactly two guards here are liars": lambda total, guards: total == 2,
    "Exactly three guards here are liars": lambda total, guards: total == 3,
}


class Reader:
    def __init__(self, door):
        self.said = dict(re.findall(r"(\w+): “(.+)\.”", door.examine_door()))
        self.names = list(self.said)
        sizes = range(len(self.names) + 1)
        self.cases = [set(liars) for size in sizes for liars in combinations(self.names, size)]

    def true(self, speaker, liars):
        naming = rf"\b(?:{'|'.join(self.names)}|I|me)\b"
        words = self.said[speaker]
        named = [speaker if n in ("I", "me") else n for n in re.findall(naming, words)]
        reading = READINGS[re.sub(naming, "_", words)]
        return reading(len(liars), len(self.names), *(name in liars for name in named))

    def fits(self, speaker, liars):
        return self.true(speaker, liars) != (speaker in liars)

    def answers(self):
        return [case for case in self.cases if all(self.fits(name, case) for name in self.names)]


def deals(size, count=100):
    return (GuardsDoor(random.Random(seed), size=size) for seed in range(count))


def accuse(door, liars):
    for name in liars:
        door.attempt(door.labels().index(f"Mark {name}") + 1)
    return door.attempt(door.get_menu_max())


@every_size
def test_the_words_have_one_answer_and_it_is_the_secret(size):
    for door in deals(size):
        reader = Reader(door)
        (liars,) = reader.answers()
        assert 0 < len(liars) < len(reader.names) == size + 2
        assert liars == {reader.names[guard] for guard in door.state.secret}
        assert liars == set(re.findall("|".join(reader.names), door.solution()))
        assert door.best_move() == door.state.secret


@every_size
def test_only_the_answer_opens_and_every_other_is_told_what_it_contradicts(size):
    for fresh in deals(size, 20):
        reader = Reader(fresh)
        (answer,) = reader.answers()
        for liars in reader.cases[1:]:
            door = fresh.copy()
            accuse(door, liars)
            assert door.is_unlocked() == (liars == answer)
            if liars != answer:
                told = r"That would make (\w+) (.+), yet \1’s words, “(.+)”, would be (\w+)\."
                speaker, nature, words, truth = re.fullmatch(told, door.clue()).groups()
                assert words == reader.said[speaker]
                assert (nature == "a liar") == (speaker in liars)
                assert (truth == "true") == reader.true(speaker, liars)
                assert not reader.fits(speaker, liars)
                assert door.moves_needed() == 1


def check_step(reader, cases, step):
    """The cases left by a step, which must follow from one guard's words in the way it says."""
    speaker = re.search("|".join(reader.names), step)[0]
    guard, nature = re.search(r"(\w+) is (a liar|honest)\.$", step).groups()
    left = [case for case in cases if (guard in case) == (nature == "a liar")]
    assert 0 < len(left) < len(cases)
    assert all(case in left for case in cases if reader.fits(speaker, case))
    if said := re.search(r"words must be (\w+)", step):
        assert {speaker not in case for case in cases} == {said[1] == "true"}
    elif said := re.search(r"words turn out (\w+)", step):
        assert {reader.true(speaker, case) for case in cases} == {said[1] == "true"}
    elif said := re.search(rf"If {guard} were (a liar|honest), .*?would be (\w+)(.*)", step):
        assert said[1] != nature
        for case in (case for case in cases if case not in left):
            from_a_liar = "from a lying one" in said[3] and speaker in case
            assert reader.true(speaker, case) == (from_a_liar or said[2] == "true")
    else:
        assert step.startswith(f"Whether {speaker} is honest or not")
    return left


@every_size
def test_the_hints_are_a_sound_chain_from_a_foothold_to_the_answer(size):
    for door in deals(size):
        reader, proven, reason = Reader(door), door.proven(), door.reason(door.best_move())
        assert door.nudge().startswith(f"Begin with {proven.split()[0]}.")
        recap, *steps = re.split(r"(?<=\.) (?!So )", reason)
        assert proven.endswith(recap)
        cases = reader.cases
        for step in (proven, *steps):
            cases = check_step(reader, cases, step)
        assert cases == reader.answers()
        assert max(len(proven), len(reason)) <= 250


def test_the_hints_read_the_last_accusation():
    for door in deals(2, 20):
        reader = Reader(door)
        accuse(door, set(reader.names) - reader.answers()[0])
        assert f"does not fit what {door.clue().split()[3]} says" in door.nudge()
        assert door.proven() == f"{door.rewound(0).proven()} Your last accusation says otherwise."


def test_marking_is_free_and_can_be_undone():
    door = GuardsDoor(random.Random(0))
    before, name = door.state, door.state.face.names[1]
    assert door.attempt(2) == f"You mark {name} as a liar."
    assert door.picture().endswith("\n⬜ 🤥 ⬜")
    assert door.labels()[1] == f"Unmark {name}"
    door.attempt(2)
    assert accuse(door, []).startswith("Nobody is marked")
    assert door.state == before


def test_deals_are_varied_and_use_every_form():
    dealt = [{door.state.face.claims for door in deals(size, 200)} for size in (1, 2, 3)]
    assert min(map(len, dealt)) > 100
    assert {claim.form for faces in dealt for claims in faces for claim in claims} == set(ClaimForm)
