import gc
import io
import logging
import random
from contextlib import closing

import pytest

from escape.services.wiring import Services
from escape.storage.database import Database
from tests.support.rules import Clock
from tests.support.world import open_world


def pytest_collection_finish():
    gc.freeze()  # or every full collection walks all the imported modules and collected tests


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def db(tmp_path):
    with closing(Database(tmp_path / "data")) as database:
        yield database


@pytest.fixture
def services(db, clock):
    return Services(db, clock, random.Random(1))


@pytest.fixture
def errors():
    """The errors logged. A test that expects some must clear the list."""
    logged = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = lambda record: logged.append(handler.format(record))
    logging.getLogger().addHandler(handler)
    yield logged
    logging.getLogger().removeHandler(handler)
    assert not logged, "\n".join(logged)


@pytest.fixture
async def world(tmp_path, errors):
    async with open_world(tmp_path / "data", pictures=False) as opened:
        yield opened


@pytest.fixture
async def gallery(tmp_path, errors):
    """A world with pictures, which cost a process to draw."""
    async with open_world(tmp_path / "data") as opened:
        yield opened


@pytest.fixture
def ann(world):
    return world.person("Ann")


@pytest.fixture
def ben(world):
    return world.person("Ben")


@pytest.fixture
def keyboard(monkeypatch):
    """Pipes lines to standard input."""
    return lambda *lines: monkeypatch.setattr(
        "sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines))
    )
