"""Worksheets, whose questions are numbered afresh under each exercise."""

import pytest

from tests.support.sheets import keys, read, refusal

GAPS = "1. Owls ___ at night.\n2. A hen ___ eggs.\n"
WORDS = "1. goose\n2. calf\n"
FILLED, PLURALS = "1. hunt\n2. lays\n", "1. geese\n2. calves\n"
RIGHT = {
    "Owls ___ at night.": ["hunt"],
    "A hen ___ eggs.": ["lays"],
    "goose": ["geese"],
    "calf": ["calves"],
}
SHEET = f"Exercise 1: Fill in the verb.\n{GAPS}\nExercise 2: Write the plural.\n{WORDS}\n"


@pytest.mark.parametrize(
    "text",
    [
        f"{SHEET}Answers\nExercise 1\n{FILLED}\nExercise 2\n{PLURALS}",
        f"{SHEET}Answers\nExercise 1: 1. hunt 2. lays\nExercise 2: 1. geese 2. calves",
        f"A. Fill in.\n{GAPS}\nB. Write the plural.\n{WORDS}\nKEY\nA.\n{FILLED}B.\n{PLURALS}",
        f"I. Verbs\n{GAPS}\nII. Write the plural.\n{WORDS}\nAnswers\nI.\n{FILLED}II.\n{PLURALS}",
        f"## Exercise 1\n{GAPS}\n## Exercise 2\nWrite the plural.\n\n{WORDS}\n"
        f"## Answer key\n### Exercise 1\n{FILLED}\n### Exercise 2\n{PLURALS}",
        f"## Task 1: Verbs\n{GAPS}\n**Answers:**\n{FILLED}\n"
        f"## Exercise 2: Nouns\nWrite the plural.\n\n{WORDS}\n**Answers:**\n{PLURALS}",
        f"Part A\n\n{GAPS}\nPart B\nWrite the plural.\n{WORDS}\n"
        "Answers\nPart A: 1. hunt (plural noun) 2. lays\nPart B: 1. geese 2. calves",
    ],
)
def test_each_numbered_line_of_an_exercise_is_a_question(text):
    assert keys(text) == RIGHT
    assert read(text).questions[-1].instruction == "Write the plural."


def test_one_exercises_answers_are_not_given_to_another():
    text = f"Exercise 1: Write the plural.\n{WORDS}\nExercise 2: Fill in.\n{GAPS}\n"
    assert "Exercise 1 where they have Exercise 2" in refusal(
        f"{text}Answers\nExercise 1\n{PLURALS}"
    )


@pytest.mark.parametrize("key", ["oxen", "ox - oxen", "ox: oxen"])
def test_an_answer_may_start_as_its_question_does(key):
    text = f"Exercise 1: Write the plural.\n1. ox\n2. deer\nAnswers\n1. {key}\n2. deer"
    assert keys(text) == {"ox": ["oxen"], "deer": ["deer"]}


@pytest.mark.parametrize(
    "text",
    [
        f"Verbs\n{GAPS}\nAnswers: 1) hunt 2) lays",
        f"## Verbs\n{''.join(f'- [ ] {x}' for x in GAPS.splitlines(True))}## Answers\n{FILLED}",
    ],
)
def test_gaps_under_a_title_are_not_its_options(text):
    assert [*keys(text).values()] == [["hunt"], ["lays"]]


@pytest.mark.parametrize(
    "text",
    [
        f"A. Write the plural.\n{WORDS}\nB. Fill in.\n{GAPS}\nKEY\nA.\n{PLURALS}",
        "### Sums – set one\nAdd them up.\n\n### Tips – for parents\nKeep calm.",
    ],
)
def test_a_worksheet_that_cannot_be_read_gives_no_keys(text):
    assert refusal(text)


def test_an_exercise_may_be_one_question_with_numbered_options():
    assert keys("Exercise 1: Which hums?\n1. ox\n2. bee\nAnswer: 2") == {"Which hums?": ["bee"]}


def test_boxes_on_one_line_are_options():
    (question,) = read("1. Which hums?\n⬜ ox · ✅ bee · ⬜ cat").questions
    assert (question.options, question.right) == (("ox", "bee", "cat"), (1,))


def test_a_list_of_every_letter_with_one_called_right_is_not_several_keys():
    text = "1. Which hums?\nA. ox\nB. bee\nC. cat\nAnswers\n- A\n- B - Correct\n- C"
    assert "is not one option's letter" in refusal(text)
