"""A chamber's buttons and selects."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import combinations

from escape.rules.chambers import sight
from escape.rules.chambers.plan import ChamberPlan
from escape.rules.chambers.riddle import CodeKind
from escape.rules.chambers.script import WrittenItem
from escape.rules.chambers.sets import Tool
from escape.rules.chambers.sight import LockFace
from escape.rules.chambers.state import Act, Deed, Happening, Latch, Search
from escape.screens.controls import Button, ControlRow, Option, Select, Tone, Value, Verb, in_rows

ARROWS = {"L": "⬅️", "U": "⬆️", "D": "⬇️", "R": "➡️"}
MOST_ENTRIES, MOST_BUTTONS, SEARCHED = 25, 15, "✅"


def value_of(act: Act) -> Value:
    """An act, as a control carries it."""
    numbers = {Deed.LOOK: (act.thing,), Deed.PULL: (0, act.round)}.get(act.deed, ())
    if act.thing and act.deed is Deed.NOTEBOOK:
        numbers = (act.thing,)
    return Value(act.deed, numbers, "+".join(act.names))


def act_of(deed: Deed, value: Value) -> Act:
    """The act that `value_of` wrote."""
    return Act(deed, value.number(), tuple(filter(None, value.name.split("+"))), value.number(1))


def act_button(label: str, act: Act, tone: Tone = Tone.QUIET, *, enabled: bool = True) -> Button:
    return Button(label, Verb.ACT, value_of(act), tone, enabled)


NOTEBOOK = act_button("Notebook", Act(Deed.NOTEBOOK))
BACK = act_button("Back", Act(Deed.BACK))


def _thing_button(plan: ChamberPlan, search: Search, thing: int) -> Button:
    """Every state has a mark of the same width, so that no button moves."""
    if thing in plan.locks and not search.is_open(thing):
        mark = "🔒"
    elif thing not in search.seen:
        mark = "🔍"
    else:
        mark = "❔" if sight.is_shut(plan, search, thing) else SEARCHED
    return _looking(thing, sight.prop_of(plan, thing).name, mark)


@lru_cache(maxsize=4096)
def _looking(thing: int, name: str, mark: str) -> Button:
    tone = Tone.QUIET if mark == SEARCHED else Tone.MAIN
    return act_button(f"{thing + 1} {name} {mark}", Act(Deed.LOOK, thing), tone)


def thing_rows(plan: ChamberPlan, search: Search, *, has_spare_row: bool) -> Sequence[ControlRow]:
    """A button for each thing, in three rows or four. A phone fits three across."""
    buttons = [_thing_button(plan, search, thing) for thing in sight.on_offer(plan, search)]
    if len(buttons) > MOST_BUTTONS:  # a written chamber's locks were opened with much left unseen
        lists = in_rows(buttons, (MOST_ENTRIES, MOST_ENTRIES))
        return [
            Select("Look at something…", Verb.ACT, [Option(b.label, b.value) for b in listed])
            for listed in lists
        ]
    rows = 4 if has_spare_row else 3
    extra = max(0, len(buttons) - 3 * rows)  # two to a row, from the bottom, to wrap the least
    return in_rows(buttons, [3 + min(2, max(0, extra - 2 * row)) for row in reversed(range(rows))])


def thing_select(plan: ChamberPlan, search: Search) -> list[ControlRow]:
    """The things in one row, for a screen that needs its space."""
    others = (thing for thing in sight.on_offer(plan, search) if thing != search.view.focus)
    buttons = (_thing_button(plan, search, thing) for thing in others)
    options = [Option(button.label, button.value) for button in buttons]
    return [Select("Look at something else…", Verb.ACT, options[:MOST_ENTRIES])] if options else []


def item_row(plan: ChamberPlan, search: Search) -> list[ControlRow]:
    """Every item on the thing in front of the player, and every pair, whether or not it works."""
    if not search.bag:
        return []
    tools, focus, options = {i: sight.tool_of(plan, i) for i in search.bag}, search.view.focus, []
    label, pairs = "Combine two items…", _pairs(plan, search)
    held = search.view.names[0] if search.view.news is Happening.HOLDING else None
    if held not in tools:  # in a crew, somebody else may have used it
        held = None
    if held:
        pairs = [pair for pair in pairs if held in pair]
    elif len(tools) + len(pairs) > MOST_ENTRIES:
        options = [
            Option(f"{tool.emoji} {tool.name}", value_of(Act(Deed.HOLD, names=(item,))))
            for item, tool in tools.items()
        ]
        return [Select("Take out an item…", Verb.ACT, options)]
    if focus is not None and sight.is_shut(plan, search, focus):
        label = "Use or combine items…" if pairs else "Use an item…"
        called = sight.prop_of(plan, focus).called
        options += [
            Option(
                f"{tool.emoji} Use {tool.called} on {called}",
                value_of(Act(Deed.USE, names=(item,))),
            )
            for item, tool in tools.items()
            if held in (None, item)
        ]
    for pair in pairs:
        one, other = (tools[item] for item in pair)
        entry = f"{one.emoji}{other.emoji} Combine {one.called} and {other.called}"
        options.append(Option(entry, value_of(Act(Deed.COMBINE, names=pair))))
    if len(options) == 1:
        return [[_only_choice(tools, options[0].value)]]
    return [Select(label, Verb.ACT, options)] if options else []


def _only_choice(tools: Mapping[str, Tool | WrittenItem], value: Value) -> Button:
    """A button in place of a list of one, in words that keep to a line."""
    first, *other = (tools[item] for item in act_of(Deed(value.action), value).names)
    label = f"{first.emoji} Use {first.called}"
    if other:
        label = f"{first.emoji}{other[0].emoji} Combine the two items"
    return Button(label, Verb.ACT, value, Tone.GO)


def _pairs(plan: ChamberPlan, search: Search) -> list[tuple[str, str]]:
    """The pairs of items to offer. An author who combines none is spared the list."""
    if not plan.script:
        return list(combinations(search.bag, 2))
    if not plan.combinations:
        return []
    done = [set(recipe.parts) for recipe in plan.combinations if recipe.made in search.made]
    return [pair for pair in combinations(search.bag, 2) if set(pair) not in done]


def keypad(face: LockFace, latch: Latch) -> tuple[list[Button], list[Button]]:
    """A lock's own buttons, and the two that go with them. Nothing is tried until Try."""
    is_full, once_each = len(latch.draft) == face.length, face.kind is CodeKind.ORDER
    keys = [
        act_button(
            name if once_each else f"{ARROWS[key]} {name.capitalize()}",
            Act(Deed.KEY, names=(key,)),
            Tone.MAIN,
            enabled=not (is_full or (once_each and key in latch.draft)),
        )
        for key, name in face.keys.items()
    ]
    return keys, [
        act_button("Try", Act(Deed.TRY), Tone.GO, enabled=is_full),
        act_button("Undo", Act(Deed.UNDO), enabled=bool(latch.draft)),
    ]
