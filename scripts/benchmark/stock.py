"""Filling a data folder through the services, before its bot starts."""

import random
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from escape.common.actor import Actor
from escape.common.days import day_of
from escape.content.quizzes.builder import NO_CHAMBER, recipe_for
from escape.content.quizzes.importing import import_quiz
from escape.content.roomfile.room import read_room
from escape.rules.challenges.challenge import Settings
from escape.rules.chambers.state import Deed
from escape.rules.games import engine
from escape.rules.games.record import Result, Score
from escape.rules.games.solver import right_input
from escape.rules.games.state import Game
from escape.rules.rooms.origins import Story, read_origin
from escape.screens.challenges.panel import PanelAction
from escape.screens.controls import Value, Verb, buttons_in
from escape.screens.model import Screen
from escape.services.pipeline.exchange import Edit, Post, Press, Reply
from escape.services.wiring import Services
from escape.storage import results
from escape.storage.database import Database

from .copying import Copier, tables
from .payloads import SERVERS, newcomer
from .players import SoundMove
from .process import BenchmarkError

WRONG_SHARE = 0.2
DAYS_OF_SCORES = 50
BEGUN = 3  # questions


class SchoolClass(NamedTuple):
    """A challenge under way."""

    teacher: Actor
    games: dict[Actor, int]


@contextmanager
def stocking(folder: Path) -> Iterator[Services]:
    with closing(Database(folder)) as db:
        yield Services(db, rng=random.Random(1))


def rows_kept(folder: Path) -> int:
    with closing(Database(folder)) as db:
        return sum(db.value(f"SELECT count(*) FROM {table}") for table in tables(db))


def quiz_file(questions: int, first: int = 0) -> bytes:
    """A sheet of four-option questions. Those with different numbers have nothing in common."""
    rows = ["Question,Correct answer,Wrong answer 1,Wrong answer 2,Wrong answer 3"]
    for number in range(first + 10, first + 10 + questions):
        options = ",".join(f"{number * 7 + slip} seats" for slip in (0, 7, -7, 10))
        rows.append(f"A hall has {number} rows of 7 seats. How many seats has it in all?,{options}")
    return "\n".join(rows).encode()


def _screen(reply: Reply) -> Screen:
    assert isinstance(reply, Edit | Post)
    return reply.screen


def open_challenge(
    services: Services,
    teacher: Actor,
    quiz: bytes | None,
    chamber: str,
    due_at: float | None = None,
) -> int:
    """Create and start a challenge on a quiz or, with none, on `normal` doors."""
    settings = Settings("Week 3", minutes=600, due_at=due_at)
    if quiz is None:
        challenge, _ = services.teacher.create(teacher, settings, read_origin("normal"))
    else:
        source = import_quiz(quiz, recipe_for(settings.name, None, True, chamber)).source
        room = read_room(source.encode()).require_room()
        challenge, _ = services.teacher.create(teacher, settings, Story("quiz"), room)
    services.press(teacher, Press(Verb.TEACH, challenge.id, value=Value(PanelAction.START)))
    return challenge.id


def _play_on(services: Services, student: Actor, game_id: int, questions: int) -> None:
    """Answer so many questions, some wrongly at first: always Q1, so that it can be ruled on."""
    screen, luck = services.referee.show(game_id, student), random.Random(game_id)
    while len((game := services.referee.live.get(game_id).game).asked) < questions:
        move = right_input(game) or 1
        if (asked := game.asking) and not asked.tries:
            is_first = asked.question(game.room) == game.room.questions[0]
            if is_first or luck.random() < WRONG_SHARE:
                move = luck.choice([n for n in range(1, len(asked.order) + 1) if n != move])
        screen = services.referee.press(game_id, screen.turn, move, student)


def school_class(
    folder: Path,
    students: int,
    questions: int,
    chamber: str,
    *,
    reached: int = 0,
    played: int = 0,
    server: int = SERVERS[0],
) -> SchoolClass:
    """A class that has `reached` a question. All join; `played` of them play, and the rest copy."""
    teacher = newcomer(server, manager=True)
    with stocking(folder) as services:
        challenge = open_challenge(services, teacher, quiz_file(questions), chamber)
        games = {
            student: _screen(services.press(student, Press(Verb.ENROL, challenge))).target
            for student in (newcomer(server) for _ in range(students))
        }
        copier, models = Copier(services.db), list(games)[:played]
        fresh = {model: copier.snapshot(games[model]) for model in models}
        for model in models:
            _play_on(services, model, games[model], reached)
        with services.db.transaction():
            for number, student in enumerate(list(games)[played:] if reached else ()):
                model = models[number % played]
                copier.copy(fresh[model], (games[model], games[student]), (model.id, student.id))
    if reached:
        _require_counted(folder, challenge, students)
    return SchoolClass(teacher, games)


def homework(folder: Path, classes: int, students: int, questions: int, seconds: float) -> None:
    """Classes that are all due in so many seconds, with every student a few questions in."""
    with stocking(folder) as services:
        due_at = services.clock() + seconds
        for number in range(classes):
            quiz, teacher = quiz_file(questions, number * questions), newcomer(manager=True)
            challenge = open_challenge(services, teacher, quiz, NO_CHAMBER, due_at)
            for student in (newcomer() for _ in range(students)):
                game = _screen(services.press(student, Press(Verb.ENROL, challenge))).target
                _play_on(services, student, game, BEGUN)


def open_games(folder: Path, mode: str) -> int:
    with closing(Database(folder)) as db:
        query = "SELECT count(*) FROM games WHERE mode = ? AND ended_at IS NULL"
        return int(db.value(query, (mode,)))


def _require_counted(folder: Path, challenge: int, students: int) -> None:
    with stocking(folder) as services:
        book = services.challenges.gradebook(services.challenges.load(challenge), None)
    if (marked := sum(bool(row.progress and row.progress.marks) for row in book.rows)) != students:
        raise BenchmarkError(
            f"Only {marked} of the copied students have marks. Mend copying.py, or use --played "
            f"{students}."
        )


def next_moves(folder: Path, school: SchoolClass, most: int) -> dict[Actor, list[SoundMove]]:
    """Each student's right moves from where they are."""

    def moves_from(game: Game) -> Iterator[SoundMove]:
        for _ in range(most):
            if game.outcome:
                return
            yield (move := right_input(game) or 1)
            game = engine.advance(game, move)

    with stocking(folder) as services:
        live = services.referee.live
        return {who: [*moves_from(live.get(game).game)] for who, game in school.games.items()}


def explorers(folder: Path, players: int) -> dict[Actor, list[Value]]:
    """Players in `normal` chambers, each with the looks that keep the picture that they have."""
    with stocking(folder) as services:
        return {
            actor: _steady_looks(services, actor) for actor in (newcomer() for _ in range(players))
        }


def _steady_looks(services: Services, actor: Actor) -> list[Value]:
    screen = _screen(services.solo.explore(actor, "normal", "any", False))

    def act(value: Value) -> Screen:
        return _screen(services.press(actor, Press(Verb.ACT, screen.target, screen.turn, value)))

    looks = [one.value for one in buttons_in(screen.rows) if one.value.action == Deed.LOOK]
    for look in looks:  # a first look may open something, or take something from it
        screen = act(look)
    by_picture = defaultdict(list)
    for look in looks:
        screen = act(look)
        offered = [one.value for one in buttons_in(screen.rows)]
        if all(other in offered for other in looks):  # and so it is not a lock's own screen
            by_picture[screen.picture and screen.picture.name].append(look)
    steady = max(by_picture.values(), key=len)
    screen = act(steady[0])
    return steady


def scores(folder: Path, rows: int) -> None:
    """A leaderboard with so many days' scores in all, from one real game that is counted again."""
    with stocking(folder) as services, services.db.transaction():
        screen = services.solo.begin(newcomer(), read_origin("easy"))
        record, today = services.referee.live.get(screen.target), day_of(services.clock())
        for row in range(rows):
            player, days_ago = divmod(row, DAYS_OF_SCORES)
            score = Score(f"Player {player}", best=row % 13 + player % 7)
            result = Result(player + 1, record.mode, today - days_ago, score)
            results.add(services.db, replace(record, id=row), result)
