import pytest

from escape.common.errors import BadInput
from escape.rules.rooms.conditions import holds, parse

FACTS = {"rope": 1, "water": 3, "food": 5, "depth": "0,3", "word": "Open  Sesame."}


@pytest.mark.parametrize(
    ("condition", "truth"),
    [
        *(("rope", True), ("lamp", False), ("not lamp and rope", True), ("", True)),
        *(("lamp and rope or water", True), ("lamp and (rope or water)", False)),
        *(("water < food", True), ("1 <= water < 3", False), ("4 > water", True)),
        *(("depth == 0.3", True), ("depth == 3/10", True), ("depth > -1", True)),
        *(("word == “open sesame”", True), ("word not in ['a', 'opensesame']", False)),
        ("unasked == 1", False),
    ],
)
def test_truth(condition, truth):
    assert holds(condition, FACTS) is truth


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        *(("water = 3", "=="), ("1 < 2", "two constants"), ("word < 'b'", "in order")),
        *(
            ("len(word)", "cannot stand"),
            ("water + 1 > 2", "cannot stand"),
            ("a.b", "cannot stand"),
        ),
        *(("water is 3", "cannot be read"), ("water < 1/0", "cannot stand"), ("\0", "be read")),
        *(("not " * 13 + "a", "nested"), ("a or " * 99 + "a", "characters")),
    ],
)
def test_anything_else_is_refused_with_its_cause(condition, cause):
    with pytest.raises(BadInput, match=cause):
        parse(condition)
