"""Methods on named tuples in compiled code, so that a rule can say `episode.step(t)` and `Q[s, a] += ...`."""

import inspect
import operator
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from numba import typeof, types
from numba.extending import (
    lower_builtin,
    models,
    overload,
    overload_method,
    register_model,
    type_callable,
    typeof_impl,
)

from rlcore.engine.compiler import INLINED, inline

C = TypeVar("C", bound=type)
T = TypeVar("T")


def with_methods(cls: C) -> C:
    """Let kernels call a NamedTuple's methods, and read and write it with `[]`.

    Do not index one with a literal number, as in `V[0]`: numba would give the tuple's own field.
    """
    # numba attaches methods to a class of types, so each tuple needs its own class. The disk cache finds it by name.
    place = {"__module__": cls.__module__, "__qualname__": f"{cls.__qualname__}.numba_type"}
    kind = cls.numba_type = type(cls.__name__, (types.NamedTuple,), place)  # type: ignore[attr-defined]
    register_model(kind)(models.TupleModel)
    typeof_impl.register(cls)(lambda value, context: kind([typeof(field) for field in value], cls))
    for name, method in vars(cls).items():
        if inspect.isfunction(method) and method.__module__ == cls.__module__:
            overload_method(kind, name, jit_options=INLINED)(_choosing(inline(method)))
    return cls


def _choosing(method: Callable[..., Any]) -> Callable[..., Any]:
    return wraps(method)(lambda *args: method)


def made(value: T) -> T:
    """Give its methods to a tuple that a kernel has just made. One that comes from Python has them already."""
    return value


type_callable(made)(lambda context: lambda value: value.instance_class.numba_type(list(value), value.instance_class))
lower_builtin(made, types.NamedTuple)(lambda context, builder, signature, args: args[0])


def _find(name: str, owner: Any, *_: Any) -> Callable[..., Any] | None:
    cls = getattr(owner, "instance_class", None)
    return vars(cls).get(name) if hasattr(cls, "numba_type") else None


def _define_operator(name: str, operation: Any) -> None:
    overload(operation, jit_options=INLINED, strict=False)(lambda *args: _find(name, *args))


_define_operator("__getitem__", operator.getitem)
_define_operator("__setitem__", operator.setitem)
