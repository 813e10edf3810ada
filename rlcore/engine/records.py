"""Named numbers that a kernel can change, laid out on cache lines."""

from typing import Any

import numpy as np

_CACHE_LINE = 64


def record_type(**fields: Any) -> np.dtype[Any]:
    """Padded to whole cache lines."""
    packed = np.dtype(list(fields.items()), align=True)
    layout = {name: field[:2] for name, field in (packed.fields or {}).items()}
    size = packed.itemsize + -packed.itemsize % _CACHE_LINE
    formats, offsets = zip(*layout.values(), strict=True)
    return np.dtype((np.record, {"names": list(layout), "formats": formats, "offsets": offsets, "itemsize": size}))


def new_records(count: int, kind: np.dtype[Any]) -> Any:
    """All 0, on cache lines of their own: no row straddles two, and no two threads write to one."""
    memory = np.zeros(count * kind.itemsize + _CACHE_LINE, np.uint8)
    return np.ndarray(count, kind, memory, -memory.__array_interface__["data"][0] % _CACHE_LINE)
