"""Imports run one way."""

import ast
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
RULES = ["screens", "groups", "games", "quizzes", "authoring", "rooms", "doors"]
SERVICES = ["parties", "challenges", "players", "play", "library"]
LAYERS = ["terminal", "services", *SERVICES, "storage", *RULES]  # each may import only later ones


def imports(folder):
    found = set()
    for file in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                found |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                found |= {f"{node.module}.{alias.name}" for alias in node.names}
    assert found
    return found


def within(*packages):
    return [f"escape.{package}" for package in packages]


@pytest.mark.parametrize(
    ("folder", "forbidden"),
    [
        ("escape", ["discord", "cogs", "bot", "escape_room_bot"]),
        # Once installed these have other names, so cogs import each other relatively.
        ("cogs", ["cogs", "bot", "escape_room_bot", "sqlite3", "escape.games.engine"]),
        *((f"escape/{name}", within(*LAYERS[:at])) for at, name in enumerate(LAYERS) if at > 1),
        *((f"escape/{name}", ["sqlite3"]) for name in SERVICES),
        *((f"escape/{name}", ["sqlite3", "time", "pathlib", "os"]) for name in RULES),
    ],
)
def test_no_import_runs_upstream(folder, forbidden):
    prefixes = tuple(f"{name}." for name in forbidden)
    assert [name for name in imports(folder) if f"{name}.".startswith(prefixes)] == []


def test_every_package_ships():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    found = {".".join(f.parent.relative_to(ROOT).parts) for f in ROOT.glob("escape/**/*.py")}
    assert found == {name for name in listed if not name.startswith("escape_room_bot")}
