import random
from fractions import Fraction

import pytest

from escape.common.answers import read_number, word_key, write_number
from escape.common.errors import BadInput


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        *((typed, "5/2") for typed in ("2.5", "2,5", "5/2", " 5 / 2 ", "2.50", "2.5.", "２．５")),
        *(("−3", "-3"), (".5", "1/2"), ("0,500", "1/2"), ("1.000", "1"), ("1,0000", "1")),
        *(("1234,567", "1234567/1000"), ("1,00", "1"), ("2e3", "2000"), ("0.1", "1/10")),
    ],
)
def test_numbers_are_exact(typed, number):
    assert read_number(typed) == Fraction(number)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((typed, "could mean") for typed in ("1,000", "-12,345", "999,999")),
        *((typed, "separators") for typed in ("1,000.5", "1.000,5", "1,000,000", "1.5/2", "1 000")),
        *((typed, "not a number") for typed in ("nan", "inf", "", "two", "2²", "1_0", "1e99999")),
        *(("1/0", "zero"), ("9" * 5000, "characters")),
    ],
)
def test_an_unclear_number_is_asked_again(typed, cause):
    with pytest.raises(BadInput, match=cause):
        read_number(typed)


def test_a_written_number_reads_back():
    rng = random.Random(1)
    for _ in range(500):
        number = Fraction(rng.randint(-(10**9), 10**9), rng.choice([1, 3, 8, 1000, 10**25]))
        assert read_number(write_number(number)) == number


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("it's  Ice cream", " IT’S icecream. ", True),
        ("Québec", "que\u0301bec", True),
        ("Québec", "Quebec", False),
        ("1 2", "12", False),
        ("x²", "x2", False),
    ],
)
def test_words(one, other, same):
    assert (word_key(one) == word_key(other)) is same
