"""What reading a quiz file gives, whatever its format."""

from collections.abc import Callable

from msgspec import Struct

from escape.common.errors import BadInput
from escape.common.wording import quote
from escape.content.quizzes.playable import Unplayable, playable
from escape.rules.rooms.model import Question

LARGEST_QUIZ = 10 << 20  # bytes
LARGEST_UNPACKED = 100 << 20
MOST_IN_A_FILE = 5000  # questions, playable or not


class Skipped(Struct, frozen=True):
    """A question that was left out."""

    where: str  # such as "row 9", "line 12" or "sheet Quiz, row 4"
    text: str
    reason: str

    def __str__(self) -> str:
        return f"{self.where}{f', {quote(self.text)}' if self.text else ''}: {self.reason}"


class Reading(Struct):
    """A file's questions in its own order, and all that the teacher should know about them."""

    format: str  # such as "Kahoot spreadsheet"
    questions: list[Question] = []
    skipped: list[Skipped] = []
    warnings: list[str] = []  # about what was kept; each names its row

    def add(self, where: str, text: str, read: Callable[[], Question]) -> None:
        """Keep the question that `read` gives or, if it is `Unplayable`, list the reason."""
        if len(self.questions) + len(self.skipped) >= MOST_IN_A_FILE:
            raise BadInput(f"The file has over {MOST_IN_A_FILE:,} questions, which is the limit.")
        try:
            self.questions.append(playable(read()))
        except Unplayable as reason:
            self.skipped.append(Skipped(where, text, str(reason)))
