import discord
import pytest

from escape.rules.party import LOBBY_SECONDS, TURN_SECONDS
from tests.support.rules import best_input
from tests.support.world import text_of

EDIT = "/channels/*/messages/*"


@pytest.fixture
def cat(world):
    return world.person("Cat")


async def gather(host, *guests, start=True, **options):
    await host.run("party", **{"difficulty": "classic"} | options)
    for guest in guests:
        guest.message = host.message
        await guest.press("Join")
    if start:
        await host.press("Start")


def edits(world):
    return sum(request.method == "PATCH" for request in world.env.http_requests)


def pings(world):
    bodies = (r.json for r in world.env.http_requests if r.path.endswith("/messages"))
    return [(body["content"], body["allowed_mentions"]) for body in bodies if body["content"]]


async def test_coop_from_lobby_to_rematch(world, ann, ben):
    await ann.run("party")
    assert "Co-op: normal" in ann.text
    assert "Ann (host)" in ann.text
    ben.message = ann.message
    await ben.press("Join")
    assert "Only the host" in (await ben.press("Start")).response.content
    await ann.press("Start")
    await ann.open_door()
    assert "↳ Ann: " in ann.text
    await world.restart()
    await ben.win()
    assert ann.text.index("Ben: ") < ann.text.index("Ann: ")
    assert "4 opened" in ann.text
    await ben.press("Rematch")
    await ann.press("Rematch")
    await world.settle_boards()
    assert "Ben (host), Ann" in text_of(world.board())
    await ann.run("stats")
    assert "1 game, 1 win" in ann.text


async def test_of_two_presses_one_counts_and_the_other_is_told(world, ann, ben):
    await gather(ann, ben)
    pressed = ann.buttons[0]["custom_id"]
    await ann.send(pressed)
    late = await ben.send(pressed)
    assert late.ephemeral
    assert "Ann got there first" in late.response.content
    double_tap = await ann.send(pressed)
    assert (double_tap.ephemeral, ann.game.moves) == (False, 1)


async def test_an_outsider_is_invited_into_a_game_under_way(world, ann, ben):
    await gather(ann)
    invited = await ben.click(ann.buttons[0], ann.message)
    assert (invited.ephemeral, ann.game.moves) == (True, 0)
    await ben.press("Join", invited.response)
    await world.settle_boards()
    assert "👥 Ann and Ben" in ann.text


async def test_turns_pass_on_moves_and_silence_and_ping_only_who_asked(world, ann, ben, cat):
    await gather(ann, ben, cat, control="turns", start=False)
    await ben.press("Ping me")
    await ann.press("Start")
    assert "Ann's turn" in (await ben.enter(1)).response.content
    await ann.enter(best_input(ann.game))
    assert "Ben's turn" in ann.text
    await world.wait(1)
    only_ben = {"users": [str(ben.id)], "parse": [], "replied_user": True}
    assert [
        (words.split("> ")[1], allowed | {"replied_user": True}) for words, allowed in pings(world)
    ] == [
        ("your party has started.", only_ben),
        ("it is your turn.", only_ben),
    ]
    await world.restart()
    for expected in ("Cat's turn", "Ann's turn", "anyone may move"):
        await world.wait(TURN_SECONDS)
        await world.settle_boards()
        assert expected in ann.text
    await cat.enter(best_input(cat.game))
    assert "Ann's turn" in ann.text


async def test_party_brings_the_message_down_and_the_old_copy_stops(world, ann, ben):
    await gather(ann, ben)
    await ann.run("party")
    assert "has moved" in (await ben.enter(1)).response.content
    assert ann.game.moves == 0
    await world.wait(1)
    assert (ben.buttons, "has moved" in ben.text) == ([], True)
    await ann.win()


async def test_a_channel_holds_several_parties_but_a_player_only_one(ann, ben):
    await ann.run("party")
    await ben.run("party", mode="race")
    assert "another party" in (await ben.press("Join", ann.message)).response.content
    await ann.run("party", mode="split", difficulty="hard")
    assert "Split clues: hard" in ann.text


async def test_the_host_and_moderators_remove_and_end_after_confirming(world, ann, ben, cat):
    await gather(ann, ben, cat)
    board = ann.message
    await ben.open("Options")
    assert ben.labels == ["Ping me", "Leave", "Give up"]
    await ann.open("Options")
    await ann.press("Remove a player")
    await ann.press("Cat")
    await ann.press("Yes, remove")
    assert "were removed" in (await cat.press("Join")).response.content
    await ann.open("Options", board)
    await ann.press("Leave")
    await ben.open("Options", board)
    assert "Ben is the host" in ben.text
    moderator = world.manager("Mo")
    await moderator.open("Options", board)
    await moderator.press("End the party")
    assert not cat.game.outcome
    await moderator.press("Yes, end it")
    await world.settle_boards()
    assert "A moderator ended the party" in text_of(board)


async def test_an_idle_lobby_closes(world, ann):
    await ann.run("party")
    await world.wait(LOBBY_SECONDS)
    await world.settle_boards()
    assert ann.labels == ["Open it again"]


async def test_a_race_ranks_by_doors_then_stars_and_ends_on_time(world, ann, ben, cat):
    dan = world.person("Dan")
    await gather(ann, ben, cat, dan, mode="race")
    board = ann.message
    assert (await ben.open("My game")).ephemeral
    await ben.press("Hint")
    await ben.win()
    await world.wait(60)
    await ann.open("My game")
    await world.wait(30)
    await ann.win()
    await cat.open("My game")
    await cat.open_door()
    assert ann.game.room == ben.game.room
    assert ann.game.seed != ben.game.seed
    await world.settle_boards()
    assert "🏃 Cat · ▰▱▱ · 3 ★" in text_of(board)
    await world.wait(5 * 60)
    await world.settle_boards()
    assert text_of(board).splitlines()[1:5] == [
        *("🥇 Ann · ▰▰▰ · 9 ★ · 30 s", "🥈 Ben · ▰▰▰ · 8 ★ · 0 s"),
        *("🥉 Cat · ▰▱▱ · 3 ★", "💤 Dan · did not start"),
    ]
    await cat.enter(1)
    assert "The clock runs out" in cat.text


async def test_a_race_ends_as_soon_as_everyone_left_in_it_has_finished(world, ann, ben):
    await gather(ann, ben, mode="race")
    await ann.open("My game")
    await ann.win()
    await ben.open("Options")
    await ben.press("Leave")
    await world.settle_boards()
    assert "🥇 Ann" in text_of(world.board())


async def test_split_clues_are_private_and_pass_on_from_a_leaver(world, ann, ben, cat):
    await gather(ann, ben, cat, mode="split", difficulty="normal")
    board, people = ann.message, (ann, ben, cat)
    for person in people:
        assert (await person.open("My clue")).ephemeral
    lock = ann.game.visit.door
    for seat, person in enumerate(people):
        for clue in lock.hand(seat):
            assert [clue in text_of(m) for m in (board, *(p.message for p in people))] == [
                False,
                *(other is person for other in people),
            ]
    await (dan := world.person("Dan")).open("My clue", board)
    await dan.press("Join")
    await dan.open("My clue", board)
    assert "dealt in at the next" in dan.text
    await dan.open("Options", board)
    await dan.press("Leave")
    await cat.open("Options", board)
    await cat.press("Leave")
    await ann.press("Refresh")
    assert all(clue in ann.text for clue in lock.hand(2))
    await ann.open_door()
    await ben.click(ben.buttons[0])
    assert "Ann has opened that lock" in ben.text
    await ben.win()
    await world.settle_boards()
    assert "You escaped" in text_of(board)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"mode": "split", "room": "island"}, "its own locks"),
        ({"mode": "race", "control": "turns"}, "Only a coop party"),
    ],
)
async def test_options_that_do_not_go_together_are_refused(ann, options, cause):
    assert (await ann.run("party", **options)).ephemeral
    assert cause in ann.text


async def test_a_missing_permission_is_named_before_anything_starts(world, ann):
    denied = {world.guild.default_role: discord.PermissionOverwrite(embed_links=False)}
    await ann.run("party", world.guild.create_text_channel("plain", overwrites=denied))
    assert "I need Embed Links here" in ann.text


async def test_board_edits_are_merged_and_presses_need_none(world, ann, ben):
    await gather(ann, ben, mode="race")
    await world.settle_boards()
    assert edits(world) == 0
    for racer in (ann, ben):
        await racer.open("My game")
        await racer.open_door()
        await world.wait(0.5)
    assert edits(world) == 0
    await world.wait(1)
    await ann.open_door()
    await world.wait(1.5)
    assert edits(world) == 1
    await world.wait(0.5)
    assert (edits(world), "Ann · ▰▰▱" in text_of(world.board())) == (2, True)


async def test_the_last_state_arrives_after_failures_and_a_restart(world, ann):
    await gather(ann, mode="race")
    await ann.open("My game")
    await ann.win()
    world.env.inject_error("PATCH", EDIT, status=429, times=2)
    await world.settle_boards()
    assert "🥇" not in text_of(world.board())
    await world.restart()
    await world.settle_boards()
    await world.settle_boards()
    assert "🥇 Ann" in text_of(world.board())


async def test_a_deleted_board_is_posted_again(world, ann):
    await gather(ann)
    await world.settle_boards()
    world.env.backend.delete_message(world.channel.id, ann.message.id)
    world.clock.now += 60
    await world.tidy()
    await world.settle_boards()
    ann.message = world.board()
    await ann.win()


async def test_deleting_my_data_takes_me_out_of_a_party(world, ann, ben):
    await gather(ann, ben)
    await ann.open_door()
    export = world.services.privacy.export(ann.id).files[0].data
    assert b'"Ann"' in export
    assert b'"pick"' in export
    assert b"Ben" not in export
    world.services.privacy.delete(ann.id)
    assert str(ann.id) not in "\n".join(world.services.db._connection.iterdump())
    assert str(ann.id).encode() not in world.services.db.value("SELECT state FROM parties")
    await ben.win()
    assert "Ann" not in ben.text


async def test_a_party_in_a_thread_keeps_its_board_there(world, ann):
    channel = world.env.bot.get_channel(world.channel.id)
    await channel.create_thread(name="games", type=discord.ChannelType.public_thread)
    await world.env.settle()
    (thread,) = world.channel.threads
    await gather(ann, mode="race", channel=thread)
    await ann.open("My game")
    await ann.win()
    await world.settle_boards()
    assert "🥇 Ann" in text_of(thread.history()[0])
