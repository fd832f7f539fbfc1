"""What the scripts do, on every system: `python -m scripts.tasks NAME [ARGUMENTS]`."""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from scripts.environment import ROOT, create, install, prepare, program
from scripts.steps import Command, run_together

CONSTRAINTS = "# The versions that the tests pass with. scripts/constraints remakes this file.\n"
INTERRUPTED = 130


def _become(python: Path, *arguments: str) -> int:
    """Give way to a program, so that it gets the signals and its status is ours."""
    if sys.platform != "win32":
        os.execv(python, [python, *arguments])
    # Windows has no exec. Ctrl-C reaches both processes, and this one waits for the other.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call([python, *arguments])


def run(arguments: Sequence[str]) -> int:
    """Start the bot or, with no token, a game in the terminal."""
    return _become(prepare(), "bot.py", "--or-play", *arguments)


def test(arguments: Sequence[str]) -> int:
    """Run every check. Arguments go to pytest, and skip the wheel check."""
    python = prepare("test")
    if sys.platform == "win32":
        os.environ["PYTHONUTF8"] = "1"  # pipes there are otherwise in a local code page
    # The tests start many processes, and each would compile the whole project again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    others: dict[str, Command] = {}
    if not arguments:
        others["wheel"] = (python, "-m", "scripts.check_wheel")  # the slowest goes first
    others |= {
        "mypy": (python, "-m", "mypy"),
        "ruff check": (python, "-m", "ruff", "check", "."),
        "ruff format": (python, "-m", "ruff", "format", "--check", "."),
        "import contracts": (program(ROOT / ".venv", "lint-imports"),),
    }
    return run_together("pytest", (python, "-m", "pytest", "-q", "-n", "auto", *arguments), others)


def transcripts(_: Sequence[str]) -> int:
    """Remake tests/transcripts."""
    return _become(prepare("test"), "-m", "scripts.record_transcripts")


def screenshots(_: Sequence[str]) -> int:
    """Remake docs/images."""
    return _become(prepare("screenshots"), "-m", "scripts.take_screenshots")


def constraints(_: Sequence[str]) -> int:
    """Remake constraints.txt, with the newest versions that pyproject.toml allows."""
    with tempfile.TemporaryDirectory() as scratch:
        python = create(Path(scratch))
        install(python, "--no-compile", "--editable", ".[test,screenshots]")
        freeze = [python, "-m", "pip", "freeze", "--exclude-editable"]
        versions = subprocess.check_output(freeze, text=True)
    (ROOT / "constraints.txt").write_text(CONSTRAINTS + versions, encoding="utf-8", newline="\n")
    return 0


TASKS = {task.__name__: task for task in (run, test, transcripts, screenshots, constraints)}


def main(arguments: Sequence[str]) -> int:
    """Do the task that the first argument names, in the project's folder."""
    if not arguments or arguments[0] not in TASKS:
        sys.exit(f"Name one of these tasks: {', '.join(TASKS)}.")
    os.chdir(ROOT)
    try:
        return TASKS[arguments[0]](arguments[1:])
    except KeyboardInterrupt:
        return INTERRUPTED


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
