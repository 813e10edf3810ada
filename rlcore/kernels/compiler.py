"""The two decorators that compile this package."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit
from numba.extending import register_jitable

F = TypeVar("F", bound=Callable[..., Any])

# Kernels never allocate, so they can do without reference counting, which is slow in inner loops.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_DIGEST = hashlib.sha256(_SOURCES).hexdigest()[:10]


def kernel(function: F) -> F:
    """Compile a function that Python calls. It releases the GIL and is cached on disk."""
    # numba names its cache after the function and watches only that function's file.
    # With the digest in the name, an edit to a helper in another file also takes effect.
    function.__qualname__ += f"_{_DIGEST}"
    return cast(F, njit(cache=True, nogil=True, **_OPTIONS)(function))


def inline(function: F) -> F:
    """Compile a helper into each kernel that calls it."""
    return cast(F, register_jitable(forceinline=True, **_OPTIONS)(function))
