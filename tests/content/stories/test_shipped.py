"""What the checker cannot prove of the shipped stories: that they are fair, and their keys true."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from importlib.resources import files
from itertools import permutations
from operator import add, ge
from statistics import fmean

import pytest

from escape.content.proof.check import check
from escape.content.roomfile.room import read_room
from escape.rules.games import engine
from escape.rules.games.state import Call, Outcome
from escape.rules.marking.typed import judge
from escape.rules.rooms.model import Ask, Ending, Fork, Menu, Quiz
from escape.rules.rooms.prose import LONGEST_BUTTON, parts
from escape.rules.rooms.steps import changed, open_ways, start_facts
from escape.screens.game import game_screen
from escape.screens.story import option_buttons, option_rows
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
    for menu in menus:  # in one row, or one to a row
        rows = option_rows(option_buttons([way.label for way in menu.ways])[1])
        assert len(rows) in (1, len(menu.ways)) or len(menu.ways) > 4


# What a careful reader notices in a scene that has two versions, and does about it.
CLUES = {
    "A gannet plunges": "South",
    "come up there to breathe": "North",
    "sets off to the left": "Right",
    "streams out to the right": "Left",
    "“Oom-oom,” says the tuba": "To the cornet",
    "interrupted by himself": "To the tuba",
    "flying east are quick and dusty": "Search east",
    "eastern cliffs, where something is cheeping": "Search west",
    "sun full in your face": "Go right",
    "your shadow stretches so far ahead": "Go left",
    "a kindly man in white slippers": "Go round",
    "seems to have red socks": "Take the gorge",
    "bowing to the hills": "Hill side",
    "teeth are full of grit": "Flat side",
    "flickers without a sound above the chalk": "Black bed",
    "no stars at all": "White bed",
}


def heeded(scene):
    """The choice that a scene's clue points to, if it has one."""
    return next((label for clue, label in CLUES.items() if clue in scene.text), None)


# The lighthouse. A step is typed, or is the start of a label, or heeds or ignores a clue.

HEED, IGNORE = True, False
BY_STAIR = ["Robin", "Take the coil", "Take the stair"]
BY_PIPE = ["Robin", "Take the tin", "Climb the drainpipe", "Edge", "The bracket", "Push"]
TO_CAVE = ["Robin", "Take the coil", "Risk the cave"]
MATCHES = ["Look for", "Call him", "Admiral"]
WRONG_NAME = ["Look for", "Call him", "Tiddles"]
SARDINES = ["Look for", "Open the tin"]
ROPE, TEA_TOWELS = ["Look in", "Lower your rope"], ["Look in", "Knot"]
CAN, DRUM = ["Fetch the oil", "Grab"], ["Fetch the oil", "Roll"]
TOWER = ["Climb to the lamp", "Take hold"]
WELL, BADLY = [*TOWER, HEED, HEED, HEED], [*TOWER, IGNORE, HEED, HEED]

WALKS = [
    ([*BY_STAIR, *MATCHES, *DRUM, *ROPE, *WELL, "“Admiral"], "new_keeper", "Keeper Robin"),
    ([*BY_PIPE, *SARDINES, *DRUM, *TEA_TOWELS, *WELL, "Unhook"], "new_keeper", "without a scratch"),
    ([*TO_CAVE, "3", *MATCHES, *CAN, *ROPE, *WELL, "Unhook"], "safe_harbour", "a candle"),
    ([*TO_CAVE, "2", *MATCHES, *DRUM, *WELL, "Unhook"], "safe_harbour", "still in the cellar"),
    ([*BY_STAIR, *MATCHES, *DRUM, *ROPE, *BADLY, "Unhook"], "safe_harbour", "your steering"),
    ([*BY_STAIR, *MATCHES, *DRUM, *ROPE, *WELL, "Let her"], "safe_harbour", "a dent"),
    ([*BY_PIPE, *MATCHES, *CAN, *BADLY, "Hold up"], "admiral", "a statue"),
    ([*BY_STAIR, *WRONG_NAME * 6, "No time"], "foghorn", "Everyone is safe"),
    ([*BY_STAIR, *MATCHES, *CAN, *TOWER, HEED, IGNORE, IGNORE], "aground", "the near cliff"),
    ([*BY_STAIR, *MATCHES, *CAN, *BADLY, "Let her"], "aground", "second bump"),
    ([*BY_STAIR, *WRONG_NAME * 10], "too_late", "The hour ran out"),
    ([*TO_CAVE, "4"], "swept_away", "a start on 3"),
    (["Robin", "Row home"], "home", "trombones"),
]


def walk(steps):
    game = engine.start(LIGHTHOUSE, 1)
    for step in steps:
        labels = engine.options(game)
        if isinstance(step, bool):
            game = pick(game, next(one for one in labels if (one == heeded(game.here)) is step))
        elif labels:
            (label,) = (label for label in labels if label.startswith(step))
            game = pick(game, label)
        else:
            game = engine.advance(game, step)
        game = to_next_decision(game)
    return game


@pytest.mark.parametrize(("steps", "ending", "said"), WALKS)
def test_a_walk_through_the_lighthouse(steps, ending, said):
    game = walk(steps)
    assert game.ending == ending
    assert said in shown(game)


def test_the_walks_reach_every_ending():
    assert {ending for _, ending, _ in WALKS} == set(LIGHTHOUSE.endings)


def test_each_hazard_is_passed_only_by_heeding_its_clue():
    hazards = [LIGHTHOUSE.scenes[way.to] for way in LIGHTHOUSE.scenes["onward"].ways[:-1]]
    assert len(hazards) == 6
    for scene in hazards:
        assert [way.label for way in scene.ways if way.to != "mistake"] == [heeded(scene)]


def test_only_names_are_typed_in_the_lighthouse_and_every_door_is_set_by_its_own_text():
    asked = [scene.into for scene in LIGHTHOUSE.scenes.values() if isinstance(scene, Ask)]
    assert asked == ["name", "cat_name"]
    assert all(door.text for door in LIGHTHOUSE.doors)
    game = walk([*BY_STAIR, "Look for", "Call him"])
    game = engine.advance(game, re.search(r"^(\w )+\w$", shown(game), re.MULTILINE)[0][::-1])
    assert game.facts["matches"]


# The crossing

SUPPLIES = ("water", "food", "hours")
DAYS = [CROSSING.scenes[way.to] for way in CROSSING.scenes["road"].ways]


def gains(way):
    return [way.effects.get(supply, 0) for supply in SUPPLIES]


def chance_of(endings, considered, among):
    """How often a traveller reaches these endings, over every draw of the road.

    `among` is `max` for one who plans between the choices considered, and `fmean` for any of them.
    """

    @cache
    def onward(name, held):
        scene = CROSSING.scenes[name]
        if isinstance(scene, Ending):
            return name in endings
        facts = changed(CROSSING, dict(held), scene.effects)
        ways, combine = open_ways(scene.ways, facts), fmean
        if isinstance(scene, Fork):
            ways = ways[:1]
        elif isinstance(scene, Menu):
            ways, combine = considered(scene, facts), among
        return combine(
            [onward(way.to, tuple(changed(CROSSING, facts, way.effects).items())) for way in ways]
        )

    return onward(CROSSING.start, tuple(start_facts(CROSSING).items()))


def careful(scene, facts):
    """Heed a clue, or else keep the scarcest supply as high as the stated prices allow."""
    if label := heeded(scene):
        return [way for way in scene.ways if way.label == label]
    honest = [way for way in scene.ways if "sold_rings" not in way.effects]
    held = [facts[supply] for supply in SUPPLIES]
    return [max(honest, key=lambda way: sorted(map(add, held, gains(way))))]


def hospitable(scene, facts):
    if heeded(scene):
        return careful(scene, facts)
    return [way for way in scene.ways if "guests" in way.effects] or scene.ways


def test_luck_never_keeps_a_careful_traveller_from_the_wedding_or_its_best_ending():
    assert chance_of({"wedding", "procession"}, careful, max) == 1
    assert chance_of({"procession"}, hospitable, max) == 1


def test_the_best_ending_needs_planning_as_well_as_reading():
    assert chance_of({"procession"}, hospitable, fmean) < 0.3


def test_each_day_is_a_riddle_with_no_price_shown_or_a_trade_with_no_best_choice():
    assert len({scene.text for scene in DAYS}) == len(DAYS)
    for scene in DAYS:
        if label := heeded(scene):
            assert [way.label for way in scene.ways if sum(gains(way)) > 0] == [label]
            assert not any("(" in way.label for way in scene.ways)
            continue
        worth = [
            [*gains(way), way.effects.get("guests", 0), -way.effects.get("sold_rings", 0)]
            for way in scene.ways
        ]
        assert not any(all(map(ge, one, other)) for one, other in permutations(worth, 2))


def test_every_stated_price_is_the_one_charged():
    for scene in CROSSING.scenes.values():
        for way in getattr(scene, "ways", ()):
            said = (way.label + way.text).replace("−", "-")
            prices = re.findall(r"([+-]\d) (water|food|hour|guest)", said)
            charged = {k.removesuffix("s"): n for k, n in way.effects.items() if k != "sold_rings"}
            assert {supply: int(price) for price, supply in prices} == charged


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
