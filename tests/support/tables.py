"""Readings of text by the sheet reader alone."""

import pytest

from escape.content.quizzes.model import ReadAs, UnclearSheet
from escape.content.quizzes.sheets import read


def reading_of(text, **told):
    finders = (read.headed_table, read.pair_table, read.any_table, read.separated_cards)
    sheet = next(filter(None, (find(text) for find in finders)))
    return read.read_sheets([sheet], ReadAs(**told))


def answers(reading):
    return [[q.options[index] for index in q.right] or [*q.accepted] for q in reading.questions]


def unclear(text, **told):
    with pytest.raises(UnclearSheet) as caught:
        reading_of(text, **told)
    return caught.value
