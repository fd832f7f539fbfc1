import pytest

from escape import ComboDoor, Door, get_int_range, open_door
from escape.rules.doors.guess import TypedGuessDoor
from tests.support.rules import door_with


class KnockingDoor(Door):
    """Somebody else's door, with the seven methods and no more."""

    knocks = 0

    def examine_door(self):
        return "A shy door."

    def menu_options(self):
        return "1. Wait\n2. Knock"

    def get_menu_max(self):
        return 2

    def attempt(self, option):
        self.knocks += option == 2
        return "You knock." if option == 2 else "You wait."

    def is_unlocked(self):
        return self.knocks > 0

    def clue(self):
        return "Be bolder."

    def success(self):
        return "Come in!"


def test_each_mistake_is_named_and_asked_again(keyboard, capsys):
    keyboard("", "two", "2.5", "9", "9" * 5000, " ３ ")
    assert get_int_range("> ", 1, 3) == 3
    output = capsys.readouterr().out
    assert output.count("Enter a whole number from 1 to 3.") == 5
    for complaint in ("Nothing was", "“two” is not", "“2.5” is not", "9 is out of range"):
        assert complaint in output


@pytest.mark.parametrize("lines", [["q"], [" Q "], []])
def test_quitting_leaves_quietly(keyboard, capsys, lines):
    keyboard(*lines)
    with pytest.raises(SystemExit) as left:
        get_int_range("> ", 1, 3)
    assert (left.value.code, capsys.readouterr().out[-8:]) == (0, "Goodbye\n")


def test_ctrl_c_leaves_quietly(monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", interrupt)
    with pytest.raises(SystemExit, match="0"):
        open_door(ComboDoor())


def test_anybodys_door_is_played_to_its_end(keyboard, capsys):
    keyboard(1, 3, 2)
    open_door(KnockingDoor())
    menu, prompt = ["1. Wait", "2. Knock"], "Your choice (q to quit): "
    assert capsys.readouterr().out.splitlines() == [
        *("A shy door.", *menu, prompt, "You wait.", "Be bolder.", *menu, prompt),
        *("3 is out of range. Enter a whole number from 1 to 2.", prompt, "You knock.", "Come in!"),
    ]


def test_a_typed_door_is_played_to_its_end(keyboard):
    door = door_with(TypedGuessDoor, 42, size=50)
    keyboard("lots", 25, 42)
    open_door(door)
    assert [tried.move for tried in door.state.tries] == [25, 42]
