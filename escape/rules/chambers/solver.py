"""Sound play, from what the screens have shown and nothing else.

It matches clues to locks by their motif, as a player must, and knows what items are for. No
program can reason through a written chamber, so there it finds each clue and then uses the key.
"""

import re
from collections.abc import Iterator

from escape.rules.chambers import hinting, sight
from escape.rules.chambers.plan import TWIST, ChamberPlan, ItemLock
from escape.rules.chambers.riddle import Deal, Dressing, Facts, Riddle
from escape.rules.chambers.sets import stage_sets
from escape.rules.chambers.sight import Note
from escape.rules.chambers.state import Act, Deed, Latch, Search, Side
from escape.rules.chambers.twists import twisted
from escape.rules.doors.panel import Entry


def bears(text: str, motif: str) -> bool:
    """Whether a text mentions a motif."""
    return re.search(rf"\b{motif}s?\b", text, re.IGNORECASE) is not None


def work_out(riddle: Riddle, dressing: Dressing, face: Facts, notes: list[Note]) -> str | None:
    """A lock's code, once the notebook settles it."""
    own = {note.part: note.facts for note in notes if bears(note.text, dressing.motif)}
    if any(part not in own for part in range(riddle.parts)):
        return None
    (code,) = riddle.codes(Deal(face, tuple(own[n] for n in range(riddle.parts))))
    return twisted(code, own[TWIST].words[0]) if TWIST in own else code


def sound_move(plan: ChamberPlan, search: Search) -> Act | Entry:
    """The next press, or the text to type."""
    if plan.script:
        return _by_the_key(plan, search)
    if (latch := search.at_lock) and (move := _at_lock(plan, search, latch)):
        return move
    return next(_ideas(plan, search))


def _by_the_key(plan: ChamberPlan, search: Search) -> Act | Entry:
    latch, errands = hinting.target(plan, search)
    if errands:
        act = errands[0]
    elif isinstance(lock := plan.things[latch.thing].lock, ItemLock):
        act = Act(Deed.USE, latch.thing, (lock.item,))
    elif search.at_lock is latch and (move := _at_lock(plan, search, latch)):
        return move
    else:
        act = Act(Deed.LOOK, latch.thing)
    if act.deed is not Deed.USE:
        return act
    in_front = search.view.focus == act.thing
    return Act(Deed.USE, names=act.names) if in_front else Act(Deed.LOOK, act.thing)


def _at_lock(plan: ChamberPlan, search: Search, latch: Latch) -> Act | Entry | None:
    if latch.visit:
        door = latch.visit.door
        return door.inputs(door.best_move())[0]
    if state := latch.relay:  # this stands for both players, who tell each other what they see
        key = sight.relay_of(plan, latch.thing).answer(state.panel, state.page)
        pull = Act(Deed.PULL, names=(str(key),), round=state.round)
        return None if search.at_lock is latch and search.view.side is Side.PAGE else pull
    face = sight.face_of(plan, latch)
    code: str | None = latch.code
    if not plan.script:
        notes = sight.notebook(plan, search)
        code = work_out(*sight.riddle_at(plan, latch.thing), face.facts, notes)
    if code is None or not face.keys:
        return code
    if not code.startswith(latch.draft):
        return Act(Deed.UNDO)
    return Act(Deed.TRY) if code == latch.draft else Act(Deed.KEY, names=(code[len(latch.draft)],))


def _ideas(plan: ChamberPlan, search: Search) -> Iterator[Act]:
    things, stage = sight.on_offer(plan, search), stage_sets()[plan.setting]
    shut = [thing for thing in things if sight.is_shut(plan, search, thing)]
    wanting = {stage.things[plan.things[t].name].needs: t for t in shut if t in search.seen}
    usable = [(wanting[item], item) for item in search.bag if item in wanting]
    yield from (
        Act(Deed.USE, names=(item,)) for thing, item in usable if thing == search.view.focus
    )
    yield from (Act(Deed.LOOK, t) for t in things if t not in search.seen and t not in shut)
    for item in stage.items.values():
        if item.made_of and set(item.made_of) <= set(search.bag):
            yield Act(Deed.COMBINE, names=item.made_of)
    yield from (Act(Deed.LOOK, thing) for thing, _ in usable)
    yield from (Act(Deed.LOOK, t) for t in shut if t not in search.seen and t not in plan.locks)
    for latch in search.latches:  # easiest first, as the hints would lead
        unseen, by_hand = latch.thing not in search.seen, latch.has_a_screen
        if not latch.is_open and (unseen or (by_hand and _at_lock(plan, search, latch))):
            yield Act(Deed.LOOK, latch.thing)
