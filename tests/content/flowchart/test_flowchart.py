import html
import io
import random
import re
from importlib.resources import files
from itertools import combinations, pairwise

import pytest
from PIL import Image, ImageColor

from escape.common.errors import Refusal
from escape.content.flowchart import picture as flowchart_picture
from escape.content.flowchart.export import mermaid, picture
from escape.content.flowchart.graph import FILLS, BoxKind, chart_of
from escape.content.flowchart.layout import MOST_PIXELS, lay_out
from escape.content.flowchart.shapes import LINE_HEIGHT, font, outline, set_text
from escape.content.roomfile.room import read_room
from escape.rules.rooms.model import (
    Ask,
    Chance,
    Counter,
    DoorScene,
    Ending,
    Fork,
    Menu,
    Question,
    Quiz,
    Room,
    Way,
    ways_of,
)

EVERY_KIND = Room(
    "Every kind",
    {
        "hall": Menu(
            (
                Way("age", "Knock"),
                Way("age", "Ring", when="rope and water > 1", effects={"rope": False}),
                Way("hall", "Wait", effects={"water": -1, "bored": True}),
                Way("typo", "Leave"),
            )
        ),
        "age": Ask(
            "integer",
            "years",
            (Way("word", when="years < 5"), Way("dice", when="years < 9"), Way("dice")),
            low="0",
        ),
        "word": Ask("text", "said", (Way("dice", words=("yes", "aye")), Way("hall"))),
        "dice": Chance((Way("gate", weight=3), Way("storm"))),
        "storm": Chance((Way("gate", weight=2, when="rope"), Way("dead"))),
        "gate": DoorScene("locked", 1, "quiz"),
        "quiz": Quiz((Question("Why?", accepted=("because",)),), "walk", wrong="dead"),
        "walk": Fork((Way("test"),), effects={"rope": True}),
        "test": Fork((Way("dead", when="bored"), Way("free"))),
        "free": Ending(True),
        "dead": Ending(False),
        "attic": Fork((Way("free"),)),
    },
    flags=("bored",),
    items=("rope",),
    counters={"water": Counter(3, 0, 9)},
)
SHIPPED = [
    read_room(file.read_bytes()).room
    for file in sorted(files("escape.content.stories").glob("*.toml"))
    if file.name.endswith(".toml")
]
AWKWARD = [
    'say "hi" [now] (or) {never}',
    "end",
    "#1 &amp; #quot; <b>bold</b> a|b; c --> d",
    "two\nlines\r\n%% and a \\n and a \0",
    "`code` **bold** _slant_ $$x$$ fa:fa-car www.example.org",
    "1. direction LR",
    "- Café Łódź Ωμέγα Привет 日本語 مرحبا 👩‍🚀",
]


def tangle(seed, size=40):
    """Mostly onwards, with loops, repeated ways and many ways to one ending."""
    rng = random.Random(seed)
    words = ["open", "the", "rusty", "gate", "slowly", "climb", "north"]
    scenes = {}
    for number in range(size):
        targets = [number + 1, *(number + rng.randint(-3, 5) for _ in range(rng.randint(0, 2)))]
        names = [f"s{target}" if 0 <= target < size else "out" for target in targets]
        ways = tuple(Way(name, " ".join(rng.sample(words, rng.randint(1, 6)))) for name in names)
        scenes[f"s{number}"] = rng.choice([Menu, Menu, Chance, Fork])(ways)
    return Room("Tangle", {**scenes, "out": Ending(True)})


def menu_of(labels, title="Menu"):
    ways = tuple(Way("end", label) for label in labels)
    return Room(title, {"graph": Menu(ways), "end": Ending(True)})


def chain(length):
    scenes = {f"s{number}": Fork((Way(f"s{number + 1}"),)) for number in range(length - 1)}
    return Room("Chain", {**scenes, f"s{length - 1}": Ending(True)})


def dense(size, ways):
    rng = random.Random(1)
    choices = [Way(f"s{number}", "Go") for number in range(size)]
    return Room("Dense", {way.to: Menu(tuple(rng.sample(choices, ways))) for way in choices})


def read_mermaid(source):
    """Boxes as name: (brackets, notes), and arrows as (from, label, to)."""

    def lines(text):
        parts = text.replace("\u2060", "").split("<br>") if text else []
        return [
            html.unescape(re.sub(r"#(\d+;)|#(\w+;)", lambda m: f"&{m[2] or m[0]}", part))
            for part in parts
        ]

    names, boxes, arrows = {}, {}, []
    for line in source.splitlines()[2:]:
        if box := re.fullmatch(r' +(n\d+)([^\w "]+)"([^"]+)"([^\w "]+)', line):
            names[box[1]], *notes = lines(box[3])
            boxes[names[box[1]]] = box[2] + box[4], notes
        elif arrow := re.fullmatch(r' +(n\d+) -->(?:\|"([^"|]+)"\|)? (n\d+)', line):
            arrows.append((names[arrow[1]], " / ".join(lines(arrow[2])), names[arrow[3]]))
        else:
            assert re.fullmatch(r" +class(Def)? [\w ,:#]+", line)
    return boxes, arrows


def bounds(placed):
    xs, ys = zip(*placed.corners, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def overlap(one, other):
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def inside(point, corners):
    x, y = point
    sides = pairwise([*corners, corners[0]])
    crossed = (
        x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
        for (x1, y1), (x2, y2) in sides
        if (y1 > y) != (y2 > y)
    )
    return sum(crossed) % 2 == 1


def touches(point, placed):
    return {inside((point[0], point[1] + step), placed.corners) for step in (-1, 1)} == {
        True,
        False,
    }


def test_every_way_is_labelled():
    assert read_mermaid(mermaid(EVERY_KIND))[1] == [
        ("Start", "", "hall"),
        ("hall", "Knock", "age"),
        ("hall", "Ring / if rope and water > 1 / [take rope]", "age"),
        ("hall", "Wait / [water -1, set bored]", "hall"),
        ("hall", "Leave", "typo"),
        ("age", "if years < 5", "word"),
        ("age", "else if years < 9", "dice"),
        ("age", "otherwise", "dice"),
        ("word", "“yes” or “aye”", "dice"),
        ("word", "otherwise", "hall"),
        ("dice", "3 in 4", "gate"),
        ("dice", "1 in 4", "storm"),
        ("storm", "weight 2 / if rope", "gate"),
        ("storm", "weight 1", "dead"),
        ("gate", "opened", "quiz"),
        ("quiz", "right", "walk"),
        ("quiz", "wrong", "dead"),
        ("walk", "", "test"),
        ("test", "if bored", "dead"),
        ("test", "otherwise", "free"),
        ("attic", "", "free"),
    ]


def test_every_scene_says_what_it_is():
    assert read_mermaid(mermaid(EVERY_KIND))[0] == {
        "Start": ("(())", []),
        "hall": ("{}", ["Choice"]),
        "age": ("[//]", ["Type years: a whole number, 0 or more"]),
        "word": ("[//]", ["Type said: text"]),
        "dice": ("{{}}", ["Random"]),
        "storm": ("{{}}", ["Random"]),
        "gate": ("[[]]", ["Door: locked"]),
        "quiz": ("[/\\]", ["1 question"]),
        "walk": ("[]", ["[give rope]"]),
        "test": ("{}", ["Condition"]),
        "free": ("([])", ["Win"]),
        "dead": ("[\\/]", ["Lose"]),
        "attic": ("[]", ["Never reached"]),
        "typo": (">]", ["No such scene"]),
    }


@pytest.mark.parametrize("text", AWKWARD)
def test_text_stays_text_in_mermaid(text):
    source = mermaid(menu_of([text], title=text))
    boxes, arrows = read_mermaid(source)
    assert list(boxes) == ["Start", "graph", "end"]
    assert arrows[1] == ("graph", " ".join(text.replace("\0", "").split()), "end")
    assert not re.search("#36;#36;|#92;n|#58;fa-", source)
    for written in (source.splitlines()[1].split(": ", 1)[1], re.findall(r'\|"(.*)"\|', source)[0]):
        bare = re.sub(r"#\w+;", "", written)
        assert not re.search(r'["#;&<>|`*$%:\\\[\]{}]|direction |^- |\b_|\. |www\.', bare)


@pytest.mark.parametrize(
    "room",
    [
        EVERY_KIND,
        menu_of([*AWKWARD, "W" * 3000, "word " * 600], title="W" * 80),
        Room("Loops", {"a": Menu(tuple(Way("a", "i" * length) for length in range(5)))}),
        Room("One", {"only": Ending(False)}),
        dense(8, 6),
        *SHIPPED,
        *(tangle(seed, 25) for seed in range(3)),
    ],
    ids=lambda room: room.title[:10],
)
def test_every_arrow_can_be_followed(room):
    chart = chart_of(room)
    layout = lay_out(chart)
    ways = sum(len(ways_of(scene)) for scene in room.scenes.values())
    assert len(layout.routes) > 1 + ways if room.chambers else len(layout.routes) == 1 + ways
    boxes = [box for _, box in layout.boxes]
    things = [layout.title, *boxes, *(route.label for route in layout.routes if route.label)]
    areas = [bounds(thing) for thing in things]
    assert not any(overlap(one, other) for one, other in combinations(areas, 2))
    for left, top, right, bottom in areas:
        assert 0 < left < right < layout.width and 0 < top < bottom < layout.height
    for arrow, route in zip(chart.arrows, layout.routes, strict=True):
        source, target = boxes[arrow.source], boxes[arrow.target]
        assert touches(route.points[0], source) and touches(route.points[-1], target)
        assert route.goes_back == (target.centre[1] <= source.centre[1])
        parts = [
            (min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2))
            for (x1, y1), (x2, y2) in pairwise(route.points)
        ]
        whole = min(p[0] for p in parts), min(p[1] for p in parts)
        whole += max(p[2] for p in parts), max(p[3] for p in parts)
        met = [
            thing
            for thing, area in zip(things, areas, strict=True)
            if thing is not source and thing is not target and overlap(whole, area)
            if any(overlap(part, area) for part in parts)
        ]
        assert met == ([route.label] if arrow.label else [])
    tips = {route.points[-1] for route in layout.routes}
    starts = {route.points[0] for route in layout.routes}
    assert len(starts) == len(layout.routes) and not starts & tips


def test_a_room_that_needs_no_crossing_has_none():
    # Written in an order that would cross if it were kept.
    targets = {"top": "a b", "c": "", "e": "", "b": "e f", "f": "", "d": "", "a": "c d"}
    scenes = {name: Menu(tuple(Way(to, to) for to in tos.split())) for name, tos in targets.items()}
    layout = lay_out(chart_of(Room("Tree", scenes)))
    order = "".join(
        box.text.lines[0][0] for _, box in sorted(layout.boxes, key=lambda b: b[1].centre)
    )
    leaves = re.sub("Start|top|a|b", "", order)
    assert {leaves[:2], leaves[2:]} <= {"cd", "dc", "ef", "fe"}
    assert (order.index("a") < order.index("b")) == (leaves[0] in "cd")


def test_each_kind_has_its_own_outline_which_holds_its_text():
    for notes in ([], ["Choice"], ["W" * 60, "and a good many more words than would fit a line"]):
        text = set_text("a_name", notes, columns=24)
        outlines = [outline(kind, text, least_width=0) for kind in BoxKind]
        assert len({tuple(corners) for corners in outlines}) == len(BoxKind)
        for index, (line, bold) in enumerate(text.lines):
            x, top = font(bold).getlength(line) / 2, index * LINE_HEIGHT - text.height / 2
            points = [(side, y) for side in (-x, x) for y in (top, top + LINE_HEIGHT)]
            assert all(inside(point, corners) for point in points for corners in outlines)


def test_the_picture_shows_the_layout():
    layout = lay_out(chart_of(EVERY_KIND))
    image = Image.open(io.BytesIO(picture(EVERY_KIND)))
    assert (image.format, image.size) == ("PNG", (layout.width, layout.height))
    grey = image.convert("L")

    def inked(x, y, across, down):
        return grey.crop((x - across, y - down, x + across, y + down)).getextrema()[0] < 140

    for kind, box in layout.boxes:
        x, y = box.centre
        assert image.getpixel((x, y - box.text.height / 2 - 3)) == ImageColor.getrgb(FILLS[kind])
    labels = [route.label for route in layout.routes if route.label]
    for placed in [layout.title, *labels, *(box for _, box in layout.boxes)]:
        assert inked(*placed.centre, placed.text.width / 2, placed.text.height / 2)
    assert all(inked(x, y, 6, 6) for route in layout.routes for x, y in route.points)


def test_wrapping_keeps_comparisons_whole_and_cuts_endless_text():
    lines = set_text("", ["if water == 0 or food == 0"], columns=22).lines
    assert [line.split() for line, _ in lines] == [
        ["if", "water", "==", "0", "or"],
        ["food", "==", "0"],
    ]
    endless = set_text("", ["W" * 3000], columns=22)
    assert endless.lines[-1][0].endswith("…") and endless.width < 500 and endless.height < 200


def test_accented_letters_have_glyphs():
    for bold in (False, True):
        letters = "éñüßłőşạΩЖ“…\uffff"
        assert len({bytes(font(bold).getmask(letter)) for letter in letters}) == len(letters)


def test_any_text_can_be_drawn():
    room = menu_of([*AWKWARD, "", "\u200d", "\ud800", "e" + "\u0301" * 500], title="🚪")
    Image.open(io.BytesIO(picture(room))).verify()


def test_a_long_chain_is_drawn_straight_down():
    layout = lay_out(chart_of(chain(500)))
    xs, ys = zip(*(box.centre for _, box in layout.boxes), strict=True)
    assert len(ys) == 501 and list(ys) == sorted(set(ys)) and max(xs) - min(xs) < 1
    assert layout.width * layout.height <= MOST_PIXELS


@pytest.mark.parametrize(("size", "ways"), [(500, 100), (400, 3), (60, 10)])
def test_a_dense_room_is_refused_but_has_mermaid_text(size, ways):
    room = dense(size, ways)
    with pytest.raises(Refusal, match=r"too large to draw.*Mermaid"):
        picture(room)
    assert mermaid(room).count("-->") == 1 + size * ways


def test_too_heavy_a_file_is_refused(monkeypatch):
    monkeypatch.setattr(flowchart_picture, "LARGEST_PICTURE", 100)
    with pytest.raises(Refusal, match="too large to draw"):
        picture(chain(2))
