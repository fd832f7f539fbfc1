"""Flashcards in text that is not a table: Anki's export, and lists with any other separator."""

import re
from collections import Counter
from collections.abc import Container

from msgspec.structs import replace

from escape.common.wording import count, series
from escape.content.quizzes.sampling import SAMPLE_CHARACTERS
from escape.content.quizzes.sheets.cells import (
    MOST_ROWS,
    Sheet,
    SheetCell,
    SheetRow,
    require_few_rows,
)
from escape.content.quizzes.sheets.text import split

_ANKI_LINE = re.compile(
    r"#(separator|html|tags|columns|notetype|deck|(?:notetype|deck|tags|guid) column):(.*)\n", re.I
)
_SOUND = re.compile(r"\[sound:[^\[\]]*+\]")
_ANKI_SEPARATORS = {
    "comma": ",",
    "semicolon": ";",
    "tab": "\t",
    "space": " ",
    "pipe": "|",
    "colon": ":",
}
# Of two that fit as many lines, the earlier is taken, since the later are also punctuation.
_BETWEEN_SIDES = (
    *("\t", ":::", "::", "==>", "=>", "<->", "-->", "->", "→", "↔", "⇒", "---", "--", "||", "|"),
)
_PUNCTUATION = (" — ", " – ", " - ", " = ", "—", " : ", ": ", " / ", " ~ ", "=", ";")
_BETWEEN_CARDS = (";;", "\\n", "||", "###", "##", "@@", "%%", ";", "|")
_MADE_UP = re.compile(r"([#$%&*+/;<=>@\\^_|~])\1{1,5}|<[a-z]{3,10}>|\[[A-Za-z]{3,10}\]")
_HEADING = re.compile(r"^#{2,6} \w", re.MULTILINE)  # of Markdown, which parts no cards
_BULLET = re.compile(r"^(?:[-*•] +|[0-9]{1,4}[.)] +)")
_OPTION = re.compile(r"\(?[A-Ea-e][.)] ")
_MORE_FIELDS = re.compile(r"\w ?\?[#|;>@~]\S")  # a question, and then more of some record
_BOLD = re.compile(r"\*\*([^*]++)\*\*")
_CODE = re.compile(r"[{};,]$|^[\"'<{\[]|^(import|def|var|let|const|export|set) |^\w+[_.]\w+ ?[=:]")
_LONGEST_TERM = 12  # words


def anki_cards(text: str) -> Sheet | None:
    """The notes in Anki's plain text, which opens with lines such as `#separator:tab`."""
    settings: dict[str, str] = {}
    start = 0
    while (line := _ANKI_LINE.match(text, start)) and line[1].lower() not in settings:
        settings[line[1].lower()], start = line[2], line.end()
    if not settings.keys() & {"separator", "html", "columns"}:
        return None
    named = settings.get("separator", "tab")
    separator = _ANKI_SEPARATORS.get(named.strip().lower(), named[:1] or "\t")
    if separator == '"':
        return None
    rows = split("\n" * len(settings) + text[start:], separator).rows
    extras = {
        int(value) - 1: name.removesuffix(" column")
        for name, value in settings.items()
        if name.endswith(" column") and re.fullmatch("[0-9]{1,2} *", value)
    }
    cards = [_note(row, extras.keys()) for row in rows]
    unread = [
        name
        for column, name in extras.items()
        if name in ("deck", "tags") and any(row[column].text for row in rows)
    ]
    remarks = [f"The cards' {series(unread)} in Anki were not read."] if unread else []
    if _SOUND.search(text):
        remarks.append("The cards' recordings were left out.")
    cards = [row for row in cards if row.filled]
    return Sheet(cards, separator=separator, remarks=remarks, is_cards=True)


def _note(row: SheetRow, extras: Container[int]) -> SheetRow:
    """A note's own fields."""
    cells = [
        replace(cell, text=_SOUND.sub("", cell.text).strip())
        for column, cell in enumerate(row.cells)
        if column not in extras
    ]
    return SheetRow(row.number, cells, row.fault)


def cards_in(text: str) -> Sheet | None:
    """The cards in `text`, if nearly all of it is fronts and backs with one thing between them."""
    sample = text.strip()[:SAMPLE_CHARACTERS]
    made_up = [run for run, _ in Counter(m[0] for m in _MADE_UP.finditer(sample)).most_common(2)]
    between_cards = ["\n", "\n\n", *made_up, *_BETWEEN_CARDS]
    if _HEADING.search(sample):
        between_cards = [ending for ending in between_cards if "#" not in ending]
    for ending in dict.fromkeys(between_cards):
        cards = [card for _, card in _pieces(sample, ending) if not _is_heading(card)]
        sides = [*_BETWEEN_SIDES, *made_up, *_PUNCTUATION]
        if ending.strip():  # Quizlet offers a comma, which between whole lines makes a table
            sides.append(",")
        if ending == "\n":  # these too, and a table has tests of its own to pass
            sides = ["; " if side == ";" else side for side in sides if side != "\t"]
        fits = {side: _fit(cards, side) for side in sides if side != ending}
        side = max(fits, key=fits.__getitem__)
        if fits[side] > 1 and fits[side] * 5 >= len(cards) * 4:
            return _sheet(text, ending, side)
    return None


def _pieces(text: str, ending: str) -> list[tuple[int, str]]:
    """Each card's text, with the number of its line or, if they share lines, its own."""
    pieces, number = [], 1
    for piece in text.split(ending, 5 * MOST_ROWS):
        if piece.strip():
            pieces.append((number, piece.strip()))
        number += 1 if ending.strip() else piece.count("\n") + len(ending)
    return pieces


def _is_heading(card: str) -> bool:
    return bool(re.fullmatch(r"#{1,6} .*|[-=*_]{3,}", card))


def _sides(card: str, side: str) -> tuple[str, str]:
    front, _, back = _BULLET.sub("", card, 1).partition(side)
    if front.startswith("**") and back.startswith("**") and front.count("**") == 1:
        front, back = front[2:], back[2:]
    return _BOLD.sub(r"\1", front).strip(), back.strip()


def _fit(cards: list[str], side: str) -> int:
    """How many of the cards a separator parts into a front of their own and a back."""
    parted = [(card, *_sides(card, side)) for card in cards if side in card]
    fronts = [
        front
        for card, front, back in parted
        if front
        and back
        and "\n" not in front
        and (len(front.split()) <= _LONGEST_TERM or front.endswith("?"))
        and not _OPTION.match(front)
        and not _HEADING.match(front)
        and not _MORE_FIELDS.search(front)
        and not _CODE.search(card)
        and not back.startswith((side.strip() or side, "//"))
    ]
    if any(f"?\n{side}" in card and "\n" in back for card, _, back in parted):
        return 0  # more lines under an answer may explain it, or be its other options
    repeated = sum(card.count(side) > 1 for card, _, _ in parted)
    # Labels such as "Question:" and "Answer:" come again and again, and so do a table's columns.
    if len(set(fronts)) * 3 <= len(fronts) * 2 or repeated * 2 > len(parted):
        return 0
    return len(fronts)


def _sheet(text: str, ending: str, side: str) -> Sheet:
    pieces = _pieces(text, ending)
    require_few_rows(len(pieces))
    rows = [
        SheetRow(number, [*map(SheetCell, _sides(card, side))])
        for number, card in pieces
        if not _is_heading(card)
    ]
    headings = sum(card.startswith("#") and _is_heading(card) for _, card in pieces)
    remarks = [f"The text of {count(headings, 'heading')} was not read."] if headings else []
    rows = [row for row in rows if row.filled]
    return Sheet(rows, separator=side, remarks=remarks, is_cards=True)
