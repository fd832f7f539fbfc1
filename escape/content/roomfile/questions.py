"""Reading one question of a room file."""

from decimal import Decimal
from typing import cast, get_args

from msgspec.structs import replace

from escape.common.answers import LONGEST_ANSWER, word_key, write_number
from escape.content.pictures.limits import MOST_PLATE_PICTURES
from escape.content.roomfile.limits import LONGEST_TITLE, MOST_ARRANGED, MOST_OPTIONS, MOST_WORDS
from escape.content.roomfile.references import Names
from escape.content.roomfile.tables import Table, nearest, quoted
from escape.rules.illustration import Illustration
from escape.rules.rooms.model import Marking, Question
from escape.rules.rooms.questions import wanted
from escape.rules.rooms.steps import LONGEST_WANTED

QUESTION_KEYS = (
    *("question", "answer", "options", "need_all", "keep_order"),
    *("tolerance", "hint", "explanation", "marking", "topic", "instruction"),
    *("as_written", "not_right", "order", "pairs", "extra", "pictures", "picture", "alt"),
)

_Option = tuple[str, Illustration | None]


def read_marking(table: Table, otherwise: Marking) -> Marking:
    """How a room or a question says that typed answers are marked."""
    return cast(Marking, table.one_of("marking", get_args(Marking)) or otherwise)


def read_question(table: Table, names: Names) -> Question:
    """The question whose keys are in this table. The type of its answer decides its kind."""
    table.require("question", '"What is 6 × 7?"')
    question = Question(
        table.text("question"),
        hint=table.text("hint", may_be_empty=True),
        explanation=table.text("explanation", may_be_empty=True),
        topic=table.one_line("topic", LONGEST_TITLE, may_be_empty=True),
        instruction=table.text("instruction", may_be_empty=True),
        pictures=_pictures(table, names),
    )
    marking = read_marking(table, names.marking)
    if "order" in table or "pairs" in table:
        return _arranged(table, names, question)
    table.require("answer", '"Paris"')
    need_all, keep_order = table.switch("need_all"), table.switch("keep_order")
    answers = table.entries("answer", MOST_WORDS)
    first = answers.values.get(0)
    is_number = "options" not in table and type(first) in (int, Decimal)
    if "tolerance" in table and answers and not is_number:
        table.fault("tolerance", '"tolerance" needs a number as the answer, with no quotes.')
    if "options" in table:
        question = _with_options(question, _options(table, "options", MOST_OPTIONS, names))
        right = _right(answers, question.options) if question.options else ()
        return replace(question, right=right, need_all=need_all, keep_order=keep_order)
    if need_all:
        table.fault("need_all", '"need_all" needs a list of "options" to pick from.')
    if isinstance(table.values.get("answer"), bool):
        return replace(
            question, options=("True", "False"), right=(int(not first),), keep_order=True
        )
    written, not_right = (
        typeable(table.entries(key, MOST_WORDS), LONGEST_ANSWER, exact=True)
        for key in ("as_written", "not_right")
    )
    question = replace(question, marking=marking, written=written, not_right=not_right)
    if is_number:
        return _numeric(table, answers, question)
    return replace(question, accepted=typeable(answers, LONGEST_ANSWER, exact=marking == "exact"))


def _pictures(table: Table, names: Names) -> tuple[Illustration, ...]:
    listed = table.entries("pictures", MOST_PLATE_PICTURES - ("picture" in table))
    tables = [table, *(listed.table(index, '{ picture = "cell.png" }') for index in listed)]
    return tuple([found for one in tables if one is not None and (found := names.picture(one))])


def _option(listed: Table, index: int, names: Names) -> _Option:
    if not isinstance(listed.values[index], dict):
        return listed.text(index), None
    table = listed.table(index, "")
    assert table is not None
    table.allow(("text", "picture", "alt"), {})
    table.require("text", '"Picture A"')
    return table.text("text"), names.picture(table)


def _options(table: Table, key: str, most: int, names: Names) -> list[_Option]:
    listed = table.entries(key, most)
    if len(listed) == 1 and key != "extra":
        table.fault(key, f'"{key}" needs at least two entries, as in ["Yes", "No"].')
    options: list[_Option] = []
    for index in listed:
        option, picture = _option(listed, index, names)
        # Case and inner spacing count, since they may be just what the question is about.
        if option and option.strip() in (earlier.strip() for earlier, _ in options):
            listed.fault(index, f"The option {quoted(option)} is listed twice.")
        options.append((option, picture))
    return options


def _with_options(question: Question, options: list[_Option]) -> Question:
    pictures = tuple([picture for _, picture in options])
    texts = tuple([text for text, _ in options])
    return replace(question, options=texts, option_pictures=pictures if any(pictures) else ())


def _arranged(table: Table, names: Names, question: Question) -> Question:
    own = ("order",) if "order" in table else ("pairs", "extra")
    for key in ("answer", "options", "need_all", "tolerance", "order", "pairs", "extra"):
        if key in table and key not in own:
            table.fault(key, f'"{key}" does not go with "{own[0]}", which is the whole key.')
    if "order" in table:
        items = _options(table, "order", MOST_ARRANGED, names)
        return replace(
            _with_options(question, items), right=tuple(range(len(items))), arranged=True
        )
    pairs = _pairs(table, names)
    extra = _options(table, "extra", MOST_OPTIONS - len(pairs), names)
    question = _with_options(question, list(dict([*pairs.values(), *extra]).items()))
    right = tuple([question.options.index(match) for match, _ in pairs.values()])
    if len(table.entries("pairs", MOST_ARRANGED)) == 1 or len(question.options) == 1:
        table.fault("pairs", '"pairs" needs at least two pairs, with different matches.')
    return replace(question, prompts=tuple(pairs), right=right, arranged=True)


def _pairs(table: Table, names: Names) -> dict[str, _Option]:
    listed, pairs = table.entries("pairs", MOST_ARRANGED), dict[str, _Option]()
    for index, pair in listed.values.items():
        if not (isinstance(pair, list) and len(pair) == 2):
            listed.must_be(index, 'a pair, like ["dog", "perro"]')
            continue
        halves = Table(table.findings, listed.place, dict(enumerate(pair)))
        if (prompt := halves.text(0)) in pairs:
            listed.fault(index, f"{quoted(prompt)} is on the left of two pairs.")
        pairs[prompt] = _option(halves, 1, names)
    return pairs


def _right(answers: Table, options: tuple[str, ...]) -> tuple[int, ...]:
    right: list[int] = []
    stripped = [option.strip() for option in options]
    for index in answers:
        if not isinstance(answers.values[index], str):
            answers.reject(index, '"answer" must repeat the text of an option, in double quotes.')
        elif not (answer := answers.text(index).strip()):
            continue
        elif answer not in stripped:
            advice = nearest(answer, options) or " Copy the right option exactly."
            answers.fault(index, f"The answer {quoted(answer)} is not among the options.{advice}")
        elif stripped.index(answer) in right:
            answers.fault(index, f"The answer {quoted(answer)} is listed twice.")
        else:
            right.append(stripped.index(answer))
    return tuple(sorted(right))


def _numeric(table: Table, answers: Table, question: Question) -> Question:
    numbers = [number for index in answers if (number := answers.number(index)) is not None]
    tolerance = table.number("tolerance")
    if tolerance is not None and tolerance < 0:
        table.fault("tolerance", '"tolerance" cannot be negative. Remove the minus sign.')
    question = replace(
        question,
        accepted=tuple(map(write_number, numbers)),
        tolerance=write_number(abs(tolerance)) if tolerance else "0",
    )
    if len(wanted(question)) > LONGEST_WANTED:
        table.fault("tolerance", '"tolerance" has too many digits to show. Round it.')
    return question


def typeable(listed: Table, longest: int, *, exact: bool = False) -> tuple[str, ...]:
    """A list of different things that a player could type."""
    words: dict[str, str] = {}
    for index in listed:
        if not (word := " ".join(listed.text(index).split())):
            continue
        if len(word) > longest:
            message = f"Nobody could type {quoted(word)}: players get {longest} characters."
            listed.reject(index, f"{message} Shorten it.")
        elif not word_key(word):
            listed.reject(index, "Nobody could type this: it has no visible characters.")
        elif (key := word if exact else word_key(word)) in words:
            message = f"{quoted(word)} is listed twice. Case and spacing make no difference."
            listed.fault(index, message)
        else:
            words[key] = word
    return tuple(words.values())
