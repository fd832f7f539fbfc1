"""Which challenge a command means."""

from collections.abc import Callable, Sequence

from escape.common.actor import Actor
from escape.common.errors import Refusal
from escape.common.wording import quote, series
from escape.rules.challenges.challenge import Challenge
from escape.rules.events import Phase
from escape.screens.challenges import panel
from escape.screens.controls import Value
from escape.screens.model import Diversion

LATELY = 12 * 60 * 60  # seconds, for which a closed challenge may still be the one meant

Likely = Callable[[Challenge], bool]


def current(now: float) -> Likely:
    """Those that are open, or have only just closed."""
    return lambda one: (
        one.phase is not Phase.OVER or bool(one.late_ends) or now - (one.closed_at or 0) < LATELY
    )


def not_started(challenge: Challenge) -> bool:
    """Those that can be started."""
    return challenge.phase is Phase.LOBBY


def started(challenge: Challenge) -> bool:
    """Those that somebody can be late for."""
    return challenge.phase is not Phase.LOBBY


def _named(visible: Sequence[Challenge], asked: str) -> list[Challenge]:
    """A client may send an autocomplete's caption in place of its value, and a stale one too."""
    wanted = " ".join(asked.split()).casefold()
    return [
        one
        for one in visible
        if wanted in (f"{one.id:x}", one.settings.name.casefold())
        or wanted in (panel.dated(one, phase).casefold() for phase in Phase)
    ]


def choose(
    visible: Sequence[Challenge],
    actor: Actor,
    asked: str | None,
    likely: Likely | None = None,
    then: Callable[[Challenge], Value] | None = None,
) -> Challenge:
    """The one with this id or name, or else the channel's. Of several, it asks which.

    `then` gives the press that does the command's work on the one that is picked.
    """
    if asked is not None:
        found = _named(visible, asked)
        is_elsewhere = False
    else:
        found = [challenge for challenge in visible if challenge.channel == actor.channel]
        is_elsewhere, found = not found, found or list(visible)
        found = [challenge for challenge in found if challenge.creator == actor.id] or found
        found = list(filter(likely, found)) or found
    if not found:
        what = "here" if asked is None else f"called {quote(asked)}"
        raise Refusal(
            f"You have no challenge {what}. See /challenge list, or use /challenge create."
        )
    if len(found) == 1 and not is_elsewhere:
        return found[0]
    if then:
        raise Diversion(panel.which_screen(found, then, is_elsewhere=is_elsewhere))
    names = series((quote(challenge.settings.name) for challenge in found[:3]), "or")
    raise Refusal(
        f"Which challenge, such as {names}? Send that again, and pick it under challenge."
    )
