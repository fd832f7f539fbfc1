"""Blocks of plain text as Discord markdown that shows exactly that text."""

import re
from collections.abc import Iterable
from functools import lru_cache

from escape.common.direction import contained
from escape.screens.model import Block, Role, Span, Style

# discord.utils.escape_markdown misses mentions, numbered lists, indented headings and URLs.
_MARKUP = re.compile(r"[\\*_~`|\[<]|:(?=//|[\w+-]+:)")
_LINE_MARKUP = re.compile(r"^([^\S\n]*(?:[0-9]+(?=[.)]\s))?)([#>+-]|(?<=[0-9])[.)])", re.MULTILINE)
_MASS_MENTION = re.compile(r"@(?=everyone|here)")


@lru_cache(maxsize=2048)  # most of a screen is the same prose from one click to the next
def escape(text: str) -> str:
    """Markdown that reads as `text`."""
    text = _LINE_MARKUP.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", contained(text)))
    return _MASS_MENTION.sub("@\u200b", text) if "@" in text else text


def _piece(piece: str | Span) -> str:
    if isinstance(piece, str):
        return escape(piece)
    match piece.style:
        case Style.STRONG:
            return f"**{escape(piece.text.strip())}**"
        case Style.CODE:
            # A backslash means nothing inside code, so backticks are kept apart instead.
            inner = contained(piece.text).replace("`", "`\u200b")
            return f"`` {inner} ``" if "`" in inner else f"`{inner}`"
        case Style.COUNTDOWN:
            return f"<t:{piece.text}:R>"
        case Style.LINK:
            return f"<{piece.text}>"
        case Style.ROLE:
            return f"<@&{piece.text}>"
        case Style.DATE:
            return f"<t:{piece.text}:f>"


def _block(block: Block) -> str:
    if block.role is Role.CODE:
        return "```\n" + contained(block.plain).replace("``", "`\u200b`\u200b") + "\n```"
    text = "".join([_piece(piece) for piece in block.pieces])
    if block.role is Role.LEAD:
        return "> " + text.replace("\n", "\n> ")
    if block.role is Role.PICTURE and "\n" not in text:
        return f"## {text}"  # a heading, for larger emoji
    return text


def to_markdown(blocks: Iterable[Block]) -> str:
    """Paragraphs, with a blank line between them."""
    return "\n\n".join([_block(block) for block in blocks])
