import pytest

from escape.screens.phone import WITH_A_PICTURE, WITHOUT_A_PICTURE, height
from tests.support.transcripts import FOLDER, PLAYS, record, screens_sent

ABOUT = 1.1  # a party adds who is playing and what they found


@pytest.mark.parametrize("name", PLAYS)
async def test_a_mode_plays_as_recorded_and_fits_a_phone(name, tmp_path, errors):
    """After a change that players should notice, run scripts/transcripts and read the diff."""
    with screens_sent() as screens:
        transcript = await record(name, tmp_path)
    assert transcript == (FOLDER / f"{name}.txt").read_text(encoding="utf-8")
    assert max(map(height, screens)) <= WITH_A_PICTURE * ABOUT
    assert max(height(one, pictured=False) for one in screens) <= WITHOUT_A_PICTURE * ABOUT
