"""A password in a shift cipher."""

import random
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import cycle, permutations
from string import ascii_uppercase as ALPHABET

from msgspec import Struct

from escape.common.answers import LONGEST_ANSWER
from escape.common.errors import BadInput
from escape.common.wording import count, quote, series
from escape.rules.doors.cipher_words import WORDS_BY_LENGTH
from escape.rules.doors.puzzle import OPEN, State, TextPuzzle, Try

CRIB_LENGTH = 3  # shorter than any password, so typing the crib by mistake costs nothing
_NO_QUOTES = str.maketrans("", "", "\"'`‘’‚“”„«»")


class CipherScheme(Struct, frozen=True):
    """How the doors of one size hide their password."""

    length: int
    keys: tuple[tuple[int, ...], ...]  # a key is the shifts that the letters take in turn
    rule: str


# The shifts are small enough to count along the alphabet by eye.
SCHEMES = (
    CipherScheme(
        4, ((1,), (2,), (3,)), "Every letter has been moved {places} forward in the alphabet."
    ),
    CipherScheme(
        5,
        ((2,), (3,), (4,), (5,), (6,)),
        "Every letter has been moved the same number of places forward in the alphabet. The "
        "example shows how many.",
    ),
    CipherScheme(
        6,
        tuple(permutations(range(1, 6), 2)),
        "Letters 1, 3 and 5 of a word all move forward in the alphabet by one amount, and "
        "letters 2, 4 and 6 by a different amount. The example shows both.",
    ),
)


class CipherInscription(Struct, frozen=True, array_like=True):
    """The password in cipher, and a worked example."""

    coded: str
    crib: str
    coded_crib: str


def _shifted(word: str, shifts: Iterable[int]) -> str:
    return "".join(
        ALPHABET[(ALPHABET.index(letter) + shift) % len(ALPHABET)]
        for letter, shift in zip(word, cycle(shifts))
    )


class CipherDoor(TextPuzzle[CipherInscription, str, str]):
    """A password to decipher. A wrong word's reply has a bit set for each wrong letter."""

    kind = "cipher"
    title = "The cipher door"
    state_type = State[CipherInscription, str, str]
    budgets = (1, 1, 1)
    tries_recalled = 1

    @classmethod
    def deal(cls, rng: random.Random, size: int) -> tuple[CipherInscription, str]:
        """Draw a password, a crib and the key for both."""
        scheme = SCHEMES[size - 1]
        word = rng.choice(WORDS_BY_LENGTH[scheme.length])
        crib, key = rng.choice(WORDS_BY_LENGTH[CRIB_LENGTH]), rng.choice(scheme.keys)
        return CipherInscription(_shifted(word, key), crib, _shifted(crib, key)), word

    def _key(self) -> tuple[int, ...]:
        """The key, as the example gives it away."""
        face = self.state.face
        keys = SCHEMES[self.state.size - 1].keys
        return next(key for key in keys if _shifted(face.crib, key) == face.coded_crib)

    def details(self) -> dict[str, str]:
        """How the password was hidden."""
        rule = SCHEMES[self.state.size - 1].rule
        return {"rule": rule.format(places=count(self._key()[0], "place"))}

    def picture(self) -> str:
        """The example, the password, and an alphabet to count along."""
        face = self.state.face
        return (
            f"📜 Example: {face.crib} is written {face.coded_crib}\n"
            f"🔐 The password is written {' '.join(face.coded)}\n"
            f"🔤 The alphabet, to count along:\n"
            f"{' '.join(ALPHABET[:13])}\n{' '.join(ALPHABET[13:])}"
        )

    def labels(self) -> Sequence[str]:
        """The one option."""
        return ("Type the word",)

    def wanted(self) -> str:
        """A word of the right length."""
        return f"A word of {len(self.state.face.coded)} letters"

    def enter(self, text: str) -> str:
        """Say the typed word to the door."""
        word = self._read(text)
        self.make(word)
        return f"You say “{word}”."

    def _read(self, text: str) -> str:
        length = len(self.state.face.coded)
        wanted = f"Enter a word of {length} letters."
        if len(text) > LONGEST_ANSWER:
            raise BadInput(f"That is far too long. {wanted}")
        # NFKC turns the full-width letters of some phone keyboards into plain ones.
        typed = unicodedata.normalize("NFKC", text).translate(_NO_QUOTES)
        word = "".join(typed.split()).removesuffix(".")
        if not word:
            raise BadInput(f"No word was entered. {wanted}")
        if not (word.isascii() and word.isalpha()):
            raise BadInput(f"{quote(text)} has something other than the letters A to Z. {wanted}")
        if len(word) != length:
            raise BadInput(f"{quote(word)} has {count(len(word), 'letter')}. {wanted}")
        return word.upper()

    def judge(self, move: str) -> int:
        """Mark the wrong letters."""
        pairs = enumerate(zip(move, self.state.secret, strict=True))
        return sum(1 << place for place, (said, right) in pairs if said != right) or OPEN

    def name(self, move: str) -> str:
        """The word itself."""
        return f"Say {move}"

    def meaning(self, tried: Try[str]) -> str:
        """The usual mistakes by name, or else which letters are wrong."""
        coded = self.state.face.coded
        if tried.move == coded:
            return "That is still in cipher. Move each letter back first."
        if tried.move == _shifted(coded, self._key()):
            return "You moved the letters forward. Move them back, towards A."
        wrong = [place + 1 for place in range(len(coded)) if tried.reply >> place & 1]
        if len(wrong) == len(coded):
            return "No letter is right. Check your counting on the example."
        if len(wrong) == 1:
            return f"Only letter {wrong[0]} is wrong."
        return f"Only letters {series(wrong)} are wrong."

    def inputs(self, move: str) -> Sequence[str]:
        """The word is typed."""
        return (move,)

    def moves_needed(self) -> int:
        """The screen settles the password, so one word is always enough."""
        return 1

    def best_move(self) -> str:
        """The password, deciphered from what is on the door."""
        return _shifted(self.state.face.coded, (-shift for shift in self._key()))

    def _doubtful_place(self) -> int:
        """The first letter that the latest word got wrong, or the first of all."""
        wrong = self.state.tries[-1].reply if self.state.tries else 1
        return (wrong & -wrong).bit_length() - 1

    def nudge(self) -> str:
        """Point at the example, or at the letter to look at again."""
        face = self.state.face
        if self.state.tries:
            return (
                f"Look again at letter {self._doubtful_place() + 1}. Count back without counting "
                "the letter that you start on, and go round from A to Z if you need to."
            )
        pairs = (f"from {face.coded_crib[n]} to {face.crib[n]}" for n in range(len(self._key())))
        return (
            f"Practise on the example: count the steps back {series(pairs, 'and then')}. "
            "The same counting turns the password into an everyday word."
        )

    def _way_back(self) -> str:
        first, *second = self._key()
        if second:
            return f"letters 1, 3 and 5 go back {count(first, 'place')}, and the rest {second[0]}"
        return f"every letter goes back {count(first, 'place')}"

    def proven(self) -> str:
        """The key, and one letter that the player does not have yet."""
        place = self._doubtful_place()
        return (
            f"The example shows that {self._way_back()}. So letter {place + 1} of the password, "
            f"written {self.state.face.coded[place]}, is {self.best_move()[place]}."
        )

    def reason(self, move: str) -> str:
        """The working, letter by letter."""
        steps = (f"{a} to {b}" for a, b in zip(self.state.face.coded, move, strict=True))
        return f"As in the example, {self._way_back()}: {series(steps)}."

    def solution(self) -> str:
        """The password."""
        return f"The password was {self.state.secret}."
