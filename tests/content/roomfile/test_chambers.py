"""Reading and proving chambers, pictures and TeX."""

import re
from pathlib import Path

import pytest

from escape.content.flowchart.export import mermaid
from escape.content.proof.check import check
from escape.content.roomfile.chamber import backdrops
from escape.content.roomfile.room import read_room
from escape.content.stories import shipped
from escape.content.testplan.cases import plan_rows
from escape.rules.chambers.sets import stage_sets
from escape.rules.illustration import Illustration
from escape.rules.rooms.prose import fill
from tests.support.written import PICTURES, big_chamber, draft_with, source

LOCK = 'locks.door = { digits = "1" }\n'
DESK = 'things.desk = { text = "A desk." }\n'
SAFE = 'things.safe = { text = "A safe." }\n'
NEEDS = 'locks.door = { digits = "1", needs = ["note"] }\n'
NOTE = 'clues.note = { found_in = "desk", text = "One." }\n'
CROWD = "".join(
    f'things.t{n} = {{ drawing = "owl", text = "Hoot.", scenery = true }}\n' for n in range(13)
)


def clue(keys):
    return f'{DESK}{NEEDS}clues.note = {{ found_in = "desk", {keys} }} #!'


# The line that ends in #! has the only fault.
FAULTY = [
    ('locks.door = { digits = "12a" } #!', "1 to 12 digits"),
    ('locks.door = { digits = "1", word = "a" } #!', "Keep one"),
    ('locks.door = { text = "Hm." } #!', "does not say what opens it"),
    ('locks.door = { directions = "up, north" } #!', '"north" is not a direction'),
    ('locks.door = { order = ["a", "b"] } #!', "three or more"),
    ('locks.door = { order = ["a", "b", "c", "A"] } #!', "listed twice"),
    (f'locks.door = {{ order = ["a", "b", "{"c" * 25}"] }} #!', "too long for a button"),
    ('locks.door = { door = "pegs", hints = ["Try."] } #!', "its own hints"),
    ('locks.door = { digits = "1", hints = ["a", "b", "c", "d"] } #!', "3 at most"),
    (f'locks.door = {{ digits = "1", text = "{"x" * 501}" }} #!', "Shorten it to 500"),
    ('locks.door = { item = "key" } #!', "[scenes.a.items.key]"),
    (f'{LOCK}locks.dor = {{ digits = "1" }} #!', 'Did you mean "door"?'),
    (f'{LOCK}things.x = {{ text = "X", drawing = "dsk" }} #!', 'Did you mean "desk"?'),
    (f'{LOCK}things.x = {{ text = "X", drawing = "zz" }} #!', 'chamber = "study" has no drawing'),
    (f'{LOCK}things.x = {{ text = "X" }} #!', "armchair, bookcase"),
    (f'{LOCK}things.desk = {{ text = "X" }} #!', "scenery = true"),
    (f'{DESK}{LOCK}clues.note = {{ found_in = "desk", text = "1" }} #!', "No lock needs"),
    (f'{DESK}{LOCK}items.key = {{ found_in = "desk" }} #!', "Nothing uses the key"),
    (f"{LOCK}items.key = {{ }} #!", "either found_in"),
    (f'{SAFE}{LOCK}locks.safe = {{ digits = "2" }} #!', "leave without opening"),
    (
        f'{SAFE}{LOCK}locks.safe = {{ digits = "2" }} #!\n'
        'things.owl = { text = "X", hidden_until = "safe", scenery = true }',
        "would lose its stars",
    ),
    (
        f'{DESK}{NOTE}{NEEDS}things.owl = {{ text = "X", hidden_until = "desk" }} #!',
        "never opens",
    ),
    (
        f'{LOCK}things.owl = {{ text = "X", hidden_until = "door", scenery = true }} #!',
        "players have left",
    ),
    (
        f'{SAFE}items.key = {{ found_in = "safe" }} #!\n'
        'locks.safe = { item = "key" }\nlocks.door = { item = "key" }',
        "The key can never be reached: it waits on the lock on the safe, which waits on the key.",
    ),
    (f'{LOCK}{CROWD}things.owl = {{ text = "X", scenery = true }} #!', "14 things at once"),
    (clue('picture = "none.png", alt = "A"'), "one .zip"),
    (clue('picture = "https://example.org/cell.png", alt = "A"'), "never fetched"),
    (clue('picture = "cell.png"'), "has no words"),
    (clue('text = "T", grid = ["a b", "c"]'), "equally long"),
    (clue('text = "T", clock = "8:75"'), "must be a time"),
]


@pytest.mark.parametrize(("body", "said"), FAULTY, ids=[said for _, said in FAULTY])
def test_a_fault_names_its_line_and_its_cure(body, said):
    (fault,) = check(draft_with(body)).faults
    marked = next(n for n, line in enumerate(body.split("\n"), 8) if line.endswith("#!"))
    assert (fault.line, fault.scene) == (marked, "a")
    assert said in fault.message


def test_a_lock_whose_clues_would_overflow_a_screen_is_refused():
    names = [f"c{n}" for n in range(5)]
    body = f'locks.door = {{ digits = "1", needs = {names} }}\n' + "".join(
        f'things.{n} = {{ drawing = "owl", text = "X" }}\n'
        f'clues.{n} = {{ found_in = "{n}", text = "{"x" * 450}" }}\n'
        for n in names
    )
    (fault,) = draft_with(body).faults
    assert "2000 fit" in fault.message


def test_forty_things_are_proven_and_one_more_is_refused():
    report = check(draft := draft_with(big_chamber()))
    assert (report.faults, report.unproven) == ((), None)
    assert len(draft.room.chambers[0].things) == 40
    (fault,) = draft_with(f"{big_chamber()}\n{DESK}").faults
    assert "40 things at most" in fault.message


def test_format_1_has_no_chambers_pictures_or_maths():
    old = shipped.chamber_starter().replace(b"format = 2", b"format = 1")
    assert ["format = 2" in fault.message for fault in read_room(old).faults] == [True]


def test_pictures_are_matched_whatever_their_case_and_folder():
    body = 'picture = "images\\\\LEAF.png"\n' + clue('picture = "art/cell.png", alt = "A cell"')
    assert draft_with(body).require_room().illustrations == [
        Illustration("id-leaf"),
        Illustration("id-cell", "A cell"),
    ]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (r"\(\frac{a}{b}\) for {n}", "a/b for 3"),
        (r"\[x^{n}\] and $$e^{\frac{{a}}{2}}$$", "xⁿ and e^(a/2)"),
        ("$x^{n}$ costs $5, or {n} for $12", "xⁿ costs $5, or 3 for $12"),
        (r"\$1 or {n}: \(a_{n}\), \(a_{n}\)", "$1 or 3: aₙ, aₙ"),
        ("${n} to ${n}, or $1-{n}-$9", "$3 to $3, or $1-3-$9"),
    ],
)
def test_tex_is_not_taken_for_a_value(written, shown):
    scenes = f"counters.n = {{ max = 3 }}\n[scenes.a]\nto = 'out'\ntext = '{written}'\n"
    room = read_room(source(scenes).encode(), PICTURES).require_room()
    assert fill(room.scenes["a"].text, {"n": 3}) == shown


def test_the_chart_and_the_plan_are_an_answer_key():
    room = read_room(shipped.chamber_starter()).require_room()
    chart, plan = mermaid(room), plan_rows(room)
    for key in ("862", "Spawn, Tadpole, Froglet, Frog", "the fishing line", "light or sunlight"):
        assert key in chart
        assert key in plan[1][2]
    trunk, ball = (re.search(rf"(n\d+)\W+\d {name}", chart)[1] for name in ("Trunk", "Crystal"))
    assert f'{trunk} -->|"reveals"| {ball}' in chart
    assert len(plan) == 2 + room.locks


def test_the_guide_lists_every_backdrop_and_drawing():
    guide = (Path(__file__).parents[3] / "docs/authoring.md").read_text(encoding="utf-8")
    for setting, stage in stage_sets().items():
        row = re.search(rf"^\| {setting} \|.*", guide, re.MULTILINE)[0]
        places = {place for place, its in backdrops().items() if its == setting}
        assert set(re.findall("`(.*?)`", row)) == places | set(stage.things)


@pytest.mark.parametrize(("name", "title"), [("study", "The study"), ("old_cabin", "Old cabin")])
def test_a_chamber_added_to_the_story_starter_is_headed_by_its_name(name, title):
    chamber = shipped.chamber_starter().decode().partition("[scenes.study]")[2]
    story = shipped.starter().decode().replace('to = "hatch"', f'to = "{name}"')
    joined = f"{story}\n[scenes.study]{chamber}".replace("scenes.study", f"scenes.{name}")
    room = read_room(joined.encode()).require_room()
    assert room.chambers[0].script.title == title
