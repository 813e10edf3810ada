"""Calls into rlcore. One object gives a view its result, its cache key and its code snippet."""

import dataclasses
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, Generic, ParamSpec, TypeVar

import pandas as pd
import streamlit as st

P = ParamSpec("P")
T = TypeVar("T")

_LINE = 100


@st.cache_data(max_size="48MB", max_entries=512, show_spinner=False)
def _stored(code: str, _result: Any = None) -> Any:
    # The job runs outside this function, where it is free to draw progress and to be interrupted.
    if _result is None:
        raise KeyError(code)
    return _result


class Call(Generic[T]):
    """`name = rl.function(...)`. Pass `other.as_argument` to build on another call."""

    def __init__(self, name: str, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> None:
        self.name = name
        self._function: Callable[..., T] = function
        self._args, self._kwargs = args, kwargs
        self._result: T | None = None

    @property
    def as_argument(self) -> Any:
        return self

    @property
    def result(self) -> T:
        if self._result is None:
            code = "\n".join(self.statements())
            with suppress(KeyError):
                self._result = _stored(code)
            if self._result is None:
                args = [_value(argument) for argument in self._args]
                self._result = self._function(*args, **{key: _value(value) for key, value in self._kwargs.items()})
                _stored(code, self._result)
        return self._result

    @property
    def has_table(self) -> bool:
        return hasattr(self.result, "to_frame")

    def table(self) -> pd.DataFrame:
        result: Any = self.result
        return result if isinstance(result, pd.DataFrame) else result.to_frame()

    def statements(self) -> Iterator[str]:
        for argument in (*self._args, *self._kwargs.values()):
            if isinstance(argument, Call):
                yield from argument.statements()
        parts = [*map(_source, self._args), *(f"{key}={_source(value)}" for key, value in self._kwargs.items())]
        head = f"{self.name} = rl.{self._function.__qualname__}("
        yield _wrapped(head, parts, ")")


def _value(argument: Any) -> Any:
    return argument.result if isinstance(argument, Call) else argument


def _wrapped(head: str, parts: list[str], tail: str) -> str:
    line = head + ", ".join(parts) + tail
    if len(line) <= _LINE:
        return line
    return head + "".join(f"\n{part}," for part in parts).replace("\n", "\n    ") + "\n" + tail


def _source(value: Any) -> str:
    if isinstance(value, Call):
        return value.name
    if dataclasses.is_dataclass(value):
        settings = [f"{field.name}={getattr(value, field.name)!r}" for field in dataclasses.fields(value)]
        return f"rl.{type(value).__name__}({', '.join(settings)})"
    if isinstance(value, list) and value and dataclasses.is_dataclass(value[0]):
        return _wrapped("[", list(map(_source, value)), "]")
    return repr(value)
