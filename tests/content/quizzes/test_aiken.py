import pytest

from escape.common.errors import BadInput
from escape.content.quizzes.aiken import looks_like_aiken, read_aiken
from escape.content.quizzes.model import MOST_IN_A_FILE

LAST = "Last?\nA) yes\nB) no\nANSWER: A\n"


def keys(reading):
    return [(one.text, one.options[one.right[0]]) for one in reading.questions]


@pytest.mark.parametrize(
    "labels", ["A) |B) ", "A. |B. ", "a) |b) ", "(a) |(b) ", "A.|B.", " A)\t| B)\t"]
)
@pytest.mark.parametrize(
    "answer",
    ["ANSWER: B", "Answer:b", "answer : B)", "ANSWER B", "Correct answer: B. elm", "Ans = B"],
)
def test_spellings(labels, answer):
    first, second = labels.split("|")
    text = f"Tree?\n{first}oak\n{second}elm\n{answer}"
    assert looks_like_aiken(text)
    assert read_aiken(text).questions[0].options == ("oak", "elm")
    assert keys(read_aiken(text)) == [("Tree?", "elm")]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "stem",
    [
        "A. Lovelace wrote what?",
        "Think.\nA. Lovelace wrote what?",
        "Answer: yes or no?",
        "What prints?\nif a<b:\n    a.sort()\n\n    print(a)",
        "x = 5\n\nWhat is x?",
        "What does <b>x</b> &amp; do?",
        "Given:\na) ice\nb) steam\nWhich is hot?",
        "1. FC Köln plays what?",
    ],
)
def test_question_text_stays_as_typed(stem, gap):
    reading = read_aiken(LAST + gap.join([stem, "A. x", "B. y", "ANSWER: B", LAST]))
    assert keys(reading) == [("Last?", "yes"), (stem, "y"), ("Last?", "yes")]
    assert not reading.skipped


def test_numbers_and_a_heading_are_left_out():
    reading = read_aiken(f"Week 3 quiz\n\n1. {LAST}Q2: {LAST}3) {LAST}")
    assert keys(reading) == [("Last?", "yes")] * 3
    assert reading.warnings == ["line 1: “Week 3 quiz” was read as a heading."]


def test_long_options_and_an_explanation():
    reading = read_aiken(f"Q\nA) one\nTwo\nB) three\n  four\nANSWER: B\nFeedback: So.\n{LAST}")
    first, last = reading.questions
    assert (first.options, first.explanation) == (("one\nTwo", "three\n  four"), "So.")
    assert last.text == "Last?"


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("Q\nA) x\nB) y", "no answer line"),
        ("Q\nA) x\nB) y\nANSWER: C", "no such option"),
        ("Q\nA) x\nB) y\nANSWER:", "no answer line"),
        ("Q\nA) x\nB) y\nANSWER: 2", "one option's letter"),
        ("Q\nA) x\nB) y\nANSWER: Berlin", "one option's letter"),
        ("Q\nA) x\nB) y\nANSWER: A) y", "one option's letter"),
        ("Q\nA) x\nB) y\nANSWER: A\nANSWER: B", "disagree"),
        ("Q\nA) x\nC) y\nB) z\nANSWER: B", "in order"),
        ("Q\nA) x\nB) y\nAnother?\nANSWER: B", "Line 8"),
        ("Q\nA) x\nANSWER: A", "different options"),
        ("Q\nANSWER: A", "options that start"),
        ("No options?\n", "no options"),
    ],
)
def test_skipped_with_its_line_and_the_next_is_kept(source, reason):
    reading = read_aiken(f"{LAST}{source}\n{LAST}")
    assert keys(reading) == [("Last?", "yes")] * 2
    (skipped,) = reading.skipped
    assert skipped.where == "line 5"
    assert reason in skipped.reason


@pytest.mark.parametrize("stem", ["C. elegans is what?", "E. coli is what?", "\nC. elegans is a"])
def test_after_a_missing_answer_a_question_may_start_like_an_option(stem):
    reading = read_aiken(f"Q\nA. x\nB. y\n{stem}\nA. life\nB. rock\nANSWER: A")
    assert keys(reading) == [(stem.strip(), "life")]
    assert [skipped.where for skipped in reading.skipped] == ["line 1"]


def test_too_many_questions():
    with pytest.raises(BadInput, match="limit"):
        read_aiken("Q\nANSWER: A\n" * (MOST_IN_A_FILE + 1))


@pytest.mark.parametrize(
    "text",
    [
        "",
        f'Question,Answer\n"{LAST}",Aiken',
        f'"{LAST}"\tAiken',
        "Q,x\nA) one,1\nB) two,2\nANSWER: A,3",
        "Term\tx\nA. Lovelace\tnotes\nB. Pascal\ta triangle\nANSWER:\tA",
        "Q\nA) x\nB) y\nAnswer: {=A}",
    ],
)
def test_not_recognised(text):
    assert not looks_like_aiken(text)
