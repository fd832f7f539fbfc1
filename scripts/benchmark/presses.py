"""The CPU of each kind of press, against the floor's in the same run."""

import asyncio
import itertools
import statistics
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from escape.content.quizzes.builder import NO_CHAMBER
from escape.rules.rooms.origins import ANY_SETTING

from . import stock
from .bench import Bench, Figures, Scenario, Sizes
from .payloads import SERVERS, newcomer
from .players import BenchPlayer, FloorPlayer, Guesser, Looker, PartyOfGuessers, Pupil
from .process import BenchmarkError, LongestTurn, RunningBot, launched
from .standin import StandIn

IN_FLIGHT = 8
FAR = 0.9  # of the way through a long quiz
STORY = "island"

Cast = Callable[[StandIn], Sequence[BenchPlayer]]
Casting = Callable[[Path, Sizes], Cast]  # which first stocks the folder with what the cast needs


async def a_few_at_a_time(actions: Iterable[Callable[[], Awaitable[object]]]) -> None:
    queue = iter(actions)

    async def work() -> None:
        for action in queue:
            await action()

    await asyncio.gather(*(work() for _ in range(IN_FLIGHT)))


@dataclass
class PressCosts:
    """What some presses came to."""

    presses: int = 0
    uploads: int = 0
    cpu: float = 0
    wall: float = 0
    longest: LongestTurn = LongestTurn()  # noqa: RUF009 - a tuple


async def _round(bot: RunningBot, players: Sequence[BenchPlayer], costs: PressCosts) -> None:
    """Have each player press once. Starting their games is not counted."""

    async def press(player: BenchPlayer) -> None:
        message = player.message
        before = message.controls
        sent = await player.play()
        has_moved = sent.messages == [message] and message.controls != before
        if not (has_moved or sent.form or (sent.messages and isinstance(player, FloorPlayer))):
            raise BenchmarkError(f"A press made no move: {player.message.text!r}.")
        costs.presses += 1
        costs.uploads += bool(sent.files)

    await a_few_at_a_time(player.get_ready for player in players)
    await asyncio.sleep(0.01)  # for the bot to read the last of the stand-in's replies
    cpu, began = await bot.start_timing(), time.monotonic()
    await a_few_at_a_time(partial(press, player) for player in players)
    costs.wall += time.monotonic() - began
    await asyncio.sleep(0.01)
    costs.cpu += (await bot.read()).cpu - cpu
    costs.longest = LongestTurn(*map(max, costs.longest, bot.longest))


async def compare(
    bench: Bench, casting: Casting, *options: str
) -> list[tuple[PressCosts, PressCosts]]:
    """The bot's costs and the floor's, for each run. They take turns, to be slowed alike."""
    sizes, folder = bench.sizes, bench.new_folder()
    cast = casting(folder, sizes)
    async with (
        launched(bench.new_folder(), "--floor", wait=False) as floor,
        launched(folder, *options) as bot,
    ):
        await floor.wait_until_ready()
        await bot.settle(sizes.settling)
        bot.discord.takes_late_answers = True  # so that a busy machine loses nobody their place
        players = cast(bot.discord)
        floor_players = [FloorPlayer(floor.discord, newcomer()) for _ in players]
        runs = [(PressCosts(), PressCosts()) for _ in range(1 + sizes.runs)]
        for number, (ours, floors) in enumerate(runs):
            for _ in range(_rounds(sizes) if number else 1):
                await _round(bot, players, ours)
                await _round(floor, floor_players, floors)
    return runs[1:]  # the first warms up


def _rounds(sizes: Sizes) -> int:
    return max(1, sizes.presses // sizes.players)


async def _figures(bench: Bench, casting: Casting, size: str, has_chambers: bool) -> Figures:
    runs = await compare(bench, casting, *bench.launch_options(has_chambers=has_chambers))
    ours = [costs for costs, _ in runs]
    cpu = statistics.median(costs.cpu / costs.presses for costs in ours)
    ratio = statistics.median(costs.cpu / floors.cpu for costs, floors in runs)
    rate = statistics.median(costs.presses / costs.wall for costs in ours)
    result = f"{ratio:.2f} × floor, {cpu * 1000:.2f} ms, {rate:,.0f} a second"
    if uploads := sum(costs.uploads for costs in ours):
        result += f", {uploads / sum(costs.presses for costs in ours):.0%} upload"
    longest = LongestTurn(*map(max, LongestTurn(), *(costs.longest for costs in ours)))
    return Figures(size.format(**vars(bench.sizes)), result, longest)


def classic(_: Path, sizes: Sizes) -> Cast:
    return lambda discord: [Guesser(discord) for _ in range(sizes.players)]


def chamber(folder: Path, sizes: Sizes) -> Cast:
    explorers = stock.explorers(folder, sizes.players)
    return lambda discord: [Looker(discord, *explorer) for explorer in explorers.items()]


def party(_: Path, sizes: Sizes) -> Cast:
    return lambda discord: [
        PartyOfGuessers(discord, difficulty="classic") for _ in range(sizes.players)
    ]


def quiz(folder: Path, sizes: Sizes, *, setting: str, is_long: bool = False) -> Cast:
    questions = sizes.long_quiz if is_long else sizes.short_quiz
    reached = int(questions * FAR) if is_long else 0
    school = stock.school_class(
        folder, sizes.players, questions, setting, reached=reached, played=sizes.played
    )
    moves = stock.next_moves(folder, school, 1 + sizes.runs * _rounds(sizes))
    return lambda discord: [Pupil(discord, *student) for student in moves.items()]


def story(folder: Path, sizes: Sizes, *, is_crowded: bool) -> Cast:
    with stock.stocking(folder) as services:
        for number in range(sizes.open_challenges if is_crowded else 0):
            sheet = stock.quiz_file(sizes.short_quiz, first=number * sizes.short_quiz)
            stock.open_challenge(services, newcomer(SERVERS[0], manager=True), sheet, ANY_SETTING)
    return lambda discord: [Guesser(discord, room=STORY) for _ in range(sizes.players)]


def mix(folder: Path, sizes: Sizes) -> Cast:
    castings: list[Casting] = [classic, chamber, party, partial(quiz, setting=ANY_SETTING)]
    share = replace(sizes, players=sizes.players // 4, presses=sizes.presses // 4)
    casts = [casting(folder, share) for casting in castings]
    return lambda discord: [
        *itertools.chain.from_iterable(zip(*(cast(discord) for cast in casts), strict=True))
    ]


_SHORT, _LONG = "{players} × {short_quiz}", "{players} × {long_quiz}"
_CASTINGS: dict[str, tuple[Casting, str]] = {
    "classic": (classic, "{players} games"),
    "chamber": (chamber, "{players} games"),
    "party": (party, "{players} parties"),
    "quiz-chamber": (partial(quiz, setting=ANY_SETTING), _SHORT),
    "quiz-chamber-far": (partial(quiz, setting=ANY_SETTING, is_long=True), _LONG),
    "quiz-plain": (partial(quiz, setting=NO_CHAMBER), _SHORT),
    "quiz-plain-far": (partial(quiz, setting=NO_CHAMBER, is_long=True), _LONG),
    "story": (partial(story, is_crowded=False), "0 challenges"),
    "story-crowded": (partial(story, is_crowded=True), "{open_challenges} challenges"),
    "mix": (mix, "{players} games"),
}
_IN_CHAMBERS = ("chamber", "quiz-chamber", "quiz-chamber-far", "mix")
SCENARIOS: dict[str, Scenario] = {
    name: partial(_figures, casting=casting, size=size, has_chambers=name in _IN_CHAMBERS)
    for name, (casting, size) in _CASTINGS.items()
}
