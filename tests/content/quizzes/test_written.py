"""Questions as people type them: their layouts, and what stands around them."""

import random
from pathlib import Path

import pytest

from escape.common.errors import BadInput
from escape.content.quizzes.written.lines import MOST_LINES
from escape.content.quizzes.written.read import read_typed
from tests.support.documents import outline
from tests.support.sheets import read, refusal

TYPED = Path(__file__).parent / "typed"
TREE, FISH = "Which tree? | oak | *elm | ash", "Which fish? | *cod | eel | ray"
LAYOUTS = [
    "Which tree?\na) oak\n*b) elm\nc) ash\nWhich fish?\n*a) cod\nb) eel\nc) ray",
    "1. Which tree?\nA. oak\nB. elm*\nC. ash\n2. Which fish?\nA. cod *\nB. eel\nC. ray",
    "1) Which tree?\n\n(a) oak\n\n(b) *elm\n\n(c) ash\n\n2) Which fish?\n\n(a) *cod\n\n"
    "(b) eel\n\n(c) ray",
    "1.Which tree?\na) oak\nB) elm ✅\nC) ash\n2.Which fish?\nA) ✓ cod\nb) eel ❌\nc) ray",
    "Q1: Which tree?\n- oak\n- elm (correct)\n- ash\nQ2: Which fish?\n- cod <- correct\n"
    "- eel\n- ray",
    "Question 1\nWhich tree?\n1. oak\n2. elm\n3. ash\nAnswer: 2\nQuestion 2\nWhich fish?\n"
    "1. cod\n2. eel\n3. ray\nAns: cod",
    "1. Which tree?\n1. oak\n2. elm*\n3. ash\n2. Which fish?\n1. cod*\n2. eel\n3. ray",
    "Which tree?\n1) oak\n*2) elm\n3) ash\n\nWhich fish?\n*1) cod\n2) eel\n3) ray",
    "Which tree?\noak\n*elm\nash\nWhich fish?\n* cod\neel\nray",
    "Which tree?\noak\nelm\nash\nAnswer: Elm\n\nWhich fish?\ncod\neel\nray\nAnswer: A",
    "Which tree? a) oak b) elm* c) ash\nWhich fish? a) cod* b) eel c) ray",
    "1. Which tree?\nA. oak B. elm C. ash\nAnswer: B\n"
    "2. Which fish? (a) cod (b) eel (c) ray Answer: a",
    "1.\tWhich tree?\nA.\toak\tC.\tash\nB.\telm\nAns:\tB\n2.\tWhich fish?\nA.\tcod\tB.\teel\n"
    "C.\tray\nAns:\tA",
    "## Which tree?\n* oak\n* **elm**\n* ash\n\n## Which fish?\n* **cod**\n* eel\n* ray",
    "**1. Which tree?**\n**A)** oak\n**B) elm**\n**C)** ash\n**2.** Which fish?\n**A) cod**\n"
    "**B)** eel\n**C)** ray",
    "## 1. Which tree?\n- oak\n* elm\n- ash\n## 2. Which fish?\n+ cod\n- eel\n- ray",
    "- Which tree?\n  - [ ] oak\n  - [x] elm\n  - [ ] ash\n- Which fish?\n  - (x) cod\n"
    "  - ( ) eel\n  - ( ) ray",
    "1. Which tree?\n[ ] oak\n[*] elm\n[ ] ash\n1. Which fish?\n☒ cod ☐ eel ☐ ray",
    "### Q1: Which tree?\n\n- A: oak\n- B: elm\n- C: ash\n---\nB\n\n### Q2: Which fish?\n"
    "- A: cod\n- B: eel\n- C: ray\nA",
    "#Q Which tree?\n^ elm\nA oak\nB elm\nC ash\n\n#Q Which fish?\n^ cod\nA cod\nB eel\nC ray",
    "1 Which tree?\ni. oak\nii. elm\niii. ash\nAnswer: ii\n2 Which fish?\nA - cod\nB - eel\n"
    "C - ray\nThe correct answer is A.",
    "Q: Which tree?\nOptions:\na) oak\nb) elm\nc) ash\nA: b\nQ: Which fish?\nAnswers:\n"
    "a) cod\nb) eel\nc) ray\nCorrect: a",
    "1. Which tree?\n   - A. oak\n   - B. elm\n   - C. ash\n\n   <details><summary>"
    "<b>Answer</b></summary>\n   <p>Correct answer: B</p>\n   </details>\n"
    "2. Which fish?\n- [ ] cod\n- [ ] eel\n- [ ] ray\n<details>\n<summary>Show</summary>\n\n"
    "cod\n\n1. It swims.\n2. It is white.\n</details>",
    "1\\. Which tree?\n##### A) oak\n##### B) elm\n##### C) ash\n> **Answer:**\n> B) elm\n\n"
    "2\\. Which fish?\n- (A) cod\n- (B) eel\n- (C) ray\n- *(Correct Answer: A)*",
]


@pytest.mark.parametrize("text", LAYOUTS, ids=range(len(LAYOUTS)))
def test_layouts(text):
    assert outline(text) == [TREE, FISH]
    assert not read(text).skipped


@pytest.mark.parametrize("name", ["marked-option.txt", "checkboxes.md"])
def test_samples(name):
    assert outline((TYPED / name).read_bytes()) == [
        "Which bird cannot fly? | Swift | *Ostrich | Heron",
        "Which of these is a root? | *Carrot | Lettuce | Pea",
    ]


def test_a_keyless_question_is_skipped_by_name():
    reading = read((TYPED / "keyless-question.md").read_bytes())
    assert [question.text for question in reading.questions] == [
        "Which metal is liquid in a warm room?",
        "Which gas fills a party balloon that floats?",
    ]
    assert [(one.where, one.text) for one in reading.skipped] == [
        ("line 7", "Describe how rust forms.")
    ]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "keyless",
    ["Why rust?", "Describe rust.", "Which ore?\n- tin\n- zinc", "Which ore?\na) tin\nb) zinc"],
)
def test_a_keyless_question_never_joins_the_next(keyless, gap):
    text = f"{keyless}{gap}Which tree?\nA) oak\nB) elm\nC) ash\nAnswer: B"
    assert outline(text) == [TREE]
    assert [one.text for one in read(text).skipped] == [keyless.split("\n")[0]]


@pytest.mark.parametrize(
    "text",
    [
        "Which tree? elm\nWhat is 999 + 1? 1,000",
        "1. Which tree? - elm\n2. What is 999 + 1? -> 1,000",
        "- Which tree? **elm**\n- What is 999 + 1? **1,000**",
        "Which tree?\nelm\nWhat is 999 + 1?\n1,000",
        "Which tree?\n\nelm\n\nWhat is 999 + 1?\n\n1,000",
        "1. Which tree?\n   - elm\n2. What is 999 + 1?\n   - 1,000",
        "Q: Which tree?\nA: elm\nQ: What is 999 + 1? A: 1,000",
        "Q1. Which tree?\nA1. elm\nQ2. What is 999 + 1?\nA2. 1,000",
        "P: Which tree?\nR: elm\n\nF: What is 999 + 1?\nA: 1,000",
        "Which tree? (Answer: elm)\nWhat is 999 + 1?\nAnswer:\n1,000",
        "<details><summary>Which tree?</summary>elm</details>\n<details>\n"
        "<summary>What is 999 + 1?</summary>\n\n`1,000`\n</details>",
        "1. Which tree?\n2. What is 999 + 1?\n\nAnswers\n1. elm\n2. 1,000",
    ],
)
def test_answers_to_type(text):
    first, second = outline(text)
    assert first == "Which tree? = elm"
    assert second.replace(",", "") == "What is 999 + 1? = 1000"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("What’s “dog” in French? Chien", ["What’s “dog” in French? = Chien"]),
        ("Symbol for potassium?\nAnswer: K", ["Symbol for potassium? = K"]),
        ("When did it end?\n1945.", ["When did it end? = 1945."]),
        ("Q1 capital of Peru?Lima", ["capital of Peru? = Lima"]),
        ("What is 2 - 5? -3", ["What is 2 - 5? = -3"]),
        ("Ice is ___ water.\nFrozen", ["Ice is ___ water. = Frozen"]),
        ("The largest planet\nMars\nJupiter*", ["The largest planet | Mars | *Jupiter"]),
        ("Ice floats. True", ["Ice floats. | *True | False"]),
        (
            "1. Ice floats (T)\n2. Lead floats (F)",
            ["Ice floats | *True | False", "Lead floats | True | *False"],
        ),
        (
            "Ice floats\nTrue\nLead floats\nFalse",
            ["Ice floats | *True | False", "Lead floats | True | *False"],
        ),
        ("Ice sinks.\nTrue\nFalse*", ["Ice sinks. | True | *False"]),
        ("True or false: ice sinks.\nAnswer: F", ["True or false: ice sinks. | True | *False"]),
        ("El hielo flota.\nRespuesta: Verdadero", ["El hielo flota. | *Verdadero | Falso"]),
        (
            "Capital of Peru?\nLima\nWhich tree?\nA) oak\nB) elm*\nC) ash\nIce floats. True",
            ["Capital of Peru? = Lima", TREE, "Ice floats. | *True | False"],
        ),
    ],
)
def test_a_few_questions_typed_on_a_phone(text, expected):
    assert outline(text) == expected


@pytest.mark.parametrize(
    "typed",
    [
        "2*3*4",
        "2 * 3 * 4",
        "2**3**2",
        "snake_case_name",
        "__init__",
        r"$a_1 * b_2 * c$",
        r"\(x_1^*, y_1^*\)",
        "<div>",
        "f(*a, **b)",
        "a[i](x)",
    ],
)
def test_code_and_maths_are_not_emphasis(typed):
    (question,) = read(
        f"# Quiz\n1. **What** _is_ {typed} *here*?\n- [x] {typed}\n- [ ] no"
    ).questions
    assert (question.text, question.options[0]) == (f"What is {typed} here?", typed)


def test_code_is_kept_as_it_is():
    code = "# Answer: B\nif a:\n    print(**b**)\n\n1. x\nA) {=y}"
    text = (
        f"#### Q1. What prints?\n\n```py\n{code}\n```\n\n- [ ] `*p`\n- [x] `[x] **`\n"
        "- [ ] H<sub>2</sub>O"
    )
    assert outline(text) == [f"What prints?\n\n{code} | *p | *[x] ** | H₂O"]


def test_options_that_are_blocks_of_code():
    text = (
        "Q1. Which?\n- [ ] \n```\na\n b\n```\n- [x]\n\n```\nc\n```\n\n[source](https://example.org)"
    )
    assert outline(text) == ["Which? | a\n b | *c"]


def test_statements_are_part_of_the_question():
    stem = "Consider these:\n1. Ice floats.\n2. Lead floats.\nWhich hold?"
    text = f"1. {stem}\na) 1 only\nb) both\nAnswer: a\n2. Which tree?\na) oak\n*b) elm\nc) ash"
    assert outline(text) == [f"{stem} | *1 only | both", TREE]


def test_headings_instructions_notes_and_what_is_not_used():
    reading = read(
        "# Week 3\n\nName: ______\n\n## Trees\n\nChoose the best answer.\n\n"
        "1. Which tree?\nHint: Three letters.\na) oak\nb) elm\nAnswer: b - It is tall.\n"
        "Explanation: Elms grow.\nThey also fall.\nPoints: 2\n\n"
        "## Fish\n\n2. Which fish?\na) cod*\nb) eel\n\nGood luck!"
    )
    tree, fish = reading.questions
    assert (tree.topic, tree.instruction, tree.hint) == (
        "Trees",
        "Choose the best answer.",
        "Three letters.",
    )
    assert tree.explanation == "It is tall.\nElms grow.\nThey also fall."
    assert (fish.topic, fish.instruction) == ("Fish", "")
    (warning,) = reading.warnings
    assert all(words in warning for words in ("line 3 (“Name", "Points: 2", "Good luck!"))
    assert not reading.skipped


def test_a_printed_test():
    reading = read(
        "Answer every question.\nAnswers are at the end.\n\nI. Choice\n\n"
        "____ 1. Which tree?\nOption 1: oak\nOption 2: elm\n\n"
        "II. True or false\n____ 2. Ice floats.\n\nKEY\n1. ANS: elm PTS: 1\n2. ANS: T"
    )
    assert [(one.topic, one.text, one.options[one.right[0]]) for one in reading.questions] == [
        ("I. Choice", "Which tree?", "elm"),
        ("II. True or false", "Ice floats.", "True"),
    ]
    assert not reading.skipped


def test_a_question_may_ask_twice():
    text = "Which?\nA) x\nB) y\nAnswer: A\n\nIs it a tree?\nWhich?\nA) x\nB) y\nAnswer: B"
    assert outline(text)[1] == "Is it a tree?\nWhich? | x | *y"


def test_a_wrapped_option_is_not_a_question():
    assert outline("Q1. Which?\n- [ ] the\nThames\n- [x] Nile") == ["Which? | the\nThames | *Nile"]


def test_options_with_no_question_are_skipped():
    reading = read("Which?\nA) x\nB) y\nAnswer: A\nA) v\nB) w\nC) z\nAnswer: B")
    assert [one.right for one in reading.questions] == [(0,)]
    assert "no question text" in reading.skipped[0].reason


def test_a_passage_goes_with_the_questions_that_it_names():
    text = (
        "Read this for questions 1-2.\n\nElms are tall.\n\n1. Tall? elm\n2. Short? yew\n"
        "3. Fish? cod"
    )
    passage = "Read this for questions 1-2.\n\nElms are tall."
    assert [one.instruction for one in read(text).questions] == [passage, passage, ""]


def test_what_is_too_long_does_not_cost_the_question():
    long = "Elms are tall. " * 300
    reading = read(f"Instructions: {long}\n\n1. Tall?\nAnswer: elm\nExplanation: {long}")
    (question,) = reading.questions
    assert not question.instruction and question.explanation.endswith("…")
    assert "too long to show" in reading.warnings[0] and "shortened" in reading.warnings[1]


def test_pictures():
    reading = read(
        "1. Which? ![A leaf](data:image/png;base64,QUJD)\n- [x] elm\n- [ ] oak\n"
        "2. And this?\n\n![](img/a_b_c.png)\n\n- [x] elm\n- [ ] oak"
    )
    assert [*reading.pictures.values()] == [b"ABC"]
    assert reading.questions[0].text == "Which?"
    assert "img/a_b_c.png" in reading.skipped[0].reason


@pytest.mark.parametrize(
    "body",
    [
        "dog -> perro\ncat -> gato",
        "- dog = perro\n- cat = gato",
        "1. dog → perro\n2. cat → gato",
        "1. dog\n2. cat\nA. gato\nB. perro\nAnswer: 1-B, 2-A",
    ],
)
def test_matching(body):
    question = read_typed(f"Match the words.\n{body}").questions[0]
    matches = [question.options[at] for at in question.right]
    assert (question.text, question.prompts, matches) == (
        "Match the words.",
        ("dog", "cat"),
        ["perro", "gato"],
    )


@pytest.mark.parametrize("key", ["C, A, B", "c → a → b", "CAB", "C-A-B", "egg, larva, moth"])
def test_ordering(key):
    (question,) = read(f"Put these in order.\nA) larva\nB) moth\nC) egg\nAnswer: {key}").questions
    assert (question.arranged, question.right) == (True, (2, 0, 1))


@pytest.mark.parametrize(
    "text",
    [
        "Well, who knows?\nIf so, why not?\n",
        "Which tree?\n* oak\n* elm\n* ash",
        "1. Which tree?\na) oak\nb) elm\nAnswer: ______",
        "1. Why rust?\nExplain your answer.\n2. Why rain? (2 marks)\n"
        "3. Why snow? Give two reasons.",
        "Which pair is matched?\nA) dog -> gato\nB) cat -> gato",
        "1. Ice floats. True / False\n2. Is lead heavy? True or False",
        "1. Which?\n- **oak**\n- **elm**",
    ],
)
def test_questions_with_no_keys_are_refused_as_that(text):
    assert "no answer key" in refusal(text)


@pytest.mark.parametrize(
    "text",
    [
        "# Shopping\n\n- [x] milk\n- [ ] eggs\n",
        "# Notes\n\n## Cells\n\n- **Small** things\n- Alive\n\n## Steps\n\n1. Look\n2. Draw\n",
        "Dear all,\nCan you come? The bus leaves at nine.\nBring a coat.\nThank you.",
    ],
)
def test_notes_are_not_a_quiz(text):
    assert read_typed(text) is None


def test_a_deck_with_some_questions_is_still_a_deck():
    deck = "Which tree? - elm\ncod - a fish\nWhich ore? - tin"
    assert outline(deck) == ["Which tree? = elm", "cod = a fish", "Which ore? = tin"]


def test_more_cells_are_not_an_answer():
    assert "header row" in refusal("Which tree?|oak|elm|B\nWhich fish?|cod|eel|A")


def test_too_many_lines():
    with pytest.raises(BadInput, match="over 100,000 lines"):
        read_typed("a\n" * (MOST_LINES + 1))


def test_damaged_text_gives_a_reading_or_a_refusal():
    rng = random.Random(3)
    pieces = [
        *"*`|?:\n\t#>_✓",
        "\n\n",
        "\nAnswers\n1. B",
        "\n```",
        "<details>",
        "\nHint:",
        "\n1.",
        "\n| 1 | b |",
    ]
    outcomes = set()
    for _ in range(150):
        text = rng.choice(LAYOUTS)
        for _ in range(rng.randint(1, 5)):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(pieces) + text[at + rng.choice([0, 1, 9]) :]
        try:
            reading = read_typed(text)
        except BadInput:
            reading = None
        outcomes.add(bool(reading and reading.questions))
    assert outcomes == {True, False}
