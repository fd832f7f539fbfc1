"""Builds the wheel, compares it with the tree, and runs it from a fresh environment elsewhere."""

import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from scripts.environment import ROOT, create, program

SOURCES = ("pyproject.toml", "README.md", "LICENSE", "bot.py", "cogs", "escape")
QUIZ = ROOT / "tests/content/quizzes/samples/kahoot.xlsx"


def run(folder: Path, *command: object, typed: str = "", status: int = 0, says: str = "") -> None:
    """Run a command, and stop unless it ends as expected."""
    done = subprocess.run(
        [str(part) for part in command], cwd=folder, input=typed, capture_output=True, text=True
    )
    output = done.stdout + done.stderr
    if done.returncode != status or says not in output:
        sys.exit(f"{command} gave status {done.returncode}, not {status} with {says!r}:\n{output}")


def build(scratch: Path) -> Path:
    """Build from a copy, since pip would reuse a stale build folder in the checkout."""
    (copy := scratch / "source").mkdir()
    for name in SOURCES:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, copy)
    files = (file.relative_to(copy).as_posix() for file in copy.rglob("*") if file.is_file())
    expected = {
        name if name.startswith("escape/") else f"escape_room_bot/{name}"
        for name in files
        if name.startswith(("escape/", "cogs/", "bot.py"))
    }
    run(scratch, sys.executable, "-m", "pip", "wheel", "--no-deps", copy)
    (wheel,) = scratch.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        shipped = {name for name in archive.namelist() if ".dist-info/" not in name}
    if shipped != expected:
        sys.exit(f"The wheel and the tree differ in {sorted(shipped ^ expected)}")
    return wheel


def main() -> None:
    """Check the wheel, with only the dependencies that it declares."""
    os.environ["PIP_DISABLE_PIP_VERSION_CHECK"] = "1"
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        wheel, environment = build(scratch), scratch / "env"
        pip = (sys.executable, "-m", "pip", "--python", create(environment, with_pip=False))
        run(
            scratch,
            *pip,
            "install",
            "--no-compile",
            "--constraint",
            ROOT / "constraints.txt",
            wheel,
        )
        escape = program(environment, "escape")
        run(scratch, escape, "play", "--auto", says="You escaped")
        run(scratch, escape, "play", "--room", "island", typed="1\n1\n", says="You have gold")
        run(
            scratch,
            escape,
            "check",
            "python",
            "--flowchart",
            "f",
            "--cases",
            "c.xlsx",
            says="proven",
        )
        run(scratch, escape, "explore", "--picture", "room.png", says="Wrote")
        run(scratch, escape, "import", QUIZ, says="Kahoot")
        # Given a bad setting, it stops before it could use a real token from the environment.
        os.environ["SHARD_COUNT"] = "0"
        run(scratch, program(environment, "escape-bot"), status=78, says="SHARD_COUNT")
    print(f"{wheel.name} matches the tree and runs")


if __name__ == "__main__":
    main()
