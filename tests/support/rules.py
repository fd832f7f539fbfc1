"""Helpers for tests that need no Discord."""

import random
from textwrap import dedent

from escape.common.actor import Actor
from escape.content.review import Review
from escape.content.roomfile.room import read_room
from escape.rules.doors.panel import Touch
from escape.rules.games import engine
from escape.rules.games.solver import right_input as best_input
from escape.rules.games.state import Outcome
from escape.rules.rooms.explore import Explorer, Place
from escape.rules.rooms.runs import run_of
from escape.screens.controls import Verb, buttons_in
from escape.services.pipeline.exchange import Press

SERVER, CHANNEL = 7, 5


def person(user, name, **details):
    return Actor(
        user, name, **{"server": SERVER, "channel": CHANNEL, "username": name.lower(), **details}
    )


ANN, BEN = person(101, "Ann"), person(102, "Ben")
NOON = 1_800_014_400.0  # Friday 15 January 2027, 12:00 UTC


class Clock:
    def __init__(self, now=NOON):
        self.now = now

    def __call__(self):
        return self.now


def everywhere(server):
    return True


def run_for(services, seconds):
    """Let time pass with the bot up, waking whatever is due on the way."""
    clock, end = services.clock, services.clock.now + seconds
    soonest = (
        "SELECT min(wakes_at) FROM"
        " (SELECT wakes_at FROM parties UNION SELECT wakes_at FROM challenges)"
    )
    while clock.now < end:
        clock.now = min(end, max(clock.now + 0.5, services.db.value(soonest) or end))
        while services.tick(everywhere) or services.do_chores():
            pass


def tap(services, screen, label, actor=ANN):
    """Press a screen's button, as a front end would. Returns the screen of the reply."""
    button = next(b for b in buttons_in(screen.rows) if b.label.startswith(label))
    target, turn = (button.target, "") if button.target else (screen.target, screen.turn)
    return services.press(actor, Press(button.verb, target, turn, button.value)).screen


def feed(door, entry):
    if isinstance(entry, Touch):
        return door.touch(entry)
    return door.answer(entry) if isinstance(entry, str) else door.attempt(entry)


def door_with(kind, secret, size=1):
    """A really dealt door that has this secret."""
    deals = (kind(random.Random(seed), size=size) for seed in range(10_000))
    return next(door for door in deals if door.state.secret == secret)


def game_at(kind, secret, size=1, slack=None):
    """A game of one door that has this secret."""
    room = run_of([(kind, size)], "manor", "classic", slack)
    games = (engine.start(room, seed) for seed in range(10_000))
    return next(game for game in games if game.visit.door.state.secret == secret)


def after(game, *moves):
    for move in moves:
        game = engine.advance(game, move)
    return game


def solved(game):
    while not game.outcome:
        game = engine.advance(game, best_input(game))
    return game


def words(screen):
    """All that a screen says, apart from its buttons."""
    return "\n".join(
        [screen.byline, screen.title, *(b.plain for b in screen.blocks), screen.footer]
    )


def labels(screen, verb: Verb | None = None):
    return [b.label for b in buttons_in(screen.rows) if verb in (None, b.verb)]


def game_of(services, screen):
    return services.referee.live.get(screen.target).game


def press(services, screen, move, actor=ANN):
    return services.referee.press(screen.target, screen.turn, move, actor)


def win(services, screen, actor=ANN):
    """Play a screen's game as the solver would, taking first choices. Returns the last screen."""
    while not (game := game_of(services, screen)).outcome:
        screen = press(services, screen, best_input(game) or 1, actor)
    return screen


def way_to_win(game):
    """Moves that win a game, found by trying every choice of its story."""
    explorer, seen, stack = Explorer(game.room), set(), [(game, ())]
    while stack:
        game, moves = stack.pop()
        while not game.outcome and (move := best_input(game)):
            game, moves = engine.advance(game, move), (*moves, move)
        if game.outcome is Outcome.WON:
            return moves
        place = Place(game.scene, game.facts)
        if not game.outcome and explorer.key(place) not in seen:
            seen.add(explorer.key(place))
            typed = [move.typed for move in explorer.outlook(place).moves if move.typed]
            for move in typed or range(1, len(engine.options(game)) + 1):
                stack.append((engine.advance(game, move), (*moves, move)))
    raise AssertionError("It cannot be won.")


def room_from(body, head=""):
    """A room from the scenes of a file, which must have no fault."""
    return read_room(f'format = 1\ntitle = "Test"\n{head}\n{dedent(body)}'.encode()).require_room()


def pick(game, *wanted):
    """The game after choosing options by their labels."""
    for label in wanted:
        game = engine.advance(game, list(engine.options(game)).index(label) + 1)
    return game


def shelve(library, actor, name, room, source="file"):
    return library.add(actor, name, Review(room=room, source=source)).entry
