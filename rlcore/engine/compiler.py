"""The decorators that compile this package."""

import hashlib
import inspect
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, TypeVar, cast

from numba import config, njit
from numba.core import event
from numba.extending import register_jitable

F = TypeVar("F", bound=Callable[..., Any])

# Kernels never allocate, so they can do without reference counting, which is slow in inner loops.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
INLINED = {"forceinline": True, "no_cpython_wrapper": True, **_OPTIONS}
# Kernels are made of the code in these two folders. It is read now, as it may be edited while this process runs.
_FILES = sorted(path for folder in ("engine", "methods") for path in Path(__file__).parents[1].glob(f"{folder}/*.py"))
_SOURCE = b"".join(path.read_bytes() for path in _FILES)


def kernel(function: F, **options: Any) -> F:
    """Compile a function that Python calls. It releases the GIL and is cached on disk.

    A loop that serves many rules should close over its rule: one passed as an argument misses the cache.
    """
    if config.DISABLE_JIT:
        return function
    compiler = partial(njit, nogil=True, **_OPTIONS, **options)
    try:
        # numba names its cache after the function and watches only that function's file.
        # With the digest in the name, an edit to a rule or a helper in another file also takes effect.
        function.__qualname__ += f"_{_digest(function)}"
        dispatcher = compiler(cache=True)(function)
    except (OSError, RuntimeError):  # a rule with no source file, or no folder that can be written to
        return cast(F, compiler()(function))
    dispatcher.compile = partial(_load_or_compile, dispatcher.compile, dispatcher.recompile)
    return cast(F, dispatcher)


def fused_kernel(function: F) -> F:
    """A kernel that may multiply and add in one instruction, with one rounding. Not every kernel gains by it."""
    return kernel(function, fastmath={"contract"})


def inline(function: F) -> F:
    """Compile a helper into each kernel that calls it. It stays a plain Python function."""
    return cast(F, register_jitable(**INLINED)(function))


def in_place(function: F) -> F:
    """A helper whose body becomes part of its caller's, so that it can make cells that outlast it."""
    return cast(F, register_jitable(inline="always", **INLINED)(function))


class _Compilations(event.Listener):  # type: ignore[misc]
    under_way = 0  # numba's lock is held while this changes

    def on_start(self, event: object) -> None:
        self.under_way += 1

    def on_end(self, event: object) -> None:
        self.under_way -= 1


event.register("numba:compile", _compilations := _Compilations())


def is_compiling() -> bool:
    """Whether any thread is compiling. Loading a kernel from the cache does not count."""
    return _compilations.under_way > 0


def _load_or_compile(load: Callable[[Any], Any], empty_cache: Callable[[], None], signature: Any) -> Any:
    try:
        return load(signature)
    except (EOFError, UnpicklingError):  # a cache file was cut short
        empty_cache()
        return load(signature)


def _digest(function: Callable[..., Any]) -> str:
    """A digest of the two folders, and of the function and each rule that it closes over, wherever that is written."""
    digest = hashlib.sha256(_SOURCE)
    for each in _with_enclosed(function):
        # Its bytecode counts too, as its file may have changed since it was imported.
        constants = [constant for constant in each.__code__.co_consts if not inspect.iscode(constant)]
        digest.update(Path(inspect.getfile(each)).read_bytes())
        digest.update(repr((each.__qualname__, each.__code__.co_code, each.__code__.co_names, constants)).encode())
    return digest.hexdigest()[:10]


def _with_enclosed(value: object) -> Iterator[Callable[..., Any]]:
    if inspect.isfunction(value):
        yield value
        value = tuple(cell.cell_contents for cell in value.__closure__ or ())
    if isinstance(value, tuple):
        for each in value:
            yield from _with_enclosed(each)
