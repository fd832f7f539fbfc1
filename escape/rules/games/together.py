"""What changes when a game is shared: a crew's seats, and moves that need a second player."""

from typing import assert_never

from msgspec.structs import replace

from escape.common.graphs import distances
from escape.rules.chambers import crew, hinting
from escape.rules.chambers.crew import Company
from escape.rules.chambers.searching import Unavailable
from escape.rules.games import engine
from escape.rules.games.hints import WHERE_TO_LOOK, next_hint
from escape.rules.games.state import Call, Game, Move
from escape.rules.rooms.model import (
    Ask,
    Chamber,
    Chance,
    DoorScene,
    Ending,
    Fork,
    Menu,
    Quiz,
    ways_of,
)


def as_seen_from(game: Game, seat: int) -> Game:
    """A crew's game as one of them has it."""
    return game.with_search(crew.as_seen_from(game.searches[-1], seat))


def stamp(game: Game, seat: int) -> str:
    """Names one player's turn, which the rest of the crew's presses leave alone."""
    presses, earlier = crew.seat_of(game.searches[-1], seat).presses, len(game.searches) - 1
    return f"s{presses}.{earlier}" if earlier else f"s{presses}"


def advance(game: Game, move: Move, company: Company) -> Game:
    """A crew's game after a move. One that somebody else has made needless is free."""
    scene, game = game.here, as_seen_from(game, company.seat)
    assert isinstance(scene, Chamber)
    before, place = game.searches[-1], len(game.searches) - 1
    try:
        game = engine.advance(game, move)
    except Unavailable:
        game = game.with_search(replace(before, view=crew.view_when_late(before, company.seat)))
    searches = list(game.searches)  # the move may have led into another chamber
    searches[place] = crew.take_back(scene.plan, before, searches[place], company)
    return replace(game, searches=tuple(searches))


def what_is_at_stake(game: Game, move: Move) -> str | None:
    """A key for a move that is not one player's to make alone, and otherwise None.

    It depends on the scene and never on whether the move is right, so asking gives nothing away.
    """
    if move is Call.GIVE_UP:
        return "give up"
    if move is Call.HINT and (hint := next_hint(game)) not in (None, WHERE_TO_LOOK):
        if game.search and isinstance(game.here, Chamber):
            return f"{hint} {hinting.target(game.here.plan, game.search)[0].thing}"
        return hint
    if game.paused or not _can_end_the_story(game):
        return None
    # Ticking an option and turning a page settle nothing, and bad input is refused as ever.
    return repr(move) if engine.advance(game, move).moves > game.moves else None


def _can_end_the_story(game: Game) -> bool:
    match scene := game.here:
        case Menu() | Ask():
            pass
        case Quiz() if scene.wrong:
            pass
        case Quiz() | DoorScene() | Chamber() | Fork() | Chance() | Ending():
            return False
        case _:
            assert_never(scene)
    scenes = game.room.scenes

    def onward(name: str) -> list[str]:
        passes = isinstance(scenes[name], Fork | Chance)
        return [way.to for way in ways_of(scenes[name])] if passes else []

    reached = distances((way.to for way in ways_of(scene)), onward)
    return any(isinstance(scenes[name], Ending) for name in reached)
