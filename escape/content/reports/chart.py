"""A bar chart of the hardest items."""

import io
from collections.abc import Sequence

from PIL import Image, ImageDraw

from escape.common.direction import undirected
from escape.content.fonts import font
from escape.rules.challenges.gradebook import Analysis

MOST_BARS = 15
WIDTH, MARGIN, ROW, BAR_HEIGHT = 560, 16, 46, 16
BAR_WIDTH = WIDTH - 2 * MARGIN - 110
INK, TRACK, FILL = "#1f2328", "#e6e8eb", "#3f6fd8"


def _fitted(words: str, width: int) -> str:
    words = undirected(words)[:120]
    while font(False).getlength(words) > width:
        words = words[:-2] + "…"
    return words


def chart(hardest: Sequence[Analysis]) -> bytes:
    """A PNG with a bar for each item: the share of its points that those who reached it earned."""
    shown = hardest[:MOST_BARS]
    image = Image.new("RGB", (WIDTH, 2 * MARGIN + 30 + ROW * len(shown)), "white")
    draw = ImageDraw.Draw(image)
    draw.text((MARGIN, MARGIN), "Points earned, hardest first", INK, font(True))
    for number, found in enumerate(shown):
        top = MARGIN + 32 + ROW * number
        label = _fitted(f"{found.item.label}: {found.item.title}", WIDTH - 2 * MARGIN)
        draw.text((MARGIN, top), label, INK, font(False))
        for share, colour in ((1.0, TRACK), (found.share, FILL)):
            if share:
                draw.rectangle(
                    (MARGIN, top + 20, MARGIN + share * BAR_WIDTH, top + 20 + BAR_HEIGHT), colour
                )
        figure = f"{found.share:.0%} (n = {found.reached})"
        draw.text((MARGIN + BAR_WIDTH + 8, top + 19), figure, INK, font(False))
    png = io.BytesIO()
    image.save(png, "PNG")
    return png.getvalue()
