"""What a server does once, after it has drawn its first chart."""

import gc
import subprocess
import sys
import threading
from functools import cache
from pathlib import Path

import rlcore

_SECONDS_TO_DRAW = 2  # on one machine, the browser needs the cores first


@cache
def settle_in() -> None:
    # The libraries' objects live for ever. Frozen, they no longer make each collection a long pause.
    gc.freeze()
    # Compiling in this process would hold the GIL, and numba's lock, against the first visitor.
    command, folder = [sys.executable, "-m", "rlcore.warm_up"], Path(rlcore.__file__).parents[1]
    timer = threading.Timer(_SECONDS_TO_DRAW, subprocess.run, (command,), {"cwd": folder})
    timer.daemon = True
    timer.start()
