"""Lists of cards: their separators, and what a teacher can make of them."""

import pytest

from escape.content.quizzes.sheets.read import any_table, read_sheets, separated_cards
from tests.support.tables import answers, reading_of, unclear

CARDS = [("le chien", "dog"), ("le chat", "cat"), ("l'arc-en-ciel", "rainbow")]


def cards(text):
    return [(q.text, *q.accepted) for q in read_sheets([separated_cards(text)]).questions]


@pytest.mark.parametrize(
    ("side", "ending"),
    [
        *((side, "\n") for side in (" - ", " – ", " = ", ": ", " | ", "::", "=>", "---", "@@@")),
        *((" - ", ending) for ending in ("\n\n", ";", "\n- ", "<card>")),
        *(("\t", ";"), (",", ";"), ("$$", "%%%")),
    ],
)
def test_separators(side, ending):
    assert cards(ending.join(map(side.join, CARDS))) == CARDS


def test_a_back_may_have_several_lines_or_the_separator_again():
    assert cards("one - a\nb\n\ntwo - c - d\n\nsix - e\nf") == [
        ("one", "a b"),
        ("two", "c - d"),
        ("six", "e f"),
    ]


def test_anki():
    reading = reading_of(
        "#separator:Semicolon\n#html:true\n#deck column:1\n#tags column:5\n"
        "French;chien[sound:a.mp3];<b>dog</b>;noun;\nFrench;Il {{c1::pleut::verb}}.;;;rain\n"
    )
    assert [(q.text, *q.accepted) for q in reading.questions] == [
        ("chien", "dog"),
        ("Il _____ (verb).", "pleut"),
    ]
    said = ("deck and tags", "recordings", "Column C")
    assert all(part in warning for part, warning in zip(said, reading.warnings, strict=True))


@pytest.mark.parametrize(
    "text",
    [
        "Dear all,\nThe trip - at last - is on Monday.\nBring lunch, a coat and a pen.\n",
        "Question: Why?\nAnswer: So.\nQuestion: Who?\nAnswer: Me.\n",
        "a: one\nhttps://example.org/a\nhttps://example.org/b\n",
        "let x = 1;\nlet y = 2;\n",
    ],
)
def test_other_text_is_neither_cards_nor_a_table(text):
    assert (separated_cards(text), any_table(text)) == (None, None)


@pytest.mark.parametrize(
    ("text", "is_flashcards"),
    [
        ("Español,Inglés\nperro,dog", True),
        ("Vokabel;Übersetzung\nHund;dog", True),
        ("Question,Answer\nperro,dog", True),
        ("Question,Answer\nWho wrote it?,Homer", False),
        ("Term,Definition,Wrong 1\nperro,dog,cat", False),
    ],
)
def test_what_counts_as_flashcards(text, is_flashcards):
    reading = reading_of(text)
    assert (len(reading.questions), reading.is_flashcards) == (1, is_flashcards)


def test_cards_with_the_same_front_accept_either_back():
    text = "coche\tcar\ncarro\tcar\ncarro\tcart\n"
    assert answers(reading_of(text)) == [["car"], ["car", "cart"], ["cart", "car"]]
    turned = reading_of(text, reverse=True)
    assert answers(turned) == [["coche", "carro"], ["carro", "coche"], ["carro"]]
    assert [column.role for column in turned.columns] == ["question", "answer"]


def test_a_wrong_option_is_never_also_right():
    text = (
        "grande\tbig; large\namplio\tLarge (adj.)\nbanco\tbank\nel banco\tbench\n"
        "orilla\tthe bank\nperro\tdog\ngato\tcat\n"
    )
    questions = reading_of(text, multiple_choice=True).questions
    assert questions == reading_of(text, multiple_choice=True).questions
    assert [q.options[q.right[0]] for q in questions] == [
        x.split("\t")[1] for x in text.splitlines()
    ]
    assert {len(q.options) for q in questions} == {4} and len({q.right for q in questions}) > 1
    assert "Large (adj.)" not in questions[0].options
    assert not {"bench", "the bank"} & {*questions[2].options}
    assert not {"bank", "the bank"} & {*questions[3].options}


def test_a_card_with_no_wrong_option_stays_typed():
    reading = reading_of("coche\tcar\ncarro\tcar\n", multiple_choice=True)
    assert not reading.questions[0].options and "rows 1 and 2" in reading.warnings[0]


def test_definitions_too_long_to_type():
    text = "".join(f"{term}\t{term[::-1]} {'and so on ' * 30}\n" for term in ("delta", "oasis"))
    assert "can be reversed" in str(unclear(text))
    assert answers(reading_of(text, reverse=True)) == [["delta"], ["oasis"]]
    assert [x[0][:5] for x in answers(reading_of(text, multiple_choice=True))] == ["atled", "sisao"]
