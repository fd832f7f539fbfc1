"""A move in a chamber, and what it does to the torch."""

from msgspec.structs import replace

from escape.rules.chambers import searching
from escape.rules.chambers.state import Act, Deed, Happening, Latch, Search, Viewpoint
from escape.rules.doors.panel import Entry
from escape.rules.doors.visit import Visit, attempt
from escape.rules.games import story
from escape.rules.games.state import Game, Outcome
from escape.rules.rooms.model import Chamber

_NOT_MOVES = (Deed.KEY, Deed.UNDO, Deed.NOTEBOOK, Deed.BACK, Deed.HOLD)
_SLIPS = (Happening.WRONG_CODE, Happening.WRONG_STEP)


def try_chamber(game: Game, scene: Chamber, search: Search, move: Act | Entry) -> Game:
    """The game after an act, a typed code, or a press at a door that serves as a lock."""
    latch = search.at_lock
    if isinstance(move, Act):
        after, counts = searching.act(scene.plan, search, move), move.deed not in _NOT_MOVES
    elif latch and latch.visit:
        return _work_door(game, scene, search, latch, latch.visit, move)
    elif isinstance(move, str):
        after, counts = searching.type_code(scene.plan, search, move), True
    else:
        raise searching.Unavailable("Choose something to look at.")
    game = game.with_search(after, moves=game.moves + counts, deed="")
    if not scene.plan.script:  # otherwise some of a crew may not have read it yet
        game = replace(game, lead=())
    return _settle(game, scene, after, burns=after.view.news in _SLIPS)


def _work_door(
    game: Game, scene: Chamber, search: Search, latch: Latch, visit: Visit, move: Entry
) -> Game:
    burnt = visit.moves_burnt
    visit, deed, moved = attempt(visit, move)
    latch, door = replace(latch, visit=visit), visit.door
    if door.is_unlocked():
        search = searching.open_lock(scene.plan, search, latch)
    else:
        search = search.with_latch(latch, view=Viewpoint(Happening.NOTHING, focus=latch.thing))
    game = game.with_search(search, deed=deed, free_press=not moved, moves=game.moves + moved)
    overruns = visit.moves_burnt > burnt and own_moves_left(visit) <= 0
    return _settle(game, scene, search, burns=overruns and not door.is_unlocked())


def pass_lock(game: Game, scene: Chamber, search: Search) -> Game:
    """The game after a student is let past a lock, which then counts as not solved."""
    assert search.at_lock
    search = searching.open_lock(scene.plan, search, replace(search.at_lock, passed=True))
    return _settle(game.with_search(search, moves=game.moves + 1), scene, search, burns=False)


def own_moves_left(visit: Visit) -> int:
    """A door brings its budget to the torch: only a move that overruns it burns any."""
    return visit.door.budget(visit.door.state.size) - visit.moves_burnt


def _settle(game: Game, scene: Chamber, search: Search, *, burns: bool) -> Game:
    if search.is_over:
        script = scene.plan.script
        lead = (script.things[scene.plan.exit].opens,) if script else ()
        return story.enter(game, scene.then, lead)
    if search.view.news is Happening.OPENED:
        return replace(game, stops=game.stops + 1)
    if not burns or game.torch is None:
        return game
    return replace(game, torch=game.torch - 1, outcome=None if game.torch > 1 else Outcome.LOST)


def may_finish(game: Game) -> bool:
    """Whether a game was lost in a chamber, which can then be finished for its own sake."""
    return game.outcome is Outcome.LOST and game.search is not None


def unranked(game: Game) -> Game:
    """A lost game going on, with no torch."""
    return replace(game, outcome=None, torch=None, unranked=True)
