import csv
import io
from importlib.resources import files

import pytest
from openpyxl import load_workbook

from escape.common.errors import BadInput
from escape.content.roomfile.room import read_room
from escape.content.testplan import cases
from escape.content.testplan.cases import HEADER, CasePlan, cases_csv, cases_xlsx, plan_rows
from escape.rules.games import engine, story
from escape.rules.games.state import Outcome
from tests.support.rules import best_input
from tests.support.small_rooms import LOSE, WIN, BruteForce, random_room, room_of, switches

SHIPPED = {
    file.stem: read_room(file.read_bytes()).room
    for file in sorted(files("escape.content.stories").glob("*.toml"))
}


def plan_cases(room, most_states=cases.MOST_STATES):
    return list(CasePlan(room, most_states).cases.values())


def wrong_input(game):
    asked = game.asking
    question = asked.question(game.room)
    if not question.options:
        return "-987654"
    if question.need_all and asked.draft:
        return len(asked.order) + 1
    wrong = [n for n, index in enumerate(asked.order, 1) if index not in question.right]
    return wrong[0] if wrong else 1


def replay(room, case, monkeypatch):
    """Follow a case in the real game, and see that all goes as it says."""
    chances = [step for step in case.steps if step.kind == "random"]

    def draw(game, name, ways):
        step = chances.pop(0)
        way = room.scenes[name].ways[step.value]
        assert step.scene == name
        assert way in ways
        return way

    def unpaused(game):
        while game.paused:
            game = engine.advance(game, 1)
        return game

    monkeypatch.setattr(story, "draw", draw)
    game = unpaused(engine.start(room, 7))
    for step in (step for step in case.steps if step.kind != "random"):
        assert game.scene == step.scene
        if step.kind == "refused":
            with pytest.raises(BadInput):
                engine.advance(game, step.value)
        elif step.kind in ("pick", "type"):
            assert step.kind == "type" or engine.options(game)[step.value - 1] in step.words
            game = engine.advance(game, step.value)
        else:
            game = get_past(game, wrong_input if step.kind == "wrong" else best_input)
        game = unpaused(game)
    assert (game.scene, chances) == (case.ending, [])
    assert game.outcome is (Outcome.WON if case.won else Outcome.LOST)
    if expected := "\n".join(filter(None, [case.text, *case.results])):
        assert game.lead[-1] == expected


def get_past(game, next_input):
    scene = game.scene
    for _ in range(len(game.queue) + 1 if game.asking else 1):
        stop = game.stops
        while game.stops == stop or (game.search and game.scene == scene):
            game = engine.advance(game, next_input(game))
    return game


def typed(case):
    return [(step.kind, step.value) for step in case.steps if step.kind in ("type", "refused")]


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_rooms_plan_replays_in_the_real_game_and_takes_every_way(name, monkeypatch):
    room, taken, along = SHIPPED[name], set(), story._along
    monkeypatch.setattr(story, "_along", lambda *args: taken.add(id(args[1])) or along(*args))
    plan = plan_cases(room)
    for case in plan:
        replay(room, case, monkeypatch)
    assert taken == {id(w) for scene in room.scenes.values() for w in getattr(scene, "ways", ())}
    assert {scene for case in plan for scene in case.scenes} == room.scenes.keys()
    assert len(plan_rows(room)) == 1 + len(plan) + room.locks <= 60


def test_the_island_has_four_paths():
    plan = plan_cases(SHIPPED["island"])
    assert [([s.value for s in case.steps], case.won, case.results) for case in plan] == [
        ([1, 1], True, ("You have gold",)),
        ([1, 2], False, ()),
        ([2, 1], True, ("You have a coconut",)),
        ([2, 2], True, ()),
    ]


def test_both_files_hold_the_same_readable_rows():
    room = SHIPPED["island"]
    rows = list(csv.reader(io.StringIO(cases_csv(room).decode("utf-8-sig"))))
    sheet = load_workbook(io.BytesIO(cases_xlsx(room)))["Test plan"]
    assert rows == [[str(cell or "") for cell in row] for row in sheet.values]
    assert (rows[0], len(rows)) == (list(HEADER), 5)
    assert rows[1] == [
        "1",
        "Path 1 of 4",
        "1. At shore, choose “Walk along the beach”\n2. At chest, choose “Open the chest”",
        "",
        "survived",
        "win",
        "Congratulations! you got out of the game alive!",
        "You have gold",
        "shore → chest → over → survived",
    ]


@pytest.mark.parametrize(
    ("kind", "wins", "loses", "refused"),
    [
        ("integer", {"1", "4"}, {"5", "9"}, {"0", "10"}),
        ("decimal", {"1", "4.99"}, {"5", "9"}, {"0.99", "9.01"}),
    ],
)
def test_both_sides_of_each_boundary_have_a_row(kind, wins, loses, refused, monkeypatch):
    room = room_of(
        f'[scenes.ask]\nask = "{kind}"\ninto = "x"\nmin = 1\nmax = 9\n'
        f'branches = [{{ if = "x < 5", to = "out" }}, {{ to = "dead" }}]{WIN}{LOSE}'
    )
    plan = plan_cases(room)
    assert wins <= {case.steps[-1].value for case in plan if case.won}
    assert loses <= {case.steps[-1].value for case in plan if not case.won}
    assert refused == {value for case in plan for kind, value in typed(case) if kind == "refused"}
    for case in plan:
        replay(room, case, monkeypatch)


def test_a_boundary_tested_later_is_followed_to_where_it_shows():
    room = room_of(
        '[scenes.ask]\nask = "integer"\ninto = "age"\nto = "street"\n[scenes.street]\n'
        'choices = [{ label = "Home", to = "dead" }, { label = "Cinema", to = "cinema" }]\n'
        '[scenes.cinema]\nbranches = [{ if = "age >= 15", to = "out" }, { to = "dead" }]'
        f"{WIN}{LOSE}"
    )
    rows = [case for case in plan_cases(room) if "boundary" in case.purpose]
    assert [(case.steps[0].value, case.scenes[-2:]) for case in rows] == [
        ("14", ("cinema", "dead")),
        ("15", ("cinema", "out")),
    ]


def test_a_row_says_which_random_outcome_it_assumes():
    room = room_of(
        '[scenes.coin]\nrandom = [{ text = "Heads!", to = "out" }, { to = "dead" }]' + WIN + LOSE
    )
    assert [row[3] for row in plan_rows(room)[1:]] == [
        "At the start, coin gives outcome 1 of 2, to out: “Heads!”",
        "At the start, coin gives outcome 2 of 2, to dead",
    ]


@pytest.mark.parametrize("most_states", [1000, 20], ids=["proven", "unproven"])
def test_a_big_looping_room_gets_a_few_rows_that_take_every_choice(most_states, monkeypatch):
    room = room_of(switches(8))
    plan = plan_cases(room, most_states)
    assert len(plan) <= 2
    assert {step.value for case in plan for step in case.steps} == set(range(1, 10))
    for case in plan:
        replay(room, case, monkeypatch)


def test_a_plan_owns_up_to_what_it_leaves_out(monkeypatch):
    shut = 'flags = ["lit"]\n[scenes.hall]\nbranches = [{ if = "lit", to = "out" }, { to = "out" }]'
    assert plan_rows(room_of(shut + WIN))[-1][:2] == ["Note", "Not covered: hall (way 1)."]
    monkeypatch.setattr(cases, "MOST_WORK", 30)
    assert "too big for a full plan" in plan_rows(SHIPPED["island"])[-1][1]


def test_plans_of_random_rooms_replay_and_cover_all_that_can_be_finished(monkeypatch):
    whole = 0
    for seed in range(250):
        room = random_room(seed)
        brute, plan = BruteForce(room), CasePlan(room, 1000)
        for case in plan.cases.values():
            replay(room, case, monkeypatch)
        if not (brute.stuck or brute.looping):
            whole += 1
            assert plan.covered == brute.used, seed
    assert whole > 50
