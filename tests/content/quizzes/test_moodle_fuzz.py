import random
import re
from contextlib import suppress

import pytest

from escape.common.errors import BadInput
from escape.content.quizzes.aiken import looks_like_aiken, read_aiken
from escape.content.quizzes.gift.read import looks_like_gift, read_gift
from escape.content.quizzes.html_text import plain
from escape.content.quizzes.playable import Unplayable, playable

GIFT = [*"{}=~#\\*:\n ", "::", "->", "..", "%50%", "%0%", "####", "T", "a", "1", "1e999", "[html]"]
AIKEN = ["\n", "\n\n", "\nA) ", "\nB. ", "\na) ", "\nC) ", "\nANSWER: ", "A", "B", "İ", "?", "1. "]
HTML = [
    *(
        f"<{end}{tag}>"
        for tag in ("p", "sup", "pre", "li", "ol", "td", "style")
        for end in ("", "/")
    ),
    *("<", ">", "&", "&#", "9", ";", "<!--", "-->", "<![", '<a href="', '"', "<br>", " ", "x"),
]


def soup(rng, pieces):
    return "".join(rng.choices(pieces, k=rng.randrange(12)))


def read_every_way(text):
    looks_like_gift(text), looks_like_aiken(text)
    for is_html in (None, True):
        with suppress(Unplayable):
            plain(text, is_html=is_html)
    questions = []
    for read in (read_gift, read_aiken):
        with suppress(BadInput):
            reading = read(text)
            assert all(re.fullmatch(r"line \d+", one.where) for one in reading.skipped)
            "".join(map(str, [*reading.skipped, *reading.warnings])).encode()
            questions += reading.questions
    assert all(playable(question) == question for question in questions)
    return questions


@pytest.mark.parametrize(
    ("frame", "pieces"),
    [
        ("Q {{{}}}", GIFT),
        ("Q {{#1{}}}", GIFT),
        ("{} {{=a ~b}}", GIFT),
        ("Q\nA) x\nB) y{}\nANSWER: A", AIKEN),
        ("[html]{} {{T}}", HTML),
    ],
)
def test_any_text_is_read_or_explained(frame, pieces):
    rng = random.Random(1)
    kept = [read_every_way(frame.format(soup(rng, pieces))) for _ in range(600)]
    assert any(kept) and not all(kept)


def test_escaped_text_survives_exactly():
    rng = random.Random(2)
    for _ in range(300):
        text, right, wrong = (f"{start}{soup(rng, GIFT)}z" for start in "qrw")
        escaped = [
            re.sub(r"[\\:#={}~]", r"\\\g<0>", one).replace("\n", "\\n")
            for one in (text, wrong, right)
        ]
        (question,) = read_gift("{} {{~{} ={}}}".format(*escaped)).questions
        assert (question.text, question.options, question.right) == (text, (wrong, right), (1,))


@pytest.mark.parametrize("piece", ["<a ", "<!--", "{", " ", "=", "A) x\n", ',"', "9"])
def test_long_runs_of_one_thing_give_no_question(piece):
    assert not read_every_way(f"&#{piece * 20_000}")
