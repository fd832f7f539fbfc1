"""Which options a key names: by letter, by number or by their text."""

import re

from escape.common.answers import word_key
from escape.common.wording import quote
from escape.content.quizzes.playable import Unplayable
from escape.content.quizzes.written.labels import LETTERS
from escape.content.quizzes.written.marks import WrittenOption
from escape.content.quizzes.written.words import any_of, truth_of

_NAME = rf"[(\[]?(?:[ivx]{{2,4}}|[IVX]{{2,4}}|[{LETTERS}]|[0-9]{{1,2}})(?![\w'’])[)\]]?"
_JOINER = (
    rf"(?:\.?\s*+(?:[,;&+/>→<\n、，]|-+>|-(?=\S))\s*+(?:{any_of('and')}\s++)?"
    rf"|\s++{any_of('and')}\s++(?={_NAME})|\s++)"
)
_LABEL = re.compile(r"[(\[]?(\w{1,4})(?:[)\].:]|\s[-–—])\s++(?=\S)")
_EITHER = re.compile(rf"[^.]{{0,40}}\b{any_of('or')} \(?[A-H]\b")
_PREFIX = re.compile(
    rf"(?:\b{any_of('article')} )?{any_of('option', 'answer')}[\s_]*+(?={_NAME})|^A(?=[0-9]$)"
    rf"|^{any_of('both')} (?={_NAME})"
)
_NAMES = re.compile(
    rf"{_NAME}(?:{_JOINER}{_NAME}(?=\s*+(?:$|[^\w\s]|\n)|\s++(?:{_NAME}|{any_of('and', 'is')})))*+"
)
_CONJUNCTION = re.compile(rf"(?<=[\w)\],]) {any_of('and')} (?=\S)")
_SET_OFF = re.compile(rf"\s*+(?:[.:,;(–—。，：（、．-]|\n|{any_of('is')} {any_of('right')})")
_ANOTHER = re.compile(rf"[\s,;(]*+(?:{any_of('or', 'and')}\s++)?\(?[A-Ha-h]\)?(?:$|[.,;)])")
_LABEL_INSIDE = re.compile(
    rf"(?:[,;&\n]|\s{any_of('and', 'or')})\s*+\(?([A-Ha-h])(?:\)|\.\s|\s[-–(])"
)
_WRONG = re.compile(rf"\b{any_of('wrong')}|[❌✗✘]")
# Each option may be listed, with only one of them called right.
_LISTED = re.compile(rf"\n\(?[A-Ha-h]\W++{any_of('right')}")
_REMARK = re.compile(r"\s[-–—]\s|[.,:;!]\s|\s\(|\n")
_LIST = re.compile(rf"\s*+(?:[,;\n>→]|->)\s*+(?:{any_of('and')}\s)?|\s{any_of('and')}\s")
_ADORNMENT = " \t✓✔✅☑🟢👈🗳\ufe0f"
QUOTES = "\"'“”«»`"
_LONGEST = 3000


class UnclearKey(Unplayable):
    """A key in words that match no option, which may be only an explanation."""


def named_options(key: str, options: list[WrittenOption]) -> tuple[list[int], str]:
    """The options that a key names, in its order, and any remark after. Raises `Unplayable`."""
    key = key[:_LONGEST].strip(_ADORNMENT)
    names = [option.name.lower() for option in options]
    same = _with_text(key, options)
    name = key.strip("()[]. ")
    if same and name.lower() in names:
        place = names.index(name.lower())
        # Among lettered options, a letter is a label, unless only its case says otherwise.
        if place not in same and (name.isdigit() or name != options[place].name):
            raise Unplayable(f"Its answer, {quote(key)}, could be an option's label or its text.")
        return [place], ""
    if same:
        return same[:1], ""
    if not any(names):
        names = [chr(ord("a") + index) for index in range(len(options))]
    truth = None if name.lower() in names else truth_of(key)
    agreeing = [at for at, one in enumerate(options) if truth_of(one.text) == truth]
    if truth is not None and agreeing:
        return agreeing[:1], ""
    if not _LISTED.search(key) and (
        found := _by_text(key, options, names) or _by_name(key, options, names)
    ):
        return found
    raise UnclearKey(f"Its answer, {quote(key)}, is not one option's letter or text.")


def is_an_option(key: str) -> bool:
    """Whether a key is such as `Option B` or `B) Both`."""
    return " " in key and bool(
        re.match(r"[A-Ea-e](?:[.)]?$|\) |(?<=[a-e])\. \D)", _PREFIX.sub("", key))
    )


def _with_text(text: str, options: list[WrittenOption]) -> list[int]:
    exact = [at for at, option in enumerate(options) if option.text == text]
    wanted = word_key(text.removesuffix(".").strip(QUOTES))
    near = [at for at, one in enumerate(options) if wanted and word_key(one.text) == wanted]
    if not exact and len({options[at].text for at in near}) > 1:
        return []
    return exact or near


def _by_text(
    key: str, options: list[WrittenOption], names: list[str]
) -> tuple[list[int], str] | None:
    parts = _LIST.split(key, maxsplit=len(options))
    if parts[0].strip("()[]. ").lower() in names:
        return None
    found = [_with_text(part, options) for part in parts]
    if all(found):
        return [places[0] for places in found], ""
    remark = _REMARK.search(key)
    if remark is None or key[: remark.start()].strip("()[]").lower() in names or any(found[1:2]):
        return None
    head = _with_text(key[: remark.start()], options)
    return (head[:1], _trimmed(key[remark.start() :])) if head else None


def _by_name(
    key: str, options: list[WrittenOption], names: list[str]
) -> tuple[list[int], str] | None:
    text = _PREFIX.sub("", key)
    label = _LABEL.match(text)
    if label and label[1].lower() in names:
        # In `B) 4`, what follows the label is not another.
        place, words = names.index(label[1].lower()), text[label.end() :]
        if _repeats(words, options[place].text) or _with_text(words, options):
            return _with_words(key, place, words, options, names)
    if re.fullmatch("[A-Ha-h][-–][C-Hc-h]", text):
        return None  # either both, or all from one to the other
    if re.fullmatch(r"[A-H]{2,8}", text) and len(set(text)) == len(text):
        text = ",".join(text)
    if not (match := _NAMES.match(text)):
        return None
    said = re.findall(r"\w+", _CONJUNCTION.sub(_comma, match[0]))
    rest = text[match.end() :]
    is_set_off = not rest or _SET_OFF.match(rest) or match[0][-1] in ")]"
    if not is_set_off and not _with_text(rest.strip(), options):
        return None
    if absent := [one for one in said if one.lower() not in names]:
        if absent[0].isdigit() != names[0].isdigit():
            return None
        raise Unplayable(f"Its answer is {absent[0]}, but it has no such option.")
    places = [names.index(one.lower()) for one in said]
    if len(places) > 1 or not (remark := _trimmed(rest)):
        return places, _trimmed(rest)
    return _with_words(key, places[0], remark, options, names)


def _comma(conjunction: re.Match[str]) -> str:
    """In `a e c`, the `e` is "and", but in `b a e c d` it is an option."""
    is_letter = conjunction[0].strip().lower() == "e"
    has_more = len(re.findall(r"\w", conjunction.string[conjunction.end() :])) > 1
    return conjunction[0] if is_letter and (has_more or conjunction[0] == " E ") else ","


def _with_words(
    key: str, place: int, words: str, options: list[WrittenOption], names: list[str]
) -> tuple[list[int], str]:
    """A label with words after it, which must not point to another option."""
    own = options[place].text
    if place in _with_text(words, options):
        return [place], ""
    repeats = _repeats(words, own)
    remark = words[len(own) :] if repeats else words
    unclear = Unplayable(f"Its answer, {quote(key)}, has one option's letter and another's words.")
    places = [place]
    for label in _LABEL_INSIDE.finditer(remark):
        if (name := label[1].lower()) in names:
            other = names.index(name)
            says = word_key(remark[label.end() :].lstrip(" ("))
            if not says.startswith(word_key(options[other].text)) or re.search(
                rf"\b{any_of('or')} ", label[0]
            ):
                raise unclear
            places.append(other)
    if len(places) > 1:
        if _WRONG.search(words):
            raise unclear
        return places, ""
    if not repeats and place == 0 and re.search(r"\s\(?[Bb]\) ", words):
        raise Unplayable("Its answer goes through its options, and does not single one out.")
    if _WRONG.match(remark.lstrip("( ")) and re.search(r"\b[A-H]\b", remark):
        raise Unplayable(f"Its answer, {quote(key)}, seems to have been corrected.")
    head = _REMARK.split(words)[0]
    is_elsewhere = (
        len(head) > 2
        and head.casefold() not in own.casefold()
        and any(head.casefold() in option.text.casefold() for option in options)
    )
    is_another = _with_text(words, options) or (
        not repeats and (_with_text(head, options) or is_elsewhere)
    )
    if is_another or _ANOTHER.match(remark) or _EITHER.match(remark):
        raise unclear
    return places, _trimmed(remark)


def _repeats(words: str, option: str) -> bool:
    """Whether some words start with the whole of an option, which is not `4` in `4.5`."""
    starts = bool(option) and words.casefold().startswith(option.casefold())
    return starts and not re.match(r"[.,]?\w", words[len(option) :])


def _trimmed(remark: str) -> str:
    remark = re.sub(r"^(?:[\s:,;)–—。，：]|[.-](?![0-9]))++", "", remark).strip(_ADORNMENT)
    return remark[1:-1] if remark[:1] + remark[-1:] == "()" else remark
