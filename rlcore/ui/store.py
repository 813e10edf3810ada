"""The results that all visitors share."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import streamlit as st

T = TypeVar("T")


@st.cache_data(max_size="48MB", max_entries=2048, show_spinner=False)
def _stored(code: str, _result: Any = None) -> Any:
    # The job runs outside this function, where it is free to draw progress and to be interrupted.
    if _result is None:
        raise KeyError(code)
    return _result


def computed_once(code: str, prepare: Callable[[], Callable[[], T]]) -> T:
    """The result of `code`. `prepare` gets the job's arguments, which may be other jobs, and returns the job."""
    with suppress(KeyError):
        return _stored(code)
    result = prepare()()
    _stored(code, result)
    return result
