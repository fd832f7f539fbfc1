"""Layouts that public quiz files have, beyond the plain ones."""

import pytest

from tests.support.sheets import keys, read, refusal

ASKED = [("Which tree?", ("oak", "elm", "ash"), 1), ("A fish is the", ("owl", "hen", "cod"), 2)]
ASKED.append(("Which bird?", ("jay", "eel", "ray"), 0))
TREE = "1. Which tree?\nA) oak\nB) elm\nC) ash\n"


def laid_out(stem, option, right, tail):
    lines = []
    for number, (text, options, key) in enumerate(ASKED, 1):
        said = {"n": number, "q": text, "K": "ABC"[key], "N": key + 1, "t": options[key]}
        lines.append(stem.format(**said))
        for at, words in enumerate(options):
            layout = right if right and at == key else option
            lines.append(layout.format(o=words, i=at + 1, z=at, L="ABC"[at], C="абв"[at]))
        lines.append(tail.format(**said, c="абв"[key]) + "\n")
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("stem", "option", "right", "tail"),
    [
        ("@mc {n}) {q}", "{L}) {o}", "", "= {K}"),
        ("{n}. **Question:** {q}", "{L}) {o}", "", "→ {K}"),
        ("**Question {n}**\n{n}. {q}", "{L}. {o}", "", "Option {K} is correct."),
        ("{n}ª) {q}", "{L}) {o}", "", "Resposta correta é a letra {K}"),
        ("{n}/ {q}", "{L}/ {o}", "", "R - {K}"),
        ("{n}、{q}", "{L}、{o}", "", "答案：{K}。"),
        ("Вопрос {n}. {q}", "{C}) {o}", "", "Ответ: {c}"),
        ("{n}. {q}", "{C}. {o}", "", "Ответ: {c}"),
        ("{n}. {q}", "{L}. {o}", "${L}. {o}", ""),
        ("{n}. {q}", "○ {o}", "● {o}", ""),
        ("{n}. {q}", "{L}) {o}", "", "\n*{K}) {t}"),
        ("{n}. {q}", "{L}) {o}", "", "Answer: ||{K}||"),
        ("{n}. {q}", "{L}) {o}", "", "Answer: {K}\nSolution: (B) is ruled in or out by its shape."),
        ("{n}. {q}", "{L}) {o}", "", "Answer: {K}\nSolution: P(x) = 1"),
        ("{n}. {q}", "{L}) {o}", "", "    Working:\n    * First this.\n    * Answer: {K}"),
        ("{n}) {q}\n1 point", "{o}", "", "Score: 1\nAccepted Answers:\n{t}"),
        ("Q{n}. {q}", "{i}. {o}", "", "Answer: {K}"),
        ("Q{n}. {q}", "option {z}: {o}", "", "Answer: {t}"),
        ("question: {q}", "option_{L}: {o}", "", "correct_answer: {K}"),
        ("Q: {q}", "Answer {i}: {o}", "", "Correct answer: {N}"),
        ("**{n}. {q}**", "- {o}", "", "\n> {t}"),
        ("### {q}", "1. [ ] {o}", "1. [x] {o}", ""),
        ("### {q}", "-[ ] {o}", "-[x] {o}", ""),
        ("### {q}", "[( )] {o}", "[(X)] {o}", ""),
        ("### {q}", "- :x: {o}", "- :white_check_mark: {o}", ""),
        ("### {q}", "- {o}", '- <span style="color:green">{o}</span>', ""),
        ("### {q}", "- [ ] {o}\n\n> No.\n", "- [x] {o}\n\n> Yes.\n", ""),
        ("### {q}\n```", "{L}) {o}", "", "```\n**Answer: {K}**"),
        ("### {n}\n\nAnswer: {K}\n\n{q}", "{L}) {o}", "", ""),
        ("## {q}", "- {L}) {o}", "", "<!-- Answer: {K} -->"),
        ("## {q}\n<ul>", "<li>{o}</li>", "", "</ul>\n\nAnswer: {t}"),
        ("## {q}", "- {i}: {o}", "", "\n<details><summary>Answer</summary>{N}</details>"),
        ("## {q}", "- [ ] {o}", "", "<details><summary>Answer</summary>\n\n- [x] {t}\n</details>"),
        ("## Q{n}\n{q}\n### Options", "{i}. {o}", "", "### Answer\n{N}. {t}"),
        ("## {n}. {q}", "- {L}. {o}", "", "\n??? success\n    **{K}. {t}**"),
        ('## {n}. {q}\n<div class="upper-alpha">', "{i}. {o}", "", "</div>\nAnswer: {K}"),
        ("> [!question] {q}", "> - {L}) {o}", "", "\n> [!tip]- Show answer\n> **{K}**"),
        ("<details><summary>Q{n}. {q}</summary>", "- [ ] {o}", "- [x] {o}", "</details>"),
        ("{q}", "- {o}", "", "Answer: {t}\nSo the book says."),
        ("{n}. {q}", "{L}) ( ) {o}", "{L}) (x) {o}", ""),
        ("{n}. {q}", "{L}) {o} – ❌ Not so.", "{L}) {o} – ✅ Just so.", ""),
        ("{n}. {q}", "{L}) {o}", "{L}) {o} (Correct! It is.)", ""),
        ("{n}. {q}", "{L}) {o}\nIncorrect. No.", "{L}) {o}\nCorrect. Yes.", "Answer: {K}"),
        ("{n}. {q}", "- ~~{o}~~", "- **{o}**", ""),
        ("{n}. {q}", "- [ ] {o}", "- [x] {o}\n\nCorrect\nWell done.", ""),
        ("{n}. {q}", "{L}) {o}", "", "Answer to Question {n}: {K}"),
        ("{n}. {q}", "{L}) {o}", "", "Explanation: The correct answer is {K}. It just is."),
        ("{n}. {q}", "{L}) {o}", "", "Answer:\n- {K}) {t}"),
        ("## {q}", "{i}. {o}", "", "\nNote:\n* Correct answer: {K}"),
        ("### {n}. {q}", "{i}. {o}", "", "\n<details><summary>Show</summary>\nAnswer: {N}. {t}"),
        ("### {n}. {q}", "{i}. {L}) {o}", "", "**Answer: {K}**\\"),
        ("## {q}\n\n| Option | Text |\n|---|---|", "| {L} | {o} |", "", "\nAnswer: {K}"),
        ("## {q}", "{L}) {o}", "{L}) **{o}**", "Solution: Think of where each of them lives."),
        ("Pregunta {n}\nIncorrecta\nSe puntúa 0,00 sobre 1,00\n{q}", "{o}", "", "Respuesta: '{t}'"),
    ],
)
def test_layouts(stem, option, right, tail):
    reading = read(laid_out(stem, option, right, tail))
    found = [(one.text, one.options, *one.right) for one in reading.questions]
    assert (found, reading.skipped) == (ASKED, [])


@pytest.mark.parametrize(
    "lines",
    ["Options: elm; oak; ash\nAnswer: elm", "Answer: elm\nWrong answer: oak\nWrong answer: ash"],
)
def test_options_under_one_label(lines):
    (question,) = read(f"Question: Which tree?\n{lines}").questions
    assert (question.options, question.right) == (("elm", "oak", "ash"), (0,))


def test_braces_in_markdown_are_not_gift():
    text = "## 1. Which is a set?\n\n- A: {1}\n- B: [1]\n\n<details>\n\nAnswer: A\n</details>"
    assert keys(text) == {"Which is a set?": ["{1}"]}


def test_a_gift_title_ends_the_text_above_it():
    assert keys("::a::Look up.\n::b::Is it blue? {=yes ~no}") == {"Is it blue?": ["yes"]}


def test_typed_keys_lose_their_reasons():
    text = "1. Owls fly.\n2. Eels fly.\n3. How many wings?\n4. And legs?\n\nAnswers\n"
    text += "1. T - They have wings.\n2. F - They swim.\n3. Two, because it is a bird.\n4. $2$."
    assert [*keys(text).values()] == [["True"], ["False"], ["Two"], ["2"]]


def test_starred_answers_to_type():
    text = "1. Which tree?\na) oak\n*b) elm\n\n2. Which fish?\n* cod\n* codfish"
    assert read(text).questions[1].accepted == ("cod", "codfish")


def test_a_numbered_heading_ends_a_list_of_answers():
    text = f"{TREE}\n2. Which fish?\nA) cod\nB) owl\n\nAnswers: 1-B, 2-A\n\n## 9. Further reading"
    assert keys(text) == {"Which tree?": ["elm"], "Which fish?": ["cod"]}


def test_initials_are_no_options():
    text = "А. Б. Иванов жил где?\nA) г. Тула\nB) г. Омск\nANSWER: B"
    assert keys(text) == {"А. Б. Иванов жил где?": ["г. Омск"]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Q1. Which tree?\noption 0: oak\noption 1: elm", "no answer key"),
        ("1. Which tree?\noak\nCorrect\nelm\n\n2. Which fish?\ncod\nCorrect\nowl", "no answer key"),
        ("x\nWhich tree?\noak\nelm\nash\nx\nWhich fish?\ncod\nowl\nhen\njay", "no answer key"),
        ("1. Which tree?\nAnswer: Option B", "is a letter"),
        ("1. Which tree?\nAnswer: c. Elm", "is a letter"),
        ("1. Which tree?\nա) oak\nբ) elm\nAnswer: բ", "is a letter"),
        ("1. Which tree?\nAnswer: Answers will vary.", "in place of an answer"),
        ("Q: How far?\nA: far = speed * time\n   far = 6", "several lines"),
        ("1. Solve 2x = 4.\nSolution: Halve each side of it.\nThat leaves 2.", "an explanation"),
        ("1. How far?\n2. Why?\n\nAnswers\n1. Use this rule:\n   $$\n2. TODO", "an explanation"),
        ("Q: Which?\n1. oak\n2. elm\nAnswer: 1\nQ: And?\n1. cod\n2. owl\nAnswer: 0", "from 0"),
        ("1. Which tree?\n- [x] cod ❌\n- [ ] elm ✅", "disagree"),
        (f"{TREE}Answer: A (wrong, it should be B)", "corrected"),
        (f"{TREE}Answer: A) no B) yes C) no", "goes through"),
        ("1. Which reads it?\na) *p\nb) &p\nc) int *p", "part of it"),
        (f"{TREE}Pick: b", "Line 5, “Pick: b”, was not taken"),
        ("1. Which tree?\na) cod\nb) elm (Sure)", "Line 3, “elm (Sure)”, was not taken"),
        ("1. Which tree?\n- oak\n2. Fish?\n- cod\n- owl\n3. Bird?\n- jay\n- eel", "no answer key"),
        ("% A quiz\n\\documentclass{exam}\nWhich?{\\bf oak}", "LaTeX document"),
        ("::a::Which tree? \\emph{oak}", "braces that hold no answers"),
        ("1. Which tree?\nAnswer: D) All of them", "is a letter"),
        ("1. What is half?\nAnswer: $\\frac12$", "LaTeX"),
        ("Q1. Which point?\n1. Point B\n2. Point C\nAnswer: B", "not one option's"),
        (f"{TREE}Answer:\nA) oak: too short\nB) elm: tall\nC) ash: too thin", "every option"),
        (f"{TREE}Answer:\nB) elm: tall\nC) ash: wrong", "another's words"),
    ],
)
def test_no_key_is_guessed(text, cause):
    assert cause in refusal(text)


TWO = "1. Which tree?\na) cod\nb) elm\n2. Which fish?\na) eel\nb) oak\n\n"


@pytest.mark.parametrize(
    "text",
    [
        f"{TWO}For the teacher only\n1-b\n2-a",
        f"{TWO}Answer 1: b\nAnswer 2: a",
        f"{TWO}## Check yourself\n1. **Correct answer: b**\n\n   So it is.\n2. Correct answer: a",
        f"{TWO}Answers\n1. Which tree?\n   - b) elm\n2. Which fish?\n   - a) eel",
        f"{TWO}## Answers\n### Question 1 (2 marks)\n\nb\n\n### Question 2 (2 marks)\n\na",
        f"## Steps\n1. Open it.\n2. Shut it.\n3. Done.\n## Quiz\n{TWO}## Answers\n1. b\n2. a",
        "1. Which tree?\nα) cod\nβ) elm\nΑπάντηση: β\n2. Which fish?\nα) eel\nβ) oak\nΑπάντηση: α",
        "Q: Which tree?\n> A: elm\n\nQ: Which fish?\n> A: eel",
        "Q - Which tree?\nA - elm\n\nQ - Which fish?\nA - eel",
    ],
)
def test_other_places_for_keys(text):
    assert keys(text) == {"Which tree?": ["elm"], "Which fish?": ["eel"]}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Q: Why?\nA: It is how they all\nkeep warm", {"Why?": ["It is how they all keep warm"]}),
        ("Q: Which?\nA: Elm — it is by far the tallest", {"Which?": ["Elm"]}),
        ("Q: Is it?\nA: No. It is far too small.", {"Is it?": ["No"]}),
        ("Q: An elm?\nA: Elm — a tree of the north", {"An elm?": ["Elm — a tree of the north"]}),
        (f"{TREE}Answer: Both A and C", {"Which tree?": ["oak", "ash"]}),
        ("1. 树是（ B ）。\nA. 鱼\nB. 榆", {"树是（ ）。": ["榆"]}),
        ("1. Owls fly. T\n2. ( F ) Eels fly.", {"Owls fly.": ["True"], "Eels fly.": ["False"]}),
        (
            "1. Halve:\na) 8\nb) 6\nAnswer: a) four b) three",
            {"Halve:\n8": ["four"], "Halve:\n6": ["three"]},
        ),
        (
            "7. Rules:\n1. Owls fly\nat night\n2. Eels swim\na) True*\nb) False",
            {"Rules:\n1. Owls fly\nat night\n2. Eels swim": ["True"]},
        ),
        ("Q: Is $A^{T}$ square?\nA: Always", {"Is $A^{T}$ square?": ["Always"]}),
        ("1. Which?\n*a) x\nb) y\n\n2. Half of 8?\n= 4", {"Which?": ["x"], "Half of 8?": ["4"]}),
    ],
)
def test_where_a_key_starts_and_ends(text, expected):
    assert keys(text) == expected


def test_a_remark_after_a_tick_is_kept():
    (question,) = read("1. Which tree?\nA) cod\nB) elm ✅ It has leaves.").questions
    assert question.explanation == "elm: It has leaves."


def test_feedback_for_a_wrong_true_or_false_is_named():
    assert "wrong answers" in read("Owls fly. {T#They do.}").warnings[0]
