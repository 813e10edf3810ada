"""From arrays to tidy DataFrames."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike


def tidy(axes: Sequence[str], **columns: ArrayLike) -> pd.DataFrame:
    """A row for each element of the broadcast columns, with its index along the first axes, as named."""
    arrays = np.broadcast_arrays(*columns.values())
    named = zip([*axes, *columns], [*np.indices(arrays[0].shape)[: len(axes)], *arrays], strict=True)
    return pd.DataFrame({name: array.ravel() for name, array in named})
