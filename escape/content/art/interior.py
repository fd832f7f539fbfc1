"""A chamber's picture: its backdrop, its things, its light, and a number on each thing."""

from functools import cache

from PIL import Image, ImageDraw

from escape.content.art import drawings
from escape.content.art.subjects import Interior
from escape.content.fonts import font
from escape.rules.chambers.sets import SLOTS, Berth

SIZE = (960, 600)
SIZES = {
    Berth.EXIT: (190, 330),
    Berth.TALL: (160, 300),
    Berth.WALL: (150, 120),
    Berth.FLOOR: (170, 140),
}
# The top left corner of each of `SLOTS`. The wall meets the floor at 410.
CORNERS = (
    *((15, 135), (205, 28), (205, 160), (195, 295), (385, 85)),
    *((605, 28), (605, 160), (595, 295), (785, 135)),
    *((15, 448), (205, 455), (395, 458), (585, 455), (775, 448)),
)
BADGE, INK, PAPER = 54, "#1d1a20", "#fff8e7"


@cache
def _badge(number: int) -> Image.Image:
    side = 4 * BADGE  # drawn large and shrunk, since Pillow's circles have hard edges
    badge = Image.new("RGBA", (side, side))
    draw = ImageDraw.Draw(badge)
    draw.ellipse((0, 0, side - 1, side - 1), PAPER, INK, 12)
    draw.text((side / 2, side / 2), str(number), INK, font(True, 136), anchor="mm")
    return badge.resize((BADGE, BADGE), Image.Resampling.LANCZOS)


def draw_interior(view: Interior) -> Image.Image:
    """The room in its true state."""
    picture = drawings.scenery(view.setting, view.place).convert("RGB")
    for sprite in sorted(view.sprites, key=lambda sprite: sprite.slot):
        drawn = drawings.thing(view.setting, sprite.thing, sprite.is_open, sprite.dial)
        picture.paste(drawn, CORNERS[sprite.slot], drawn)
    light = drawings.scenery(view.setting, f"{view.place}-{'lit' if view.lit else 'dim'}")
    picture.paste(light, (0, 0), light)
    for sprite in view.sprites:
        if sprite.number:
            (left, top), height = CORNERS[sprite.slot], SIZES[SLOTS[sprite.slot]][1]
            badge = _badge(sprite.number)
            picture.paste(badge, (left - 8, top + height - BADGE - 2), badge)
    return picture
