"""How tall a screen is on a phone 440 px wide, from its text and rows alone.

The figures are pixels, fitted to simcord's screenshots. `scripts/screenshots` compares them again.
"""

from functools import cache

from escape.content.art.subjects import Banner
from escape.screens.controls import Select
from escape.screens.model import Role

WITHOUT_A_PICTURE, WITH_A_PICTURE = 600, 750
FRAME, BYLINE, FOOTER, BANNER, PICTURE = 109, 28, 24, 95, 215
LINE, TITLE_LINE, FOOTER_LINE, HEADING, QUOTE, CODE = 19.25, 22, 16, 36, 5, 22
BUTTON_ROW, SELECT_ROW, BUTTON_PADDING, GAP = 38, 46, 26, 8
TEXT_WIDTH, ROW_WIDTH, INDENT, THUMBNAIL = 320, 352, 16, 96
BOLD, TITLE, SMALL = 1.05, 1.2, 0.86  # beside the width of plain text
LETTERS = {
    **dict.fromkeys(" iljI.,:;!'’‘()", 3.7),
    **dict.fromkeys("tfr“”-", 5.2),
    **dict.fromkeys("scvyzkx", 7),
    **dict.fromkeys("mwMW→★☆…", 12),
    "\ufe0f": 0,
}


@cache
def _width(word):
    return sum(LETTERS.get(c, 18 if ord(c) > 0x2300 else 9.2 if c.isupper() else 8.3) for c in word)


def _wrapped(widths, gap, room):
    lines, used = 1, 0
    for width in widths:
        if used and used + width > room:
            lines, used = lines + 1, 0
        used += width + gap
    return lines


def _lines(words, room):
    lines = filter(None, words.split("\n"))
    return sum(_wrapped(map(_width, line.split(" ")), LETTERS[" "], room) for line in lines)


def _block(block, room):
    if block.role is Role.PICTURE and "\n" not in block.plain:
        return HEADING
    if block.role is Role.LEAD:
        return QUOTE + LINE * _lines(block.plain, room - INDENT)
    return LINE * _lines(block.plain, room) + (CODE if block.role is Role.CODE else 0)


def _row(row):
    if isinstance(row, Select):
        return SELECT_ROW
    widths = (BUTTON_PADDING + BOLD * _width(button.label) for button in row)
    return BUTTON_ROW * _wrapped(widths, GAP, ROW_WIDTH)


def height(screen, *, pictured=True):
    picture = screen.picture if pictured else None
    room = TEXT_WIDTH - (THUMBNAIL if picture and picture.folded else 0)
    total = FRAME + TITLE_LINE * (_lines(screen.title, room / TITLE) - 1)
    total += sum(_block(block, room) for block in screen.blocks)
    total += sum(_row(row) for row in screen.rows if row)
    if screen.byline:
        total += BYLINE
    if screen.footer:
        total += FOOTER + FOOTER_LINE * (_lines(screen.footer, TEXT_WIDTH / SMALL) - 1)
    if picture and not picture.folded:
        total += BANNER if isinstance(picture.subject, Banner) else PICTURE
    return round(total)
