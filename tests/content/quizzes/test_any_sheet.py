"""Sheets that follow no tool's template: their languages, their keys and their extra columns."""

import json
import random
from contextlib import suppress
from pathlib import Path

import pytest
from msgspec.structs import replace

from escape.common.errors import BadInput
from escape.content.quizzes.importing import as_json
from escape.content.quizzes.model import ReadAs, UnclearSheet
from escape.content.quizzes.pictures import picture_mark
from escape.content.quizzes.sheets.cells import SheetCell
from escape.content.quizzes.sheets.read import read_sheets
from escape.content.quizzes.sheets.text import split
from tests.support.tables import answers, reading_of, unclear

SAMPLES = Path(__file__).parent / "sheet_samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
PLANETS = [
    ("Which is largest?", "Mars", "Jupiter", "Venus", 1),
    ("Which is red?", "Mars", "Saturn", "Earth", 0),
    ("Which has rings?", "Venus", "Earth", "Saturn", 2),
    ("Which is ours?", "Earth", "Neptune", "Mercury", 0),
    ("Which is hottest?", "Uranus", "Venus", "Neptune", 1),
]
RIGHT = [[row[1 + row[4]]] for row in PLANETS]


def planets(header, key):
    """`key` makes a key cell from the right option's index and its text."""
    rows = (",".join((*row[:4], str(key(row[4], row[1 + row[4]])))) for row in PLANETS)
    return "\n".join((header, *rows))


def with_cells(text, cells, **fields):
    """A workbook's sheet, with other cells at some rows and columns."""
    sheet = replace(split(text, ","), separator="", **fields)
    for (row, column), cell in cells.items():
        sheet.rows[row].cells[column] = cell
    return [sheet]


@pytest.mark.parametrize("name", EXPECTED)
def test_samples_and_their_columns_given_back(name):
    text = (SAMPLES / name).read_text(encoding="utf-8-sig")
    reading = reading_of(text)
    parts = ("question", "options", "answers")
    assert [{x: entry[x] for x in parts} for entry in as_json(reading.questions)] == EXPECTED[name]
    roles = tuple(column.role for column in reading.columns)
    assert reading_of(text, columns=roles, header=reading.has_header).questions == reading.questions


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("QUESTIONTEXT,ANSWERA,ANSWERB,CORRECTANSWER", "en"),
        ("questionText,choice_01,choice_02,correct_option_ids", "en"),
        ("Texto de la pregunta,Opción A,Opción B,Respuesta correcta", "es"),
        ("Enunciado,Alternativa A,Alternativa B,Gabarito", "pt"),
        ("Questões,opcao1,opcao2,Opção certa", "pt"),
        ("Intitulé,Proposition 1,Proposition 2,Bonne(s) réponse(s)", "fr"),
        ("Fragetext,Antwortmöglichkeit 1,Antwortmoeglichkeit 2,RichtigeAntwort", "de"),
        ("Domande,Risposta A,Risposta B,Risposta esatta", "it"),
        ("Vraag,Antwoord 1,Antwoord 2,Juiste antwoord", "nl"),
    ],
)
def test_headers(header, language):
    reading = reading_of(f"{header}\nLargest?,Mars,Jupiter,2")
    assert (answers(reading), reading.language, reading.warnings) == ([["Jupiter"]], language, [])


@pytest.mark.parametrize(
    ("key", "right"),
    [
        *((key, "x") for key in ("Opción B", "reponseB", "option_b", "Antwort 2", "Letra B")),
        *((key, "wy") for key in ("A y C", "A e C", "1 und 3", "['A', 'C']", "['w', 'y']", "AC")),
    ],
)
def test_keys_in_other_words(key, right):
    text = f"Question;A;B;C;D;E;Key\nQ?;w;x;y;z;v;{key}\nP?;w;x;y;z;v;A"
    assert answers(reading_of(text))[0] == [*right]


@pytest.mark.parametrize(
    "cell",
    [
        *("Oslo|Rome, Lazio|Bern", "Oslo; Rome, Lazio; Bern", "Oslo\nRome, Lazio\nBern"),
        *("a) Oslo b) Rome, Lazio c) Bern", "A. Oslo, B. Rome, Lazio, C. Bern"),
        *("a-> Oslo || b-> Rome, Lazio || c-> Bern", "Oslo,Rome, Lazio,Bern"),
        *('["Oslo", "Rome, Lazio", "Bern"]', "{'A': 'Oslo', 'B': 'Rome, Lazio', 'C': 'Bern'}"),
    ],
)
@pytest.mark.parametrize("heading", ["Options", "Answers", "Pick from"])
def test_options_in_one_cell(cell, heading):
    quoted = cell.replace('"', '""')
    (question,) = reading_of(f'Question,{heading},Correct\nItaly?,"{quoted}",B').questions
    assert (question.options, question.right) == (("Oslo", "Rome, Lazio", "Bern"), (1,))


@pytest.mark.parametrize("cell", ["a, b, c, d", "A. Vitamin B. B. Iron C. Zinc"])
def test_a_list_that_may_be_cut_wrongly_gives_no_key(cell):
    reading = reading_of(f"Question;Options;Key\nQ?;x, y, z;B\nP?;x, y, z;A\nR?;{cell};B")
    assert (answers(reading), reading.skipped[0].where) == ([["y"], ["x"]], "row 4")


@pytest.mark.parametrize(
    "text",
    [
        "Question,A,B,C,Points A,Points B,Points C\nQ?,x,y,z,-1,100%,50",
        "Question,Answer 1,Correct?,Answer 2,Correct?,Answer 3,Correct?\nQ?,x,no,y,yes,z,",
        "Frage,A,B,C,A richtig,B richtig,C richtig\nQ?,x,y,z,,x,",
        "Question,A,B,C\nQ?,x,*y,z",
        "Question,Options\nQ?,x|y (correct)|z",
        "Question,Answer 1 (correct),Answer 2,Answer 3\nQ?,y,x,z",
        "question,correct_answer,incorrect_answers\nQ?,y,\"['x', 'z']\"",
        "Question,Answer,Is correct\nQ?,x,0\nQ?,y,1\n,z,",
        "Question,Options,,,Answer\nQ?,x,y,z,B",
        "Question,A,B,C,Answer,Solution\nQ?,x,y,z,B,It is plain.",
        "Question|A|B|C|Answer\nQ?|x|y|z|B",
        "# Quiz\n\n| Question | A | B | C |\n|:--|---|---|---|\n| Q? | x | **y** | z |",
        '"Question,A,B,C,Answer"\n"""Q?"",x,y,z,B"',
    ],
)
def test_other_ways_to_give_a_key(text):
    reading = reading_of(text)
    assert (answers(reading), sorted(reading.questions[0].options)) == ([["y"]], [*"xyz"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Question,A,B,C\nQ?,x,y,z", "has no key"),
        ("Question,A,B\nQ?,*p,&p\nP?,x,y\nR?,x,y", "has no key"),
        ("Question,A,B,Points A,Points B\nQ?,x,y,1,3", "Every option has some points"),
        (planets("Question,A,B,C,Stufe X", lambda at, _: at + 1), "No heading says which"),
        (planets("", lambda at, _: at + 1), "needs a header row"),
        ("Question,A,B,Answer\n" + "Q?,True,False,0\nP?,True,False,1\n" * 3, "count from 0"),
    ],
)
def test_a_key_is_not_guessed(text, cause):
    assert cause in str(unclear(text))


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("Question,Correct answer,Answer 2,Answer 3\nQ?,2,4,5", "2"),
        ("Question,A,B,Correct 1,Correct 2\nQ?,x,y,2,", "y"),
    ],
)
def test_a_number_is_taken_for_what_its_column_holds(text, right):
    assert answers(reading_of(text)) == [[right]]


def test_blooket_with_no_header_and_a_slip_in_its_numbers():
    text = ",Q?,w,x,y,z,20.0,2.0\n2,P?,w,x,,,20,1\n3,R?,w,x,y,,20,3\n4,,,,,,,\n"
    assert answers(reading_of(text)) == [["x"], ["w"], ["y"]]


def test_a_bold_option_is_the_key_unless_its_whole_column_is_bold():
    def bold(*columns):
        cells = {(at, c): SheetCell("y", stands_out=True) for at, c in enumerate(columns, 1)}
        return with_cells("Question,A,B\nQ?,w,x\nP?,w,x\nR?,w,x", cells)

    reading = read_sheets(bold(1, 2, 1))
    assert answers(reading) == [["y"]] * 3 and "bold" in reading.warnings[0]
    with pytest.raises(UnclearSheet, match="no key"):
        read_sheets(bold(1, 1, 1))


@pytest.mark.parametrize(
    ("header", "key", "said"),
    [
        ("Question,Red,Green,Blue,Answer", lambda _, text: text, "options were taken from"),
        ("Question,Pick1,Pick2,Pick3,Answer", lambda at, _: "ABC"[at], "options were taken from"),
        ("Question,A,B,C,Winner", lambda _, text: text, "right answers were taken from"),
        ("Ask,A,B,C,Answer", lambda at, _: at + 1, "questions were taken from"),
        ("Question,A,B,C,Answer", lambda at, _: at, "count from 0"),
        ("Pytanie,Jeden,Dwa,Trzy,Poprawna", lambda at, _: "abc"[at], "options were taken from"),
        ("Kysymys,Yksi,Kaksi,Kolme,Oikea", lambda at, _: "abc"[at], "No header was recognised"),
        ("", lambda _, text: text, "No header was recognised"),
    ],
)
def test_what_the_cells_settle_is_read_and_pointed_out(header, key, said):
    reading = reading_of(planets(header, key))
    assert [question.options for question in reading.questions] == [row[1:4] for row in PLANETS]
    assert (answers(reading), reading.skipped) == (RIGHT, [])
    assert [said in warning for warning in reading.warnings] == [True]


def test_options_that_never_have_the_key_are_the_wrong_ones():
    reading = reading_of(
        planets("Question,Option 1,Option 2,Option 3,Answer", lambda _, x: x[::-1])
    )
    assert answers(reading) == [[right[::-1]] for (right,) in RIGHT]
    assert len(reading.questions[0].options) == 4 and "wrong ones" in reading.warnings[0]


def test_unused_columns_are_named():
    text = "No.,Question,Answer,Points,Empty,Decoy one,\n1,Largest?,Jupiter,5,,Mars,x\n2,,,,,,later"
    unused, loose = reading_of(text).warnings
    assert unused.startswith("Columns “Points”, “Decoy one” and G were not used. Check this: 1 q")
    assert "row 3" in loose and "“later”" in loose


@pytest.mark.parametrize(
    ("keys", "options"),
    [
        (("VERDADERO", "falso"), ("Verdadero", "Falso")),
        (("Vero", "Falso"), ("Vero", "Falso")),
        (("richtig", "falsch"), ("Richtig", "Falsch")),
        (("V", "F", "V"), ("Vrai", "Faux")),
    ],
)
def test_true_and_false(keys, options):
    text = "Question;Réponse\n" + "\n".join(f"Fact {at}.;{key}" for at, key in enumerate(keys))
    found = [(q.options, q.right, q.keep_order) for q in reading_of(text).questions]
    assert found[:2] == [(options, (0,), True), (options, (1,), True)]


def test_a_translation_of_true_is_typed():
    assert reading_of("Question,Answer\nSay true in French.,vrai").questions[0].accepted == (
        "vrai",
    )


def test_types_topics_and_instructions():
    text = (
        "Tema;Instrucciones;Tipo;Pregunta;A;B;C;Respuesta\n"
        "Uno;Selecciona todas.;;Q?;x;y;z;A,C\n"
        ";;Ordenar;Q?;x;y;z;C, A, B\n"
        ";;Emparejar;Q?;dog = perro;cat = gato;;\n"
        ";;Ordenar;Q?;x;y;z;\n"
        ";;Emparejar;Q?;dog;cat;;1-b, 2-a\n"
    )
    reading = reading_of(text)
    chosen, ordered, matched = reading.questions
    assert (chosen.topic, chosen.instruction, chosen.need_all) == ("Uno", "Selecciona todas.", True)
    assert (ordered.arranged, ordered.right) == (True, (2, 0, 1))
    assert (matched.prompts, matched.options) == (("dog", "cat"), ("perro", "gato"))
    assert [one.where for one in reading.skipped] == ["row 5", "row 6"]


def test_a_stray_separator_is_mended_where_its_place_is_clear():
    text = "Question,A,B,Key,Explanation\nQ?,x,y,B,One, two,three\nSo,what?,1,2,A,Why\nP?,x,y,A,"
    reading = reading_of(text)
    assert [question.explanation for question in reading.questions] == ["One, two,three", "Why", ""]
    assert answers(reading_of("Question,Answer\nWhere?,Paris, France")) == [["Paris, France"]]


def test_more_answers_and_marking():
    text = (
        "Question,Answer,Also accept 1,Auch akzeptiert,Marking,Case sensitive\n"
        "Seat?,couch,sofa | settee; divan,bench,Forgiving,\nGene?,tt,,,,yes\nP?,x,,,harsh,no\n"
    )
    reading = reading_of(text)
    assert answers(reading)[0] == ["couch", "sofa", "settee", "divan", "bench"]
    assert [question.marking for question in reading.questions] == ["lenient", "exact", "usual"]
    assert [("row 4" in x, "“harsh”" in x) for x in reading.warnings] == [(True, True)]


def test_rounded_numbers():
    cells = {
        (1, 1): SheetCell("3.14", is_number=True, unrounded="3.14159"),
        (2, 1): SheetCell("3", is_number=True, unrounded="2.5"),
    }
    reading = read_sheets(with_cells("Question,Answer\nPi?,x\nHalf?,x\nText?,1.250", cells))
    assert answers(reading) == [["3.14", "3.14159"], ["3", "2.5"], ["1.250"]]
    assert reading.plain_numbers == {"3.14", "3.14159", "3", "2.5"}
    assert ["row 3" in warning for warning in reading.warnings] == [True]


def test_pictures():
    text = "Question,Image,Alt text,A,B,Key\nQ?,a.png,A flag,x,y,A\nP?,,,x,,B\nR?,b.png,,x,y,A"
    cells = {(2, 4): SheetCell(pictures=(picture_mark("a.png"),))}
    reading = read_sheets(with_cells(text, cells, files={"a.png": b"a"}, remarks=["A chart."]))
    first, second = reading.questions
    assert [picture.alt for picture in first.pictures] == ["A flag"]
    assert (second.pictures, second.option_pictures[0]) == ((), None)
    assert second.option_pictures[1].id == first.pictures[0].id
    assert "“b.png”" in reading.skipped[0].reason and reading.warnings == ["A chart."]


def test_the_teacher_says_which_column_is_which():
    text = "Week 3\n" + planets("", lambda at, _: at + 1)
    refused = unclear(text)
    roles = tuple(column.role for column in refused.columns)
    assert (roles, refused.has_header) == (("question", *["option"] * 3, "answer"), False)
    assert (refused.columns[1].heading, refused.columns[1].samples[1]) == ("Mars", "Venus")
    assert answers(reading_of(text, columns=roles)) == RIGHT
    assert answers(reading_of(text, columns=roles, header=True)) == RIGHT[1:]
    reading = reading_of(text, columns=("question", "wrong", "answer"))
    assert reading.questions[0].options == ("Jupiter", "Mars")
    assert "“Week 3”" in reading.warnings[0] and "Columns D and E" in reading.warnings[1]
    assert "as the answer" in str(unclear(text, columns=("question", "option", "option")))
    assert "as the question" in str(unclear(text, columns=("hint", "answer")))


def test_the_teacher_overrules_a_header():
    text = "Question,Answer\nup,down\n"
    assert answers(reading_of(text, columns=("answer", "question"))) == [["up"]]
    assert answers(reading_of(text, header=False)) == [["Answer"], ["down"]]
    assert answers(reading_of("Land,Hauptstadt\nPeru,Lima\nChile,Santiago", header=True)) == [
        ["Lima"],
        ["Santiago"],
    ]


def test_damaged_sheets_give_a_reading_or_a_refusal():
    rng, read = random.Random(3), 0
    texts = [(SAMPLES / name).read_text(encoding="utf-8-sig") for name in EXPECTED]
    roles = ["question", "answer", "option", "option", "wrong", "also", "picture", "ignore"]
    for _ in range(300):
        text = rng.choice(texts)
        for _ in range(rng.randint(1, 5)):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice([*',;|"\n*[0', ""]) + text[at + rng.choice([0, 1, 9]) :]
        read_as = ReadAs(
            columns=tuple(rng.choices(roles, k=rng.choice([0, 0, 5]))),
            header=rng.choice([None, None, True, False]),
            reverse=rng.random() < 0.2,
            multiple_choice=rng.random() < 0.2,
        )
        with suppress(BadInput):
            read += bool(read_sheets([split(text, rng.choice(",;"))], read_as).questions)
    assert read > 20
