"""Records what a release stores and sends, for later releases' tests to open and press.

Run it once, on the commit to be released: `python -m scripts.record_fixtures`.
"""

import asyncio
import json
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from unittest.mock import patch

from cogs.custom_ids import decode
from escape.common.errors import Refusal
from escape.content.stories import shipped
from escape.rules.chambers.state import Act, Deed
from escape.rules.doors.panel import RESTART
from escape.rules.doors.registry import PUZZLES
from escape.rules.games.solver import right_input
from escape.rules.rooms.runs import run_of
from tests.support.released import FIXTURES, replay
from tests.support.transcripts import QUIZ
from tests.support.world import buttons_of, open_world

SEED = 2  # not that of a replay, whose new games would get the ids of these
PICTURES = FIXTURES.parent.parent / "content/quizzes/samples/pictures.xlsx"


class Recorder:
    """Keeps the latest control of each kind, and the solo games that are under way."""

    def __init__(self, world):
        self.world, self.controls, self.games, self.people = world, {}, [], 0
        self.teacher = world.manager("Teacher")

    def newcomer(self):
        self.people += 1
        return self.world.person(f"Player {self.people}")

    def keep(self, person, message=None):
        message = message or person.message
        for part in buttons_of(message):
            if part.get("disabled"):
                continue
            chosen = [option["value"] for option in part.get("options", ())[:1]]
            press = decode(part["custom_id"], chosen)
            self.controls[press.verb, press.value.action, bool(chosen)] = {
                "user": person.id,
                "name": person.member.name,
                "server": self.world.guild.id,
                "manager": person is self.teacher,
                "via": None if message.ephemeral else message.id,
                "button": part["custom_id"],
                "chosen": chosen,
                "typed": None,
            }

    def keep_game(self, person):
        self.keep(person)
        game = person.game
        ids = (part["custom_id"] for part in person.buttons)
        self.games.append(
            {
                "user": person.id,
                "server": self.world.guild.id,
                "button": next(one for one in ids if decode(one).turn),
                "moves": game.moves,
                "solution": game.visits[-1].door.solution() if game.visits else None,
            }
        )

    async def tour(self, person, *labels):
        """Keep a screen, and each that one of its buttons leads to."""
        self.keep(person)
        for label in labels:
            await person.press(label)
            self.keep(person)


async def play_on(person, presses):
    for _ in range(presses):
        await person.enter(right_input(person.game) or 1)


async def doors(r):
    for kind in PUZZLES:
        player, room = r.newcomer(), run_of([(kind, 3)] * 2, "tomb", "hard", slack=4)
        with patch("escape.services.library.shelf.draw_run", return_value=room):
            await player.run("escape", difficulty="hard")
        await player.press("Hint")
        await play_on(player, 1)
        if kind.kind == "jugs":
            await player.enter(RESTART)
        r.keep_game(player)


async def rooms(r):
    for options, presses in (
        ({"difficulty": "easy", "chamber": "manor"}, 9),
        ({"difficulty": "normal", "chamber": "station"}, 16),
        ({"difficulty": "hard", "chamber": "tomb"}, 35),
    ):
        player = r.newcomer()
        await player.run("explore", **options)
        await play_on(player, presses)
        r.keep_game(player)
    for room, presses in (("attic", 12), ("crossing", 3)):
        player = r.newcomer()
        await player.run("escape", room=room)
        await play_on(player, presses)
        r.keep_game(player)
    await r.teacher.run("room add", file=("study.toml", shipped.chamber_starter()))
    await r.tour(r.teacher, "Publish")
    await r.teacher.run("room add", file=(PICTURES.name, PICTURES.read_bytes()))
    r.keep(r.teacher)


async def records(r):
    player = r.newcomer()
    await player.run("escape", room="island")
    await play_on(player, 2)
    await player.run("daily")
    await player.win()
    r.keep(player)
    await player.run("stats")
    await r.tour(player, "Stories")
    for command in ("leaderboard", "settings", "privacy", "help"):
        await player.run(command)
        r.keep(player)


async def crew(r):
    host, guest = r.newcomer(), r.newcomer()
    await host.run("party", mode="crew")
    board = host.message
    await guest.press("Join", board)
    await host.press("Start")
    r.keep(host, board)
    for person in (host, guest):
        await person.open("Search the room", board)
        await person.enter(Act(Deed.LOOK, next(x.thing for x in person.game.latches if x.relay)))
        r.keep(person)


async def lessons(r):
    student, world = r.newcomer(), r.world
    for name, file in (("Week 1", QUIZ), ("Week 2", (PICTURES.name, PICTURES.read_bytes()))):
        await r.teacher.run("challenge create", name=name, file=file)
        await r.tour(r.teacher, "Start")
        await world.settle_boards()
        r.keep(student, world.board())
        await student.open("Play", world.board())
        await play_on(student, 1)
        if name == "Week 1":
            await student.press("Pass")
            await world.wait(41 * 60)
            await student.run("practice")
        r.keep(student)
    await r.tour(r.teacher, "Students")


async def main() -> None:
    """Write a database, the games in it and the buttons sent from it."""
    with tempfile.TemporaryDirectory() as scratch:
        async with open_world(Path(scratch) / "data", seed=SEED) as world:
            recorder, db = Recorder(world), world.services.db
            for play in (records, lessons, crew, rooms, doors):
                await play(recorder)
            database = FIXTURES / f"format-{db.value('PRAGMA user_version')}.db"
            db.run("VACUUM INTO ?", (str(database),))  # which fails rather than replace one
        with closing(sqlite3.connect(database)) as copy:
            copy.execute("PRAGMA journal_mode=DELETE")
        buttons = []
        for number, saved in enumerate(recorder.controls.values()):
            (folder := Path(scratch) / str(number)).mkdir()
            saved["at"] = world.clock.now
            with suppress(Refusal):  # its moment has passed
                answer, changes = await replay(saved, database, folder)
                buttons.append(saved | {"answer": answer, "changes": changes})
    for name, rows in ((database.stem, recorder.games), (f"{database.stem}-buttons", buttons)):
        lines = ",\n ".join(json.dumps(row, ensure_ascii=False) for row in rows)
        (FIXTURES / f"{name}.json").write_text(f"[\n {lines}\n]\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    asyncio.run(main())
