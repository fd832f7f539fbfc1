"""Files whose keys are easily mistaken for something else."""

import pytest

from escape.content.quizzes.model import UnclearSheet
from escape.content.quizzes.read import read_quiz


def rights(text):
    return [[q.options[at] for at in q.right] for q in read_quiz(text.encode()).questions]


def headerless(keys):
    rows = (f"Which is pet {n}?,ant{n},bee{n},cat{n},dog{n},{key}\n" for n, key in enumerate(keys))
    return "".join(rows)


def test_an_example_row_is_not_trusted_as_a_header():
    text = "Question,Wrong 1,Right,Wrong 2,2\nWhich barks?,dog,cat,bee,1\nWhich hums?,ox,cat,bee,3"
    with pytest.raises(UnclearSheet, match="Row 1 seems to be an example"):
        rights(text)


@pytest.mark.parametrize("loss", ["(25)", "25-", "(25%)", "-25"])
def test_negative_points_mark_wrong_options(loss):
    text = f"Question,Answer,Points\nWhich barks?,cat,{loss}\n,dog,100\n,bee,{loss}\n"
    assert rights(text) == [["dog"]]


def test_unreadable_points_cost_only_their_question():
    text = "Question,Answer,Points\nWhich barks?,cat,0\n,dog,1\nWhich hums?,ox,1\n,bee,lots\n"
    assert rights(text) == [["dog"]]
    assert "“lots”" in read_quiz(text.encode()).skipped[0].reason


def test_numbers_that_vary_over_every_option_are_keys():
    text = headerless("24132214")
    assert rights(text)[:3] == [["bee0"], ["dog1"], ["ant2"]]
    assert any("vary as keys do" in warning for warning in read_quiz(text.encode()).warnings)


@pytest.mark.parametrize("keys", ["2413221", "21132213", "11223344", "12341234", "44332211"])
def test_other_numbers_are_left_to_the_teacher(keys):
    with pytest.raises(UnclearSheet):
        rights(headerless(keys))


def test_a_key_may_leave_out_its_options_bare_letter():
    assert rights("Question,Answer,Options\nWhich barks?,dog,A cat|B dog|C bee") == [["B dog"]]


def test_a_spanish_index_is_not_a_french_hint():
    rows = "".join(f"¿Cuál es {n}?,sol|mar|pan,{key}\n" for n, key in enumerate("20102"))
    assert rights(f"pregunta,opciones,indice_correcto\n{rows}")[:2] == [["pan"], ["sol"]]


def test_an_equals_sign_under_the_options_gives_the_key():
    assert rights("1) Which barks?\na) cat\nb) dog\n= b\n") == [["dog"]]


def test_a_heading_with_no_title_is_not_part_of_the_question():
    reading = read_quiz(b"# Pets\n\n## -\n\nWhich barks?\n\n- [ ] cat\n- [x] dog\n")
    assert [question.text for question in reading.questions] == ["Which barks?"]


def test_unlabelled_statements_are_parted_by_their_pattern():
    text = "The pet that barks\ncat\ndog (correct)\nThe insect that hums\nbee (correct)\nant\n"
    assert rights(text) == [["dog"], ["bee"]]


def test_an_option_cut_by_a_comma_is_skipped_though_the_row_is_no_wider():
    text = "Question,A,B,C,Answer\nWhich barks?,Cat, Dog,Bee,B\nWhich hum?,Cats, or dogs,Bees,B\n"
    assert rights(text) == [["Dog"]]
    assert "cut an option in two" in read_quiz(text.encode()).skipped[0].reason


def test_the_semicolon_of_an_html_character_parts_no_options():
    text = "Question,Correct Answer,Incorrect Answers\nWhich barks?,dog,caf&eacute;s;AT&T;bee\n"
    assert set(read_quiz(text.encode()).questions[0].options) == {"dog", "cafés", "AT&T", "bee"}
