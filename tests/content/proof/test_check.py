from collections import Counter
from importlib.resources import files

import pytest

from escape.content.proof import survey
from escape.content.proof.check import check
from escape.content.proof.findings import Findings
from escape.content.roomfile.faults import Draft
from escape.content.roomfile.room import read_room
from escape.rules.rooms.relevance import conditions_of
from tests.support.small_rooms import (
    LOSE,
    WIN,
    BruteForce,
    draft_of,
    random_room,
    switches,
)

SHIPPED = sorted(files("escape.content.stories").glob("*.toml"))


def faults(body):
    return [str(fault) for fault in check(draft_of(body)).faults]


def asking(ask, *conditions):
    branches = ", ".join(f'{{ if = "{when}", to = "out" }}' for when in conditions)
    return f'[scenes.ask]\ninto = "x"\n{ask}\nbranches = [{branches}]{WIN}'


@pytest.mark.parametrize("file", SHIPPED, ids=lambda file: file.stem)
def test_every_shipped_room_is_proven(file):
    draft = read_room(file.read_bytes())
    report = check(draft)
    assert (report.faults, report.unproven) == ((), None)
    assert report.states >= len(draft.room.scenes)


def test_a_file_that_cannot_be_explored_keeps_its_faults():
    draft = read_room(b"title = ")
    assert draft.faults
    assert (check(draft).faults, check(draft).states) == (draft.faults, 0)


def test_all_faults_come_together_in_line_order():
    report = check(
        draft_of(
            """items = ["key"]
[scenes.hall]
choices = [
  { label = "Leave", to = "out" },
  { label = "Unlock", if = "key", to = "out" },
  { label = "Wander", to = "garden" },
]
[scenes.attic]
to = "out"
"""
            + WIN
        )
    )
    assert [(f.line, f.scene) for f in report.faults] == [(7, "hall"), (8, "hall"), (10, "attic")]


def test_only_the_first_of_some_unreachable_scenes_is_a_fault():
    assert faults(
        f'[scenes.hall]\nto = "out"\n[scenes.loft]\nto = "dead"\n[scenes.stair]\nto = "loft"'
        f"{WIN}{LOSE}"
    ) == [
        "line 7, scene stair: This scene cannot be reached: no way leads here from the start. "
        'Add to = "stair" somewhere, or delete it. '
        "Because of this, loft and dead cannot be reached."
    ]


def test_a_room_needs_a_win_that_can_be_reached():
    (none,) = faults(f'[scenes.hall]\nto = "dead"{LOSE}')
    (apart,) = faults(f'[scenes.hall]\nto = "dead"{LOSE}{WIN}')
    assert none == 'line 3, scene hall: The room cannot be won. Add a scene with ending = "win".'
    assert "scene out: This ending cannot be reached" in apart
    assert apart.endswith("The room cannot be won.")


def test_a_key_behind_its_own_door_is_one_fault():
    assert faults(
        """items = ["key"]
[scenes.hall]
choices = [{ label = "Wait", to = "hall" }, { label = "Unlock", if = "key", to = "vault" }]
[scenes.vault]
give = "key"
to = "out"
"""
        + WIN
    ) == [
        "line 5, scene hall: The choice “Unlock” can never be taken: “key” is never true here. "
        "Nothing that a player can reach sets or gives key. Because of this, vault and out cannot "
        "be reached. The room cannot be won. Players can go round hall for ever."
    ]


def test_a_door_is_not_blamed_when_its_key_is_behind_another_fault():
    (fault,) = faults(
        """items = ["key"]
[counters]
coins = { max = 3 }
[scenes.hall]
choices = [
  { label = "Unlock", if = "key", to = "out" },
  { label = "Buy the key", if = "coins > 3", give = "key", to = "hall" },
  { label = "Work", add = { coins = 1 }, to = "hall" },
  { label = "Give in", to = "dead" },
]"""
        + WIN
        + LOSE
    )
    assert "“Buy the key” can never be taken" in fault


@pytest.mark.parametrize(
    ("ways", "nothing"),
    [
        ('choices = [{ label = "On", if = "water", to = "out" }]', "no choice is open"),
        ('branches = [{ if = "water", to = "out" }]', "no branch is open"),
        ('random = [{ if = "water", to = "out" }, { if = "water", to = "out" }]', "no branch is"),
        ('ask = "text"\ninto = "x"\nbranches = [{ if = "water", to = "out" }]', "no answer leads"),
    ],
)
def test_a_dead_end_comes_with_its_state_and_route(ways, nothing):
    (fault,) = faults(
        "[counters]\nwater = { start = 1, max = 1 }\n[scenes.well]\nchoices = ["
        '{ label = "Sip", to = "dune" }, { label = "Wash", add = { water = -1 }, to = "dune" }]\n'
        f"[scenes.dune]\n{ways}{WIN}"
    )
    assert fault.startswith(f"line 7, scene dune: A player can be stuck here: {nothing}")
    assert " when water is 0. Route: well “Wash” → dune." in fault


def test_a_loop_that_traps_only_some_players_is_found():
    (fault,) = faults(
        """items = ["rope"]
[scenes.hall]
choices = [{ label = "Pack", give = "rope", to = "slide" }, { label = "Jump", to = "slide" }]
[scenes.slide]
to = "pit"
[scenes.pit]
choices = [{ label = "Climb", if = "rope", to = "out" }, { label = "Pace", to = "corner" }]
[scenes.corner]
to = "pit"
"""
        + WIN
    )
    assert fault == (
        "line 8, scene pit: A player can go round pit and corner for ever and reach no ending. "
        "Route: hall “Jump” → slide → pit. Add a way out, or look at the conditions on rope."
    )


@pytest.mark.parametrize(
    ("ask", "conditions", "gap"),
    [
        ('ask = "integer"', ["x < 5", "x > 5"], "5"),
        ('ask = "integer"', ["1 <= x < 5", "x == 9"], "0 or less, 5 to 8 and 10 or more"),
        ('ask = "integer"\nmin = 0\nmax = 9', ["x < 2.5", "x > 2.7 and x < 8"], "8 to 9"),
        ('ask = "decimal"', ["x <= 4", "x >= 5"], "numbers above 4 but below 5"),
        (
            'ask = "decimal"\nmax = 2',
            ["0 <= x <= 1"],
            "numbers below 0 and numbers above 1 up to 2",
        ),
    ],
)
def test_a_gap_names_its_values(ask, conditions, gap):
    (fault,) = faults(asking(ask, *conditions))
    assert f"scene ask: There is a gap in the ranges: no branch takes {gap}. " in fault


def test_whole_numbers_leave_no_gap_between_neighbours_and_words_leave_none():
    assert faults(asking('ask = "integer"', "x <= 4", "x >= 5")) == []
    assert faults(asking('ask = "text"', "x == 'yes'")) == []


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (asking('ask = "integer"', "x < 9", "x < 5", "x >= 9"), "unless an earlier branch"),
        (asking('ask = "integer"\nmax = 9', "x > 9", "x <= 9"), "Check min and max"),
        (
            '[scenes.ask]\nask = "text"\ninto = "x"\n'
            'branches = [{ words = ["a", "b"], to = "out" },'
            f'{{ words = ["B."], to = "out" }}]{WIN}',
            "B.",
        ),
        (
            f'flags = ["lit"]\n[scenes.hall]\nto = "out"{WIN}'
            'results = [{ if = "lit", text = "A" }]',
            "The result line “A” can never be shown",
        ),
    ],
)
def test_what_can_never_happen_comes_with_a_reason(body, reason):
    (fault,) = faults(body)
    assert reason in fault


def sometimes_asked(later):
    return faults(
        """flags = ["met"]
[scenes.gate]
choices = [{ label = "Knock", to = "guard" }, { label = "Sneak", to = "later" }]
[scenes.guard]
ask = "integer"
into = "age"
set = "met"
to = "later"
[scenes.later]
"""
        + later
        + WIN
    )


@pytest.mark.parametrize(
    "later",
    [
        'text = "{age}, then {age}"\nto = "out"',
        'choices = [{ label = "Say {age}", to = "out" }]',
        'branches = [{ if = "age > 7", to = "out" }, { if = "age > 3", to = "out" }, {to = "out"}]',
        'branches = [{ if = "age > 17", to = "out" }, { if = "age <= 17", to = "out" }]',
        'ask = "text"\ninto = "x"\nbranches = [{ if = "age > 17", to = "out" }, { to = "out" }]',
    ],
)
def test_a_value_used_where_it_was_not_asked_is_one_fault(later):
    (fault,) = sometimes_asked(later)
    assert "scene later: age is used here" in fault
    assert "Route: gate “Sneak” → later. It is asked only in guard." in fault


@pytest.mark.parametrize(
    "later",
    [
        'text = "{{age}}"\nto = "out"',
        'choices = [{ label = "Say {age}", if = "met", to = "out" }, { label = "Go", to = "out" }]',
        'branches = [{ if = "age > 17 and met", to = "out" }, { to = "out" }]',
        'branches = [{ if = "not met", to = "out" }, { if = "age > 9", to = "out" }, {to = "out"}]',
    ],
)
def test_a_value_may_be_guarded(later):
    assert sometimes_asked(later) == []


def test_a_misspelt_scene_is_only_the_readers_fault():
    (fault,) = faults(f'[scenes.hall]\nto = "celar"\n[scenes.cellar]\nto = "out"{WIN}')
    assert 'Did you mean "cellar"?' in fault


def test_at_the_limit_on_states_only_certain_faults_are_reported():
    body = switches(12) + '[scenes.attic]\nto = "out"'
    report = check(draft_of(body), most_states=100)
    assert "more than 100 states" in report.unproven
    assert [fault.scene for fault in report.faults] == ["attic"]


def test_work_is_limited_as_well_as_states(monkeypatch):
    monkeypatch.setattr(survey, "MOST_WORK", 5000)
    report = check(draft_of(switches(12)))
    assert "limit on work" in report.unproven
    assert report.faults == ()


def test_a_flood_of_faults_is_cut_short():
    orphans = "".join(f'[scenes.s{number}]\nto = "out"\n' for number in range(150))
    found = faults(WIN + orphans)
    assert len(found) == 101
    assert "more than 100 faults" in found[-1]


def test_findings_agree_with_brute_force():
    met = Counter()
    for seed in range(1200):
        room = random_room(seed)
        brute, found = BruteForce(room), Findings(room)
        unused = {
            (name, index)
            for name in brute.reached
            for index in range(len(conditions_of(room.scenes[name])))
        } - brute.used
        assert set(found.unreached) == room.scenes.keys() - brute.reached, seed
        assert set(found.unused) == unused, seed
        assert found.unwinnable == (not brute.winning), seed
        assert bool(found.loops) == bool(brute.looping), seed
        assert {name for _, scenes in found.loops for name in scenes} <= brute.looping, seed

        # A dead end that comes of a missing value is reported as that.
        excused = {name for uses in found.unasked.values() for name, _ in uses}
        assert brute.stuck - excused <= found.stuck.keys() <= brute.stuck, seed
        assert brute.refused.keys() - brute.stuck <= found.gaps.keys() <= brute.refused.keys(), seed
        lacking = {name for name, facts in brute.onward if "x" not in dict(facts)}
        assert {name for name in lacking if room.scenes[name].text} <= excused <= lacking, seed

        wrong = [unused, brute.stuck, brute.refused, brute.looping, found.unreached, excused]
        wrong.append(not brute.winning)
        assert bool(check(Draft(room)).faults) == any(wrong), seed
        met.update([index for index, kind in enumerate(wrong) if kind] or ["sound"])
    assert len(met) == 8
    assert min(met.values()) >= 10


def test_whatever_is_found_before_a_limit_is_true():
    stopped = 0
    for seed in range(300):
        room = random_room(seed)
        whole, part = Findings(room), Findings(room, most_states=1 + seed % 6)
        stopped += bool(part.survey.limit)
        for kind in ("unreached", "unused", "stuck", "gaps", "unasked"):
            assert set(getattr(part, kind)) <= set(getattr(whole, kind)), (seed, kind)
        assert part.unwinnable <= whole.unwinnable
        assert bool(part.loops) <= bool(whole.loops)
    assert stopped > 50
