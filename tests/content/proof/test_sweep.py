"""Rooms with too many flags and items to list their states."""

from escape.content.proof import findings
from escape.content.proof.check import check
from escape.content.proof.findings import Findings
from escape.content.proof.sweep import sweep
from escape.rules.rooms.explore import Explorer
from tests.support.small_rooms import WIN, draft_of, random_room


def hub(number, last='{ label = "Leave", if = "f0 and f1", to = "out" },'):
    """Each pick-up is taken once, and shown in a line of its own at the end."""
    names = [f"f{n}" for n in range(number)]
    takes = "".join(f'{{ label = "{n}", if = "not {n}", set = "{n}", to = "hub" }},' for n in names)
    lines = "".join(f'{{ if = "{name}", text = "{name}" }},' for name in names)
    return f"flags = {names}\n[scenes.hub]\nchoices = [{takes}{last}]{WIN}results = [{lines}]\n"


def test_a_sweep_finds_just_what_a_complete_survey_does():
    compared = troubled = 0
    for seed in range(200):
        room = random_room(seed)
        if (swept := sweep(Explorer(room))) is None:
            continue
        whole, compared = Findings(room), compared + 1
        assert (set(swept.reached), swept.used) == (set(whole.reached), set(whole.used)), seed
        assert (set(swept.stuck), bool(swept.loops)) == (set(whole.stuck), bool(whole.loops)), seed
        assert not (whole.gaps or whole.unasked), seed
        troubled += bool(swept.stuck or swept.loops)
    assert (compared > 100, troubled > 10) == (True, True)


def test_forty_independent_pick_ups_are_proven(monkeypatch):
    monkeypatch.setattr(findings, "FEW_STATES", 50)
    report = check(draft_of(hub(40)))
    assert (report.faults, report.unproven, report.states) == ((), None, 2**40 + 2**38)


def test_a_fault_that_needs_every_pick_up_is_found(monkeypatch):
    monkeypatch.setattr(findings, "FEW_STATES", 50)
    leave = '{ label = "Leave", if = "not f0 or not f1", to = "out" },'
    (stuck,) = check(draft_of(hub(20, leave))).faults
    assert "stuck here" in stuck.message
    (loop,) = check(draft_of(hub(20, leave + '{ label = "Wait", to = "hub" },'))).faults
    assert "for ever" in loop.message
