"""Reading one question of a room file."""

from decimal import Decimal
from typing import cast, get_args

from msgspec.structs import replace

from escape.common.answers import LONGEST_ANSWER, word_key, write_number
from escape.content.roomfile.limits import LONGEST_TITLE, MOST_OPTIONS, MOST_WORDS
from escape.content.roomfile.tables import Table, nearest, quoted
from escape.rules.rooms.model import Marking, Question
from escape.rules.rooms.questions import wanted
from escape.rules.rooms.steps import LONGEST_WANTED

QUESTION_KEYS = (
    *("question", "answer", "options", "need_all", "keep_order"),
    *("tolerance", "hint", "explanation", "marking", "topic", "instruction"),
    *("as_written", "not_right"),
)


def read_marking(table: Table, otherwise: Marking) -> Marking:
    """How a room or a question says that typed answers are marked."""
    return cast(Marking, table.one_of("marking", get_args(Marking)) or otherwise)


def read_question(table: Table, marking: Marking) -> Question:
    """The question whose keys are in this table. The type of its answer decides its kind."""
    table.require("question", '"What is 6 × 7?"')
    table.require("answer", '"Paris"')
    question = Question(
        table.text("question"),
        hint=table.text("hint", may_be_empty=True),
        explanation=table.text("explanation", may_be_empty=True),
        topic=table.one_line("topic", LONGEST_TITLE, may_be_empty=True),
        instruction=table.text("instruction", may_be_empty=True),
    )
    marking = read_marking(table, marking)
    need_all, keep_order = table.switch("need_all"), table.switch("keep_order")
    answers = table.entries("answer", MOST_WORDS)
    first = answers.values.get(0)
    is_number = "options" not in table and type(first) in (int, Decimal)
    if "tolerance" in table and answers and not is_number:
        table.fault("tolerance", '"tolerance" needs a number as the answer, with no quotes.')
    if "options" in table:
        options = _options(table)
        right = _right(answers, options) if options else ()
        return replace(
            question, options=options, right=right, need_all=need_all, keep_order=keep_order
        )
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


def _options(table: Table) -> tuple[str, ...]:
    listed = table.entries("options", MOST_OPTIONS)
    if len(listed) == 1:
        table.fault("options", '"options" needs at least two entries, as in ["Yes", "No"].')
    options: list[str] = []
    for index in listed:
        option = listed.text(index)
        # Case and inner spacing count, since they may be just what the question is about.
        if option and option.strip() in map(str.strip, options):
            listed.fault(index, f"The option {quoted(option)} is listed twice.")
        options.append(option)
    return tuple(options)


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
