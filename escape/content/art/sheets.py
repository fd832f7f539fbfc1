"""The blank sheets that clues are written on."""

from functools import lru_cache

from PIL import Image

from escape.content.art.materials import Material, Stock, box, in_corners, line, render


def _paper(material: Material, x: int, y: int) -> str:
    shine, base, shade = material.metal
    mount = f"""<path d="M-5 62V7Q-5-5 7-5H62Q58 14 38 15Q32 32 15 38Q14 58-5 62Z" fill="{base}"/>
        <path d="M0 46V9Q0 0 9 0H46" {line(shine, 3)} stroke-linecap="round"/>
        <circle cx="15" cy="15" r="6" fill="{shade}"/>"""
    return (
        box(x, y, 8, f'fill="{material.face[1]}" transform="rotate(-1.4)"')
        + box(x, y, 8, f'fill="url(#face)" stroke="{shade}" stroke-opacity=".4" stroke-width="2"')
        + box(x - 13, y - 13, 2, line(shade, 3, 0.7))
        + box(x - 20, y - 20, 2, line(shade, 1, 0.7))
        + in_corners(x, y, mount)
    )


def _papyrus(material: Material, x: int, y: int) -> str:
    shine, _, shade = material.metal
    fibres = "".join(f"M{-x} {at + at * at % 7}H{x}" for at in range(-y + 8, y - 8, 11))
    band = f"M{-x} {-y + 15}H{x}M{-x} {y - 15}H{x}"
    roll = f"""<g>{box(7, y + 16, 4, 'fill="url(#metal)"')}
        {in_corners(0, y + 13, '<ellipse rx="15" ry="8" fill="url(#metal)"/>')}
        {box(15, y + 4, 6, f'fill="{material.face[1]}"')}
        <path d="M-6 {-y}V{y}" {line(material.plaque, 7, 0.8)}/>
        <path d="M11 {-y - 2}V{y + 2}" {line(shade, 8, 0.6)}/></g>"""
    return f"""{box(x, y, 4, 'fill="url(#face)"')}<path d="{fibres}" {line(shade, 2, 0.1)}/>
        <path d="{band}" {line(shine, 14)}/>
        <path d="{band}" {line(material.accent, 10)} stroke-dasharray="24 16"/>
        <path d="{band}" {line("#a8452a", 10)} stroke-dasharray="0 28 8 4"/>
        <g transform="translate({4 - x})">{roll}</g><g transform="translate({x - 4})">{roll}</g>"""


def _slate(material: Material, x: int, y: int) -> str:
    glow = "".join(box(x, y, 28, line(material.accent, wide, 0.05)) for wide in range(8, 48, 8))
    scan = "".join(f"M{18 - x} {at}H{x - 18}" for at in range(-y + 26, y - 22, 8))
    guard = f"""<path d="M2 66V30Q2 2 30 2H66" {line(material.metal[1], 14)}
        stroke-linecap="round"/>"""
    return f"""{glow}{box(x, y, 28, f'fill="{material.casing}"')}{in_corners(x, y, guard)}
        {box(x - 17, y - 17, 14, f'fill="url(#face)" stroke="{material.accent}" stroke-width="3"')}
        <path d="{scan}" {line(material.accent, 2, 0.05)}/>
        <path d="M-36 {y - 8}H36" {line(material.accent, 4)} stroke-linecap="round"/>"""


def _terrain(material: Material, x: int, y: int) -> str:
    """Contours, too faint and too shapeless to be taken for paths or landmarks."""
    hill = "M-100 0C-104-52-48-48-14-68S78-66 84-22S118 44 56 58S-8 40-44 56S-97 40-100 0Z"
    contours = "".join(
        f'<path d="{hill}" transform="translate({across * x} {down * y}) rotate({turn + 4 * n}) '
        f'scale({n * 0.4})" {line(material.accent, 6 / n, 0.22)}/>'
        for across, down, turn in ((-0.72, -0.55, 0), (0.62, 0.7, 160))
        for n in range(1, 9)
    )
    return f"""<clipPath id="land">{box(x - 22, y - 24, 8, "")}</clipPath>
        <g clip-path="url(#land)">{contours}</g>"""


@lru_cache(maxsize=24)
def sheet(material: Material, width: int, height: int, is_map: bool) -> Image.Image:
    """A blank sheet with that much room to write in. Do not draw on it."""
    x, y = width // 2 + 32, height // 2 + 40
    draw = {Stock.PAPER: _paper, Stock.PAPYRUS: _papyrus, Stock.SLATE: _slate}[material.stock]
    shadow = box(x, y, 28, 'opacity=".4" transform="translate(9 14)"')
    terrain = _terrain(material, x, y) if is_map else ""
    return render(material, (2 * x + 48, 2 * y + 48), shadow + draw(material, x, y) + terrain)
