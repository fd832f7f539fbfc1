"""Commands' names as mentions, which can be tapped."""

import re
from collections.abc import Iterable, Mapping

from .markdown import escape

# From the first quotation mark to the last, since what is quoted may hold such marks itself.
_QUOTED = re.compile(r'([“"].*[”"])', re.DOTALL)
_NAMED = re.compile(r"(?<!\S)(/[a-z]+)( [a-z]+)?(?![\w/]|\\?[:_]| [a-z]+\\?:)")


def mentions_of(names: Iterable[str], ids: Mapping[str, int]) -> dict[str, str]:
    """`/room add` gives `</room add:123>`. A subcommand has its group's id."""
    return {
        f"/{name}": f"</{name}:{command_id}>"
        for name in names
        if (command_id := ids.get(name.partition(" ")[0]))
    }


def linked(words: str, mentions: Mapping[str, str]) -> str:
    """Our own sentences as markdown, with their commands mentioned outside any quotation.

    A command with options stays as it is, since a tap would leave them out.
    """

    def mention(named: re.Match[str]) -> str:
        if named[0] in mentions:
            return mentions[named[0]]
        return mentions.get(named[1], named[1]) + (named[2] or "")

    parts = _QUOTED.split(escape(words))
    parts[::2] = [_NAMED.sub(mention, part) for part in parts[::2]]
    return "".join(parts)
