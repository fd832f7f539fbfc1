"""One of every kind of screen, from games that are played in a throwaway database."""

import io
import random
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from zipfile import ZipFile

from PIL import Image, ImageDraw

from escape.common.actor import Actor
from escape.content.quizzes.builder import NO_CHAMBER, recipe_for
from escape.rules.challenges.challenge import Settings
from escape.rules.chambers.state import Act
from escape.rules.doors.panel import Touch
from escape.rules.games.solver import right_input
from escape.screens.challenges.panel import PanelAction
from escape.screens.chambers.controls import value_of
from escape.screens.controls import Select, Value, Verb, buttons_in
from escape.screens.door import touch_value
from escape.screens.library.rooms import RoomAction
from escape.screens.model import Screen
from escape.screens.parties.lobby import PartyAction
from escape.screens.privacy import Operator
from escape.services.pipeline.exchange import Edit, Later, Post, Press, Reply, Upload
from escape.services.wiring import Services
from escape.storage.database import Database

# By name: a message's first screen, and those that it is edited to.
Samples = dict[str, Sequence[Screen]]

_FLOWCHART = Press(Verb.ROOM, value=Value(RoomAction.FLOWCHART, name="island"))
PATIENCE = 60.0  # for a picture, since no player is waiting


@contextmanager
def stand_in_services(operator: Operator) -> Iterator[Services]:
    """The real services, over a database that is deleted afterwards."""
    with (
        tempfile.TemporaryDirectory(prefix="escape-check-") as folder,
        closing(Database(Path(folder))) as db,
    ):
        # Seeded, so that a refusal in one host's report can be had again.
        services = Services(db, rng=random.Random(1), operator=operator)
        services.painter.patience = PATIENCE
        yield services


def _person(number: int) -> Actor:
    return Actor(number, f"Player {number}", server=1, channel=1, manager=True, moderator=True)


def _screen(reply: Reply) -> Screen:
    assert isinstance(reply, Post | Edit)
    return reply.screen


async def _screens(reply: Reply) -> list[Screen]:
    assert isinstance(reply, Later)
    return [post.screen async for post in reply.posts]


def _sound_press(services: Services, screen: Screen) -> Press | None:
    record = services.referee.live.get(screen.target)
    if record is None or record.game.outcome:
        return None
    move = right_input(record.game) or 1
    if isinstance(move, Act):
        return Press(Verb.ACT, screen.target, screen.turn, value_of(move))
    if isinstance(move, Touch):
        return Press(Verb.TOUCH, screen.target, screen.turn, touch_value(move))
    if isinstance(move, str):
        return Press(Verb.TYPE, screen.target, screen.turn, typed=move)
    options = [button for button in buttons_in(screen.rows) if button.verb is Verb.PICK]
    return Press(Verb.PICK, screen.target, screen.turn, options[move - 1].value)


def _play(services: Services, player: Actor, screen: Screen) -> list[Screen]:
    """Play a game to its end. Keep the first screen of each shape, and the last."""
    shapes: dict[object, Screen] = {}
    while press := _sound_press(services, screen):
        picture = screen.picture and (type(screen.picture.subject), screen.picture.folded)
        has_select = any(isinstance(row, Select) for row in screen.rows)
        shapes.setdefault((picture, has_select), screen)
        screen = _screen(services.press(player, press))
    return [*shapes.values(), screen]


def _party(services: Services, mode: str, host: Actor, guest: Actor) -> list[Screen]:
    lobby = _screen(services.lobby.command(host, mode, None, None, None))
    assert lobby.board
    for actor, action in ((guest, PartyAction.JOIN), (host, PartyAction.START)):
        services.press(actor, Press(Verb.PARTY, lobby.board, value=Value(action)))
    return [lobby, services.lobby.board(lobby.board)]


def _quiz_file() -> Upload:
    triangle, picture, bundle = Image.new("RGB", (400, 300), "white"), io.BytesIO(), io.BytesIO()
    ImageDraw.Draw(triangle).polygon([(40, 270), (360, 270), (40, 30)], "lightblue", "black")
    triangle.save(picture, "PNG")
    with ZipFile(bundle, "w") as archive:
        archive.writestr("triangle.png", picture.getvalue())
        archive.writestr(
            "quiz.csv",
            "Question,Image,Correct Answer,Incorrect Answer 1,Incorrect Answer 2\n"
            r"What is its longest side: \(\sqrt{\frac{6^2 + 8^2}{4}}\)?,triangle.png,5,7,10"
            "\nWhat is 6 × 7?,,42,,\n",
        )

    async def read() -> bytes:
        return bundle.getvalue()

    return Upload("quiz.zip", len(bundle.getvalue()), read)


async def _lesson(services: Services, teacher: Actor, student: Actor) -> Samples:
    teaching, recipe = services.teaching, recipe_for("Sample", None, False, NO_CHAMBER)
    preview, panel = await _screens(
        teaching.importer.take(
            teacher,
            _quiz_file(),
            recipe,
            wanted="sample",
            replacing=False,
            lesson=Settings("Sample"),
        )
    )
    classwork = services.referee.modes["challenge"]
    card = classwork.board(panel.target)
    under_way = _screen(teaching.steer(teacher, None, PanelAction.START))
    first = services.enrolment.join(panel.target, student, None)
    assert isinstance(first, Screen)
    return {
        "a quiz's preview": [preview],
        "a teacher's panel": [panel, under_way],
        "questions, with a picture and maths": _play(services, student, first),
        "a challenge's card": [card, classwork.board(panel.target)],
        "a report, with its files": await _screens(teaching.report(teacher, None)),
    }


async def rehearse(services: Services) -> Samples:
    """Play each kind of game, and return its screens."""
    one, two, solo = _person(1), _person(2), services.solo
    samples: Samples = {
        "help": [_screen(services.home.command(one))],
        "a chamber": _play(services, one, _screen(solo.explore(one, "easy", "manor", False))),
        "puzzle doors": _play(services, one, _screen(solo.escape(one, "easy", None, False))),
        "a story": _play(services, two, _screen(solo.escape(two, None, "island", False))),
        "a leaderboard": [_screen(services.standings.leaderboard(one))],
        "a race's board": _party(services, "race", _person(3), _person(4)),
        "a crew's board": _party(services, "crew", _person(5), _person(6)),
    }
    samples |= await _lesson(services, one, two)
    return samples | {
        "a room's card and flowchart": [
            *await _screens(services.authoring.show(one, "island")),
            *await _screens(services.press(one, _FLOWCHART)),
        ],
        "privacy, and a data export": [
            _screen(services.privacy.command(one)),
            services.privacy.export(one.id),
        ],
    }
