"""A short play of each mode on the real bot, written down as its players see it."""

import re
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from cogs import render
from escape.rules.chambers.state import Act, Deed
from escape.rules.games.solver import right_input
from tests.support.crews import next_move
from tests.support.rules import run_for
from tests.support.world import open_world, text_of

FOLDER = Path(__file__).parent.parent / "transcripts"
QUIZ = (
    "quiz.csv",
    b"Question,Correct Answer,Incorrect Answer 1,Incorrect Answer 2\n"
    b"Which planet is largest?,Jupiter,Mars,Venus\nWhat is 6 x 7?,42,,\n",
)
PLAYS = {}


def play(function):
    PLAYS[function.__name__] = function
    return function


@contextmanager
def screens_sent():
    """Yields a list, which gains each screen that becomes a message."""
    screens, message = [], render.message

    def noted(screen, **options):
        screens.append(screen)
        return message(screen, **options)

    with patch.object(render, "message", noted):
        yield screens


def shown(message):
    lines = ["(private)"] if message.ephemeral else []
    lines += filter(None, text_of(message).splitlines())
    for file in message.attachments:
        is_picture = file.filename.endswith(".webp")
        lines.append(f"🖼️ {file.description}" if is_picture else f"📎 {file.filename}")
    for row in message.components:
        parts = row["components"]
        lines.append(" ".join(f"[{part.get('label') or part['placeholder']}]" for part in parts))
    return "".join(f"    {line}\n" for line in lines)


class Script:
    def __init__(self, world):
        self.world, self.text = world, ""

    def write(self, heading, *messages):
        body = "    ----\n".join(shown(message) for message in messages if message)
        self.text += f"{heading}\n{body}\n"
        run_for(self.world.services, 1)

    def _answer(self, person, deed, result):
        heading = f"{person.member.name} {deed}"
        if result.modal:
            self.write(f"{heading}, and gets the form “{result.modal['title']}”")
            return result
        messages = [result.response, *result.followups]
        self.write(heading, *messages)
        person.message = next((m for m in messages[::-1] if m and m.components), person.message)
        return result

    async def run(self, person, command, /, **options):
        given = (f" {k}:{v[0] if isinstance(v, tuple) else v}" for k, v in options.items())
        result = await person.member.slash(self.world.channel, command, **options)
        self._answer(person, f"runs /{command}{''.join(given)}", result)

    async def press(self, person, label, message=None):
        return self._answer(person, f"presses {label}", await person.press(label, message))

    async def type(self, person, label, text, message=None):
        form = await self.press(person, label, message)
        self._answer(person, f"types {text}", await person.submit(form, text))

    async def finish(self, person):
        while not (game := person.game).outcome:
            await person.enter(right_input(game) or 1)
        self.write(f"{person.member.name} plays soundly to the end", person.message)

    async def board(self):
        await self.world.settle_boards()
        self.write("The board", self.world.board())


@play
async def solo(s, ann, ben, ida):
    await s.run(ann, "escape")
    await s.press(ben, "Give up", ann.message)
    await s.finish(ann)
    await s.run(ann, "escape", difficulty="easy")
    await s.press(ann, "Hint")
    await s.run(ann, "guess", max=100)
    await s.press(ann, "Start afresh")
    await s.type(ann, "Type an answer", "1")
    await s.press(ann, "Give up")
    await s.press(ann, "Yes, give up")
    await s.press(ann, "Debrief")
    await s.press(ann, "Next")


@play
async def explore(s, ann, ben, ida):
    await s.run(ann, "explore", difficulty="classic", chamber="manor")
    while not ann.game.outcome:
        await ann.enter(move := right_input(ann.game))
        said = move if isinstance(move, str) else " ".join([move.deed, *move.names])
        s.write(f"Ann: {said}", ann.message)
    await s.press(ann, "Debrief")
    await s.press(ann, "Next")


@play
async def story(s, ann, ben, ida):
    await s.run(ann, "escape", room="island")
    await s.finish(ann)
    await s.run(ann, "escape", room="nowhere")


@play
async def daily(s, ann, ben, ida):
    await s.run(ann, "daily")
    await s.finish(ann)
    await s.press(ann, "Share")
    await s.run(ann, "stats")
    await s.run(ben, "leaderboard")
    await s.press(ben, "All time")
    await s.run(ann, "privacy")
    await s.press(ann, "Delete my data")
    await s.press(ann, "Yes, delete it all")
    await s.run(ann, "daily")


@play
async def coop(s, ann, ben, ida):
    await s.run(ann, "party", difficulty="classic")
    board = ann.message
    await s.press(ben, "Start", board)
    await s.press(ben, "Join")
    await s.press(ann, "Start")
    await s.press(ann, "Options")
    ben.message = board
    await s.finish(ben)
    await s.press(ben, "Rematch")


@play
async def race(s, ann, ben, ida):
    await s.run(ann, "party", mode="race", difficulty="classic")
    board = ann.message
    await ben.press("Join", board)
    await s.press(ann, "Start")
    await s.press(ben, "My game", board)
    await s.finish(ben)
    await s.board()
    await s.press(ann, "Options")
    await s.press(ann, "End the party")
    await s.press(ann, "Yes, end it")
    await s.board()


@play
async def split(s, ann, ben, ida):
    await s.run(ann, "party", mode="split", difficulty="classic")
    board = ann.message
    await ben.press("Join", board)
    await s.press(ann, "Start")
    await s.press(ann, "My clue", board)
    await s.press(ben, "My clue", board)
    await s.finish(ben)
    await s.board()


@play
async def crew(s, ann, ben, ida):
    await s.run(ann, "party", mode="crew", chamber="tomb")
    board = ann.message
    await s.press(ben, "Join", board)
    await s.press(ann, "Start")
    for person in (ann, ben):
        await s.press(person, "Search the room", board)
    lock_for_two = next(latch.thing for latch in ann.game.latches if latch.relay)
    for person in (ann, ben):
        await person.enter(Act(Deed.LOOK, lock_for_two))
        s.write(f"{person.member.name} looks at a lock for two", person.message)
        await s.board()
    while not (game := ann.game).outcome:
        await ann.enter(next_move(game, 1))
    await s.board()


@play
async def challenge(s, ann, ben, ida):
    await s.run(ida, "challenge create", name="Week 3", file=QUIZ, roster="student number")
    await s.board()
    await s.type(ann, "Join", "S1", s.world.board())
    await s.press(ida, "Start")
    await s.type(ben, "Join", "S2", s.world.board())
    await s.press(ben, next(label for label in ben.labels if "🔍" in label))
    await s.press(ben, "Pass")
    await s.finish(ben)
    await s.press(ben, "Debrief")
    await s.press(ida, "Status")
    await s.run(ida, "challenge end")
    await s.press(ida, "Yes, end it")
    await s.press(ida, "Marking")
    await s.press(ida, "Q1")
    await s.run(ida, "challenge report")
    await s.board()


@play
async def practice(s, ann, ben, ida):
    await ida.run("challenge create", name="Week 3", file=QUIZ)
    await ida.press("Start")
    await s.world.settle_boards()
    await ann.press("Play", s.world.board())
    await s.run(ann, "practice")
    await s.world.wait(41 * 60)
    await s.run(ann, "practice")
    await s.press(ann, "Show the answer")
    await s.press(ann, "Next")
    await s.finish(ann)
    await s.press(ann, "Next lesson")


@play
async def rooms(s, ann, ben, ida):
    await s.run(ida, "help")
    await s.run(ida, "room add", file=QUIZ)
    await s.press(ida, "Publish")
    await s.press(ida, "Download")
    await s.run(ida, "room list")
    await s.press(ida, "Delete")
    await s.press(ida, "Yes, delete it")


async def record(name, folder):
    """A play's transcript, on a new database in `folder`."""
    async with open_world(folder) as world:
        script = Script(world)
        await PLAYS[name](script, world.person("Ann"), world.person("Ben"), world.manager("Ida"))
    return re.sub(r" +\n", "\n", script.text).rstrip() + "\n"
