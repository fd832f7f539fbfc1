"""Layouts that people make up for their own quizzes, in sheets and in typed text."""

import random

import pytest

from escape.common.errors import BadInput
from escape.content.quizzes.model import ReadAs, UnclearSheet
from escape.content.quizzes.read import read_quiz
from tests.support.documents import document, outline, paragraph, run
from tests.support.sheets import as_text, keys, read, refusal

# Each question, its options, and the index of the right one.
BANK = [
    ("Which tree has acorns?", ("elm", "oak", "ash", "yew"), 1),
    ("Which fish is long?", ("cod", "ray", "eel", "dab"), 2),
    ("Which bird hoots?", ("emu", "owl", "jay", "tit"), 1),
    ("Which metal rusts?", ("gold", "lead", "iron", "zinc"), 2),
    ("Which fruit is sour?", ("pear", "lime", "date", "plum"), 1),
]
RIGHT = {text: [options[at]] for text, options, at in BANK}
HEADER = ["Question", "A", "B", "C", "D", "Answer"]


def said(source):
    return " ".join(read(source).warnings)


def explained(shift, rows=BANK):
    body = [[text, *options, at + shift, f"It is the {options[at]}."] for text, options, at in rows]
    return as_text([[*HEADER, "Explanation"], *body])


@pytest.mark.parametrize("shift", [0, 1])
def test_explanations_show_where_keys_with_no_zero_count_from(shift):
    assert keys(explained(shift)) == RIGHT
    assert ("count from 0" in said(explained(shift))) == (shift == 0)


def test_a_few_explanations_of_the_next_option_are_only_a_doubt():
    assert "may count from 0 or from 1" in refusal(explained(0, BANK[:3]))


@pytest.mark.parametrize(
    ("heading", "numbers", "told", "right", "assumed"),
    [
        ("Answer", "123", "", "wxy", ["1"]),
        ("correct_answer", "21", "", "xw", ["1"]),
        ("correct_answer", "21", "0", "yx", ["0"]),
        ("Answer index", "21", "1", "xw", ["1"]),
        ("Answer", "01", "0", "wx", ["0"]),
        ("Answer", "01", "1", "w", ["1"]),
        ("Answer", "2A", "0", "yw", ["0"]),
        ("Answer", "14", "", "wz", []),
        ("Answer", "14", "0", "wz", []),
        ("Answer (1-4)", "12", "", "wx", []),
    ],
)
def test_the_teacher_is_asked_where_keys_count_from(heading, numbers, told, right, assumed):
    rows = [[f"Which is number {n}?", *"wxyz", key] for n, key in enumerate(numbers)]
    text = as_text([["Question", *"ABCD", heading], *rows])
    reading = read_quiz(text.encode(), ReadAs(count_from=told))
    assert "".join(q.options[q.right[0]] for q in reading.questions) == right
    assert [doubt.assumed for doubt in reading.doubts] == assumed


def test_numbers_that_are_their_options_text_raise_no_doubt_about_counting():
    reading = read("question,a,b,c,d,answer\nHalf of 4?,2,8,6,9,2\nA third of 21?,5,7,1,6,7")
    assert ([q.right for q in reading.questions], reading.doubts) == ([(0,), (1,)], [])


def test_zeros_and_ones_among_four_options_count_from_zero():
    rows = [[text, *options, n % 2] for n, (text, options, _) in enumerate(BANK)]
    assert [*keys(as_text([HEADER, *rows])).values()] == [[row[1 + row[-1]]] for row in rows]


def test_a_row_for_each_option_may_have_points_for_a_flag():
    rows = [
        [text, option, 100 if place == at else -25]
        for text, options, at in BANK
        for place, option in enumerate(options)
    ]
    source = as_text([["Question", "Answer", "Fraction"], *rows])
    assert outline(source)[0] == "Which tree has acorns? | elm | *oak | ash | yew"
    assert keys(source) == RIGHT


def test_points_beside_a_repeated_question_are_not_flags():
    source = "Question,Answer,Points\nName it.,oak,1\nName it.,elm,2\nName it.,ash,1"
    assert outline(source) == ["Name it. = oak", "Name it. = elm", "Name it. = ash"]


def test_repeated_rows_do_not_hide_that_the_options_are_the_wrong_ones():
    rows = [
        [text, *(x for x in options if x != options[at]), options[at]] for text, options, at in BANK
    ]
    assert keys(as_text([["Question", *"ABC", "Answer"], *rows[:3] * 3])).items() <= RIGHT.items()


def test_an_open_question_may_have_a_small_number_as_its_answer():
    source = "Type,Question,Options,Answer\nmc,Tree?,elm|oak|cod,2\nopen,Legs of a hen?,,2"
    assert outline(source) == ["Tree? | elm | *oak | cod", "Legs of a hen? = 2"]


def test_with_no_header_two_rows_that_repeat_an_option_are_enough():
    rows = [[text, *options, options[at]] for text, options, at in BANK[:2]]
    assert [*keys(as_text(rows, "|")).values()] == [["oak"], ["eel"]]


def test_with_no_header_the_last_letter_need_not_be_used():
    assert keys(as_text([[text, *options, "abcd"[at]] for text, options, at in BANK])) == RIGHT


def test_with_no_header_a_topic_is_not_an_option():
    rows = [[text, "life", *options[:3], "abc"[at]] for text, options, at in BANK]
    assert keys(as_text(rows)) == RIGHT
    assert {len(question.options) for question in read(as_text(rows)).questions} == {3}


def test_a_first_question_with_numbers_for_options_is_no_header():
    rows = [[text, *options[:3], "ABC"[at]] for text, options, at in BANK]
    source = as_text([["What is six times six?", 25, 49, 36, "C"], *rows])
    assert keys(source) == {"What is six times six?": ["36"]} | RIGHT


@pytest.mark.parametrize(
    ("rows", "roles"),
    [
        ([[text, *options, at + 1] for text, options, at in BANK], "question option answer"),
        (
            [[text, ":::".join(options), at + 1] for text, options, at in BANK],
            "question option answer",
        ),
        ([[text, "nature", options[at]] for text, options, at in BANK], "question topic answer"),
    ],
)
def test_an_unproved_layout_is_offered_and_then_read(rows, roles):
    with pytest.raises(UnclearSheet) as caught:
        read(as_text(rows))
    offered = tuple(column.role for column in caught.value.columns)
    assert " ".join(dict.fromkeys(offered)) == roles
    questions = read_quiz(as_text(rows).encode(), ReadAs(columns=offered)).questions
    assert {q.text: [*q.accepted] or [q.options[q.right[0]]] for q in questions} == RIGHT


def test_a_type_in_every_row_is_no_heading():
    rows = [["MCQ", 1, text, ":::".join(options), options[at]] for text, options, at in BANK]
    assert keys(as_text(rows, "|")) == RIGHT


@pytest.mark.parametrize(
    "source",
    [
        "".join(f"{text}#life>{o[at]}||{o[0]}|{o[3]}\n" for text, o, at in BANK),
        "".join(f'"{text} (1)",""{o[0]}"; {o[1]};" {o[2]}"",""{at};\n' for text, o, at in BANK),
    ],
)
def test_the_rest_of_a_record_is_not_an_answer_to_type(source):
    with pytest.raises(BadInput):
        read(source)


def in_lines(lines_of, between="\n"):
    return between.join("\n".join(lines_of(*row)) for row in BANK)


LETTER_FIRST = in_lines(lambda text, options, at: [text, "ABCD"[at], *options])


@pytest.mark.parametrize(
    "source",
    [
        LETTER_FIRST,
        f"Nature\n{LETTER_FIRST}",
        in_lines(lambda text, options, at: [text, *options, options[at]]),
    ],
)
def test_a_line_for_each_cell(source):
    assert keys(source) == RIGHT
    assert "Every 6 lines" in said(source)


LETTER_LAST = in_lines(lambda text, options, at: [text, *options, "ABCD"[at]])


@pytest.mark.parametrize(
    "source",
    [
        LETTER_LAST,
        f"Nature\n{LETTER_LAST}",
        in_lines(lambda text, options, at: [text, *options, "abcd"[at]], "\n\n"),
        in_lines(lambda text, options, at: [f"#Q {text}", *options, f"#A {at + 1}"]),
        in_lines(lambda text, options, at: [f";P;{text}", *options, f";R;{at + 1}", "50"]),
    ],
)
def test_a_key_alone_on_its_line_ends_a_question(source):
    assert keys(source) == RIGHT


def test_a_question_that_ends_in_its_key_may_have_two_options():
    assert keys(f"{LETTER_LAST}\nIs ice hot?\nYes\nNo\nB") == RIGHT | {"Is ice hot?": ["No"]}


def test_a_last_option_that_is_a_letter_is_no_key():
    assert "no answer key" in refusal(
        "Which is oldest?\nGo\nJava\nLua\nC\nAnd next?\nGo\nC\nLua\nD"
    )


@pytest.mark.parametrize(
    ("header", "row", "key"),
    [
        ("en,es,correctSentence,sentenceTranslation", "dog,perro,I see a dog,Veo uno", ["perro"]),
        ("Front,Back,Correct,Incorrect", "dog,perro,3,1", ["perro"]),
        ("Key,English,Spanish", "k1,dog,perro", ["perro"]),
        ("English,Spanish,Definition", "dog,perro,a pet", ["perro"]),
        ("Word,Translation,Synonyms", "dog,perro,hound", ["perro"]),
        ("Term,Also accept,Definition", "dog,can,perro", ["perro", "can"]),
        ("Question,Student answer,Answer", "dog,gato,perro", ["perro"]),
        ("Sentence,Translation,Correct word", "dog,a pet,perro", ["perro"]),
    ],
)
def test_a_loose_heading_does_not_take_the_key_from_a_cards_back(header, row, key):
    assert keys(f"{header}\n{row}") == {"dog": key}


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("Term,Definition,Correct\ndog,gato,no\ncat,gato,yes", "More than one column"),
        ("English,Spanish,Correct\ndog,gato,perro", "More than one column"),
        ("Question,Description,Place\nWhere is it?,A hard one,Rome", "no column is headed Answer"),
        (
            "Map,Question,Goal,More\n"
            + "".join(f"Land,{q},{o[at]},It is {o[at]} as anyone knows\n" for q, o, at in BANK),
            "If column “Goal” is the key",
        ),
        (
            "Question,A,B\nWhich hums?,bee (@),ox\nWhich moos?,bee,ox (@)",
            "“(@)”, which is not a mark",
        ),
        ("Which hums?\nbee (@@)|ox\nWhich moos?\nbee|ox (@@)|hen", "“(@@)” once"),
    ],
)
def test_a_refusal_names_what_may_be_the_key(source, cause):
    assert cause in refusal(source)


def test_a_row_of_totals_is_no_question():
    rows = [[text, *options, at + 1] for text, options, at in BANK]
    assert keys(as_text([HEADER, *rows, ["Total", *[""] * 4, 12]])) == RIGHT


@pytest.mark.parametrize("line", ["Why?\n", "1. Name it\n", "Why? So\n"])
def test_typed_questions_past_the_limit_are_refused_before_all_are_read(line, monkeypatch):
    monkeypatch.setattr("escape.content.quizzes.model.MOST_IN_A_FILE", 5)
    monkeypatch.delattr("escape.content.quizzes.written.gathering.mark_ticked")
    assert "over 5 questions" in refusal(line * 30)


def test_cards_with_one_tag_a_few_notes_and_repeats():
    cards = "dog,perro,pets,\ncat,gato,pets,not a lion\nfish,pez,pets,\n"
    assert keys(cards * 2) == {"dog": ["perro"], "cat": ["gato"], "fish": ["pez"]}


@pytest.mark.parametrize(("more", "right"), [("Elm;Fir;Oak", ["Oak"]), ("Elm; or fir;Oak", None)])
def test_a_longer_list_of_options_is_read_unless_it_looks_cut(more, right):
    source = f"Question,Options,Answer\nOne?,Ox;Ant,A\nTwo?,Ox;Ant,B\nThree?,{more},C"
    assert keys(source).get("Three?") == right


def test_a_prompt_is_parted_at_the_sign_that_the_questions_have():
    lines = [f"{text}:{options[at]}" for text, options, at in BANK]
    source = "\n".join(["Who hums?Bee", "The pet that barks:dog", *lines])
    assert keys(source) == {"Who hums?": ["Bee"], "The pet that barks": ["dog"]} | RIGHT


@pytest.mark.parametrize("source", [LETTER_FIRST, LETTER_LAST])
def test_a_line_too_few_or_too_many_never_moves_a_key(source):
    chance = random.Random(3)
    for _ in range(25):
        lines = source.split("\n")
        at = chance.randrange(len(lines))
        lines[at : at + 1] = chance.choice([[], [lines[at], "stray"]])
        try:
            found = keys("\n".join(lines))
        except BadInput:
            continue
        assert found.items() <= RIGHT.items()


def test_a_very_wide_table_is_offered_by_column():
    with pytest.raises(UnclearSheet) as caught:
        read(as_text([[f"w{row}y{column}" for column in range(30)] for row in range(9)]))
    assert len(caught.value.columns) == 30


def test_emphasis_in_a_cell_is_shown_or_named():
    source = (
        "Question,Answer\n<p>Mend: he <u>run</u></p>,runs\n<p>Underlined: a <u>cat</u></p>,noun"
    )
    assert [*keys(source)] == ["Mend: he run", "Underlined: a _cat_"]
    assert said(source) == "In row 2, underlining or highlighting is not shown."


def test_emphasis_in_word_is_shown_or_named():
    def underlined(before, words):
        return paragraph(before, run(words, '<w:u w:val="single"/>'))

    source = document(
        *(underlined("1. What is the underlined word in: the old ", "cat"), "Answer: noun"),
        *(underlined("2. What is the right form in: every day he ", "run"), "Answer: runs"),
        "3. Which underlined part is silent?",
        *(underlined("a) clim", "b"), underlined("b) gra", "b"), "Answer: a"),
    )
    assert outline(source) == [
        "What is the underlined word in: the old _cat_ = noun",
        "What is the right form in: every day he run = runs",
        "Which underlined part is silent? | *clim_b_ | gra_b_",
    ]
    assert said(source) == "Underlining or highlighting is not shown at paragraph 3."


def in_italics(rows):
    return document(
        *(
            block
            for number, (text, options, at) in enumerate(rows, 1)
            for block in (
                f"{number}. {text}",
                *(
                    paragraph(f"{'abcd'[place]}) ", run(option, "<w:i/>" if place == at else ""))
                    for place, option in enumerate(options)
                ),
            )
        )
    )


def test_italics_are_keys_only_if_they_are_a_habit():
    assert keys(in_italics(BANK)) == RIGHT
    assert "italic" in said(in_italics(BANK))
    for places in ([1, 2, None, None, None], [3] * 5):
        rows = [(text, options, at) for (text, options, _), at in zip(BANK, places, strict=True)]
        assert "no answer key" in refusal(in_italics(rows))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            "_B_ 1. Which tree?\na) cod\nb) elm\n___T___2. Owls fly.\n_F_ 3. Eels fly.\n"
            "__Lima__ 4. The capital of Peru.\n_____ 5. Which bird?\na) emu\nb) eel",
            [
                "Which tree? | cod | *elm",
                "Owls fly. | *True | False",
                "Eels fly. | True | *False",
                "The capital of Peru. = Lima",
            ],
        ),
        ("# Test\n_B_ 1. Which tree?\na) cod\nb) elm", ["Which tree? | cod | *elm"]),
        (
            "Who hoots? An owl\nName the capital of Peru: Lima\nWho purrs? A cat\n"
            "Name the capital of this country: Chile",
            ["Who hoots? = An owl", "Name the capital of Peru = Lima", "Who purrs? = A cat"],
        ),
        (
            "Owls\nswim\n**hoot**\n\nEels\n**swim**\nhoot\n\nCats\nswim\n**purr**",
            ["Owls | swim | *hoot", "Eels | *swim | hoot", "Cats | swim | *purr"],
        ),
        (
            "**Time:** 1 h\n**Form:** boxes to tick\n**Marks:** one, **none if it is wrong**\n\n"
            "1. Which tree?\n- [ ] cod\n- [x] elm",
            ["Which tree? | cod | *elm"],
        ),
        (
            "## Frst\n\nWhich one is a tree\n\nChoose one below.\n\n[ ] cod\n[x] elm",
            ["Which one is a tree\n\nChoose one below. | cod | *elm"],
        ),
        (
            "1. Which tree?\n... Think of leaves.\n+ Well done.\n- Try again.\na) cod\n*b) elm",
            ["Which tree? | cod | *elm"],
        ),
        (
            "1. Which adds?\nAnswers:\n- [ ] This\n```\na - b\n```\n- [x] That\n```\na + b\n```",
            ["Which adds? | This\na - b | *That\na + b"],
        ),
        ("1. Pohon?\nA. ikan\nB. jati\nJawaban B. jati", ["Pohon? | ikan | *jati"]),
        ("1. Дерево?\nA. кот\nB. дуб\nОтвет: B", ["Дерево? | кот | *дуб"]),
    ],
)
def test_typed_layouts(source, expected):
    assert outline(source) == expected


def test_numbered_topics_are_headings():
    source = (
        "Tema 1: Flora\n1. ¿Árbol?\na) pez\nb) olmo*\n\nTema 2: Fauna\n1. ¿Ave?\na) búho*\nb) pino"
    )
    assert [question.topic for question in read(source).questions] == [
        "Tema 1: Flora",
        "Tema 2: Fauna",
    ]


def test_a_margin_after_a_typed_number_is_its_tolerance():
    (question,) = read("1. What is a third of ten?\nAnswer: 3.33 +- 0.01").questions
    assert (question.accepted, question.tolerance) == (("3.33",), "0.01")
