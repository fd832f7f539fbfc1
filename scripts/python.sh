# Sourced by the other scripts: `task NAME [ARGUMENTS]` finds a Python and hands over to tasks.py.

task() {
    for candidate in "${PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11 python \
        .venv/bin/python; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            exec "$candidate" -m scripts.tasks "$@"
        fi
    done
    echo "Python 3.11 or later is needed, and none was found. Set PYTHON to its path." >&2
    exit 1
}
