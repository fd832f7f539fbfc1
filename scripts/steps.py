"""Runs independent steps at once, and keeps each one's output whole."""

import subprocess
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]

BESIDE = 2  # any more would only take the processor from the main step


class Outcome(NamedTuple):
    """How a step ended."""

    status: int
    output: str
    seconds: float


def _run(command: Command, *, held_back: bool) -> Outcome:
    began = time.monotonic()
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL if held_back else None,
            stdout=subprocess.PIPE if held_back else None,
            stderr=subprocess.STDOUT if held_back else None,
            errors="replace",
        )
    except OSError as error:
        return Outcome(1, f"{command[0]} could not be started: {error}", 0)
    return Outcome(done.returncode, done.stdout or "", time.monotonic() - began)


def run_together(name: str, main: Command, others: Mapping[str, Command]) -> int:
    """Run `main` on the terminal and the others beside it. The status is 0 only if all pass."""
    pool = ThreadPoolExecutor(BESIDE)
    try:
        jobs = {step: pool.submit(_run, others[step], held_back=True) for step in others}
        outcomes = {name: _run(main, held_back=False)}
        outcomes |= {step: job.result() for step, job in jobs.items()}
    finally:
        pool.shutdown(cancel_futures=True)
    for step, (status, output, seconds) in outcomes.items():
        print(f"== {step}: {'FAILED' if status else 'passed'} in {seconds:.0f} s")
        if output.strip():
            print(output.strip("\n"))
    failed = [step for step, outcome in outcomes.items() if outcome.status]
    print(f"Failed: {', '.join(failed)}." if failed else "Every step passed.")
    return outcomes[name].status or int(bool(failed))
