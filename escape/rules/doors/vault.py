"""The last door of a quiz, whose code is made of the pieces that its questions gave."""

import random
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from escape.common.answers import word_key
from escape.common.errors import BadInput
from escape.common.wording import count, quote
from escape.rules.doors.puzzle import OPEN, State, TextPuzzle, Try

# Saved doors hold indexes into this, so it only ever grows.
SYMBOLS = "🦊🐸🦉🐙🦋🐢🐝🦀🐘🐧🍎🍋🍇🥕🍄🌵🌻🌙🔥🌈⚓🔔🎈🎩🎲🎺🚀🚲👑🏰"
CODE_LENGTH, PER_LINE = 5, 5


class Notebook(Struct, frozen=True, array_like=True):
    """The pieces, each a symbol and its digit, and the ones that the door asks for."""

    pieces: tuple[tuple[int, int], ...]
    asked: tuple[int, ...]

    @property
    def code(self) -> str:
        """The digits of the pieces asked for."""
        return "".join(str(self.pieces[index][1]) for index in self.asked)


def _all_pieces(rng: random.Random) -> list[tuple[int, int]]:
    order = rng.sample(range(len(SYMBOLS)), len(SYMBOLS))
    return [(symbol, rng.randrange(10)) for symbol in order]


def _written(piece: tuple[int, int]) -> str:
    return f"{SYMBOLS[piece[0]]} = {piece[1]}"


def nth_piece(seed: str, number: int) -> str:
    """A piece of the vault that this seed deals. In a long quiz they come round again."""
    symbols, digits = _dealt(seed)
    return _written((symbols[number % len(SYMBOLS)], digits[number % len(SYMBOLS)]))


@lru_cache(maxsize=4096)  # every answer asks for the next
def _dealt(seed: str) -> tuple[bytes, bytes]:
    symbols, digits = zip(*_all_pieces(random.Random(seed)), strict=True)
    return bytes(symbols), bytes(digits)


class VaultDoor(TextPuzzle[Notebook, str, str]):
    """A keypad that asks for some of the player's pieces. Its size is how many they have."""

    kind = "vault"
    title = "The vault door"
    state_type = State[Notebook, str, str]
    tries_recalled = 3

    @classmethod
    def sizes(cls) -> range:
        """One for each symbol."""
        return range(1, len(SYMBOLS) + 1)

    @classmethod
    def budget(cls, size: int) -> int:
        """The code can be read off."""
        return 1

    @classmethod
    def deal(cls, rng: random.Random, size: int) -> tuple[Notebook, str]:
        """Ask for five of the first `size` pieces, repeating some only if there are fewer."""
        pieces = tuple(_all_pieces(rng)[:size])
        copies = -(-CODE_LENGTH // size)
        asked = rng.sample(range(size), CODE_LENGTH, counts=[copies] * size)
        notebook = Notebook(pieces, tuple(asked))
        return notebook, notebook.code

    def givens(self) -> str:
        """The pieces."""
        written = [_written(piece) for piece in self.state.face.pieces]
        rows = (written[at : at + PER_LINE] for at in range(0, len(written), PER_LINE))
        return "\n".join("\u2003".join(row) for row in rows)

    def picture(self) -> str:
        """The symbols asked for."""
        face = self.state.face
        return " ".join(SYMBOLS[face.pieces[index][0]] for index in face.asked)

    def wanted(self) -> str:
        """The code."""
        return f"A code of {CODE_LENGTH} digits"

    def enter(self, text: str) -> str:
        """Try a code."""
        code = word_key(text).translate(str.maketrans("", "", " ,-"))
        if not (len(code) == CODE_LENGTH and code.isascii() and code.isdigit()):
            raise BadInput(
                f"{quote(text)} is not a code. Type {CODE_LENGTH} digits, one for each symbol."
            )
        self.make(code)
        return f"You key in {code}."

    def judge(self, move: str) -> int:
        """The number of wrong digits."""
        return sum(a != b for a, b in zip(move, self.state.secret, strict=True)) or OPEN

    def name(self, move: str) -> str:
        """The code tried."""
        return f"Key in {move}"

    def meaning(self, tried: Try[str]) -> str:
        """How far off it was."""
        return f"{count(tried.reply, 'digit is', 'digits are')} wrong."

    def moves_needed(self) -> int:
        """Always one."""
        return 1

    def best_move(self) -> str:
        """The code, from the notebook."""
        return self.state.face.code

    def inputs(self, move: str) -> Sequence[str]:
        """The code is typed."""
        return (move,)

    def nudge(self) -> str:
        """Point at the pieces."""
        return "Take the door's symbols from left to right, and look each one up in your pieces."

    def proven(self) -> str:
        """The first digit."""
        face = self.state.face
        return f"The first symbol is in your pieces as {_written(face.pieces[face.asked[0]])}."

    def reason(self, move: str) -> str:
        """Why this code."""
        return "Those are the digits beside the door's symbols, in order."

    def solution(self) -> str:
        """The code."""
        return f"The code was {self.state.secret}."
