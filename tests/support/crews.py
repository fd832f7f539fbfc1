"""A crew on the services, with no Discord."""

from escape.rules.chambers import sight
from escape.rules.chambers.state import Act, Deed, Side
from escape.rules.games import together
from escape.rules.games.solver import right_input
from tests.support.rules import person, press


def player(number):
    return person(number + 1, f"Player {number}")


def open_party(services, mode, players, difficulty=None, room=None, chamber=None):
    party = services.lobby.command(player(0), mode, difficulty, room, None, chamber).screen.board
    for number in range(1, players):
        services.lobby.join(party, player(number))
    return party


def next_move(game, seat):
    """What a sound player would do from one seat. A reader waits, and so has no move."""
    game = together.as_seen_from(game, seat)
    latch = game.search.at_lock
    return (
        None if latch and latch.relay and game.search.view.side is Side.PAGE else right_input(game)
    )


class Crew:
    """Each player keeps the last screen that they were sent, however stale it gets."""

    def __init__(self, services, size, difficulty="normal"):
        self.services, self.id = services, open_party(services, "crew", size, difficulty)
        services.lobby.start(self.id, player(0))
        self.screens = {n: services.lobby.own_screen(self.id, player(n)) for n in range(size)}

    @property
    def party(self):
        return self.services.parties.load(self.id)

    @property
    def game(self):
        return self.services.referee.live.get(self.party.game).game

    @property
    def board(self):
        return self.services.lobby.board(self.id)

    def view(self, number):
        return together.as_seen_from(self.game, number + 1)

    def press(self, number, move):
        self.screens[number] = press(self.services, self.screens[number], move, player(number))
        return self.screens[number]

    def look(self, number, thing):
        return self.press(number, Act(Deed.LOOK, thing))

    def play(self, number, until=lambda view: False):
        while not (self.game.outcome or until(self.view(number))):
            self.press(number, next_move(self.game, number + 1))

    def typed_lock(self):
        plan = self.game.room.chambers[0]
        return next(x for x in self.game.latches if x.code and not sight.face_of(plan, x).keys)

    def lock_for_two(self):
        return next(latch for latch in self.game.latches if latch.relay)
