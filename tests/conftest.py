import gc
import io
import logging
import random
import shutil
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


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    with closing(Database(tmp_path_factory.mktemp("empty"))) as database:
        return database.path


@pytest.fixture
def data_folder(tmp_path, migrated):
    """With an empty database, which is copied far faster than it is made."""
    (folder := tmp_path / "data").mkdir(mode=0o700)
    shutil.copy(migrated, folder)
    return folder


@pytest.fixture
def db(data_folder):
    with closing(Database(data_folder)) as database:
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
async def world(data_folder, errors):
    async with open_world(data_folder, pictures=False) as opened:
        yield opened


@pytest.fixture
async def gallery(data_folder, errors):
    """A world with pictures, which cost a process to draw."""
    async with open_world(data_folder) as opened:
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
