"""A move at a question."""

from msgspec.structs import replace

from escape.common.errors import BadInput
from escape.common.wording import shorten
from escape.rules.games import story
from escape.rules.games.state import Asked, Game
from escape.rules.rooms.model import Question, Quiz
from escape.rules.rooms.questions import Answer, in_words, is_right, key_of

SUBMIT = "Submit"
LONGEST_ECHO = 100


def options(question: Question, asked: Asked) -> list[str]:
    """The options in this player's order, then Submit if several are required."""
    labels = [question.options[index] for index in asked.order]
    return [*labels, SUBMIT] if question.need_all else labels


def try_question(game: Game, asked: Asked, move: int | str) -> Game:
    """The game after pressing an option or typing an answer."""
    question = asked.question(game.room)
    if isinstance(move, str):
        if question.options:
            raise BadInput("This question takes no typed answer. Choose one of its options.")
        return _answer(game, asked, " ".join(move.split()))
    if not question.need_all:
        return _answer(game, asked, (asked.order[move - 1],))
    if move <= len(asked.order):
        ticked = tuple(sorted(set(asked.draft) ^ {asked.order[move - 1]}))
        return game.with_asked(replace(asked, draft=ticked), deed="")
    if not asked.draft:
        return replace(game, deed="Tick at least one option first.")
    return _answer(game, asked, asked.draft)


def _answer(game: Game, asked: Asked, answer: Answer) -> Game:
    question, scene = asked.question(game.room), game.here
    assert isinstance(scene, Quiz)
    if answer in asked.tries:
        return replace(game, deed="You have tried that already.")
    right = is_right(question, answer)
    asked = replace(asked, tries=(*asked.tries, answer), right=right)
    game = game.with_asked(asked, moves=game.moves + 1)
    said = shorten(in_words(question, answer), LONGEST_ECHO)
    if right:
        return _move_on(game, asked, f"✅ That is right: {said}")
    if scene.wrong and not game.terms.forgiving:
        return _move_on(game, asked, f"❌ That is not right: {said}")
    return replace(game, deed="Not right. Try again, or pass.")


def pass_question(game: Game, asked: Asked) -> Game:
    """The game after leaving a question unsolved."""
    return _move_on(replace(game, moves=game.moves + 1), asked, "You pass.")


def _move_on(game: Game, asked: Asked, verdict: str) -> Game:
    question = asked.question(game.room)
    # Where a miss leads elsewhere, the story may ask again, so the answer is kept back.
    asks_again = isinstance(game.here, Quiz) and game.here.wrong
    if not (asked.right or asks_again or game.terms.discreet):
        verdict += f" The answer: {shorten(key_of(question), 3 * LONGEST_ECHO)}"
    lead = ("\n".join([verdict, *story.piece_found(game)]),)
    return story.next_question(game.with_asked(replace(asked, done=True)), lead)
