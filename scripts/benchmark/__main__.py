"""Runs the real bot beside the floor bot, on 127.0.0.1. See docs/performance.md."""

import argparse
import asyncio
import gc
import shutil
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from . import crowds, footprint, large_class, presses, reports
from .bench import QUICK, Bench, Figures, Sizes
from .process import BenchmarkError

SCENARIOS = {
    name: scenario
    for group in (presses, large_class, crowds, reports, footprint)
    for name, scenario in group.SCENARIOS.items()
}
ROW = "| {:<16} | {:<17} | {:>18} | {} |"


def run(names: list[str], bench: Bench) -> int:
    """Print a row for each scenario as it finishes, and return how many failed."""
    print(ROW.format("Scenario", "Size", "Turn: CPU, wall ms", "Result"))
    print(ROW.format("---", "---", "---:", "---"))
    failures = 0
    for name in names:
        try:
            size, result, longest = asyncio.run(_measure(name, bench))
        except BenchmarkError as error:
            failures += 1
            print(ROW.format(name, "", "", "failed"), flush=True)
            print(error, file=sys.stderr)
        else:
            turn = f"{longest.cpu * 1000:.0f}, {longest.wall * 1000:.0f}"
            print(ROW.format(name, size, turn, result), flush=True)
    return failures


async def _measure(name: str, bench: Bench) -> Figures:
    gc.disable()  # a collection here would count as the bot being slow to answer
    try:
        return await SCENARIOS[name](bench)
    finally:
        gc.enable()
        for folder in bench.scratch.iterdir():
            if not (bench.large_class and folder == bench.large_class[0]):
                shutil.rmtree(folder)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m scripts.benchmark", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="SCENARIO", help=", ".join(SCENARIOS))
    parser.add_argument("--quick", action="store_true", help="small sizes, one run and no drawing")
    parser.add_argument(
        "--played",
        type=int,
        metavar="N",
        help="how many students really play a class's earlier answers, for the rest to copy",
    )
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in SCENARIOS]:
        parser.error(f"there is no scenario {unknown[0]}; choose from {', '.join(SCENARIOS)}")
    sizes = QUICK if options.quick else Sizes()
    if options.played is not None:
        if options.played < 1:
            parser.error("--played must be at least 1")
        sizes = replace(sizes, played=options.played)
    with tempfile.TemporaryDirectory() as scratch:
        return 1 if run(options.names or list(SCENARIOS), Bench(sizes, Path(scratch))) else 0


if __name__ == "__main__":
    sys.exit(main())
