"""Which of the old code pages a file is in, by how much each reading looks like a language.

Every cost is a negative natural logarithm of a rough probability, so costs add up, and readings in
different scripts can be compared. Detectors that know nothing of the uploader, and that weigh no
page above another, do badly on a few lines of text.
"""

import math
import re
import tomllib
import unicodedata
from collections import Counter
from functools import cache
from importlib.resources import files
from itertools import islice, pairwise
from typing import Literal

from msgspec import Struct, convert

_SAMPLED_WORDS = 200
_LONGEST_WORD = 40
_START = 20_000  # bytes, in which common words are looked for

_STRANGE = 14.0  # a character that the language never has
_BORROWED = 8.0  # a letter from a neighbouring language, as in a name
_EVERYDAY_IDEOGRAPH = 8.5
_COMMON_IDEOGRAPH = 5.0
_COMMON_SIGN = 3.0
_RARE_SIGN = 7.0
_MISPLACED = 8.0
_CAPITAL = 1.5
_CLUSTERED = 1.5  # one accented letter after another
_SHORT_WORD = 4.0  # too little to show that it is in another script
_COMMON_WORD = 2.0
_MOST_COMMON_WORDS = 5
_LOCAL = 4.0
_MAC_LINE_ENDS = 6.0

_COMMON_SIGNS = set("\xa0‘’“”„«»–—…°£€¿¡²³×÷½µºª•，。、？！：；（）「」『』《》・\u3000،؟؛№")
_RARE_SIGNS = set("©®™§±·¼¾¹¢¥´‚‹›‰†¬\xadπ√≤≥≠∞Ω→←○●①②③④～＋－＝％．＿【】℃")
_WORD = re.compile(rb'[^\s,;"]+')  # none of these is ever the second byte of a character
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_LETTER = r"[^\W\d_ºª²³¹¼½¾µ]"
_ODD = re.compile(
    rf"(?<={_LETTER})[£€¥¢§©±¼½¾¿¡«„‚‹“†‰¬√≤≥≠∞÷№]{_LETTER}"  # a sign within a word
    rf"|(?<={_LETTER})[°ºª²³¹»›”•®™µ‘](?=[a-zß-ÿ])"
    rf"|(?<={_LETTER}{{2}})[£¥¢§±¼½¾¿¡‚¹†¬√≠∞]"
    rf"|(?<![^ ])[£¥¢§©¹³¼¾®™»”°ºª‰†¬≠∞](?={_LETTER}{{2}})"
    rf"|[ςךםןףץة](?={_LETTER})"  # letters that only end a word
    r"|(?<=[Ͱ-Ͽ])σ\b|(?<=[א-ת])[כמנצ]\b"
    r"|\b[ьыъąęńğßðő]"  # and ones that hardly start one
    r"|[Ā-ɏÀ-ÖØ-öø-ÿ](?=\d)|(?<=\d)[Ā-ɏÀ-ÖØ-Þ]"
    r"|(?<=[À-ž])[¹³]|(?<=[a-z]{4})[¹³]|(?<=[a-z])[—–][b-z]\b"
    rf"|(?<={_LETTER})[¡-¿]{{2}}(?=[a-z])"
    # Western readings of č, ř, ń, ě, ů, ā, ē, ć and ő
    r"|è(?=[aeiouáí])|ø(?=[áí])|ñ(?=[cks])|[ìù](?=[a-z])"
    r"|â(?=j)|ç(?=[jstdv])|(?<=[aeiou])æ|(?<=[a-z])[õœ]\b"
    r"|\b[cdkm]?mł\b|śu"  # Polish readings of m³ and œu
    r"|(?<![aeiouyâêôăơưAEIOUYÂÊÔĂƠƯ])[\u0300-\u0323]"
)
_MIXED_SCRIPTS = re.compile(r"[A-Za-z](?=[Ͱ-๛])|(?<=[Ͱ-๛])[A-Za-z]")
_AMONG_LATIN = re.compile(r"[A-Za-z](?=[一-힣])|(?<=[一-힣])[a-z]")
_ACCENTED_PAIR = re.compile(r"[À-ɏ](?=[À-ɏ])")
_ACCENTED_RUN = re.compile(r"[À-ɏ](?=[À-ɏ]{3})")
_LONE_LETTER = re.compile(r"(?<![^\W\d])(?![àéèåíáî])[À-ÖØ-öø-ɏ](?![^\W\d])")
_FOREIGN_WORD = re.compile(r"[Ͱ-๛]{3}|[ぁ-힣]{2}")


class CodePage(Struct, frozen=True):
    """An encoding from before Unicode."""

    name: str
    rarity: float


class _Spelling(Struct, frozen=True):
    """How one language is written."""

    locales: tuple[str, ...]
    pages: tuple[str, ...]
    letters: str
    words: str = ""
    script: Literal["latin", "alphabet", "ideographs"] = "latin"
    rarity: float = 0
    repertoire: str = ""
    everyday: tuple[int, int] = (0, 0)


class _Knowledge(Struct, frozen=True):
    pages: dict[str, CodePage]
    languages: list[_Spelling]


@cache
def _knowledge() -> _Knowledge:
    source = files(__package__).joinpath("code_pages.toml").read_text("utf-8")
    return convert(tomllib.loads(source), _Knowledge)


def code_pages() -> dict[str, CodePage]:
    """The pages that can be detected, by the names of their codecs."""
    return _knowledge().pages


def page_costs(data: bytes, locale: str) -> dict[str, float]:
    """How unlikely each page is, likeliest first. Only a sample of the file is looked at."""
    telling = (word[0] for word in _WORD.finditer(data) if not word[0].isascii())
    words = [*dict.fromkeys(islice(telling, 10 * _SAMPLED_WORDS))][:_SAMPLED_WORDS]
    is_from_mac = b"\r" in data and b"\r\n" not in data
    costs = {}
    for codec, page in code_pages().items():
        sample = " ".join(_part(word, codec) for word in words)
        characters = Counter(character for character in sample if not character.isascii())
        start = {*_LETTERS.findall(data[:_START].decode(codec, "replace").lower())}
        costs[codec] = (
            page.rarity
            - (_MAC_LINE_ENDS if is_from_mac and codec.startswith("mac") else 0)
            + _shape_cost(sample)
            + min(
                _language_cost(language, sample, characters) - _support(language, start, locale)
                for language in _knowledge().languages
                if codec in language.pages
            )
        )
    return dict(sorted(costs.items(), key=lambda item: item[1]))


def _part(word: bytes, codec: str) -> str:
    """A long word is cut by its bytes, so that every page is judged on the same ones."""
    first = next(place for place, byte in enumerate(word) if byte > 127)
    part = word[max(0, first - _LONGEST_WORD // 2) : first + _LONGEST_WORD]
    return part.decode(codec, "replace").removesuffix("\ufffd")


def _shape_cost(sample: str) -> float:
    """For what no language does, such as `mi£o`, `cafÈ` or `cafй`."""
    late_capitals = sum(
        first.islower() and second.isupper() and not (first + second).isascii()
        for first, second in pairwise(sample)
    )
    oddities = sum(len(odd.findall(sample)) for odd in (_ODD, _MIXED_SCRIPTS, _ACCENTED_RUN))
    unusual = len(_AMONG_LATIN.findall(sample)) + len(_LONE_LETTER.findall(sample))
    return (
        _MISPLACED * (oddities + late_capitals + unusual / 2)
        + _CLUSTERED * len(_ACCENTED_PAIR.findall(sample))
        + _CAPITAL * sum(map(_capitals, sample.split()))
    )


def _capitals(word: str) -> float:
    """One that starts a word is less of a surprise."""
    capitals = [letter.isupper() and not letter.isascii() for letter in word]
    return capitals[0] / 3 + sum(capitals[1:])


def _support(language: _Spelling, words: set[str], locale: str) -> float:
    known = min(len(words.intersection(language.words.split())), _MOST_COMMON_WORDS)
    is_local = locale in language.locales or locale.partition("-")[0] in language.locales
    return _COMMON_WORD * known + (_LOCAL if is_local else -language.rarity)


def _language_cost(language: _Spelling, sample: str, characters: Counter[str]) -> float:
    cost = sum(_cost(language, character) * times for character, times in characters.items())
    if language.script != "latin" and not _FOREIGN_WORD.search(sample):
        return cost + _SHORT_WORD
    return cost


def _cost(language: _Spelling, character: str) -> float:
    if character in _COMMON_SIGNS:
        return _COMMON_SIGN
    if character in _RARE_SIGNS:
        return _RARE_SIGN
    if language.script == "ideographs":
        return _ideograph_cost(language, character)
    costs = _letter_costs(language.letters)
    if cost := costs.get(character) or costs.get(character.lower()):
        return cost
    is_latin = unicodedata.name(character, "").startswith("LATIN")
    return _BORROWED if is_latin and language.script == "latin" else _STRANGE


@cache
def _letter_costs(letters: str) -> dict[str, float]:
    """The commonest letter is taken to be about twenty times as common as the rarest."""
    step = 3 / max(len(letters), 8)
    total = sum(math.exp(-step * rank) for rank in range(max(len(letters), 8)))
    return {letter: math.log(total) + step * rank for rank, letter in enumerate(letters)}


def _ideograph_cost(language: _Spelling, character: str) -> float:
    if character in language.letters:
        return _COMMON_IDEOGRAPH
    first, last = language.everyday
    code = int.from_bytes(character.encode(language.repertoire, "ignore"))
    is_everyday = first <= code <= last and character >= "ぁ"
    return _EVERYDAY_IDEOGRAPH if is_everyday or "！" <= character <= "～" else _STRANGE
