"""A move in a chamber of questions, other than at a question."""

from collections.abc import Sequence

from msgspec.structs import replace

from escape.common.errors import BadInput
from escape.common.wording import capitalised, count
from escape.rules.chambers.codes import read_code
from escape.rules.chambers.hunt import Hunt
from escape.rules.chambers.riddles import riddles
from escape.rules.games import drawing, hunting, passing, story
from escape.rules.games.hunting import Stand
from escape.rules.games.state import Game
from escape.rules.games.story import Lead
from escape.rules.rooms.model import Quiz


def try_hunt(game: Game, hunt: Hunt, move: int | str) -> Game:
    """The game after choosing a thing, or typing the last code."""
    if isinstance(move, str):
        return _try_code(game, hunt, move)
    spot = hunt.there[move - 1]
    hunt = replace(hunt, focus=spot)
    game, prop = replace(game, hunt=hunt, moves=game.moves + 1), hunting.prop_of(hunt, spot)
    progress, thing = hunting.progress_of(game, hunt), hunt.spots[spot]
    standing = progress.stands
    if (number := hunting.next_at(hunt, spot, progress)) is not None:
        is_first = all(standing[n] is Stand.UNASKED for n in thing.holds) and thing.holds
        return _ask(game, hunt, number, (prop.look,) if is_first else ())
    if hunting.is_ready(hunt, spot, standing):
        return _open(game, hunt, spot, ())
    if hunt.is_exit(spot) and hunt.is_unbolted:
        # Nobody is made to solve a lock that they cannot escape by.
        is_locked = hunt.latch and not passing.is_shut_in(game)
        return story.arrive(game, ()) if is_locked else _leave(game, hunt, spot)
    return replace(game, lead=(), deed=_nothing_yet(hunt, spot, standing))


def _nothing_yet(hunt: Hunt, spot: int, standing: Sequence[Stand]) -> str:
    called, thing = hunting.prop_of(hunt, spot).called, hunt.spots[spot]
    if hunt.is_exit(spot):
        shut = count(len(hunt.locks) - len(hunt.opened), "bolt")
        return f"{capitalised(called)} is held by {shut}. Each lock in here draws one back."
    waiting = [standing[n] for n in (*thing.holds, *thing.dials) if spot not in hunt.opened]
    if thing.dials and Stand.UNASKED in waiting:
        return f"The code of {called} is not complete. Search the room for its questions."
    if Stand.MISSED in waiting:
        return "That question will come back. Try another first."
    return f"There is nothing more in {called}."


def _ask(game: Game, hunt: Hunt, number: int, lead: Lead) -> Game:
    """A question that comes back takes its earlier tries with it."""
    place, earlier = hunt.questions[number], game.asked[: hunt.since]
    asked = drawing.put(game, place)
    others = [one for one in game.asked[hunt.since :] if (one.scene, one.index) != place]
    for one in game.asked[hunt.since :]:
        if (one.scene, one.index) == place:
            order = drawing.reshuffled(
                one.question(game.room), one.order, f"{game.seed} {game.stops}"
            )
            asked = replace(one, order=order, draft=(), done=False)
    return story.arrive(game, lead, asked=(*earlier, *others, asked))


def after_question(game: Game, hunt: Hunt, verdict: str) -> Game:
    """Give a question's part if it has earned it, and go on to whatever is next at its thing."""
    assert hunt.focus is not None
    standing, number = progress = hunting.progress_of(game, hunt)
    assert number is not None
    spot = hunt.focus
    lock = next(lock for lock in hunt.locks if number in hunt.spots[lock].dials)
    part = "🕒 It will come back once, later."
    if standing[number] is Stand.SETTLED:
        dials = hunting.dials_of(hunt, lock, standing)
        turns = "A dial turns" if game.asked[-1].right else "Even so, a dial turns"
        part = f"🧩 {turns} on {hunting.prop_of(hunt, lock).called}: {dials}"
    lead: Lead = (f"{verdict}\n{part}",)
    following = hunting.next_at(hunt, spot, progress)
    if following is not None and (spot == lock or standing[following] is Stand.UNASKED):
        return _ask(game, hunt, following, lead)
    if hunting.is_ready(hunt, spot, standing):
        return _open(game, hunt, spot, lead)
    holds, opens = hunt.spots[spot].holds, hunting.prop_of(hunt, spot).opens
    if opens and holds and all(standing[n] is Stand.SETTLED for n in holds):
        lead += (opens,)
    return story.arrive(game, lead)


def _open(game: Game, hunt: Hunt, spot: int, lead: Lead) -> Game:
    inside = (
        "It holds a clue, which you keep for the last lock."
        if hunt.clues_in(spot)
        else "A bolt on the way out slides back."
    )
    lead += (f"🔓 {hunting.prop_of(hunt, spot).opens} {inside}",)
    if not hunt.opened:
        hidden = (number for number, thing in enumerate(hunt.spots) if thing.is_hidden)
        lead += tuple([hunting.prop_of(hunt, number).appears for number in hidden])
    return story.arrive(game, lead, hunt=replace(hunt, opened=(*hunt.opened, spot)))


def _leave(game: Game, hunt: Hunt, spot: int) -> Game:
    assert isinstance(game.here, Quiz)
    opens = hunting.prop_of(hunt, spot).opens
    return story.enter(replace(game, hunt=None), game.here.then, (opens,))


def _try_code(game: Game, hunt: Hunt, typed: str) -> Game:
    if not hunting.at_riddle(game):
        raise BadInput("Nothing needs typing here. Choose something to look at.")
    assert hunt.latch and hunt.riddle and hunt.focus is not None
    code = read_code(riddles()[hunt.riddle.riddle].code, len(hunt.latch.code), typed)
    game = replace(game, moves=game.moves + 1)
    if code == hunt.latch.code:
        return _leave(game, hunt, hunt.focus)
    return replace(game, deed=f"{code} does not open it. That cost you nothing.")
