"""Reading TeX into a formula's parts. There are no macros, so nothing can grow."""

import re
import unicodedata
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from escape.content.maths import vocabulary as words
from escape.content.maths.chemistry import chemistry_as_tex
from escape.content.maths.tokens import TexTokens
from escape.content.maths.tree import (
    Accented,
    Bracketed,
    Gap,
    Quotient,
    Radical,
    Scripted,
    Sign,
    Tabular,
    Term,
    Terms,
    TexError,
    is_sign,
)

LONGEST_FORMULA = 1000
DEEPEST_FORMULA = 24  # a command and its braces count one each

_ENDS = frozenset({"", "}", "&", "\\\\", r"\right", r"\end"})
_REST_OF_NUMBER = re.compile(r"[0-9]*(?:(?:\.|\{,\}|,(?=[0-9]{3}(?![0-9])))[0-9]+)*")
_ROW_SPACING = re.compile(r"\[-?[0-9.]+ ?[a-z]{2}\]")
_STAR = re.compile(r"\*")
_TEXT_MARKUP = re.compile(r"\\([a-zA-Z]+) ?|\\(.)|[{}~]")
_KEYS = {"-": "−", "–": "−", "'": "′", "*": "∗", "⋅": "·"}
_TWO_ARGUMENTS = re.compile(r"(?:[cdts]|nice)?frac|[dt]?binom|overset|stackrel|underset")


class Formula(Struct, frozen=True):
    """The parts of a formula, and whether all of its commands were known."""

    terms: Terms
    understood: bool


@lru_cache(maxsize=1024)
def parse(tex: str) -> Formula | None:
    """A formula, unless it is broken, too long or too deep."""
    if len(tex) > LONGEST_FORMULA:
        return None
    reader = _TexReader(tex)
    try:
        table = reader.table("lines")
        reader.tokens.expect("")
    except TexError:
        return None
    one_cell = len(table.rows) == 1 and len(table.rows[0]) == 1
    return Formula(table.rows[0][0] if one_cell else (table,), reader.understood)


class _TexReader:
    def __init__(self, tex: str) -> None:
        self.tokens = TexTokens(tex)
        self.depth = 0
        self.style = ""
        self.understood = True

    def table(self, kind: str, columns: str = "") -> Tabular:
        rows = [[self.row()]]
        while self.tokens.peek() in ("&", "\\\\"):
            if self.tokens.take() != "&":
                self.tokens.take_matching(_ROW_SPACING)
                rows.append([])
            rows[-1].append(self.row())
        filled = [tuple(row) for row in rows if any(row)]
        return Tabular(tuple(filled or [((),)]), kind, columns)

    def row(self, until: str = "") -> Terms:
        terms: list[Term] = []
        style, top, has_bar = self.style, None, True
        while (token := self.tokens.peek()) not in _ENDS and token != until:
            if token in ("^", "_"):
                self.tokens.take()
                terms.append(self.script(terms.pop() if terms else None, token == "^"))
            elif token in (r"\over", r"\choose") and top is None:
                top, terms, has_bar = tuple(terms), [], self.tokens.take() == r"\over"
            elif token == "{":
                # Braces matter only to a script that follows them.
                group = self.argument()
                is_one = len(group) == 1 and not isinstance(group[0], Scripted)
                keep = self.tokens.peek() in ("^", "_") and not is_one
                terms += [Bracketed(group)] if keep else group
            else:
                terms += self.argument(whole_number=True)
        self.style = style
        return tuple(terms) if top is None else (Quotient(top, tuple(terms), has_bar),)

    def script(self, base: Term | None, above: bool) -> Term:
        script = self.argument()
        if not isinstance(base, Scripted) or base.stacked:
            base = Scripted((base,) if base and base != Bracketed(()) else ())
        if base.above if above else base.below:
            raise TexError("Two scripts stand in one place.")
        return replace(base, above=script) if above else replace(base, below=script)

    def argument(self, whole_number: bool = False) -> Terms:
        token = self.tokens.take()
        self.depth += 1
        if self.depth > DEEPEST_FORMULA or token in _ENDS or token in ("^", "_", "\\"):
            raise TexError("An argument is missing, or lies too deep.")
        if token == "{":
            terms = self.row()
            self.tokens.expect("}")
        elif token.startswith("\\"):
            terms = self.command(token[1:].strip() or " ")
        elif token == "~":
            terms = (Gap(words.SPACES[" "]),)
        elif token in "0123456789":
            rest = self.tokens.take_matching(_REST_OF_NUMBER) if whole_number else ""
            terms = (Sign(token + rest.replace("{,}", ","), "number", self.style),)
        else:
            terms = (self.sign(_KEYS.get(token, token)),)
        self.depth -= 1
        return terms

    def sign(self, character: str) -> Sign:
        if not character.isalpha():
            return Sign(character, words.KINDS.get(character, "symbol"))
        if self.style.isupper():
            return Sign(words.in_alphabet(character, self.style), "letter", "upright")
        return Sign(character, "letter", self.style)

    def command(self, name: str) -> Terms:
        if name in words.FUNCTIONS:
            return (Sign(name, "function"),)
        if name in words.SPACES:
            return (Gap(words.SPACES[name]),)
        if name in words.ACCENTS:
            return (Accented(self.argument(), name),)
        if _TWO_ARGUMENTS.fullmatch(name):
            return (self.pair(name),)
        for read in (self.styling, self.lettering, self.structure):
            if (terms := read(name)) is not None:
                return terms
        if character := words.symbol(name):
            return (self.sign(character),)
        self.understood = False
        unknown: list[Term] = [Sign("\\" + name, "text")]
        while self.tokens.peek() == "{":
            unknown.append(Bracketed(self.argument(), "(", ")"))
        return (*unknown, Gap(words.SPACES[" "]))

    def pair(self, name: str) -> Term:
        first, second = self.argument(), self.argument()
        if name.endswith(("frac", "binom")):
            return Quotient(first, second, name.endswith("frac"))
        if name == "underset":
            return Scripted(second, below=first, stacked=True)
        return Scripted(second, above=first, stacked=True)

    def styling(self, name: str) -> Terms | None:
        if name in words.STYLES:
            outer, self.style = self.style, words.STYLES[name]
            terms = self.argument()
            self.style = outer
            return terms
        if name in words.SIZES:
            bracket = self.bracket()
            return (self.sign(bracket),) if bracket else ()
        if name in words.BLANKS or name in words.IGNORED_WITH_ARGUMENT:
            self.tokens.take_matching(_STAR)
            self.tokens.take_verbatim()
            return (Gap(1),) if name in words.BLANKS else ()
        if name in words.SWITCHES:
            self.style = words.SWITCHES[name]
            return ()
        return () if name in words.IGNORED else None

    def lettering(self, name: str) -> Terms | None:
        if name in words.TEXTS:
            return self.text("bold" if name == "textbf" else "")
        if name == "operatorname":
            self.tokens.take_matching(_STAR)
            return (Sign(_TEXT_MARKUP.sub(self.unmark, self.tokens.take_verbatim()), "function"),)
        if name == "ce":
            return self.aside(chemistry_as_tex(self.tokens.take_verbatim()), "upright")
        if name in ("mod", "bmod"):
            return (Sign(" mod ", "text"),)
        if name == "pmod":
            return (Gap(0.4), Bracketed((Sign("mod ", "text"), *self.argument()), "(", ")"))
        if name == "not":
            if not is_sign(negated := self.argument(), "relation"):
                raise TexError("Only a relation can be struck through.")
            assert isinstance(negated[0], Sign)
            return (Sign(unicodedata.normalize("NFC", negated[0].text + "\u0338"), "relation"),)
        return None

    def text(self, style: str) -> Terms:
        terms: list[Term] = []
        for place, part in enumerate(re.split(r"(?<!\\)\$", self.tokens.take_verbatim())):
            if place % 2:
                terms += self.aside(part, "")
            elif text := re.sub(r"\s+", " ", _TEXT_MARKUP.sub(self.unmark, part)):
                terms.append(Sign(text, "text", style))
        return tuple(terms)

    def unmark(self, markup: re.Match[str]) -> str:
        name = markup[1] or markup[2]
        if markup[0] == "~" or name in words.SPACES:
            return " "
        if not name or name in words.TEXTS:
            return ""
        if not (character := words.symbol(name)):
            self.understood = False
        return character or markup[0]

    def aside(self, tex: str, style: str) -> Terms:
        """Read other TeX as if it stood here."""
        if len(tex) > 4 * LONGEST_FORMULA:
            raise TexError("The formula is too long.")
        outer = self.tokens, self.style
        self.tokens, self.style = TexTokens(tex), style
        terms = self.row()
        self.tokens.expect("")
        self.tokens, self.style = outer
        return terms

    def structure(self, name: str) -> Terms | None:
        match name:
            case "sqrt":
                index = self.optional()
                return (Radical(self.argument(), index),)
            case "xrightarrow" | "xleftarrow":
                arrow, below = self.sign(words.symbol(name[1:])), self.optional()
                return (Scripted((arrow,), below, self.argument(), stacked=True),)
            case "left":
                opening, body = self.bracket(), self.row()
                self.tokens.expect(r"\right")
                return (Bracketed(body, opening, self.bracket()),)
            case "substack":
                self.tokens.expect("{")
                table = self.table("lines")
                self.tokens.expect("}")
                return (table,)
            case "begin":
                return (self.environment(),)
        return None

    def optional(self) -> Terms:
        if self.tokens.peek() != "[":
            return ()
        self.tokens.take()
        terms = self.row(until="]")
        self.tokens.expect("]")
        return terms

    def bracket(self) -> str:
        token = self.tokens.take()
        bracket = words.symbol(token[1:]) if token.startswith("\\") else token
        if not bracket or bracket.isalnum():
            raise TexError("A bracket is missing.")
        return {".": "", "<": "⟨", ">": "⟩"}.get(bracket, bracket)

    def environment(self) -> Term:
        name = self.tokens.take_verbatim()
        if not (known := words.ENVIRONMENTS.get(name.removesuffix("*"))):
            raise TexError("The environment is unknown.")
        kind, opening, closing = known
        columns = re.sub("[^lcr|]", "", self.tokens.take_verbatim()) if name == "array" else ""
        table = self.table(kind, columns)
        self.tokens.expect(r"\end")
        if self.tokens.take_verbatim() != name:
            raise TexError("The environment is never ended.")
        return Bracketed((table,), opening, closing) if opening else table
