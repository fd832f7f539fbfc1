"""Each mistake gives one fault, at the line marked `#!`, in words that say how to mend it."""

import pytest

from escape.content.roomfile.limits import LARGEST_FILE, MOST_FAULTS
from escape.content.roomfile.room import read_room

HEAD = 'format = 1\ntitle = "T"\n'
END = '[scenes.end]\nending = "win"\n'
PREAMBLE = f'''{HEAD}flags = ["seen"]
items = ["rope"]
counters.water = {{ max = 5 }}
[scenes.who]
text = """
[scenes.decoy]
"""
ask = "text"
into = "name"
to = "age"
[scenes.age]
ask = "integer"
into = "years"
to = "here"
{END}[scenes.here]
'''
QUESTION = 'to = "end"\nquestion = "Q"\n'


def only_fault(source, scene, words):
    draft = read_room(source.encode())
    line = source[: source.index("#!")].count("\n") + 1
    assert [(fault.line, fault.scene) for fault in draft.faults] == [(line, scene)], draft.faults
    assert words in draft.faults[0].message
    return draft


def branch(keys):
    return f'branches = [\n{{ to = "end" }},\n{{ to = "end", {keys} }}, #!\n]'


def cases(*rows):
    return pytest.mark.parametrize(("source", "words"), rows, ids=[words for _, words in rows])


@cases(
    ("text = “Hi” #!", "curly"),
    ('choices = [\n{ label = "A", #!\nto = "end" }]', "on one line"),
    ('choices = [\n{ label = "A", to = "end" } #!\n{ label = "B" }]', "comma is missing"),
    ('choices = [{ label = "A" to = "end" }] #!', "comma is missing"),
    ('choices = [{ label = "A", }] #!', "Remove the comma"),
    ('choices = [ #!\n{ label = "A" },\n\n[scenes.next]', "needs a ]"),
    ('choices = [ #!\n{ label = "A" },\n', "needs a ]"),
    ('text = """One #!\nTwo\n', 'needs """'),
    ('text = """One #!\n[scenes.b]\ntext = """Two"""', 'needs """'),
    ('text = "One #!\nTwo"', "no closing quote"),
    ("text = 'One #!\nto = 1", "no closing quote"),
    ('text = "Say "hi"" #!', "three quotes"),
    ('text = "C:\\docs" #!', "backslash"),
    ("to = end #!", "double quotes"),
    ("to = #!", "A value must follow"),
    ("answer = True #!", "small letters"),
    ("answer = 2,5 #!", "1234.5"),
    ('to: "end" #!', "= is missing"),
    ('to =\u00a0"end" #!', "U+00A0"),
    ('to = "a"\nto = "b" #!', "already given"),
    ("[scenes.here] #!", "its own name"),
)
def test_broken_toml_gets_advice(source, words):
    assert only_fault(PREAMBLE + source, "here", words).room is None


def test_a_curly_closing_quote_is_named():
    (fault,) = read_room('format = 1\ntitle = "T”\n'.encode()).faults
    assert (fault.line, "curly" in fault.message) == (2, True)


@cases(
    ('to = "edn" #!', 'Did you mean "end"?'),
    ('to = "end"\ntxet = "Hi" #!', 'Did you mean "text"?'),
    ('to = "end"\ntext = 5 #!', "double quotes"),
    ('to = "end"\ntext = "\\frac" #!', "backslash"),
    ('to = "end"\ntext = """\n{name} {{x}}\n{naem} #!\n"""', 'Did you mean "name"?'),
    ('to = "end"\ntext = "{rope}" #!', "only counters and typed values"),
    (f'to = "end"\ntitle = "{"x" * 81}" #!', "Shorten it to 80"),
    (f'to = "end"\ntext = "{"x" * 2997}" #!', "3001 characters"),
    (f'to = "end"\ndoor = "basic"\ntext = "{"*" * 500}" #!', "1000 fit"),
    (f'text = "{"x" * 2000}" #!\nchoices = [{{ label = "{"x" * 999}", to = "end" }}]', "choices"),
    (f'ending = "win"\nresults = ["{"{name}" * 25}"] #!', "its results"),
    (branch(f'text = "{"x" * 999}"'), "1000 fit"),
    (branch("text = 1979-05-27"), "double quotes"),
    ('to = "end"\nsize = 2 #!', 'has "door"'),
    ('to = "end"\ndoor = "peg" #!', 'Did you mean "pegs"?'),
    ('to = "end"\ndoor = "pegs"\nsize = 4 #!', "from 1 to 3"),
    ('random = [{ to = "end", weight = 0 }] #!', "from 1 to"),
    ('choices = [{ to = "end" }] #!', '"label" is missing'),
    ('choices = [{ label = "A", to = "end" },\n{ label = "A", to = "who" }] #!', "Two choices"),
    ('ask = "text"\ninto = "w"\n' + branch('words = ["Hi", "hi."]'), "listed twice"),
    (
        'ask = "text"\ninto = "w"\n[[scenes.here.branches]]\nwords = "a"\nto = "end"\n'
        '[[scenes.here.branches]]\nto = "end"\nwords = "A" #!',
        "earlier branch",
    ),
    ('ask = "decimal"\ninto = "w"\nto = "end"\nmin = 0.0000000001\nmax = 1000000000 #!', "45"),
    ('ask = "text"\nto = "end"\ninto = "class" #!', "cannot be a name"),
    (QUESTION + 'options = ["Paris", "Rome"]\nanswer = "paris" #!', 'Did you mean "Paris"?'),
    (QUESTION + 'options = ["a", "b"]\nanswer = 1 #!', "text of an option"),
    (QUESTION + 'answer = "a"\noptions = ["a",\n"a "] #!', "listed twice"),
    (QUESTION + 'answer = "a"\noptions = ["a"] #!', "at least two"),
    (QUESTION + f'answer = "0"\noptions = {[str(n) for n in range(21)]} #!', "20 at most"),
    (QUESTION + f'answer = "{"x" * 201}" #!', "Nobody could type"),
    (QUESTION + 'answer = "\\u200b" #!', "Nobody could type"),
    (QUESTION + 'answer = "a"\nneed_all = true #!', '"options"'),
    (QUESTION + 'answer = "1"\ntolerance = 1 #!', "needs a number"),
    (QUESTION + "answer = 1\ntolerance = -1 #!", "negative"),
    *(
        (f"{QUESTION}answer = {number} #!", "ordinary number")
        for number in ("inf", "-nan", "1e100", "1e-999999999", "1e" + "9" * 30, "7" * 26)
    ),
    (f'to = "end"\nanswer = 1\nquestion = "{"x" * 3000}" #!', "too long for Discord"),
    ('to = "end"\n[[scenes.here.questions]] #!\nquestion = "Q"', '"answer" is missing'),
)
def test_a_fault_that_changes_no_path_leaves_a_room_to_explore(source, words):
    assert only_fault(PREAMBLE + source, "here", words).room is not None


@cases(
    ('to = "end"\ngiev = "rope" #!', 'Did you mean "give"?'),
    ('to = "end"\nflags = ["x"] #!', "top of the file"),
    ('ending = "win"\nto = "end" #!', "an ending has none"),
    ('ending = "won" #!', 'Did you mean "win"?'),
    ('to = "end" #!\nbranches = [{ to = "end" }]', "not both"),
    ("choices = [] #!", "empty list"),
    ('choices = ["Go"] #!', "written like"),
    ("random = [" + '{ to = "end" },' * 101 + "] #!", "100 at most"),
    (branch('when = "rope"'), 'Did you mean "if"?'),
    (branch('words = ["a"]'), 'ask = "text"'),
    (branch('if = ""'), "between its quotes"),
    (branch("if = true"), "double quotes"),
    (branch('if = "water = 1"'), "=="),
    (branch('if = "roap or roap"'), 'Did you mean "rope"?'),
    (branch('if = "rope == 1"'), "stands alone"),
    (branch('if = "name"'), "quoted word"),
    (branch('if = "name == 3"'), "quoted word"),
    (branch("if = \"years == 'ten'\""), "plain number"),
    (branch('if = "years > water"'), "plain number"),
    (branch('if = "water > years"'), "another counter"),
    (branch('if = "water > watre"'), 'Did you mean "water"?'),
    (branch('set = "rope"'), '"give" or "take"'),
    (branch('give = "lamp"'), "Declare it in items"),
    (branch('set = "seen", clear = "seen"'), "Keep only one"),
    (branch("add = { water = 0.5 }"), "whole number"),
    (branch("add = { years = 1 }"), "not a counter"),
    ('to = "end"\nask = "decimal"\ninto = "years" #!', "already a typed whole number, on line 15"),
    ('to = "end"\nask = "text"\ninto = "rope" #!', "already an item"),
    ('to = "end"\ninto = "n"\nask = "number" #!', '"integer", "decimal" or "text"'),
    ('to = "end"\ninto = "n"\nask = "integer"\nmax = 1\nmin = 2 #!', "no number would do"),
    ('to = "end"\ninto = "n"\nask = "integer"\nmin = 0.5 #!', "whole number"),
    ('to = "end"\ninto = "n"\nask = "text"\nmax = 5 #!', "is for numbers"),
    ('to = "end"\nquestions = [{ question = "Q", answer = 1, wrong = "end" }] #!', "Move it up"),
    ("answer = " + "9" * 5000 + " #!", "25 digits"),
    ("x = " + "[" * 100_000 + " #!", "10 deep"),
    ("x = " + "{a=" * 100_000 + " #!", "10 deep"),
    ("x" + ".x" * 100_000 + " = 1 #!", "10 deep"),
)
def test_a_fault_that_changes_a_path_leaves_none(source, words):
    assert only_fault(PREAMBLE + source, "here", words).room is None


@cases(
    ('text = "Hi"', "what happens next"),
    ('door = "basic"\nto = "end"\nending = "win"', '"door" and "ending"'),
)
def test_a_scene_has_exactly_one_type(source, words):
    assert only_fault(f"{HEAD}[scenes.here] #!\n{source}\n{END}", "here", words).room is None


@cases(
    ('title = "T" #!\n', "format = 2"),
    ('title = "T"\nformat = "1" #!\n', "without quotes"),
    ('format = 3 #!\nnovelty = "x"\n', "reads up to format 2"),
    (f"```toml #!\n{HEAD}", "Delete this line"),
    ("format = 1 #!\n", '"title" is missing'),
    (f'{HEAD}summary = "{"x" * 201}" #!\n', "200"),
    (f'{HEAD}setting = "Tomb" #!\n', 'Did you mean "tomb"?'),
    (f"{HEAD}[great hall] #!\n", "no spaces"),
    (f'{HEAD}start = "ned" #!\n', 'Did you mean "end"?'),
    (f'{HEAD}flags = ["a"]\nitems = ["a"] #!\n', "already a flag, on line 3"),
    (f'{HEAD}items = ["brass key"] #!\n', "brass_key"),
    (f'{HEAD}items = ["ﬁsh"] #!\n', "cannot be a name"),
    (f'{HEAD}items = ["{"x" * 31}"] #!\n', "30 characters"),
    (f"{HEAD}items = {[f'i{n}' for n in range(30)]} #!\ncounters.n.max = 1\n", "there are 31"),
    (f"{HEAD}[counters]\nn = 3 #!\n", "written like"),
    (f"{HEAD}[counters]\nn = {{ start = 3 }} #!\n", '"max" is missing'),
    (f"{HEAD}[counters]\nn = {{ min = 3, max = 2 }} #!\n", "no possible value"),
    (f"{HEAD}[counters]\nn = {{ start = 3, max = 2 }} #!\n", "between 0 and 2"),
    (f'{HEAD}[counters]\nitems = ["a"] #!\n', "above [counters]"),
)
def test_faults_at_the_top_of_the_file(source, words):
    only_fault(source + END, None, words)


def test_all_faults_come_together_in_line_order():
    source = (
        f'{HEAD}[scenes.a]\nto = "x"\ntext = "{{y}}"\n[scenes.b]\nending = 1\n[counters]\nn = 1'
    )
    found = [(fault.line, fault.scene) for fault in read_room(source.encode()).faults]
    assert found == [(4, "a"), (5, "a"), (7, "b"), (9, None)]


def test_reading_stops_after_a_great_many_faults():
    faults = read_room((HEAD + "".join(f"k{n} = 1\n" for n in range(9999))).encode()).faults
    assert (len(faults), "stopped after 100" in faults[-1].message) == (MOST_FAULTS + 1, True)


def with_scenes(number):
    return HEAD + "".join(f'[scenes.s{n}]\nending = "win"\n' for n in range(number))


def with_questions(number):
    asked = '{ question = "Q", answer = 1 },' * (number - 1)
    one = f"[scenes.a]\n{QUESTION}answer = 1\n"
    return f'{HEAD}{one}[scenes.b]\nto = "end"\nquestions = [{asked}]\n{END}'


@pytest.mark.parametrize(
    ("build", "most", "words"),
    [
        (with_scenes, 500, "500 scenes"),
        (with_questions, 500, "500 questions"),
        ((HEAD + END).ljust, LARGEST_FILE, "512 KB"),
    ],
)
def test_a_limit_can_be_reached_but_not_passed(build, most, words):
    assert read_room(build(most).encode()).faults == ()
    draft = read_room(build(most + 1).encode())
    assert (draft.room, [words in fault.message for fault in draft.faults]) == (None, [True])


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (HEAD.encode(), "no scenes"),
        (b"PK\x03\x04word", "plain text"),
        (b"\x89PNG\0\0\x81", "not a text"),
    ],
)
def test_a_file_that_is_no_room_is_named_as_such(data, words):
    draft = read_room(data)
    assert (draft.room, words in draft.faults[0].message) == (None, True)
