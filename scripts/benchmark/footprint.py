"""The memory that a game holds, and what a picture costs to draw."""

import random
import statistics
import time
from functools import partial

from escape.content.art.render import render
from escape.content.art.subjects import every_drawing
from escape.rules.games import engine
from escape.rules.games.solver import right_input
from escape.rules.rooms.origins import Explore
from escape.screens.controls import Verb
from escape.screens.game import game_screen

from . import stock
from .bench import Bench, Figures, Scenario
from .payloads import newcomer
from .people import ChatUser
from .presses import a_few_at_a_time
from .process import LongestTurn, launched

PRESSES = 3  # in each game


async def memory(bench: Bench, command: str, verb: Verb, **options: str) -> Figures:
    """The growth of the bot's resident size, once as many games have filled its caches."""
    luck, games = random.Random(1), bench.sizes.live_games

    async def play() -> None:
        player = ChatUser(bot.discord, newcomer())
        await player.run(command, **options)
        for _ in range(PRESSES):
            if buttons := [one for one in player.controls(verb) if "label" in one]:
                await player.use(luck.choice(buttons))

    async with launched(bench.new_folder()) as bot:
        sizes = [(await bot.read()).resident]
        for _ in range(2):
            await a_few_at_a_time([play] * games)
            sizes.append((await bot.read()).resident)
    each, idle = (sizes[2] - sizes[1]) / games / 1024, sizes[0] / 2**20
    return Figures(f"{games:,} games", f"{each:.1f} KiB each, from {idle:.0f} MiB", bot.longest)


async def drawing(bench: Bench) -> Figures:
    """Every picture of some `normal` chambers, drawn here as the drawing process would."""
    for subject in every_drawing() if bench.sizes.pictures else ():
        render(subject)
    subjects = {}
    with stock.stocking(bench.new_folder()) as services:
        for seed in range(bench.sizes.drawn_games):
            game = engine.start(services.library.deal(Explore("normal"), newcomer()), seed)
            while not game.outcome:
                game = engine.advance(game, right_input(game) or 1)
                if picture := game_screen(game, 0).picture:
                    subjects[picture.name] = picture.subject
    seconds, sizes = [], []
    for subject in subjects.values():
        began = time.process_time()
        sizes.append(len(render(subject)))
        seconds.append(time.process_time() - began)
    result = (
        f"median {statistics.median(seconds) * 1000:.0f} ms, {max(sizes) / 1024:.0f} KiB at most"
    )
    return Figures(f"{len(sizes)} pictures", result, LongestTurn())


SCENARIOS: dict[str, Scenario] = {
    "memory-doors": partial(memory, command="escape", verb=Verb.PICK),
    "memory-chamber": partial(memory, command="explore", verb=Verb.ACT, difficulty="easy"),
    "drawing": drawing,
}
