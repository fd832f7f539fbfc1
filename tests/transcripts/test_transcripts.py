import pytest

from tests.support.transcripts import FOLDER, PLAYS, record


@pytest.mark.parametrize("name", PLAYS)
async def test_a_mode_plays_as_recorded(name, tmp_path, errors):
    """After a change that players should notice, run scripts/transcripts and read the diff."""
    assert await record(name, tmp_path) == (FOLDER / f"{name}.txt").read_text(encoding="utf-8")
