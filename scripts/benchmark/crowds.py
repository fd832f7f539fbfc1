"""Many presses at the same moment."""

import asyncio
import io
import sqlite3
import zipfile
from collections.abc import Awaitable, Iterable, Sequence
from contextlib import closing
from functools import partial

from PIL import Image

from escape.rules.rooms.origins import ANY_SETTING
from escape.storage.database import FILE_NAME

from . import stock
from .bench import Bench, Figures, Scenario, span
from .payloads import SERVERS, Interaction, newcomer
from .people import LONGEST_WAIT, AttachedFile, ChatUser, card_in
from .players import Guesser
from .presses import a_few_at_a_time
from .process import BenchmarkError, RunningBot, launched, until
from .standin import DEADLINE

ROOM_WITH_A_PICTURE = """\
format = 2
title = "Shapes"

[scenes.look]
to = "out"

[[scenes.look.questions]]
question = "Which set is this?"
picture = "set.png"
alt = "A black shape with a branching edge."
options = ["Mandelbrot", "Julia", "Cantor"]
answer = "Mandelbrot"

[scenes.out]
ending = "win"
"""


async def _at_once(bot: RunningBot, presses: Iterable[Awaitable[Interaction]]) -> list[Interaction]:
    await bot.start_timing()
    sent = await asyncio.gather(*presses)
    await bot.settle(1)
    return sent


def _lateness(sent: Sequence[Interaction]) -> str:
    times = [one.seconds or LONGEST_WAIT for one in sent]
    late = sum(seconds > DEADLINE for seconds in times)
    return f"{late} miss {DEADLINE:g} s, slowest {span(max(times))}"


def _pictures(sent: Sequence[Interaction]) -> str:
    return f"{sum(bool(one.files) for one in sent)} get the picture"


async def _play(bench: Bench, *, on_a_quiz: bool) -> Figures:
    folder, sizes = bench.new_folder(), bench.sizes
    quiz = stock.quiz_file(sizes.short_quiz) if on_a_quiz else None
    with stock.stocking(folder) as services:
        for server in SERVERS:
            stock.open_challenge(services, newcomer(server, manager=True), quiz, ANY_SETTING)
    async with launched(folder, *bench.launch_options(has_chambers=on_a_quiz)) as bot:
        actors = [newcomer(server) for _ in range(sizes.rush) for server in SERVERS]
        students = [ChatUser(bot.discord, one, await card_in(bot.discord, one)) for one in actors]
        sent = await _at_once(bot, [student.press("Play") for student in students])
        games = [one.messages[-1] for one in sent if one.messages]
        if not all("⏳" in game.text for game in games):
            raise BenchmarkError("A student was answered, but not with a game.")
    result = f"{_lateness(sent)}, every game shown in {span(max(one.shown_in for one in sent))}"
    if on_a_quiz:
        result += f", {_pictures(sent)}"
    return Figures(f"{len(sent):,} students", result, bot.longest)


def _illustrated_room() -> AttachedFile:
    picture, bundle = io.BytesIO(), io.BytesIO()
    shape = Image.effect_mandelbrot((1200, 800), (-2.2, -1.1, 1.1, 1.1), 60)
    grain = Image.effect_noise(shape.size, 20)  # so that it is as large as a photograph
    Image.blend(shape, grain, 0.3).save(picture, "PNG")
    with zipfile.ZipFile(bundle, "w") as archive:
        archive.writestr("shapes.toml", ROOM_WITH_A_PICTURE)
        archive.writestr("set.png", picture.getvalue())
    return AttachedFile("shapes.zip", bundle.getvalue())


async def picture(bench: Bench) -> Figures:
    """Students open a challenge whose first screen is a question with a picture."""
    async with launched(bench.new_folder(), "--pictures") as bot:
        teacher = ChatUser(bot.discord, newcomer(manager=True))
        await teacher.run("challenge create", name="Shapes", file=_illustrated_room())
        await teacher.expect("Controls")
        await teacher.press("Start")
        card = await card_in(bot.discord, teacher.actor)
        await until("the card's Play button", lambda: card.controls[0]["label"] == "Play")
        students = [
            ChatUser(bot.discord, newcomer(), card) for _ in range(bench.sizes.picture_rush)
        ]
        sent = await _at_once(bot, [student.press("Play") for student in students])
    return Figures(f"{len(sent)} students", f"{_lateness(sent)}, {_pictures(sent)}", bot.longest)


async def leaderboard(bench: Bench) -> Figures:
    folder, sizes = bench.new_folder(), bench.sizes
    stock.scores(folder, sizes.scores)
    async with launched(folder) as bot:
        people = [ChatUser(bot.discord, newcomer()) for _ in range(sizes.leaderboard_presses)]
        await a_few_at_a_time(partial(person.run, "leaderboard") for person in people)
        sent = await _at_once(bot, [person.press("All time") for person in people])
        for person, one in zip(people, sent, strict=True):
            if one.messages:
                await person.expect("all time")
    return Figures(f"{len(sent)} over {sizes.scores:,}", _lateness(sent), bot.longest)


async def locked(bench: Bench) -> Figures:
    """Players press while another program holds the database's write lock."""
    folder = bench.new_folder()
    async with launched(folder) as bot:
        players = [Guesser(bot.discord) for _ in range(bench.sizes.locked_presses)]
        await a_few_at_a_time(player.get_ready for player in players)
        with closing(sqlite3.connect(folder / FILE_NAME, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            sent = await _at_once(bot, [player.play() for player in players])
    told = sum(any("busy" in message.text for message in one.messages) for one in sent)
    return Figures(f"{len(sent)} presses", f"{told} told within {DEADLINE:g} s", bot.longest)


SCENARIOS: dict[str, Scenario] = {
    "rush-doors": partial(_play, on_a_quiz=False),
    "rush-chamber": partial(_play, on_a_quiz=True),
    "rush-picture": picture,
    "leaderboard": leaderboard,
    "locked": locked,
}
