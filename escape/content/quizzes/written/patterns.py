"""Answers and options that are known by a pattern across several lines, and by no label."""

import re
from collections import Counter
from itertools import takewhile
from string import ascii_uppercase

from escape.content.quizzes.written.entries import WrittenEntry, WrittenKey
from escape.content.quizzes.written.labels import Labelled, piece_at
from escape.content.quizzes.written.marks import WrittenOption
from escape.content.quizzes.written.sentences import asks, with_its_answer
from escape.content.quizzes.written.words import SIGN_SERIES, any_of

POINTED = "→"  # the style of an answer that has only an arrow before it
_ARROW = re.compile(r"(>>(?!>)|[-=]{1,2}>|[→⇒➡➔➜👉])\ufe0f?\s*+(?=\S)")
_BLANK = re.compile(r"___|\.\.\.|…|\?$")
_SIDE = re.compile(rf"(?:[-*•] +)?(?:(?P<front>{any_of('front')})|{any_of('back')}) ?: *+(?=\S)")
_CARD_NUMBER = re.compile(rf"{any_of('card')} ?#?[0-9]{{1,4}}[.:]?")
_NUMBERED_SIGN = re.compile("^([1-6]) ?[번番]$")
_LONGEST_OPTION = 4  # words, beyond which a line under an answer is taken to explain it
_NEAR = 8  # lines


def find_pointed_answers(pieces: list[Labelled]) -> None:
    """`>> oak` is a key if the file has no other kind, and an arrow is under each question."""
    arrows = {
        at: arrow
        for at, piece in enumerate(pieces)
        if piece.role == "text" and (arrow := _ARROW.match(piece.line.text))
    }
    if len(arrows) < 2 or any(piece.role in ("answer", "solution") for piece in pieces):
        return
    ((usual, times),) = Counter(arrow[1] for arrow in arrows.values()).most_common(1)
    places = [at for at, arrow in arrows.items() if arrow[1] == usual and _is_answer(pieces, at)]
    asked = sum(asks(pieces[at - 1].body.text) for at in places)
    if len(places) < max(2, 0.8 * times) or 2 * asked <= len(places):
        return
    for at in places:
        line = pieces[at].line
        pieces[at] = Labelled(line, "answer", line.part(arrows[at].end()), style=POINTED)
        for below, piece in enumerate(_lines_under(pieces, at), at + 1):
            if piece.role == "text":
                pieces[below] = Labelled(piece.line, "explanation", piece.line)


def _is_answer(pieces: list[Labelled], index: int) -> bool:
    """Whether an arrow is right under a question, and is no bullet and no mark among options."""
    before, line = piece_at(pieces, index - 1), pieces[index].line
    is_first = before.line.after_gap or index == 1
    is_question = before.role == "question" or (
        before.role == "text" and (is_first or asks(before.line.text))
    )
    if not is_question or _ARROW.match(before.line.text) or with_its_answer(before.body):
        return False
    after = piece_at(pieces, index + 1)
    if _BLANK.search(line.text) or after.role == "option" or _ARROW.match(after.line.text):
        return False
    return all(
        one.role in ("explanation", "hint") or len(one.line.text.split()) > _LONGEST_OPTION
        for one in _lines_under(pieces, index)
    )


def _lines_under(pieces: list[Labelled], index: int) -> list[Labelled]:
    """Those that touch a line, up to the next question."""

    def goes_on(at: int) -> bool:
        piece, after = pieces[at], piece_at(pieces, at + 1)
        is_next = piece.role in ("question", "code") or _ARROW.match(after.line.text)
        return not (piece.line.after_gap or piece.line.form or is_next or asks(piece.line.text))

    below = range(index + 1, min(index + _NEAR, len(pieces)))
    return [pieces[at] for at in takewhile(goes_on, below)]


def find_card_sides(pieces: list[Labelled]) -> None:
    """`Front:` is a question if `Back:` is under it."""
    sides = {
        at: side
        for at, piece in enumerate(pieces)
        if piece.role != "code"
        and not piece.is_lettered
        and (side := _SIDE.match(piece.body.text[:50]))
    }
    fronts = [at for at in sides if sides[at]["front"] and at + 1 in sides]
    fronts = [at for at in fronts if not sides[at + 1]["front"]]
    # In a quiz with keys of its own, these are only what a question is about.
    if len(fronts) < 2 or any(piece.role == "answer" or piece.is_lettered for piece in pieces):
        return
    for at in fronts:
        front, back, above = pieces[at], pieces[at + 1], piece_at(pieces, at - 1)
        pieces[at] = Labelled(front.line, "question", front.body.part(sides[at].end()), style="Q")
        pieces[at + 1] = Labelled(back.line, "answer", back.body.part(sides[at + 1].end()))
        if _CARD_NUMBER.fullmatch(above.line.text):
            pieces[at - 1] = Labelled(above.line, "options", above.line)  # which is passed over


def find_options_by_sign(entry: WrittenEntry) -> None:
    """Read what follows ①, ② and so on as options, if the key names one of those signs."""
    keys = [key.text.strip("(). ") for key in entry.keys if key.text]
    if entry.options or len(keys) != 1 or not keys[0]:
        return
    key = _NUMBERED_SIGN.sub(lambda number: SIGN_SERIES[0][int(number[1]) - 1], keys[0])
    if not (series := next((one for one in SIGN_SERIES if key[0] in one), "")):
        return
    firsts = [at for at, x in enumerate(entry.stem) if at and x.text.lstrip("(")[:1] == series[0]]
    if len(firsts) != 1:
        return
    # Some of these signs are letters too, so only those that stand alone part a line.
    rest = "\n".join(line.text for line in entry.stem[firsts[0] :])
    _, *parts = re.split(rf"(?:^|\s)\(?([{series}])(?:[.)．、]|(?<=[①-ⓩ])|(?=\s))", rest)
    signs, texts = "".join(parts[::2]), [text.strip() for text in parts[1::2]]
    if len(signs) < 2 or key[0] not in signs or not series.startswith(signs):
        return
    right = signs.index(key[0])
    if key[1:].strip(".) ") in ("", texts[right]) and not any("\n" in text for text in texts):
        entry.stem, entry.keys = entry.stem[: firsts[0]], [WrittenKey(ascii_uppercase[right])]
        entry.options = [*map(WrittenOption, texts, ascii_uppercase)]
