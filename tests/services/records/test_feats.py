"""Endings found, personal bests, and what a loop may not add to them."""

import json
import random
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from escape.common.errors import Refusal
from escape.rules.games import engine
from escape.rules.games.marks import solved
from escape.rules.games.state import Call, Terms
from escape.rules.rooms.model import Ending
from escape.rules.rooms.origins import Story, read_origin
from escape.screens.controls import Select, Verb
from escape.screens.debrief import debrief_pages
from escape.screens.game import game_screen
from escape.services.pipeline.exchange import Press
from escape.services.wiring import Services
from escape.storage import feats
from escape.storage.database import Database
from tests.support.classes import Lesson
from tests.support.crews import open_party, player
from tests.support.rules import (
    ANN,
    BEN,
    after,
    best_input,
    game_of,
    labels,
    person,
    pick,
    press,
    room_from,
    shelve,
    tap,
    win,
    words,
)

AUTHOR = person(300, "Ada")
CAVE = """
    [scenes.fork]
    choices = [
      { label = "Quiz", to = "quiz" },
      { label = "Door", to = "door" },
      { label = "Out", to = "out" },
      { label = "Pit", to = "pit" },
    ]
    [scenes.quiz]
    question = "Two and two?"
    answer = 4
    hint = "It is even."
    to = "fork"
    [scenes.door]
    door = "basic"
    to = "fork"
    [scenes.out]
    title = "Daylight"
    ending = "win"
    [scenes.pit]
    title = "The pit"
    ending = "lose"
"""
ROOM = room_from(CAVE)


def publish(services, room=ROOM, name="cave"):
    shelve(services.library, AUTHOR, name, room)
    services.library.publish(AUTHOR, name)


def choose(services, screen, *choices, actor=ANN):
    """Take these choices or calls, answering rightly whatever lies between them."""
    for choice in choices:
        while isinstance(choice, str) and (move := best_input(game_of(services, screen))):
            screen = press(services, screen, move, actor)
        if isinstance(choice, str):
            choice = engine.options(game_of(services, screen)).index(choice) + 1
        screen = press(services, screen, choice, actor)
    return screen


def play(services, *choices, name="cave", actor=ANN):
    return choose(services, services.solo.begin(actor, Story(name)), *choices, actor=actor)


def tab(services, label, actor=ANN):
    return tap(services, services.stats.command(actor).screen, label, actor)


def open_endings(services, listing, actor=ANN):
    (select,) = (row for row in listing.rows if isinstance(row, Select))
    return services.press(actor, Press(Verb.STATS, 0, "", select.options[0].value)).screen


def tidy(services):
    while services.tidy():
        pass


def test_an_ending_is_numbered_among_those_that_can_be_reached():
    orphaned = replace(ROOM, scenes=ROOM.scenes | {"nowhere": Ending(won=True)})
    lost = pick(engine.start(orphaned, 1), "Pit")
    assert "Game over · Ending 2 of 2" in words(game_screen(lost, 0))


@pytest.mark.parametrize(
    "game",
    [
        pick(engine.start(room_from(CAVE.replace('to = "pit"', 'to = "out"')), 1), "Out"),
        after(engine.start(ROOM, 1), Call.GIVE_UP),
        pick(engine.start(ROOM, 1, Terms(forgiving=True)), "Out"),
        after(pick(engine.start(ROOM, 1, Terms(pass_mark=60)), "Quiz"), Call.PASS, 3),
    ],
    ids=["only ending", "gave up", "challenge", "below the pass mark"],
)
def test_no_ending_is_numbered(game):
    assert game.outcome
    assert "Ending" not in words(game_screen(game, 0))


def test_endings_are_collected_and_the_unfound_are_not_named(services):
    publish(services)
    first = play(services, "Pit")
    assert "new to you.\nYou have found 1 of 2 endings." in words(first)
    assert "here before.\nYou have found 1 of 2 endings." in words(play(services, "Pit"))
    assert services.referee.show(first.target, ANN) == first
    listed = words(open_endings(services, tab(services, "Stories")))
    assert "1 · ❔ Not found yet\n2 · 🛑 The pit" in listed
    assert "new to you.\nYou have found 1 of 2" in words(play(services, "Out", actor=BEN))
    assert "new to you.\nYou have found all 2 endings!" in words(play(services, "Out"))
    assert "star" not in words(services.stats.command(ANN).screen) + words(tab(services, "Stories"))


def test_a_loop_earns_nothing_anywhere(services, db):
    publish(services)
    again = play(services, "Quiz", Call.HINT, "Door", "Quiz")
    assert ("this question" in again.footer, labels(again, Verb.HINT)[0][-6:]) == (False, "(free)")
    end = choose(services, again, "Door", "Quiz", "Out")
    game = game_of(services, end)
    for screen in (end, services.stats.command(ANN).screen, tab(services, "Stories")):
        assert "5 of 6 stars" in words(screen)
    assert (solved(game), debrief_pages(game)) == (2, 2)
    assert db.run("SELECT doors, stars FROM door_totals") == [(1, 3)]


def test_a_storys_best_is_its_best_win(services):
    publish(services)
    assert "personal best" not in words(play(services, "Quiz", Call.HINT, "Out"))
    assert "personal best: 3 stars" in words(play(services, "Quiz", "Out"))
    assert "personal best" not in words(play(services, "Quiz", "Door", "Pit"))
    assert "personal best" not in words(play(services, "Out"))
    assert "All 2 endings · Best: 3 of 3 stars" in words(tab(services, "Stories"))


def test_most_stars_and_quickest_escape_are_kept_apart(services, clock):
    def escape(seconds, *moves):
        screen = choose(services, services.solo.begin(ANN, read_origin("classic")), *moves)
        clock.now += seconds
        return words(win(services, screen))

    assert "personal best" not in escape(90, Call.HINT)
    assert "personal best: 9 stars" in escape(200)
    assert "quickest yet" in escape(30, Call.HINT)
    assert "personal best" not in escape(30)
    win(services, services.solo.begin(ANN, read_origin("guess 10")))
    win(services, services.daily.begin(ANN))
    lines = words(tab(services, "Bests")).splitlines()
    assert [line for line in lines if " of " in line] == [
        "Normal: 15 of 15 stars · 0 s",
        "Classic: 9 of 9 stars · 30 s",
    ]


@pytest.mark.parametrize(
    ("old", "new", "summary"),
    [
        ("Two and two?", "2 + 2?", "All 2 endings · Best: 3 of 3 stars"),
        ("pit", "well", "1 of 2 endings · Best: 3 of 3 stars"),
        ('door = "basic"', "", "All 2 endings\n"),
    ],
)
def test_a_record_follows_a_new_version(services, old, new, summary):
    publish(services)
    play(services, "Pit")
    play(services, "Quiz", "Out")
    publish(services, room_from(CAVE.replace(old, new)))
    assert summary in words(tab(services, "Stories"))


def test_a_record_hides_with_a_draft_and_goes_with_its_room(services, db, monkeypatch):
    publish(services)
    for actor in (ANN, BEN, AUTHOR):
        play(services, "Pit", actor=actor)
    listing, under_way = tab(services, "Stories"), play(services, "Quiz")
    services.library.publish(AUTHOR, "cave", published=False)
    assert "not finished a story" in words(tab(services, "Stories"))
    playtest = services.solo.begin(AUTHOR, Story("cave", draft=True))
    assert "found" not in words(choose(services, playtest, "Out", actor=AUTHOR))
    services.library.delete(AUTHOR, "cave")
    publish(services, replace(ROOM, title="Another"))
    assert "found" not in words(choose(services, under_way, "Out"))
    with pytest.raises(Refusal, match="no longer on offer"):
        open_endings(services, listing)
    monkeypatch.setattr(feats, "BATCH", 2)
    tidy(services)
    assert db.run("SELECT * FROM story_records") + db.run("SELECT * FROM stories") == []


def test_many_stories_come_in_pages_with_the_latest_first(services, clock):
    for number in range(7):
        publish(services, replace(ROOM, title=f"Cave {number}"), f"cave-{number}")
        play(services, "Out", name=f"cave-{number}")
        clock.now += 1
    first = tab(services, "Stories")
    last = tap(services, first, "Next")
    titles = [[block.plain[:6] for block in page.blocks] for page in (first, last)]
    assert titles == [[f"Cave {n}" for n in (6, 5, 4, 3, 2)], ["Cave 1", "Cave 0"]]
    assert [button.enabled for button in last.rows[-1]] == [True, False]


def test_a_race_finds_endings_sets_no_best_and_shuts_the_list_while_it_lasts(services):
    publish(services)
    racer, party = player(0), open_party(services, "race", 2, room="cave")
    services.lobby.start(party, racer)
    choose(services, services.lobby.own_screen(party, racer), "Quiz", "Out", actor=racer)
    listing = tab(services, "Stories", racer)
    assert listing.blocks[0].plain == "Test\n1 of 2 endings"
    with pytest.raises(Refusal, match="in a race"):
        open_endings(services, listing, racer)


def test_a_challenge_leaves_no_ending_and_no_best(services):
    lesson = Lesson(services, origin=Story("island"))
    lesson.follow("Start")
    assert game_of(services, win(services, lesson.play(ANN))).ending
    assert "not finished a story" in words(tab(services, "Stories"))


def test_a_game_in_an_earlier_version_counts_towards_the_new_one(services):
    publish(services)
    under_way = play(services, "Quiz")
    longer = CAVE.replace('to = "fork"', 'to = "more"', 1) + '[scenes.more]\nending = "win"'
    publish(services, room_from(longer))
    end = words(choose(services, under_way, "Out"))
    assert ("Ending 1 of 2" in end, "you have 1 of its 3 now" in end) == (True, True)


def test_a_race_with_nothing_to_solve_shows_no_noughts(services):
    party = open_party(services, "race", 2, room="island")
    services.lobby.start(party, player(0))
    screens = [services.lobby.own_screen(party, player(number)) for number in range(2)]
    win(services, screens[0], player(0))
    rows = services.lobby.board(party).blocks[0].plain.splitlines()
    assert [row.partition(" · ")[2] for row in rows] == ["escaped · 0 s", "on the way"]


def test_feats_are_exported_and_forgotten(services):
    def exported():
        data = json.loads(services.privacy.export(ANN.id).files[0].data)
        return data["stories"], data["bests"]

    publish(services)
    play(services, "Quiz", "Out")
    win(services, services.solo.begin(ANN, read_origin("classic")))
    (story,), (best,) = exported()
    assert (story["room"], story["endings_found"], story["best_stars"]) == ("cave", ["out"], 3)
    assert (best["kind"], best["difficulty"], best["stars"]) == ("doors", "classic", 9)
    services.privacy.delete(ANN.id)
    assert exported() == ([], [])


def test_games_from_before_feats_are_read_for_them_and_lose_their_loops(tmp_path, clock):
    with closing(Database(tmp_path)) as db:
        services = Services(db, clock, random.Random(1))
        publish(services)
        looped = play(services, "Door", "Door", "Out").target
        damaged = play(services, "Pit").target
        win(services, services.solo.begin(ANN, read_origin("classic")))
    with closing(sqlite3.connect(tmp_path / "escape.db")) as old:
        old.executescript(f"""
            DROP TABLE bests; DROP TABLE story_records; DROP TABLE stories; DROP TABLE old_results;
            PRAGMA user_version = 15;
            UPDATE games SET state = 'torn' WHERE id = {damaged};
            DELETE FROM results WHERE game = {looped};
            INSERT INTO results VALUES
                ({ANN.id}, {looped}, 'solo', 1, 1, 6, 6), ({ANN.id}, 1, 'daily', 1, 1, 14, 15);
            DELETE FROM door_totals; INSERT INTO door_totals VALUES ({ANN.id}, 'basic', 2, 6);""")
    with closing(Database(tmp_path)) as db:
        services = Services(db, clock)
        tidy(services)
        assert "4 games, 3 wins (75%)\n⭐ 26 of 27" in words(services.stats.command(ANN).screen)
        assert db.run("SELECT doors, stars FROM door_totals") == [(1, 3)]
        assert "1 of 2 endings · Best: 3 of 3 stars" in words(tab(services, "Stories"))
        bests = words(tab(services, "Bests"))
        assert ("Normal: 14 of 15 stars\n" in bests, "Classic: 9 of 9" in bests) == (True, True)
