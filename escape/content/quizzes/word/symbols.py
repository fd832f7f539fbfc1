"""The fonts in which a letter stands for a symbol."""

_PRIVATE = 0xF000  # Word may write a symbol's code as it is, or add this
UNKNOWN = "\ufffd"

_SYMBOL = {
    **dict(zip(range(0x41, 0x5B), "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ", strict=True)),
    **dict(zip(range(0x61, 0x7B), "αβχδεφγηιϕκλμνοπθρστυϖωξψζ", strict=True)),
    **dict(zip(range(0xA2, 0xBD), "′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…", strict=True)),
    **dict(zip(range(0xC4, 0xE0), "⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓", strict=True)),
    **dict(zip(b'"$-@\\^\xe5\xf2', "∀∃−≅∴⊥∑∫", strict=True)),
    **{code: chr(code) for code in b" !#%&()*+,./0123456789:;<=>?[]_{|}"},
}
_FONTS = {
    "symbol": _SYMBOL,
    "wingdings": dict(
        zip(b" \xfb\xfc\xfd\xfexopqr\xa8\xa1m\xa7l\xdf\xe0\xe8", " ✗✓☒☑☒☐☐☐☐☐○○▪●←→→", strict=True)
    ),
    "wingdings 2": dict(zip(b" OPQRST\xa3*", " ✗✓☒☑☒☒☐☐", strict=True)),
    "webdings": dict(zip(b" arc", " ✓✗☐", strict=True)),
}


def in_font(text: str, font: str) -> str:
    """What some text shows in a font. A symbol that is not known becomes `UNKNOWN`."""
    symbols = _FONTS.get(font.lower())
    if symbols is None:
        if text.isascii():
            return text
        return "".join(UNKNOWN if 0 <= ord(one) - _PRIVATE < 0x100 else one for one in text)
    return "".join(_symbol(ord(one), symbols) for one in text)


def _symbol(code: int, symbols: dict[int, str]) -> str:
    if code < 0x100 or 0 <= code - _PRIVATE < 0x100:
        return symbols.get(code & 0xFF, UNKNOWN)
    return chr(code)
