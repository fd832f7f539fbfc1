"""The boxes and folds of Obsidian and MkDocs, as the HTML that GitHub would need for them."""

import re

CALLOUT = (
    r"(?P<margin> *+)(?:(?P<quote>(?:> ?)++)\[!(?P<kind>\w++)\](?P<fold>[-+]?)"
    r"|(?:!!!|(?P<folds>\?\?\?\+?)) (?P<name>[A-Za-z]++)(?= \"| *+$))"
)
_CALLOUT = re.compile(CALLOUT)


class OpenCallouts:
    """Takes lines in order, knowing which folds are still open."""

    def __init__(self) -> None:
        self._margins: list[str] = []  # what the lines of each fold start with

    def ended_by(self, typed: str) -> int:
        """How many folds end before a line."""
        start, before = typed.expandtabs(4).replace("> ", ">"), len(self._margins)
        if (opened := _CALLOUT.match(typed)) and opened["quote"]:
            start = start.partition("[")[0].rstrip()[:-1]  # it is beside one of its own depth
        while self._margins and not start.startswith(self._margins[-1]):
            self._margins.pop()
        return before - len(self._margins)

    def as_html(self, typed: str) -> str:
        """A line, or only its title if it starts a box or a fold."""
        if not (start := _CALLOUT.match(typed)):
            return typed
        title = typed[start.end() :].strip().strip('"')
        if not (start["fold"] or start["folds"]):
            return title
        self._margins.append(start["margin"] + (start["quote"] or "  ").replace("> ", ">"))
        return f"<details><summary>{title or start['kind'] or start['name']}</summary>"
