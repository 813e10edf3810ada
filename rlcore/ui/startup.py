"""What a server does once."""

import os
import subprocess
import sys
import threading
from pathlib import Path

import rlcore

_started = threading.Lock()  # taken once, and never released


def start_up() -> None:
    """A second process compiles all the kernels."""
    if not _started.acquire(blocking=False):
        return
    # Compiling in this process would hold the GIL, and numba's lock, against the first visitor.
    command, folder = [sys.executable, "-m", "rlcore.warm_up"], Path(rlcore.__file__).parents[1]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # its idle threads would spin while the page compiles
    threading.Thread(target=subprocess.Popen(command, cwd=folder, env=environment).wait, daemon=True).start()
