"""A worker's process. It imports the modules that it is given, then waits for its one job."""

import os
import pickle
import sys
from importlib import import_module

from escape.common.errors import Refusal
from escape.storage.faults import cause_of

MEMORY = 2 << 30
DONE, REFUSED, NO_STORAGE = "done", "refused", "no storage"


def _work(modules: list[str]) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        os.nice(10)  # clicks come first
    for module in modules:
        import_module(module)
    function, arguments = pickle.load(sys.stdin.buffer)
    answer: tuple[str, object]
    try:
        answer = (DONE, function(*arguments))
    except Refusal as refusal:
        answer = (REFUSED, str(refusal))
    except MemoryError:
        answer = (REFUSED, "That needs more memory than I have. Try a smaller file.")
    except Exception as error:
        if (cause := cause_of(error)) is None:
            raise
        answer = (NO_STORAGE, (cause, str(error)))
    pickle.dump(answer, sys.stdout.buffer)


if __name__ == "__main__":
    _work(sys.argv[1:])
