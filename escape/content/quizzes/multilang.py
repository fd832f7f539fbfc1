"""Moodle's text in several languages at once, of which a student sees one."""

import re

_BRACED = re.compile(
    r"\{\s*+mlang\s++([\w, -]{1,60})\}(.*?)(?:\{\s*+mlang\s*+\}|\Z)", re.DOTALL | re.IGNORECASE
)
_SPAN = re.compile(r"<(/?)(?:span|lang)\b([^<>]*+)>", re.IGNORECASE)
_LANGUAGE = re.compile(r"""\blang\s*=\s*["']?([\w-]+)""")
_BETWEEN = re.compile(r"(?:\s|&nbsp;|</?(?:br|p|div)\b[^<>]*+>)*+")

_Version = tuple[int, int, str, str]  # its start and end, its language, and its text


def first_language(text: str, language: str = "") -> tuple[str, str]:
    """Text in one language, and which that is: the one given, or else the first that it has."""
    for find in (_braced, _spans):
        if versions := find(text):
            language = language or versions[0][2]
            text = _with_only(text, versions, language)
    return text, language


def _braced(text: str) -> list[_Version]:
    return [(*found.span(), found[1].strip().lower(), found[2]) for found in _BRACED.finditer(text)]


def _spans(text: str) -> list[_Version]:
    versions: list[_Version] = []
    opening, depth, language = None, 0, ""
    for tag in _SPAN.finditer(text if "multilang" in text else ""):
        if opening:
            depth += -1 if tag[1] else 1
            if not depth:
                inside = text[opening.end() : tag.start()]
                versions.append((opening.start(), tag.end(), language, inside))
                opening = None
        elif "multilang" in tag[2] and (named := _LANGUAGE.search(tag[2])):
            opening, depth, language = tag, 1, named[1].lower()
    return versions


def _with_only(text: str, versions: list[_Version], language: str) -> str:
    groups: list[dict[str, _Version]] = []  # each has one passage, in its several languages
    end = 0
    for version in versions:
        follows = groups and _BETWEEN.fullmatch(text, end, version[0])
        if not follows or version[2] in groups[-1]:
            groups.append({})
        groups[-1][version[2]] = version
        end = version[1]
    pieces, end = [], 0
    has_language = any(language in group for group in groups)
    for group in groups:
        members = list(group.values())
        # A lone passage in another language translates something that is already shown.
        fallback = "" if has_language and len(members) == 1 else members[0][3]
        pieces += [text[end : members[0][0]], group[language][3] if language in group else fallback]
        end = members[-1][1]
    return "".join([*pieces, text[end:]])
