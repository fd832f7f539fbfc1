from collections import Counter

import pytest

from escape.common.errors import BadInput
from escape.content.stories import shipped
from escape.rules.games import engine
from escape.rules.games.state import Call, Outcome
from escape.rules.rooms.model import Room
from escape.screens.controls import Verb
from escape.screens.debrief import debrief_screen
from escape.screens.game import game_screen
from escape.screens.model import Role
from escape.storage import codec
from tests.support.rules import after, labels, pick, room_from, words

WIN = '\n[scenes.end]\nending = "win"\n[scenes.lost]\nending = "lose"\n'
ALIVE = "Congratulations! you got out of the game alive!"


def begin(body, head="", seed=1):
    return engine.start(room_from(body + WIN, head), seed)


def shown(game):
    return words(game_screen(game, 0))


@pytest.mark.parametrize(
    ("path", "happens", "results"),
    [
        ((1, 1), "500 gold doubloons", [ALIVE, "You have gold"]),
        ((1, 2), "too heavy, and you die", ["Sorry, you didn't make it"]),
        ((2, 1), "you win a coconut", [ALIVE, "You have a coconut"]),
        ((2, 2), "screeches and runs off", [ALIVE]),
    ],
)
def test_the_islands_four_paths(path, happens, results):
    game = after(engine.start(shipped.room("island"), 1), *path)
    story, ending = shown(game).split("Adventure over!\nResults:\n")
    assert happens in story
    assert ending.splitlines()[:-1] == [*results, f"Ending {1 if ALIVE in results else 2} of 2"]
    assert (game.outcome is Outcome.WON) == (ALIVE in results)


def test_a_typed_value_is_repeated_as_plain_text_and_bad_input_is_free():
    game = begin(
        """
        [scenes.a]
        ask = "text"
        into = "name"
        to = "b"
        [scenes.b]
        text = "{name}\\n{{name}}\\n```"
        ask = "integer"
        into = "age"
        min = 1
        branches = [{ if = "age < 13", to = "lost" }, { to = "end" }]
        """
    )
    game = after(game, "```")
    assert [block.role for block in game_screen(game, 0).blocks] == [Role.TEXT, Role.MENU]
    assert "{name}" in shown(game)
    assert game_screen(game, 0).prompt.wanted == "A whole number, 1 or more"
    for typed in ("0", "2.5", "1,000", "old", " ", 1):
        with pytest.raises(BadInput):
            after(game, typed)
    assert [after(game, age).outcome for age in ("12", "26/2")] == [Outcome.LOST, Outcome.WON]


def test_unlisted_words_are_asked_again():
    game = begin(
        """
        [scenes.a]
        ask = "text"
        into = "way"
        branches = [{ words = ["north", "n"], to = "end" }, { words = ["south"], to = "lost" }]
        """
    )
    with pytest.raises(BadInput, match="Try north or south"):
        after(game, "up")
    assert after(game, " N. ").outcome is Outcome.WON


def test_a_long_menu_has_pages_and_long_labels_have_letters():
    choices = ", ".join(f'{{ label = "{n} {"far " * 12}away", to = "end" }}' for n in range(45))
    game = begin(f"[scenes.a]\nchoices = [{choices}]")
    assert [
        len(labels(game_screen(after(game, *[Call.MORE] * n), 0), Verb.PICK)) for n in range(4)
    ] == [20, 20, 5, 20]
    last = game_screen(after(game, Call.MORE, Call.MORE), 0)
    assert (last.rows[0][0].label, last.rows[0][0].value.numbers) == ("A", (41,))
    assert f"E · 44 {'far ' * 12}away" in words(last)


def test_counters_stop_at_their_bounds_and_hide_choices():
    game = begin(
        """
        [scenes.a]
        choices = [
          { label = "Drink", if = "water > 0", add = { water = -2 }, give = "empty_cup", to = "a" },
          { label = "Leave", to = "end" },
        ]
        """,
        'items = ["empty_cup"]\n[counters]\nwater = { start = 3, max = 3 }',
    )
    game = pick(game, "Drink", "Drink")
    assert engine.options(game) == ["Leave"]
    assert game_screen(game, 0).footer == "water 0 · 🎒 empty cup"


def test_random_branches_follow_their_weights_and_shared_luck():
    room = room_from('[scenes.a]\nrandom = [{ weight = 3, to = "end" }, { to = "lost" }]' + WIN)
    tally = Counter(engine.start(room, seed).outcome for seed in range(1000))
    assert 700 < tally[Outcome.WON] < 800
    assert len({engine.start(room, seed, luck=5).outcome for seed in range(50)}) == 1


def test_a_loop_with_no_input_pauses_instead_of_hanging():
    game = after(begin('[scenes.a]\ntext = "Round."\nto = "a"'), 1, 1)
    assert labels(game_screen(game, 0)) == ["Continue", "Give up"]


def test_long_text_pauses_and_loses_nothing():
    one, two = "One. " * 200, "Two. " * 200
    game = begin(f'[scenes.a]\ntext = "{one}"\nto = "b"\n[scenes.b]\ntext = "{two}"\nto = "end"')
    assert (game.lead, after(game, 1).lead) == ((one,), (two,))


QUESTION = '[scenes.a]\nquestion = "Q?"\nhint = "Think."\nexplanation = "Because."\nto = "end"\n'


def test_only_the_first_try_at_a_question_scores():
    game = begin(QUESTION + 'options = ["a", "b", "c"]\nanswer = ["a", "b"]')
    assert [pick(game, label).stars for label in "ab"] == [3, 3]
    assert pick(after(game, Call.HINT), "a").stars == 2
    retried = pick(game, "c", "c", "a")
    assert (retried.outcome, retried.stars, retried.slips) == (Outcome.WON, 0, 1)
    assert "You said\n❌ c\n✅ a\nThe answer\n“a” or “b”\nBecause." in words(
        debrief_screen(retried, 1)
    )
    passed = after(game, Call.PASS)
    assert (passed.outcome, passed.stars) == (Outcome.WON, 0)


def test_several_required_and_a_wrong_branch():
    game = begin(
        QUESTION + 'options = ["a", "b", "c"]\nanswer = ["a", "b"]\nneed_all = true\nwrong = "lost"'
    )
    assert pick(game, "Submit").moves == 0
    assert pick(game, "a", "Submit").outcome is Outcome.LOST
    assert pick(game, "c", "b", "a", "c", "Submit").outcome is Outcome.WON


@pytest.mark.parametrize(
    ("key", "right", "wrong", "unreadable"),
    [
        ("answer = 0.3\ntolerance = 0.1", ["0.2", "2/5"], ["0.41"], ["x", "1,000"]),
        ('answer = ["carbon dioxide", "CO2"]', ["co2.", "CarbonDioxide"], ["co", "2"], [" "]),
        ('answer = "2,5"', ["2.5", "5/2"], ["25"], ["half"]),
    ],
)
def test_typed_questions(key, right, wrong, unreadable):
    game = begin(QUESTION + key)
    assert [after(game, typed).stars for typed in right + wrong] == [3] * len(right) + [0] * len(
        wrong
    )
    for typed in unreadable:
        with pytest.raises(BadInput):
            after(game, typed)


def test_each_player_has_their_own_order_and_it_is_saved():
    one = 'options = ["a", "b", "c"], answer = "a"'
    questions = f'[{{ question = "1", {one} }}, {{ question = "2", {one} }}]'
    body = f'[scenes.a]\nto = "end"\nquestions = {questions}'
    games = [begin(body, seed=seed) for seed in range(100)]
    assert len({(game.asking.index, game.asking.order) for game in games}) == 2 * 6
    game = pick(games[0], "b")
    room = codec.load(Room, *codec.dump(game.room))
    assert codec.load_game(*codec.dump(game), room) == game
