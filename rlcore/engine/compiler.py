"""The decorators that compile this package."""

import hashlib
import inspect
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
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
_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(r"^from (rlcore[\w.]*) import (\([^)]*|.*)", re.MULTILINE)
# Read now, so that a file edited after it was imported does not lend its digest to the code that is running.
_sources = {path: path.read_bytes() for part in ("engine", "methods") for path in _ROOT.glob(f"rlcore/{part}/*.py")}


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
    with suppress(OSError):  # its module may be new, or reloaded
        path = Path(inspect.getfile(function))
        _sources[path] = path.read_bytes()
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
    """On any thread. Loading a kernel from the cache does not count."""
    return _compilations.under_way > 0


def _load_or_compile(load: Callable[[Any], Any], empty_cache: Callable[[], None], signature: Any) -> Any:
    try:
        return load(signature)
    except (EOFError, UnpicklingError):  # a cache file was cut short
        empty_cache()
        return load(signature)


def _digest(function: Callable[..., Any]) -> str:
    """Of the function, the functions that it closes over, their files and all that those import from here."""
    functions = list(_with_enclosed(function))
    paths = list(dict.fromkeys(Path(inspect.getfile(each)) for each in functions))
    for path in paths:
        paths += [imported for imported in _imported_by(path) if imported not in paths]
    names = " ".join(each.__qualname__ for each in functions).encode()
    return hashlib.sha256(names + b"".join(map(_source, paths))).hexdigest()[:10]


def _with_enclosed(value: object) -> Iterator[Callable[..., Any]]:
    if inspect.isfunction(value):
        yield value
        value = tuple(cell.cell_contents for cell in value.__closure__ or ())
    if isinstance(value, tuple):
        for each in value:
            yield from _with_enclosed(each)


def _source(path: Path) -> bytes:
    return _sources[path] if path in _sources else path.read_bytes()


def _imported_by(path: Path) -> list[Path]:
    """The files of this package that a file imports, or imports from."""
    modules = [
        module + name
        for module, names in _IMPORT.findall(_source(path).decode())
        for name in ("", *(f".{word}" for word in re.findall(r"\w+", names)))
    ]
    files = (_ROOT / f"{module.replace('.', '/')}.py" for module in dict.fromkeys(modules))
    return [file for file in files if file in _sources or file.is_file()]
