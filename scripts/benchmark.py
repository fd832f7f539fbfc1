"""Times the move pipeline without Discord: decode, rules, save, screen and message body.

Run it with `.venv/bin/python -m scripts.benchmark`.
"""

import argparse
import gc
import random
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from cogs import custom_ids, parcels
from escape.common.actor import Actor
from escape.rules.rooms.origins import read_origin
from escape.screens.controls import Verb, buttons_in
from escape.screens.model import Screen
from escape.services.pipeline.exchange import Edit
from escape.services.wiring import Services
from escape.storage.database import Database


def store_history(folder: Path, games: int) -> None:
    """Fill a database with games that are not in play, each with a move made."""
    with closing(Database(folder)) as db, db.transaction():
        services = Services(db)
        for user in range(1, games + 1):
            actor = Actor(-user, "Earlier player", server=user % 100)
            screen = services.solo.begin(actor, read_origin("classic"))
            services.referee.press(screen.target, screen.turn, 1, actor)


def click(services: Services, actor: Actor, custom_id: str) -> Screen:
    """All that the bot does for one press, short of the network."""
    reply = services.press(actor, custom_ids.decode(custom_id))
    assert isinstance(reply, Edit)
    parcels.pack(reply.screen)
    return reply.screen


def measure(folder: Path, options: argparse.Namespace) -> None:
    """Print the time to open the database, and the spread of the time per click."""
    rng, began = random.Random(1), time.perf_counter()
    with closing(Database(folder)) as db:
        services = Services(db, rng=rng)
        print(f"open: {(time.perf_counter() - began) * 1000:.0f} ms")
        actors = [Actor(user, "Player", server=1) for user in range(options.live)]
        screens = {actor: services.solo.begin(actor, options.difficulty) for actor in actors}
        times: list[float] = []
        while len(times) < options.clicks:
            screen = screens[actor := rng.choice(actors)]
            if picks := [b for b in buttons_in(screen.rows) if b.verb is Verb.PICK]:
                value = rng.choice(picks).value
                custom_id = custom_ids.encode(Verb.PICK, screen.target, screen.turn, value)
                began = time.perf_counter()
                screens[actor] = click(services, actor, custom_id)
                times.append((time.perf_counter() - began) * 1000)
            else:
                screens[actor] = services.solo.start_afresh(
                    screen.target, actor, options.difficulty
                )
    cuts = statistics.quantiles(times, n=100)
    print(f"click: median {cuts[49]:.2f} ms, p99 {cuts[98]:.2f} ms, worst {max(times):.0f} ms")


def main() -> None:
    """Run the benchmark in a temporary folder."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--live", type=int, default=10_000, help="games in play")
    parser.add_argument("--stored", type=int, default=0, help="other games in the database")
    parser.add_argument("--clicks", type=int, default=20_000)
    parser.add_argument("--difficulty", type=read_origin, default="classic")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        store_history(Path(folder), options.stored)
        gc.collect()  # or some click would pay for freeing that history
        measure(Path(folder), options)


if __name__ == "__main__":
    main()
