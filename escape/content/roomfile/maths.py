"""Keeping the braces of TeX from being taken for `{name}`."""

import re

from escape.content.maths.finding import split

_BRACED = re.compile(r"\{\w+\}")


def with_tex_kept(text: str) -> str:
    """A text whose TeX comes through the filling in of values exactly as it was written."""
    kept, done, prose = [], 0, 0
    for part in split(text):
        if isinstance(part, str):
            prose = len(part)  # at least, since it has lost the backslashes of its dollars
            continue
        start = text.index(part.source, done + prose)
        kept += [text[done:start], _BRACED.sub(r"{\g<0>}", part.source)]
        done, prose = start + len(part.source), 0
    return "".join([*kept, text[done:]])
