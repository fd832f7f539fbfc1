import json
import random
import re
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from escape.common.errors import BadInput
from escape.content.quizzes.exports import read_export, read_package
from escape.content.quizzes.importing import as_json
from escape.content.quizzes.playable import playable
from escape.content.quizzes.read import read_quiz

FILES = Path(__file__).parent / "exported"
EXPECTED = json.loads((FILES / "expected.json").read_text())
MATCHED = ("Match the young.", {"cat": "kitten", "cow": "calf"})
ORDERED = ("Youngest first.", ["egg", "tadpole", "frog"])


def sample(name):
    return (FILES / name).read_text(encoding="utf-8")


def package(parts):
    data = BytesIO()
    with ZipFile(data, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return ZipFile(data)


def keys(reading):
    found = []
    for question in reading.questions:
        key = [question.options[index] for index in question.right] or list(question.accepted)
        if question.prompts:
            key = dict(zip(question.prompts, key, strict=True))
        if question.tolerance:
            key.append(f"±{question.tolerance}")
        found.append((question.text, key))
    return found


def pictures(reading):
    return [reading.pictures[shown.id] for one in reading.questions for shown in one.pictures]


def assert_skips(reading, *causes):
    assert len(reading.skipped) == len(causes)
    for skipped, cause in zip(reading.skipped, causes, strict=True):
        assert cause in skipped.reason


@pytest.mark.parametrize("name", EXPECTED)
def test_files_as_they_are_exported(name):
    reading = read_quiz((FILES / name).read_bytes())
    entries = as_json(reading.questions)
    assert [{key: one[key] for key in EXPECTED[name][0]} for one in entries] == EXPECTED[name]
    assert not reading.skipped and not reading.warnings


def test_moodles_types():
    reading = read_export(sample("moodle-every-type.xml"))
    assert keys(reading) == [
        ("Which are trees?", ["Oak", "Elm"]),
        ("This is a fern.", ["False"]),
        ("The symbol for <b>cobalt</b>?", ["Co"]),
        ("How tall?", ["1.25", "±0.05"]),
        MATCHED,
        ORDERED,
        ("Bees _____ in […].", ["hum"]),
        ("Bees […] in _____.", ["hives"]),
        ("Pick _____ and […].", ["a}", "it's"]),
        ("Pick […] and _____.", ["R&D"]),
        ("Judge these.", {"Owls fly.": "True", "Eels fly.": "False"}),
    ]
    assert_skips(reading, "essay", "calculated", "dragging")
    trees, _, cobalt, height, matching, _, gap, *_ = reading.questions
    assert (trees.need_all, trees.topic, trees.hint) == (True, "Nature", "Think tall.")
    assert trees.explanation == "Yes.\n\nTrees have trunks."
    assert (cobalt.marking, cobalt.instruction) == ("exact", "Use no notes.")
    assert height.instruction.endswith("in m.")
    assert "foal" in matching.options and gap.options == ("bark", "hum")
    assert pictures(reading) == [b"one", b"two"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("<?xml", "\ufeff\n\n<!-- by hand -->\n<?xml"),
        ("<quiz>", '<!DOCTYPE quiz SYSTEM "quiz.dtd">\n<quiz>'),
        ("Item 1", "R&D&nbsp;&eacute; 1 < 2 \x0b&#11;"),
        ("<text>Swift</text>", "<text><b>Swift</b></text>"),
        ("<text>Swift</text>", "Swift"),
        ('fraction="100"', 'fraction="100,0"'),
    ],
)
def test_moodle_xml_written_by_hand(old, new):
    original = sample("moodle.xml")
    assert read_export(original.replace(old, new)) == read_export(original)


def test_moodle_questions_without_their_quiz():
    original = sample("moodle-no-declaration.xml")
    assert read_export(re.sub("</?quiz[^>]*>", "", original)) == read_export(original)


def test_blackboards_upload():
    reading = read_export(sample("blackboard-every-type.txt"))
    assert keys(reading) == [
        ("Which are trees?", ["Oak", "Elm"]),
        ('"Owl" is a noun.', ["True"]),
        ("Bees make ____.", ["honey", "wax"]),
        ("A _____ says […].", ["cow", "bull"]),
        ("A […] says _____.", ["moo"]),
        ("What is pi?", ["3.14", "±0.01"]),
        ORDERED,
        MATCHED,
        ("Bees _____ in […].", ["hum"]),
        ("Bees […] in _____.", ["hives"]),
        ("It is the largest planet.", ["Jupiter"]),
    ]
    assert_skips(reading, "essay", "not followed by correct")


@pytest.mark.parametrize(
    ("text", "question", "options"),
    [
        (
            'MC\t"Say ""hi"",\nplease"\t"a, b"\tcorrect\tc\tincorrect\t\t\n',
            'Say "hi",\nplease',
            "a, b|c",
        ),
        ('MC;"Who; then?";a, b;Correct;c;Incorrect.', "Who; then?", "a, b|c"),
        ('"MC"\t"Who?"\t"a"\t"correct"\t"b"\t"incorrect"', "Who?", "a|b"),
        ('MC\tWhich is a string?\t"a"\tcorrect\ta\tincorrect', "Which is a string?", '"a"|a'),
    ],
)
def test_quotes_are_text_unless_a_spreadsheet_wrote_them(text, question, options):
    (found,) = read_export(text).questions
    assert (found.text, "|".join(found.options), found.right) == (question, options, (0,))


@pytest.mark.parametrize(
    "text",
    [
        "MA\tMassachusetts\nMC\tMonaco",
        "NUM\tnumber\tnoun\nTF\ttask force\tnoun",
        "Type\tQuestion\tAnswer\nTF\tOwls fly.\ttrue\nFIB\tBees make ___\thoney",
        "MC\tWho?\ta\tb\tc\tB\nTF\tOwls fly.\ttrue",
        "<quiz>\tthe root of Moodle XML",
        "<quiz><item><ask>Who?</ask></item></quiz>",
        "<html><body>Hello</body></html>",
        "<pool><depth>2</depth></pool>",
    ],
)
def test_other_text_is_left_for_other_readers(text):
    assert read_export(text) is None


def test_canvas_course_with_each_quiz_twice():
    quiz = sample("canvas-every-type.xml")
    parts = {
        "g1/assessment_qti.xml": quiz.replace('ident="a"', 'ident="a" '),
        "non_cc_assessments/g1.xml.qti": quiz,
        "web_resources/Uploaded Media/bird.png": b"bird",
        "web_resources/bird.png": b"another",
    }
    reading = read_package(package(parts))
    assert keys(reading) == [
        ("Which bird?", ["Ostrich"]),
        ("Which are trees?", ["Oak", "Elm"]),
        ("What do bees make?", ["honey", "wax"]),
        ("What is 0.1 + 0.2?", ["0.3", "±0.1"]),
        ("A _____ says […].", ["cow", "bull"]),
        ("A […] says _____.", ["moo"]),
        ("Bees _____.", ["hum"]),
        MATCHED,
        ORDERED,
        ("Sort these.", {"owl": "bird", "tit": "bird", "eel": "fish"}),
    ]
    assert_skips(reading, "No answer is marked", "essay")
    bird, trees, _, _, typed, picked, *_ = reading.questions
    assert (bird.explanation, bird.topic, pictures(reading)) == ("It runs.", "Nature", [b"bird"])
    assert (trees.need_all, trees.instruction) == (True, "Use no notes.")
    assert (typed.options, picked.options) == ((), ("moo", "baa"))


def test_brightspace_counts_wrong_matches_too_and_lists_categories_first():
    def text(words):
        return f"<material><mattext>{words}</mattext></material>"

    animals = ("owl", "eel", "tit")
    labels = "".join(f'<response_label ident="{a}">{text(a)}</response_label>' for a in animals)
    groups = {"bird": ("owl", "tit"), "fish": ("eel",)}
    responses = "".join(
        f'<response_grp respident="{name}">{text(name)}{labels}</response_grp>' for name in groups
    )
    conditions = "".join(
        f'<respcondition><conditionvar><varequal respident="{name}">{animal}</varequal>'
        f'</conditionvar><setvar varname="D2L_{"Correct" if animal in right else "Incorrect"}" '
        'action="Add">1</setvar></respcondition>'
        for name, right in groups.items()
        for animal in animals
    )
    reading = read_export(
        f"<questestinterop><item><presentation>{text('Sort.')}{responses}</presentation>"
        f"<resprocessing>{conditions}</resprocessing></item></questestinterop>"
    )
    assert keys(reading) == [("Sort.", {"owl": "bird", "tit": "bird", "eel": "fish"})]


def test_a_picture_outside_bare_xml_is_named():
    assert "bird.png" in read_export(sample("canvas-every-type.xml")).skipped[0].reason


def test_blackboards_package():
    parts = {
        "res00001.dat": sample("blackboard-pool.dat"),
        "csfiles/home_dir/owl__xid-12_1.png.xml": "<lom/>",
        "csfiles/home_dir/owl__xid-12_1.png": b"owl",
    }
    reading = read_package(package(parts))
    assert keys(reading) == [
        ("An owl?", ["No"]),
        MATCHED,
        ("What is pi?", ["3.14", "±0.01"]),
        ("A _____ says […].", ["cow", "bull"]),
        ("A […] says _____.", ["moo"]),
    ]
    assert_skips(reading, "an option that it does not have")
    assert pictures(reading) == [b"owl"]


OLD_POOL = """<POOL><TITLE value="Birds"/><QUESTIONLIST/><QUESTION_MULTIPLECHOICE id="q">
<BODY><TEXT>Which runs?</TEXT></BODY><ANSWER id="a"><TEXT>Swift</TEXT></ANSWER>
<ANSWER id="b"><TEXT>Emu</TEXT></ANSWER><GRADABLE><CORRECTANSWER answer_id="b"/></GRADABLE>
</QUESTION_MULTIPLECHOICE></POOL>"""


def test_blackboards_old_pool():
    assert keys(read_export(OLD_POOL)) == [("Which runs?", ["Emu"])]


def item(cardinality, values, body):
    key = "".join(f"<value>{value}</value>" for value in values)
    return (
        f'<assessmentItem><responseDeclaration identifier="R" cardinality="{cardinality}">'
        f"<correctResponse>{key}</correctResponse></responseDeclaration>"
        f"<itemBody>{body}</itemBody></assessmentItem>"
    )


def interaction(kind, prompt, inside):
    tag = f"{kind}Interaction"
    return f'<{tag} responseIdentifier="R"><prompt>{prompt}</prompt>{inside}</{tag}>'


def choices(tag, *names):
    return "".join(f'<{tag} identifier="{name}">{name}</{tag}>' for name in names)


def sides(*groups):
    sets = (choices("simpleAssociableChoice", *group) for group in groups)
    return "".join(f"<simpleMatchSet>{each}</simpleMatchSet>" for each in sets)


TREES = interaction("choice", "Trees?", choices("simpleChoice", "oak", "moss", "elm"))
ITEMS = {
    item("multiple", ["oak", "elm"], TREES): ("Trees?", ["oak", "elm"]),
    item("single", ["oak"], f"<p>Trees?</p>{TREES}"): ("Trees?", ["oak"]),
    item(
        "ordered",
        ORDERED[1],
        interaction("order", ORDERED[0], choices("simpleChoice", "frog", "egg", "tadpole")),
    ): ORDERED,
    item(
        "multiple",
        ["cow calf", "cat kitten"],
        interaction("match", MATCHED[0], sides(["cat", "cow"], ["calf", "kitten"])),
    ): MATCHED,
    item(
        "multiple",
        ["hum G"],
        interaction(
            "gapMatch", "", choices("gapText", "bark", "hum") + 'Bees <gap identifier="G"/>.'
        ),
    ): ("Bees _____.", ["hum"]),
    item(
        "single", ["run"], interaction("hottext", "The verb?", choices("hottext", "owls ", "run"))
    ): ("The verb?\n\nowls run", ["run"]),
}


@pytest.mark.parametrize(("source", "expected"), ITEMS.items(), ids=range(len(ITEMS)))
def test_interactions_in_qti_2_and_3(source, expected):
    def hyphenated(name):
        return re.sub("[A-Z]", lambda capital: f"-{capital[0].lower()}", name[0])

    third = re.sub(r"(?<=[<\s/])[a-z]+[A-Z]\w+", hyphenated, source)
    third = re.sub("<(/?)", r"<\1qti-", third)
    assert keys(read_export(source)) == keys(read_export(third)) == [expected]


def test_gaps_in_qti_2_show_nothing_that_is_meant_for_later():
    reading = read_export(sample("qti-gaps.xml"))
    assert keys(reading) == [
        ("Bees _____ and make […] in […] days.", ["hum"]),
        ("Bees […] and make _____ in […] days.", ["honey", "wax"]),
        ("Bees […] and make […] in _____ days.", ["20", "±2"]),
    ]
    assert reading.questions[0].explanation == "See page 2."


def test_a_package_keeps_its_tests_order_and_each_items_own_picture():
    pictured = item("single", ["oak"], f'<object type="image/png" data="a.png"/>{TREES}')
    listed = '<assessmentItemRef href="b/item.xml"/><assessmentItemRef href="a/item.xml"/>'
    parts = {
        "a/item.xml": pictured,
        "a/a.png": b"second",
        "b/item.xml": pictured,
        "b/a.png": b"first",
        "c/item.xml": pictured[:-9],
        "test.xml": f"<assessmentTest>{listed}</assessmentTest>",
    }
    reading = read_package(package(parts))
    assert pictures(reading) == [b"first", b"second"]
    assert_skips(reading, "XML is broken")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (item("single", [], TREES), "No answer"),
        (item("single", ["ash"], TREES), "does not have"),
        (item("single", ["A model."], interaction("extendedText", "Why?", "")), "essay"),
        (item("single", ["a"], interaction("hotspot", "Where?", "")), "pointing"),
        (item("single", ["oak"], f'<include href="passage.xml"/>{TREES}'), "passage"),
    ],
    ids=range(5),
)
def test_items_that_cannot_be_played(source, cause):
    assert_skips(read_export(source), cause)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<quiz>\n<question>\n</quiz>", "broken.*line 3"),
        ('<!DOCTYPE quiz [<!ENTITY a "b">]><quiz><question>&a;</question></quiz>', "entities"),
        ('<manifest xmlns="http://www.imsglobal.org/xsd/imscp_v1p1"><a/></manifest>', "whole .zip"),
    ],
)
def test_text_is_refused_by_its_real_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_export(text)


def test_packages_are_refused_by_their_real_cause():
    course = {"imsmanifest.xml": "<manifest><resources/></manifest>"}
    with pytest.raises(BadInput, match="no quiz questions"):
        read_package(package(course))
    with pytest.raises(BadInput, match=r"quiz\.xml cannot be read"):
        read_package(package({**course, "quiz.xml": "<questestinterop><item>"}))
    assert read_package(package({"notes.xml": "<notes><note/></notes>"})) is None


SAMPLES = [path.name for path in sorted(FILES.iterdir()) if path.name != "expected.json"]
STRAYS = ["", "0", "-1", "1e999", "nan", "*", "[a]", "[[0]]", "\t", "&", "\ufdd30\ufdd4", "²"]


def mutated(rng, text):
    """Mostly still well formed, so that the readers are reached."""
    for _ in range(rng.randint(1, 3)):
        pattern = rng.choice(
            [r"<(\w+)[^<>]*>[^<]*</\1>", r'(?<=")[^"<>=]+(?=")', r"[^<>\t\n]+(?=[<\t])"]
        )
        if found := list(re.finditer(pattern, text)):
            part = rng.choice(found)
            other = rng.choice([part[0] * 2, rng.choice(found)[0], rng.choice(STRAYS)])
            text = text[: part.start()] + other + text[part.end() :]
    return text


def test_a_damaged_export_is_read_or_explained():
    rng = random.Random(1)
    read = 0
    for source in [*map(sample, SAMPLES), *ITEMS, OLD_POOL] * 12:
        with suppress(BadInput):
            if reading := read_export(mutated(rng, source)):
                read += len(reading.questions)
                assert all(playable(question) == question for question in reading.questions)
    assert read > 100
