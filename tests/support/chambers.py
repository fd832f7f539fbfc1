"""Helpers for the tests of chambers, and the proof that every deal is held to."""

import random
from string import ascii_uppercase, digits

from msgspec.structs import replace

from escape.rules.chambers import hinting, sight
from escape.rules.chambers.plan import TWIST, ClueRef
from escape.rules.chambers.riddle import CodeKind
from escape.rules.chambers.solver import bears, sound_move
from escape.rules.chambers.state import Act, Deed
from escape.rules.games import engine
from escape.rules.games.solver import right_input
from escape.rules.games.state import Outcome
from escape.rules.rooms.runs import draw_chambers
from escape.screens.chambers.controls import act_of
from escape.screens.controls import Select, Verb, buttons_in
from escape.screens.game import game_screen


def workable(plan, search):
    """The locks that could be opened next."""
    shut = (latch for latch in search.latches if not latch.is_open)
    return [latch for latch in shut if hinting.errands(plan, search, latch.thing) is not None]


def with_clue(deal, part, facts):
    return deal._replace(clues=(*deal.clues[:part], facts, *deal.clues[part + 1 :]))


def codes_without(riddle, dressing, deal, part, enough=24):
    """Codes that remain for a player who lacks one clue, as far as `enough`."""
    found = set()
    for rival in riddle.rivals(dressing, deal, part):
        for code in riddle.codes(with_clue(deal, part, rival)):
            found.add(code)
            if len(found) == enough:
                return found
    return found


def chamber_game(difficulty, seed, setting=None, stale=()):
    room = draw_chambers(difficulty, setting, random.Random(seed), stale)
    return engine.start(room, seed)


def until(game, wanted):
    """The game after sound play, as soon as `wanted(game)` holds."""
    while not wanted(game):
        game = engine.advance(game, right_input(game))
    return game


def shown(screen):
    return "\n".join(block.plain for block in screen.blocks)


def keyed(game, code):
    """The game after entering a code at the lock in front of the player."""
    if not sight.face_of(game.here.plan, game.search.at_lock).keys:
        return engine.advance(game, code)
    for key in code:
        game = engine.advance(game, Act(Deed.KEY, names=(key,)))
    return engine.advance(game, Act(Deed.TRY))


def random_code(game, rng):
    face = sight.face_of(game.here.plan, game.search.at_lock)
    if face.kind is CodeKind.ORDER:
        return "".join(rng.sample(list(face.keys), face.length))
    parts = list(face.keys) or (digits if face.kind is CodeKind.DIGITS else ascii_uppercase)
    return "".join(rng.choices(parts, k=face.length))


def prove(game, rng):
    """Check the five promises of a deal. Returns the presses of sound play."""
    presses = _solve_from_the_screens(game)
    _wander_out(game, rng)
    return presses


def _solve_from_the_screens(game):
    """Promises 1 and 5, with 2 and 4 checked on coming into each chamber."""
    presses = with_a_choice = 0
    checked = None
    while not game.outcome:
        plan, search = game.here.plan, game.search
        if search.scene != checked:
            checked = search.scene
            _check_clues(plan, search)
        seen = shown(game_screen(game, 0))
        # The solver is given the notebook as data, so a lock's screen must show what it uses.
        if (latch := search.at_lock) and latch.code:
            used = (clue for clue in search.notebook if latch.thing in plan.locks_for(clue))
            assert all(sight.note_of(plan, search, clue).text in seen for clue in used)
        assert len(sight.on_offer(plan, search)) <= 15
        move = right_input(game)
        assert move == sound_move(plan, _blindfolded(plan, search))
        moves, game, presses = game.moves, engine.advance(game, move), presses + 1
        if len(workable(plan, search)) >= 2:
            with_a_choice += game.moves - moves
    assert (game.outcome, game.slips, game.stars) == (Outcome.WON, 0, game.possible_stars)
    if game.room.difficulty in ("normal", "hard"):
        assert with_a_choice > game.moves / 2
    return presses


def _blindfolded(plan, search):
    """A search with every code, and every clue that has not been found, blanked out."""
    latches = [
        replace(
            latch,
            code="?" * len(latch.code),
            clues=tuple(
                facts if ClueRef(latch.thing, part) in search.notebook else None
                for part, facts in enumerate(latch.clues)
            ),
        )
        for latch in search.latches
    ]
    return replace(search, latches=tuple(latches))


def _check_clues(plan, search):
    faces = {latch.thing: sight.face_of(plan, latch) for latch in search.latches if latch.code}
    motifs = {thing: sight.riddle_at(plan, thing)[1].motif for thing in faces}
    for thing, face in faces.items():
        deal, (riddle, dressing) = search.latch(thing).deal, sight.riddle_at(plan, thing)
        assert len(riddle.codes(deal)) == 1
        for part in range(riddle.parts):
            assert len(codes_without(riddle, dressing, deal, part)) >= 24
        assert [t for t, motif in motifs.items() if bears(face.text, motif)] == [thing]
    for holder in plan.things:
        parts = [clue.thing for clue in holder.clues if clue.part != TWIST]
        assert len(set(parts)) == len(parts)  # a lock's clues are found apart
        for clue in holder.clues:
            assert clue.thing in parts  # a twist comes with one of them
            text = sight.note_of(plan, search, clue).text
            assert [t for t, motif in motifs.items() if bears(text, motif)] == [clue.thing]


def _wander_out(game, rng):
    """Promise 3. Nothing is ever lost or used up wrongly, so any order must get out."""
    game = replace(game, torch=None)
    for _ in range(2000):
        if game.outcome:
            return
        move = right_input(game)
        if rng.random() < 0.6 and not (game.search.at_lock and rng.random() < 0.8):
            move = rng.choice(acts_on(game_screen(game, 0)))
        game = engine.advance(game, move)
    raise AssertionError("It is a dead end.")


def acts_on(screen):
    values = [b.value for b in buttons_in(screen.rows) if b.verb is Verb.ACT and b.enabled]
    values += [o.value for row in screen.rows if isinstance(row, Select) for o in row.options]
    return [act_of(Deed(value.action), value) for value in values]


def positions(game):
    while not game.outcome:
        yield game
        game = engine.advance(game, right_input(game))
    yield game
