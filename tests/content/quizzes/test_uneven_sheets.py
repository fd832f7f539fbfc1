"""Sheets whose rows, headers or keys are out of step with each other."""

import pytest

from tests.support.sheets import as_text, keys, read, refusal, skipped

ANIMALS = ("ant", "bee", "cat", "dog")
HEADER = ["Question", *"ABCD", "Answer"]


def pets(places):
    return [
        (f"Which is pet {n}?", [f"{pet} {n}" for pet in ANIMALS], int(at))
        for n, at in enumerate(places)
    ]


def right(places):
    return {text: [options[at]] for text, options, at in pets(places)}


def numbered(heading, places, first):
    rows = [[text, *options, at + first] for text, options, at in pets(places)]
    return as_text([[*HEADER[:-1], heading], *rows])


@pytest.mark.parametrize("heading", ["correctIdx", "Answer index"])
def test_indexes_with_no_zero_and_no_last_option_are_not_guessed(heading):
    assert "from 0 or from 1" in refusal(numbered(heading, "121", 0))


@pytest.mark.parametrize(
    ("heading", "places", "first"),
    [
        ("Correct (0-3)", "121", 0),
        ("Correct (1-4)", "121", 1),
        ("correct_answer", "120", 0),
        ("correct_answer", "123", 1),
        ("answer_number", "121", 1),
    ],
)
def test_what_settles_where_keys_count_from(heading, places, first):
    assert keys(numbered(heading, places, first)) == right(places)


def test_headerless_letters_may_be_mixed_with_texts():
    rows = [[text, *options, "ABCD"[at]] for text, options, at in pets("13021")]
    truths = [[f"Is {n} odd?", "Yes", "No", "", "", ("No", "Yes")[n % 2]] for n in range(3)]
    assert [*keys(as_text(rows + truths)).values()][4:] == [["bee 4"], ["No"], ["Yes"], ["No"]]


def test_one_letter_throughout_is_no_sure_key():
    assert "do not prove" in refusal(as_text([[x, *all_, "D"] for x, all_, _ in pets("0" * 6)]))


def test_a_key_beyond_a_stated_range_is_skipped():
    text = numbered("Correct (0-3)", "121", 0) + "Odd?,w,x,y,z,4"
    assert "names none" in skipped(text)["row 5"]


@pytest.mark.parametrize("key", ["Answer: B", "Option B: bee", "bee (B)"])
def test_keys_with_a_label_and_words(key):
    assert keys(as_text([HEADER, ["Which hums?", *ANIMALS, key]])) == {"Which hums?": ["bee"]}


@pytest.mark.parametrize("key", ["Option A: bee", "bee (A)"])
def test_a_label_and_a_text_must_agree(key):
    assert "names none" in refusal(as_text([HEADER, ["Which hums?", *ANIMALS, key]]))


@pytest.mark.parametrize(
    "row",
    [
        lambda text, all_, at: [text, *all_, f"{'abcd'[at]}) {all_[at]}"],
        lambda text, all_, at: [
            text,
            *(f"{x}. {y}" for x, y in zip("ABCD", all_, strict=True)),
            "ABCD"[at],
        ],
        lambda text, all_, at: [text, *(y for x in all_ for y in (x, int(x == all_[at])))],
        lambda text, all_, at: [text, *(f" {x}" for x in all_), f" {all_[at]}"],
        lambda text, all_, at: [text, *all_, all_[at]],
        lambda text, all_, at: [text, *all_, *(x == all_[at] for x in all_)],
        lambda text, all_, at: [text, *all_, "ABCD"[at]],
    ],
)
def test_headerless_rows_keep_a_last_option_that_is_never_right(row):
    questions = read(as_text([row(*pet) for pet in pets("102" * 7)])).questions
    assert [(len(q.options), *q.right) for q in questions] == [(4, 1), (4, 0), (4, 2)] * 7


def test_flags_that_are_not_understood_are_no_keys():
    rows = [
        [text, *all_, *(n == at for n in range(4)), "x y"] for text, all_, at in pets("102" * 7)
    ]
    assert "No header" in refusal(as_text(rows))


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("Art,Ice is cold.,True,False,,,A", "Ice is cold."),
        ("Art,Who hums, if any?,w,x,y,z,B", "Who hums, if any?"),
    ],
)
def test_an_odd_first_row_is_no_header(line, text):
    rows = [["Art", asked, *options, "ABCD"[at]] for asked, options, at in pets("130213")]
    found = keys(f"{line}\n{as_text(rows)}")
    assert found.pop(text) and found == right("130213")


def test_a_zero_among_positions_is_not_an_options_text():
    text = "question,a,b,c,answer\nHow many?,5,0,2,0\nWho?,x,y,z,1\nWhat?,x,y,z,1"
    assert "from 0 or from 1" in refusal(text)


def test_rows_that_are_all_cut_settle_nothing():
    rows = [
        f"Which is pet {n}?,Ant {n},Bee {n},Cat {n}, big and very wild,{x}"
        for n, x in enumerate("ACBCA")
    ]
    assert "do not prove" in refusal("\n".join(rows))


def test_cut_rows_do_not_hide_a_layout():
    rows = [[text, *options, "ABCD"[at]] for text, options, at in pets("130213")]
    text = as_text(rows) + "If it hums, what is it?,ant,bee,cat,dog,B\n" * 2
    assert keys(text) == right("130213") | {"If it hums, what is it?": ["bee"]}


@pytest.mark.parametrize(
    ("header", "start"),
    [(HEADER, 1), (["No", "ID", *HEADER], 1), (["Question", "Options", "Answer"], 0)],
)
def test_a_header_over_the_wrong_columns(header, start):
    rows = [[n, text, *all_, "ABCD"[at]] for n, (text, all_, at) in enumerate(pets("1302"), 1)]
    assert keys(as_text([header, *(row[1 - start :] for row in rows)])) == right("1302")


def test_a_short_row_may_end_in_its_key():
    rows = [["Which hums?", *ANIMALS, "B"], ["Ice is cold.", "Yes", "No", "A"]]
    text = as_text([HEADER, *rows, ["Which vitamin?", "B", "D", "A"], ["Pet?", *ANIMALS]])
    assert keys(text) == {"Which hums?": ["bee"], "Ice is cold.": ["Yes"]}
    assert [*skipped(text)] == ["row 4", "row 5"]


@pytest.mark.parametrize(
    "cell", ["Hums?\na) ox\nb) bee", "Hums? A. ox B. bee", "Hums?<br>(a) ox<br>(b) bee"]
)
@pytest.mark.parametrize("key", ["B", "bee"])
def test_options_in_the_questions_cell(cell, key):
    (question,) = read(as_text([["Question", "Answer"], [cell, key]])).questions
    assert (question.text, question.options, question.right) == ("Hums?", ("ox", "bee"), (1,))


def test_the_parts_of_a_task_are_not_options():
    task = "Translate a) ox b) bee"
    assert keys(f"Question,Answer\n{task},Ochse und Biene") == {task: ["Ochse und Biene"]}


def test_one_slip_does_not_hide_that_options_are_the_wrong_ones():
    rows = [[text, options[0], *options[1:]] for text, options, _ in pets("0" * 10)]
    text = as_text([["Question", "Correct", *"ABC"], *rows, ["Odd?", "owl", "owl", "hen", "eel"]])
    assert (keys(text), [*skipped(text)]) == (right("0" * 10), ["row 12"])


@pytest.mark.parametrize(
    "header", ["q,a,w1", "en,de,page", "Side A,Side B,Tag", "Kanji,Meaning,Reading"]
)
def test_short_headings(header):
    assert keys(f"{header}\ndog,Hund,Katze") == {"dog": ["Hund"]}


@pytest.mark.parametrize("header", ["Kysymys,Vastaus", "Question in Finnish,Answer in Finnish"])
def test_an_unknown_header_over_questions_is_no_question(header):
    text = f"{header}\nWho hums?,bee\nWho purrs?,cat\nWho barks?,dog"
    assert len(keys(text)) == 3 and "Row 1" in read(text).warnings[0]


def test_cards_may_have_a_topic_but_a_register_has_no_cards():
    rows = [[f"word{n}", f"mot{n}", ("noun", "verb")[n % 2]] for n in range(8)]
    assert keys(as_text(rows))["word1"] == ["mot1"]
    assert refusal(as_text([[a, f"{b}@school.example", c] for a, b, c in rows]))


def test_initials_for_true_and_false_need_no_header():
    text = "Ice is cold.,T\nFire is wet.,F\nCats can purr.,T\nDogs lay eggs.,F"
    assert [*keys(text).values()] == [["True"], ["False"]] * 2


def test_a_column_headed_level_is_never_a_key():
    rows = [[text, *options, at + 1] for text, options, at in pets("13021103")]
    text = as_text([["Kysymys", "Eka", "Toka", "Kolmas", "Neljäs", "Level"], *rows])
    assert "no key" in refusal(text)
