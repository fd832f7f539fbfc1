"""Questions that were typed into the editor and not all added, kept to fill its form again."""

from escape.common.actor import Actor
from escape.content.quizzes.builder import Recipe
from escape.content.quizzes.kept import KeptQuiz
from escape.services.pipeline.referee import Referee
from escape.storage import quiz_files


class UnsentText:
    """It lies among the quiz files, and so expires and is forgotten as they are."""

    def __init__(self, referee: Referee) -> None:
        self._db, self._clock, self._rng = referee.db, referee.clock, referee.rng

    def keep(self, actor: Actor, typed: str, kept_id: int) -> int:
        """Keep text, in place of any of theirs with this id, and return its id."""
        assert actor.server
        with self._db.transaction():
            if self.find(actor, kept_id):
                quiz_files.replace_data(self._db, kept_id, typed.encode())
                return kept_id
            kept = KeptQuiz(
                id=self._rng.getrandbits(63),
                author=actor.id,
                wanted="",
                replacing=False,
                recipe=Recipe(""),
                is_typed=True,
            )
            quiz_files.add(self._db, actor.server, kept, typed.encode(), self._clock())
        return kept.id

    def find(self, actor: Actor, kept_id: int) -> str:
        """What was kept for this person, if it is still there."""
        kept = quiz_files.load(self._db, actor.server, kept_id)
        is_theirs = kept and kept.is_typed and kept.author == actor.id and not kept.summary
        return quiz_files.data_of(self._db, kept_id).decode() if is_theirs else ""
