import json
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from cogs.custom_ids import decode
from escape import ComboDoor
from escape.common.actor import Actor
from escape.common.days import DAY
from escape.common.errors import Refusal, StorageError
from escape.content.reports.tables import gradebook_rows
from escape.content.roomfile.room import read_room
from escape.rules.challenges.challenge import Challenge, Settings
from escape.rules.doors.registry import PUZZLES
from escape.rules.games.state import Game, Outcome
from escape.rules.rooms.origins import read_origin
from escape.services.challenges.choosing import choose
from escape.services.records.standings import Standings
from escape.services.wiring import Services
from escape.storage import codec
from escape.storage.database import Database
from escape.storage.retention import BATCH, GAME_DAYS, SERVER_DAYS
from tests.support.classes import TEACHER
from tests.support.rules import (
    ANN,
    BEN,
    after,
    everywhere,
    game_at,
    game_of,
    press,
    way_to_win,
    win,
    words,
)

FIXTURES = Path(__file__).parent / "fixtures"
ENDLESS_PLAY = """
import os, sys
from pathlib import Path
from escape.common.actor import Actor
from escape.rules.rooms.origins import read_origin
from escape.services.wiring import Services
from escape.storage.database import Database

services, actor = Services(Database(Path(sys.argv[1]))), Actor(int(sys.argv[2]), "Ann")
screen = services.solo.begin(actor, read_origin("guess 1000000"))
wrong = "1" if services.referee.live.get(screen.target).game.visit.door.state.secret > 1 else "2"
for _ in range(5000):
    os.write(1, f"{screen.target} {screen.turn} {wrong}\\n".encode())
    screen = services.referee.press(screen.target, screen.turn, wrong, actor)
"""


def test_kill_9_keeps_every_acknowledged_move_exactly_once(tmp_path):
    rng = random.Random(1)
    for user in range(1, 5):
        command = [sys.executable, "-c", ENDLESS_PLAY, tmp_path, str(user)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            lines = [process.stdout.readline()]
            time.sleep(rng.uniform(0, 0.1))
            process.kill()
            lines += process.stdout.readlines()
        game_id, stamp, wrong = lines[-1].split()
        with closing(Database(tmp_path)) as db:
            referee = Services(db).referee
            # The press that was in flight is made again: it counts once, saved before or not.
            referee.press(int(game_id), stamp, wrong, Actor(user, "Ann"))
            assert referee.live.get(int(game_id)).game.moves == len(lines)
            assert len(referee.store.moves(int(game_id))) == len(lines)


@pytest.mark.parametrize("name", sorted(file.stem for file in FIXTURES.glob("*.db")))
def test_a_database_of_an_earlier_format_opens_whole(tmp_path, clock, name):
    shutil.copy(FIXTURES / f"{name}.db", tmp_path / "escape.db")
    with closing(Database(tmp_path)) as db:
        services = Services(db, clock)
        for saved in json.loads((FIXTURES / f"{name}.json").read_text()):
            actor, button = (
                Actor(saved["user"], "Ann", saved.get("server", 7)),
                decode(saved["button"]),
            )
            screen = services.referee.show(button.target, actor)
            game = game_of(services, screen)
            assert (screen.turn, game.moves) == (button.turn, saved["moves"])
            assert (game.visits[-1].door.solution() if game.visits else None) == saved["solution"]
            for move in way_to_win(game):
                screen = press(services, screen, move, actor)
            assert game_of(services, screen).outcome is Outcome.WON


@pytest.mark.parametrize(("name", "file_format"), [("format-6-buttons", 1), ("format-16", 2)])
def test_the_room_files_of_a_release_still_read_as_their_rooms(tmp_path, clock, name, file_format):
    shutil.copy(FIXTURES / f"{name}.db", tmp_path / "escape.db")
    with closing(Database(tmp_path)) as db:
        rooms = Services(db, clock).referee.rooms
        uploads = db.run("SELECT source, picture_names, room FROM uploads")
        assert any(f"format = {file_format}" in source for source, *_ in uploads)
        for source, pictures, room in uploads:
            read = read_room(source.encode(), json.loads(pictures)).require_room()
            saved = rooms.load(room)
            assert (list(read.scenes), read.questions) == (list(saved.scenes), saved.questions)


def test_uploads_results_and_rulings_come_through_from_format_6(tmp_path, clock):
    shutil.copy(FIXTURES / "format-6.db", tmp_path / "escape.db")
    with closing(Database(tmp_path)) as db:
        services = Services(db, clock)
        assert services.library.room(services.library.find(TEACHER, "kahoot")).title == "Quiz"
        assert "15 ⭐" in words(Standings(db, clock).page(TEACHER, "all", 0))
        book = services.challenges.gradebook(
            choose(services.teacher.visible(TEACHER), TEACHER, "Week 3")
        )
        assert (book.scheme.possible, len(book.challenge.accepted)) == (30, 1)
        assert [(row.student.roster, row.points) for row in book.rows] == [("S1", 20), ("S2", 20)]
        before = list(gradebook_rows(book))
        assert (services.do_chores(), services.do_chores()) == (True, False)
        assert list(gradebook_rows(services.challenges.gradebook(book.challenge, None))) == before
        assert [row.points for row in services.challenges.gradebook(book.challenge).rows] == [
            20,
            20,
        ]


def test_an_older_saved_game_goes_through_each_upgrade(monkeypatch):
    game = after(game_at(ComboDoor, 7), 3)
    version, saved = codec.dump(game)
    upgrades = [*codec.UPGRADES[Game], lambda fields: fields | {"moves": fields["moves"] * 10}]
    monkeypatch.setitem(codec.UPGRADES, Game, upgrades)
    upgraded = codec.load_game(version, saved, game.room)
    assert (upgraded.moves, codec.dump(upgraded)[0]) == (10, version + 1)
    assert codec.load_game(*codec.dump(upgraded), game.room).moves == 10


@pytest.mark.parametrize(
    "harm",
    [
        *("state = x'00ff'", "state = '[]'", "state = '{}'", "state = 5", "version = 99"),
        "state = replace(state, '\"guess\"', '\"trapdoor\"')",
        'state = replace(state, \'"scene":"1"\', \'"scene":"9"\')',
    ],
)
def test_an_unreadable_game_harms_no_other_and_frees_its_player(services, db, clock, harm):
    anns, bens = (
        services.solo.begin(ANN, read_origin("guess 10")),
        services.solo.begin(BEN, read_origin("guess 10")),
    )
    db.run(f"UPDATE games SET {harm} WHERE owner = ?", (ANN.id,))
    restarted = Services(db, clock)
    with pytest.raises(Refusal, match=r"damaged.*/escape"):
        press(restarted, anns, 1)
    assert "You escaped" in words(win(restarted, bens, BEN))
    assert "Door 1 of 3" in restarted.solo.begin(ANN, read_origin("classic")).title


def test_a_failed_fresh_start_keeps_the_old_game(services, monkeypatch):
    screen = services.solo.begin(ANN, read_origin("classic"))
    monkeypatch.setattr(services.referee.store, "add", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        services.solo.start_afresh(screen.target, ANN, read_origin("classic"))
    assert services.referee.show(screen.target, ANN) == screen
    assert services.referee.store.open_solo(ANN.id) == screen.target


def count(db, table):
    return db.value(f"SELECT count(*) FROM {table}")


def test_expired_games_go_in_batches_with_their_moves_and_rooms(services, db, clock):
    for user in range(BATCH + 1):
        actor = Actor(user, "Ann")
        press(services, services.solo.begin(actor, read_origin("classic")), 1, actor)
    clock.now += GAME_DAYS * DAY
    assert not services.tidy()
    clock.now += 1
    assert (services.tidy(), count(db, "games")) == (True, 1)
    assert (services.tidy(), services.tidy()) == (True, False)
    assert [count(db, table) for table in ("games", "moves", "rooms")] == [0, 0, 0]


@pytest.mark.parametrize(("invited_back", "games_left"), [(False, 0), (True, 1)])
def test_a_removed_server_expires_unless_it_invites_the_bot_back(
    services, db, clock, invited_back, games_left
):
    screen = services.solo.begin(ANN, read_origin("guess 1000"))
    services.note_servers([])
    clock.now += (SERVER_DAYS - 1) * DAY
    press(services, screen, "1")
    services.note_servers([ANN.server] * invited_back)
    clock.now += 2 * DAY
    while services.tidy():
        pass
    assert count(db, "games") == count(db, "servers") == games_left


def test_a_challenge_keeps_its_settings_when_a_default_changes(tmp_path, clock):
    shutil.copy(FIXTURES / "format-6.db", tmp_path / "escape.db")
    with closing(Database(tmp_path)) as db:
        (old,) = db.run("SELECT version, state FROM challenges")
        assert "minutes" not in json.loads(old[1])["settings"]
        upgraded = codec.UPGRADES[Challenge][0](json.loads(old[1]))["settings"]
        assert (upgraded["minutes"], upgraded["hints"]) == (40, 2)
        saved = json.loads(codec.dump(codec.load(Challenge, *old))[1])
        assert tuple(saved["settings"]) == Settings.__struct_fields__


@pytest.mark.parametrize("upgraded", [False, True])
def test_a_release_with_other_doors_does_not_change_todays_daily(
    tmp_path, clock, monkeypatch, upgraded
):
    if upgraded:
        shutil.copy(FIXTURES / "format-6-buttons.db", tmp_path / "escape.db")
    with closing(Database(tmp_path)) as db:
        if not upgraded:
            Services(db, clock).daily.begin(ANN)
        room = db.value("SELECT room FROM games WHERE mode = 'daily'")
        monkeypatch.setattr("escape.rules.rooms.runs.PUZZLES", PUZZLES[::-1])
        services = Services(db, clock)
        assert game_of(services, services.daily.begin(BEN)).room.id == room


def test_a_damaged_party_does_not_stop_the_migration(tmp_path, clock):
    shutil.copy(FIXTURES / "format-6-buttons.db", tmp_path / "escape.db")
    with closing(sqlite3.connect(tmp_path / "escape.db")) as old, old:
        old.execute("UPDATE parties SET state = x'7b00ff' WHERE instr(state, CAST('race' AS BLOB))")
    with closing(Database(tmp_path)) as db:
        assert set(db.column("SELECT kind FROM boards")) == {"coop", "split", "challenge"}


def test_a_failing_disk_is_no_refusal():
    assert not issubclass(StorageError, Refusal)


def test_an_upgrade_leaves_its_own_days_daily_alone(tmp_path, clock):
    shutil.copy(FIXTURES / "format-6-buttons.db", tmp_path / "escape.db")
    clock.now += 9 * DAY
    for is_chamber in (False, True):
        with closing(Database(tmp_path)) as db:
            services = Services(db, clock)
            game = services.referee.live.get(services.daily.begin(ANN).target).game
        assert bool(game.room.chambers) == is_chamber
        clock.now += DAY / 2


def test_the_upgrade_itself_costs_a_race_no_time(tmp_path, clock):
    shutil.copy(FIXTURES / "format-6-buttons.db", tmp_path / "escape.db")
    clock.now += DAY
    with closing(Database(tmp_path)) as db:
        Services(db, clock).tick(everywhere)
        assert db.run("SELECT ended_at FROM games WHERE mode = 'race'") == [(None,)]
