"""Hints in a chamber. They skip what the player plainly knows, and follow the player's moves."""

from msgspec.structs import replace

from escape.rules.chambers import sight
from escape.rules.chambers.plan import ChamberPlan, ItemLock
from escape.rules.chambers.searching import look
from escape.rules.chambers.state import Act, Deed, Happening, Latch, Search, Viewpoint
from escape.rules.chambers.twists import twist_prose

LAST_STEP = 3

Fetches = dict[str, list[Act]]  # by item, since one may go into the making of several


class _Blocked(Exception):
    """Another scoring lock must be opened first."""


def errands(plan: ChamberPlan, search: Search, lock: int) -> list[Act] | None:
    """What can be done now toward all that a lock needs. None if it waits on another lock."""
    try:
        if plan.script:
            return _written_errands(plan, search, lock)
        if isinstance(wanted := plan.things[lock].lock, ItemLock):
            return _to_open(plan, search, lock, wanted, {})
        holders = [
            n for n, thing in enumerate(plan.things) if lock in (c.thing for c in thing.clues)
        ]
        acts = [act for thing in holders for act in _to_empty(plan, search, thing, {})]
    except _Blocked:
        return None
    return acts if lock in search.seen else [*acts, Act(Deed.LOOK, lock)]


def _written_errands(plan: ChamberPlan, search: Search, lock: int) -> list[Act]:
    """Using the item is no errand here, since its author's hints lead up to that."""
    known: Fetches = {}
    if not sight.is_there(plan, search, lock):
        return _to_reveal(plan, search, lock, known)
    acts = [] if lock in search.seen else [Act(Deed.LOOK, lock)]
    for number, thing in enumerate(plan.things):
        if any(lock in plan.locks_for(clue) for clue in thing.clues):
            acts += _to_empty(plan, search, number, known)
    if isinstance(wanted := plan.things[lock].lock, ItemLock):
        acts += _to_get(plan, search, wanted.item, known)
    return acts


def _to_reveal(plan: ChamberPlan, search: Search, thing: int, known: Fetches) -> list[Act]:
    behind = plan.things[thing].behind
    assert behind is not None
    return _to_empty(plan, search, behind, known)


def _to_empty(plan: ChamberPlan, search: Search, thing: int, known: Fetches) -> list[Act]:
    lock, shut = plan.things[thing].lock, sight.is_shut(plan, search, thing)
    if shut and search.latch(thing):
        raise _Blocked
    if not sight.is_there(plan, search, thing):
        return _to_reveal(plan, search, thing, known)
    if shut and isinstance(lock, ItemLock):
        return _to_open(plan, search, thing, lock, known)
    return [] if thing in search.seen else [Act(Deed.LOOK, thing)]


def _to_open(
    plan: ChamberPlan, search: Search, thing: int, lock: ItemLock, known: Fetches
) -> list[Act]:
    acts = _to_get(plan, search, lock.item, known) or [Act(Deed.USE, thing, (lock.item,))]
    return acts if thing in search.seen else [Act(Deed.LOOK, thing), *acts]


def _to_get(plan: ChamberPlan, search: Search, item: str, known: Fetches) -> list[Act]:
    if item in search.bag:
        return []
    if item in known:
        return known[item]
    for recipe in plan.combinations:
        if recipe.made == item:
            acts = [act for part in recipe.parts for act in _to_get(plan, search, part, known)]
            known[item] = list(dict.fromkeys(acts)) or [Act(Deed.COMBINE, names=recipe.parts)]
            return known[item]
    holder = next(number for number, thing in enumerate(plan.things) if item in thing.items)
    return _to_empty(plan, search, holder, known)


def target(plan: ChamberPlan, search: Search) -> tuple[Latch, list[Act]]:
    """The lock that a hint is about, with its errands.

    That is the one in front of the player if it can be opened yet, and otherwise the easiest.
    """
    riddles_first = sorted(search.latches, key=lambda latch: latch.relay is not None)
    for latch in (search.latch(search.view.focus), *riddles_first):
        if latch and not latch.is_open and (acts := errands(plan, search, latch.thing)) is not None:
            return latch, acts
    raise AssertionError("Some lock can always be worked on.")


def unseen(acts: list[Act]) -> int | None:
    """A thing that only wants looking at. Looking is free, and so is being told to."""
    return next((act.thing for act in acts if act.deed is Deed.LOOK), None)


def is_too_soon(search: Search, about: Latch) -> bool:
    """Whether the player is at a lock that waits on another. A hint there is free."""
    return (at := search.at_lock) is not None and at.thing != about.thing


def last_step(plan: ChamberPlan, latch: Latch) -> int:
    """The step that gives the answer. Where its author wrote no hint, one of ours comes first."""
    if plan.script and not latch.visit:
        return max(1, len(plan.script.things[latch.thing].hints)) + 1
    return LAST_STEP


def next_step(plan: ChamberPlan, latch: Latch, acts: list[Act]) -> int | None:
    """The step that a paid hint would reach, or None if there is nothing more to say yet."""
    step = latch.visit.hints if latch.visit else latch.hint_step
    if latch.relay or step >= (1 if acts else last_step(plan, latch)):
        return None  # a lock for two explains itself
    return max(step + 1, LAST_STEP - 1) if latch.near_miss else step + 1


def take_hint(plan: ChamberPlan, search: Search, *, forfeit: bool) -> Search:
    """The search with the next hint given, at the price of a star or of all that are left."""
    latch, acts = target(plan, search)
    if (thing := unseen(acts)) is not None:
        view = replace(search.view, news=Happening.UNSEEN, names=(plan.things[thing].name,))
        return replace(search, view=view)
    if is_too_soon(search, latch):
        names = (plan.things[latch.thing].name,)
        return replace(search, view=Viewpoint(Happening.TOO_SOON, names))
    step = next_step(plan, latch, acts)
    assert step
    if forfeit:
        latch = replace(latch, forfeit=True)
    if latch.visit:
        latch = replace(latch, visit=replace(latch.visit, hints=step))
    else:
        latch = replace(latch, hint_step=step, hints_bought=latch.hints_bought + 1)
    if not acts:  # all that is left is at the lock itself
        search = look(plan, search, latch.thing)
    return search.with_latch(latch, view=Viewpoint(Happening.NOTHING, focus=search.view.focus))


def explanation(plan: ChamberPlan, latch: Latch, step: int = LAST_STEP) -> str:
    """One of the three hints to a riddle. The last gives the code, twist included."""
    face, twist = sight.face_of(plan, latch), sight.code_lock(plan, latch.thing).twist
    riddle, dressing = sight.riddle_at(plan, latch.thing)
    hint = riddle.hints(dressing, latch.deal)[step - 1]
    if step == LAST_STEP and twist:
        code = face.written(latch.code)
        return f"{hint} {twist_prose()[twist].explained(code, face.kind)}"
    return hint
