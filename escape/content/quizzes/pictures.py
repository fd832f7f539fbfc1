"""Pictures in the text of a question, on their way from a file to its illustrations.

A reader leaves a mark in the text where a picture stands. It has no line break, so it passes
through any other reader as one more word.
"""

import base64
import binascii
import random
import re
from collections.abc import Callable
from functools import lru_cache
from string import ascii_uppercase
from urllib.parse import quote, unquote

from msgspec import Struct
from msgspec.structs import replace

from escape.content.pictures.limits import MOST_PLATE_PICTURES
from escape.content.quizzes.playable import Unplayable
from escape.rules.illustration import Illustration, picture_id
from escape.rules.rooms.model import Question
from escape.rules.rooms.questions import refers_to_others

Finder = Callable[[str], bytes | None]

# Unicode keeps these three for a program's own use.
_MARK = re.compile("\ufdd0([^\ufdd0-\ufdd2]*+)\ufdd1([^\ufdd0-\ufdd2]*+)\ufdd2")
_INLINE = re.compile(r"data:image/[\w.+-]+;base64,(.*)", re.DOTALL)
_FILE_NAME = re.compile(
    r".*\.(png|jpe?g|gif|webp|svg|bmp|tiff?|emf|wmf)|(picture|image) ?\d*", re.I
)


_id_of = lru_cache(maxsize=16)(picture_id)  # one large picture may stand in every question


def picture_mark(name: str, alt: str = "") -> str:
    """What stands for a picture: a key of `Reading.files`, a `data:` address, or a mere link."""
    return f"\ufdd0{quote(name, safe='', errors='replace')}\ufdd1{_hidden(alt)}\ufdd2"


def _hidden(alt: str) -> str:
    return quote(" ".join(alt.split()), safe="", errors="replace")


def has_picture(text: str) -> bool:
    """Whether text holds a picture's mark."""
    return bool(_MARK.search(text))


def without_pictures(text: str) -> str:
    """Text with its marks taken out, and any line that they leave empty."""
    if not has_picture(text):
        return text
    lines = ((line, _MARK.sub("", line)) for line in text.split("\n"))
    return "\n".join(bare.rstrip() for line, bare in lines if bare.strip() or bare == line).strip()


class Illustrated(Struct):
    """A question with illustrations in place of its marks."""

    question: Question
    pictures: dict[str, bytes] = {}  # by id
    missing: list[str] = []  # the names of those that the file only links to
    dropped: list[str] = []  # the parts of it that had a picture and cannot show one


def illustrated(question: Question, find: Finder) -> Illustrated:
    """Take the marks out of a question. Raises `Unplayable`."""
    found = Illustrated(question)

    def pictures_in(text: str) -> list[Illustration]:
        marks = dict.fromkeys(_MARK.findall(text))
        return [
            f for name, alt in marks if (f := _picture(unquote(name), unquote(alt), find, found))
        ]

    if any(map(has_picture, (*question.accepted, *question.prompts))):
        raise Unplayable("It has a picture as an answer to type, or as an item to match to.")
    shown = pictures_in(f"{question.instruction}{question.text}")
    beside = [pictures_in(option) for option in question.options]
    if len(shown) > MOST_PLATE_PICTURES or any(len(pictures) > 1 for pictures in beside):
        raise Unplayable(f"It has over {MOST_PLATE_PICTURES} pictures, or several in one option.")
    extras = {"its hint": question.hint, "its explanation": question.explanation}
    found.dropped = [part for part, text in extras.items() if has_picture(text)]
    text = without_pictures(question.text)
    found.question = replace(
        question,
        text=text or ("Look at the picture." if has_picture(question.text) else ""),
        instruction=without_pictures(question.instruction),
        hint=without_pictures(question.hint),
        explanation=without_pictures(question.explanation),
        pictures=(*question.pictures, *shown),
    )
    if any(map(has_picture, question.options)):
        found.question = _with_pictured_options(found, beside)
    return found


def _with_pictured_options(found: Illustrated, beside: list[list[Illustration]]) -> Question:
    """One picture serves the whole class, so its options are shuffled here, once."""
    question = found.question
    order = list(range(len(question.options)))
    if len(order) > len(ascii_uppercase):
        raise Unplayable("It has too many options.")
    if not (question.keep_order or any(map(refers_to_others, question.options))):
        random.Random(question.text + "".join(question.options)).shuffle(order)
    options = tuple(
        without_pictures(option) or (f"Picture {letter}" if option else "")
        for option, letter in zip(
            (question.options[i] for i in order), ascii_uppercase, strict=False
        )
    )
    right = [order.index(index) for index in question.right]
    return replace(
        question,
        options=options,
        right=tuple(right if question.arranged else sorted(right)),
        option_pictures=tuple(next(iter(beside[index]), None) for index in order),
    )


def _picture(name: str, alt: str, find: Finder, found: Illustrated) -> Illustration | None:
    data = find(name)
    if inline := _INLINE.fullmatch(name):
        try:
            data = base64.b64decode(inline[1])
        except (binascii.Error, ValueError):
            raise Unplayable("Its picture is damaged.") from None
    if data is None:
        found.missing.append(name)
        return None
    picture = Illustration(_id_of(data), "" if _FILE_NAME.fullmatch(alt) else alt)
    found.pictures[picture.id] = data
    return picture
