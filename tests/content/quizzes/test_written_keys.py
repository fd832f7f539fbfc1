"""The keys of typed questions: on answer lines, by habit and in lists. None is guessed."""

import pytest

from tests.support.documents import outline
from tests.support.sheets import keys, read, refusal

TREE = "Which tree?\nA) oak\nB) elm\nC) ash\n"
FISH = "Which fish?\nA) cod\nB) eel\nC) ray\n"
BOTH = f"1. {TREE}\n2. {FISH}\n"
RIGHT = {"Which tree?": ["elm"], "Which fish?": ["cod"]}


@pytest.mark.parametrize(
    "line",
    [
        "Ans. b",
        "Correct answer: b) Elm",
        "✅ **Correct Answer: Option B (elm)**",
        "Answer - [B]",
        "Answer: “Elm”.",
        "Answer: elm, since it is tall",
        "Answer: B. A tall tree, unlike the rest.",
        "Solution: Look at the leaves.\nAnswer: B",
        "Respuesta correcta: B",
        "**R:** Letra B. É alta.",
        "Gabarito: B",
        "Bonne reponse : b",
        "Lösung: B",
        "Risposta esatta: B",
    ],
)
def test_answer_lines(line):
    assert keys(TREE + line) == {"Which tree?": ["elm"]}


@pytest.mark.parametrize(
    "key",
    [
        "A, C",
        "a and c",
        "A y C",
        "a e c",
        "AC",
        "A C",
        "A) oak, C) ash",
        "oak, ash",
        "\n- A\n- C",
        "A & C are correct",
    ],
)
def test_several_right_options(key):
    (question,) = read(f"{TREE}Answer: {key}").questions
    assert (question.right, question.need_all) == ((0, 2), True)


@pytest.mark.parametrize(
    "key",
    [
        "A or C",
        "A) elm",
        "D",
        "2",
        "a tall one",
        "not B",
        "C, A, B",
        "A. C.",
        "B, not sure, or C",
        "oak or elm",
        "A-C",
    ],
)
def test_an_unclear_key_is_not_guessed(key):
    assert "none of its questions can be played" in refusal(f"{TREE}Answer: {key}")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Which?\n1. 2\n2. 1\nAnswer: 2", "label or its text"),
        ("Which?\nA) an\nB) a\nAnswer: a", "label or its text"),
        ("Which?\n*A) oak\nB) elm\nAnswer: B", "disagree"),
        ("Which?\nA) **oak**\nB) **elm**\nC) ash", "but one"),
        (f"{TREE}{FISH}Answers: B, A", "no numbers"),
    ],
)
def test_doubts_are_named(text, reason):
    assert reason in refusal(text)


def test_what_follows_a_label_is_not_another():
    assert keys("Which?\nA) 3\nB) 4\nAnswer: B) 4") == {"Which?": ["4"]}
    assert keys("Which?\nA) B\nB) C\nC) D\nAnswer: B) C") == {"Which?": ["C"]}


def test_a_star_in_an_option_is_not_always_a_mark():
    assert outline("Which?\nA) int *\nB) *p\nC) C++\nAnswer: C") == ["Which? | int * | *p | *C++"]
    assert outline("Which?\nA) int *\nB) int\nAnswer: A") == ["Which? | *int * | int"]
    assert "no answer key" in refusal(f"{TREE}{FISH}{TREE}Which?\nA) int *\nB) int")


def test_one_bold_option_in_a_keyless_file_is_not_a_key():
    assert "no answer key" in refusal(f"{TREE}{FISH}Which?\nA) **Hamlet**\nB) none")


def test_bold_that_is_not_the_key_is_named():
    reading = read("Which?\nA) **oak**\nB) elm\nAnswer: B")
    assert reading.questions[0].right == (1,)
    assert reading.warnings == ["Some options are bold, which was not taken as a key."]


@pytest.mark.parametrize(
    "listed",
    [
        "Answers\n1. B\n2. A",
        "## Answer Key\n\n1. **B** · 2. **A**",
        "ANSWER KEY:\n1-b, 2-a",
        "Answers: 1B 2A",
        "Gabarito\n1) b) elm\n2) a) cod",
        "Quiz answers\nQ1: elm\nQ2: cod",
        "1. B\n2. A",
        "Answers\n\n1. B - It is tall.\n2. A - It is white.\n\nYour score\n\n- 2: good\n- 1: fair",
        "## Answers\n#### Question 1\n**Correct Answer: B) elm**\n\n*Explanation:* Tall.\n"
        "#### Question 2\n\nA",
        "Answers\n1. Which tree?\n   B\n2. Which fish? A",
        "| Question | Answer | Explanation |\n|---|---|---|\n| 1 | B | Tall. |\n| 2 | A | White. |",
        "Solutions\n\n| 1 | 2 |\n|---|---|\n| B | A |",
        "<details><summary>Answers</summary>\n\n1. B\n2. A\n</details>",
        f"Answer key\n\n1. {TREE}Answer: B\n2. {FISH}Answer: A",
    ],
)
def test_a_list_at_the_end(listed):
    assert keys(BOTH + listed) == RIGHT
    assert not read(BOTH + listed).skipped


@pytest.mark.parametrize(
    "text",
    [
        f"Part 1\n1. {TREE}Part 2\n1. {FISH}\nAnswers\nPart 1\n1. B\nPart 2\n1. A",
        f"## Trees\n1. {TREE}## Fish\n1. {FISH}## Answers\n### Fish\n1. A\n### Trees\n1. B",
        f"## Trees\n1. {TREE}### Answers\n1. B\n## Fish\n1. {FISH}### Answers\n1. A",
        f"{TREE}{FISH}\nAnswers\n1. B\n2. A",
    ],
)
def test_lists_and_sections(text):
    assert keys(text) == RIGHT


@pytest.mark.parametrize(
    "text",
    [
        f"{BOTH}Answers\n1. B\n2. A\n3. C",
        f"{BOTH}3. {TREE}\nAnswers\n1. B\n2. A",
        f"{BOTH}Part 2\n1. {TREE}\nAnswers\n1. B\n2. A\n3. C",
        f"{TREE}{FISH}{TREE}\nAnswers\n1. B\n2. A",
    ],
)
def test_a_list_that_does_not_line_up_gives_no_keys(text):
    assert "does not line up" in refusal(text)
