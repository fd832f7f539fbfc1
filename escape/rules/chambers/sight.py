"""What a player has been shown. The screens are made from this, and the solver has nothing else."""

from functools import lru_cache
from typing import NamedTuple

from escape.rules.chambers.codes import keys_of, letters_in, write_code
from escape.rules.chambers.figures import Figure
from escape.rules.chambers.plan import TWIST, ChamberPlan, ClueRef, CodeLock, RelayLock, WrittenLock
from escape.rules.chambers.relays import Relay, relays
from escape.rules.chambers.riddle import CodeKind, Dressing, Facts, Riddle
from escape.rules.chambers.riddles import riddles
from escape.rules.chambers.script import WrittenItem, WrittenThing, in_words
from escape.rules.chambers.sets import Prop, Tool, stage_sets
from escape.rules.chambers.state import Act, Deed, Latch, Search
from escape.rules.chambers.twists import twist_prose
from escape.rules.illustration import Illustration


class Note(NamedTuple):
    """A clue in the notebook. It does not say which lock it is for."""

    text: str
    figure: Figure | None
    # What a careful reader takes from those.
    part: int
    facts: Facts
    picture: Illustration | None = None


class LockFace(NamedTuple):
    """All that a code lock shows."""

    kind: CodeKind
    text: str
    facts: Facts
    length: int  # 0 for a word whose length is not told

    @property
    def keys(self) -> dict[str, str]:
        """Its buttons, if the code is not typed."""
        return keys_of(self.kind, self.facts.words)

    def written(self, code: str) -> str:
        """A code for it, in words."""
        return write_code(self.kind, self.facts.words, code)


def prop_of(plan: ChamberPlan, thing: int) -> Prop | WrittenThing:
    """A thing's words."""
    if plan.script:
        return plan.script.things[thing]
    return stage_sets()[plan.setting].things[plan.things[thing].name]


def tool_of(plan: ChamberPlan, item: str) -> Tool | WrittenItem:
    """An item's words."""
    return (plan.script or stage_sets()[plan.setting]).items[item]


def look_of(plan: ChamberPlan, thing: int) -> str:
    """What is seen at a look, with what its picture shows."""
    prop = prop_of(plan, thing)
    return in_words(prop.look, prop.picture) if isinstance(prop, WrittenThing) else prop.look


def is_there(plan: ChamberPlan, search: Search, thing: int) -> bool:
    """Whether a thing is in the room, rather than still hidden."""
    behind = plan.things[thing].behind
    return behind is None or search.is_open(behind)


def on_offer(plan: ChamberPlan, search: Search) -> list[int]:
    """The things that have a button."""
    things = range(len(plan.things))
    return [
        thing for thing in things if thing not in search.folded and is_there(plan, search, thing)
    ]


def is_shut(plan: ChamberPlan, search: Search, thing: int) -> bool:
    """Whether a thing still keeps what it holds."""
    return plan.things[thing].lock is not None and not search.is_open(thing)


def is_needed(plan: ChamberPlan, search: Search, clue: ClueRef) -> bool:
    """Whether a lock that a clue is for is still shut."""
    if not plan.script:
        return not search.is_open(clue.thing)
    return not all(map(search.is_open, plan.locks_for(clue)))


def twist_of(plan: ChamberPlan, thing: int) -> str:
    """The twist of the lock on a thing, if it has one."""
    lock = plan.things[thing].lock
    return lock.twist if isinstance(lock, CodeLock) else ""


def code_lock(plan: ChamberPlan, thing: int) -> CodeLock:
    """The lock on a thing that is known to have a riddle."""
    lock = plan.things[thing].lock
    assert isinstance(lock, CodeLock)
    return lock


def relay_of(plan: ChamberPlan, thing: int) -> Relay:
    """The kind of the lock on a thing that is known to take two."""
    lock = plan.things[thing].lock
    assert isinstance(lock, RelayLock)
    return relays()[lock.kind]


def act_in_words(plan: ChamberPlan, act: Act) -> str:
    """What an act was done to, for a log."""
    if act.deed is Deed.LOOK:
        return prop_of(plan, act.thing).name
    items = (plan.script or stage_sets()[plan.setting]).items
    return " + ".join(items[name].name for name in act.names if name in items)


def riddle_of(setting: str, lock: CodeLock) -> tuple[Riddle, Dressing]:
    """A lock's riddle, and how it is told."""
    riddle = riddles()[lock.riddle]
    return riddle, riddle.prose.dressings[setting][lock.dressing]


def riddle_at(plan: ChamberPlan, thing: int) -> tuple[Riddle, Dressing]:
    """The riddle of a dealt lock, and how it is told."""
    return riddle_of(plan.setting, code_lock(plan, thing))


def face_of(plan: ChamberPlan, latch: Latch) -> LockFace:
    """What a code lock shows."""
    lock, length = plan.things[latch.thing].lock, len(latch.code)
    if plan.script and isinstance(lock, WrittenLock):
        if lock.kind is CodeKind.WORD:
            length = letters_in(lock.answers)
        return LockFace(lock.kind, plan.script.things[latch.thing].inscription, latch.face, length)
    return _face(plan.setting, lock, latch.face, length)


@lru_cache(maxsize=1024)  # it is wanted at every press of a lock's buttons
def _face(setting: str, lock: CodeLock, facts: Facts, length: int) -> LockFace:
    riddle, dressing = riddle_of(setting, lock)
    return LockFace(riddle.code, riddle.lock_text(dressing, facts), facts, length)


def note_of(plan: ChamberPlan, search: Search, clue: ClueRef) -> Note:
    """A clue, as this player has it."""
    if plan.script:
        written = plan.script.clues[clue.part]
        text = in_words(written.text, written.picture)
        return Note(text, written.figure, clue.part, Facts(), written.picture)
    latch = search.latch(clue.thing)
    assert latch
    facts = Facts() if clue.part == TWIST else latch.clues[clue.part]
    return dealt_note(plan.setting, code_lock(plan, clue.thing), clue.part, facts)


@lru_cache(maxsize=1024)  # the notebook is on most screens, and seldom changes
def dealt_note(setting: str, lock: CodeLock, part: int, facts: Facts) -> Note:
    """One of the clues to a dealt riddle."""
    riddle, dressing = riddle_of(setting, lock)
    if part == TWIST:
        text = twist_prose()[lock.twist].note(setting, dressing.emblem, riddle.code)
        return Note(text, None, part, Facts(words=(lock.twist,)))
    figure = riddle.figure(dressing, part, facts)
    return Note(riddle.clue_text(dressing, part, facts), figure, part, facts)


def notebook(plan: ChamberPlan, search: Search) -> list[Note]:
    """The clues that are still of use, in the order found."""
    return [note_of(plan, search, clue) for clue in search.notebook]


def pages(search: Search, notes: list[Note]) -> list[list[Note]]:
    """The notebook with clues that go together side by side, so that they can be compared."""
    by_lock: dict[int, list[Note]] = {}
    for clue, note in zip(search.notebook, notes, strict=True):
        by_lock.setdefault(clue.thing, []).append(note)
    return list(by_lock.values())
