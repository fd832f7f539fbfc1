"""The text of a quiz file, whatever wrote it."""

import re
import unicodedata
from itertools import islice

from escape.common.errors import BadInput
from escape.common.wording import quote, shorten
from escape.content.quizzes.code_pages import code_pages, page_costs
from escape.content.quizzes.mangled import is_mostly_utf8, unmangled, without_strays
from escape.content.quizzes.model import Doubt, ReadAs
from escape.content.text_files import NOT_TEXT, decode, decode_as, evident_encoding

MENDED = "utf-8-mended"  # with its stray bytes and mangled letters put right
MOST_CHOICES = 6
LONGEST_CHOICE = 89

_WESTERN = "cp1252"
_NAMES = {MENDED: "Mended", "utf-8": "As it stands"}
# How far behind, in the costs of `page_costs`, every other reading must be to go unmentioned.
_CLEAR_LEAD = 5.0
_CLEAR_WESTERN_LEAD = 1.0
_WORDS_COMPARED = 20_000
_TELLING = re.compile(r'[^\0-\x7f][^ \t\n,;"]*')
_WORD_START = re.compile(r'[^ \t\n,;"]*\Z')
_NO_CHARACTER = re.compile("[\x80-\x9f\ue000-\uf8ff]")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_NOT_CHARSETS = re.compile("escape|idna|punycode|charmap|undefined", re.IGNORECASE)

_WHICH = "The file does not say how its letters are encoded. Which of these reads correctly?"
_GARBLED = "Some letters in the file look garbled, and were mended. Which of these reads correctly?"
_STRAYS = "The file is in UTF-8, but for some stray bytes. Which of these reads correctly?"


def read(data: bytes, read_as: ReadAs) -> tuple[str, Doubt | None]:
    """A file's text, and any doubt about its encoding."""
    if read_as.encoding:
        return _as_told(data, read_as.encoding), None
    evident = evident_encoding(data)
    if evident not in (None, "utf-8"):
        return decode(data), None
    if (text := decode_as(data, "utf-8")) is not None:
        mended = unmangled(text)
        return mended, None if mended == text else _doubt(_GARBLED, {MENDED: mended, "utf-8": text})
    if b"\0" in data or len(_CONTROL.findall(data[:2000])) > 20:
        raise BadInput(NOT_TEXT)
    if evident or is_mostly_utf8(data):
        mended = _as_told(data, MENDED)
        others, _ = _readings(data, read_as.locale)
        return mended, _doubt(_STRAYS, {MENDED: mended} | others)
    readings, lead = _readings(data, read_as.locale)
    codec, text = next(iter(readings.items()))
    is_clear = lead >= (_CLEAR_WESTERN_LEAD if codec == _WESTERN else _CLEAR_LEAD)
    return text, None if is_clear else _doubt(_WHICH, readings)


def _as_told(data: bytes, encoding: str) -> str:
    unknown = f"The encoding {quote(encoding)} is unknown. Try one such as utf-8 or cp1250."
    if _NOT_CHARSETS.search(encoding):
        raise BadInput(unknown)
    try:
        text = _decoded(data, encoding)
    except (LookupError, ValueError):
        raise BadInput(unknown) from None
    if text is None:
        raise BadInput(f"The file is not in the encoding {quote(encoding)}. Choose another.")
    return text


def _decoded(data: bytes, encoding: str) -> str | None:
    if encoding == MENDED:
        text = decode_as(without_strays(data), "utf-8")
        return text and unmangled(text)
    text = decode_as(data, encoding)
    if text and encoding == "cp1258":  # it keeps tone marks apart from their letters
        return unicodedata.normalize("NFC", text)
    return text


def _readings(data: bytes, locale: str) -> tuple[dict[str, str], float]:
    """The likeliest texts that differ, by codec, and how far the first leads the second."""
    costs = page_costs(data, locale)
    readings: dict[str, str] = {}
    for codec in costs:
        text = _decoded(data, codec)
        if text is None or text in readings.values():
            continue
        if len(readings) < 2 or not _NO_CHARACTER.search(text):
            readings[codec] = text
        if len(readings) == MOST_CHOICES:
            break
    first, second, *_ = (costs[codec] for codec in readings)  # the DOS and Mac pages always fit
    return readings, second - first


def _doubt(question: str, readings: dict[str, str]) -> Doubt:
    """A choice among `readings`, of which the first was used."""
    assumed, *others = [*readings][:MOST_CHOICES]
    words = {codec: _telling_words(readings[codec]) for codec in (assumed, *others)}
    # Start with a word that sets each reading apart from the one that was used.
    places = dict.fromkeys(_first_difference(words[assumed], words[codec]) for codec in others)
    choices = {}
    for codec, found in words.items():
        name = _NAMES.get(codec) or code_pages()[codec].name
        order = dict.fromkeys([*places, *range(min(len(found), 20))])
        sample = " ".join(dict.fromkeys(_visible(found[at]) for at in order if at < len(found)))
        choices[codec] = shorten(f"{name}: {sample}", LONGEST_CHOICE)
    return Doubt("encoding", question, choices, assumed)


def _telling_words(text: str) -> list[str]:
    """The words that have characters outside ASCII, each cut to the part that is worth showing."""
    words = []
    for found in islice(_TELLING.finditer(text), _WORDS_COMPARED):
        start = _WORD_START.findall(text[max(0, found.start() - 12) : found.start()])[0]
        words.append(f"{start}{found[0][:16]}")
    return words


def _first_difference(ours: list[str], theirs: list[str]) -> int:
    pairs = enumerate(zip(ours, theirs, strict=False))
    return next((place for place, (one, other) in pairs if one != other), 0)


def _visible(word: str) -> str:
    return "".join(character if character.isprintable() else "\ufffd" for character in word)
