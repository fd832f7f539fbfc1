import pytest

from escape.common.actor import Actor
from escape.common.days import DAY
from escape.common.errors import Refusal
from escape.rules.challenges.challenge import Settings
from escape.rules.games.state import Call
from escape.rules.rooms.origins import read_origin
from escape.screens.challenges.card import card
from escape.screens.challenges.panel import PanelAction
from escape.screens.model import Prompt
from escape.services.challenges.choosing import choose
from tests.support.classes import TEACHER, Lesson, quiz
from tests.support.rules import ANN, BEN, game_of, person, press, shelve, win, words

CLASS = [person(200 + n, f"Student {n}") for n in range(7)]


def test_everyone_has_the_same_plan_and_one_attempt(services):
    lesson = Lesson(services)
    lesson.follow("Start")
    anns, bens = lesson.play(ANN), lesson.play(BEN)
    assert game_of(services, anns).room == game_of(services, bens).room
    assert game_of(services, anns).seed != game_of(services, bens).seed
    assert win(services, anns) == lesson.play(ANN)
    assert "Ann" not in words(card(lesson.book))


def test_a_named_board_ranks_by_points_and_never_by_speed(services):
    lesson = Lesson(services, quiz(2), named_board=True)
    lesson.follow("Start")
    win(services, press(services, lesson.play(CLASS[0]), Call.HINT, CLASS[0]), CLASS[0])
    win(services, lesson.play(BEN), BEN)
    slow = lesson.play(ANN)
    lesson.run_for(60)
    win(services, slow)
    assert card(lesson.book).blocks[-1].plain.splitlines() == [
        *("🥇 Ann · 30 points", "🥇 Ben · 30 points", "🥉 Student 0 · 27 points")
    ]


def test_teams_are_fixed_at_the_start_and_a_latecomer_is_placed(services):
    lesson = Lesson(services, quiz(3), team_size=3)
    for student in CLASS:
        lesson.play(student)
    lesson.follow("Start")
    teams = lesson.grades("Team")
    assert sorted(list(teams.values()).count(team) for team in (1, 2, 3)) == [2, 2, 3]
    one, other = [student for student in CLASS if teams[student.name] == 2]
    stale = lesson.play(other)
    press(services, lesson.play(one), Call.PASS, one)
    assert "A teammate moved first" in words(press(services, stale, 1, other))
    assert "place you" in words(lesson.play(ANN))
    lesson.follow("Students", "Ann", "Place", "Team 2")
    win(services, lesson.play(ANN))
    assert [lesson.grades("Points")[s.name] for s in (one, other, ANN)] == [30] * 3
    services.privacy.delete(one.id)
    assert lesson.grades("Points")["Ann"] == 30


def test_joining_can_need_a_role_a_roster_entry_or_an_open_door(services):
    lesson = Lesson(services, role=55, roster="full name")
    with pytest.raises(Refusal, match="role"):
        lesson.play(ANN)
    assert isinstance(lesson.play(ANN, roles=[55]), Prompt)
    with pytest.raises(Refusal, match="full name"):
        lesson.play(ANN, "  ", roles=[55])
    lesson.play(ANN, "An", roles=[55])
    lesson.follow("Lock joining")
    lesson.play(ANN, "Ann A")
    assert lesson.grades("Full name") == {"Ann": "Ann A"}
    with pytest.raises(Refusal, match="locked"):
        lesson.play(BEN, "Ben B", roles=[55])


def test_removing_and_retakes(services):
    lesson = Lesson(services, quiz(2))
    lesson.follow("Start")
    first = win(services, press(services, lesson.play(ANN), Call.PASS))
    lesson.follow("Students", "Ann", "Remove")
    with pytest.raises(Refusal, match="removed"):
        lesson.play(ANN)
    lesson.follow("Students", "Ann", "Let back in", "Grant a retake", "Yes")
    with pytest.raises(Refusal, match="no longer your game"):
        press(services, first, 1)
    assert lesson.grades("Points") == {"Ann": 20}
    win(services, lesson.play(ANN))
    assert [lesson.grades(column)["Ann"] for column in ("Points", "Retakes", "Note")] == [
        *(30, 1, "Before a retake: 20 points")
    ]


def test_status_says_who_has_not_started_and_who_is_stuck_where(services):
    lesson = Lesson(services, quiz(1))
    lesson.play(BEN)
    lesson.follow("Start")
    lesson.play(ANN)
    lesson.run_for(250)
    lesson.play(CLASS[0])
    assert [block.plain for block in lesson.follow("Status").blocks] == [
        "Stuck: 1\nAnn · 0 points · 1 of 1 seen\n↳ Q1: Q0? for 4 min 10 s",
        "Not started: 1\nBen",
        "Playing: 1\nStudent 0 · 0 points · 1 of 1 seen",
    ]


def test_teachers_see_only_their_own_and_managers_all(services):
    lesson, teacher = Lesson(services), services.teacher
    other, boss = person(2, "Other"), person(3, "Boss", manager=True)
    theirs, _ = teacher.create(other, Settings("Theirs"), read_origin("easy"))
    assert [len(teacher.visible(who)) for who in (TEACHER, other, boss)] == [1, 1, 2]
    assert [choose(teacher.visible(who), who, None).id for who in (TEACHER, other)] == [
        lesson.id,
        theirs.id,
    ]
    with pytest.raises(Refusal, match="no challenge called"):
        choose(teacher.visible(other), other, f"{lesson.id:x}")
    with pytest.raises(Refusal, match="Only its teacher"):
        lesson.do(PanelAction.STATUS, by=other)
    assert lesson.do(PanelAction.STATUS, by=boss).title == "Status"


def test_an_open_challenge_shuts_its_room_in_that_server(services):
    earlier = services.solo.begin(BEN, read_origin("room island"))
    challenge, warning = services.teacher.create(TEACHER, Settings("W"), read_origin("room island"))
    assert "anyone can play it" in warning
    for attempt in (
        lambda: services.solo.begin(ANN, read_origin("room island")),
        lambda: services.lobby.command(ANN, None, None, "island", None),
        lambda: press(services, earlier, 1, BEN),
    ):
        with pytest.raises(Refusal, match="challenge is using"):
            attempt()
    services.solo.begin(Actor(9, "Far", server=8), read_origin("room island"))
    services.teacher.end(challenge)
    assert game_of(services, press(services, earlier, 1, BEN)).moves == 1


def test_only_a_room_that_could_be_known_gets_a_warning(services):
    assert [Lesson(services).warning, Lesson(services, quiz(1)).warning] == ["", ""]
    assert "already have played" in Lesson(services, quiz(1)).warning


def test_deleting_my_data_gives_no_second_attempt_and_the_hash_goes_at_the_close(services, db):
    lesson = Lesson(services, roster="full name")
    lesson.follow("Start")
    press(services, lesson.play(ANN, "Ann Example"), Call.HINT)
    assert b"Ann Example" in services.privacy.export(ANN.id).files[0].data
    assert b"Week 3" in services.privacy.export(TEACHER.id).files[0].data
    services.privacy.delete(ANN.id)
    assert not any(b"Ann Example" in file.read_bytes() for file in db.path.parent.iterdir())
    with pytest.raises(Refusal, match="had your attempt"):
        lesson.play(ANN, "Ann Example")
    lesson.follow("End", "Yes")
    assert db.run("SELECT * FROM spent_tries") == []


@pytest.mark.parametrize("how", ["deleted", "a year old", "server removed"])
def test_a_challenge_keeps_its_games_and_takes_everything_with_it(services, db, clock, how):
    lesson = Lesson(services)
    lesson.follow("Start")
    win(services, lesson.play(ANN))
    lesson.follow("End", "Yes")
    clock.now += 100 * DAY
    services.tidy()
    assert lesson.grades("Points") == {"Ann": 50}
    if how == "deleted":
        lesson.do(PanelAction.DELETE)
    else:
        services.note_servers([] if how == "server removed" else [7])
        clock.now += (31 if how == "server removed" else 266) * DAY
    while services.tidy():
        pass
    for table in ("challenges", "students", "attempts", "games", "moves", "boards", "rooms"):
        assert db.run(f"SELECT * FROM {table}") == []


def test_a_room_with_the_same_questions_is_shut_too_and_so_is_its_debrief(services):
    first, second = Lesson(services, quiz(2)), Lesson(services, quiz(3), name="7B")
    assert "met its questions" in second.warning
    first.follow("Start")
    screen = win(services, first.play(ANN))
    first.follow("End", "Yes")
    shelve(services.library, TEACHER, "copy", quiz(1), "file")
    services.library.publish(TEACHER, "copy")
    with pytest.raises(Refusal, match="its questions"):
        services.solo.begin(BEN, read_origin("room copy"))
    with pytest.raises(Refusal, match="its questions"):
        services.referee.debrief(screen.target, 1, ANN)
    second.follow("End", "Yes")
    assert "right" in words(services.referee.debrief(screen.target, 1, ANN))


def test_a_managers_own_closed_challenge_comes_before_a_colleagues_open_one(services):
    boss = person(3, "Boss", manager=True)
    own, _ = services.teacher.create(boss, Settings("Mine"), read_origin("easy"))
    services.teacher.end(own)
    Lesson(services)
    assert choose(services.teacher.visible(boss), boss, None).id == own.id
