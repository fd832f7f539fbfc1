"""Keeping Unicode's direction controls in somebody's text from turning ours around.

Arabic and Hebrew need none of the controls here: their letters carry their own direction. The
marks and joiners that they do use govern only their neighbours, and are left alone.
"""

import re

_OVERRIDES = "\u202d\u202e"
_END_OF_EMBEDDING, _END_OF_ISOLATE = "\u202c", "\u2069"
_ENDS = {
    **dict.fromkeys("\u202a\u202b" + _OVERRIDES, _END_OF_EMBEDDING),
    **dict.fromkeys("\u2066\u2067\u2068", _END_OF_ISOLATE),
}
_CONTROL = re.compile("[\u202a-\u202e\u2066-\u2069]")


def undirected(text: str) -> str:
    """Text with no controls, as a name must be before it is set among other words."""
    return text if text.isascii() else _CONTROL.sub("", text)


def contained(text: str) -> str:
    """Text with no overrides, and with only those other controls that end on their own line."""
    if text.isascii() or not _CONTROL.search(text):
        return text
    return "".join(map(_contained_line, text.splitlines(keepends=True)))


def _contained_line(line: str) -> str:
    opened: list[int] = []
    paired: set[int] = set()
    for control in _CONTROL.finditer(line):
        if control[0] in _ENDS:
            opened.append(control.start())
        elif opened and _ENDS[line[opened[-1]]] == control[0]:
            start = opened.pop()
            if line[start] not in _OVERRIDES:
                paired |= {start, control.start()}
    return _CONTROL.sub(lambda control: control[0] if control.start() in paired else "", line)
