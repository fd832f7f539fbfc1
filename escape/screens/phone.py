"""How tall a screen is on a phone 440 px wide, from its text and rows alone.

The figures are pixels, fitted to simcord's screenshots. `scripts/screenshots` compares them again.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from escape.content.art.subjects import Banner
from escape.screens.controls import ControlRow, Select
from escape.screens.model import Block, Role, Screen

WITHOUT_A_PICTURE, WITH_A_PICTURE = 600, 750
_FRAME, _BYLINE, _FOOTER, _THUMBNAIL, _BANNER, _PICTURE = 111, 28, 24, 62, 95, 215
_LINE, _TITLE_LINE, _FOOTER_LINE, _HEADING, _QUOTE, _CODE = 19.25, 22, 16, 36, 5, 22
_BUTTON_ROW, _SELECT_ROW, _BUTTON_PADDING, _GAP = 39, 46, 24, 8
_TEXT_WIDTH, _ROW_WIDTH, _INDENT = 320, 352, 16
_TITLE, _SMALL = 1.2, 0.86  # beside the width of plain text
_SMALL_LETTER, _CAPITAL, _EMOJI, _FIRST_EMOJI = 8.3, 9.2, 18, "\u2300"
_LETTERS = {
    **dict.fromkeys(" iljI.,:;!'’‘()", 3.7),
    **dict.fromkeys("tfr“”-", 5.2),
    **dict.fromkeys("scvyzkx", 7),
    **dict.fromkeys("mwMW→★☆…", 12),
    "\ufe0f": 0,
}


def _letter(letter: str) -> float:
    if letter in _LETTERS:
        return _LETTERS[letter]
    if letter >= _FIRST_EMOJI:
        return _EMOJI
    return _CAPITAL if letter.isupper() else _SMALL_LETTER


@lru_cache(maxsize=8192)
def _width(word: str) -> float:
    return sum(map(_letter, word))


def _wrapped(widths: Iterable[float], gap: float, room: float) -> int:
    lines, used = 1, 0.0
    for width in widths:
        if used and used + width > room:
            lines, used = lines + 1, 0
        used += width + gap
    return lines


@lru_cache(maxsize=4096)
def _lines(words: str, room: float) -> int:
    lines = filter(None, words.split("\n"))
    return sum(_wrapped(map(_width, line.split(" ")), _LETTERS[" "], room) for line in lines)


def text_height(blocks: Sequence[Block]) -> float:
    """The height of some paragraphs."""
    total = 0.0
    for block in blocks:
        words = block.plain
        if block.role is Role.PICTURE and "\n" not in words:
            total += _HEADING
        elif block.role is Role.LEAD:
            total += _QUOTE + _LINE * _lines(words, _TEXT_WIDTH - _INDENT)
        else:
            total += _LINE * _lines(words, _TEXT_WIDTH) + (_CODE if block.role is Role.CODE else 0)
    return total


def _row_height(row: ControlRow) -> int:
    if isinstance(row, Select):
        return _SELECT_ROW
    widths = [_BUTTON_PADDING + _width(button.label) for button in row]
    return _BUTTON_ROW * _wrapped(widths, _GAP, _ROW_WIDTH) if row else 0


def height(screen: Screen, *, pictured: bool = True) -> float:
    """The height of a message, with its picture or as those who have turned pictures off see it."""
    total = _FRAME + _TITLE_LINE * (_lines(screen.title, _TEXT_WIDTH / _TITLE) - 1)
    total += sum(map(_row_height, screen.rows))
    if screen.byline:
        total += _BYLINE
    if screen.footer:
        total += _FOOTER + _FOOTER_LINE * (_lines(screen.footer, _TEXT_WIDTH / _SMALL) - 1)
    if pictured and (picture := screen.picture):
        size = _BANNER if isinstance(picture.subject, Banner) else _PICTURE
        total += _THUMBNAIL if picture.folded else size
    return total + text_height(screen.blocks)


def fits(screen: Screen, *, keeping: int = 0) -> bool:
    """Whether a screen can be seen whole, with so many pixels kept for what a mode adds."""
    if screen.picture is None or screen.picture.folded:
        return height(screen, pictured=False) + keeping <= WITHOUT_A_PICTURE
    return height(screen) + keeping <= WITH_A_PICTURE


def first_that_fits(screens: Iterable[Screen], *, keeping: int = 0) -> Screen:
    """Of the ways to show something, the fullest that fits, or else the last and barest."""
    for screen in screens:
        if fits(screen, keeping=keeping):
            break
    return screen
