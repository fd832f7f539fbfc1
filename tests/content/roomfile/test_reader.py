"""Sound files become the rooms that they describe."""

import random
import re
import tomllib
from pathlib import Path

import msgspec
import pytest

from escape.content.proof.check import check
from escape.content.roomfile.room import read_room
from escape.content.roomfile.source_lines import lines_of
from escape.rules.rooms.model import Ask, Counter, DoorScene, Fork, Line, Question, Quiz, Room, Way

STARTER = (Path(__file__).parents[3] / "escape/content/roomfile/starter.toml").read_text(
    encoding="utf-8"
)


def room_of(scene, top=""):
    source = f'format = 1\ntitle = "T"\n{top}\n[scenes.a]\n{scene}\n[scenes.z]\nending = "win"'
    draft = read_room(source.encode())
    assert draft.faults == ()
    return draft.room


def test_the_starter_reads_as_written():
    room = read_room(STARTER.encode()).room
    assert (room.title, room.start, room.flags) == ("The Clock Tower", "porch", ("polite",))
    assert room.counters == {"matches": Counter(2, 0, 3)}
    assert room.scenes["stairs"].ways[1] == Way("password", "Take the rope", effects={"rope": True})
    assert room.scenes["password"].ways[0] == Way("draught", words=("tick", "tik"))
    outcomes = [(way.weight, way.effects) for way in room.scenes["draught"].ways]
    assert outcomes == [(3, {}), (1, {"matches": -1})]
    assert room.scenes["window"].ways[0].effects == {"rope": False}
    assert room.scenes["free"].results == (
        Line("Matches left: {matches}"),
        Line("You made friends with an owl.", "polite"),
    )
    assert (room.scenes["free"].won, room.scenes["stuck"].won) == (True, False)


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ('options = ["a", "A"]\nanswer = "A"', {"options": ("a", "A"), "right": (1,)}),
        (
            'options = ["a", "b"]\nanswer = ["b", "a"]\nneed_all = true\nkeep_order = true',
            {"options": ("a", "b"), "right": (0, 1), "need_all": True, "keep_order": True},
        ),
        ("answer = true", {"options": ("True", "False"), "right": (0,), "keep_order": True}),
        ("answer = false", {"options": ("True", "False"), "right": (1,), "keep_order": True}),
        ('answer = ["x", "y"]\nhint = "h"', {"accepted": ("x", "y"), "hint": "h"}),
        ("answer = 0", {"accepted": ("0",), "tolerance": "0"}),
        ("answer = [2, -2]\ntolerance = 0.1", {"accepted": ("2", "-2"), "tolerance": "0.1"}),
        ("answer = 6.02e23", {"accepted": ("6.02e+23",), "tolerance": "0"}),
        (
            "answer = 0.1000000000000000001",
            {"accepted": ("0.1000000000000000001",), "tolerance": "0"},
        ),
    ],
)
def test_the_answer_decides_the_kind_of_question(keys, expected):
    scene = room_of(f'question = "{{q}}"\nto = "z"\n{keys}').scenes["a"]
    assert scene == Quiz(questions=(Question("{q}", **expected),), then="z")


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ('title = "A"\ntext = "B"', Fork(title="A", text="B", ways=(Way("z"),))),
        ('door = "pegs"\nsize = 3', DoorScene(kind="pegs", size=3, then="z")),
        (
            'ask = "decimal"\ninto = "x"\nmin = 0\nmax = 0.3',
            Ask(kind="decimal", into="x", ways=(Way("z"),), low="0", high="0.3"),
        ),
        (
            'questions = [{ question = "Q", answer = "x" }]\nkeep_order = true\nwrong = "a"',
            Quiz(questions=(Question("Q", accepted=("x",)),), then="z", wrong="a", keep_order=True),
        ),
    ],
)
def test_the_keys_decide_the_type_of_scene(keys, expected):
    assert room_of(f'to = "z"\n{keys}').scenes["a"] == expected


def test_the_start_comes_first_and_a_counter_starts_at_its_minimum():
    room = room_of('to = "z"', 'start = "z"\ncounters.n = { min = 2, max = 4, hidden = true }')
    assert (list(room.scenes), room.counters) == (["z", "a"], {"n": Counter(2, 2, 4, True)})


def test_a_label_may_be_used_again_under_another_condition():
    choices = '{ label = "Go", if = "f", to = "z" }, { label = "Go", if = "not f", to = "a" }'
    assert len(room_of(f"choices = [{choices}]", 'flags = ["f"]').scenes["a"].ways) == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_files_from_windows_read_the_same(encoding):
    source = STARTER.replace("owl", "café’s owl")
    draft = read_room(source.replace("\n", "\r\n").encode(encoding))
    assert draft == read_room(source.encode())
    assert "café’s" in draft.room.scenes["stairs"].text


def test_the_draft_has_the_line_of_each_part():
    lines, source = read_room(STARTER.encode()).lines, STARTER.split("\n")
    assert source[lines["stairs", None] - 1] == "[scenes.stairs]"
    assert "Take the rope" in source[lines["stairs", 1] - 1]
    assert "1440" in source[lines["riddles", 2]]
    assert "made friends" in source[lines["free", 1] - 1]
    assert source[lines["hatch", 0] - 1] == 'to = "belfry"'


def test_lines_are_not_misled_by_what_strings_and_comments_hold():
    source = [
        'a = """',
        '[fake] \\""" # {',
        '"""" # [',
        "b = '''",
        "x = ['''''",
        "\"c.\\u0064\" . 'e' = [ 1979-05-27 07:32:00, # ]",
        "  [1.5], { f.g = '#', h = [",
        '  "" ] },',
        "]",
        "[[t]]",
        "[[t]]",
        "[[t.u]]",
        "[t.u.v]",
        "w = 1",
    ]
    source = "\n".join(source)
    assert set(tomllib.loads(source)) == {"a", "b", "c.d", "t"}
    lines = lines_of(source)
    assert {place[0] for place in lines} == {"a", "b", "c.d", "t"}
    assert (lines["b",], lines["c.d", "e", 0], lines["c.d", "e", 2, "f", "g"]) == (4, 6, 7)
    assert (lines["c.d", "e", 2, "h", 0], lines["t", 1, "u", 0, "v", "w"]) == (8, 14)


VALUES = [
    *('""', '"x"', '"porch"', '"rope"', '"{name}"', '"matches > name"', '"text"', '"\\u0000"'),
    *("0", "-1", "2.5", "nan", "1e999", "true", "1979-05-27", "[]", "[1]", '["a", 1]', "[[]]"),
    *("{}", "[{}]", "{ a = 1 }"),
]


def mutated(rng):
    lines = STARTER.split("\n")
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(lines))
        line, cut = lines[at], rng.randint(0, len(lines[at]))
        pairs = list(re.finditer(r'(?<== )("[^"]*"|[\w.-]+|\[.*\])', line))
        changes = ["", rng.choice(lines), line[:cut] + rng.choice("\"'[]{}=,.\\#\n“") + line[cut:]]
        if pairs:
            start, end = rng.choice(pairs).span()
            changes += [line[:start] + rng.choice(VALUES) + line[end:]] * 9
        lines[at] = rng.choice(changes)
    return "\n".join(lines)


def test_a_mangled_file_gives_faults_or_a_room_that_can_be_saved_and_explored():
    rng, outcomes = random.Random(1), set()
    for _ in range(300):
        source = mutated(rng)
        draft = read_room(source.encode())
        assert draft.room or draft.faults
        assert all(1 <= fault.line <= source.count("\n") + 1 for fault in draft.faults)
        if draft.room:
            assert msgspec.json.decode(msgspec.json.encode(draft.room), type=Room) == draft.room
            assert set(draft.faults) <= set(check(draft).faults)
        outcomes.add((bool(draft.room), bool(draft.faults)))
    assert len(outcomes) == 3
