# Sourced by the other scripts: `prepare [EXTRAS]` leaves the project installed in .venv.

find_python() {
    for candidate in "${PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11 python; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "Python 3.11 or later is needed, and none was found. Set PYTHON to its path." >&2
    return 1
}

prepare() {
    extras=${1:-}
    if ! .venv/bin/python -c 'import pip' 2>/dev/null; then
        python=$(find_python)
        "$python" -m venv --clear .venv
    fi
    # The folder is part of the stamp because an editable install does not survive a move.
    stamp=".venv/installed-${extras:-bot}"
    wanted="$(cat pyproject.toml constraints.txt | cksum) $PWD"
    if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
        echo "Installing into .venv (needed once)..." >&2
        .venv/bin/python -m pip install --quiet --disable-pip-version-check \
            --constraint constraints.txt --editable ".${extras:+[$extras]}" </dev/null >&2
        echo "$wanted" >"$stamp"
    fi
}
