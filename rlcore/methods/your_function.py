"""Calling an update function that a student wrote. `check` and `YourMethod` both do it here, so that they agree."""

import inspect
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import fields
from typing import Any, TypeAlias

import numpy as np

from rlcore import checks
from rlcore.arrays import Floats
from rlcore.words import listed

Update: TypeAlias = Callable[..., object]

OWN_SETTINGS = ("n", "lam", "epsilon", "power")  # which only some methods have
_NAMES = ("alpha", "gamma", *OWN_SETTINGS, "counts")


class ContractError(ValueError):
    """The function cannot be given what it asks for, or gives back something that is not a table."""


def checked_update(update: Update) -> Update:
    return checks.instance("update", update, Callable, "a function, update(table, steps, alpha, gamma)")


def own_settings(method: Any) -> dict[str, float]:
    settings = {field.name: getattr(method, field.name) for field in fields(method)}
    return {name: settings[name] for name in OWN_SETTINGS if settings.get(name) is not None}


class YourFunction:
    """The table and the steps come first. Then come alpha and gamma, unless the parameters' names ask otherwise."""

    def __init__(self, update: Update, offered: Collection[str]) -> None:
        """`offered` names the method's own settings."""
        self.update, self.notes = update, set[str]()
        self._works_in_place: bool | None = None
        parameters = list(inspect.signature(update).parameters.values())
        self._by_position = ("alpha", "gamma") if _takes_four_in_order(parameters) else ()

        available = ["alpha", "gamma", *offered, "counts"]
        later = parameters[2 + len(self._by_position) :]
        fixed = getattr(update, "keywords", ())  # by functools.partial
        self._by_name = [each.name for each in later if each.name in available and each.name not in fixed]
        for each in later:
            if each.kind is each.VAR_KEYWORD and not self._by_position:
                self._by_name += [name for name in ("alpha", "gamma") if name not in fixed]
            elif each.name not in available and each.default is each.empty and each.kind not in _VARIADIC:
                cause = f"the method was given no {each.name}" if each.name in _NAMES else "that is no setting"
                raise ContractError(
                    f"Your function asks for `{each.name}`, but {cause}. After the table and the steps, "
                    f"it can ask for {listed(available)}, in any order."
                )

    def takes(self, name: str) -> bool:
        return name in self._by_position or name in self._by_name

    def learn(self, table: Floats, steps: Sequence[Any], settings: Mapping[str, Any], counts: Floats) -> None:
        """Change the table for one episode, even if the function returns a new one instead."""
        before = table.copy() if self._works_in_place is None else table
        returned = self._call(table, steps, settings, counts)
        if returned is None or returned is table:
            return
        if self._works_in_place is None:
            # An episode may rightly change nothing. Then only other values show whether the function ever would.
            self._works_in_place = not np.array_equal(table, before) or self._changes_others(table, steps, settings)
        if not self._works_in_place:
            table[...] = _as_table(returned, table.shape)
            self.notes.add("It returns a new table. That was used, but it should change `table` in place.")
        elif isinstance(returned, np.ndarray) and returned.shape != table.shape:
            self.notes.add("It returns an array of the wrong shape. That was ignored, as it changes `table` in place.")

    def _call(self, table: Floats, steps: Sequence[Any], settings: Mapping[str, Any], counts: Floats) -> object:
        by_name = {name: counts if name == "counts" else settings[name] for name in self._by_name}
        return self.update(table, list(steps), *[settings[name] for name in self._by_position], **by_name)

    def _changes_others(self, table: Floats, steps: Sequence[Any], settings: Mapping[str, Any]) -> bool:
        others = np.random.default_rng(0).random(table.shape)
        others[-1] = 0
        self._call(tried := others.copy(), steps, settings, np.zeros(table.shape))
        return not np.array_equal(tried, others)


_VARIADIC = inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD


def _takes_four_in_order(parameters: Sequence[inspect.Parameter]) -> bool:
    names = [each.name for each in parameters if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)]
    has_room = len(names) >= 4 or any(each.kind is each.VAR_POSITIONAL for each in parameters)
    if len(names) < 2 and not has_room:
        raise ContractError("Your function must take the table and the steps first, as in update(table, steps, ...).")
    usual = zip(names[2:], ("alpha", "gamma"), strict=False)
    return has_room and all(name == expected or name not in _NAMES for name, expected in usual)


def _as_table(returned: object, shape: tuple[int, ...]) -> Floats:
    advice = f"It should change `table`, of shape {shape}, in place."
    try:
        table = np.array(returned, dtype=float)
    except (TypeError, ValueError):
        raise ContractError(f"Your function gave a {type(returned).__name__}. {advice}") from None
    if table.shape != shape:
        raise ContractError(f"Your function gave the wrong shape, {table.shape}. {advice}")
    return table
