"""Telling the compiler which way a branch usually goes."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, type_callable


def rarely(condition: object) -> bool:
    """The condition, with a hint that the code is to be laid out for its being false."""
    return bool(condition)


def _rarely(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    flag = args[0].type
    expect = builder.module.declare_intrinsic("llvm.expect", [flag], ir.FunctionType(flag, [flag, flag]))
    return builder.call(expect, [args[0], flag(0)])


type_callable(rarely)(lambda context: lambda condition: types.boolean)
lower_builtin(rarely, types.boolean)(_rarely)
