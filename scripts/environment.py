"""Leaves the project installed in `.venv`, on any system and with the standard library alone."""

import hashlib
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PIP_INSTALL = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check")


def program(environment: Path, name: str) -> Path:
    """Where a virtual environment keeps one of its commands."""
    if sys.platform == "win32":
        return environment / "Scripts" / f"{name}.exe"
    return environment / "bin" / name


def create(environment: Path, *, with_pip: bool = True) -> Path:
    """Make an empty virtual environment, and return its Python."""
    try:
        venv.create(environment, clear=True, symlinks=sys.platform != "win32", with_pip=with_pip)
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(
            f"{environment} could not be made: {error}\n"
            "On Debian and Ubuntu, this needs the package python3-venv."
        )
    return program(environment, "python")


def install(python: Path, *arguments: str, root: Path = ROOT) -> None:
    """Run `pip install`, leaving standard input and output to whatever runs next."""
    command = [python, *PIP_INSTALL, *arguments]
    if subprocess.call(command, cwd=root, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit("The install failed, for the reason above. Mend that, and run this again.")


def _has_pip(python: Path) -> bool:
    try:
        return not subprocess.run([python, "-c", "import pip"], capture_output=True).returncode
    except OSError:
        return False


def _fingerprint(root: Path) -> str:
    # The folder counts because an editable install does not survive a move.
    digest = hashlib.sha256(bytes(root))
    for name in ("pyproject.toml", "constraints.txt"):
        digest.update((root / name).read_bytes())
    return digest.hexdigest()


def prepare(extra: str = "", root: Path = ROOT) -> Path:
    """Install the project with one of its extras unless that is done, and return its Python."""
    environment = root / ".venv"
    python, stamp = program(environment, "python"), environment / "installed"
    if not _has_pip(python):
        create(environment)
    fingerprint = _fingerprint(root)
    done = stamp.read_text(encoding="utf-8").split() if stamp.exists() else []
    if fingerprint not in done:
        done = []
    if done and (not extra or extra in done):
        return python
    print("Installing into .venv (needed once)...", file=sys.stderr, flush=True)
    options = ["--constraint", "constraints.txt", "--editable", f".[{extra}]" if extra else "."]
    if extra and not sys.dont_write_bytecode:
        options.append("--no-compile")  # most of the tools' modules are never imported
    install(python, *options, root=root)
    stamp.write_text(" ".join([*(done or [fingerprint]), extra]), encoding="utf-8")
    return python
