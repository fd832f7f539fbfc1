import json
from pathlib import Path

import pytest

from cogs.custom_ids import decode

FIXTURES = Path(__file__).parent.parent / "storage/fixtures"
RELEASED = json.loads((FIXTURES / "buttons-1.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("saved", RELEASED, ids=lambda saved: saved["button"])
def test_a_released_button_decodes(saved):
    assert decode(saved["button"]).verb == saved["button"].split(":")[1]
