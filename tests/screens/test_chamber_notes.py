import pytest

from escape.rules.chambers import sight
from escape.rules.chambers.plan import CodeLock
from escape.rules.chambers.riddle import CodeKind
from escape.rules.chambers.twists import twist_prose
from escape.screens.game import game_screen
from tests.support.chambers import chamber_game, positions, shown


def test_a_lock_warns_of_its_twist_and_no_other_lock_does():
    seen = set()
    for game in positions(chamber_game("normal", 1)):
        if not game.outcome and (latch := game.search.at_lock):
            lock = game.here.plan.things[latch.thing].lock
            is_twisted = isinstance(lock, CodeLock) and bool(lock.twist)
            assert ("has a quirk" in shown(game_screen(game, 0))) == is_twisted
            seen.add(is_twisted)
    assert seen == {True, False}


@pytest.mark.parametrize("setting", ["manor", "tomb", "station"])
def test_a_twist_names_what_is_to_be_moved(setting):
    prose = twist_prose()["first-last"]
    assert "first digit" in prose.note(setting, "a fig", CodeKind.DIGITS)
    assert "first arrow" in prose.note(setting, "a fig", CodeKind.DIRECTIONS)


def test_notes_that_go_together_are_shown_together():
    reordered = 0
    for game in positions(chamber_game("hard", 1)):
        if not game.outcome:
            plan, search = game.here.plan, game.search
            pages = sight.pages(search, found := sight.notebook(plan, search))
            lock_of = {
                note.text: clue.thing for note, clue in zip(found, search.notebook, strict=True)
            }
            assert [len({lock_of[note.text] for note in page}) for page in pages] == [1] * len(
                set(lock_of.values())
            )
            shown = [note for page in pages for note in page]
            assert len(shown) == len(found)
            reordered += shown != found
    assert reordered
