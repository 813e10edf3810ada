"""What a server does once: it makes room for a class, has the kernels compiled, and follows its checkout."""

import ctypes
import os
import platform
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import pyarrow
import streamlit as st
from threadpoolctl import threadpool_limits

from rlcore.ui.store import is_busy

_ROOT = Path(__file__).parents[2]
_SOURCES = ("app.py", ".streamlit/config.toml", "pages/*.py", "rlcore/**/*.py", "rlcore/ui/web/*")
_LOOK_EVERY_SECONDS = 1
_FIRST_PAGE_SECONDS = 2
# A visit holds three files until two minutes after it ends, and macOS allows a process 256.
_OPEN_FILES = 10_240
_GLIBC = ctypes.CDLL(None) if sys.platform == "linux" and platform.libc_ver()[0] == "glibc" else None
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _MOST_KEPT_BYTES = -1, -3, 2**19
# It gives way to the visitors' pages from its first import.
_COMPILER = "import os; hasattr(os, 'nice') and os.nice(19); import rlcore.warm_up as w; w.warm_up_for_parent({}, {})"
_COMPILERS = 7  # one after another, since each kernel leaves its compiler about 7 MB larger

_started = threading.Lock()  # taken once, and never released


def start_up() -> None:
    if not st.context.headers or not _started.acquire(blocking=False):  # AppTest has no headers, and is no server
        return
    _give_memory_back()
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _OPEN_FILES:
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard if 0 <= hard < _OPEN_FILES else _OPEN_FILES, hard))
        threading.Thread(target=_restart_on_change, daemon=True).start()
    threading.Thread(target=_after_the_first_page, daemon=True).start()


def _give_memory_back() -> None:
    """By default glibc and Arrow keep freed memory for each thread, and every visitor and job has a thread."""
    pyarrow.set_memory_pool(pyarrow.system_memory_pool())
    if _GLIBC:
        for setting in (_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD):
            _GLIBC.mallopt(setting, _MOST_KEPT_BYTES)


def _after_the_first_page() -> None:
    time.sleep(_FIRST_PAGE_SECONDS)  # under a CPU quota, even a process that gives way takes its share
    # These would start a thread for each of the host's cores, whatever the quota.
    pyarrow.set_cpu_count(1)
    threadpool_limits(1)
    for part in range(_COMPILERS):
        while not _compile(part):
            time.sleep(_LOOK_EVERY_SECONDS)


def _compile(part: int) -> bool:
    """In a second process: here it would hold the GIL, and numba's lock, against the visitors.

    It gives up while the server is busy, which needs its memory, and leaves it no time to compile in.
    """
    if is_busy():
        return False
    if _GLIBC:
        _GLIBC.malloc_trim(0)  # the gaps that a crowd left in the heap
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # its idle threads would spin
    command = [sys.executable, "-c", _COMPILER.format(part, _COMPILERS)]
    with subprocess.Popen(command, cwd=_ROOT, env=environment, stdin=subprocess.PIPE) as compiler:
        while not is_busy():
            with suppress(subprocess.TimeoutExpired):
                compiler.wait(_LOOK_EVERY_SECONDS)
                return True
        compiler.kill()
        return False


def _restart_on_change() -> None:
    """New pages must not meet old modules. Streamlit's own watcher misses a change made while nobody is visiting."""
    running = last = _sources()
    while True:
        time.sleep(_LOOK_EVERY_SECONDS)
        before, last = last, _sources()
        if last != running and last == before:  # and git has finished writing
            break
    print("The source has changed, so the lab is starting afresh.", flush=True)
    same_place = {"STREAMLIT_SERVER_PORT": str(st.get_option("server.port")), "STREAMLIT_SERVER_HEADLESS": "true"}
    for file in map(int, os.listdir("/dev/fd")):  # or the listening socket would stay, and keep its port
        with suppress(OSError):
            os.set_inheritable(file, file <= 2)
    os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], os.environ | same_place)


def _sources() -> dict[Path, int]:
    changed = {}
    with suppress(FileNotFoundError):  # git is at work, and the next look will differ
        for pattern in _SOURCES:
            for path in _ROOT.glob(pattern):
                changed[path] = path.stat().st_mtime_ns
    return changed
