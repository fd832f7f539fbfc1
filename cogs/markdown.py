"""Blocks of plain text as Discord markdown that shows exactly that text."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from escape.common.direction import contained
from escape.screens.model import Block, Role, Span, Style

# discord.utils.escape_markdown misses mentions, numbered lists, indented headings and URLs.
# A keycap emoji starts with * or #, and a backslash would split it.
_MARKUP = re.compile(r"[\\_~`|\[<]|\*(?!\ufe0f?\u20e3)|:(?=//|[\w+-]+:)")
_LINE_MARKUP = re.compile(
    r"^([^\S\n]*(?:[0-9]+(?=[.)]\s))?)([>+-]|#(?!\ufe0f?\u20e3)|(?<=[0-9])[.)])", re.MULTILINE
)
_MASS_MENTION = re.compile(r"@(?=everyone|here)")
# What a title needs before each of these characters can be markup in it.
_TITLE_MARKUP = {
    "*": re.compile(r"\*\S.*\*"),
    "_": re.compile(r"(?<![A-Za-z0-9])_.+_|__.+__"),
    "~": re.compile(r"~~.+~~"),
    "|": re.compile(r"\|\|.+\|\|"),
    "`": re.compile(r"`.+`"),
    "<": re.compile(r"<(?:[@#/:]|[a-z]+:).*>"),
    "[": re.compile(r"\[.*\]\("),
    ":": re.compile(r"://|:[a-z_+-][\w+-]*:"),
    "\\": re.compile(r"\\[^A-Za-z0-9\s]"),
}
NO_MENTIONS: Mapping[str, str] = {}


@lru_cache(maxsize=2048)  # most of a screen is the same prose from one click to the next
def escape(text: str) -> str:
    """Markdown that reads as `text`."""
    text = _LINE_MARKUP.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", contained(text)))
    return _MASS_MENTION.sub("@\u200b", text) if "@" in text else text


@lru_cache(maxsize=512)
def escape_title(text: str) -> str:
    """The same for an embed's title, sparingly, as some clients show its backslashes."""
    line = text.replace("\n", " ")
    needed = {mark for mark, markup in _TITLE_MARKUP.items() if markup.search(line)}
    return re.sub(r"\\(.)", lambda pair: pair[0] if pair[1] in needed else pair[1], escape(text))


def _span(piece: Span, mentions: Mapping[str, str]) -> str:
    match piece.style:
        case Style.STRONG:
            return f"**{escape(piece.text.strip())}**"
        case Style.CODE:
            # A backslash means nothing inside code, so backticks are kept apart instead.
            inner = contained(piece.text).replace("`", "`\u200b")
            return f"`` {inner} ``" if "`" in inner else f"`{inner}`"
        case Style.COMMAND:
            return mentions.get(piece.text) or f"`{piece.text}`"
        case Style.COUNTDOWN:
            return f"<t:{piece.text}:R>"
        case Style.LINK:
            return f"<{piece.text}>"
        case Style.ROLE:
            return f"<@&{piece.text}>"
        case Style.DATE:
            return f"<t:{piece.text}:f>"


def _block(block: Block, mentions: Mapping[str, str]) -> str:
    text = "".join([escape(p) if isinstance(p, str) else _span(p, mentions) for p in block.pieces])
    match block.role:
        case Role.TEXT:
            return text
        case Role.LEAD:
            return "> " + text.replace("\n", "\n> ")
        case Role.PICTURE if "\n" not in text:
            return f"## {text}"  # a heading, for larger emoji
        case Role.CODE:
            return "```\n" + contained(block.plain).replace("``", "`\u200b`\u200b") + "\n```"
        case _:
            return text


def to_markdown(blocks: Iterable[Block], mentions: Mapping[str, str] = NO_MENTIONS) -> str:
    """Paragraphs, with a blank line between them. `mentions` has the commands to be tapped."""
    return "\n\n".join([_block(block, mentions) for block in blocks])
