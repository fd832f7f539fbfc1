"""A party's own buttons: its options, agreeing, giving up, removing a player and ending it."""

from collections.abc import Callable

from escape.common.actor import Actor
from escape.common.errors import Refusal
from escape.rules.events import Phase
from escape.rules.games.state import Call
from escape.rules.party import Party
from escape.screens.controls import Verb
from escape.screens.model import Screen, note
from escape.screens.parties import lobby as screens
from escape.screens.parties.lobby import PartyAction
from escape.services.parties.lobby import Lobby
from escape.services.parties.register import PartyRegister
from escape.services.parties.shared import Shared
from escape.services.pipeline.exchange import Edit, Handlers, Post, Press, Reply


class PartyButtons:
    """Answers every press that is about a party and is no move in its game."""

    def __init__(self, register: PartyRegister, lobby: Lobby) -> None:
        self._register, self._referee, self._lobby = register, register.referee, lobby

    def handlers(self) -> Handlers:
        """A party's own buttons."""
        return {Verb.PARTY: self._press}

    def _press(self, actor: Actor, press: Press) -> Reply:
        party, about = press.target, press.value.number()
        if (action := press.action(PartyAction)) is PartyAction.REMATCH:
            return Post(self._lobby.rematch(party, actor), public=True)
        answers: dict[PartyAction, Callable[[], Screen]] = {
            PartyAction.JOIN: lambda: self._lobby.join(party, actor),
            PartyAction.LEAVE: lambda: self._lobby.leave(party, actor),
            PartyAction.START: lambda: self._lobby.start(party, actor),
            PartyAction.PING: lambda: self.set_ping(party, actor, None),
            PartyAction.PING_ON: lambda: self.set_ping(party, actor, True),
            PartyAction.PING_OFF: lambda: self.set_ping(party, actor, False),
            PartyAction.OWN_SCREEN: lambda: self._lobby.own_screen(party, actor),
            PartyAction.OPTIONS: lambda: self.options(party, actor),
            PartyAction.ROSTER: lambda: self.options(party, actor, page=about),
            PartyAction.ASK_TO_REMOVE: lambda: self.remove(party, actor, about, confirmed=False),
            PartyAction.REMOVE: lambda: self.remove(party, actor, about, confirmed=True),
            PartyAction.ASK_TO_END: lambda: self.end(party, actor, confirmed=False),
            PartyAction.AGREE: lambda: self.agree(party, actor, about),
            PartyAction.ASK_TO_GIVE_UP: lambda: self.give_up(party, actor, confirmed=False),
            PartyAction.GIVE_UP: lambda: self.give_up(party, actor, confirmed=True),
            PartyAction.CARRY_ON: lambda: self.carry_on_without(party, actor, about),
            PartyAction.END: lambda: self.end(party, actor, confirmed=True),
        }
        return Edit(answers[action]())

    def set_ping(self, party_id: int, actor: Actor, wanted: bool | None) -> Screen:
        """Opt in to pings or out of them. None swaps."""
        party = self._register.pressed(party_id, actor)
        member = self._register.require_player(party, actor)
        member.ping = not member.ping if wanted is None else wanted
        self._register.note_press(party, actor)
        return self._lobby.board(party.id) if actor.via else screens.options(party, actor)

    def _sharing(self, party_id: int, actor: Actor) -> tuple[Party, Shared]:
        party = self._register.pressed(party_id, actor)
        self._register.require_player(party, actor)
        mode = self._lobby.mode_of(party)
        if party.phase is not Phase.PLAYING or not isinstance(mode, Shared):
            raise Refusal("This party has no shared game under way. Look at its message.")
        return party, mode

    def agree(self, party_id: int, actor: Actor, number: int) -> Screen:
        """Second a proposal, from the board or from one's own screen."""
        party, mode = self._sharing(party_id, actor)
        mode.agree(party, number, actor)
        return (
            self._lobby.board(party.id) if actor.via else self._referee.show(party.game or 0, actor)
        )

    def give_up(self, party_id: int, actor: Actor, *, confirmed: bool) -> Screen:
        """Propose giving up, which is enough if nobody else is about."""
        party, mode = self._sharing(party_id, actor)
        if not confirmed:
            return screens.give_up_question(party)
        mode.make(party, Call.GIVE_UP, actor)
        is_over = self._register.load(party_id).phase is Phase.OVER
        return note("The game is over." if is_over else "Now one more player must press Agree.")

    def carry_on_without(self, party_id: int, actor: Actor, user: int) -> Screen:
        """Pass a quiet player's clues to the others. They are dealt in again once they are back."""
        party, _ = self._sharing(party_id, actor)
        quiet = {member.id for member in party.quiet(self._referee.clock())} - {actor.id}
        if user in quiet:
            party.hand_over_clues(user, [m.id for m in party.present if m.id not in quiet])
        self._register.note_press(party, actor)
        return self._referee.show(party.game or 0, actor)

    def options(self, party_id: int, actor: Actor, page: int | None = None) -> Screen:
        """The private panel or, given a page, its list of players to remove."""
        party = self._register.pressed(party_id, actor)
        if page is not None:
            self._register.require_host(party, actor, "remove a player from")
            return screens.roster(party, page)
        if not actor.moderator:
            self._register.require_player(party, actor)
        return screens.options(party, actor)

    def remove(self, party_id: int, actor: Actor, user: int, *, confirmed: bool) -> Screen:
        """Put a player out for good."""
        party = self._register.pressed(party_id, actor)
        self._register.require_host(party, actor, "remove a player from")
        if party.phase is Phase.OVER or (member := party.player(user)) is None:
            return note("They are no longer playing.")
        if not confirmed:
            return screens.remove_question(party, member)
        member.barred = True
        self._register.let_go(party, user)
        return note(f"{member.name} has been removed.")

    def end(self, party_id: int, actor: Actor, *, confirmed: bool) -> Screen:
        """End the party for everybody."""
        party = self._register.pressed(party_id, actor)
        self._register.require_host(party, actor, "end")
        if party.phase is not Phase.OVER:
            if not confirmed:
                return screens.end_question(party)
            by = "The host" if actor.id == party.host else "A moderator"
            self._register.close(party, f"{by} ended the party.")
        return note("The party is over.")
