"""Named numbers that a kernel can change, laid out on cache lines."""

from typing import Any

import numpy as np

_CACHE_LINE = 64


def record_type(**fields: Any) -> np.dtype[Any]:
    """A record with these fields, padded to fill whole cache lines."""
    packed = np.dtype(list(fields.items()), align=True)
    layout = {name: field[:2] for name, field in (packed.fields or {}).items()}
    size = packed.itemsize + -packed.itemsize % _CACHE_LINE
    formats, offsets = zip(*layout.values(), strict=True)
    return np.dtype((np.record, {"names": list(layout), "formats": formats, "offsets": offsets, "itemsize": size}))


def new_records(count: int, kind: np.dtype[Any]) -> Any:
    """Records of zeros that start on a cache line, so that no two threads write to the same line."""
    memory = np.zeros(count * kind.itemsize + _CACHE_LINE, np.uint8)
    return np.ndarray(count, kind, memory, -memory.__array_interface__["data"][0] % _CACHE_LINE)
