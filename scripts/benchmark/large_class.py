"""The work that grows with a class, and what it does to a player in another server."""

import asyncio
import os
import shutil
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from escape.content.quizzes.builder import NO_CHAMBER
from escape.services.challenges.classwork import Classwork
from escape.storage.database import FILE_NAME
from escape.storage.retention import CHALLENGE_DAYS

from . import stock
from .bench import Bench, Figures, Scenario, span
from .payloads import SERVERS
from .people import LONGEST_WAIT, ChatUser, card_in
from .players import Guesser, Pupil
from .process import BenchmarkError, RunningBot, launched, until
from .stock import SchoolClass

BETWEEN_PRESSES = 0.1
AFTERMATH = 3.0  # a card is drawn up to two and a half seconds after a change


def _copy_of_class(bench: Bench) -> tuple[Path, SchoolClass]:
    """Everybody is at the last question, so every game is both long and open."""
    if bench.large_class is None:
        sizes, original = bench.sizes, bench.new_folder()
        size = sizes.students, sizes.long_quiz
        school = stock.school_class(
            original, *size, NO_CHAMBER, reached=sizes.long_quiz, played=sizes.played
        )
        bench.large_class = original, school
    original, school = bench.large_class
    folder = shutil.copytree(original, bench.new_folder(), dirs_exist_ok=True)
    with (folder / FILE_NAME).open("r+b") as copy:
        os.fsync(copy)  # or the bot's first checkpoint would wait for all of it
    return folder, school


@asynccontextmanager
async def watched(bot: RunningBot) -> AsyncIterator[ChatUser]:
    """Time a block and its aftermath, while a player in another server keeps pressing."""
    bystander, is_over = Guesser(bot.discord, SERVERS[-1]), False

    async def keep_pressing() -> None:
        while not is_over:
            await bystander.get_ready()
            await bystander.play()
            await asyncio.sleep(BETWEEN_PRESSES)

    await bystander.get_ready()
    bystander.slowest = 0
    await bot.start_timing()
    pressing = asyncio.create_task(keep_pressing())
    try:
        yield bystander
        await bot.settle(AFTERMATH)
    finally:
        is_over = True
        await pressing


def _figures(bench: Bench, bot: RunningBot, bystander: ChatUser, *results: str) -> Figures:
    result = ", ".join([*results, f"another server waits {span(bystander.slowest)}"])
    return Figures(f"{bench.sizes.students} × {bench.sizes.long_quiz}", result, bot.longest)


async def card(bench: Bench) -> Figures:
    """A student answers, which has the card drawn again."""
    folder, school = _copy_of_class(bench)
    first = SchoolClass(school.teacher, dict([*school.games.items()][:1]))
    ((student, moves),) = stock.next_moves(folder, first, 1).items()
    async with launched(folder) as bot:
        pupil = Pupil(bot.discord, student, moves)
        await pupil.get_ready()
        await bot.settle(AFTERMATH)
        async with watched(bot) as bystander:
            await pupil.play()
    return _figures(bench, bot, bystander)


async def _teach(
    bench: Bench, way: Sequence[str], label: str, expected: str, *, deletes: bool = False
) -> Figures:
    """Time a teacher's press on a button, which a command and some other buttons lead to."""
    folder, school = _copy_of_class(bench)
    rows = stock.rows_kept(folder) if deletes else 0
    async with launched(folder) as bot:
        bot.discord.takes_late_answers = True  # or a slow bot would lose the way to the button
        await card_in(bot.discord, school.teacher)
        teacher = ChatUser(bot.discord, school.teacher)
        await teacher.run(way[0])
        for step in way[1:]:
            await teacher.press(step)
        await bot.settle(AFTERMATH)
        async with watched(bot) as bystander:
            sent = await teacher.press(label)
        await teacher.expect(expected)
    results = [f"answered in {span(sent.seconds or LONGEST_WAIT)}"]
    if deletes:
        results.append(_rows_gone(folder, rows))
    return _figures(bench, bot, bystander, *results)


def _rows_gone(folder: Path, before: int) -> str:
    return f"{max(0, 1 - stock.rows_kept(folder) / before):.0%} of rows gone"


async def _start_later(folder: Path, days: int) -> tuple[RunningBot, ChatUser]:
    """The bot acts on what is overdue once it is ready, so the watch begins before."""
    async with launched(folder, f"--days-ahead={days}", "--ready-after=2", wait=False) as bot:
        await until("the bot", lambda: bot.discord.is_connected)
        async with watched(bot) as bystander:
            await bot.wait_until_ready()
    return bot, bystander


async def expiry(bench: Bench) -> Figures:
    """The bot starts a year later."""
    folder, _ = _copy_of_class(bench)
    rows = stock.rows_kept(folder)
    bot, bystander = await _start_later(folder, CHALLENGE_DAYS + 1)
    return _figures(bench, bot, bystander, _rows_gone(folder, rows))


async def due(bench: Bench) -> Figures:
    """Many classes' homework falls due at the same moment."""
    sizes, folder = bench.sizes, bench.new_folder()
    classes, size = sizes.open_challenges, (sizes.usual_class, sizes.short_quiz)
    stock.homework(folder, classes, *size, seconds=60 * 60)
    bot, bystander = await _start_later(folder, 1)
    if left := stock.open_games(folder, Classwork.name):
        raise BenchmarkError(f"{left} games are still open.")
    figures = _figures(bench, bot, bystander, f"{len(bot.discord.boards)} cards drawn")
    return figures._replace(size=f"{classes} of {size[0]} × {size[1]}")


_PANEL = ("challenge list", "1")
SCENARIOS: dict[str, Scenario] = {
    "card": card,
    "panel": partial(_teach, way=_PANEL, label="Refresh", expected="joined"),
    "status": partial(_teach, way=_PANEL, label="Status", expected="Status"),
    "marking": partial(_teach, way=_PANEL, label="Marking", expected="Pick one"),
    "ruling": partial(_teach, way=(*_PANEL, "Marking", "Q"), label="Accept", expected="accepted"),
    "end": partial(_teach, way=("challenge end",), label="Yes", expected="Closed"),
    "delete": partial(
        _teach, way=("challenge delete",), label="Yes", expected="deleted", deletes=True
    ),
    "expiry": expiry,
    "due": due,
}
