from tests.support.world import files_of


async def test_a_teacher_gets_their_own_file_back_and_a_gradebook(world, ann):
    ida = world.manager("Ida")
    await ida.run("challenge create", name="Week 3", difficulty="easy")
    await ida.press("Start")
    await ann.open("Join", world.board())
    await ann.win()
    listed = "Name,Test\nANN,\n" + "".join(f"Absent {n},1\n" for n in range(7))
    upload = ("9b.csv", listed.encode())
    files = await files_of(await ida.run("challenge report", file=upload, column="test", out_of=20))
    assert files["9b-filled.csv"].decode() == listed.replace("ANN,", "ANN,20")
    assert "Absent 6" in files["left-out.csv"].decode()
    assert ida.message.ephemeral
    assert "by their Discord name alone, so check them: Ann" in ida.text
    result = await ida.run("challenge gradebook")
    assert all(message.ephemeral for message in result.followups)
    assert list(await files_of(result)) == [
        *("gradebook.csv", "gradebook.xlsx", "progress.png", "gradebook-canvas.csv")
    ]
