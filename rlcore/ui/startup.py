"""What a server does once: it makes room for a class, and compiles the kernels that most visits need."""

import ctypes
import platform
import sys
import threading
import time

import pyarrow
import streamlit as st
from threadpoolctl import threadpool_limits

from rlcore.ui.waiting import idle_seconds
from rlcore.warm_up import opening_jobs

_LULL_SECONDS = 2  # long enough for a browser to fetch what it needs for the view that has just ended
# A visit holds three files until two minutes after it ends, and macOS allows a process 256.
_OPEN_FILES = 10_240
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _MOST_KEPT_BYTES = -1, -3, 2**19

_started = threading.Lock()  # taken once, and never released


def start_up() -> None:
    if not st.context.headers or not _started.acquire(blocking=False):  # AppTest has no headers, and is no server
        return
    _give_memory_back()
    _allow_more_open_files()
    # These would start a thread for each of the host's cores, however few of them the lab may use.
    pyarrow.set_cpu_count(1)
    threadpool_limits(1)
    threading.Thread(target=_compile_ahead, daemon=True).start()


def _give_memory_back() -> None:
    """By default glibc and Arrow keep freed memory for each thread, and every visitor and job has a thread."""
    pyarrow.set_memory_pool(pyarrow.system_memory_pool())
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        for setting in (_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD):
            ctypes.CDLL(None).mallopt(setting, _MOST_KEPT_BYTES)


def _allow_more_open_files() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _OPEN_FILES:
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard if 0 <= hard < _OPEN_FILES else _OPEN_FILES, hard))


def _compile_ahead() -> None:
    """Compiling slows every view that is under way, so each job waits for a lull."""
    for job in opening_jobs():
        while (idle := idle_seconds()) < _LULL_SECONDS:
            time.sleep(_LULL_SECONDS - idle)
        job()
