"""Carrying a mend into a room that is being played, as far as it changes no mark."""

from msgspec.structs import replace

from escape.rules.rooms.model import Question, Quiz, Room


def _reworded(played: Question, new: Question) -> Question:
    """Options are reworded only where each plainly keeps its place."""
    question = replace(
        played,
        text=new.text,
        instruction=new.instruction,
        hint=new.hint or played.hint,  # somebody may have paid for it
        explanation=new.explanation,
        topic=new.topic,
        pictures=new.pictures,
    )
    before, after = (*played.options, *played.prompts), (*new.options, *new.prompts)
    if (played.right, len(played.prompts), len(before)) != (
        new.right,
        len(new.prompts),
        len(after),
    ):
        return question
    if any(one != old and one in before for old, one in zip(before, after, strict=True)):
        return question
    return replace(
        question, options=new.options, prompts=new.prompts, option_pictures=new.option_pictures
    )


def words_of(question: Question) -> object:
    """What a question is known by, since its key may differ from the library's already."""
    return question.text, question.pictures, frozenset(question.options)


def reworded(played: Room, old: Room, new: Room) -> tuple[Room, bool]:
    """A room with the changes of wording from `old` to `new`, and whether that was all of them."""
    if old.question_places != new.question_places:
        return played, False
    changes = {a: b for a, b in zip(old.questions, new.questions, strict=True) if a != b}
    is_whole = all(_reworded(before, after) == after for before, after in changes.items())
    by_words = {words_of(before): after for before, after in changes.items()}

    def mended(question: Question) -> Question:
        after = by_words.get(words_of(question))
        return _reworded(question, after) if after else question

    scenes = {
        name: replace(scene, questions=tuple(map(mended, scene.questions)))
        if isinstance(scene, Quiz)
        else scene
        for name, scene in played.scenes.items()
    }
    return replace(played, scenes=scenes, formulas=played.formulas | new.formulas), is_whole
