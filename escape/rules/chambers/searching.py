"""A move in a chamber: looking, using, combining and trying codes."""

import random
from typing import assert_never

from msgspec.structs import replace

from escape.common.errors import BadInput
from escape.rules.chambers import sight
from escape.rules.chambers.bag import combine, put_away
from escape.rules.chambers.codes import read_code, read_word, word_code
from escape.rules.chambers.plan import (
    ChamberPlan,
    CodeLock,
    DoorLock,
    ItemLock,
    RelayLock,
    WrittenLock,
)
from escape.rules.chambers.relays import STEPS, relays
from escape.rules.chambers.riddle import CodeKind, Facts
from escape.rules.chambers.state import (
    Act,
    Deed,
    Happening,
    Latch,
    RelayState,
    Search,
    Side,
    Viewpoint,
)
from escape.rules.chambers.twists import twisted
from escape.rules.doors.registry import KINDS
from escape.rules.doors.visit import Visit


class Unavailable(BadInput):
    """A move that the chamber does not offer as it stands. In a crew, it may have a moment ago."""


def begin(plan: ChamberPlan, scene: str, rng: random.Random) -> Search:
    """A player's own codes for a plan."""
    return Search(scene, tuple([_deal(plan, scene, thing, rng) for thing in plan.locks]))


def _deal(plan: ChamberPlan, scene: str, thing: int, rng: random.Random) -> Latch:
    match lock := plan.things[thing].lock:
        case CodeLock():
            riddle, dressing = sight.riddle_of(plan.setting, lock)
            while True:
                deal = riddle.deal(rng, dressing)
                (plain,) = riddle.codes(deal)
                code = twisted(plain, lock.twist)
                # A twist that did nothing would be a red herring.
                if code != plain or not lock.twist:
                    return Latch(thing, deal.face, deal.clues, code)
        case WrittenLock(kind=CodeKind.ORDER, answers=answers):
            buttons = list(answers)
            while tuple(buttons) == answers:
                rng.shuffle(buttons)
            code = "".join(str(buttons.index(answer)) for answer in answers)
            return Latch(thing, Facts(words=tuple(buttons)), code=code)
        case WrittenLock():
            return Latch(thing, code=word_code(lock.answers[0]))
        case DoorLock():
            kind = KINDS[lock.kind]
            door = kind(rng, size=lock.size, setting=plan.setting)
            return Latch(thing, visit=Visit(scene, door, kind.budget(lock.size)))
        case RelayLock():
            return Latch(
                thing,
                relay=next_round(lock, RelayState(rng.getrandbits(63), 0, Facts(), Facts(), 0)),
            )
        case ItemLock() | None:
            return Latch(thing)
        case _:
            assert_never(lock)


def next_round(lock: RelayLock, state: RelayState) -> RelayState:
    """A lock for two, with a new panel and a new page."""
    relay, rng = relays()[lock.kind], random.Random(f"{state.seed} {state.round}")
    panel, page = state.panel, state.page
    while panel == state.panel or page == state.page:
        panel, page = relay.draw_panel(rng), relay.draw_page(rng)
    return replace(
        state, round=state.round + 1, panel=panel, page=page, answer=relay.answer(panel, page)
    )


def act(plan: ChamberPlan, search: Search, move: Act) -> Search:
    """The search after an act. One that is not open to the player is `BadInput`."""
    match move.deed:
        case Deed.LOOK:
            return look(plan, search, move.thing)
        case Deed.USE:
            return _use(plan, search, _held(search, move.names, 1))
        case Deed.COMBINE:
            return combine(plan, search, _held(search, move.names, 2))
        case Deed.KEY | Deed.UNDO | Deed.TRY:
            return _work_keys(plan, search, move)
        case Deed.PULL:
            return _pull(plan, search, move)
        case Deed.HOLD:
            item = _held(search, move.names, 1)
            return replace(search, view=Viewpoint(Happening.HOLDING, item, search.view.focus))
        case Deed.NOTEBOOK:
            return replace(search, view=Viewpoint(Happening.NOTHING, reading=True, page=move.thing))
        case Deed.BACK:
            return replace(search, view=Viewpoint(Happening.NOTHING))
        case _:
            assert_never(move.deed)


def look(plan: ChamberPlan, search: Search, thing: int) -> Search:
    """Turn to a thing, and take whatever it gives up."""
    if not 0 <= thing < len(plan.things):
        raise BadInput("There is no such thing here. Choose something that is shown.")
    if thing not in sight.on_offer(plan, search):
        raise Unavailable("There is nothing like that to look at. Choose something that is shown.")
    if thing in search.seen:
        return replace(search, view=Viewpoint(Happening.LOOKED, focus=thing))
    search = replace(search, seen=(*search.seen, thing))
    if sight.is_shut(plan, search, thing):
        return replace(search, view=Viewpoint(Happening.LOOKED, focus=thing))
    return _take(plan, search, thing, Happening.FOUND)


def _take(plan: ChamberPlan, search: Search, thing: int, news: Happening) -> Search:
    held = plan.things[thing]
    clues = [
        clue for clue in (*search.notebook, *held.clues) if sight.is_needed(plan, search, clue)
    ]
    view = Viewpoint(news, focus=thing)
    return replace(search, notebook=tuple(clues), bag=(*search.bag, *held.items), view=view)


def open_lock(plan: ChamberPlan, search: Search, latch: Latch) -> Search:
    """Open a scoring lock. Only now do spent things fold, so buttons keep still between locks."""
    search = search.with_latch(replace(latch, is_open=True, draft=""))
    return _fold(plan, _take(plan, search, latch.thing, Happening.OPENED))


def _fold(plan: ChamberPlan, search: Search) -> Search:
    return replace(search, folded=tuple([t for t in search.seen if _is_spent(plan, search, t)]))


def _is_spent(plan: ChamberPlan, search: Search, thing: int) -> bool:
    live = (clue for clue in plan.things[thing].clues if clue in search.notebook)
    notes = (sight.note_of(plan, search, clue) for clue in live)
    has_close_up = any(note.figure or note.picture for note in notes)
    return not (has_close_up or sight.is_shut(plan, search, thing))


def _held(search: Search, names: tuple[str, ...], how_many: int) -> tuple[str, ...]:
    if len(names) != how_many or len(set(names) & set(search.bag)) != how_many:
        raise Unavailable("That is not in your bag. Choose from the list.")
    return names


def _use(plan: ChamberPlan, search: Search, items: tuple[str, ...]) -> Search:
    if (thing := search.view.focus) is None:
        raise Unavailable("Look at something first, and then use the item on it.")
    lock = plan.things[thing].lock
    if not (isinstance(lock, ItemLock) and lock.item in items) or search.is_open(thing):
        return replace(search, view=Viewpoint(Happening.WRONG_ITEM, items, thing))
    if latch := search.latch(thing):
        search = open_lock(plan, search, latch)
    else:
        search = _take(plan, replace(search, freed=(*search.freed, thing)), thing, Happening.OPENED)
        if any(other.behind == thing for other in plan.things):  # the newcomers need the space
            search = _fold(plan, search)
    return put_away(plan, search, items)


def _code_latch(search: Search) -> Latch:
    if not ((latch := search.at_lock) and latch.code):
        raise Unavailable("Look at a lock first, and then enter its code.")
    return latch


def _work_keys(plan: ChamberPlan, search: Search, move: Act) -> Search:
    latch = _code_latch(search)
    face, draft = sight.face_of(plan, latch), latch.draft
    if move.deed is Deed.TRY:
        if len(draft) < face.length:
            raise Unavailable("The code is not complete yet. Press the rest of it first.")
        return _try(plan, search, latch, draft)
    if move.deed is Deed.UNDO:
        draft = draft[:-1]
    else:
        key = "".join(move.names)
        used = face.kind is CodeKind.ORDER and key in draft
        if key not in face.keys or used or len(draft) == face.length:
            raise Unavailable("That cannot be pressed now. Press Try, or Undo.")
        draft += key
    view = Viewpoint(Happening.NOTHING, focus=latch.thing)
    return search.with_latch(replace(latch, draft=draft), view=view)


def _pull(plan: ChamberPlan, search: Search, move: Act) -> Search:
    latch = search.at_lock
    if (
        not (latch and latch.relay and latch.relay.round == move.round)
        or search.view.side is Side.PAGE
    ):
        raise Unavailable("The panel has changed, or is not yours to work. Look at it again.")
    lock, state = plan.things[latch.thing].lock, latch.relay
    assert isinstance(lock, RelayLock)
    if move.names != (str(state.answer),):
        news = Happening.WRONG_STEP
        latch = replace(latch, wrong=(*latch.wrong, "".join(move.names)))
    elif state.done + 1 == STEPS:
        return open_lock(plan, search, latch)
    else:
        news, state = Happening.RIGHT_STEP, replace(state, done=state.done + 1)
    view = Viewpoint(news, focus=latch.thing)
    return search.with_latch(replace(latch, relay=next_round(lock, state)), view=view)


def type_code(plan: ChamberPlan, search: Search, typed: str) -> Search:
    """Try digits or a word on the lock in front of the player."""
    latch = _code_latch(search)
    if (face := sight.face_of(plan, latch)).keys:
        raise Unavailable("This lock takes no typed code. Use its buttons.")
    lock = plan.things[latch.thing].lock
    if isinstance(lock, WrittenLock) and lock.kind is CodeKind.WORD:
        word = read_word(face.length, typed)
        return _try(
            plan, search, latch, latch.code if word in map(word_code, lock.answers) else word
        )
    return _try(plan, search, latch, read_code(face.kind, face.length, typed))


def _try(plan: ChamberPlan, search: Search, latch: Latch, code: str) -> Search:
    if code == latch.code:
        return open_lock(plan, search, latch)
    if code in latch.wrong:
        news = Happening.SAME_CODE
    elif twisted(code, sight.twist_of(plan, latch.thing)) == latch.code and not latch.near_miss:
        news, latch = Happening.NEAR_MISS, replace(latch, near_miss=code)
    elif code == latch.near_miss:
        news = Happening.SAME_CODE
    else:
        news, latch = Happening.WRONG_CODE, replace(latch, wrong=(*latch.wrong, code))
    return search.with_latch(replace(latch, draft=""), view=Viewpoint(news, (code,), latch.thing))
