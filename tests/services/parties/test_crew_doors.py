import pytest

from escape.content.roomfile.room import read_room
from escape.rules.chambers.state import Act, Deed
from escape.rules.games import together
from tests.support.classes import TEACHER
from tests.support.crews import open_party, player
from tests.support.rules import game_of, press, shelve
from tests.support.written import scene, source


def two_at_a_door(services, kind):
    """A crew of two at a safe with a door's puzzle. Returns their screens."""
    text = source(
        scene(
            'things.safe = { text = "A safe." }\n'
            f'locks.safe = {{ door = "{kind}" }}\nlocks.door = {{ item = "key" }}\n'
            'items.key = { found_in = "safe", text = "A key." }'
        )
    )
    shelve(services.library, TEACHER, "r", read_room(text.encode()).require_room(), text)
    services.library.publish(TEACHER, "r")
    party = open_party(services, "crew", 2, room="r")
    services.lobby.start(party, player(0))
    own = [services.lobby.own_screen(party, player(n)) for n in (0, 1)]
    safe = [t.name for t in game_of(services, own[0]).here.plan.things].index("safe")
    return [press(services, own[n], Act(Deed.LOOK, safe), player(n)) for n in (0, 1)]


def sound(services, screen, seat):
    door = together.as_seen_from(game_of(services, screen), seat).door
    return door.inputs(door.best_move())[0]


@pytest.mark.parametrize("kind", ["lights", "pegs"])
def test_a_door_is_worked_while_a_mate_looks_elsewhere(services, kind):
    first, second = two_at_a_door(services, kind)
    press(services, second, Act(Deed.NOTEBOOK), player(1))
    assert press(services, first, sound(services, first, 1), player(0)).turn != first.turn


def test_a_touch_at_a_door_that_a_mate_has_opened_is_free(services):
    first, second = two_at_a_door(services, "pegs")
    late = sound(services, second, 2)
    while not game_of(services, first).opened:
        first = press(services, first, sound(services, first, 1), player(0))
    assert press(services, second, late, player(1)).turn != second.turn
