"""Lanes: WIDTH numbers that a kernel adds and multiplies as one, in the CPU's vector registers.

A prediction rule is written as if for one step size and learns with WIDTH of them at once.
A plain inner loop over step sizes is too short for LLVM to vectorise well.
A table is a C-contiguous float64 array of shape (rows, WIDTH). A vector holds what is the same in every lane.
"""

import math
import operator
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from rlcore.arrays import Floats

WIDTH = 16
Lanes: TypeAlias = Any

_CACHE_LINE = 64
_VECTOR = ir.VectorType(ir.DoubleType(), WIDTH)
_FIRST = ir.Constant(ir.IntType(32), 0)


def new_table(rows: int) -> Floats:
    """A table of zeros that starts on a cache line, so that no vector straddles two."""
    memory = np.zeros(rows * WIDTH + _CACHE_LINE // 8)
    skip = -memory.__array_interface__["data"][0] % _CACHE_LINE // 8
    return memory[skip : skip + rows * WIDTH].reshape(rows, WIDTH)


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


_LANES = _LanesType()


def _as_vector(builder: Any, value: Any) -> Any:
    if value.type == _VECTOR:
        return value
    blank = ir.Constant(_VECTOR, ir.Undefined)
    all_first = ir.Constant(ir.VectorType(_FIRST.type, WIDTH), None)
    return builder.shuffle_vector(builder.insert_element(blank, value, _FIRST), blank, all_first)


def _row_pointer(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()) if signature.args[0].ndim == 2 else data, [args[1]])


@intrinsic
def load(typing: Any, table: Any, row: Any) -> Any:
    """A table's row, or a vector's item. Unlike indexing, it spends no time on negative indices."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_row_pointer(context, builder, signature, args), align=table.dtype.bitwidth // 8)

    return (_LANES if table.ndim == 2 else table.dtype)(table, types.intp), emit


@intrinsic
def store(typing: Any, table: Any, row: Any, value: Any) -> Any:
    """Write what `load` reads. One number fills every lane of a table's row."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        written = _as_vector(builder, args[2]) if table.ndim == 2 else args[2]
        builder.store(written, _row_pointer(context, builder, signature, args), align=table.dtype.bitwidth // 8)

    return types.void(table, types.intp, value if table.ndim == 2 else table.dtype), emit


@intrinsic
def spread(typing: Any, number: Any) -> Any:
    """The same number in every lane."""
    return _LANES(types.float64), lambda context, builder, signature, args: _as_vector(builder, args[0])


@intrinsic
def first(typing: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.extract_element(_as_vector(builder, args[0]), _FIRST)

    return types.float64(lanes), emit


@intrinsic
def bounded_root(typing: Any, lanes: Any, bound: Any) -> Any:
    """Square roots, with infinity for any that is past the bound or not a number."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        sqrt_type = ir.FunctionType(_VECTOR, [_VECTOR])
        sqrt = cgutils.get_or_insert_function(builder.module, sqrt_type, f"llvm.sqrt.v{WIDTH}f64")
        roots = builder.call(sqrt, [args[0]])
        within = builder.fcmp_ordered("<=", roots, _as_vector(builder, args[1]))
        return builder.select(within, roots, ir.Constant(_VECTOR, [math.inf] * WIDTH))

    return _LANES(_LANES, types.float64), emit


def _define_arithmetic(operation: Any, instruction: str) -> None:
    operands = [(_LANES, _LANES), (_LANES, types.float64), (types.float64, _LANES)]

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return getattr(builder, instruction)(*(_as_vector(builder, value) for value in args))

    type_callable(operation)(lambda context: lambda left, right: _LANES if (left, right) in operands else None)
    for pair in operands:
        lower_builtin(operation, *pair)(emit)


_define_arithmetic(operator.add, "fadd")
_define_arithmetic(operator.iadd, "fadd")
_define_arithmetic(operator.sub, "fsub")
_define_arithmetic(operator.isub, "fsub")
_define_arithmetic(operator.mul, "fmul")
