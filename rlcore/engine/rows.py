"""A state's row of action values, which a kernel handles whole in the CPU's vector registers.

Each function here is plain NumPy, and is followed by the vector instructions that it compiles to. A row is a field
of a record, so that its width is part of its type.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, type_callable

from rlcore.arrays import Floats

_LANE = ir.IntType(32)


def top(row: Floats) -> tuple[float, int]:
    """The highest value, and the set of actions that have it, with a bit for each."""
    return row.max(), int((row >= row.max()) @ (1 << np.arange(len(row))))


def _top(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    values = highest = builder.load(_address(context, builder, signature.args[0], args[0]), align=8)
    width = values.type.count
    for distance in (2**k for k in range(width.bit_length() - 1)):
        lanes = ir.Constant(ir.VectorType(_LANE, width), [lane ^ distance for lane in range(width)])
        rival = builder.shuffle_vector(highest, highest, lanes)
        highest = builder.select(builder.fcmp_ordered(">", highest, rival), highest, rival)
    tied = builder.bitcast(builder.fcmp_ordered(">=", values, highest), ir.IntType(width))
    results = builder.extract_element(highest, _LANE(0)), builder.zext(tied, ir.IntType(64))
    return context.make_tuple(builder, signature.return_type, results)


def put(row: Floats, action: int, value: float) -> None:
    row[action] = value


def _put(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """Writes the whole row, since reading a row stalls just after a part of it was written."""
    address = _address(context, builder, signature.args[0], args[0])
    row = builder.load(address, align=8)
    builder.fence("seq_cst", "singlethread")  # no instruction, but it stops LLVM choosing a slow masked store
    width = row.type.count
    lanes = ir.Constant(ir.VectorType(args[1].type, width), list(range(width)))
    chosen = builder.icmp_signed("==", lanes, _spread(builder, args[1], width))
    builder.store(builder.select(chosen, _spread(builder, args[2], width), row), address, align=8)
    return context.get_dummy_value()


def add_scaled(row: Floats, other: Floats, scale: float) -> None:
    row += scale * other


def _add_scaled(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    addresses = [_address(context, builder, signature.args[k], args[k]) for k in (0, 1)]
    row, other = (builder.load(address, align=8) for address in addresses)
    scaled = builder.fmul(_spread(builder, args[2], row.type.count), other)
    builder.store(builder.fadd(row, scaled), addresses[0], align=8)
    return context.get_dummy_value()


def _address(context: Any, builder: Any, row_type: Any, row: Any) -> Any:
    data = context.make_array(row_type)(context, builder, row).data
    return builder.bitcast(data, ir.VectorType(ir.DoubleType(), row_type.shape[0]).as_pointer())


def _spread(builder: Any, number: Any, width: int) -> Any:
    blank = ir.Constant(ir.VectorType(number.type, width), ir.Undefined)
    first_lane = ir.Constant(ir.VectorType(_LANE, width), None)
    return builder.shuffle_vector(builder.insert_element(blank, number, _LANE(0)), blank, first_lane)


type_callable(top)(lambda context: lambda row: types.Tuple((types.float64, types.int64)))
type_callable(put)(lambda context: lambda row, action, value: types.void(row, types.int64, types.float64))
type_callable(add_scaled)(lambda context: lambda row, other, scale: types.void(row, other, types.float64))
lower_builtin(top, types.NestedArray)(_top)
lower_builtin(put, types.NestedArray, types.int64, types.float64)(_put)
lower_builtin(add_scaled, types.NestedArray, types.NestedArray, types.float64)(_add_scaled)
