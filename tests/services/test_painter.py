import asyncio

import pytest

from escape.content.art.subjects import Banner
from escape.screens.model import picture_of
from escape.services import painter as module
from escape.services.painter import LONGEST_QUEUE, Painter


@pytest.fixture
def drawn(monkeypatch):
    subjects = []

    async def draw(_, subject):
        subjects.append(subject.setting)
        await asyncio.sleep(0)
        return b"x" * 100

    monkeypatch.setattr(Painter, "_draw", draw)
    return subjects


def banner(name):
    return picture_of(Banner(str(name)), "")


async def test_a_picture_is_drawn_once_and_the_cache_is_bounded(drawn, monkeypatch):
    monkeypatch.setattr(module, "CACHE_BYTES", 200)
    painter = Painter(dict)
    await asyncio.gather(painter.paint(banner("a")), painter.paint(banner("a")))
    for name in "bacab":
        assert await painter.paint(banner(name))
    assert drawn == list("abcb")


async def test_a_crowd_does_not_wait_for_pictures_that_would_be_late(drawn):
    painter = Painter(dict)
    files = await asyncio.gather(*(painter.paint(banner(n)) for n in range(300)))
    assert sum(map(bool, files)) == len(drawn) == LONGEST_QUEUE


async def test_one_picture_that_cannot_be_drawn_spoils_no_other():
    painter = Painter(dict, patience=60)
    try:
        assert await painter.paint(banner("nowhere")) is None
        assert (await painter.paint(banner("library")))[8:12] == b"WEBP"
    finally:
        await painter.close()


async def test_a_late_picture_is_left_out_and_kept_for_the_next_press(monkeypatch):
    ready, painter = asyncio.Event(), Painter(dict, patience=0)

    async def draw(_):
        await ready.wait()
        return b"late"

    monkeypatch.setattr(painter, "_draw", draw)
    assert await painter.paint(banner("a")) is None
    ready.set()
    await asyncio.sleep(0)
    assert await painter.paint(banner("a")) == b"late"
