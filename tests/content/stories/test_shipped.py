"""What the checker cannot prove of the shipped stories: that they are fair, and their keys true."""

import random
import re
from collections import Counter
from fractions import Fraction
from functools import cache
from importlib.resources import files

import pytest

from escape.content.proof.check import check
from escape.content.roomfile.room import read_room
from escape.rules.games import engine
from escape.rules.games.state import Call, Outcome
from escape.rules.marking.typed import judge
from escape.rules.rooms.model import Ending, Menu, Quiz
from escape.rules.rooms.prose import LONGEST_BUTTON, parts
from escape.screens.game import game_screen
from tests.support.rules import best_input, pick, words


@cache
def draft_of(name):
    return read_room((files("escape.content.stories") / f"{name}.toml").read_bytes())


LIGHTHOUSE, CROSSING, LESSON = (draft_of(n).room for n in ("lighthouse", "crossing", "python"))


def shown(game):
    return words(game_screen(game, 0))


def to_next_decision(game):
    while not game.outcome and (move := best_input(game)) is not None:
        game = engine.advance(game, move)
    return game


@pytest.mark.parametrize("name", ["lighthouse", "crossing", "python"])
def test_each_story_is_proven_and_its_choices_fit_their_buttons(name):
    draft = draft_of(name)
    report = check(draft)
    assert not report.faults
    assert report.unproven is None
    menus = [scene for scene in draft.room.scenes.values() if isinstance(scene, Menu)]
    assert max(len(way.label) for menu in menus for way in menu.ways) <= LONGEST_BUTTON


# The lighthouse. A step is typed, or is the start of a label.

BY_STAIR = ["Robin", "Take the rope", "Take the stair"]
BY_PIPE = ["Robin", "Take the tin", "Climb the drainpipe", "Edge", "Trust the bracket", "Push"]
TO_CAVE = ["Robin", "Take the rope", "Risk the cave"]
MATCHES = ["Look for matches", "Call him", "Admiral"]
WRONG_NAME = ["Look for matches", "Call him", "Tiddles"]
SARDINES = ["Look for matches", "Open the sardines"]
ROPE = ["Look in", "Lower your rope"]
TEA_TOWELS = ["Look in", "Knot"]
OIL = ["Fetch the oil", "4.5"]
TOWER = ["Climb to the lamp", "Read her signal"]

WALKS = [
    ([*BY_STAIR, *MATCHES, *OIL, *ROPE, *TOWER, "south"], "new_keeper", "Keeper Robin"),
    ([*BY_PIPE, *SARDINES, *OIL, *TEA_TOWELS, *TOWER, "South."], "new_keeper", "20 minutes"),
    ([*TO_CAVE, "3", *MATCHES, *OIL, *ROPE, *TOWER, "s"], "new_keeper", "25 minutes"),
    ([*TO_CAVE, "2", *MATCHES, *OIL, *TOWER, "south"], "safe_harbour", "still in the cellar"),
    ([*BY_PIPE, *SARDINES, "Fetch", "4.49", *TOWER, "south"], "safe_harbour", "a candle"),
    ([*BY_PIPE, *SARDINES, "Fetch", "4.51", *TOWER, "south"], "safe_harbour", "Your boots"),
    ([*BY_STAIR, *MATCHES, *OIL, *ROPE, *TOWER, "north", "south"], "safe_harbour", "first signal"),
    ([*BY_STAIR, *WRONG_NAME * 6, "No time"], "foghorn", "Everyone is safe"),
    ([*BY_STAIR, *MATCHES, *OIL, *TOWER, "middle"], "aground", "south channel"),
    ([*BY_STAIR, *MATCHES, *OIL, *ROPE, *TOWER, "north", "middle"], "aground", "south channel"),
    ([*BY_STAIR, *WRONG_NAME * 10], "too_late", "The hour ran out"),
    ([*TO_CAVE, "4"], "swept_away", "wave 4"),
    (["Robin", "Abandon"], "home", "trombones"),
]


def walk(steps):
    game = engine.start(LIGHTHOUSE, 1)
    for step in steps:
        if labels := engine.options(game):
            (label,) = (label for label in labels if label.startswith(step))
            game = to_next_decision(pick(game, label))
        else:
            game = to_next_decision(engine.advance(game, step))
    return game


@pytest.mark.parametrize(("steps", "ending", "said"), WALKS)
def test_a_walk_through_the_lighthouse(steps, ending, said):
    game = walk(steps)
    assert game.scene == ending
    assert said in shown(game)


def test_the_walks_reach_every_ending():
    endings = {name for name, scene in LIGHTHOUSE.scenes.items() if isinstance(scene, Ending)}
    assert {ending for _, ending, _ in WALKS} == endings


def test_the_lighthouse_puzzles_can_be_worked_out_from_their_own_screens():
    game = walk([*BY_STAIR, "Look for matches", "Call him"])
    game = engine.advance(game, re.search(r"^(\w )+\w$", shown(game), re.MULTILINE)[0][::-1])
    game = to_next_decision(pick(game, "Fetch the oil (10 minutes)"))

    rate, hours = re.search(r"(?s)([\d.]+) LITRES AN HOUR.* (\d+) hours", shown(game)).groups()
    game = engine.advance(game, str(Fraction(rate) * int(hours)))
    assert "not a drop goes over" in shown(game)

    game = pick(game, "Climb to the lamp (10 minutes)")
    while not game.asking:
        game = engine.advance(game, best_input(game))
    gap, panels = re.search(r"every (\d+) seconds.* (\d+) panels", shown(game)).groups()
    game = engine.advance(game, str(int(gap) * int(panels)))
    assert game.asked[-1].right

    game = pick(to_next_decision(game), "Read her signal")
    needed, tide = map(int, re.search(r"(?s)NEED (\d+).*risen (\d+)", shown(game)).groups())
    chart = re.findall(r"(\w+): (\d+) metres?(?:, less (\d+))?", shown(game))
    (deep,) = (name for name, low, wreck in chart if int(low) - int(wreck or 0) + tide >= needed)
    assert engine.advance(game, deep).outcome is Outcome.WON


# The crossing

# What a careful traveller notices, and does about it.
CLUES = {
    "take a present": "The ",
    "floating slightly above the ground": "Follow the bees",
    "which is a powder": "Help with the baskets",
    "ringed with hoofprints": "Boil water from the brown pool",
    "half of a cart sticks out": "Keep to the track",
    "chewed down to three threads": "Lower the mug",
    "small pawprints": "Climb up",
    "no bird has touched": "Pick the prickly pears",
    "there is thunder": "Rest on the ledge",
    "guests eat free": "Join her",
    "spinning gently": "Trust the camel",
}


def sensible_choices(game):
    """Heed a clue, or else keep the scarcer supply as high as the stated prices allow."""
    screen, labels = shown(game).lower(), engine.options(game)
    for clue, deed in CLUES.items():
        if clue in screen:
            return [label for label in labels if label.startswith(deed)]
    held = {supply: int(n) for supply, n in re.findall(r"· (water|food) (\d+)", screen)}

    def left_after(label):
        prices = re.findall(r"([+-]\d) (water|food)", label.replace("−", "-"))
        change = {supply: int(price) for price, supply in prices}
        return sorted(held[supply] + change.get(supply, 0) for supply in ("water", "food"))

    return [max((label for label in labels if "gamble" not in label), key=left_after)]


def journey(seed, choices):
    rng, game, met = random.Random(seed), engine.start(CROSSING, seed), []
    while not game.outcome:
        met.append(game.scene)
        game = to_next_decision(pick(game, rng.choice(choices(game))))
    return game.outcome, tuple(met)


def test_good_choices_always_make_the_crossing_and_journeys_differ():
    outcomes, routes = zip(*(journey(seed, sensible_choices) for seed in range(300)), strict=True)
    assert set(outcomes) == {Outcome.WON}
    assert len(set(routes)) > 280


def test_random_choices_mostly_fail_the_crossing():
    outcomes = Counter(journey(seed, engine.options)[0] for seed in range(300))
    assert outcomes[Outcome.LOST] > 3 * outcomes[Outcome.WON]


def test_every_stated_price_is_the_one_charged():
    for scene in CROSSING.scenes.values():
        for way in getattr(scene, "ways", ()):
            said = re.findall(r"([+-]\d) (water|food)", (way.label + way.text).replace("−", "-"))
            charged = {name: n for name, n in way.effects.items() if name in ("water", "food")}
            assert {supply: int(price) for price, supply in said} == charged


# The lesson

QUESTIONS = [q for s in LESSON.scenes.values() if isinstance(s, Quiz) for q in s.questions]
GAP = "___"


def code_in(text):
    return "".join(part for part, is_code in parts(text) if is_code)


def printed(code):
    """The lines that a program prints, joined by commas, or None if it loops for ever."""
    lines, laps = [], iter(range(1, 1000))
    names = {"print": lambda value: lines.append(str(value)), "lap": lambda: next(laps)}
    try:
        exec(re.sub(r"while (.+):", r"while lap() and (\1):", code), names)
    except StopIteration:
        return None
    return ", ".join(lines)


@pytest.mark.parametrize("question", QUESTIONS)
def test_running_a_question_gives_its_key(question):
    code, claim = code_in(question.text), re.search(r"prints? “(.+)”", question.text)
    key = {question.options[index] for index in question.right} or set(question.accepted)
    if GAP in code:
        fillings = question.options or question.accepted
        assert {one for one in fillings if printed(code.replace(GAP, one)) == claim[1]} == key
    elif claim:
        assert {str(printed(code) == claim[1])} == key
    elif question.tolerance and Fraction(question.tolerance):
        assert judge(question, printed(code)) == "right"
        assert judge(question, f"{float(printed(code)):.1f}") == "right"
    else:
        assert {printed(code)} == key


def test_the_teaching_examples_print_what_they_say():
    examples = [code for scene in LESSON.scenes.values() if (code := code_in(scene.text))]
    assert len(examples) == 5
    for code in examples:
        assert code.endswith(f"# prints: {printed(code)}")


def test_every_question_has_a_hint_and_an_explanation():
    assert all(question.hint and question.explanation for question in QUESTIONS)


@pytest.mark.parametrize("knows_the_answers", [True, False])
def test_every_student_meets_every_question_and_escapes(knows_the_answers):
    game = engine.start(LESSON, 1)
    while not game.outcome:
        stuck = game.asking and not knows_the_answers
        game = engine.advance(game, Call.PASS if stuck else best_input(game) or 1)
    assert game.outcome is Outcome.WON
    assert Counter(asked.question(LESSON) for asked in game.asked) == Counter(QUESTIONS)
    assert sum(asked.right for asked in game.asked) == (16 if knows_the_answers else 0)
