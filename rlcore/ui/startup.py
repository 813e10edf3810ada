"""What a server does once, before and after its first page."""

import gc
import subprocess
import sys
import threading
from functools import cache
from pathlib import Path

import rlcore
from rlcore.ui.bursts import answer_in_bursts
from rlcore.warm_up import collect_seldom

_started = threading.Lock()  # taken once, and never released
_USUAL_THRESHOLD = gc.get_threshold()


def start_up(last_kernel: str) -> None:
    """A second process compiles all the kernels, starting with the one that this page will need last."""
    if not _started.acquire(blocking=False):
        return
    collect_seldom()
    answer_in_bursts()
    # Compiling in this process would hold the GIL, and numba's lock, against the first visitor.
    command, folder = [sys.executable, "-m", "rlcore.warm_up", last_kernel], Path(rlcore.__file__).parents[1]
    threading.Thread(target=subprocess.Popen(command, cwd=folder).wait, daemon=True).start()


@cache
def settle_in() -> None:
    # The libraries' objects live for ever. Frozen, they no longer make each collection a long pause.
    gc.freeze()
    gc.set_threshold(*_USUAL_THRESHOLD)  # or a class's garbage would pile up
