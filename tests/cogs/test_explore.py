import io
import json
import random

import discord
import pytest
from PIL import Image

from cogs.custom_ids import decode
from escape.rules.games.solver import right_input
from tests.support.chambers import random_code
from tests.support.rules import person
from tests.support.world import text_of


def files(person):
    return [file.id for file in person.message.attachments]


async def test_a_chamber_is_played_to_its_card_with_a_picture_sent_only_when_it_changes(gallery):
    ann = gallery.person("Ann")
    await ann.run("explore", difficulty="normal", chamber="tomb")
    (file,) = ann.message.attachments
    assert Image.open(io.BytesIO(await file.read())).size == (960, 600)
    assert "1 " in file.description
    uploads = presses = 0
    while not ann.game.outcome:
        before = [(file.id, file.filename) for file in ann.message.attachments]
        if presses == 9:
            await gallery.restart()
        await ann.enter(right_input(ann.game))
        now = [(file.id, file.filename) for file in ann.message.attachments]
        assert now == before or [name for _, name in now] != [name for _, name in before]
        uploads, presses = uploads + bool(now and now != before), presses + 1
    assert 5 <= uploads < presses * 0.6
    assert "15 of 15 stars" in ann.message.attachments[0].description
    await ann.run("leaderboard")
    assert "Ann · 15" in ann.text
    await ann.run("stats")
    assert "15 of 15 stars" in ann.text


async def test_a_locks_form_shows_the_notebook(ann):
    await ann.run("explore", difficulty="classic")
    while not isinstance(right_input(ann.game), str):
        await ann.enter(right_input(ann.game))
    form = await ann.press("Enter the code")
    assert json.dumps(form.modal, ensure_ascii=False).count("📓") >= 2
    assert "does not fit" in (await ann.submit(form, "?")).response.content


async def test_a_lost_game_can_be_finished_unranked(world, ann):
    await ann.run("explore", difficulty="hard")
    rng = random.Random(1)
    while not ann.game.outcome:
        move = right_input(ann.game)
        await ann.enter(random_code(ann.game, rng) if isinstance(move, str) else move)
    assert "Game over" in ann.text
    finish = next(button for button in ann.buttons if button["label"] == "Finish unranked")
    await ann.click(finish)
    going_on = ann.record.id
    tapped_twice = world.services.press(person(ann.id, "Ann"), decode(finish["custom_id"]))
    assert (tapped_twice.screen.target, "unranked" in ann.text) == (going_on, True)
    await ann.win()
    assert ("You escaped" in ann.text, "Harder" in ann.labels) == (True, False)
    assert world.services.db.run("SELECT won FROM results") == [(0,)]
    assert world.services.db.run("SELECT * FROM scores") == []


async def test_the_next_game_has_other_riddles_until_the_data_is_deleted(world, ann):
    await ann.run("explore", chamber="station")
    met = ann.game.here.plan.riddles
    await ann.win()
    await ann.press("Harder")
    assert (ann.game.room.difficulty, ann.game.room.setting) == ("normal", "station")
    assert not set(met) & set(ann.game.here.plan.riddles)
    world.services.privacy.delete(ann.id)
    assert world.services.db.run("SELECT * FROM players") == []


async def test_the_doors_offer_a_chamber_first_and_last_and_never_cost_a_game_unasked(ann, ben):
    await ann.run("escape")
    offer = next(button for button in ann.buttons if "Search a room" in button["label"])
    await ann.open_door()
    assert offer["label"] not in ann.labels
    await ann.send(offer["custom_id"])
    assert "You have a game under way" in ann.text
    await ann.press("Continue")
    await ann.win()
    assert {"Harder", offer["label"]} < set(ann.labels)
    await ben.run("escape")
    await ben.press("Search a room")
    assert ben.game.search


@pytest.mark.parametrize(
    ("label", "says", "private"),
    [
        ("Search a room", "0 of 3 open", False),
        ("Three doors", "Door 1 of 3", False),
        ("Daily", "Daily, ", True),
        ("Party", "Players: 1", False),
        ("Settings", "Your settings", True),
    ],
)
async def test_the_home_screens_buttons_start_things(ann, label, says, private):
    await ann.run("help")
    result = await ann.press(label)
    assert (says in text_of(result.response), result.ephemeral) == (True, private)


async def test_a_run_of_doors_sends_its_banner_once(gallery):
    ann = gallery.person("Ann")
    await ann.run("escape")
    sent = files(ann)
    await ann.win()
    assert files(ann) == sent != []


async def test_words_only_lasts_and_is_one_players_own(gallery):
    ann, ben = gallery.person("Ann"), gallery.person("Ben")
    await ann.run("explore")
    game = ann.message
    await ann.run("settings")
    await ann.press("Use words only")
    panel, ann.message = ann.message, game
    await gallery.restart()
    await ann.press("Hint")
    await ben.run("explore")
    assert (files(ann), ann.message.embeds[0].image.url, len(files(ben))) == ([], None, 1)
    await ann.press("Show pictures", panel)
    await ann.press("Hint")
    assert len(files(ann)) == 1


async def test_a_host_can_turn_pictures_off(world, ann):
    await ann.run("explore")
    assert files(ann) == []
    await ann.run("settings")
    assert "turned pictures off" in ann.text


async def test_without_attach_files_games_and_boards_go_on_in_words(gallery):
    denied = {gallery.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    channel, ann = (
        gallery.guild.create_text_channel("plain", overwrites=denied),
        gallery.person("A"),
    )
    await ann.run("explore", channel=channel, difficulty="classic")
    await ann.win()
    assert ("You escaped" in ann.text, files(ann)) == (True, [])
    await ann.run("party", channel=channel)
    await ann.press("Start")
    gallery.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50013)
    gallery.services.lobby.join(ann.record.event, person(5, "Cat", server=gallery.guild.id))
    await gallery.settle_boards()
    assert ("Cat" in ann.text, files(ann)) == (True, [])


async def test_when_drawing_fails_the_game_goes_on_in_words(gallery, monkeypatch):
    monkeypatch.setattr("escape.services.painter.EASEL", "escape.no_such_module")
    ann = gallery.person("Ann")
    await ann.run("explore", difficulty="classic")
    assert (files(ann), ann.message.embeds[0].image.url) == ([], None)
    await ann.win()
    assert "You escaped" in ann.text
