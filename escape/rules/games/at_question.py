"""A move at a question."""

from msgspec.structs import replace

from escape.common.errors import BadInput
from escape.common.wording import quote, shorten
from escape.rules.games import at_hunt, regrading, story
from escape.rules.games.state import Asked, Game
from escape.rules.marking.rulings import NO_RULING, sameness
from escape.rules.marking.verdicts import Answer, Verdict
from escape.rules.rooms.model import Question, Quiz
from escape.rules.rooms.questions import in_words, key_of, share_of, verdict_on

SUBMIT, UNDO = "Submit", "Undo"
LONGEST_ECHO = 100
ALMOST = "Almost! Look over what you typed, and try again. This retry is free."


def options(question: Question, asked: Asked) -> list[str]:
    """The options in this player's order, then the controls of an answer that is built up."""
    labels = [question.options[index] for index in asked.order]
    if question.arranged:
        return [*labels, SUBMIT, UNDO]
    return [*labels, SUBMIT] if question.need_all else labels


def try_question(game: Game, asked: Asked, move: int | str) -> Game:
    """The game after pressing an option or typing an answer."""
    question = asked.question(game.room)
    if isinstance(move, str):
        if question.options:
            raise BadInput("This question takes no typed answer. Choose one of its options.")
        return _answer(game, asked, " ".join(move.split()))
    if question.arranged:
        return _arrange(game, asked, move)
    if not question.need_all:
        return _answer(game, asked, (asked.order[move - 1],))
    if move <= len(asked.order):
        ticked = tuple(sorted(set(asked.draft) ^ {asked.order[move - 1]}))
        return game.with_asked(replace(asked, draft=ticked), deed="")
    if not asked.draft:
        return replace(game, deed="Tick at least one option first.")
    return _answer(game, asked, asked.draft)


def _arrange(game: Game, asked: Asked, move: int) -> Game:
    question, draft = asked.question(game.room), asked.draft
    is_full = len(draft) == len(question.right)
    if move == len(asked.order) + 1:
        return (
            _answer(game, asked, draft) if is_full else replace(game, deed="Place them all first.")
        )
    if move > len(asked.order):
        return game.with_asked(replace(asked, draft=draft[:-1]), deed="")
    picked = asked.order[move - 1]
    if is_full or (picked in draft and not question.prompts):
        return replace(game, deed="That has been placed. Press Undo to change it.")
    return game.with_asked(replace(asked, draft=(*draft, picked)), deed="")


def _by_key(game: Game, asked: Asked, answer: Answer) -> Verdict:
    question = asked.question(game.room)
    try:
        verdict = verdict_on(question, answer, game.room, plainly=game.terms.first_rules)
    except BadInput:
        if game.rulings.get(asked.key, NO_RULING).on(question, answer) is not Verdict.RIGHT:
            raise
        return Verdict.WRONG
    is_spent = verdict is Verdict.ALMOST and Verdict.ALMOST in asked.by_key
    return Verdict.WRONG if is_spent else verdict


def _answer(game: Game, asked: Asked, answer: Answer) -> Game:
    question, scene = asked.question(game.room), game.here
    assert isinstance(scene, Quiz)
    # One that has come back takes any answer, so only its near miss is not to be repeated.
    tries = zip(asked.tries, asked.standing, strict=True)
    spent = [tried for tried, verdict in tries if not game.hunt or verdict is Verdict.ALMOST]
    if sameness(question, answer) in [sameness(question, tried) for tried in spent]:
        return replace(game, deed="You have tried that already.")
    verdict = _by_key(game, asked, answer)
    is_part = verdict is Verdict.WRONG and not asked.tries
    asked = replace(
        asked,
        tries=(*asked.tries, answer),
        verdicts=(*asked.by_key, verdict),
        draft=() if question.arranged else asked.draft,
        share=share_of(question, answer) if is_part else asked.share,
    )
    asked = regrading.as_ruled(game, asked)
    game = game.with_asked(asked, moves=game.moves + 1)
    said = shorten(in_words(question, answer), LONGEST_ECHO)
    if asked.right:
        return _move_on(game, asked, f"✅ That is right: {said}")
    if asked.standing[-1] is Verdict.ALMOST:
        return replace(game, deed=ALMOST)
    how = "partly right" if share_of(question, answer) % 100 else "not right"
    if game.hunt or (scene.wrong and not game.terms.forgiving):
        return _move_on(game, asked, f"❌ That is {how}: {said}")
    return replace(game, deed=f"{how.capitalize()}. Try again, or pass.")


def pass_question(game: Game, asked: Asked) -> Game:
    """The game after leaving a question unsolved."""
    if game.hunt:
        asked = replace(asked, tries=(*asked.tries, ()), verdicts=(*asked.by_key, Verdict.PASSED))
        asked = regrading.as_ruled(game, asked)
    return _move_on(replace(game, moves=game.moves + 1), asked, "You pass on that one.")


def leave_accepted(game: Game, asked: Asked) -> Game:
    """The game after any press at a question whose answer the teacher has just accepted."""
    answer = asked.tries[asked.standing.index(Verdict.RIGHT)]
    said = quote(in_words(asked.question(game.room), answer))
    game = replace(game, regraded=tuple([key for key in game.regraded if key != asked.key]))
    return _move_on(game, asked, f"✅ Your teacher has accepted {said}.")


def _move_on(game: Game, asked: Asked, verdict: str) -> Game:
    question = asked.question(game.room)
    # Where a miss leads elsewhere, the story may ask again, so the answer is kept back.
    comes_back = game.hunt and asked.tally.misses < 2
    asks_again = comes_back or (isinstance(game.here, Quiz) and game.here.wrong)
    if not (asked.right or asks_again or game.terms.discreet):
        verdict += f" The answer: {shorten(key_of(question), 3 * LONGEST_ECHO)}"
    game = game.with_asked(replace(asked, done=True))
    if game.hunt:
        return at_hunt.after_question(game, game.hunt, verdict)
    return story.next_question(game, ("\n".join([verdict, *story.piece_found(game)]),))
