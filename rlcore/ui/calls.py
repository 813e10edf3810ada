"""Calls into rlcore. One object gives a view its result, its cache key and its code snippet."""

import dataclasses
from collections.abc import Callable, Iterator
from typing import Any, Generic, ParamSpec, TypeVar, cast

import rlcore as rl
from rlcore.ui.store import computed_once

P = ParamSpec("P")
T = TypeVar("T")

_LINE = 100


class Call(Generic[T]):
    """`name = function(...)`. Pass `other.as_argument` to build on another call.

    Other arguments are written by their repr, so they are plain values, or dataclasses of rlcore.
    A method of a result is called through its class: `Call("chain", rl.MDP.under, world.as_argument, policy)`.
    """

    def __init__(self, name: str, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> None:
        if not name.isidentifier():
            raise ValueError(f"A call's name is a variable in its snippet, so it cannot be {name!r}")
        self.name, self.args, self.kwargs = name, args, kwargs
        self.function: Callable[..., T] = function
        self._result: T | None = None

    @property
    def as_argument(self) -> T:
        return cast(T, self)

    @property
    def result(self) -> T:
        if self._result is None:  # on Python 3.11, cached_property would hold one lock against all visitors
            self._result = computed_once("\n".join(dict.fromkeys(self.lines())), self._prepared)
        return self._result

    def lines(self) -> Iterator[str]:
        """The imports and statements that make this result, some perhaps more than once."""
        for argument in (*self.args, *self.kwargs.values()):
            yield from _lines_for(argument)
        parts = [*map(_source, self.args), *(f"{key}={_source(value)}" for key, value in self.kwargs.items())]
        owner, _, method = self.function.__qualname__.rpartition(".")
        if owner and not hasattr(self.function, "__self__"):
            head = f"{parts.pop(0)}.{method}"
        else:
            head, imports = _name_of(getattr(self.function, "__self__", self.function))
            head += f".{method}" if owner else ""
            yield from imports
        yield _wrapped(f"{self.name} = {head}(", parts, ")")

    def _prepared(self) -> Callable[[], T]:
        args, kwargs = [_value(a) for a in self.args], {key: _value(value) for key, value in self.kwargs.items()}
        return lambda: self.function(*args, **kwargs)


def _value(argument: Any) -> Any:
    if isinstance(argument, list):
        return [_value(item) for item in argument]
    return argument.result if isinstance(argument, Call) else argument


def _name_of(thing: Any) -> tuple[str, list[str]]:
    """How a snippet names a function or a class, and the import that this needs."""
    name = thing.__name__
    return (
        (f"rl.{name}", []) if getattr(rl, name, None) is thing else (name, [f"from {thing.__module__} import {name}"])
    )


def _lines_for(argument: Any) -> Iterator[str]:
    if isinstance(argument, Call):
        yield from argument.lines()
    elif isinstance(argument, list):
        for item in argument:
            yield from _lines_for(item)
    elif dataclasses.is_dataclass(argument):
        yield from _name_of(type(argument))[1]


def _wrapped(head: str, parts: list[str], tail: str) -> str:
    line = head + ", ".join(parts) + tail
    if len(line) <= _LINE:
        return line
    return head + "".join(f"\n{part}," for part in parts).replace("\n", "\n    ") + "\n" + tail


def _source(value: Any) -> str:
    if isinstance(value, Call):
        return value.name
    if dataclasses.is_dataclass(value):
        fields = [field.name for field in dataclasses.fields(value) if field.init]
        return f"{_name_of(type(value))[0]}({', '.join(f'{name}={_source(getattr(value, name))}' for name in fields)})"
    if isinstance(value, list) and value and (isinstance(value[0], Call) or dataclasses.is_dataclass(value[0])):
        return _wrapped("[", list(map(_source, value)), "]")
    return repr(value)
