import re

import pytest

from escape.rules.chambers import sight
from escape.rules.chambers.plan import CodeLock
from escape.rules.chambers.riddle import CodeKind
from escape.rules.chambers.state import Act, Deed
from escape.rules.chambers.twists import twist_prose
from escape.rules.games import engine
from escape.rules.games.state import Call
from escape.screens.controls import Verb
from escape.screens.game import game_screen
from escape.screens.phone import fits, height
from tests.support.chambers import chamber_game, positions, shown
from tests.support.rules import labels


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


DENSEST = 780  # pixels, where long names make a row of buttons wrap


@pytest.mark.parametrize("difficulty", ["easy", "normal", "hard"])
def test_a_chambers_screens_fit_a_phone(difficulty):
    games = [game for seed in range(4) for game in positions(chamber_game(difficulty, seed))]
    games += [engine.advance(game, Act(Deed.NOTEBOOK)) for game in games if not game.outcome]
    screens = [game_screen(game, 0) for game in games]
    assert max(map(height, screens)) <= DENSEST
    assert sum(map(fits, screens)) >= 0.95 * len(screens)


def test_a_lock_shows_all_its_own_notes_and_counts_those_left_out():
    cut = 0
    for game in (game for seed in range(3) for game in positions(chamber_game("hard", seed))):
        if not game.outcome and (latch := game.search.at_lock) and latch.code:
            plan, words = game.here.plan, shown(game_screen(game, 0))
            notes = {clue: sight.note_of(plan, game.search, clue) for clue in game.search.notebook}
            missing = [clue for clue, note in notes.items() if note.text not in words]
            assert not any(latch.thing in plan.locks_for(clue) for clue in missing)
            assert re.findall(r"(\d+) other notes? in", words) in ([], [str(len(missing))])
            cut += bool(missing)
    assert cut


def test_the_notebooks_pages_hold_every_note_between_them():
    game = max(positions(chamber_game("hard", 1)), key=lambda g: len(g.searches[-1].notebook))
    pages = [game_screen(engine.advance(game, Act(Deed.NOTEBOOK, n)), 0) for n in range(4)]
    assert "page 1 of" in pages[0].title
    for note in sight.notebook(game.here.plan, game.search):
        assert any(note.text in shown(page) for page in pages)


def test_a_hint_at_a_lock_that_must_wait_is_free_and_names_another():
    game = chamber_game("normal", 1)
    plan = game.here.plan
    for thing in sight.on_offer(plan, game.search):
        game = engine.advance(game, Act(Deed.LOOK, thing))
    game = engine.advance(game, Act(Deed.LOOK, plan.exit))
    assert labels(game_screen(game, 0), Verb.HINT) == ["Hint (free)"]
    hinted = engine.advance(game, Call.HINT)
    assert (hinted.hints, "still locked away" in shown(game_screen(hinted, 0))) == (0, True)
