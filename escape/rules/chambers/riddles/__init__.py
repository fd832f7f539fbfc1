"""Every kind of riddle. A module with a data file beside it is dealt, saved and tested."""

from functools import cache
from importlib import import_module

from escape.rules.chambers.riddle import Riddle
from escape.rules.data_files import names_in


@cache
def riddles() -> dict[str, Riddle]:
    """Each kind, by name."""
    return {name: import_module(f"{__name__}.{name}").RIDDLE for name in names_in(__name__)}
