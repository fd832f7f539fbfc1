"""The cipher door, deciphered from its screen alone."""

import codecs
import random
import re
from itertools import product

import pytest

from escape.common.errors import BadInput
from escape.rules.doors.cipher import CRIB_LENGTH, SCHEMES, CipherDoor, CipherInscription
from escape.rules.doors.cipher_words import WORDS_BY_LENGTH
from escape.rules.doors.puzzle import State

every_size = pytest.mark.parametrize("size", [1, 2, 3])
# In ROT13, to keep the file fit for a classroom too.
RUDE = codecs.decode(
    "SHPX SHX SPX FUVG PHAG QVPX PBPX CVFF GVG NFF NEFR SNT AVT FRK PHZ JNAX GJNG FYHG JUBER "
    "ENCR ANMV XXX TNL WRJ CBB CBEA NANY NAHF QNZA PENC JGS WVM PBBA CNXV FCVP XVXR UBZB OBBO "
    "GHEQ JBT WNC UBR XLF QVR CRR OHZ FGSH ABO SNC",
    "rot13",
).split()


def encipher(word, key):
    return "".join(chr((ord(c) - 65 + key[n % len(key)]) % 26 + 65) for n, c in enumerate(word))


def door_for(word="ZEBRA", key=(3,), crib="FOX"):
    face = CipherInscription(encipher(word, key), crib, encipher(crib, key))
    return CipherDoor.restore(State(len(word) - 3, "manor", 0, face, word))


def readings(door):
    """Every key that fits the example, by the rule on the screen, and the word that it gives."""
    crib, coded_crib = re.search(r"Example: (\w+) is written (\w+)", door.picture()).groups()
    coded = re.search(r"password is written (.+)", door.picture())[1].replace(" ", "")
    keys = product(range(26), repeat=2 if "different amount" in door.examine_door() else 1)
    fitting = (key for key in keys if encipher(crib, key) == coded_crib)
    return {key: encipher(coded, [-shift for shift in key]) for key in fitting}


def test_the_words_are_plain_and_many():
    for length, words in WORDS_BY_LENGTH.items():
        assert len(set(words)) == len(words) >= (20 if length == CRIB_LENGTH else 90)
        assert all(re.fullmatch(f"[A-Z]{{{length}}}", word) for word in words)


@pytest.mark.parametrize("scheme", SCHEMES)
def test_no_word_looks_rude_in_cipher(scheme):
    words = WORDS_BY_LENGTH[CRIB_LENGTH] + WORDS_BY_LENGTH[scheme.length]
    shown = " ".join(encipher(word, key) for word, key in product(words, scheme.keys))
    assert [rude for rude in RUDE if rude in shown] == []


@every_size
def test_the_screen_allows_one_answer_and_the_hints_agree(size):
    rng = random.Random(size)
    for _ in range(60):
        door = CipherDoor(rng, size=size)
        [(key, word)] = readings(door).items()
        assert len(word) == size + 3
        assert len(set(key)) == (2 if size == 3 else 1)
        assert (f"moved {key[0]} place" in door.examine_door()) == (size == 1)
        shifts = re.findall(r"(?:back|rest) (\d)", door.proven())
        assert tuple(map(int, shifts)) == key
        assert door.proven().endswith(f"is {word[0]}.")
        assert word not in door.nudge() + door.proven() + door.picture()
        assert max(map(len, (door.nudge(), door.proven(), door.reason(word)))) <= 250
        assert door.moves_needed() == door.budget(size) == 1
        door.answer(word)
        assert door.is_unlocked()


@pytest.mark.parametrize("scheme", SCHEMES)
def test_the_solver_reads_every_word_in_every_key(scheme):
    for word, key in product(WORDS_BY_LENGTH[scheme.length], scheme.keys):
        assert door_for(word, key).best_move() == word


@pytest.mark.parametrize(
    "typed",
    ["zebra", " ZeBrA\n", "z e b r a", "“zebra”", "'zebra'.", '"Zebra."', "zebra. ", "ｚｅｂｒａ"],
)
def test_case_spacing_quotes_and_a_full_stop_are_ignored(typed):
    door = door_for()
    assert door.answer(typed) == "You say “ZEBRA”."
    assert door.is_unlocked()


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("“”", "No word"),
        ("fox", "has 3 letters"),
        ("zebras", "has 6 letters"),
        ("zebr4", "letters A to Z"),
        ("zébra", "letters A to Z"),
        ("maße", "letters A to Z"),  # five letters in capitals
        ("ze.bra", "letters A to Z"),
        ("z" * 201, "too long"),
    ],
)
def test_text_that_cannot_be_the_answer_is_free(typed, cause):
    door = door_for()
    with pytest.raises(BadInput, match=f"{cause}.*Enter a word of 5 letters"):
        door.answer(typed)
    assert door.state.tries == ()


@pytest.mark.parametrize(
    ("typed", "clue", "hint"),
    [
        ("CHEUD", "still in cipher", "letter 1 of the password, written C, is Z"),
        ("FKHXG", "moved the letters forward", "letter 1 of the password, written C, is Z"),
        ("HOUSE", "No letter is right", "letter 1 of the password, written C, is Z"),
        ("ZEBRB", "Only letter 5 is wrong", "letter 5 of the password, written D, is A"),
        ("ZECSA", "Only letters 3 and 4 are wrong", "letter 3 of the password, written E, is B"),
    ],
)
def test_a_wrong_word_costs_a_move_and_gets_a_clue(typed, clue, hint):
    door = door_for()
    door.answer(typed)
    assert (len(door.state.tries), door.is_unlocked()) == (1, False)
    assert clue in door.clue()
    assert hint in door.proven()
