"""Holds many deals to the promises of a chamber, and reports their size.

Run it with `.venv/bin/python -m scripts.prove_chambers`. A broken promise stops it, with its seed.
"""

import argparse
import random
import statistics
import time

from escape.rules.rooms.origins import DIFFICULTIES
from tests.support.chambers import chamber_game, prove


def main() -> None:
    """Print a line for each difficulty."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=10_000, help="for each difficulty")
    parser.add_argument("--difficulty", nargs="+", choices=DIFFICULTIES, default=DIFFICULTIES)
    options = parser.parse_args()
    chamber_game("hard", -1)  # which reads the data files
    for difficulty in options.difficulty:
        presses, times, things = [], [], set()
        for seed in range(options.deals):
            began = time.process_time()
            game = chamber_game(difficulty, seed)
            times.append((time.process_time() - began) * 1000)
            things |= {len(plan.things) for plan in game.room.chambers}
            try:
                presses.append(prove(game, random.Random(seed)))
            except Exception as error:
                error.add_note(f"In {difficulty} deal {seed}")
                raise
        print(
            f"{difficulty}: {options.deals} deals proved; {min(things)} to {max(things)} things; "
            f"{statistics.median(presses):g} presses ({min(presses)} to {max(presses)}); "
            f"dealt in {statistics.quantiles(times, n=100)[98]:.1f} ms at the 99th percentile"
        )


if __name__ == "__main__":
    main()
