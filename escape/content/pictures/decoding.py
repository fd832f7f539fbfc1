"""Opening a stranger's picture, or saying why not."""

import io
import re
import warnings

from PIL import ExifTags, Image

from escape.common.errors import BadInput
from escape.content.pictures import limits

_SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8[79]a",
    "WEBP": rb"RIFF....WEBP",
    "BMP": rb"BM.{12}[\x0c-\x7c]\0\0\0",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
}
_OTHERS = {
    "an SVG drawing": rb"(?:\xef\xbb\xbf)?\s*(?=<)(?!<!DOCTYPE html|<html).*<svg",
    "an EMF drawing": rb"\x01\0\0\0.{36} EMF",
    "a WMF drawing": rb"\xd7\xcd\xc6\x9a|[\x01\x02]\0\x09\0",
    "an AVIF picture": rb"....ftypavi[fs]",
    "a HEIC photo": rb"....ftyp(?:he[iv][cxms]|m[is]f1)",
    "a PDF": rb"%PDF",
    "a Photoshop file": rb"8BPS",
}
_SHRINK = "Make it smaller, or take a screenshot of it, and try again."
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def decode(data: bytes) -> Image.Image:
    """The first frame. A large JPEG comes at a fraction of its size."""
    form = _format_of(data)
    most = limits.MOST_JPEG_PIXELS if form == "JPEG" else limits.MOST_PIXELS
    too_many = BadInput(f"The picture has more than {most // 10**6} million pixels. {_SHRINK}")
    try:
        # Pillow warns of huge pictures, which are refused here, and of metadata, which is dropped.
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=[form])
            if image.width * image.height > most:
                raise too_many
            if max(image.size) > limits.LONGEST_SIDE:
                raise BadInput(
                    f"The picture is over {limits.LONGEST_SIDE:,} pixels long. {_SHRINK}"
                )
            image.draft(None, _draft_size(image.size))
            image.load()
    except BadInput:
        raise
    except Image.DecompressionBombError:
        raise too_many from None
    except Exception as error:  # each of Pillow's readers fails in its own way
        raise BadInput(
            "The picture is damaged or incomplete. Save it again as PNG or JPEG, and use that."
        ) from error
    return image


def kept_size(size: tuple[int, int], side: int = limits.PREPARED_SIDE) -> tuple[int, int]:
    """The same shape, with no side longer than `side`."""
    scale = min(1, side / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _draft_size(size: tuple[int, int]) -> tuple[int, int]:
    # A quarter of a phone's photo is a little under the usual side, and takes half the time.
    return kept_size(size, 1000) if max(size) >= 4000 else kept_size(size)


def turn_needed(image: Image.Image) -> Image.Transpose | None:
    """What its camera says would set a picture upright."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # damaged metadata is no reason to lose a sound picture
        return None


def _format_of(data: bytes) -> str:
    if not data:
        raise BadInput("The picture's file is empty. Save it again as PNG or JPEG, and use that.")
    if len(data) > limits.LARGEST_PICTURE:
        raise BadInput(f"The picture is over {limits.LARGEST_PICTURE // 2**20} MB. {_SHRINK}")
    start = data[:2048]
    for form, signature in _SIGNATURES.items():
        if re.match(signature, start, re.DOTALL):
            return form
    for name, signature in _OTHERS.items():
        if re.match(signature, start, re.DOTALL):
            raise BadInput(
                f"The file is {name}, which cannot be shown. "
                "Save it as PNG or JPEG, or take a screenshot of it, and use that."
            )
    raise BadInput(
        "The file is not a PNG, JPEG, GIF, WebP, BMP or TIFF picture. "
        "Save it as PNG or JPEG, and use that."
    )
