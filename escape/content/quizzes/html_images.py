"""The formula that an <img> stands for, where an equation editor drew it."""

import re
from collections.abc import Mapping
from urllib.parse import unquote

from escape.content.quizzes.mathml import inline_tex, tex_from_mathml

_IN_ADDRESS = re.compile(
    r"/equation_images/(?P<canvas>[^?]+)"
    r"|(?:codecogs\.com/[\w.]+|m(?:ime|ath)tex\.cgi)\?(?P<query>.+)"
    r"|(?:cht=tx&.{0,200}?chl|latex\.php\?latex|/render/math\?math)=(?P<field>[^&]+)"
)
_DRAWING_OPTIONS = re.compile(r"\\(?:dpi\{\d+\}|bg[_{]\w+\}?|fn[_{]\w+\}?|inline\b)")
_DRAWN_FROM_ALT = re.compile(r"equation_image|texrender|^latex\b|/filter/tex/")
_PLAINLY_TEX = re.compile(r"^(?:\\[(\[]|\$\$|\\[a-zA-Z]+\b(?![\\.]))|\\[a-zA-Z]+\{|[\^_]\{")


def formula_in(image: Mapping[str, str]) -> str:
    """An image's formula as TeX between its marks, or nothing if it is an ordinary picture."""
    if mathml := image.get("data-mathml"):
        return tex_from_mathml(mathml)
    tex = image.get("data-equation-content") or image.get("data-latex")
    tex = tex or _from_address(image.get("src", "")) or _from_alt(image)
    return inline_tex(tex)


def _from_address(address: str) -> str:
    if address.startswith("data:") or not (found := _IN_ADDRESS.search(address)):
        return ""
    if found["canvas"]:
        return unquote(unquote(found["canvas"]))  # Canvas quotes it twice
    if found["field"]:
        return unquote(found["field"].replace("+", " "))
    query = unquote(found["query"]).replace("&space;", " ").replace("&plus;", "+")
    return _DRAWING_OPTIONS.sub("", query)


def _from_alt(image: Mapping[str, str]) -> str:
    alt = image.get("alt", "").strip()
    origin = f"{image.get('class', '')} {image.get('src', '')[:500]}"
    if alt.startswith("LaTeX:") or _DRAWN_FROM_ALT.search(origin) or _PLAINLY_TEX.search(alt):
        return alt.removeprefix("LaTeX:")
    return ""
