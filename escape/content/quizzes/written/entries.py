"""The lines of one question, gathered but not yet made into a question."""

import re

from msgspec import Struct
from msgspec.structs import replace

from escape.content.quizzes.written.labels import Labelled
from escape.content.quizzes.written.lines import WrittenLine, joined
from escape.content.quizzes.written.marks import WrittenOption, option_of
from escape.content.quizzes.written.sentences import asks, with_its_answer

_ROUND_BOX = re.compile(r"\( *+([xX*]?) *+\)(?= *+\S)")


class WrittenKey(Struct, frozen=True):
    """What an answer line, or a list of answers, says."""

    text: str
    is_plain: bool = True  # false for a solution, which may be only the working


class ListItem(Struct):
    """An option's first line, and those that it runs on over."""

    first: Labelled
    more: list[WrittenLine] = []


class WrittenEntry(Struct):
    """A question, or some other text that stands among the questions."""

    start: int  # its line
    label: Labelled | None = None  # its first line, if that is a number, a heading or a label
    stem: list[WrittenLine] = []
    items: list[ListItem] = []
    keys: list[WrittenKey] = []
    explanation: list[WrittenLine] = []
    hint: list[WrittenLine] = []
    topic: str = ""
    instruction: str = ""
    fault: str = ""  # a sentence, if it cannot be played
    options: list[WrittenOption] = []  # made from its items, or from bare lines
    marked: frozenset[int] = frozenset()  # the options that are marked as right
    pairs: list[tuple[str, str]] = []  # of a matching question
    accepted: tuple[str, ...] = ()  # if it lists several answers to type
    is_key_bare: bool = False  # nothing but its place says that the key is one

    @property
    def number(self) -> int | None:
        return self.label.place if self.label else None

    @property
    def text(self) -> str:
        return joined(self.stem)

    @property
    def asks(self) -> bool:
        return any(
            line.form != "code" and (asks(line.text) or with_its_answer(line)) for line in self.stem
        )

    @property
    def has_key(self) -> bool:
        return bool(
            self.marked or self.pairs or self.accepted or any(key.text for key in self.keys)
        )

    @property
    def is_lettered(self) -> bool:
        return len(self.items) > 1 and self.items[0].first.is_lettered

    @property
    def item_lines(self) -> list[WrittenLine]:
        return [line for item in self.items for line in (item.first.line, *item.more)]

    def listed_options(self) -> list[WrittenOption]:
        """Its items as options. Among other bullets, `*`, `+` or `●` marks the right one."""
        firsts = _with_late_boxes([item.first for item in self.items])
        options = [option_of(one, item.more) for one, item in zip(firsts, self.items, strict=True)]
        bullets = [item.first.bullet for item in self.items]
        boxes = {item.first.box for item in self.items} - {""}
        marks = {"●"} if boxes & {"○", "◯"} else set() if boxes else {"*", "+"}
        if not set(bullets) <= marks:
            for option, bullet in zip(options, bullets, strict=True):
                if bullet in marks:
                    option.mark = "right"
        return options


def _with_late_boxes(pieces: list[Labelled]) -> list[Labelled]:
    """In `b) (x) elm` the brackets are a box, and no algebra, if those beside it are empty."""
    boxes = [box for piece in pieces if (box := _ROUND_BOX.match(piece.body.text))]
    if len(boxes) < len(pieces) or all(box[1] for box in boxes):
        return pieces
    return [
        replace(piece, body=piece.body.part(box.end()), box=box[0])
        for piece, box in zip(pieces, boxes, strict=True)
    ]
