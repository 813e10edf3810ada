"""Lanes: WIDTH numbers that a kernel adds and multiplies as one, in the CPU's vector registers.

A prediction rule is written for one step size, and with lanes it learns with WIDTH step sizes at once. An ordinary
inner loop over the step sizes would be too short for the compiler to vectorise well.

A table has a row of lanes for each state, and comes from `new_lanes`. What is the same in every lane is kept in an
ordinary one-dimensional array.

The functions come first as plain Python, where there is one lane and it is a plain number. The rest of the file
tells numba how to compile them.
"""

import math
import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import config, types
from numba.core import cgutils
from numba.extending import lower_builtin, lower_cast, models, register_model, type_callable

from rlcore.arrays import Floats

WIDTH = 1 if config.DISABLE_JIT else 16
Lanes: TypeAlias = Any
Pointer: TypeAlias = Any  # indexed like an array, but from 0 only, and with no length


def new_lanes(rows: int) -> Floats:
    """A table of zeros. It starts at a multiple of a row's size in memory, as vector instructions need."""
    memory = np.zeros((rows + 1) * WIDTH)
    skip = -memory.__array_interface__["data"][0] // 8 % WIDTH
    return memory[skip : skip + rows * WIDTH].reshape(rows, WIDTH)


def pointer(array: Any, start: int) -> Pointer:
    """An array's items, or a table's rows, from `start` on. Its indexes are not checked."""
    return array[start:] if array.ndim == 1 else array[start:, 0]


def cell(value: Any) -> Pointer:
    """A variable that helpers can change, as `variable[0]`. It lasts until the function that made it returns."""
    return [value]


def spread(number: float) -> Lanes:
    """The same number in every lane."""
    return number


def first(lanes: Lanes) -> float:
    """The number in the first lane."""
    return lanes


def bounded_root(lanes: Lanes, bound: float) -> Lanes:
    """Square roots, with infinity for any that is past the bound or not a number."""
    return math.sqrt(lanes) if math.sqrt(lanes) <= bound else math.inf


_VECTOR = ir.VectorType(ir.DoubleType(), WIDTH)
_FIRST = ir.Constant(ir.IntType(32), 0)


class _LanesType(types.Type):
    def unify(self, context: Any, other: Any) -> Any:
        """A variable that is sometimes a number and sometimes lanes is lanes."""
        return self if other == types.float64 else None


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


_LANES = _LanesType("Lanes")


def _as_vector(builder: Any, value: Any) -> Any:
    if value.type == _VECTOR:
        return value
    blank = ir.Constant(_VECTOR, ir.Undefined)
    all_first = ir.Constant(ir.VectorType(_FIRST.type, WIDTH), None)
    return builder.shuffle_vector(builder.insert_element(blank, value, _FIRST), blank, all_first)


lower_cast(types.float64, _LANES)(lambda context, builder, source, target, value: _as_vector(builder, value))


def _compiles(function: Any, result_type: Callable[..., Any]) -> Any:
    type_callable(function)(lambda context: result_type)
    return lower_builtin(function, types.VarArg(types.Any))


@_compiles(pointer, lambda array, start: types.CPointer(_LANES if array.ndim == 2 else array.dtype))
def _pointer(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    return builder.gep(builder.bitcast(data, context.get_value_type(signature.return_type)), [args[1]])


@_compiles(cell, lambda value: types.CPointer(types.unliteral(value)))
def _cell(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return cgutils.alloca_once_value(builder, args[0])


@_compiles(spread, lambda number: _LANES)
def _spread(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return _as_vector(builder, args[0])


@_compiles(first, lambda lanes: types.float64)
def _first(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.extract_element(_as_vector(builder, args[0]), _FIRST)


@_compiles(bounded_root, lambda lanes, bound: _LANES)
def _bounded_root(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    sqrt = cgutils.get_or_insert_function(builder.module, ir.FunctionType(_VECTOR, [_VECTOR]), f"llvm.sqrt.v{WIDTH}f64")
    roots = builder.call(sqrt, [args[0]])
    within = builder.fcmp_ordered("<=", roots, _as_vector(builder, args[1]))
    return builder.select(within, roots, ir.Constant(_VECTOR, [math.inf] * WIDTH))


def _define_arithmetic(instruction: str, *operations: Any) -> None:
    def result_type(left: Any, right: Any) -> Any:
        numbers = all(each == _LANES or isinstance(each, types.Float | types.Integer) for each in (left, right))
        return _LANES if numbers and _LANES in (left, right) else None

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        operands = (
            value if kind == _LANES else _as_vector(builder, context.cast(builder, value, kind, types.float64))
            for kind, value in zip(signature.args, args, strict=True)
        )
        return getattr(builder, instruction)(*operands)

    for operation in operations:
        type_callable(operation)(lambda context: result_type)
        for pair in ((_LANES, _LANES), (_LANES, types.Number), (types.Number, _LANES)):
            lower_builtin(operation, *pair)(emit)


_define_arithmetic("fadd", operator.add, operator.iadd)
_define_arithmetic("fsub", operator.sub, operator.isub)
_define_arithmetic("fmul", operator.mul, operator.imul)
_define_arithmetic("fdiv", operator.truediv, operator.itruediv)
