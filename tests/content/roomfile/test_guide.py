"""The authoring guide and the starter file are true to the reader and the checker."""

import re
from pathlib import Path

import pytest

from escape.common.answers import LONGEST_ANSWER
from escape.content.proof.check import check
from escape.content.roomfile import limits
from escape.content.roomfile.room import read_room
from escape.rules.doors.registry import CLASSIC, PUZZLES
from escape.rules.rooms import conditions, prose, steps
from escape.rules.rooms.model import Chamber, Scene
from escape.rules.scenery import SETTINGS

ROOT = Path(__file__).parents[3]
GUIDE = (ROOT / "docs/authoring.md").read_text(encoding="utf-8")
STARTER = (ROOT / "escape/content/roomfile/starter.toml").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"^```toml\n(.*?)^```$", GUIDE, re.DOTALL | re.MULTILINE)


def test_no_example_is_missed():
    assert len(EXAMPLES) == GUIDE.count("```") / 2 > 0


@pytest.mark.parametrize("source", [STARTER, *EXAMPLES], ids=lambda source: len(source))
def test_each_example_is_proven(source):
    report = check(read_room(source.encode()))
    assert (list(report.faults), report.unproven) == ([], None)


def test_the_starter_shows_every_type_of_scene():
    scenes = read_room(STARTER.encode()).room.scenes.values()
    assert {type(scene) for scene in scenes} == set(Scene.__args__) - {Chamber}  # has its own


def test_the_guide_names_every_door_and_setting():
    names = [*(door.kind for door in CLASSIC + PUZZLES), *SETTINGS]
    assert [name for name in names if f"`{name}`" not in GUIDE] == []


@pytest.mark.parametrize(
    "stated",
    [
        f"{limits.LARGEST_FILE // 1024} KB, {limits.MOST_SCENES} scenes",
        f"{limits.MOST_QUESTIONS} questions, brackets {limits.DEEPEST_TOML} deep",
        f"{limits.MOST_WAYS} ways",
        f"{limits.MOST_OPTIONS} options, {limits.MOST_WORDS} answers",
        f"{prose.LARGEST_SCENE} characters for a scene",
        f"{prose.LARGEST_BESIDE_A_DOOR} beside a door",
        f"{limits.LONGEST_TITLE} characters, and {limits.LONGEST_SUMMARY} for the summary",
        f"{limits.LONGEST_NAME} characters, and {limits.LONGEST_SCENE_NAME} for a scene",
        f"{limits.MOST_NAMES} each of flags, items and counters; {limits.MOST_IN_FOOTER} items",
        f"{conditions.LONGEST_CONDITION} characters, nested {conditions.DEEPEST_NESTING} deep",
        f"{steps.LONGEST_TYPED_VALUE} characters for a value, {LONGEST_ANSWER} for an answer",
        f"{limits.MOST_DIGITS} digits with an exponent up to {limits.LARGEST_EXPONENT}",
        f"{limits.LARGEST_WHOLE} for counters",
    ],
)
def test_the_guide_states_the_real_limits(stated):
    assert f" {stated}" in GUIDE
