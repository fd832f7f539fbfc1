import json


async def exported(person):
    await person.run("privacy")
    result = await person.press("Export my data")
    assert result.ephemeral
    return await result.response.attachments[0].read()


async def test_an_export_holds_my_moves_and_no_secret(ann, ben):
    await ben.run("escape")
    await ann.run("guess", max=1_000_000)
    await ann.enter("123456")
    game = ann.game
    raw = await exported(ann)
    data = json.loads(raw)
    assert data["user_id"] == str(ann.id)
    assert [[move["value"] for move in g["moves"]] for g in data["games"]] == [["123456"]]
    for secret in (game.visit.door.state.secret, game.seed, ben.id):
        assert str(secret).encode() not in raw


async def test_deleting_asks_first_and_removes_only_my_data(world, ann, ben):
    await ben.run("escape")
    await ann.run("guess", max=100)
    game = ann.message
    await ann.enter("0000000000000100")
    assert (await ann.run("privacy")).ephemeral
    await ann.press("Delete my data")
    await ann.press("Keep my data")
    assert len(world.services.referee.live) == 2
    await ann.press("Delete my data")
    await ann.press("Yes, delete it all")
    assert json.loads(await exported(ann))["games"] == []
    assert "no longer kept" in (await ann.press("Type an answer", game)).response.content
    assert not any(b"0000000000000100" in file.read_bytes() for file in world.folder.iterdir())
    await ben.win()
