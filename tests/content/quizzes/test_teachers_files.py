"""Files as teachers' tools, word processors and chatbots write them."""

import random
from contextlib import suppress

import pytest

from escape.common.errors import BadInput
from escape.content.quizzes.model import UnclearSheet
from escape.content.quizzes.written import read as written
from tests.support.sheets import keys, read, refusal, skipped

RIGHT = {"Tallest?": ["elm"], "Oldest?": ["yew"]}
MATCHED = {"dog": ["Hund"], "cat": ["Katze"], "mouse": ["Maus"]}
LETTERED = "1. Tallest?\na) elm\nb) yew\n{}\n\n2. Oldest?\na) elm\nb) yew\n{}\n"
IN_ONE_CELL = [
    '"pregunta_opciones";"respuesta"\n"Tallest? | a) elm | b) yew"; a\n'
    '"Oldest? | a) elm | b) yew"; b',
    "question_choices,key\nTallest? | elm | yew,A\nOldest? | elm | yew,B",
    "question_choices,key\nTallest? | 1) elm | 2) yew,1\nOldest? | 1) elm | 2) yew,2",
    "Question,Answer\nTallest? A. elm / B. yew,A\nOldest?|a)elm|b)yew,b",
]
TWO_KEYS = [
    *IN_ONE_CELL,
    *(f"Tallest?\n{x} elm\n\nOldest?\n{x}yew\nIt can live for ages.\n" for x in (">>", "=>", "→")),
    LETTERED.format(">> a", "→ yew"),
    LETTERED.format("【答案】A", "Odp. b"),
    "1\ufe0f\u20e3 Tallest?\nA) elm\nB) yew\nAnswer: A\n2\ufe0f\u20e3 Oldest?\nAnswer: yew",
    "1. Tallest?\n① elm ② yew\n정답: ①\n2. Oldest?\n① elm\n② yew\n정답: 2번",
    "1. Tallest?\nア elm\nイ yew\n正解：ア\n2. Oldest?\nア elm\nイ yew\n正解：イ",
    "1. Tallest?\n🔘 A. elm\n🔘 B. yew\nAnswer: A\n2. Oldest?\n🔘 A. elm\n🔘 B. yew\nAnswer: B",
    "1. Tallest?\nA) elm, B) yew, C) ash\nAnswer: A\n2. Oldest?\nA) elm, B) yew, C) ash\nAnswer: B",
    "**Card 1**\n**Front:** Tallest?\n**Back:** elm\n\n**Card 2**\nFront: Oldest?\nBack: yew",
    "\x1b[1;32m1. Tallest?\x1b[0m\x1b[K\nAnswer: elm\n\x1b[1m2. Oldest?\x1b(B\nAnswer: yew",
    "1. Tallest?\nAnswer: elm\n\nShort answer\n2. Oldest?\nAnswer: yew",
    "1.\tTallest?\na.\telm\nb.\tyew\n\n2.\tOldest?\na.\telm\nb.\tyew\n\nAnswer Section\n"
    "\t1.\tANS:\tA\tPTS:\t1\n\t2.\tANS:\tB\tPTS:\t1",
    "2. Question Type:,3. Question:,4. Enter answers:,,5. Optional (Choose correct answer)\n"
    ",,Answer A:,Answer B:,\nMultiple choice,Tallest?,elm,yew,A\n"
    "Multiple choice,Oldest?,elm,yew,B",
]
MATCHINGS = [
    "1. dog\ta. Katze\n2. cat\tb. Maus\n3. mouse\tc. Hund\n\nAnswers: 1. c 2. a 3. b",
    "Match the words.\n\n1. dog     a) Katze\n2. cat     b) Maus\n3. mouse   c) Hund\n\n"
    "Answers: 1c, 2a, 3b",
    "## Matching\n\n| English | German |\n|---|---|\n| 1. dog | A. Katze |\n| 2. cat | B. Maus |\n"
    "| 3. mouse | C. Hund |\n\n## Answer key\n1. C\n2. A\n3. B",
    "Column A\n1. dog\n2. cat\n3. mouse\n\nColumn B\nA. Katze\nB. Maus\nC. Hund\n\n"
    "Answer key\n1. C\n2. A\n3. B",
]
NOTES = "{{c1::Owls}} eat {{c2::mice::plural}}.\nA {{c1::hen}} lays {{c1::eggs}}.\n"


@pytest.mark.parametrize("text", TWO_KEYS)
def test_two_questions_and_their_keys(text):
    assert keys(text) == RIGHT


@pytest.mark.parametrize("text", MATCHINGS)
def test_each_item_of_a_matching_exercise_is_offered_the_whole_column(text):
    assert keys(text) == MATCHED
    assert {one.options for one in read(text).questions} == {("Katze", "Maus", "Hund")}


@pytest.mark.parametrize("separator", ["\t", ",", " - "])
def test_the_rows_of_a_matching_exercise_are_not_cards(separator):
    rows = ["1. dog|A. Katze", "2. cat|B. Maus", "3. mouse|C. Hund"]
    assert "matching exercise" in refusal("\n".join(rows).replace("|", separator))


def test_a_letter_is_not_typed_where_its_options_are_unclear():
    text = f"{IN_ONE_CELL[1]}\nWidest? elm or yew,A"
    assert keys(text) == RIGHT
    assert "could not be told apart" in skipped(text)["row 4"]
    text = "1. dog     b) Katze\n2. cat     d) Hund\n\nAnswers\n1. d\n2. b"
    assert "lettered column beside it is unclear" in refusal(text)


@pytest.mark.parametrize(
    "text",
    [
        "Tallest?\n-> elm\nyew\nash\n\nOldest?\n-> yew\nelm\nash",
        "Tallest?\n-> elm\n-> yew\n\nOldest?\n-> elm\n-> yew",
        "Trees\n-> elm\nBirds\n-> owl\nFish\n-> cod",
    ],
)
def test_an_arrow_in_a_list_or_in_notes_is_no_answer(text):
    assert "no answer key" in refusal(text) or "not a quiz" in refusal(text)


@pytest.mark.parametrize(
    "text",
    [
        NOTES,
        f"#separator:tab\n{NOTES}",
        NOTES.replace("\n", "\tAn extra\n"),
        "Front,Back\n" + NOTES.replace("\n", ",An extra\n"),
        "Text,Extra\n" + NOTES.replace("\n", ",An extra\n"),
    ],
)
def test_each_gap_of_a_cloze_note_is_a_question(text):
    assert keys(text) == {
        "_____ eat mice.": ["Owls"],
        "Owls eat _____ (plural).": ["mice"],
        "A _____ lays […].": ["hen"],
        "A […] lays _____.": ["eggs"],
    }
    assert ("back of the card was not used" in str(read(text).warnings)) == ("extra" in text)


def test_cards_with_a_tag_between_semicolons():
    cards = {"elm": ["a tall tree, now rare"], "yew": ["an old tree"], "ash": ["a pale tree"]}
    assert keys("\n\n".join(f"{front}; {back}; woods" for front, (back,) in cards.items())) == cards


def test_a_long_back_is_told_of_the_other_ways_to_ask():
    reading = read(f"#separator:tab\nTallest?\telm\nOldest?\t{'yew ' * 60}")
    assert reading.has_long_backs
    assert "reversed, or made multiple choice" in reading.warnings[-1]


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        (
            'id;links;rechts;oft;gut;halb;wann\n1;"Solution";"Lösung";9;3;3;"2025-01-23 13:20:28"\n'
            '2;"No";"Nein";7;3;3;"2025-01-23 12:27:45"\n3;"Dog";"Hund";1;1;0;"2025-01-24 09:00:00"',
            ["ignore", "question", "answer", "ignore", "ignore", "ignore", "ignore"],
        ),
        (
            'zeug;Lösung\n"Rot | a) Blut | b) Gras"; a\n"Grün | a) Blut | b) Gras"; b\n'
            '"Blau | a) Meer | b) Gras"; a',
            ["question", "answer"],
        ),
    ],
)
def test_a_table_that_is_not_understood_is_offered_plausible_columns(text, roles):
    with pytest.raises(UnclearSheet) as caught:
        read(text)
    assert [column.role for column in caught.value.columns] == roles


def test_responses_to_a_form_are_refused_as_that():
    text = "Timestamp,Name,Which is tallest?,Which is oldest?\n3/1/2024 9:01:02,Ann,elm,yew\n"
    assert "responses to a form" in refusal(f"{text}3/1/2024 9:03:00,Bo,ash,yew")


def test_a_forms_points_are_no_option():
    (question,) = read("Tallest?*\n1 point\nelm\nyew\nCorrect answer\nelm").questions
    assert (question.text, question.options) == ("Tallest?", ("elm", "yew"))


def test_a_heading_that_asks_nothing_is_not_the_title_of_the_next():
    text = "## Q. The tallest is:\n- [x] elm\n- [ ] yew\n\n## Q. Oldest?\n- [ ] elm\n- [x] yew"
    assert keys(text) == {"The tallest is:": ["elm"], "Oldest?": ["yew"]}


@pytest.mark.parametrize(
    "key",
    ["\n| Question | Full-credit ideas |\n|---|---|\n| 2 | Shade, timber |", "2. Any two of: a, b"],
)
def test_a_rubric_is_no_key(key):
    text = f"1. Tallest? [1 mark]\n2. Name uses of elms.\n\n## Answers\n1. elm (1)\n{key}"
    assert keys(text) == {"Tallest? [1 mark]": ["elm"]}
    assert "notes for a marker" in skipped(text)["line 2"]


@pytest.mark.parametrize(
    "frame", ["Question,Answer\n{},{}", "1. {}\nSample answer: {}", "{} {{={}}}"]
)
def test_a_model_answer_is_warned_of_in_any_format(frame):
    sentence = "They lose less water in the winter"
    assert "own words" in read(frame.format("Why do leaves fall?", sentence)).warnings[-1]
    assert not read(frame.format("Why do leaves fall?", "Cold")).warnings


def test_of_a_long_text_only_samples_are_searched_for_a_quiz(monkeypatch):
    monkeypatch.setattr(written, "_LONG", 50)
    monkeypatch.setattr(written, "_SAMPLE", 10)
    prose = "The elm stood by the gate.\n" * 30
    quiz = LETTERED.format("Answer: a", "Answer: b")
    assert keys(f"{prose}\n{quiz}\n{prose * 3}") == RIGHT
    sizes, gather = [], written.gather
    monkeypatch.setattr(written, "gather", lambda lines: sizes.append(len(lines)) or gather(lines))
    assert "not a quiz" in refusal(prose * 2)
    assert set(sizes) == {10}


def test_any_of_these_with_a_piece_cut_out_is_read_or_explained():
    rng = random.Random(0)
    for text in [*TWO_KEYS, *MATCHINGS, NOTES] * 4:
        start = rng.randrange(len(text))
        with suppress(BadInput):
            assert read(text[:start] + text[start + rng.randint(1, 12) :]).questions
