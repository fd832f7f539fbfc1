import time

import pytest

from escape.common.actor import Actor
from escape.common.answers import read_number
from escape.common.days import DAY
from escape.common.errors import Refusal
from escape.content.stories import shipped
from escape.rules.rooms.origins import read_origin
from escape.services.worker import Workers
from escape.storage.retention import SERVER_DAYS
from tests.support.rules import ANN, BEN, room_from, shelve

BOSS = Actor(1, "Boss", ANN.server, manager=True)


def add(services, actor, wanted):
    library = services.library
    return shelve(
        library, actor, library.claim_name(actor, wanted), shipped.room("island"), "file"
    ).name


def test_an_upload_replaces_only_its_authors_room(services):
    names = [add(services, who, "Week 3!") for who in (ANN, BEN, BOSS, BEN, ANN)]
    assert names == ["week-3", "week-3-2", "week-3-3", "week-3-2", "week-3"]
    assert [add(services, ANN, name) for name in ("island", "???")] == ["island-2", "room"]


def test_only_the_uploader_and_managers_see_a_draft_or_change_a_room(services):
    library = services.library
    add(services, ANN, "cave")
    assert [len(library.search(who, "cave")) for who in (ANN, BEN, BOSS)] == [1, 0, 1]
    library.publish(BOSS, "cave")
    with pytest.raises(Refusal, match="Only its uploader"):
        library.delete(BEN, "cave")
    with pytest.raises(Refusal, match="comes with the bot"):
        library.delete(BOSS, "island")


@pytest.mark.parametrize("cause", ["the author's request", "the bot's removal"])
def test_an_upload_goes_with_its_author_or_its_server(services, db, clock, cause):
    add(services, ANN, "cave")
    assert b'"cave"' in services.privacy.export(ANN.id).files[0].data
    if "author" in cause:
        services.privacy.delete(ANN.id)
    else:
        services.note_servers([])
        clock.now += (SERVER_DAYS + 1) * DAY
        services.tidy()
    assert db.run("SELECT id FROM uploads UNION SELECT id FROM rooms") == []


async def test_a_worker_returns_refuses_and_is_stopped():
    assert await Workers().run(read_number, "2,5") == 2.5
    with pytest.raises(Refusal, match="divides by zero"):
        await Workers().run(read_number, "1/0")
    with pytest.raises(Refusal, match="so I stopped"):
        await Workers(seconds=0.2).run(time.sleep, 600)


def test_a_repeated_delete_never_falls_on_a_room_of_the_same_title(services):
    assert [add(services, who, "The Island") for who in (ANN, BEN)] == [
        "the-island",
        "the-island-2",
    ]
    services.library.delete(BOSS, "the-island")
    with pytest.raises(Refusal, match="no room called"):
        services.library.delete(BOSS, "the-island")


def test_a_story_that_ends_at_once_does_not_hold_the_players_place(services):
    shelve(services.library, ANN, "short", room_from('[scenes.end]\nending = "win"'), "file")
    assert services.solo.begin(ANN, read_origin("draft short")).title == "You escaped"
    assert "Door 1" in services.solo.begin(ANN, read_origin("classic")).title


def test_a_private_game_and_another_servers_story_are_continued_in_private(services):
    services.solo.begin(ANN, read_origin("classic"), private=True)
    services.solo.begin(BEN, read_origin("room island"))
    elsewhere = Actor(BEN.id, "Ben", server=8)
    assert [
        services.solo.begin(who, read_origin("classic")).confidential
        for who in (ANN, BEN, elsewhere)
    ] == [
        True,
        False,
        True,
    ]
