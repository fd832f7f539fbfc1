"""Plays the real bot in a simulated Discord, and photographs it for the docs."""

import asyncio
import tempfile
from pathlib import Path

from PIL import Image

from escape.content.art.subjects import CloseUp
from escape.rules.games.solver import right_input
from escape.screens.game import game_screen
from escape.screens.phone import height
from tests.support.camera import camera
from tests.support.transcripts import screens_sent
from tests.support.world import open_world

ROOT = Path(__file__).parent.parent
QUIZ = ROOT / "tests/content/quizzes/samples/kahoot.xlsx"
GAP, BACKGROUND = 12, "#313338"
TOLERANCE = 45  # pixels: a row of buttons that wraps, or does not


def side_by_side(folder: Path, name: str) -> None:
    """Join the screenshots whose names start with `name` into one of the docs' images."""
    shots = [Image.open(file) for file in sorted(folder.glob(f"{name}-*.png"))]
    size = sum(s.width for s in shots) + GAP, max(s.height for s in shots) + 2 * GAP
    joined, left = Image.new("RGB", size, BACKGROUND), 0
    for shot in shots:
        joined.paste(shot, (left, GAP))
        left += shot.width
    joined.save(ROOT / f"docs/images/{name}.png", optimize=True)


async def chamber(shoot, folder, player) -> None:
    """A room, a close-up, a lock and the card."""
    await player.run("explore", difficulty="easy", chamber="manor")
    await shoot(folder / "chamber-1.png", player)
    while not player.game.outcome:
        await player.enter(right_input(player.game))
        picture = game_screen(player.game, 0).picture
        number = picture and (
            2 if isinstance(picture.subject, CloseUp) else 3 if picture.folded else 0
        )
        if number and not (path := folder / f"chamber-{number}.png").exists():
            await shoot(path, player)
        await player.world.wait(20)
    await shoot(folder / "chamber-4.png", player)


async def play(shoot, folder, player) -> None:
    """A puzzle under way, and a story."""
    await player.run("escape", difficulty="normal")
    while (door := player.game.visit.door).kind != "pegs" or len(door.state.tries) < 2:
        await player.enter(right_input(player.game))
        if player.game.outcome:
            await player.press("Play again")
    await shoot(folder / "escape-1.png", player)
    await player.win()
    await player.run("escape", room="lighthouse")
    await player.enter(right_input(player.game) or "Player")
    await shoot(folder / "escape-2.png", player)


async def party(shoot, folder, host, guest) -> None:
    """A split party's board, and one player's clues."""
    await host.run("party", mode="split")
    await guest.press("Join", host.message)
    await host.press("Start")
    await shoot(folder / "party-1.png", host)
    await guest.open("My clue", host.message)
    await shoot(folder / "party-2.png", guest)


async def lesson(world, shoot, folder, teacher, student) -> None:
    """A quiz's preview, the teacher's panel and a student's screen."""
    created = await teacher.run(
        "challenge create", name="Week 3", file=(QUIZ.name, QUIZ.read_bytes())
    )
    await shoot(folder / "lesson-1.png", teacher, created.response)
    await shoot(folder / "lesson-2.png", teacher)
    await teacher.press("Start")
    await student.open("Join", world.board())
    while len(student.game.asked) < 2:
        await student.enter(right_input(student.game))
    await shoot(folder / "lesson-3.png", student)


def measuring(shoot, screens):
    """The same camera, which also holds our estimate of a screen's height to its photograph."""

    async def measured(path, person, target=None) -> None:
        await shoot(path, person, target)
        embed = (target or person.message).embeds[0]
        heading = embed.author.name or "", embed.title.replace("\\", "")
        guess = height(next(one for one in screens[::-1] if (one.byline, one.title) == heading))
        with Image.open(path) as shot:
            print(f"{path.stem}: {shot.height} px, estimated at {guess:.0f}")
            assert abs(shot.height - guess) <= TOLERANCE

    return measured


async def main() -> None:
    """Remake every image."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        async with open_world(folder / "data") as world:
            player, friend = world.person("Player"), world.person("Friend")
            teacher = world.manager("Teacher")
            async with camera(world, player, friend, teacher) as plain:
                with screens_sent() as screens:
                    shoot = measuring(plain, screens)
                    await chamber(shoot, folder, player)
                    await play(shoot, folder, player)
                    await party(shoot, folder, player, friend)
                    await lesson(world, shoot, folder, teacher, player)
        for name in ("chamber", "escape", "party", "lesson"):
            side_by_side(folder, name)


if __name__ == "__main__":
    asyncio.run(main())
