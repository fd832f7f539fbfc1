"""What the start of a line says that it is: a question, an option, an answer or a note."""

import re
from typing import Literal

from msgspec import Struct

from escape.content.quizzes.written.lines import LONGEST_LINE, WrittenLine
from escape.content.quizzes.written.words import ALPHABETS, TRUTH, any_of

Role = Literal[
    "text",
    "code",
    "heading",
    "question",
    "option",
    "answer",
    "solution",  # a key, unless the question has a plainer one
    "explanation",
    "hint",
    "topic",
    "instruction",
    "aside",
    "options",  # a label above them
]

TICKS = "✓✔✅☑🗸🗹√"
CROSSED_BOXES = "☒⊠🗷"
FILLED_CIRCLES = "◉⦿🔘"
_BOX = (
    r"\[[(\[][ xX][)\]]\]|\[[ xX*✓✔]?\]|\([ xX*•]\)(?=\s)"
    rf"|[☐□▢❏❑◻⬜○◯⚪❌✗✘{TICKS[:-1]}{CROSSED_BOXES}{FILLED_CIRCLES}]\ufe0f?"
)
_LEAD = re.compile(
    r"(?:(?P<bullet>[-*+–•◦▪■●‣·]|[0-9]{1,2}\.(?= \[[ xX]\]))(?:\s++|$)"
    r"|(?P<tight>[-+•])(?=[^\W\d]{3}|\[[ xX]\]))?"
    rf"(?:(?P<box>{_BOX})(?:\s++|$|(?<![\])])))?"
)
_STAR = r"(?P<star>[*+=]\s?)?"
_PLACES = {letter: at for letters in ALPHABETS for at, letter in enumerate(letters, 1)}
LETTERS = f"A-Za-z{''.join(_PLACES)}{''.join(_PLACES).upper()}"  # that name options
# `a.sort()` is code, but `A.Paris` is an option.
_LETTER = re.compile(
    rf"(?:(?P<flag>[$#@!>→➡➜👉]\ufe0f?|[-=]>) ?)?{_STAR}(?P<open>[(\[（])?"
    rf"(?P<name>[A-Za-z]|[{LETTERS}](?=\)))"
    r"(?P<close>\.?\)|[\]）、．]|\.-|\.(?!\S)|(?<=[A-Z])\.(?![A-Z]\.))\s*+"
)
_LOOSE_LETTER = re.compile(
    rf"{_STAR}(?P<open>{any_of('option', 'answer')}[ _])?(?P<name>[{LETTERS}])"
    r"(?P<close> ?[:)]|/(?=\s)| ?[-–](?!\d)|\.|(?=\s))\s*+"
)
_LOOSE_NUMBER = re.compile(rf"{_STAR}(?P<name>[1-9])(?P<close>:)\s++")
_ROMAN = re.compile(rf"{_STAR}(?P<open>\()?(?P<name>[ivx]{{1,4}})(?P<close>[.)])\s++", re.I)
_NUMBER = re.compile(
    rf"(?:_{{2,}}+\s*+|@[a-z]{{2,5}} )?{_STAR}(?P<open>[(#])?(?P<name>[0-9]{{1,4}})"
    r"(?P<close>[.ªº°]?\)|[、．）]|\ufe0f?\u20e3|/(?= +[¿A-ZÀ-Ý])|\.-"
    r"| ?[-–:](?=\s++[^\W\d]|\s++¿)|-(?=[A-Z¿][^\W\d])|\.(?![0-9.])|(?=\t))\s*+"
)
_FILLED_BLANK = re.compile(
    rf"_*+ ?(?P<key>(?i:{TRUTH}|[A-HTV])|(?<=_)[^\W_][^_]{{0,40}}+(?=_))"
    r" ?_*+\s*+(?<![^\W_])(?=[0-9]{1,4}[.)]\s)"
)
_OPTION_NUMBER = re.compile(rf"{_STAR}{any_of('option')}[ _]?(?P<name>[0-9])(?P<close> ?[:)])\s*+")
_WORDED = re.compile(
    rf"[^\w\s(]{{0,2}} ?(?:{any_of('question')}\.?\s?(?:#|[Nn][Oo°º][.:]? ?)?(?P<name>[0-9]{{1,4}})"
    r"(?:\.[0-9]+)*+(?: ?(?:of|/) ?[0-9]+)?(?: ?[(\[][^()\[\]]{1,30}[)\]])?"
    r"(?:\s?[.):：·–—-]++|$|(?=\s++(?:¿|[^\W\da-z]))|(?<=[Qq][0-9])(?=\s))"
    rf"|{any_of('question')}(?: \(\w{{1,20}}\))?\s?[:：]|Q(?:[.)]| ?[-–])(?=\s)|(?<=#)Q(?=\s))\s*+"
)
_DECORATION = r"(?:[^\w\s]{1,3}+\s*+){0,2}"
_ANSWER = re.compile(
    rf"{_DECORATION}(?:(?P<answer>{any_of('answer')})|{any_of('solution')})"
    rf"(?:(?: {any_of('to', 'with')})?(?: {any_of('question')})? ?(?P<name>[0-9]+))?"
    rf"(?:\s*+(?:{any_of('is')}\s*+)?(?:[:：]-?(?=\s)|】?[:：]|】|$)"
    rf"|\s++(?P<verb>{any_of('is')})(?=\s++\S)"
    r"|(?(answer)(?:\s*+[=.-]?\s*+(?=\(?[A-Za-z](?:\W*+$|\))|[A-H]\. )"
    r"|\s*+(?:[-=]>|[=–—→]|[-.](?=\s)))|(?!)))\s*+"
)
_SHORT_ANSWER = re.compile(
    r"(?:(?:> )?[AaRr][0-9]{0,4} ?:|[AR][0-9]{1,4}[.)]|R[/=]\.?|[AR] ?[-–](?= )|\^(?= ))\s*+"
)
_SHORT_QUESTION = re.compile(r"[PFD](?P<name>[0-9]{1,4})? ?:\s*+(?=.*\?)")
_NOTES: tuple[Role, ...] = ("explanation", "hint", "topic", "instruction", "aside", "options")
_NOTE = re.compile(
    rf"{_DECORATION}(?:{'|'.join(f'(?P<{role}>{any_of(role)})' for role in _NOTES)})"
    r"\s*+(?:(?:】?[:：]|】)\s*+|$)"
)
# What a publisher's test bank adds after each key.
BANK_FIELD = r"(?:PTS|DIF|REF|OBJ|TOP|NAT|STA|LOC|MSC|NOT):"
# And what comes with a question that is copied from a course's page.
_FURNITURE = re.compile(
    rf"{BANK_FIELD}|[0-9.]+ ?/ ?[0-9.]+ points?$|{any_of('furniture')}$"
    rf"|{any_of('scored')}:? (?:[0-9.,]+ )?(?:[^\W\d]+ ){{0,2}}[0-9]+[.,][0-9]{{2}}$"
    r"|END_GROUP$|Score: [0-9.]+$|(?:Yes|No), the answer is (?:in)?correct\.$"
)
ROMANS = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"]


class Labelled(Struct):
    """A line, taken apart at its label."""

    line: WrittenLine
    role: Role
    body: WrittenLine  # what follows the label
    name: str = ""  # its letter or number
    place: int | None = None  # in its list, where A is 1
    style: str = ""  # what the labels of one list have in common, such as "a)" or "Q"
    bullet: str = ""
    box: str = ""
    key: str = ""  # written in the blank before its number
    is_starred: bool = False  # before its label
    is_flagged: bool = False  # some other sign, such as an arrow, is before its label
    is_doubtful: bool = False  # its label, such as `A:`, means something only in company
    is_folded: bool = False  # it is hidden until the reader unfolds it

    @property
    def is_lettered(self) -> bool:
        return self.role == "option" and self.name.isalpha()

    @property
    def unbulleted(self) -> str:
        text = self.line.text
        return text if self.role == "code" else re.sub(r"^[-*+•◦] +", "", text)

    @property
    def depth(self) -> int:
        return len(self.line.margin.expandtabs(4))


def as_text(line: WrittenLine) -> Labelled:
    """A line whose label, if it has one, means nothing."""
    return Labelled(line, "text", line)


EDGE = as_text(WrittenLine(0, ""))


def piece_at(pieces: list[Labelled], index: int) -> Labelled:
    """A line, or an empty one beyond either end of the file."""
    return pieces[index] if 0 <= index < len(pieces) else EDGE


def unnumbered(piece: Labelled) -> Labelled:
    """A line as a question that has no number."""
    return Labelled(piece.line, "question", piece.body)


def labelled(line: WrittenLine) -> Labelled:
    """What a line is, judged by itself."""
    if line.form in ("code", "remark"):
        return Labelled(line, "code" if line.form == "code" else "aside", line)
    if line.cells or (len(line.text) > LONGEST_LINE and "\ufdd0" not in line.text[:LONGEST_LINE]):
        return as_text(line)
    if found := _after_filled_blank(line):
        return found
    lead = _LEAD.match(line.text)
    assert lead  # all of it is optional
    box = lead["box"] or ""
    if box and line.is_code_at(lead.start("box")):
        box, rest = "", line.part(lead.start("box"))
    else:
        rest = line.part(lead.end()) if lead.end() else line
    # An empty box makes an option even of `Correct: yes`, but a tick may adorn an answer line.
    is_ticked = box[:1] in tuple(TICKS)
    found = None if line.is_code_at(lead.end()) else _label(line, rest, not box or is_ticked)
    if found is None:
        found = Labelled(line, "option", rest, style="-") if lead.end() else as_text(line)
    found.bullet, found.box = lead["bullet"] or lead["tight"] or "", box
    return found


def _after_filled_blank(line: WrittenLine) -> Labelled | None:
    """A question such as `_B_ 1. Which…`. Formatting may stand for the blank."""
    match = _FILLED_BLANK.match(line.text)
    if not match:
        return None
    styles = {(span.start <= match.start("key"), span.end <= match.end()) for span in line.spans}
    if "_" not in match[0] and (True, True) not in styles:
        return None
    found = _label(line, line.part(match.end()), may_be_worded=True)
    if found is None or found.role != "question":
        return None
    found.key = match["key"]
    return found


def doubtful_option(line: WrittenLine) -> Labelled | None:
    """The line as an option such as `A: Paris`, `A Paris` or `ii. Paris`."""
    lead = _LEAD.match(line.text)
    assert lead
    rest = line.part(lead.end()) if lead.end() else line
    if (match := _ROMAN.match(rest.text)) and match["name"].lower() in ROMANS:
        found = _listed(line, rest, match, ROMANS.index(match["name"].lower()) + 1, "i")
    elif match := _LOOSE_LETTER.match(rest.text):
        found = _lettered(line, rest, match)
    elif lead["bullet"] and (match := _LOOSE_NUMBER.match(rest.text)):
        found = _listed(line, rest, match, int(match["name"]), "1")
    else:
        return None
    found.bullet, found.box, found.is_doubtful = lead["bullet"] or "", lead["box"] or "", True
    return found


def _label(line: WrittenLine, rest: WrittenLine, may_be_worded: bool) -> Labelled | None:
    if may_be_worded and (found := _worded(line, rest)):
        return found
    if match := _OPTION_NUMBER.match(rest.text):
        return _listed(line, rest, match, int(match["name"]), "option 1")
    if match := _LETTER.match(rest.text):
        return _lettered(line, rest, match)
    match = _NUMBER.match(rest.text)
    # In a list of options, `- 3.` is the answer three.
    if match and (rest is line or (match.end() < len(rest.text) and match["close"] in ".)")):
        found = _listed(line, rest, match, int(match["name"]), "1")
        if may_be_worded:
            found.role = "question"
            if (again := _WORDED.match(found.body.text)) and not again["name"]:
                found.body = found.body.part(again.end())
        return found
    return None


def _worded(line: WrittenLine, rest: WrittenLine) -> Labelled | None:
    text = rest.text
    if match := _WORDED.match(text) or _SHORT_QUESTION.match(text):
        place = int(match["name"]) if match["name"] else None
        found = Labelled(line, "question", rest.part(match.end()), match["name"] or "", place, "Q")
        found.is_doubtful = match.re is _SHORT_QUESTION
        return found
    if match := _ANSWER.match(text):
        # As a whole item of a list, `Correct` is an option.
        if rest is not line and match.end() == len(text) and ":" not in text:
            return None
        end = -1 if text[0] + text[-1] in ("()", "[]") else None
        role: Role = "answer" if match["answer"] else "solution"
        found = Labelled(line, role, rest.part(match.end(), end), match["name"] or "")
        found.is_doubtful = bool(match["verb"])
        return found
    if _FURNITURE.match(text):
        return Labelled(line, "aside", rest)
    if match := _SHORT_ANSWER.match(text):
        return Labelled(line, "answer", rest.part(match.end()), is_doubtful=text[0] != "^")
    if match := _NOTE.match(text):
        role = next(role for role in _NOTES if match[role])
        is_a_word = ":" not in match[0] and (rest is not line or role in ("aside", "topic", "hint"))
        if not is_a_word and not (role in ("aside", "topic", "options") and text.endswith("?")):
            # Options after their label on one line are still to be read.
            is_text = role == "options" and match.end() < len(text)
            return None if is_text else Labelled(line, role, rest.part(match.end()))
    return None


def _lettered(line: WrittenLine, rest: WrittenLine, match: re.Match[str]) -> Labelled:
    name = match["name"]
    found = _listed(line, rest, match, place_of(name), "a" if name.islower() else "A")
    found.is_flagged = bool(match.groupdict().get("flag"))
    return found


def place_of(letter: str) -> int:
    """A letter's place in its alphabet, where A is 1."""
    return _PLACES.get(letter.lower()) or ord(letter.lower()) - ord("a") + 1


def _listed(
    line: WrittenLine, rest: WrittenLine, match: re.Match[str], place: int, first: str
) -> Labelled:
    style = f"{first}{match['close'].strip()}"
    body = rest.part(match.end())
    return Labelled(
        line, "option", body, match["name"], place, style, is_starred=bool(match["star"])
    )
