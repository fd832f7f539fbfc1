import pytest

from escape.common.errors import BadInput
from escape.content.quizzes.gift.read import looks_like_gift, read_gift
from escape.content.quizzes.model import MOST_IN_A_FILE
from escape.content.quizzes.pairs import each_pair
from escape.content.quizzes.read import read_quiz
from escape.rules.marking.typed import judge


def only(text):
    reading = read_gift(text)
    assert not reading.skipped
    (question,) = reading.questions
    return question


def key(question):
    return [question.options[index] for index in question.right] or list(question.accepted)


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("// note\n$CATEGORY: top/Maps\n::One:: Where?\n  // more\n{=a ~b}", "Where?"),
        ("::A \\:: title::[plain]Is <b>x</b> \\= 1? {T}", "Is <b>x</b> = 1?"),
        ("[html]<p>Is 1 &lt; 2<sup>3</sup>?</p>{T}", "Is 1 < 2³?"),
        ("[markdown]Is `__init__` run? {T}", "Is `__init__` run?"),
        ("[1, 2] is a list. {T}", "[1, 2] is a list."),
        (r"if x\:\n    y \= \{\#\~\} {T}", "if x:\n    y = {#~}"),
        (r"Is C:\\new \d \(a \neq b\)? {T}", r"Is C:\new \d \(a \neq b\)?"),
        ("for x in y:\n    a<b and c>d\n{T}", "for x in y:\n    a<b and c>d"),
        ("Bees make {=honey ~milk} in hives.", "Bees make _____ in hives."),
        ("{=Bees} make honey.", "_____ make honey."),
        ("Who? {=a ~b} // a is right", "Who?"),
        (r"Is \(\frac{x^{2}}{2}\) even? {T}", r"Is \(\frac{x^{2}}{2}\) even?"),
        ("{mlang en}Who?{mlang}{mlang fr}Qui ?{mlang} {=a ~b}", "Who?"),
        ("::Is ice cold?:: {T}", "Is ice cold?"),
        ("Who?\n\n{\n=a\n\n~b\n\n}", "Who?"),
    ],
)
def test_question_text(source, text):
    assert only(source).text == text


@pytest.mark.parametrize("word", ["T", "TRUE", "true", " True ", "t", "F", "FALSE", "false", "f"])
def test_true_or_false(word):
    question = only(f"Ice floats. {{{word}#No, 1=2 ~ 3.#Yes.####It is less dense.}}")
    assert question.options == ("True", "False")
    assert key(question) == ["True" if "t" in word.lower() else "False"]
    assert question.explanation == "Yes.\n\nIt is less dense."


@pytest.mark.parametrize(
    ("body", "options", "right", "need_all"),
    [
        ("~x =y ~z", "x|y|z", "y", False),
        ("~x~=y~z", "x|y|z", "y", False),
        ("~=x ~y", "x|y", "x", False),
        ("\n  ~x\n  ~= y\n  ~z\n", "x|y|z", "y", False),
        ("\n==SUM(A1)\n~=ADD(A1)\n", "=SUM(A1)|=ADD(A1)", "=SUM(A1)", False),
        ("\n=x == 1\n~x ~= 1\n", "x == 1|x ~= 1", "x == 1", False),
        ("~x=y~z", "x|y|z", "y", False),
        ("~ x = y ~ z", "x|y|z", "y", False),
        ("=x =y ~z", "x|y|z", "x|y", False),
        ("=%0%x =y ~z", "x|y|z", "y", False),
        ("~%50%x =y ~z", "x|y|z", "y", False),
        ("~%50%x ~%100%y ~z", "x|y|z", "y", False),
        ("~%50%x ~%50%y ~%-100%z", "x|y|z", "x|y", True),
        ("~%33,3%x ~%66.7%y ~z", "x|y|z", "x|y", True),
        ("~%100%x ~%100%y ~z", "x|y|z", "x|y", False),
        ("=50% ~%d ~5%", "50%|%d|5%", "50%", False),
        ("\n=x = 1\n~x == 2\n~x=3\n", "x = 1|x == 2|x=3", "x = 1", False),
        ("\n=x ~y\n~z ~w\n", "x|y|z|w", "x", False),
        ("\n=x #Yes, 1 = 1\n~y #Not C#\n", "x|y", "x", False),
        (r"=C\# ~p->q ~\~x", "C#|p->q|~x", "C#", False),
        ("=[html]it&#39;s ~its", "it's|its", "it's", False),
        ("=<b> ~<br> ~List<int>", "<b>|<br>|List<int>", "<b>", False),
        ("=<b>x</b> ~<i>x</i>", "<b>x</b>|<i>x</i>", "<b>x</b>", False),
        ("=H<sub>2</sub> ~He", "H₂|He", "H₂", False),
    ],
)
def test_multiple_choice(body, options, right, need_all):
    question = only(f"Which? {{{body}}}")
    assert question.options == tuple(options.split("|"))
    assert (key(question), question.need_all) == (right.split("|"), need_all)


def test_options_of_a_question_about_html_keep_their_tags():
    assert key(only("Which HTML is a heading? {=<h1>Hi</h1> ~<p>Ho</p>}")) == ["<h1>Hi</h1>"]


def test_only_feedback_for_the_right_answer_explains():
    assert only("Q {~x#No. =y#Yes. ####See page 2.}").explanation == "Yes.\n\nSee page 2."


@pytest.mark.parametrize(
    ("body", "accepted"),
    [
        ("=oak =an oak", ["oak", "an oak"]),
        ("oak", ["oak"]),
        ("=has not left=hasn't left", ["has not left", "hasn't left"]),
        ("=a=b", ["a", "b"]),
        ("=4=four =IV", ["4", "four", "IV"]),
        ("=*oak*", ["oak"]),
        ("=R*I =2 * (a+b) =big*oak", ["R*I", "2 * (a+b)"]),
        ("=2,5", ["2,5"]),
        ("\n=%100%C#\n=%50%elm#\n=%0%*#No.\n", ["C"]),
        ("=oak =oak*", ["oak"]),
        (r"=2\*3", ["2*3"]),
        (r"=E\=mc2", ["E=mc2"]),
    ],
)
def test_short_answers(body, accepted):
    question = only(f"What? {{{body}}}")
    assert (key(question), question.options, question.tolerance) == (accepted, (), None)


@pytest.mark.parametrize(
    ("body", "accepted", "tolerance"),
    [
        ("7", ["7"], "0"),
        ("10:2", ["10"], "2"),
        ("2,5:0,1#Good", ["2.5"], "0.1"),
        ("-0.3..-0.1", ["-0.2"], "0.1"),
        ("1.5e3", ["1500"], "0"),
        ("=2 =-2", ["2", "-2"], "0"),
        ("\n=%0%5:0#No\n=%100%9:0#Yes\n=%50%9:3\n~#No\n", ["9"], "0"),
        ("=10:0 =10:2", ["10"], "2"),
        ("=1..4 =3..5 =10:2", ["3", "10"], "2"),
    ],
)
def test_numbers(body, accepted, tolerance):
    question = only(f"How many? {{#{body}}}")
    assert (key(question), question.tolerance) == (accepted, tolerance)


def test_a_range_is_judged_exactly():
    question = only("Q {#0.1..0.4}")
    verdicts = [judge(question, typed) == "right" for typed in ("0.0999", "0.1", "0.4", "0.4001")]
    assert verdicts == [False, True, True, False]


def test_matching_is_one_question_that_can_be_taken_apart():
    question = only("Match. {\n=cat -> kitten\n=cow -> calf\n=whale -> calf\n= -> foal\n}")
    assert question.arranged and question.options == ("kitten", "calf", "foal")
    assert [(pair.text, *key(pair)) for pair in each_pair(question)] == [
        ("Match.\n\ncat → _____", "kitten"),
        ("Match.\n\ncow → _____", "calf"),
        ("Match.\n\nwhale → _____", "calf"),
    ]


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("Discuss. {}", "essay"),
        ("Discuss. {####Notes}", "essay"),
        ("Who wrote it?", "no answers in braces"),
        ("Pick one.\n=a\n~b", "no answers in braces"),
        pytest.param("Long. " * 600, "too long to show", id="long"),
        ("Q {=a ~b", "A } is missing"),
        ("Q =a ~b}", "A { is missing"),
        ("d = {}\nprint(d) {=a ~b}", "hold no answers"),
        ("if (x) { return 1; }", "code"),
        ("Q {1:REGEXP:=a.*}", "REGEXP"),
        ("Q {~a ~b}", "No answer"),
        ("Q {=%0%a}", "No answer"),
        ("Q {=%50%a =%20%b ~c}", "one option or several"),
        ("Q {=x = 1 ~x = 2}", "An = among"),
        ("Q {=E=mc2}", "An = among"),
        ("Q {=2+2=4}", "An = among"),
        ("Q {=%100%x=5}", "An = among"),
        ("Q {x = 1}", "An = among"),
        ("Q {~%50%x=1 ~%50%y ~z}", "An = among"),
        ("Q {\n=a\n~b #No, x =5\n}", "An = among"),
        ("Q {=C# ~Java}", "C\\#"),
        ("Q {=#include ~import}", "only feedback"),
        ("Q {=oak*}", "stands for any text"),
        ("Q {=Co =%0%CO}", "only in case"),
        ("Q {#=1:0 =10:2}", "different tolerances"),
        ("Q {#=%0%10 =10:2}", "overlaps"),
        ("Q {#1,000}", "not plainly a number"),
        ("Q {#1...5}", "not plainly a number"),
        ("Q {#*}", "not plainly a number"),
        ("Q {#5:-1}", "negative"),
        ("Q {=p->q}", "two or more pairs"),
        ("Q {=a -> b =a -> c}", "exactly one pair"),
        ('[html]<img src\\="@@PLUGINFILE@@/a.png">{T}', "picture"),
        ('Q {=<img src\\="a.png"> ~b}', "picture"),
        ("[markdown]![map](map.png) {T}", "picture"),
        ("See @@PLUGINFILE@@/a.mp3 {T}", "kept in Moodle"),
    ],
)
def test_skipped_with_its_line_and_the_rest_are_kept(source, reason):
    reading = read_gift(f"First {{T}}\n\n// note\n{source}\n\nLast {{F}}")
    assert [question.text for question in reading.questions] == ["First", "Last"]
    (skipped,) = reading.skipped
    assert skipped.where == "line 4"
    assert reason in skipped.reason


@pytest.mark.parametrize(
    ("body", "warning"),
    [
        ("=oak =oak*", "wildcard"),
        ("=oak =%50%elm", "part credit"),
        ("=%80%oak =%50%elm", "80%"),
        ("~%50%x ~%20%y ~z", "add up"),
        ("=x =y ~z", "any one"),
    ],
)
def test_a_change_from_moodles_marking_is_told(body, warning):
    (told,) = read_gift(f"\nQ {{{body}}}").warnings
    assert told.startswith("line 2: ") and warning in told


def test_a_warning_is_given_once_for_all_its_places():
    (told,) = read_gift("Q {=x =y ~z}\n\n" * 5).warnings
    assert told.startswith("line 1, line 3, line 5 and 2 more: Several")


def test_descriptions_and_categories_apply_to_the_questions_under_them():
    reading = read_gift(
        "$CATEGORY: $course$/top/Verbs//Tenses\n\nRead this.\n\nName the underlined word.\n\n"
        "A <u>red</u> hen {=red}\n\nTwo {T}\n\nNow guess.\n\nThree {T}\n\n"
        "$CATEGORY: $course$/top\nFour {T}\n\nThe end."
    )
    first = "Read this.\n\nName the underlined word."
    assert [(one.text, one.instruction, one.topic) for one in reading.questions] == [
        ("A _red_ hen", first, "Verbs/Tenses"),
        ("Two", first, "Verbs/Tenses"),
        ("Three", "Now guess.", "Verbs/Tenses"),
        ("Four", "", ""),
    ]
    assert [skipped.text for skipped in reading.skipped] == ["The end."]


@pytest.mark.parametrize(
    ("source", "warning"),
    [
        (f"{'Long. ' * 400}\n\n{'Q' * 400} {{T}}", "does not fit"),
        ('Look. <img src\\="logo.png">\n\nQ {T}', "without its pictures"),
        (f"Q {{T####{'Long. ' * 600}}}", "feedback is too long"),
    ],
    ids=["description", "picture", "feedback"],
)
def test_an_extra_never_costs_the_question(source, warning):
    reading = read_gift(source)
    assert len(reading.questions) == 1 and warning in reading.warnings[0]


@pytest.mark.parametrize(
    "source",
    [
        "Bees, ants, {=hum ~bark} and make {=honey} in {#6:1} days.",
        "Bees, ants, {1:MC:bark#No~=hum} and make {:SA:%50%wax~=honey} in {2:NM:=6:1~*#No} days.",
    ],
)
def test_each_gap_is_a_question_that_gives_no_other_away(source):
    questions = read_quiz(source.encode()).questions
    assert [(one.text, key(one), one.tolerance) for one in questions] == [
        ("Bees, ants, _____ and make […] in […] days.", ["hum"], None),
        ("Bees, ants, […] and make _____ in […] days.", ["honey"], None),
        ("Bees, ants, […] and make […] in _____ days.", ["6"], "1"),
    ]


def test_a_gap_in_a_long_text_is_shown_with_the_task_and_its_neighbours():
    filler = "Nothing happens here. " * 100
    question = only(f"Fill in the verb.\n{filler}Bees {{1:SAC:=hum}} all day. {filler}")
    assert question.text.startswith("Fill in the verb.\n\n… Nothing")
    assert "Bees _____ all day." in question.text and question.text.endswith("here. …")
    assert question.marking == "exact"


def test_a_table_that_quotes_cloze_gaps_is_still_a_table():
    (question,) = read_quiz(b"Question,Answer\nWhat is {1:SA:=a}?,a gap").questions
    assert question.accepted == ("a gap",)


def test_a_long_matching_is_asked_in_parts():
    pairs = " ".join(f"=left{number} -> right{number}" for number in range(25))
    questions = read_gift(f"Match. {{{pairs}}}").questions
    asked = [
        pair for question in questions for pair in zip(question.prompts, key(question), strict=True)
    ]
    assert len(questions) == 3
    assert asked == [(f"left{number}", f"right{number}") for number in range(25)]


def test_missing_blank_lines():
    reading = read_gift(
        "One {T}\nTwo {\n=a\n~b\n}\nSay why. {}\nA {=c} here.\n::4:: Four {=d\n::5:: Five {#5}"
    )
    assert [key(question) for question in reading.questions] == [["True"], ["a"], ["c"], ["5"]]
    assert [skipped.where for skipped in reading.skipped] == ["line 6", "line 8"]


def test_too_many_questions():
    with pytest.raises(BadInput, match="limit"):
        read_gift("Q {}\n\n" * (MOST_IN_A_FILE + 1))


@pytest.mark.parametrize(
    "text",
    [
        "Q {T}",
        "Red, green or blue? {=red ~blue}\nOne, two? {#2}",
        "Well, {=bees} buzz, a lot.\n\nYes, {=cows} moo, a lot.",
        "Q\t{\n\t=a\t#Yes\n\t~b\t#No\n}",
        "::One::\tQ {=a}",
        "Discuss. {}",
        "Capital of Peru? {Lima}",
        "Q {=a ~b",
        "Q\nA) x\nB) y\nAnswer: {=A}",
    ],
)
def test_recognised(text):
    assert looks_like_gift(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Question,Answer\nGIFT for true,{T}",
        "Quiz\nQuestion;Answer\nWhat is {=a ~b}?;GIFT",
        "What is {T}?,true\nWhat is {1}?,a set",
        "empty dict\t{}\nset\t{1, 2}",
        "What is {=a}?\tGIFT\n\nWhat is {#1}?\ta number",
        "true\t{T}\nfalse\t{F}",
        "true,{T}\nfalse,{F}",
        "::before::\ta selector\n::after::\tanother",
        '"Read:\n\n::a:: Q {T}\n",GIFT',
        "What is {T}?\nA) true\nB) false\nANSWER: A",
    ],
)
def test_not_recognised(text):
    assert not looks_like_gift(text)
