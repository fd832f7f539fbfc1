"""From bytes to TOML data, with advice that needs no knowledge of TOML when that fails."""

import re
import tomllib
from decimal import Decimal, InvalidOperation
from itertools import takewhile
from typing import Any

from escape.common.errors import BadInput
from escape.common.wording import shorten
from escape.content.roomfile.faults import Fault, FaultyRoom
from escape.content.roomfile.limits import (
    DEEPEST_TOML,
    LARGEST_FILE,
    LONGEST_SCENE_NAME,
    MOST_DIGITS,
)
from escape.content.roomfile.source_lines import Token, tokens
from escape.content.text_files import decode

_LONGEST_NUMERAL = 200  # well short of where Python refuses to read an integer
_POSITION = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)
_SCENE_HEADING = re.compile(r"""[ \t]*\[\[? *scenes *\. *["']?([\w-]+)""")

_NEEDS_QUOTES = 'Text needs straight double quotes round it, as in to = "hall".'
_INNER_QUOTES = 'If the text itself holds a ", put three quotes (""") at each end of it.'
_NO_CLOSER = 'The text has no closing quote. Text of several lines needs """ at each end.'
_BACKSLASH = "A backslash in text must be written twice: \\\\."
_TWICE = "This is already given further up. Remove one of the two, or rename it."
_STATEMENT = 'A line must be a heading such as [scenes.hall], or be like title = "The Hall".'
_HEADING = "A heading looks like [scenes.great_hall], with no spaces or accents in the name."
# By how tomllib's own message begins.
_ADVICE = {
    "Illegal character '\\n'": _NO_CLOSER,
    "Unescaped": _BACKSLASH,
    "Invalid hex": _BACKSLASH,
    "Escaped character": _BACKSLASH,
    "Invalid value": f"{_NEEDS_QUOTES} Only numbers, true and false go without.",
    "Invalid date": _NEEDS_QUOTES,
    "Expected newline": (
        f"Something extra follows the value. {_INNER_QUOTES} Write numbers like 1234.5."
    ),
    "Unclosed array": f"A comma is missing between two entries, or a ] after them. {_INNER_QUOTES}",
    "Unclosed inline": f"A comma is missing between two parts, or a }} after them. {_INNER_QUOTES}",
    "Cannot declare": "This heading is already used further up. Each scene needs its own name.",
    "Cannot": _TWICE,
    "Duplicate": "The same key is given twice between these { }. Remove one.",
    "Expected ']": _HEADING,
    "Expected '='": f"An = is missing, or a name has a space or an accent in it. {_STATEMENT}",
    "Invalid statement": _STATEMENT,
}


def load(data: bytes) -> tuple[str, dict[str, Any]]:
    """A file's text and its data, with decimals exact. Raises `FaultyRoom`."""
    if len(data) > LARGEST_FILE:
        message = f"A room file can be {LARGEST_FILE // 1024} KB at most. Split it into two rooms."
        raise FaultyRoom([Fault(1, None, message)])
    if data.startswith((b"PK\x03\x04", b"{\\rtf", b"%PDF", b"\xd0\xcf\x11\xe0")):
        message = "This is a document or a spreadsheet. Save the room as plain text."
        raise FaultyRoom([Fault(1, None, message)])
    try:
        source = decode(data)
    except BadInput as error:
        raise FaultyRoom([Fault(1, None, str(error))]) from None
    if not source.strip():
        raise FaultyRoom([Fault(1, None, "The file is empty. Was it saved after it was written?")])
    excess = _excess(source)
    # A lost quote further up can look like an excess, so what comes before one is still read.
    safe = "\n".join(source.split("\n")[: excess.line - 1]) if excess else source
    try:
        table = tomllib.loads(safe + "\n", parse_float=_exact)
    except tomllib.TOMLDecodeError as error:
        if not excess or "(at end of document)" not in str(error):
            raise FaultyRoom([_explain(safe, str(error))]) from None
    if excess:
        raise FaultyRoom([excess])
    return source, table


def _exact(numeral: str) -> Decimal:
    try:
        return Decimal(numeral)
    except InvalidOperation:  # an exponent beyond even Decimal; refused later, at its own line
        return Decimal("inf")


def _excess(source: str) -> Fault | None:
    """The first thing that would make `tomllib` slow, or overflow its stack."""
    depth = dots = 0
    for kind, text, line in tokens(source):
        if kind == "mark":
            depth, dots = max(0, depth + (text in "[{") - (text in "]}")), 0
        elif kind == "bare":
            dots += text.count(".")
            if len(text) > _LONGEST_NUMERAL and text[0] in "+-0123456789":
                return _fault(source, line, f"A number can have {MOST_DIGITS} digits at most.")
        if depth > DEEPEST_TOML or dots >= DEEPEST_TOML:
            message = f"Brackets and dotted names can be nested {DEEPEST_TOML} deep at most."
            return _fault(source, line, message)
    return None


def _fault(source: str, line: int, message: str) -> Fault:
    for above in reversed(source.split("\n")[:line]):
        if heading := _SCENE_HEADING.match(above):
            return Fault(line, shorten(heading[1], LONGEST_SCENE_NAME), message)
    return Fault(line, None, message)


def _explain(source: str, error: str) -> Fault:
    position = _POSITION.fullmatch(error)
    lines = source.split("\n")
    if position and position[2]:
        line, column = min(int(position[2]), len(lines)), int(position[3]) - 1
    else:
        line, column = len(lines), len(lines[-1])
    before = list(tokens("\n".join([*lines[: line - 1], lines[line - 1][:column]])))
    at_end = not (position and position[2])
    if earlier := _earlier_cause(before, lines[line - 1], line, error, at_end):
        return _fault(source, *earlier)
    advice = _character_advice(lines[line - 1], column, before) or next(
        (advice for start, advice in _ADVICE.items() if error.startswith(start)), _STATEMENT
    )
    return _fault(source, line, advice)


def _is_unclosed(token: Token) -> bool:
    return token.kind == "string" and not token.text[1:].endswith(token.text[0])


def _open_brackets(before: list[Token]) -> list[Token]:
    still_open: list[Token] = []
    for token in before:
        if token.text in ("[", "{"):
            still_open.append(token)
        elif token.text in ("]", "}") and still_open:
            still_open.pop()
    return still_open


def _earlier_cause(
    before: list[Token], text: str, line: int, error: str, at_end: bool
) -> tuple[int, str] | None:
    """Something left unclosed, which `tomllib` only notices further down."""
    last = next((token for token in reversed(before) if token.text != "\n"), None)
    if last is None:
        return None
    if last.kind == "string" and (quotes := last.text[:3]) in ('"""', "'''"):
        never_closed = at_end and not last.text[3:].endswith(quotes)
        # It ran on as far as the quotes that were meant to open the next text.
        closed_by_the_next = "\n" in last.text and last.text[:-3].rstrip(" ").endswith("=")
        if never_closed or closed_by_the_next:
            return last.line, f"The text that starts here needs {quotes} at its end."
    if error.startswith(('Expected "\'"', "Found invalid character '\\n")):
        return next((token.line for token in before if _is_unclosed(token)), line), _NO_CLOSER
    brackets = _open_brackets(before)
    if not brackets or brackets[-1].text != "[" or error.startswith("Expected ']"):
        return None
    if at_end or (brackets[0].line < line and re.match(r"\s*(\[|[\w-]+ *=)", text)):
        return brackets[0].line, "The list that starts here needs a ] at its end."
    if error.startswith("Unclosed array") and last.line < line:
        return last.line + last.text.count("\n"), "A comma is missing at the end of this line."
    return None


def _character_advice(text: str, column: int, before: list[Token]) -> str | None:
    """Advice from the characters at which reading stopped."""
    here, rest = text[column : column + 1], text[column:].strip()
    on_this_line = list(takewhile(lambda token: token.text != "\n", reversed(before)))
    last = on_this_line[0] if on_this_line else Token("mark", "\n", 0)
    curly_closer = last.kind == "string" and not rest and re.search(r"[”“][\s,}\]]*$", text[-99:])
    if (here and here in "“”„‘’«»") or curly_closer:
        return (
            'A word processor has made the quotes curly. Retype them as straight ones ("), and '
            "use a plain text editor such as Notepad."
        )
    if here and here != "\t" and not here.isprintable():
        return (
            f"There is an invisible character (U+{ord(here):04X}) at column {column + 1}, perhaps "
            "from pasting. Delete it, or retype the line."
        )
    if text.startswith("```"):
        return "The ``` marks were copied along with the room. Delete this line, and any like it."
    if last.text == "=" and (not rest or here == "#"):
        return "A value must follow the =, on the same line."
    if last.text == "=" and re.match(r"(True|TRUE|False|FALSE)\b", rest):
        return "Write true and false in small letters."
    brackets = _open_brackets(before)
    if not brackets:
        return None
    if brackets[-1].text == "{" and last.text == "," and here == "}":
        return "Remove the comma before the }."
    if brackets[-1].text == "{" and not _is_unclosed(last) and (not rest or here == "#"):
        return "Everything from a { to its } must be on one line. Join the lines, or add the }."
    return None
