"""From questions to a room that plays as an escape."""

import random
from contextlib import suppress

import pytest

from cogs import render
from escape.common.errors import BadInput
from escape.content.proof.check import check
from escape.content.quizzes.builder import Recipe, drawn, room_file
from escape.content.quizzes.playable import LARGEST_QUESTION, Unplayable, playable
from escape.content.roomfile.room import read_room
from escape.rules.games import engine
from escape.rules.games.marks import marks
from escape.rules.games.state import Call, Outcome
from escape.rules.rooms.model import Question, Quiz
from escape.rules.rooms.questions import refers_to_others
from escape.screens.controls import Verb
from escape.screens.debrief import debrief_screen
from escape.screens.game import game_screen
from tests.support.rules import after, best_input, labels, solved, words

AWKWARD = [
    Question('Is "{x}" \\ \'\'\' """ a set?\n    indented', ("a\nb", "{x}", "1.0"), (1,)),
    Question("All?", ("a", "A", "b"), (0, 1), need_all=True, explanation="Because\tso."),
    Question("Zero?", accepted=("0",), tolerance="0"),
    Question("Big?", accepted=("6.02e+23", "-1.5"), tolerance="0.25", hint="Moles"),
    Question("Typed?", accepted=("2,5", "true")),
    Question("Yes?", ("TRUE", "FALSE"), (1,)),
]


def numbered(count):
    return [Question(f"Q{n}?", ("right", "b", "c", "d"), (0,)) for n in range(count)]


def build(questions, **choices):
    draft = read_room(room_file([*map(playable, questions)], Recipe("Quiz", **choices)).encode())
    report = check(draft)
    assert (list(report.faults), report.unproven) == ([], None)
    return draft.room


def questions_in(room):
    return [q for scene in room.scenes.values() if isinstance(scene, Quiz) for q in scene.questions]


def test_every_kind_of_question_survives_the_room_file():
    assert questions_in(build(AWKWARD)) == [playable(question) for question in AWKWARD]


@pytest.mark.parametrize(
    ("count", "locks", "doors"),
    [(1, 1, 0), (4, 1, 0), (5, 2, 1), (12, 3, 1), (40, 6, 3), (500, 6, 3)],
)
def test_questions_are_grouped_into_locks_with_doors_between(count, locks, doors):
    room = build(numbered(count))
    assert sum(isinstance(scene, Quiz) for scene in room.scenes.values()) == locks
    assert [door.kind == "vault" for door in room.doors] == [False] * doors + [True]
    assert questions_in(room) == numbered(count)
    assert len(build(numbered(count), doors=False).doors) == 1


def test_the_vault_wants_the_pieces_that_were_handed_out_and_each_student_has_their_own():
    room, codes = build(numbered(8), doors=False), set()
    for seed in range(20):
        game, pieces = engine.start(room, seed), {}
        while not game.visit:
            game = after(game, Call.PASS if game.asking else 1)
            for paragraph in game.lead:
                if "🧩" in paragraph:
                    symbol, digit = paragraph.rsplit(": ", 1)[1].split(" = ")
                    pieces[symbol] = digit
        code = "".join(pieces[symbol] for symbol in game.visit.door.picture().split())
        game = after(game, code)
        assert (game.outcome, len(pieces)) == (Outcome.WON, 8)
        assert [key for key, mark in marks(game).items() if mark.solved] == ["#ending"]
        codes.add(code)
    assert len(codes) == 20


def test_a_draw_keeps_the_files_order_and_refuses_too_many():
    bank = numbered(600)
    first, second = (drawn(bank, Recipe("", draw=10, seed=seed)) for seed in (1, 2))
    assert first != second
    assert (len(first), first) == (10, sorted(first, key=bank.index))
    with pytest.raises(BadInput, match="draw option"):
        drawn(bank, Recipe(""))
    with pytest.raises(BadInput, match="has 3 playable"):
        drawn(bank[:3], Recipe("", draw=4))


@pytest.mark.parametrize(
    "option",
    [
        *("All of the above", "None of these.", "A and B", "Both (a) and (c)", "a, b & d"),
        *("Neither", "1 and 3 only", "Only B", "Options 1 and 2", "Todas las anteriores"),
        *("A and B are both correct", "Neither A nor B is correct", "Both a. and b.", "A&B"),
        *("A + B", "All of the previous", "None of the foregoing", "The first two", "1 and 2"),
    ],
)
def test_options_that_refer_to_others_keep_their_order_and_get_letters(option):
    room = build([Question("Which?", ("x", "y", "z", option), (3,))])
    for seed in range(5):
        screen = game_screen(at_question(engine.start(room, seed)), 0)
        assert labels(screen, Verb.PICK) == ["A", "B", "C", "D"]
        assert f"A · x\nB · y\nC · z\nD · {option}" in words(screen)


@pytest.mark.parametrize(
    "option",
    ["Above the clouds", "Vitamin A", "salt and pepper", "A", "12", "1/2", "2,5", "a cat or a dog"],
)
def test_ordinary_options_are_free_to_move(option):
    assert not refers_to_others(option)


def at_question(game):
    while not game.asking:
        game = after(game, best_input(game))
    return game


def test_the_longest_question_is_shown_whole_and_explained_afterwards():
    options = tuple(f"{letter} " + "*long* " * 40 for letter in "wxyz")
    question = Question("Why " * 200 + "?", options, (0,), explanation="Just because.")
    game = at_question(engine.start(build([question]), 1))
    shown = "".join(e["description"] for e in render.message(game_screen(game, 0))["embeds"])
    assert all(text.strip().replace("*", "\\*") in shown for text in (question.text, *options))
    assert "Just because." in words(debrief_screen(solved(game), 1))
    with pytest.raises(Unplayable, match="too long"):
        playable(Question("?" * LARGEST_QUESTION, options, (0,)))


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        (Question("Q", ("a", "a", "b"), (0,)), "as right and as wrong"),
        (Question("Q", ("a", "b")), "No answer is marked"),
        (Question("Q", ("a", "a"), (0, 1)), "2 to 20"),
        (Question("Q", accepted=(" ",)), "no answer"),
        (Question("Q", accepted=("1/3",), tolerance="0"), "not a decimal"),
        (Question(" ", accepted=("a",)), "no question text"),
    ],
)
def test_a_question_that_cannot_be_played_says_why(question, reason):
    with pytest.raises(Unplayable, match=reason):
        playable(question)


def test_any_playable_question_makes_a_faultless_room():
    rng, pieces = (
        random.Random(1),
        [*"a1 .,\n\t\"'\\{}`=#\u200b\u00a0\x85é😀", "```\n", "true", "1e9", "\r"],
    )

    def some():
        return "".join(rng.choices(pieces, k=rng.randint(1, 5)))

    questions = []
    while len(questions) < 400:
        options = tuple(some() for _ in range(rng.choice([0, 3])))
        answers = {"right": (0,)} if options else {"accepted": (some(), some())}
        tolerance = None if options else rng.choice([None, some()])
        with suppress(Unplayable):
            made = Question(some(), options, tolerance=tolerance, explanation=some(), **answers)
            questions.append(playable(made))
    assert questions_in(build(questions)) == questions


def test_pasted_text_reads_the_same_as_typed_text():
    pasted = Question("\x1b[32mQue\u0301bec\u00a0City?\x1b[0m", accepted=("oui",))
    assert playable(pasted).text == "Québec City?"
