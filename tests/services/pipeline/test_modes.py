"""What every mode must do. A new one is held to this by being listed in `BEGIN`."""

import json
from contextlib import suppress

import pytest
from msgspec.structs import replace

from escape.common.errors import Refusal
from escape.rules.events import Phase
from escape.rules.games.state import Call, Outcome
from escape.screens.controls import Value, Verb
from escape.services.pipeline.boards import MERGE_SECONDS
from escape.services.pipeline.exchange import Press
from escape.services.pipeline.mode import Use
from escape.services.wiring import Services
from tests.support.classes import TEACHER, Lesson, quiz
from tests.support.modes import BEGIN, KEY, publish_riddles
from tests.support.rules import (
    ANN,
    BEN,
    best_input,
    everywhere,
    game_of,
    labels,
    person,
    press,
    run_for,
    shelve,
    tap,
    win,
    words,
)

OUTSIDER = person(900, "Outsider")


@pytest.fixture(autouse=True)
def riddles(services):
    return publish_riddles(services)


@pytest.fixture(params=BEGIN)
def mode(request, services):
    return services.referee.modes[request.param]


@pytest.fixture
def screen(services, mode):
    return BEGIN[mode.name](services)


def record_of(services, screen):
    return services.referee.live.get(screen.target)


def exported(services, user):
    return json.loads(services.privacy.export(user.id).files[0].data)


def event_of(services, record):
    return services.parties.find(record.event) or services.challenges.find(record.event)


def test_every_mode_is_listed(services):
    assert set(BEGIN) == set(services.referee.modes) != set()


@pytest.mark.parametrize("verb", sorted(set(Verb) - {Verb.ENROL, Verb.PRIVACY}))
def test_an_outsider_can_neither_move_nor_look(services, screen, verb):
    before = record_of(services, screen)
    with pytest.raises(Refusal):
        services.press(OUTSIDER, Press(verb, screen.target, screen.turn, Value("", (1,), "easy")))
    assert record_of(services, screen) == before


def test_only_a_game_that_offers_it_can_be_given_up(services, mode, screen):
    alone = record_of(services, screen).owner is not None
    assert ("Give up" in labels(screen)) == (mode.may_give_up and alone)
    with pytest.raises(Refusal):
        press(services, screen, Call.TIME_UP)
    with suppress(Refusal):
        press(services, screen, Call.GIVE_UP)
    assert bool(game_of(services, screen).outcome) == (mode.may_give_up and alone)


def test_a_debrief_is_for_those_who_played_or_watched(services, mode, screen):
    with pytest.raises(Refusal):
        services.referee.debrief(screen.target, 0, ANN)
    win(services, screen)
    run_for(services, 41 * 60)
    assert services.referee.debrief(screen.target, 0, ANN).title == "Debrief"
    if record_of(services, screen).owner:
        with pytest.raises(Refusal):
            services.referee.debrief(screen.target, 0, BEN)


def test_a_win_is_counted_once_for_each_of_its_players(services, db, mode, screen):
    press(services, win(services, screen), 1)
    players = [ANN.id] if record_of(services, screen).owner else [ANN.id, BEN.id]
    if mode.name == "practice":  # which counts for nothing
        players = []
    rows = db.run("SELECT player, mode, won FROM results ORDER BY player")
    assert rows == [(player, mode.name, 1) for player in players]


def test_an_open_challenge_holds_its_story_against_every_other_mode(
    services, mode, screen, riddles
):
    Lesson(services, origin=riddles)
    held = game_of(services, screen).room.is_story and mode.name != "challenge"
    with suppress(Refusal):
        screen = press(services, screen, best_input(game_of(services, screen)))
    assert (record_of(services, screen).turn == 0) == held
    if mode.may_give_up:
        press(services, screen, Call.GIVE_UP)
        if not record_of(services, screen).owner:
            press(services, services.referee.show(screen.target, BEN), Call.GIVE_UP, BEN)
        assert game_of(services, screen).outcome is Outcome.GAVE_UP


@pytest.mark.parametrize("name", ["race", "challenge"])
async def test_a_competitor_has_no_way_to_the_answers(services, name, riddles):
    copy = replace(services.library.room(services.library.find(ANN, "riddles")), title="A copy")
    shelve(services.library, TEACHER, "copy", copy, "")
    services.library.publish(TEACHER, "copy")
    earlier = win(services, services.solo.begin(ANN, riddles))
    BEGIN[name](services)
    ann = replace(ANN, channel=99)
    for room in ("riddles", "copy"):
        for attempt in (
            lambda room: services.solo.escape(ann, None, room, True),
            lambda room: services.lobby.command(ann, "coop", None, room, None),
            lambda room: services.authoring.show(ann, room),
            lambda room: services.press(ann, Press(Verb.ROOM, value=Value("download", name=room))),
            lambda room: services.press(ann, Press(Verb.ROOM, value=Value("questions", name=room))),
            lambda room: Lesson(services, origin=replace(riddles, name=room), teacher=ann),
            lambda room: services.referee.debrief(earlier.target, 1, replace(ann, server=None)),
        ):
            with pytest.raises(Refusal, match="shut"):
                attempt(room)
    download = Press(Verb.ROOM, value=Value("download", name="riddles"))
    assert KEY.encode() in services.press(TEACHER, download).screen.files[0].data
    run_for(services, 41 * 60)
    assert KEY in words(press(services, services.solo.begin(ANN, riddles), Call.PASS))


def test_a_race_shuts_its_story_to_nobody_else(services, riddles):
    BEGIN["race"](services)
    assert labels(services.solo.begin(OUTSIDER, riddles), Verb.PASS)


def test_an_export_has_my_moves_even_beside_damaged_events(services, db, mode, screen, errors):
    press(services, screen, best_input(game_of(services, screen)))
    whole = exported(services, ANN)
    assert [len(game["moves"]) for game in whole["games"] if game["mode"] == mode.name] == [1]
    assert all(game["moves"] == [] for game in exported(services, BEN)["games"])
    for table in ("parties", "challenges"):
        db.run(f"UPDATE {table} SET state = x'7b00ff'")
    damaged = exported(services, ANN)
    assert damaged["games"] == whole["games"]
    events = [*damaged["parties"], *damaged["challenges_joined"]]
    has_event = bool(record_of(services, screen).event) or mode.name == "practice"
    assert [row["damaged"] for row in events] == [True] * has_event
    assert all(row["damaged"] for row in exported(services, TEACHER)["challenges_created"])
    errors.clear()


@pytest.mark.parametrize("damaged", [False, True])
def test_forgetting_leaves_no_trace(services, db, mode, damaged, errors):
    BEGIN[mode.name](services)
    if damaged:
        db.run("UPDATE parties SET state = '{' || state")
    services.privacy.delete(ANN.id)
    assert [
        rows for key, rows in exported(services, ANN).items() if rows and key != "user_id"
    ] == []
    assert b"Ann" not in db.path.read_bytes()
    errors.clear()


def test_forgetting_gives_no_second_try(services, mode, screen):
    record = record_of(services, screen)
    services.privacy.delete(ANN.id)
    again = {
        "daily": lambda: services.daily.begin(ANN),
        "race": lambda: services.lobby.join(record.event, ANN),
        "challenge": lambda: services.enrolment.join(record.event, ANN, None),
    }
    unopposed = ("solo", "practice")
    # A mode in which people compete, each on a game of their own, must be in that table.
    assert (mode.name in again) == (record.owner is not None and mode.name not in unopposed)
    if mode.name in again:
        with pytest.raises(Refusal, match="before you deleted"):
            again[mode.name]()


@pytest.mark.parametrize("name", ["coop", "crew", "race", "split"])
def test_a_removed_player_stays_out_after_deleting_their_data(services, name):
    party = record_of(services, BEGIN[name](services)).event
    services.party_buttons.remove(party, ANN, BEN.id, confirmed=True)
    services.privacy.delete(BEN.id)
    with pytest.raises(Refusal, match="removed"):
        services.lobby.join(party, BEN)
    services.party_buttons.end(party, ANN, confirmed=True)
    rematch = services.lobby.rematch(party, ANN).board
    services.lobby.command(ANN, "race", "easy", None, None)
    for attempt, target in ((services.lobby.rematch, party), (services.lobby.join, rematch)):
        with pytest.raises(Refusal, match="removed"):
            attempt(target, BEN)


@pytest.mark.parametrize("cut_off", [False, True], ids=["restart", "cut off"])
def test_downtime_costs_nobody_any_time(services, db, clock, screen, cut_off):
    run_for(services, 10)
    for _ in range(60):
        clock.now += 60
        if cut_off:
            services.tick(lambda server: server != ANN.server)
    services = Services(db, clock)
    services.tick(everywhere)
    over = win(services, services.referee.show(screen.target, ANN))
    assert game_of(services, over).outcome is Outcome.WON
    if (record := record_of(services, over)).event and record.owner:
        assert "in 10 s" in words(over)


def test_downtime_closes_no_lobby_and_passes_no_turn(services, clock):
    party = services.lobby.command(ANN, "coop", None, None, "turns").screen.board
    services.lobby.join(party, BEN)
    for step in (lambda: None, lambda: services.lobby.start(party, ANN)):
        step()
        left = services.parties.load(party).due_at - clock.now
        clock.now += 3600
        services.tick(everywhere)
        assert services.parties.load(party).due_at - clock.now == left
    assert services.parties.load(party).turn == ANN.id


def test_a_board_that_a_press_starts_to_draw_is_not_drawn_by_a_round_under_way(services, clock):
    first, second = (Lesson(services).id for _ in range(2))
    clock.now += MERGE_SECONDS
    due = services.boards.due()
    assert next(due) == first
    with services.boards.drawing(services.boards.to_draw(second)[1]):
        assert [*due] == []
    assert [*services.boards.due()] == [first, second]


def test_an_event_has_a_board_that_survives_a_restart_and_ends_by_itself(
    services, db, clock, screen
):
    record = record_of(services, screen)
    services = Services(db, clock)
    assert [*services.boards.due()] == ([record.event] if record.event else [])
    if record.event:
        board = services.boards.to_draw(record.event)[1]
        assert (board.board, board.confidential, KEY in words(board)) == (
            record.event,
            False,
            False,
        )
        run_for(services, 15 * 24 * 3600)
        assert event_of(services, record).phase is Phase.OVER
        assert game_of(services, screen).outcome is Outcome.TIMED_OUT


def test_a_shared_game_cannot_be_written_over_by_a_solo_one(services):
    board = win(services, BEGIN["coop"](services))
    with pytest.raises(Refusal):
        services.press(BEN, Press(Verb.AFRESH, board.target, board.turn, Value(name="easy")))
    assert tap(services, board, "Debrief", OUTSIDER).title == "Debrief"


def test_a_second_race_on_a_story_is_no_rehearsal_for_the_first(services, riddles):
    first, ann = BEGIN["race"](services), replace(ANN, channel=99)
    run_for(services, 1)
    party = services.lobby.command(ann, "race", None, "riddles", None).screen.board
    services.lobby.start(party, ann)
    with pytest.raises(Refusal, match="shut"):
        press(services, services.lobby.own_screen(party, ann), "a guess", ann)
    assert game_of(services, press(services, first, "a guess")).moves == 1


def test_leaving_a_race_before_it_began_frees_its_story(services, riddles):
    party = services.lobby.command(ANN, "race", None, "riddles", None).screen.board
    services.lobby.join(party, BEN)
    services.lobby.leave(party, BEN)
    services.lobby.start(party, ANN)
    assert labels(services.solo.begin(BEN, riddles), Verb.PASS)


def test_a_story_that_was_free_beside_one_challenge_is_shut_by_the_next(services, riddles):
    Lesson(services, quiz(1))
    screen = press(services, services.solo.begin(BEN, riddles), "a guess", BEN)
    lesson = Lesson(services, origin=riddles)
    with pytest.raises(Refusal, match="is shut"):
        press(services, screen, "another", BEN)
    lesson.follow("Start", "End", "Yes")
    assert game_of(services, press(services, screen, "another", BEN)).moves == 2


def test_a_damaged_room_holds_its_questions_again_once_it_is_mended(services, db, clock):
    exam = quiz(2)
    Lesson(services, exam)
    db.run("UPDATE rooms SET content = x'00' WHERE id = ?", (exam.id,))
    referee = Services(db, clock).referee
    referee.holds.require_free(quiz(1), None, BEN, Use.PLAY)
    referee.rooms.add(exam)
    with pytest.raises(Refusal, match="is shut"):
        referee.holds.require_free(quiz(1), None, BEN, Use.PLAY)


def test_only_those_who_may_read_a_held_key_can_set_it_again(services, riddles):
    Lesson(services, origin=riddles).play(TEACHER)
    assert Lesson(services, origin=riddles, teacher=replace(OUTSIDER, manager=True)).id
    with pytest.raises(Refusal, match="key is shut"):
        Lesson(services, origin=riddles, teacher=OUTSIDER)


def test_damaged_marks_give_no_second_try_and_hold_no_game_open(services, db, errors):
    event = record_of(services, BEGIN["challenge"](services)).event
    db.run("UPDATE attempts SET progress = '{'")
    services.privacy.delete(ANN.id)
    with pytest.raises(Refusal, match="before you deleted"):
        services.enrolment.join(event, ANN, None)
    services.teacher.end(services.challenges.load(event))
    assert db.run("SELECT 1 FROM games WHERE ended_at IS NULL") == []
    errors.clear()


def test_a_party_takes_no_press_that_its_board_could_not_have_sent(services):
    party = record_of(services, BEGIN["coop"](services)).event
    abroad = replace(OUTSIDER, server=8, moderator=True)
    for action, actor in (("rematch", OUTSIDER), ("join", abroad), ("end", abroad)):
        with pytest.raises(Refusal):
            services.press(actor, Press(Verb.PARTY, party, value=Value(action)))
