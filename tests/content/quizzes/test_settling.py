import pytest

from escape.content.quizzes.alternatives import alternatives
from escape.content.quizzes.importing import as_json
from escape.content.quizzes.model import ReadAs
from escape.content.quizzes.read import read_quiz
from escape.rules.marking.typed import judge
from escape.rules.marking.verdicts import Verdict


@pytest.mark.parametrize(
    ("key", "answers"),
    [
        ("couch | sofa", ["couch", "sofa"]),
        ("2|two", ["2", "two"]),
        ("el coche / el carro", ["el coche", "el carro"]),
        ("big; large", ["big", "large"]),
        ("to rise; to get up", ["to rise", "to get up"]),
        ("el agua (f.)", ["el agua"]),
        ("(to) run", ["run", "to run"]),
        ("el/la amigo/a", ["el amigo", "la amiga"]),
        ("el / la estudiante", ["el estudiante", "la estudiante"]),
        ("los/las niños/as", ["los niños", "las niñas"]),
        ("profesor/a; maestro(a)", ["profesor", "profesora", "maestro", "maestra"]),
        ("alemán/a", ["alemán", "alemana"]),
        ("inglés/esa", ["inglés", "inglesa"]),
        ("alto/alta", ["alto", "alta"]),
        ("un(e) ami(e)", ["un ami", "une amie"]),
        ("heureux/euse", ["heureux", "heureuse"]),
        ("acteur/trice", ["acteur", "actrice"]),
        ("sportif/ve", ["sportif", "sportive"]),
        ("der/die Lehrer/in", ["der Lehrer", "die Lehrerin"]),
        ("cansado, -a", ["cansado", "cansada"]),
        ("der Hund, -e", ["der Hund"]),
        ("el chico/la chica", ["el chico", "la chica"]),
        ("he / she eats", ["he eats", "she eats"]),
    ],
)
def test_a_flashcard_lists_its_answers(key, answers):
    assert alternatives(key, is_flashcard=True) == (answers, answers)


@pytest.mark.parametrize(
    "key",
    [
        *("1/2", "km/h", "m / s", "ls | wc -l", "P(A|B)", "|x|", "a || b", "TCP/IP", "and/or"),
        *("iron (III) oxide", "f(x)", "NaCl (aq)", "x = 1; y = 2", "(2, 3)", "/usr/bin", "1 / 2"),
    ],
)
def test_these_are_not_alternatives(key):
    assert alternatives(key, is_flashcard=True) == ([key], [key])


@pytest.mark.parametrize(
    ("key", "is_flashcard"),
    [
        *(("ls | wc", False), ("a | b", False), ("salt; water", False), ("red / blue", False)),
        *(("big, large", True), ("distance / time", True), ("coche/carro", True)),
        ("to do/make", True),
        ("a watered place in a desert; often has palms", True),
        *(("makes ATP; has two membranes", True), ("makes ATP; stores calcium", True)),
    ],
)
def test_in_doubt_a_key_stays_whole(key, is_flashcard):
    sure, possible = alternatives(key, is_flashcard=is_flashcard)
    assert (sure, len(possible)) == ([key], 2)


def read(text, **read_as):
    return read_quiz(text.encode(), ReadAs(**read_as))


def right_ones(question, *typed):
    return [one for one in typed if judge(question, one) is Verdict.RIGHT]


def test_json_lists_each_alternative_and_the_key_as_written_is_still_right():
    reading = read("friend\tel/la amigo/a\nwater\tel agua (f.)\n")
    assert [entry["answers"] for entry in as_json(reading.questions)] == [
        *(["el amigo", "la amiga"], ["el agua"])
    ]
    tries = ("la amiga", "el/la amigo/a", "el amiga", "la amigo")
    assert right_ones(reading.questions[0], *tries) == ["la amiga", "el/la amigo/a"]
    assert reading.doubts == []


def test_the_teacher_settles_what_the_file_leaves_open():
    cards = (
        "grande\tbig, large\nser\tto be (permanent)\nestar\tto be (temporary)\nsofá\tcouch | sofa"
    )

    def lengths(choice):
        return [len(q.accepted) for q in read(cards, alternatives=choice).questions]

    assert [*map(lengths, ("", "split", "whole"))] == [[1, 1, 1, 2], [2, 1, 1, 2], [1, 1, 1, 1]]
    assert read(cards).questions[1].accepted == ("to be (permanent)",)
    assert "“big, large”" in read(cards).doubts[0].question


@pytest.mark.parametrize(
    ("card", "count"),
    [
        ("products of photosynthesis\tglucose; oxygen", 2),
        ("aller\tgo / went / gone", 3),
        ("Which program plays it?\tVLC | VLC player", 2),
    ],
)
def test_a_key_that_may_be_a_list_or_a_pipe_waits_for_the_teacher(card, count):
    reading = read(card)
    assert (len(reading.questions[0].accepted), len(reading.doubts)) == (1, 1)
    assert len(read(card, alternatives="split").questions[0].accepted) == count


def test_an_answer_may_list_alternatives_but_not_hedge():
    question = read("grande\tbig; large; huge").questions[0]
    assert right_ones(question, "large, big", "big / small", "big;") == ["large, big"]


def test_a_question_about_code_is_never_taken_apart():
    reading = read("Question,Answer\nWhich regex matches either pet?,cat|dog\n")
    assert (reading.questions[0].accepted, reading.doubts) == (("cat|dog",), [])


@pytest.mark.parametrize(
    ("sheet", "right"),
    [
        ("Frage;Lösung\nWie viele Meter sind 25 Kilometer?;25.000", ["25.000", "25000"]),
        ('Question,Answer\nHow many?,"25,000"', ["25000", "25,000"]),
        ("Question,Answer\nHow many?,25.000", ["25.000", "25"]),
        ("Pregunta;Respuesta\n¿Cuántos?;25.000\n¿La mitad de 5?;2,5", ["25.000", "25000"]),
        ("Pregunta;Respuesta\n¿Cuántos?;25.000", ["25.000"]),
    ],
)
def test_grouped_digits(sheet, right):
    reading = read(sheet)
    tries = [one for one in ("25.000", "25000", "25,000", "25") if one in right or "," not in one]
    tries = [one for one in tries if one in right or "." not in one]
    assert right_ones(reading.questions[0], *tries) == right
    assert [doubt.setting for doubt in reading.doubts] == ["decimal_mark"] * (len(right) == 1)


def test_the_teacher_says_which_mark_is_decimal():
    sheet = "Pregunta;Respuesta\n¿Cuánto?;1.250 km"
    keys = [read(sheet, decimal_mark=mark).questions[0].accepted for mark in ".,"]
    assert keys == [("1.250 km",), ("1250 km",)]
