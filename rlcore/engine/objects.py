"""Methods on named tuples in compiled code, so that a rule can say `episode.step(t)` and `Q[s, a] += ...`."""

import inspect
import operator
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from numba import types
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate
from numba.extending import infer_getattr, lower_builtin, overload

from rlcore.engine.compiler import INLINED, inline

T = TypeVar("T", bound=type)

_methods: dict[tuple[type | None, str], Callable[..., Any]] = {}


def with_methods(cls: T) -> T:
    """Let kernels call a NamedTuple's methods, and its `[]`, `+=`, `*=` and `number * it`.

    For `[]` to reach `__getitem__`, the fields must not all be of one type, and the index must not be a literal:
    numba would index the tuple itself.
    """
    for name, method in vars(cls).items():
        if inspect.isfunction(method) and method.__module__ == cls.__module__:
            _methods[cls, name] = inline(method)
            lower_builtin((cls, name), types.VarArg(types.Any))(partial(_emit_call, method))
    return cls


def _find(name: str, owner: Any, *_: Any) -> Callable[..., Any] | None:
    return _methods.get((getattr(owner, "instance_class", None), name))


@infer_getattr
class _Methods(AttributeTemplate):  # type: ignore[misc]
    """numba's `overload_method` would claim each name for every named tuple, and hide their fields."""

    key = types.BaseNamedTuple

    def generic_resolve(self, owner: Any, name: str) -> Any:
        if not (method := _find(name, owner)):
            return None

        class Call(AbstractTemplate):  # type: ignore[misc]
            key = (owner.instance_class, name)

            def generic(self, args: Any, named: Any) -> Any:
                function = self.context.resolve_value_type(method)
                return function.get_call_type(self.context, (owner, *args), named).as_method()

        return types.BoundFunction(Call, owner)


def _emit_call(method: Callable[..., Any], context: Any, builder: Any, signature: Any, args: Any) -> Any:
    function = context.typing_context.resolve_value_type(method)
    call = context.get_function(function, function.get_call_type(context.typing_context, signature.args, {}))
    context.add_linking_libs(getattr(call, "libs", ()))
    return call(builder, args)


def _define_operator(name: str, *operations: Any) -> None:
    for operation in operations:
        overload(operation, jit_options=INLINED, strict=False)(lambda *args: _find(name, *args))


_define_operator("__getitem__", operator.getitem)
_define_operator("__setitem__", operator.setitem)
# numba takes a tuple to be immutable, so it types `a += b` as such but compiles it as `a + b`.
_define_operator("__iadd__", operator.iadd, operator.add)
_define_operator("__imul__", operator.imul, operator.mul)


@overload(operator.mul, jit_options=INLINED)
def _multiply(left, right):  # type: ignore[no-untyped-def]
    return (lambda left, right: right.__rmul__(left)) if _find("__rmul__", right) else None
