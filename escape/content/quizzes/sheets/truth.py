"""Keys that say true or false, which become two options in the file's own words."""

import re
from collections.abc import Iterable

from escape.content.quizzes.sheets.words import sheet_words, truth_of

TruthPair = tuple[str, str]


class TruthKeys:
    """The words for true and false in one table, from the keys of its rows with no options."""

    def __init__(self, keys: Iterable[str], language: str) -> None:
        said = [_bare(key) for key in keys if key]
        self.seen, spoken = set(said), sheet_words().spoken
        codes = sorted(spoken, key=lambda code: code != language)
        pairs = [pair for code in codes for pair in spoken[code].truth]
        self.pairs = sorted(pairs, key=lambda pair: -len(self.seen & {*map(_bare, pair)}))
        self.yes_no = [spoken[code].yes_no for code in codes]
        self.yes_no.sort(key=lambda pair: -len(self.seen & {*map(_bare, pair)}))
        initials = [{word[0].lower() for word in pair} for pair in pairs if pair[1][0] == "F"]
        self.are_initials = len(said) > 2 and self.seen in initials

    def options(self, key: str, question: str, *, is_said: bool) -> tuple[TruthPair, int] | None:
        """Two options and the right one's index. `is_said` if the row's type is true or false."""
        word = _bare(key)
        for pair in (*self.pairs, *self.yes_no) if is_said else self.pairs:
            if word in (words := [*map(_bare, pair)]):
                is_translated = not is_said and self._has_other_words(question, pair)
                return None if is_translated else (pair, words.index(word))
        if is_said or self.are_initials:
            fitting = [p for p in self.pairs if p[1][0] == "F" and word in _initials(p)]
            for pair in sorted(fitting, key=lambda p: _initials(p)[0] not in self.seen):
                return pair, _initials(pair).index(word)
        return None

    def _has_other_words(self, question: str, pair: TruthPair) -> bool:
        """Whether a question has a word that the key may translate, as "vrai" does "true"."""
        if pair == sheet_words().spoken["en"].truth[0]:
            return False
        words = set(re.findall(r"\w+", question.casefold()))
        is_lone = sum(truth_of(key) is not None for key in self.seen) < 2
        return is_lone and any(truth_of(word) is not None for word in words - {*map(_bare, pair)})


def _bare(word: str) -> str:
    return word[:20].casefold().removesuffix(".")


def _initials(pair: TruthPair) -> list[str]:
    return [word[0].lower() for word in pair]
