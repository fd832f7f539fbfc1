"""A chamber's picture: its backdrop, its things, its light, and a number on each thing."""

from collections.abc import Mapping
from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageOps

from escape.content.art import drawings
from escape.content.art.subjects import Interior, Sprite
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
FRAME, WOOD, GILT = 9, "#5b3a24", "#e0ae45"


@cache
def _badge(number: int) -> Image.Image:
    side = 4 * BADGE  # drawn large and shrunk, since Pillow's circles have hard edges
    badge = Image.new("RGBA", (side, side))
    draw = ImageDraw.Draw(badge)
    draw.ellipse((0, 0, side - 1, side - 1), PAPER, INK, 12)
    draw.text((side / 2, side / 2), str(number), INK, font(True, 136), anchor="mm")
    return badge.resize((BADGE, BADGE), Image.Resampling.LANCZOS)


def _framed(data: bytes | None, berth: Berth) -> Image.Image:
    """An author's picture, whole, on a wall or an easel. A lost one leaves its frame empty."""
    width, height = SIZES[berth]
    legs = {Berth.FLOOR: 22, Berth.TALL: 90}.get(berth, 0)
    space = (width - 2 * FRAME, height - legs - 2 * FRAME)
    own = Image.open(BytesIO(data)).convert("RGBA") if data else Image.new("RGBA", space)
    own.thumbnail((2 * space[0], 2 * space[1]))
    scale = min(space[0] / own.width, space[1] / own.height)
    own = own.resize((max(1, int(own.width * scale)), max(1, int(own.height * scale))))
    canvas = Image.alpha_composite(Image.new("RGBA", own.size, "white"), own)
    canvas = ImageOps.expand(ImageOps.expand(canvas, FRAME - 3, GILT), 3, WOOD)
    sprite, top = Image.new("RGBA", (width, height)), (height - canvas.height) // 2
    if legs:
        top, middle = height - legs - canvas.height, width // 2
        for side in (-1, 1):
            leg = (middle + side * 8, height - legs - 4, middle + side * 45, height)
            ImageDraw.Draw(sprite).line(leg, WOOD, 8)
    sprite.paste(canvas, ((width - canvas.width) // 2, top))
    return sprite


def _drawn(setting: str, sprite: Sprite, files: Mapping[str, bytes]) -> Image.Image:
    """A thing at the size of its slot, which in a written chamber may not be its own."""
    berth = SLOTS[sprite.slot]
    if sprite.picture:
        return _framed(files.get(sprite.picture), berth)
    drawn = drawings.thing(setting, sprite.thing, sprite.is_open, sprite.dial)
    if drawn.size == SIZES[berth]:
        return drawn
    (width, height), fitted = SIZES[berth], Image.new("RGBA", SIZES[berth])
    if drawn.width > width or drawn.height > height:
        drawn = ImageOps.contain(drawn, (width, height))
    if berth is Berth.WALL:  # it needs a shelf to stand on
        ImageDraw.Draw(fitted).rectangle((0, height - 9, width, height), WOOD)
    fitted.alpha_composite(drawn, ((width - drawn.width) // 2, height - drawn.height))
    return fitted


def draw_interior(view: Interior, files: Mapping[str, bytes]) -> Image.Image:
    """The room in its true state, given the authors' pictures in it by id."""
    picture = drawings.scenery(view.setting, view.place).convert("RGB")
    for sprite in sorted(view.sprites, key=lambda sprite: sprite.slot):
        drawn = _drawn(view.setting, sprite, files)
        picture.paste(drawn, CORNERS[sprite.slot], drawn)
    light = drawings.scenery(view.setting, f"{view.place}-{'lit' if view.lit else 'dim'}")
    picture.paste(light, (0, 0), light)
    for sprite in view.sprites:
        if sprite.number:
            (left, top), height = CORNERS[sprite.slot], SIZES[SLOTS[sprite.slot]][1]
            badge = _badge(sprite.number)
            picture.paste(badge, (left - 8, top + height - BADGE - 2), badge)
    return picture
