import random
from itertools import count

import pytest
from msgspec.structs import replace

from escape.common.errors import BadInput
from escape.rules.chambers import hinting, sight
from escape.rules.chambers.codes import read_code
from escape.rules.chambers.plan import CodeLock, ItemLock
from escape.rules.chambers.riddle import CodeKind
from escape.rules.chambers.state import Act, Deed
from escape.rules.chambers.twists import TWISTS
from escape.rules.games import engine
from escape.rules.games.hints import next_hint
from escape.rules.games.solver import right_input
from escape.rules.games.state import Call, Outcome
from escape.screens.debrief import debrief_pages, debrief_screen
from escape.screens.game import game_screen
from escape.storage import codec
from tests.support.chambers import acts_on, chamber_game, keyed, random_code, shown, until
from tests.support.rules import after, solved


def ready_at_a_code(game):
    latch = game.search and game.search.at_lock
    return latch and latch.code and hinting.errands(game.here.plan, game.search, latch.thing) == []


def first(difficulty, wanted):
    """The first position that sound play reaches, in any deal, of which something is true."""
    games = (chamber_game(difficulty, seed) for seed in count())
    reached = (until(game, lambda game: game.outcome or wanted(game)) for game in games)
    return next(game for game in reached if not game.outcome)


def twist_of(game):
    return game.here.plan.things[game.search.at_lock.thing].lock.twist


def wrong_codes(game):
    rng, codes = random.Random(1), {game.search.at_lock.code}
    while True:
        if (code := random_code(game, rng)) not in codes:
            codes.add(code)
            yield code


@pytest.mark.parametrize(("difficulty", "allowed"), [("easy", 6), ("normal", 4), ("hard", 2)])
def test_the_torch_allows_just_so_many_wrong_codes(difficulty, allowed):
    game = first(difficulty, ready_at_a_code)
    codes = wrong_codes(game)
    for _ in range(allowed):
        game = keyed(keyed(game, code := next(codes)), code)  # the repeat is free
    assert (game.outcome, game.slips) == (None, allowed)
    assert solved(game).outcome is Outcome.WON
    assert keyed(game, next(codes)).outcome is Outcome.LOST


def test_a_door_burns_the_torch_only_past_its_own_budget():
    game = first(
        "normal", lambda g: (at := g.search.at_lock) and at.visit and at.visit.door.kind == "lights"
    )
    lamps = range(1, game.door.get_menu_max() + 1)
    wrong = [lamp for lamp in lamps if engine.advance(game, lamp).slips]
    burnt = [game.torch - after(game, *wrong[:moves]).torch for moves in (1, 2, 3)]
    assert burnt == [0, 1, 2]  # its budget is 2
    mended = after(game, wrong[0], wrong[0])
    while mended.door:
        mended = engine.advance(mended, mended.door.best_move() + 1)
    assert game.torch - mended.torch == 1


def test_a_code_that_lacks_only_the_twist_is_nudged_once_for_free():
    game = first("hard", lambda game: ready_at_a_code(game) and twist_of(game))
    latch = game.search.at_lock
    (plain,) = sight.riddle_at(game.here.plan, latch.thing)[0].codes(latch.deal)
    nudged = keyed(game, plain)
    assert ("very nearly" in shown(game_screen(nudged, 0)), nudged.torch) == (True, game.torch)
    assert "very nearly" not in shown(game_screen(keyed(nudged, plain), 0))
    hinted = engine.advance(nudged, Call.HINT)  # which skips what they plainly know
    assert ("obey this note" in shown(game_screen(hinted, 0)), next_hint(hinted)) == (
        True,
        "the answer",
    )
    assert solved(nudged).stars == game.possible_stars


@pytest.mark.parametrize(
    ("twist", "code", "entered"),
    [
        ("backwards", "1234", "4321"),
        ("first-last", "1234", "2341"),
        ("one-up", "0789", "1890"),
        ("mirrored", "ULDR", "URDL"),
        ("opposite", "ULDR", "DRUL"),
    ],
)
def test_a_twist_does_what_its_note_says(twist, code, entered):
    assert TWISTS[twist].apply(code) == entered


@pytest.mark.parametrize(
    ("kind", "typed", "code"),
    [
        *(
            (CodeKind.DIGITS, typed, "350")
            for typed in ("350", " 3 5 0", "3:50", "03:50", "３５０")
        ),
        *((CodeKind.WORD, typed, "OWL") for typed in ("owl", "O-W-L.", "“Owl”")),
    ],
)
def test_a_code_is_read_as_people_type_it(kind, typed, code):
    assert read_code(kind, 3, typed) == code


@pytest.mark.parametrize("typed", ["", "35", "3500", "abc", "0350"])
def test_what_cannot_be_the_code_is_refused_for_free(typed):
    with pytest.raises(BadInput, match="3 digits"):
        read_code(CodeKind.DIGITS, 3, typed)


def test_hints_point_for_free_and_then_cost_a_star_for_each_of_three_steps():
    game = engine.advance(chamber_game("easy", 1), Call.HINT)
    assert ("You have not looked at" in shown(game_screen(game, 0)), game.hints) == (True, 0)
    game, told = until(game, ready_at_a_code), []
    latch = game.search.at_lock
    for _ in range(3):
        game = engine.advance(game, Call.HINT)
        told.append(game_screen(game, 0).blocks[-1].plain)
    assert (len(set(told)), next_hint(game)) == (3, None)
    assert hinting.explanation(game.here.plan, latch) in told[2]
    assert solved(game).stars == game.possible_stars - 3


@pytest.mark.parametrize("difficulty", ["easy", "normal", "hard"])
def test_hints_alone_always_lead_on(difficulty):
    for seed in range(10):
        game = chamber_game(difficulty, seed)
        while not game.outcome:
            latch, errands = hinting.target(game.here.plan, game.search)
            if next_hint(game) and hinting.unseen(errands) is None:
                game = engine.advance(game, Call.HINT)
                assert "💡" in shown(game_screen(game, 0))
            elif errands:
                act = errands[0]
                game = (
                    after(game, Act(Deed.LOOK, act.thing), act)
                    if act.deed is Deed.USE
                    else after(game, act)
                )
            else:
                game = after(game, Act(Deed.LOOK, latch.thing))
                game = keyed(game, latch.code) if latch.code else after(game, right_input(game))
        assert (game.outcome, game.slips) == (Outcome.WON, 0)


def test_a_wrong_item_has_a_line_of_its_own_and_costs_nothing():
    game = first("easy", lambda game: game.search.bag)
    plan, item = game.here.plan, game.search.bag[0]
    thing = plan.exit
    tried = after(game, Act(Deed.LOOK, thing), Act(Deed.USE, names=(item,)))
    line = sight.tool_of(plan, item).wrong.format(thing=sight.prop_of(plan, thing).called)
    assert line in shown(game_screen(tried, 0))
    assert (item in tried.search.bag, tried.torch, tried.slips) == (True, game.torch, 0)


def test_a_lock_can_be_left_and_come_back_to_as_it_was():
    game = first("easy", lambda game: (latch := game.search.at_lock) and len(latch.draft) == 2)
    latch = game.search.at_lock
    back = after(game, Act(Deed.BACK), Act(Deed.NOTEBOOK), Act(Deed.LOOK, latch.thing))
    assert back.search.at_lock == latch


def test_spent_clues_items_and_things_leave_and_nothing_hidden_can_be_reached():
    game = chamber_game("normal", 1)
    plan = game.here.plan
    with pytest.raises(BadInput):
        engine.advance(game, Act(Deed.LOOK, len(plan.things) - 1))  # the secret
    item = next(t.lock.item for t in plan.things if isinstance(t.lock, ItemLock))
    with pytest.raises(BadInput):
        after(game, Act(Deed.LOOK, 0), Act(Deed.USE, names=(item,)))
    search = until(game, lambda g: ready_at_a_code(g) and g.search.view.focus == plan.exit).search
    assert ({clue.thing for clue in search.notebook}, search.bag) == ({plan.exit}, ())
    assert len(sight.on_offer(plan, search)) <= 5


def test_a_save_holds_what_was_dealt_whatever_is_pressed():
    rng, game = random.Random(1), replace(chamber_game("hard", 2), torch=None)
    while not game.outcome:
        room = codec.load(type(game.room), *codec.dump(game.room))
        again = codec.load_game(*codec.dump(game), room)
        assert (room.id, game_screen(again, 0)) == (game.room.id, game_screen(game, 0))
        aimless = rng.random() < 0.3
        game = after(
            again, rng.choice(acts_on(game_screen(game, 0))) if aimless else right_input(game)
        )


def test_the_debrief_explains_every_riddle():
    game = solved(chamber_game("hard", 1))
    pages = [shown(debrief_screen(game, page)) for page in range(1, debrief_pages(game))]
    locks = [t for plan in game.room.chambers for t in plan.things if isinstance(t.lock, CodeLock)]
    assert len(pages) == len(locks)
    assert all(page.count("📓") >= 2 and "The code: " in page for page in pages)
