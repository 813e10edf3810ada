"""The decorators that compile this package."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

from filelock import FileLock
from numba import njit
from numba.extending import register_jitable

F = TypeVar("F", bound=Callable[..., Any])

# Kernels never allocate, so they can do without reference counting, which is slow in inner loops.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_LONGEST_WAIT = 3  # seconds
_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_DIGEST = hashlib.sha256(_SOURCES).hexdigest()[:10]


def kernel(function: F, **options: Any) -> F:
    """Compile a function that Python calls. It releases the GIL and is cached on disk."""
    # numba names its cache after the function and watches only that function's file.
    # With the digest in the name, an edit to a helper in another file also takes effect.
    function.__qualname__ += f"_{_DIGEST}"
    dispatcher = njit(cache=True, nogil=True, **_OPTIONS, **options)(function)
    lock_path = Path(dispatcher.stats.cache_path, f"{function.__name__}.lock")
    dispatcher.compile = partial(_compile_in_turn, dispatcher.compile, lock_path)
    return cast(F, dispatcher)


def fused_kernel(function: F) -> F:
    """A kernel that may multiply and add in one instruction, with one rounding. Not every kernel gains by it."""
    return kernel(function, fastmath={"contract"})


def _compile_in_turn(compile_or_load: Callable[[Any], Any], lock_path: Path, signature: Any) -> Any:
    """If another process is part of the way through this kernel, waiting for it is quicker than starting over."""
    with suppress(OSError), FileLock(lock_path, timeout=_LONGEST_WAIT):  # a timeout is an OSError
        return compile_or_load(signature)
    return compile_or_load(signature)


def inline(function: F) -> F:
    """Compile a helper into each kernel that calls it."""
    return cast(F, register_jitable(forceinline=True, **_OPTIONS)(function))
