"""From arrays to tidy DataFrames."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from rlcore.arrays import Floats
from rlcore.engine.jobs import require_size


def tidy(axes: Sequence[str], **columns: ArrayLike) -> pd.DataFrame:
    """A row for each element of the broadcast columns, with its index along the first axes, as named."""
    shape = np.broadcast_shapes(*(np.shape(column) for column in columns.values()))
    require_table(math.prod(shape), len(axes) + len(columns))
    named = dict(zip(axes, np.indices(shape, sparse=True), strict=False)) | columns
    return pd.DataFrame({name: np.broadcast_to(array, shape).flatten() for name, array in named.items()}, copy=False)


def require_table(rows: int, columns: int) -> None:
    require_size(numbers=rows * columns, reduce="runs, episodes or states, or use the result's arrays and not a table")


def names(items: Sequence[str]) -> ArrayLike:
    """For a column of text."""
    return np.array(items, dtype=object)


def finite(values: Floats) -> Floats:
    """With NaN, an empty cell in a CSV file, for each value that has overflowed."""
    return np.where(np.isfinite(values), values, np.nan)
