"""An author's text: `{name}` repeats a value, a fenced block is code, and the rest is as typed."""

import re
from collections.abc import Iterable, Iterator

from escape.rules.rooms.conditions import Facts
from escape.rules.rooms.model import Question
from escape.rules.rooms.steps import LONGEST_TYPED_VALUE

# What one scene may put on the screen, in the measure of `size`. The rest of Discord's 4096
# characters is for the lines that the game adds.
LARGEST_SCENE = 3000
LARGEST_BESIDE_A_DOOR = 1000
LONGEST_BUTTON = 38  # longer options go in the message, and get lettered buttons
OPTIONS_PER_PAGE = 20

_FENCED = re.compile(r"^```\w*\n(.*?)\n```$", re.DOTALL | re.MULTILINE)
_PLACEHOLDER = re.compile(r"\{\{(\w+)\}\}|\{([^\W\d]\w*)\}")
_MAY_BE_ESCAPED = re.compile(r"[\\*_~`|\[<:#>+\-@\n]|[0-9][.)]|[\U00010000-\U0010ffff]")


def parts(text: str) -> Iterator[tuple[str, bool]]:
    """The stretches of a text, each with whether it is code."""
    for index, part in enumerate(_FENCED.split(text)):
        if part.strip():
            yield (part, True) if index % 2 else (part.strip("\n"), False)


def placeholders(text: str) -> list[str]:
    """The names that a text repeats."""
    prose = _FENCED.sub("", text)
    return [match[2] for match in _PLACEHOLDER.finditer(prose) if match[2]]


def fill(text: str, facts: Facts) -> str:
    """A text with its values put in. `{{name}}` gives `{name}`, and code is left alone."""

    def value(match: re.Match[str]) -> str:
        if match[1]:
            return f"{{{match[1]}}}"
        # A player's backticks must not open a block of code.
        return str(facts.get(match[2], "")).replace("```", "`\u200b``")

    filled, done = [], 0
    for fence in _FENCED.finditer(text):
        filled += [_PLACEHOLDER.sub(value, text[done : fence.start()]), fence[0]]
        done = fence.end()
    return "".join([*filled, _PLACEHOLDER.sub(value, text[done:])])


def size(*texts: str) -> int:
    """The most that these can come to in a message, counting what Discord needs escaped."""
    return sum(len(text) + len(_MAY_BE_ESCAPED.findall(text)) + 4 for text in texts if text)


def filled_size(*texts: str) -> int:
    """`size`, with the longest values put in."""
    values = sum(len(placeholders(text)) for text in texts)
    return size(*texts) + values * 2 * LONGEST_TYPED_VALUE


def menu_size(labels: Iterable[str]) -> int:
    """The most that a page of these options adds to a message."""
    sizes = sorted((filled_size(label) + 4 for label in labels), reverse=True)
    return sum(sizes[:OPTIONS_PER_PAGE])


def question_size(question: Question) -> int:
    """What a question takes, on its own screen or on its page of the debrief."""
    extra = max(size(question.hint), size(question.explanation, *question.accepted[:1]))
    listed = sum(size(item) + 4 for item in (*question.options, *question.prompts))
    described = size(*(picture.alt for picture in question.illustrations))
    return size(question.instruction, question.text) + listed + described + extra
