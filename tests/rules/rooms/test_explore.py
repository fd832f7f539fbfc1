from fractions import Fraction

import pytest

from escape.common.answers import read_number
from escape.common.graphs import roots
from escape.content.proof.survey import Survey
from escape.rules.rooms.explore import Explorer
from tests.support.small_rooms import LOSE, WIN, BruteForce, random_room, room_of, switches


def samples(ask, condition):
    room = room_of(
        f'[scenes.ask]\ninto = "x"\nto = "later"\n{ask}\n[scenes.later]\n'
        f'branches = [{{ if = "{condition}", to = "out" }}, {{ to = "dead" }}]{WIN}{LOSE}'
    )
    return list(Explorer(room).samples("ask"))


@pytest.mark.parametrize(
    ("ask", "condition", "expected"),
    [
        ('ask = "integer"', "x == 5", ["4", "5", "6"]),
        ('ask = "integer"', "2.2 < x < 2.8", ["2", "3"]),
        ('ask = "integer"\nmin = 5\nmax = 5', "x > 9", ["5"]),
        ('ask = "decimal"', "0.1 < x < 0.2", ["0", "0.15", "1"]),
        ('ask = "decimal"\nmin = 0\nmax = 1', "x == 1/3", ["0", "1/3", "1"]),
        ('ask = "text"', "x in ['Open Sesame', 'robin']", ["Open Sesame", "robin", "Robin 2"]),
    ],
)
def test_a_sample_stands_for_each_case_that_a_later_scene_tells_apart(ask, condition, expected):
    assert samples(ask, condition) == expected


def test_a_sample_past_a_huge_number_is_short_enough_to_type():
    low, high = map(read_number, samples('ask = "integer"', "x > 1e99"))
    assert low <= Fraction("1e99") < high


def test_facts_that_no_longer_matter_are_dropped():
    rooms = "".join(
        f'[scenes.a{n}]\nchoices = [{{ label = "Take", set = "f{n}", to = "b{n}" }},'
        f'{{ label = "Leave", to = "b{n}" }}]\n[scenes.b{n}]\n'
        f'branches = [{{ if = "f{n}", to = "a{n + 1}" }}, {{ to = "a{n + 1}" }}]\n'
        for n in range(40)
    )
    room = room_of(f'flags = {[f"f{n}" for n in range(40)]}\n{rooms}[scenes.a40]\nending = "win"')
    assert len(Survey(room).scenes) == 40 * 3 + 1


def test_a_value_that_is_only_repeated_later_is_one_state():
    room = room_of(
        '[scenes.ask]\nask = "integer"\ninto = "age"\nbranches = [{ if = "age < 5", to = "out" },'
        f'{{ if = "age < 9", to = "out" }}, {{ to = "out" }}]{WIN}text = "You are {{age}}."'
    )
    assert Survey(room).scenes == ["ask", "out"]


def test_can_win_agrees_with_brute_force_in_every_state():
    verdicts = []
    for seed in range(200):
        room = random_room(seed)
        brute, explorer = BruteForce(room), Explorer(room)
        for state in brute.onward:
            verdicts.append(explorer.can_win(state[0], dict(state[1]), 1000))
            assert verdicts[-1] is (state in brute.winning), (seed, state)
    assert min(verdicts.count(True), verdicts.count(False)) > 500


@pytest.mark.parametrize(("typed", "expected"), [("2,5", True), ("5/2", True), ("2.51", False)])
def test_can_win_reads_values_as_they_were_typed(typed, expected):
    room = room_of(
        '[scenes.ask]\nask = "decimal"\ninto = "x"\nto = "later"\n[scenes.later]\n'
        f'branches = [{{ if = "x == 2.5", to = "out" }}, {{ to = "dead" }}]{WIN}{LOSE}'
    )
    assert Explorer(room).can_win("later", {"x": typed}, 10) is expected


def test_can_win_does_not_apply_a_scenes_effects_again():
    room = room_of(
        "[counters]\nwater = { start = 2, max = 2 }\n[scenes.dune]\nadd = { water = -1 }\n"
        f'branches = [{{ if = "water", to = "out" }}, {{ to = "dead" }}]{WIN}{LOSE}'
    )
    assert [Explorer(room).can_win("dune", {"water": n}, 10) for n in (0, 1)] == [False, True]


def test_can_win_finds_one_win_among_a_million_states_in_a_few_steps():
    assert Explorer(room_of(switches(20))).can_win("hall", {}, 25) is True


def test_can_win_does_not_guess_when_its_limit_is_too_low():
    shut = '{ label = "Leave", if = "ALL and not s0", to = "out" }'
    explorer = Explorer(room_of(switches(6, shut)))
    assert [explorer.can_win("hall", {}, limit) for limit in (63, 64)] == [None, False]


def test_roots_are_the_fewest_nodes_that_reach_the_rest():
    links = {"end": "", "a": "b", "b": "ac", "c": ["end"], "top": "c", "alone": ""}
    assert roots(links, links.get) == ["a", "top", "alone"]
