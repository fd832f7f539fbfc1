"""What enters and leaves the bag as items are combined and used."""

from msgspec.structs import replace

from escape.rules.chambers.plan import ChamberPlan, ItemLock
from escape.rules.chambers.state import Happening, Search, Viewpoint


def put_away(plan: ChamberPlan, search: Search, used: tuple[str, ...]) -> Search:
    """An item leaves the bag only after its last use, so no order of play is a dead end."""
    spent = set(used)
    for number, thing in enumerate(plan.things):
        if isinstance(thing.lock, ItemLock) and not search.is_open(number):
            spent.discard(thing.lock.item)
    for recipe in plan.combinations:
        if recipe.made not in search.made:
            spent.difference_update(recipe.parts)
    return replace(search, bag=tuple([item for item in search.bag if item not in spent]))


def combine(plan: ChamberPlan, search: Search, items: tuple[str, ...]) -> Search:
    """The search after two items are put together, whether or not they make anything."""
    focus = search.view.focus
    for parts, made in ((one.parts, one.made) for one in plan.combinations):
        if set(parts) == set(items) and made not in search.made:
            view = Viewpoint(Happening.MADE, (made,), focus)
            search = replace(search, bag=(*search.bag, made), made=(*search.made, made), view=view)
            return put_away(plan, search, items)
    return replace(search, view=Viewpoint(Happening.WRONG_PAIR, items, focus))
