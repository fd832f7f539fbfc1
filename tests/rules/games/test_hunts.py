"""A quiz as a chamber."""

import random

import pytest
from msgspec.structs import replace

from escape.content.proof.check import check
from escape.content.quizzes.builder import recipe_for, room_file
from escape.content.roomfile.room import read_room
from escape.rules.chambers.sets import stage_sets
from escape.rules.games import engine, hunting, passing
from escape.rules.games.marks import marks
from escape.rules.games.state import Call, Outcome, Terms
from escape.rules.rooms.model import Question
from escape.screens.controls import Verb
from escape.screens.debrief import debrief_screen
from escape.screens.game import game_screen
from escape.storage import codec
from tests.support.rules import after, best_input, labels, solved, words

CLASS = Terms(nudges=2, forgiving=True, discreet=True)


def choices(count, options=("right", "b", "c", "d")):
    return [Question(f"Q{n}?", options, (0,)) for n in range(count)]


def orders(count):
    return [Question(f"Order {n}", ("1", "2", "3"), (0, 1, 2), arranged=True) for n in range(count)]


def build(questions, chamber=None, doors=False, pass_mark=None):
    source = room_file(questions, recipe_for("Quiz", None, doors, chamber, pass_mark))
    draft = read_room(source.encode())
    assert not check(draft).faults
    return draft.room


def played(room, answer, seed=1):
    """The finished game, the questions in the order met, and the presses that were not answers."""
    game, met, searching = engine.start(room, seed, CLASS), [], 0
    while not game.outcome:
        if asked := game.asking:
            met.append(asked)
            game = after(game, answer(game, asked))
        else:
            move = best_input(game)
            game, searching = after(game, move), searching + 1 + isinstance(move, str)
    return game, met, searching


def rightly(game, asked):
    return best_input(game)


def wrongly(game, asked):
    return asked.order.index(1) + 1


@pytest.mark.parametrize("setting", stage_sets())
def test_any_mix_of_questions_has_a_room_and_any_play_gets_out(setting):
    rng = random.Random(setting)
    for plain, arranged in [(1, 0), (0, 1), (2, 1), (5, 0), (0, 12), (6, 6), (11, 1), (25, 0)]:
        room = build(choices(plain) + orders(arranged), setting)
        for seed in range(3):
            game = engine.start(room, rng.getrandbits(30), CLASS)
            while not game.outcome:
                aimless = (
                    Call.PASS if game.asking else rng.randint(1, len(engine.options(game)) or 1)
                )
                is_sound = hunting.at_riddle(game) or game.paused or rng.random() < seed / 3
                game = after(game, best_input(game) if is_sound else aimless)
                assert len(game_screen(game, 0).rows) <= 5
            assert len(game.asked) == plain + arranged
            assert codec.load_game(*codec.dump(game), room) == game


def test_a_scene_of_very_many_questions_still_fits_its_chamber():
    room = build(choices(12))
    scene = room.scenes[room.start]
    crowded = replace(scene, questions=tuple(choices(90) + orders(30)))
    game = solved(engine.start(replace(room, scenes=room.scenes | {room.start: crowded}), 1))
    assert (game.outcome, len(game.asked)) == (Outcome.WON, 120)


@pytest.mark.parametrize("count", [10, 12, 23, 40])
def test_searching_adds_about_one_press_a_question(count):
    game, met, searching = played(build(choices(count)), rightly)
    assert (game.outcome, len(met)) == (Outcome.WON, count)
    assert searching <= count + 1


def test_a_long_quiz_is_several_chambers_with_doors_between_unless_told():
    assert list(build(choices(23), "tomb", doors=True).scenes) == [
        *("chamber_1", "door_1", "chamber_2", "out")
    ]
    assert (build(choices(23)).doors, build(choices(23), "tomb").setting) == ([], "tomb")
    assert "vault" in build(choices(23), "none").scenes


@pytest.mark.parametrize("chamber", [None, "none"])
def test_students_open_on_questions_from_the_whole_quiz(chamber):
    room = build(choices(23), chamber)
    firsts = {played(room, rightly, seed)[1][0].question(room).text for seed in range(20)}
    assert len(firsts) > 10


def test_a_miss_comes_back_once_later_and_reshuffled_and_only_the_first_try_scores():
    def second_time_right(game, asked):
        return best_input(game) if asked.tries else wrongly(game, asked)

    game, met, _ = played(build(choices(12)), second_time_right)
    for key in {asked.key for asked in met}:
        first, second = (place for place, asked in enumerate(met) if asked.key == key)
        assert second > first + 1
        assert met[first].order != met[second].order
    assert (game.stars, passing.reached(game), game.outcome) == (0, 50, Outcome.LET_OUT)
    assert not any(mark.solved for mark in marks(game).values())


@pytest.mark.parametrize("chamber", [None, "none"])
def test_passing_everything_is_not_an_escape(chamber):
    room = build(choices(6), chamber)
    game = played(room, lambda *_: Call.PASS)[0]
    screen = game_screen(game, 60)
    assert (game.outcome, screen.title, screen.picture) == (Outcome.LET_OUT, "Let out", None)
    assert room.scenes["out"].text not in words(screen)
    assert screen.blocks[0].plain.startswith("To escape you needed 60% on the questions, and you")
    assert "you reached 0%." in words(screen)


def test_nobody_below_the_pass_mark_is_made_to_solve_the_last_lock():
    game = engine.start(build(choices(6)), 1, CLASS)
    while not game.hunt.is_unbolted:
        game = after(game, Call.PASS if game.asking else best_input(game))
    assert "below the pass mark, so you cannot escape" in words(game_screen(game, 0))
    assert after(game, best_input(game)).outcome is Outcome.LET_OUT


def test_a_thing_offers_a_second_try_only_when_it_has_one_and_the_room_keeps_score():
    game, waited = engine.start(build(choices(12)), 1, CLASS), False
    while not game.hunt.is_unbolted:
        if asked := game.asking:
            game = after(game, wrongly(game, asked) if asked.index % 3 == 0 else best_input(game))
            continue
        for number, label in enumerate(labels(game_screen(game, 0), Verb.PICK), 1):
            if label[-1] in "🔁🕒":
                assert bool(after(game, number).asking) == (label[-1] == "🔁")
                waited |= label[-1] == "🕒"
        game = after(game, best_input(game))
    assert waited
    assert "12 of 12 questions found · 8 right first time" in game_screen(game, 0).footer


def test_the_debrief_puts_misses_first_and_counts_what_was_not_reached():
    game = engine.start(build(choices(12), "none"), 1, CLASS)
    for answer in (rightly, rightly, lambda *_: Call.PASS, lambda *_: Call.TIME_UP):
        while not game.asking:
            game = after(game, best_input(game))
        game = after(game, answer(game, game.asking))
    overview, *pages = (debrief_screen(game, page) for page in range(4))
    assert "2 of 4 questions right first time\nYou did not reach 8 questions." in words(overview)
    assert [page.title for page in pages] == [
        *("Missed question 1 of 2", "Missed question 2 of 2", "Question 3 of 4")
    ]
    assert game.asked[2].question(game.room).text in words(pages[0])
    assert [words(page).count("right") for page in pages] == [1, 1, 1]


def test_the_same_wrong_answer_twice_still_gives_its_part():
    game, met, _ = played(build(choices(3), pass_mark=0), wrongly)
    assert (game.outcome, len(met)) == (Outcome.WON, 6)


def test_a_second_try_counts_nothing_with_two_options():
    def pass_then_right(game, asked):
        return best_input(game) if asked.tries else Call.PASS

    rooms = (build(choices(4, options)) for options in (("right", "b"), ("right", "b", "c")))
    assert [passing.reached(played(room, pass_then_right)[0]) for room in rooms] == [0, 50]


def test_the_last_lock_is_a_riddle_of_the_students_own_with_free_hints_to_the_end():
    room, codes = build(choices(8)), set()
    for seed in range(5):
        game = engine.start(room, seed, Terms(nudges=0, forgiving=True), luck=1)
        while not hunting.at_riddle(game):
            game = after(game, best_input(game))
        codes.add(code := game.hunt.latch.code)
        assert not game.may_pass
        assert labels(game_screen(game, 0), Verb.HINT) == ["Hint (free)"]
        helped = after(game, Call.HINT, Call.HINT, Call.HINT, code)
        assert (helped.outcome, helped.stars) == (Outcome.WON, 24)
    assert len(codes) > 3


def test_the_debrief_starts_with_the_subject():
    game = solved(engine.start(build(choices(13), doors=True), 1))
    assert words(debrief_screen(game, 0)).split("\n")[2] == "13 of 13 questions right first time"
    assert debrief_screen(game, 1).title == "Question 1 of 13"


def test_the_last_answers_maths_is_not_drawn_under_the_next_question():
    options = (r"\(\frac{x+1}{\sqrt{x+2}}\)", "b")
    room = build([Question("Which?", options, (0,)), *choices(1)], "none")
    games = (engine.start(room, seed) for seed in range(20))
    game = next(game for game in games if game.asking.question(room).text == "Which?")
    assert game_screen(game, 0).picture
    assert game_screen(after(game, best_input(game)), 0).picture is None
