"""What every registered kind must do. A new kind is tested by being registered."""

import inspect
import random

import msgspec
import pytest
from msgspec.structs import replace

import escape
from escape.common.errors import BadInput
from escape.rules.doors.panel import RESTART, TRY, UNDO, Gesture, Picker, Touch
from escape.rules.doors.puzzle import TextPuzzle
from escape.rules.doors.registry import KINDS, PUZZLES
from escape.rules.scenery import SETTINGS
from tests.support.door_screens import fumble
from tests.support.rules import feed
from tests.support.sizes import KINDS_AND_SIZES, wander

every_door = pytest.mark.parametrize(("kind", "size"), KINDS_AND_SIZES)


def deals(kind, size, count=12):
    settings = list(SETTINGS)
    for seed in range(count):
        yield kind(random.Random(seed), size=size, setting=settings[seed % len(settings)])


def positions(kind, size):
    """Locked doors, fresh and after some aimless play."""
    rng = random.Random(0)
    for door in deals(kind, size, 12):
        for _ in range(10):
            if door.is_unlocked():
                break
            yield door.copy()
            wander(door, rng)


def all_that_shows(door):
    move = door.best_move()
    return (
        *(door.examine_door(), door.menu_options(), door.picture(), door.clue(), door.nudge()),
        *(door.proven(), door.name(move), door.reason(move), door.inputs(move)),
        *(door.moves_needed(), door.panel(), door.in_words(), door.reminder(), door.log()),
    )


def test_the_interface_is_exactly_seven_methods():
    assert escape.Door.__abstractmethods__ == {
        *("examine_door", "menu_options", "get_menu_max", "attempt"),
        *("is_unlocked", "clue", "success"),
    }


def test_every_exported_door_is_registered():
    exported = {getattr(escape, name) for name in escape.__all__ if name.endswith("Door")}
    assert len(exported) > 5
    assert exported - {escape.Door} <= set(KINDS.values())


@pytest.mark.parametrize("name", escape.__all__)
def test_the_public_api_is_documented(name):
    exported = getattr(escape, name)
    assert exported.__doc__
    if inspect.isclass(exported):
        methods = inspect.getmembers(exported, inspect.isroutine)
        assert [n for n, m in methods if not n.startswith("_") and not inspect.getdoc(m)] == []


@pytest.mark.parametrize("name", [n for n in escape.__all__ if n.endswith("Door") and n != "Door"])
def test_exported_doors_need_no_arguments(name):
    assert not any(getattr(escape, name)().is_unlocked() for _ in range(50))


@every_door
def test_a_seed_fixes_the_deal(kind, size):
    first, second = ([door.state for door in deals(kind, size)] for _ in range(2))
    assert first == second
    assert len({(state.face, state.secret) for state in first}) > 1


@every_door
def test_the_menu_is_numbered_and_the_panel_fits_a_message(kind, size):
    for door in positions(kind, size):
        lines, panel = door.menu_options().splitlines(), door.panel()
        assert [int(line.split(".")[0]) for line in lines] == [*range(1, door.get_menu_max() + 1)]
        assert len(panel.rows) <= 4
        assert len(panel.actions) <= 2
        for row in panel.rows:
            if isinstance(row, Picker):
                assert len(row.chosen) <= (row.most or 1) <= len(row.entries) <= 25
            else:
                assert 1 <= len(row) <= 5


@every_door
def test_a_key_keeps_its_place_and_the_length_of_its_label(kind, size):
    rng = random.Random(0)
    for door in deals(kind, size, 3):
        shapes = set()
        while not door.is_unlocked() and len(door.state.tries) < 5:
            rows = (row for row in door.panel().rows if not isinstance(row, Picker))
            shapes.add(tuple((key.entry, len(key.label)) for row in rows for key in row))
            feed(door, fumble(door, rng))
        assert len(shapes) == 1


@every_door
def test_a_touch_that_the_panel_does_not_offer_changes_nothing(kind, size):
    door = kind(random.Random(0), size=size)
    before = door.state
    strays = [Touch(gesture, things) for gesture in Gesture for things in ((99,), (1, 1))]
    for touch in [TRY, UNDO, RESTART, *strays]:
        with pytest.raises(BadInput):
            door.touch(touch)
    assert door.state == before


@every_door
def test_every_option_can_be_attempted(kind, size):
    for door in positions(kind, size):
        for option in range(1, door.get_menu_max() + 1):
            copy = door.copy()
            assert copy.attempt(option).strip()
            assert copy.clue().strip()


@every_door
def test_any_other_option_is_refused_and_changes_nothing(kind, size):
    door = kind(random.Random(0), size=size)
    before = door.state
    for option in (0, -1, door.get_menu_max() + 1, "1", 1.0, None, True):
        with pytest.raises(ValueError, match="whole number from 1"):
            door.attempt(option)
    assert door.state == before


@pytest.mark.parametrize(
    ("kind", "size"), [p for p in KINDS_AND_SIZES if issubclass(p.values[0], TextPuzzle)]
)
def test_bad_text_is_refused_and_changes_nothing(kind, size):
    door = kind(random.Random(0), size=size)
    before = door.state
    assert 0 < len(door.wanted()) <= 45
    for typed in ("", "   ", "?!", "9" * 200, "\0", "²½"):
        with pytest.raises(BadInput):
            door.answer(typed)
    assert door.state == before


@every_door
def test_nothing_shown_and_nothing_advised_reads_the_secret(kind, size):
    for door in positions(kind, size):
        blind = kind.restore(replace(door.state, secret=object()))
        assert all_that_shows(blind) == all_that_shows(door)


@every_door
def test_the_solver_finishes_from_anywhere_in_the_moves_it_names(kind, size):
    for door in positions(kind, size):
        assert door.solution().strip()
        for _ in range(door.moves_needed()):
            if not door.is_unlocked():
                for entry in door.inputs(door.best_move()):
                    feed(door, entry)
        assert door.is_unlocked()
        assert door.success().strip()
        assert door.picture().strip()
        door.attempt(1)
        assert door.is_unlocked()


@every_door
def test_a_door_comes_back_whole_from_its_saved_state(kind, size):
    for door in positions(kind, size):
        saved = msgspec.json.decode(msgspec.json.encode(door.state))
        assert msgspec.convert(saved, kind.state_type) == door.state


@pytest.mark.parametrize("kind", KINDS.values())
def test_an_unknown_size_or_setting_is_refused(kind):
    with pytest.raises(ValueError, match="size"):
        kind(size=kind.sizes()[-1] + 1)
    with pytest.raises(ValueError, match="setting"):
        kind(size=kind.sizes()[0], setting="moon")


@pytest.mark.parametrize("kind", PUZZLES)
def test_a_puzzle_comes_in_the_three_sizes_that_the_difficulties_deal(kind):
    assert list(kind.sizes()) == [1, 2, 3]
