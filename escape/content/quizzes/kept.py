"""A quiz file that is kept for a while, so that its teacher can have it read another way."""

from msgspec import Struct

from escape.content.quizzes.builder import Recipe
from escape.content.quizzes.importing import QuizSummary
from escape.content.quizzes.model import ColumnRole
from escape.rules.challenges.challenge import Settings


class KeptQuiz(Struct, kw_only=True, omit_defaults=True):
    """Its bytes are kept apart. This shape is part of the storage format."""

    id: int
    author: int
    wanted: str  # the name asked for its room
    replacing: bool  # the author's own room of that name
    recipe: Recipe
    lesson: Settings | int | None = None  # the challenge to create or to give it to, once it reads
    room: str = ""  # the name that its room got
    summary: QuizSummary | None = None
    is_edited: bool = False  # so that reading it again would lose work
    is_typed: bool = False  # in a form, which can be offered again
    roles: tuple[ColumnRole, ...] = ()  # as the teacher has set them so far
    header: bool | None = None
