"""Slow work on users' files, in a process of its own that has limits on time and memory."""

import asyncio
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar, TypeVarTuple

from escape.common.errors import Refusal

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

SECONDS = 60.0
MEMORY = 2 << 30
AT_ONCE = 2


async def start_process(module: str, *, stderr: int | None) -> asyncio.subprocess.Process:
    """Run one of our modules on pipes, without the token."""
    environment = {k: v for k, v in os.environ.items() if k != "DISCORD_TOKEN"}
    environment["PYTHONPATH"] = str(Path(__file__).parents[__name__.count(".")])
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", module),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=stderr,
        env=environment,
    )


class Workers:
    """Runs functions away from the event loop, a few at a time."""

    def __init__(self, seconds: float = SECONDS) -> None:
        self._seconds = seconds
        self._places = asyncio.Semaphore(AT_ONCE)

    async def run(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """The result of a module-level function. Its `Refusal` is raised here."""
        async with self._places:
            process = await start_process(__name__, stderr=asyncio.subprocess.PIPE)
            try:
                async with asyncio.timeout(self._seconds):
                    output, errors = await process.communicate(pickle.dumps((function, arguments)))
            except TimeoutError:
                raise Refusal(
                    f"That took over {self._seconds:g} seconds, so I stopped. Try a smaller file."
                ) from None
            finally:
                with suppress(ProcessLookupError):
                    process.kill()
                await process.wait()
        if process.returncode:
            raise RuntimeError(f"A worker failed:\n{errors.decode(errors='replace')}")
        result: Result
        refusal, result = pickle.loads(output)
        if refusal:
            raise Refusal(refusal)
        return result


def _work() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        os.nice(10)  # clicks come first
    function, arguments = pickle.load(sys.stdin.buffer)
    answer: tuple[str | None, object]
    try:
        answer = (None, function(*arguments))
    except Refusal as refusal:
        answer = (str(refusal), None)
    except MemoryError:
        answer = ("That needs more memory than I have. Try a smaller file.", None)
    pickle.dump(answer, sys.stdout.buffer)


if __name__ == "__main__":
    _work()
