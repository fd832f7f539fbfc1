"""Quiz files in the old code pages, and in UTF-8 that has come to harm."""

import random
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest

from escape.common.errors import BadInput
from escape.content.quizzes import encodings
from escape.content.quizzes.model import ReadAs
from tests.support.sheets import keys

QUIZZES = tomllib.loads((Path(__file__).parent / "samples/languages.toml").read_text("utf-8"))
SAVED = [
    (locale, page, f"Question;Answer\n{text}")
    for locale, pages, text in QUIZZES["quizzes"]
    for page in pages.split()
]


def read(data, **read_as):
    return encodings.read(data, ReadAs(**read_as))


def test_short_quizzes_are_read_rightly():
    for locale, page, text in SAVED:
        assert read(text.encode(page), locale=locale) == (text, None), page
        found, doubt = read(text.encode(page))
        assert found == text, page
        assert not (doubt and page == "cp1252"), text


def test_a_polish_key():
    assert keys("Question;Answer\nMiasto włókniarzy?;Łódź".encode("cp1250")) == {
        "Miasto włókniarzy?": ["Łódź"]
    }


@pytest.mark.parametrize("locale", ["", "en-GB", "ru", "zh-CN"])
def test_a_lone_western_character_raises_no_doubt(locale):
    for text in ("£5", "100°C", "It’s", "“hi”", "5 × 3", "cm³", "café", "niño", "1914–18", "à"):
        assert read(f"Q?,{text}".encode("cp1252"), locale=locale) == (f"Q?,{text}", None)


def test_an_old_mac_shows_by_its_line_ends():
    assert read("Q,A\rMenu?,menú\r".encode("mac_roman"))[0] == "Q,A\nMenu?,menú\n"


def test_a_doubt_shows_each_different_reading():
    data = "Composer?,Dvořák".encode("cp1250")
    text, doubt = read(data)
    texts = {codec: read(data, encoding=codec)[0] for codec in doubt.choices}
    assert texts[doubt.assumed] == text
    assert len({*texts.values()}) == len(texts) <= 6
    assert doubt.choices["cp1250"] == "Central European: Dvořák"
    assert doubt.choices["cp1252"] == "Western: Dvoøák"


@pytest.mark.parametrize(
    ("data", "text"),
    [
        ("Łódź, żółć".encode() + b" \xa35", "Łódź, żółć £5"),
        (b"\xef\xbb\xbfcaf\xe9", "café"),
        ("cafÃ©,Itâ€™s".encode(), "café,It’s"),
        ("Łódź,cafÃ©".encode(), "Łódź,café"),
        ("кошка ".encode().decode("cp1252").encode() * 50, "кошка " * 50),
    ],
)
def test_harmed_utf8_is_mended_and_named(data, text):
    found, doubt = read(data)
    assert found == text == read(data, encoding=doubt.assumed)[0]
    assert len(doubt.choices) > 1 and all(len(said) < 90 for said in doubt.choices.values())


@pytest.mark.parametrize("text", ["“IRMÃ”", "Úžasný", "What does Ã© show?", "« café\xa0»", "Fuß“"])
def test_sound_utf8_is_left_alone(text):
    assert read(text.encode()) == (text, None)


@pytest.mark.parametrize(
    ("encoding", "cause"),
    [
        ("klingon", "unknown"),
        ("zlib", "unknown"),
        ("unicode_escape", "unknown"),
        ("utf-8", "not in"),
    ],
)
def test_an_encoding_that_cannot_be_obeyed(encoding, cause):
    with pytest.raises(BadInput, match=cause):
        read(b"caf\xe9", encoding=encoding)


def test_any_bytes_give_text_or_a_refusal():
    chance = random.Random(1)
    for _ in range(40):
        data = chance.randbytes(chance.randrange(1, 40))
        with suppress(BadInput):
            text, doubt = read(data)
            assert not doubt or read(data, encoding=doubt.assumed)[0] == text
