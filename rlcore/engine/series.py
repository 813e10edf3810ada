"""A series has a number for each step of an episode, and refuses any index outside the episode.

numba does not check an array's index, and a kernel that allocates nothing cannot return a slice of one.
In plain Python, a series is simply a slice.
"""

import operator
from typing import Any, TypeAlias

from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, make_attribute_wrapper, models, overload, register_model, type_callable

from rlcore.engine.compiler import INLINED
from rlcore.engine.lanes import Pointer

Series: TypeAlias = Any

_OUTSIDE = (
    "The rule used a step outside the episode, whose steps run from 0 to T − 1. "
    "The state after step t is episode.next_states[t]."
)


def series(items: Pointer, length: int) -> Series:
    """The first `length` items, to be read only: all the methods in a comparison share the same episodes."""
    return items[:length]


def writable_series(items: Pointer, length: int) -> Series:
    return items[:length]


def unchecked(steps: Series) -> Pointer:
    """For the engine's own loops, which stay within the episode and run faster without the checks."""
    return steps


class _SeriesType(types.Type):
    def __init__(self, items: Any, is_writable: bool) -> None:
        self.items, self.is_writable = items, is_writable
        super().__init__(f"{'writable' if is_writable else 'read-only'} series({items.dtype})")


@register_model(_SeriesType)
class _SeriesModel(models.StructModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, [("items", numba_type.items), ("length", types.int64)])


def _construct(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return cgutils.make_anonymous_struct(builder, args)


make_attribute_wrapper(_SeriesType, "items", "items")
make_attribute_wrapper(_SeriesType, "length", "length")
type_callable(series)(lambda context: lambda items, length: _SeriesType(items, False))
type_callable(writable_series)(lambda context: lambda items, length: _SeriesType(items, True))
lower_builtin(series, types.CPointer, types.int64)(_construct)
lower_builtin(writable_series, types.CPointer, types.int64)(_construct)


overload(unchecked, jit_options=INLINED, strict=False)(lambda steps: lambda steps: steps.items)


@overload(operator.getitem, jit_options=INLINED)
def _read(steps, t):  # type: ignore[no-untyped-def]
    def read(steps, t):  # type: ignore[no-untyped-def]
        if t < 0 or t >= steps.length:
            raise IndexError(_OUTSIDE)
        return steps.items[t]

    return read if isinstance(steps, _SeriesType) else None


@overload(operator.setitem, jit_options=INLINED)
def _write(steps, t, value):  # type: ignore[no-untyped-def]
    def write(steps, t, value):  # type: ignore[no-untyped-def]
        if t < 0 or t >= steps.length:
            raise IndexError(_OUTSIDE)
        steps.items[t] = value

    return write if isinstance(steps, _SeriesType) and steps.is_writable else None
