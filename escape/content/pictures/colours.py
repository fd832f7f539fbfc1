"""Bringing any picture to opaque sRGB."""

import io
from typing import cast

from PIL import Image, ImageChops, ImageCms, ImageFilter

WHITE = "#ffffff"
GREY = "#8c8c8c"  # shows both black and white
DARK = "#26282c"


def in_eight_bits(image: Image.Image) -> Image.Image:
    """The picture as L, RGB, RGBA or CMYK, all of which can be resized smoothly."""
    if image.mode.startswith(("I", "F")):
        return _deep_grey(image)
    if image.has_transparency_data:
        mode = "RGBA"
    elif image.mode in ("1", "L"):
        mode = "L"
    else:
        mode = "CMYK" if image.mode == "CMYK" else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _deep_grey(image: Image.Image) -> Image.Image:
    deep = (image if image.mode == "F" else image.convert("I")).convert("F")
    low, high = cast(tuple[float, float], deep.getextrema())
    # Instruments often fill only 12 or 14 of the 16 bits, which would look black.
    white = 65535 if 16384 <= high <= 65535 else high
    black = min(0, low)
    scale = 255 / ((white - black) or 1)
    return deep.point(lambda value: value * scale + (0.5 - black * scale)).convert("L")


def in_srgb(image: Image.Image, profile: object) -> Image.Image:
    """The picture as opaque RGB. A profile that is damaged or does not suit it is ignored."""
    alpha = image.getchannel("A") if image.mode == "RGBA" else None
    colour = image.convert("RGB") if alpha else image
    if profile and isinstance(profile, bytes):
        try:
            source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            target = ImageCms.createProfile("sRGB")
            colour = ImageCms.profileToProfile(colour, source, target, outputMode="RGB") or colour
        except (ImageCms.PyCMSError, OSError, ValueError):
            pass
    # A new image, so that no metadata comes along.
    flat = Image.new("RGB", image.size, _ground(colour, alpha) if alpha else WHITE)
    flat.paste(colour.convert("RGB"), mask=alpha)
    return flat


def _ground(colour: Image.Image, alpha: Image.Image) -> str:
    """A ground that shows whatever borders on the transparent parts."""
    strongest = cast(int, alpha.getextrema()[1])
    ink = alpha.point(lambda value: 255 if value > strongest // 4 else 0)
    if ink.histogram()[255] > 0.9 * ink.width * ink.height:
        return WHITE  # only corners or a margin are clear
    near_clear = ink.filter(ImageFilter.BoxBlur(2)).point(lambda value: 255 if value < 250 else 0)
    tones = colour.convert("L").histogram(ImageChops.darker(ink, near_clear))
    light, dark = sum(tones[215:]), sum(tones[:90])
    if light <= 0.15 * sum(tones):
        return WHITE
    return GREY if dark > 0.05 * sum(tones) else DARK
