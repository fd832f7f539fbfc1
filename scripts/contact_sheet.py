"""Draws a setting's things and some crowded and sparse rooms, to be looked over.

Run it with `.venv/bin/python -m scripts.contact_sheet SETTING FOLDER`.
"""

import argparse
import random
from pathlib import Path

from PIL import Image, ImageDraw

from escape.content.art import drawings
from escape.content.art.interior import SIZE, draw_interior
from escape.content.art.subjects import Interior, Sprite
from escape.content.fonts import font
from escape.rules.chambers.figures import ClockFace
from escape.rules.chambers.sets import SLOTS, Berth, Purpose, stage_sets

DIAL, WIDTH, PHONE = ClockFace(3, 50), 1600, (384, 240)


def things_sheet(setting: str) -> Image.Image:
    """Every thing in every state, with its name."""
    stage = stage_sets()[setting]
    ground = drawings.scenery(setting, next(iter(stage.places))).getpixel((280, 250))
    sheet, left, top, tallest = Image.new("RGBA", (WIDTH, 3000), ground), 0, 0, 0
    for key, prop in sorted(stage.things.items(), key=lambda pair: pair[1].berth):
        for is_open in (False, True) if prop.opens else (False,):
            drawn = drawings.thing(setting, key, is_open, DIAL)
            if left + drawn.width > WIDTH:
                left, top, tallest = 0, top + tallest + 30, 0
            sheet.alpha_composite(drawn, (left, top))
            ImageDraw.Draw(sheet).text((left + 4, top + drawn.height), key, "white", font(True))
            left, tallest = left + drawn.width + 8, max(tallest, drawn.height)
    return sheet.crop((0, 0, WIDTH, top + tallest + 30))


def random_room(setting: str, place: str, rng: random.Random, *, full: bool) -> Image.Image:
    """Things at random, in a lit room if it is full."""
    stage, sprites = stage_sets()[setting], []
    spare = [key for key, prop in stage.things.items() if prop.purpose is not Purpose.EXIT]
    rng.shuffle(spare)
    for slot, berth in enumerate(SLOTS):
        key = next((key for key in spare if stage.things[key].berth is berth), None)
        if berth is Berth.EXIT:
            sprites.append(Sprite(stage.places[place].exit, slot, len(sprites) + 1))
        elif key and (full or rng.random() < 0.5):
            spare.remove(key)
            sprites.append(Sprite(key, slot, len(sprites) + 1, rng.random() < 0.4, DIAL))
    return draw_interior(Interior(setting, place, tuple(sprites), lit=full), {})


def main() -> None:
    """Write things.png, rooms.png and phone.png."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("setting", choices=list(stage_sets()))
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    things_sheet(options.setting).save(options.folder / "things.png")
    rng, places = random.Random(options.seed), stage_sets()[options.setting].places
    rooms = [random_room(options.setting, p, rng, full=f) for p in places for f in (False, True)]
    for name, (width, height) in (("rooms", SIZE), ("phone", PHONE)):
        sheet = Image.new("RGB", (2 * width, len(places) * height))
        for index, room in enumerate(rooms):
            small = room.resize((width, height), Image.Resampling.LANCZOS)
            sheet.paste(small, (index % 2 * width, index // 2 * height))
        sheet.save(options.folder / f"{name}.png")


if __name__ == "__main__":
    main()
