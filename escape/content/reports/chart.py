"""The reports' charts, drawn to be read at a phone's width."""

import io
from collections.abc import Sequence
from statistics import quantiles
from typing import NamedTuple

from PIL import Image, ImageDraw

from escape.common.direction import undirected
from escape.content.fonts import font
from escape.rules.challenges.course import Course, mean_of
from escape.rules.challenges.gradebook import Analysis
from escape.rules.challenges.subject import TopicScore

MOST_BARS, MOST_TOPICS, MOST_SITTINGS = 15, 6, 12
WIDTH, MARGIN, ROW, BAR_HEIGHT, LINE = 560, 16, 46, 16, 22
BAR_WIDTH = WIDTH - 2 * MARGIN - 120
PLOT_LEFT, PLOT_TOP, PLOT_HEIGHT = 60, 84, 180
INK, FAINT, TRACK, FILL, SPREAD = "#1f2328", "#59636e", "#e6e8eb", "#3f6fd8", "#c9d8f7"


class _Bar(NamedTuple):
    label: str
    share: float
    answers: int


def chart(hardest: Sequence[Analysis], topics: Sequence[TopicScore]) -> bytes:
    """A PNG of the share of their points that those who reached each topic and item earned."""
    room = MOST_BARS - len(topics[:MOST_TOPICS])
    items = [_Bar(f"{a.item.label}: {a.item.title}", a.share, a.reached) for a in hardest[:room]]
    return _png(
        [
            *_topic_panels(topics),
            _bars("Points earned by those who reached it, hardest first", items),
        ]
    )


def progress_chart(course: Course) -> bytes:
    """A PNG of the class's percent in its latest challenges, above its weakest topics."""
    return _png([_progress(course), *_topic_panels(course.named_topics)])


def _png(panels: Sequence[Image.Image]) -> bytes:
    image, top = Image.new("RGB", (WIDTH, sum(panel.height for panel in panels))), 0
    for panel in panels:
        image.paste(panel, (0, top))
        top += panel.height
    png = io.BytesIO()
    image.save(png, "PNG")
    return png.getvalue()


def _panel(title: str, height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGB", (WIDTH, height), "white")
    draw = ImageDraw.Draw(image)
    draw.text((MARGIN, MARGIN), title, INK, font(True))
    return image, draw


def _fitted(words: str, width: float) -> str:
    words = undirected(words)[:120]
    while font(False).getlength(words) > width:
        words = words[:-2] + "…"
    return words


def _topic_panels(topics: Sequence[TopicScore]) -> list[Image.Image]:
    bars = [_Bar(t.topic, t.percent / 100, t.answers) for t in topics if t.percent is not None]
    return [_bars("Weakest topics, by the questions reached", bars[:MOST_TOPICS])] if bars else []


def _bars(title: str, bars: Sequence[_Bar]) -> Image.Image:
    image, draw = _panel(title, 2 * MARGIN + 26 + ROW * len(bars))
    for number, bar in enumerate(bars):
        top = MARGIN + 32 + ROW * number
        draw.text((MARGIN, top), _fitted(bar.label, WIDTH - 2 * MARGIN), INK, font(False))
        for share, colour in ((1.0, TRACK), (bar.share, FILL)):
            if share:
                draw.rectangle(
                    (MARGIN, top + 20, MARGIN + share * BAR_WIDTH, top + 20 + BAR_HEIGHT), colour
                )
        figure = f"{bar.share:.0%} (n = {bar.answers})"
        draw.text((MARGIN + BAR_WIDTH + 8, top + 19), figure, INK, font(False))
    return image


def _height_of(percent: float) -> float:
    return PLOT_TOP + PLOT_HEIGHT * (1 - percent / 100)


def _progress(course: Course) -> Image.Image:
    graded = [
        (sitting.name, percents)
        for place, sitting in enumerate(course.sittings)
        if (percents := [grade.percent for grade in course.final_grades(place)])
    ]
    shown, key_top = graded[-MOST_SITTINGS:], PLOT_TOP + PLOT_HEIGHT + 40
    lines = -(-len(shown) // 2)
    title = "Progress" if shown == graded else f"Progress over the last {len(shown)} challenges"
    image, draw = _panel(title, key_top + LINE * lines + 4)
    meaning = "Dots are the class's average. Bands hold the middle half of the class."
    draw.text((MARGIN, MARGIN + LINE), meaning, FAINT, font(False))
    for percent in range(0, 101, 25):
        y = _height_of(percent)
        draw.line((PLOT_LEFT, y, WIDTH - MARGIN, y), TRACK)
        draw.text((PLOT_LEFT - 6, y), f"{percent}%", FAINT, font(False), "rm")
    dots, step = [], (WIDTH - MARGIN - PLOT_LEFT) / len(shown)
    for number, (name, percents) in enumerate(shown):
        x = PLOT_LEFT + step * (number + 0.5)
        if len(percents) > 1:
            low, _, high = quantiles(percents, n=4, method="inclusive")
            draw.rectangle((x - 13, _height_of(high) - 1, x + 13, _height_of(low) + 1), SPREAD)
        dots.append((x, mean_of(percents) or 0))
        draw.text((x, PLOT_TOP + PLOT_HEIGHT + 10), str(number + 1), INK, font(False), "mt")
        corner = (MARGIN + number // lines * WIDTH / 2, key_top + LINE * (number % lines))
        draw.text(corner, _fitted(f"{number + 1}  {name}", WIDTH / 2 - 28), INK, font(False))
    draw.line([(x, _height_of(mean)) for x, mean in dots], FILL, 2)
    for x, mean in dots:
        y = _height_of(mean)
        draw.ellipse((x - 5, y - 5, x + 5, y + 5), FILL)
        draw.text((x, y - 10), f"{mean:.0f}%", INK, font(True), "mb")
    return image
