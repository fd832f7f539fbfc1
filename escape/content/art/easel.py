"""The drawing process: subjects come in on one pipe, and files go out on another.

Each answer is its length in four bytes and then the file, which is empty if drawing failed.
"""

import os
import pickle
import signal
import sys
import traceback
from contextlib import suppress

from escape.content.art.render import render


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # it ends when the bot closes its pipe
    if sys.platform == "linux":
        os.nice(5)  # clicks come first
    with suppress(EOFError, BrokenPipeError):
        while True:
            subject, files = pickle.load(sys.stdin.buffer)
            try:
                data = render(subject, files=files)
            except Exception:
                traceback.print_exc()
                data = b""
            sys.stdout.buffer.write(len(data).to_bytes(4) + data)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
