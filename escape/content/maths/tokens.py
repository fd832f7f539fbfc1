"""Stepping through TeX."""

import re

from escape.content.maths.tree import TexError

_TOKEN = re.compile(r"\s*(\\[a-zA-Z]+|\\.|\S|$)", re.DOTALL)
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)


class TexTokens:
    """A place in some TeX. A token is a command or a character, and the end is an empty one."""

    def __init__(self, tex: str) -> None:
        self.tex = tex
        self.place = 0

    def take(self) -> str:
        token = _TOKEN.match(self.tex, self.place)
        assert token
        self.place = token.end()
        return token[1]

    def peek(self) -> str:
        place, token = self.place, self.take()
        self.place = place
        return token

    def expect(self, token: str) -> None:
        if self.take() != token:
            raise TexError(f"{token or 'The end'} was expected.")

    def take_matching(self, pattern: re.Pattern[str]) -> str:
        """What the pattern matches here, which may be nothing."""
        if not (found := pattern.match(self.tex, self.place)):
            return ""
        self.place = found.end()
        return found[0]

    def take_verbatim(self) -> str:
        """An argument as it was written, without its braces."""
        if (token := self.take()) != "{":
            return token
        depth = 1
        for brace in _BRACE.finditer(self.tex, self.place):
            depth += {"{": 1, "}": -1}.get(brace[0], 0)
            if not depth:
                start, self.place = self.place, brace.end()
                return self.tex[start : brace.start()]
        raise TexError("A brace is never closed.")
