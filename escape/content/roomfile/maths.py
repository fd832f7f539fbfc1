"""Keeping the braces of TeX from being taken for `{name}`."""

import re

# Code comes first, so that it is passed over. Single dollars are TeX only where they hug it and
# no digit follows, which leaves prices alone, as does a brace straight after the first: ${price}.
_CODE_OR_TEX = re.compile(
    r"""
      (?P<code> ^```\w*\n .*? \n```$ )
    | (?<!\\) \\\( (?> \\\\ | (?!\\\() . )*? \\\)
    | (?<!\\) \\\[ (?> \\\\ | (?!\\\[) . )*? \\\]
    | \$\$ .+? \$\$
    | (?<![\\$]) \$ (?![\s{]) [^$\n]+? (?<![\s\\]) \$ (?![0-9{])
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_BRACED = re.compile(r"\{\w+\}")


def with_tex_kept(text: str) -> str:
    """A text whose TeX comes through the filling in of values exactly as it was written."""

    def kept(found: re.Match[str]) -> str:
        return found[0] if found["code"] else _BRACED.sub(r"{\g<0>}", found[0])

    return _CODE_OR_TEX.sub(kept, text)
