"""What a server does once, before and after its first page."""

import gc
import os
import subprocess
import sys
import threading
from pathlib import Path

from streamlit.delta_generator import DeltaGenerator

import rlcore
from rlcore.ui.bursts import answer_in_bursts
from rlcore.ui.patches import answer_with_patches
from rlcore.warm_up import collect_seldom

_started = threading.Lock()  # taken once, and never released
_settled = threading.Event()
_USUAL_THRESHOLD = gc.get_threshold()


def start_up(last_kernel: str) -> None:
    """A second process compiles all the kernels, starting with the one that this page will need last."""
    if not _started.acquire(blocking=False):
        return
    collect_seldom()
    answer_in_bursts()
    answer_with_patches()
    # Compiling in this process would hold the GIL, and numba's lock, against the first visitor.
    command, folder = [sys.executable, "-m", "rlcore.warm_up", last_kernel], Path(rlcore.__file__).parents[1]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # its idle threads would spin while the page compiles
    threading.Thread(target=subprocess.Popen(command, cwd=folder, env=environment).wait, daemon=True).start()


def excuse_the_wait(slot: DeltaGenerator) -> bool:
    """Says whether it did. The notice is a chart, so that the browser loads Vega while the kernels compile."""
    if _settled.is_set():
        return False
    notice = "Warming up a new server…"
    mark = {"type": "text", "text": notice, "fontSize": 14, "tooltip": None}
    spec = {"data": {"values": [{}]}, "mark": mark, "encoding": {"color": {"value": "gray"}}, "padding": {"bottom": 0}}
    slot.vega_lite_chart(spec=spec, width=200, height=30, alt=notice)
    return True


def settle_in() -> None:
    if _settled.is_set():
        return
    _settled.set()
    # The libraries' objects live for ever. Frozen, they no longer make each collection a long pause.
    gc.freeze()
    gc.set_threshold(*_USUAL_THRESHOLD)  # or a class's garbage would pile up
