"""Every screen fits Discord, with the longest names and texts, whatever is pressed."""

import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from cogs import custom_ids, render
from cogs.markdown import to_markdown
from escape.common.actor import Actor
from escape.common.errors import Refusal
from escape.rules.challenges.challenge import Settings
from escape.rules.games.state import Call
from escape.rules.rooms.origins import Explore, Run, Story
from escape.rules.rooms.prose import LARGEST_SCENE
from escape.screens.challenges import panel
from escape.screens.challenges.card import card
from escape.screens.controls import Verb, buttons_in
from escape.screens.library import editing
from escape.screens.library import rooms as room_screens
from escape.screens.library.preview import preview_screen
from escape.services.challenges.report_jobs import build_report, build_workbook
from escape.services.library.shelf import MOST_ROOMS
from escape.services.pipeline.exchange import Edit, Press
from escape.services.records.standings import Standings
from tests.support.chambers import acts_on
from tests.support.rules import best_input, game_of, room_from, shelve, win

SERVER = 2**62
CROWD = [
    Actor(2**62 + n, f"{n:02}" + "*" * 30, SERVER, manager=True, channel=1, username="*" * 32)
    for n in range(25)
]
HOST = CROWD[0]
LONG_NAME = "é" * 28


def assert_fits(screen):
    message = render.message(screen)
    embeds, rows = message["embeds"], [row["components"] for row in message["components"]]
    body = to_markdown(screen.blocks)
    assert "".join(embed["description"] for embed in embeds).replace("\n", "") == body.replace(
        "\n", ""
    )
    assert all(0 < len(embed["description"]) <= 4096 for embed in embeds)
    assert len(embeds[0]["title"] + screen.byline + screen.footer + body) <= 6000
    assert len(rows) <= 5
    assert all(1 <= len(row) <= 5 for row in rows)
    every = [button for row in rows for button in row]
    assert len({button["custom_id"] for button in every}) == len(every)
    for button in every:
        assert 0 < len(button.get("label") or button["placeholder"]) <= 80
        values = [option["value"] for option in button.get("options", ())]
        assert len(values) == len(set(values)) <= 25
        assert len(button["custom_id"]) <= 100
        custom_ids.decode(button["custom_id"])
    if screen.prompt:
        assert len(screen.prompt.wanted) <= 45
        assert len(to_markdown(screen.prompt.blocks)) <= 4000
    return screen


def largest_room():
    """As much as the reader allows, in characters that all need escaping."""
    half = "*" * (LARGEST_SCENE // 2 - 40)
    options = [f"{n} " + "_" * 50 for n in range(20)]
    items = [f"item_{n:02}_" + "x" * 22 for n in range(30)]
    return room_from(
        f"""
        [scenes.a]
        title = "{"*" * 80}"
        text = "{half}"
        give = {items}
        choices = [{{ label = "On", text = "{"*" * 490}", to = "b" }}]
        [scenes.b]
        question = "{"*" * 200}"
        options = {options}
        answer = {options[:2]}
        need_all = true
        hint = "{"*" * 50}"
        to = "c"
        [scenes.c]
        question = "{half[150:]}"
        answer = "{"*" * 100}"
        to = "d"
        [scenes.d]
        text = "{"*" * 490}"
        door = "scales"
        size = 3
        to = "e"
        [scenes.e]
        ending = "win"
        text = "{half}"
        """,
        f"items = {items}",
    )


@pytest.fixture
def origin(services):
    shelve(services.library, HOST, LONG_NAME, largest_room(), "file")
    services.library.publish(HOST, LONG_NAME)
    return Story(LONG_NAME)


def blunder_through(services, screen, rng, players=(HOST,)):
    """Play to the end with hints and mistakes, checking each screen and then the debrief."""
    while not (game := game_of(services, assert_fits(screen))).outcome:
        moves = [best_input(game) or 1] * 3 + [
            Call.HINT,
            rng.randint(1, 21),
            f"{rng.random()}{'*' * 180}",
        ]
        with suppress(Refusal):
            screen = services.referee.press(
                screen.target, screen.turn, rng.choice(moves), rng.choice(players)
            )
    return screen


@pytest.mark.parametrize("difficulty", [None, "hard"])
def test_solo_screens(services, origin, difficulty):
    rng = random.Random(1)
    for _ in range(4):
        screen = services.solo.begin(HOST, Run(difficulty) if difficulty else origin)
        assert_fits(services.solo.begin(HOST, origin))
        blunder_through(services, screen, rng)
        for page in range(12):
            assert_fits(services.referee.debrief(screen.target, page, HOST))


@pytest.mark.parametrize(("mode", "players"), [("coop", 25), ("race", 25), ("split", 6)])
def test_party_screens(services, origin, mode, players):
    lobby, crowd, rng = services.lobby, CROWD[:players], random.Random(1)
    party = lobby.command(
        HOST, mode, None, None if mode == "split" else LONG_NAME, None
    ).screen.board
    for player in crowd:
        lobby.join(party, player)
    for screen in (
        lobby.board(party),
        services.party_buttons.options(party, HOST),
        services.party_buttons.options(party, HOST, 0),
    ):
        assert_fits(screen)
    board = assert_fits(lobby.start(party, HOST))
    if mode == "race":
        for player in crowd:
            blunder_through(services, lobby.own_screen(party, player), rng, [player])
    else:
        blunder_through(services, board, rng, crowd)
    assert_fits(lobby.board(party))


@pytest.mark.parametrize("team_size", [1, 3])
def test_challenge_screens(services, db, origin, team_size):
    rng = random.Random(1)
    settings = Settings("*" * 60, team_size=team_size, named_board=True, roster="student number")
    challenge, _ = services.teacher.create(HOST, settings, origin)

    def join(student):
        return services.enrolment.join(challenge.id, student, "*" * 60)

    for student in CROWD[:-1]:
        assert_fits(join(student))
    services.challenges.start(challenge)
    for student in CROWD:
        if (screen := join(student)).turn and student.id % 2:
            blunder_through(services, screen, rng, [student])
    book = services.challenges.gradebook(services.challenges.load(challenge.id))
    assert_fits(card(book))
    for job in (build_report, build_workbook):
        assert_fits(job(db.path, challenge.id, book.now))
    assert_fits(panel.list_screen([challenge], 0))
    screen, pressed = panel.panel(book), set()
    for _ in range(500):
        offered = [b for b in buttons_in(screen.rows) if b.verb is Verb.TEACH and b.enabled]
        value = rng.choice(
            [b for b in offered if b.value.action not in ("end", "report", "keep")]
        ).value
        with suppress(Refusal):
            if isinstance(
                reply := services.press(HOST, Press(Verb.TEACH, challenge.id, value=value)), Edit
            ):
                screen = assert_fits(reply.screen)
            pressed.add(value.action)
    assert pressed >= {"status", "student", "accept", "void", "remove"}


def test_lists(services, db, clock, origin):
    library, room = services.library, largest_room()
    for number in range(MOST_ROOMS - 1):
        entry = shelve(
            library, HOST, f"{number:02}{LONG_NAME}", replace(room, title="*" * 80), "file"
        )
    assert_fits(room_screens.list_screen(library.visible(HOST)))
    assert_fits(room_screens.room_card(entry, room, may_change=True))
    assert_fits(preview_screen(entry, room, None, 0, ["*" * 500] * 9))
    assert_fits(editing.questions_screen(entry, room, 0, ["*" * 500] * 9))
    assert_fits(editing.question_screen(entry, room, 0, ["*" * 500] * 9))
    for player in CROWD:
        win(services, services.daily.begin(player), player)
    assert_fits(Standings(db, clock).page(HOST, "all", 1))


@pytest.mark.parametrize("difficulty", ["normal", "hard"])
def test_chamber_screens(services, difficulty):
    rng = random.Random(1)
    for _ in range(10):
        screen = services.solo.begin(HOST, Explore(difficulty))
        while not (game := game_of(services, assert_fits(screen))).outcome:
            moves = [best_input(game)] * 4 + [Call.HINT, rng.choice(acts_on(screen)), "12345"]
            with suppress(Refusal):
                screen = services.referee.press(screen.target, screen.turn, rng.choice(moves), HOST)
        for page in range(9):
            assert_fits(services.referee.debrief(screen.target, page, HOST))
