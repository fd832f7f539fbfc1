"""The tab-separated text that Blackboard takes as an upload: a type, a question, its answers."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby, islice, zip_longest

from escape.common.answers import number_in
from escape.common.wording import quote
from escape.content.quizzes import credit
from escape.content.quizzes.bank import Bank
from escape.content.quizzes.credit import FULL_CREDIT, Credited
from escape.content.quizzes.entries import BankEntry, names_in, with_named_gaps
from escape.content.quizzes.html_markup import is_about_markup
from escape.content.quizzes.model import Reading
from escape.content.quizzes.playable import Unplayable
from escape.rules.rooms.model import Question

QUIZ_BOWL = "Its answer had to be put as a question. Here the key alone is right."

_HEAD = 100_000  # characters
_SAMPLE = 200  # rows that decide the format
_CELLS = {
    mark: re.compile(rf'(?:"((?:[^"]|"")*+)"|([^{mark}\n]*+))({mark}|\n|\Z)') for mark in "\t,;"
}
_SAVED_AS_CSV = re.compile(r'^"?M[CA]"?([,;])[^\t\n]{1,5000}?\1"?(?i:incorrect)\b', re.MULTILINE)
_STARTS_A_ROW = re.compile(r'^ *+"?[A-Za-z_]{2,16}"? *+\t', re.MULTILINE)
_NOT_PLAYED = {
    **dict.fromkeys(("ESS", "SR"), credit.ESSAY),
    "FIL": "It asks for a file, so it has no answer to check.",
    "OP": "It asks for an opinion, so it has no answer to check.",
}
_VERDICTS = {"correct": FULL_CREDIT, "incorrect": 0}
_QUESTION_WORD = re.compile(r"(wh(o|om|ose|at|en|ere|ich|y)|how)( (is|are|was|were))?", re.I)

_Row = tuple[int, list[str]]  # its line, and its cells


def looks_like_blackboard(text: str) -> bool:
    """Whether text is such an upload, and not a sheet with a column of types, or flashcards."""
    if not (_STARTS_A_ROW.search(text, 0, _HEAD) or _SAVED_AS_CSV.search(text, 0, _HEAD)):
        return False
    rows = [cells for _, cells in islice(_rows(text[: 1 << 20]), _SAMPLE)]
    known = [cells for cells in rows if cells[0].upper() in {*_READERS, *_NOT_PLAYED}]
    if 2 * len(known) < len(rows) or not known:
        return False
    if choices := [cells for cells in known if cells[0].upper() in ("MC", "MA") and cells[2:]]:
        return 2 * sum("".join(cells[3:4]).lower() in _VERDICTS for cells in choices) >= len(
            choices
        )
    if rows[0] is not known[0] and len(rows[0]) > 1:
        return False  # a header
    return any(map(_has_key, known)) or [cells[0] for cells in known].count("ESS") > 1


def _has_key(cells: list[str]) -> bool:
    if len(cells) < 3 or cells[0] not in _READERS:
        return False
    if cells[0] == "TF":
        return cells[2].lower() in ("true", "false")
    return cells[0] != "NUM" or number_in(cells[2]) is not None


def read_blackboard(text: str) -> Reading:
    """The questions of an upload."""
    bank = Bank("Blackboard upload")
    for line, cells in _rows(text):
        bank.add(f"line {line}", partial(_read_row, cells))
    return bank.finished()


def _rows(text: str) -> Iterator[_Row]:
    """Blackboard knows nothing of quoting, so quotes are text unless a spreadsheet wrote them."""
    if as_csv := _SAVED_AS_CSV.search(text, 0, _HEAD):
        rows = _unquoted(text, as_csv[1])
    elif '"' in text and _is_from_a_spreadsheet(text):
        rows = _unquoted(text, "\t")
    else:
        rows = _as_typed(text)
    for line, cells in rows:
        cells = [cell.strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield line, cells


def _is_from_a_spreadsheet(text: str) -> bool:
    if text.startswith('"'):  # it quotes every cell
        return True
    cells = (cell for cell in _CELLS["\t"].finditer(text) if '"' in cell[0])
    return all(cell[1] and re.search('[",;\t\n]', cell[1]) for cell in cells)


def _as_typed(text: str) -> Iterator[_Row]:
    return ((line, row.split("\t")) for line, row in enumerate(text.split("\n"), 1) if row)


def _unquoted(text: str, separator: str) -> Iterator[_Row]:
    line, breaks, cells = 1, 0, []
    for cell in _CELLS[separator].finditer(text):
        cells.append(cell[2] if cell[1] is None else cell[1].replace('""', '"'))
        breaks += cell[0].count("\n")
        if cell[3] != separator:
            yield line, cells
            line, breaks, cells = line + breaks, 0, []


def _read_row(cells: list[str], entry: BankEntry) -> None:
    kind, entry.title = cells[0].upper(), cells[0]
    if kind not in _READERS and kind not in _NOT_PLAYED:
        raise Unplayable("It does not start with a type of question, such as MC, and a tab.")
    entry.text = entry.shown("".join(cells[1:2]))
    if kind in _NOT_PLAYED:
        raise Unplayable(_NOT_PLAYED[kind])
    if not (answers := cells[2:]):
        raise Unplayable("It has no answer.")
    credit.require_few(len(answers) // 2)
    _READERS[kind](answers, entry)


def _shown(entry: BankEntry, sources: list[str]) -> list[str]:
    if is_about_markup(entry.text) and not all(source.startswith("<p>") for source in sources):
        return sources
    return entry.options(sources, lambda index: entry.shown(sources[index]))


def _choice(
    pick: Callable[[list[Credited], list[str]], Question], cells: list[str], entry: BankEntry
) -> None:
    texts, verdicts = cells[::2], [cell.lower().rstrip(".") for cell in cells[1::2]]
    pairs = list(zip_longest(texts, verdicts, fillvalue=""))
    # A spreadsheet's template leaves its unused options blank.
    pairs = [(text, verdict) for text, verdict in pairs if text or verdict not in ("", "incorrect")]
    for text, verdict in pairs:
        if verdict not in _VERDICTS:
            raise Unplayable(f"Its option {quote(text)} is not followed by correct or incorrect.")
    shown = _shown(entry, [text for text, _ in pairs])
    options = [Credited(text, _VERDICTS[pair[1]]) for text, pair in zip(shown, pairs, strict=True)]
    entry.ask(pick(options, entry.notes))


def _true_or_false(cells: list[str], entry: BankEntry) -> None:
    if [cell.lower() for cell in cells] not in (["true"], ["false"]):
        raise Unplayable("Its answer must be the one word true or false.")
    entry.ask_true_or_false(cells[0].lower() == "true")


def _words(cells: list[str], entry: BankEntry) -> Question:
    return credit.typed([Credited(cell) for cell in cells if cell], entry.notes)


def _number(cells: list[str], entry: BankEntry) -> None:
    if len(cells) > 2:
        raise Unplayable("It has more after its text than a number and a tolerance.")
    entry.ask(credit.numeric([Credited(":".join(cells))], entry.notes))


def _matching(cells: list[str], entry: BankEntry) -> None:
    if len(cells) % 2 or "" in cells[1::2]:
        raise Unplayable("One of its items has no match.")
    lefts = [entry.shown(cell) for cell in cells[::2]]
    entry.ask_pairs(list(zip(lefts, _shown(entry, cells[1::2]), strict=True)))


def _groups(cells: list[str]) -> list[list[str]]:
    """The runs of cells between empty ones."""
    return [list(group) for is_filled, group in groupby(cells, bool) if is_filled]


def _blanks(cells: list[str], entry: BankEntry) -> None:
    """Each group is a gap's name and then its answers."""
    groups = _groups(cells)
    names = [name.strip("[]") for name, *_ in groups]
    if missing := [name for name in names_in(entry.text) - {*names} if name in cells]:
        raise Unplayable(f"An empty cell must come before the gap {quote(min(missing))}.")
    entry.text = with_named_gaps(entry.text, names)
    entry.ask_gaps({at: partial(_words, group[1:], entry) for at, group in enumerate(groups)})


def _jumbled(cells: list[str], entry: BankEntry) -> None:
    """Each group is an option and then the gaps, if any, that it fills."""
    groups = _groups(cells)
    texts = _shown(entry, [text for text, *_ in groups])
    names = list(dict.fromkeys(name for _, *filled in groups for name in filled))

    def key(name: str) -> Question:
        shares = (FULL_CREDIT if name in group[1:] else 0 for group in groups)
        return credit.pick_one(list(map(Credited, texts, shares)), entry.notes)

    entry.text = with_named_gaps(entry.text, names)
    entry.ask_gaps({at: partial(key, name) for at, name in enumerate(names)})


def _quiz_bowl(cells: list[str], entry: BankEntry) -> None:
    """The words that may start the answer come first, and then the phrases that it must have."""
    *words, phrases = _groups(cells)
    entry.notes.append(QUIZ_BOWL)
    entry.ask(_words(phrases if words else without_question_words(phrases), entry))


def without_question_words(answers: list[str]) -> list[str]:
    """A quiz bowl's phrases, which Blackboard lists along with Who, What and the rest."""
    return [answer for answer in answers if not _QUESTION_WORD.fullmatch(answer)]


_READERS: dict[str, Callable[[list[str], BankEntry], None]] = {
    "MC": partial(_choice, credit.pick_one),
    "MA": partial(_choice, credit.pick_all),
    "TF": _true_or_false,
    "FIB": lambda cells, entry: entry.ask(_words(cells, entry)),
    "FIB_PLUS": _blanks,
    "NUM": _number,
    "ORD": lambda cells, entry: entry.ask(credit.in_order(_shown(entry, cells))),
    "MAT": _matching,
    "JUMBLED_SENTENCE": _jumbled,
    "QUIZ_BOWL": _quiz_bowl,
}
