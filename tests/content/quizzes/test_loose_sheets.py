"""Sheets that were typed by hand, or written by a program that quotes in its own way."""

import random
from contextlib import suppress

import pytest

from escape.common.errors import BadInput
from tests.support.sheets import as_text, keys, read, refusal, skipped

HEADER = "Question,A,B,C,Answer\n"
PLAIN = "Which hums?,Ox,Bee,Cat,B\nWhich purrs?,Ox,Bee,Cat,C\n"
PLACES = (1, 3, 0, 2, 1, 1, 0, 3)
PETS = [
    (f"Which is pet {n}?", [f"{pet} {n}" for pet in ("ant", "bee", "cat", "dog")], at)
    for n, at in enumerate(PLACES)
]
RIGHT = {text: [options[at]] for text, options, at in PETS}


def first(text):
    question = read(text).questions[0]
    return question.text, question.options, question.right


@pytest.mark.parametrize(
    "row",
    [
        '"Who says "baa", then?",Ox,"Sheep, mostly",Cat,B',
        r'"Who says \"baa\", then?",Ox,"Sheep, mostly",Cat,B',
        '"""Who says """"baa"""", then?"",Ox,""Sheep, mostly"",Cat,B"',
    ],
)
def test_quotes_inside_quotes(row):
    expected = ('Who says "baa", then?', ("Ox", "Sheep, mostly", "Cat"), (1,))
    assert first(f"{HEADER}{row}\n{PLAIN}") == expected


def test_a_question_that_opens_with_a_quotation_swallows_no_option():
    row = '"Baa" is said by what?,Ox,"Sheep, mostly",Cat,B\n'
    assert first(HEADER + row) == ('"Baa" is said by what?', ("Ox", "Sheep, mostly", "Cat"), (1,))


@pytest.mark.parametrize("mark", ["'", '"""'])
def test_other_quotes_round_every_cell_are_dropped(mark):
    cells = (f"{mark}{text}{mark}" for text in ("If it's wet, what?", "Mud", "Dust, dry", "Ice"))
    expected = ("If it's wet, what?", ("Mud", "Dust, dry", "Ice"), (0,))
    assert first(f"{HEADER}{','.join(cells)},A\n") == expected


def test_quotes_round_strings_in_code_stay():
    assert first(f"{HEADER}What is str(1)?,'1',1,'one',A\n")[1] == ("'1'", "1", "'one'")


@pytest.mark.parametrize(
    "cell", ['["Ox", "Bee", "Cat"]', "Ox$Bee$Cat", "Ox~Bee~Cat", "a : Ox | b : Bee | c : Cat"]
)
def test_lists_of_options(cell):
    text = f"Question,Answers,Answer\nWhich hums?,{cell},2\nWhich purrs?,{cell},3\n"
    assert keys(text) == {"Which hums?": ["Bee"], "Which purrs?": ["Cat"]}


@pytest.mark.parametrize(
    ("row", "text", "options"),
    [
        ("If wet, what hops?,Ox,Frog,Cat,B", "If wet, what hops?", ("Ox", "Frog", "Cat")),
        ("Which hops?,Ox, mostly,Frog,Cat,B", "Which hops?", ("Ox, mostly", "Frog", "Cat")),
        ("Which adds?,f(1,2),add(1,2),[3],B", "Which adds?", ("f(1,2)", "add(1,2)", "[3]")),
    ],
)
def test_a_row_with_as_many_cuts_as_extra_cells_is_joined_up(row, text, options):
    assert first(f"{HEADER}{row}\n{PLAIN}") == (text, options, (1,))
    assert "outside quotation marks" in read(f"{HEADER}{row}\n{PLAIN}").warnings[0]


@pytest.mark.parametrize(
    "row", ["How far?,1,000, 20,30,B", "Which?,Ox, Frog, Cat,Bee,B", "Pick one,Who?,Ox,big,Cat,A"]
)
def test_a_row_with_other_cuts_is_skipped(row):
    assert "too many cells" in skipped(f"{HEADER}{row}\n{PLAIN}")["row 2"]


def test_a_lower_case_option_that_may_be_cut_is_never_passed_over():
    text = f"{HEADER}Which hops?,big, slow ox,frog,B\n{PLAIN}"
    assert "may have cut an option" in read(text).warnings[0]
    assert "cut an option" in skipped(f"{text}Is it wet?,Yes,No,,A\n")["row 2"]


@pytest.mark.parametrize(
    ("row", "separator"),
    [
        (lambda text, options, at: [text, *options, str(at)], ","),
        (lambda text, options, at: [text, "|".join(options), str(at + 1)], ","),
        (lambda text, options, at: [text, str(at + 1), *options, "easy"], ";"),
        (lambda text, options, at: [text, *options, "ABCD"[at]], "#"),
        (lambda text, options, at: [text, *options, options[at]], "::"),
        (lambda text, options, at: [text, "pets", options[at]], ","),
        (lambda text, options, at: [text, *(x + "*" * (x == options[at]) for x in options)], ","),
        (lambda text, all_, at: [text, "|".join(f"{x}%{x == all_[at]}" for x in all_)], ";"),
    ],
)
def test_rows_that_settle_their_own_layout(row, separator):
    assert keys("\n".join(separator.join(row(*pet)) for pet in PETS)) == RIGHT


def test_with_no_header_true_and_false_are_keys_only_when_nothing_else_is():
    rows = [["Pets", f"Pet {n} has fur.", str(n % 2 == 0)] for n in range(6)]
    assert [*keys(as_text(rows)).values()] == [["True"], ["False"]] * 3
    assert refusal(as_text([[*row, f"fur {n}"] for n, row in enumerate(rows)]))


def test_a_reason_beside_a_short_key_is_not_the_answer():
    assert refusal(as_text([[text, "yes", options[at]] for text, options, at in PETS]))


def test_options_with_no_header_and_no_key_are_refused_as_that():
    said = refusal(as_text([[text, *options] for text, options, _ in PETS]))
    assert "nothing says which option in columns B, C, D and E is right" in said


def test_a_heading_that_may_be_the_key_is_named():
    assert "If column “Pupil answer” is the key" in refusal("Question,Pupil answer,Day\nWho?,Al,1")


@pytest.mark.parametrize(
    "header",
    [
        "Pytanie,Odpowiedź A,Odpowiedź B,Odpowiedź C,Poprawna odpowiedź",
        "Вопрос,Вариант 1,Вариант 2,Вариант 3,Правильный ответ",
        "Soru,Seçenek A,Seçenek B,Seçenek C,Doğru cevap",
        "Soal,Pilihan A,Pilihan B,Pilihan C,Kunci jawaban",
        "Câu hỏi,Đáp án A,Đáp án B,Đáp án C,Đáp án đúng",
        "题目,选项A,选项B,选项C,正确答案",
        "問題,選択肢1,選択肢2,選択肢3,正解",
        "문제,보기1,보기2,보기3,정답",
        "Qestion,Choise1,Choise2,Choise3,Correct_Awnser",
    ],
)
def test_more_headers(header):
    assert keys(f"{header}\nWhich hums?,Ox,Cat,Bee,3") == {"Which hums?": ["Bee"]}


def test_a_list_is_not_the_answer_when_another_column_picks_from_it():
    rows = [[text, ";".join(options), options[at]] for text, options, at in PETS]
    assert keys(as_text([["Question", "Answers", "Winner"], *rows])) == RIGHT


def test_a_column_of_code_is_shown_and_one_of_references_is_not():
    text = "Question,Code,Answer\nWhat is printed?,{},2\n"
    assert read(text.format("print(1 + 1)")).questions[0].instruction == "print(1 + 1)"
    assert not read(text.format("PY-7")).questions[0].instruction


def test_keys_may_be_in_one_column_for_choices_and_another_for_typing():
    text = "Question,Options,Correct option,Correct answer\nHums?,ox|bee,2,\nMoos?,,,cow\n"
    assert keys(text) == {"Hums?": ["bee"], "Moos?": ["cow"]}


def test_flags_under_unknown_headings_mark_the_options_beside_them():
    header = ["Question", *(f"{word}{n}" for n in "1234" for word in ("Answer", "Ok"))]
    rows = [
        [text, *(cell for n, x in enumerate(options) for cell in (x, str(int(n == at))))]
        for text, options, at in PETS
    ]
    assert keys(as_text([header, *rows])) == RIGHT


def test_a_count_that_meets_its_like_is_no_key():
    rows = [[text, "1", "2", str(1 + at // 3), *options[:2], "1"] for text, options, at in PETS]
    assert refusal(as_text(rows))


def test_padding_is_neither_an_option_nor_a_picture():
    text = "Question,A,B,C,D,Answer,Image\nIs it wet?,Yes,No,N/A,N/A,A,--\nMinus?,+,*,/,-,D,\n"
    assert [q.options for q in read(text).questions] == [("Yes", "No"), ("+", "*", "/", "-")]


def test_a_key_may_repeat_its_options_heading():
    header = ["Question", "Correct", "alt1", "alt2", "alt3", "alt4"]
    rows = [[text, f"alt{at + 1}", *options] for text, options, at in PETS]
    assert keys(as_text([header, *rows])) == RIGHT
    assert refusal(as_text([header, *rows]).replace("?,alt", "?,pick"))


def test_one_broken_row_does_not_hide_that_keys_count_from_zero():
    rows = [[text, *options, str(at)] for text, options, at in PETS]
    text = as_text([["Question", *"ABCD", "Answer"], *rows, ["Odd?", *"wxyz", "see notes"]])
    assert (keys(text), [*skipped(text)]) == (RIGHT, ["row 10"])


@pytest.mark.parametrize("header", [[], [["Question", "Answers"]]])
def test_lists_of_options_with_no_key_are_not_answers(header):
    rows = [[text, "|".join(options)] for text, options, _ in PETS]
    assert "has no key" in refusal(as_text([*header, *rows]))


def test_terms_may_have_lettered_options_but_a_register_is_no_quiz():
    rows = [[f"pet{n}", *PETS[n % 8][1], "ABCD"[PLACES[n % 8]]] for n in range(12)]
    assert keys(as_text(rows))["pet1"] == ["dog 1"]
    assert refusal(as_text([[row[0], "70", "80", "65", "90", row[-1]] for row in rows]))


def test_stray_marks_raise_nothing_unforeseen():
    rng = random.Random(0)
    for _ in range(100):
        text = [*rng.choice([HEADER, ""]) + PLAIN * 2]
        for mark in rng.choices("\"\"'',, \\[]()#\n", k=8):
            text.insert(rng.randrange(len(text)), mark)
        with suppress(BadInput):
            assert read("".join(text)).questions
