"""`python -m rlcore.warm_up` compiles every kernel into numba's cache on disk."""

import os
from dataclasses import replace
from typing import Any, Literal, get_args, get_origin, get_type_hints

import rlcore as rl


def one_method_a_rule() -> list[rl.Method]:
    """From the exported methods, each with every choice that its settings offer."""
    kinds = [kind for kind in vars(rl).values() if isinstance(kind, type) and rl.Method in kind.__mro__[1:]]
    methods: list[Any] = [kind() for kind in kinds]
    for method in methods.copy():
        for name, hint in get_type_hints(type(method)).items():
            methods += [replace(method, **{name: choice}) for choice in get_args(hint) if get_origin(hint) is Literal]
    return list({method.rule: method for method in methods}.values())


def warm_up() -> None:
    for method in one_method_a_rule():
        rl.predict(rl.RandomWalk(), method, runs=1, episodes=1)
    rl.RandomWalk(1001).true_values()  # small chains are solved without a kernel
    for agent in rl.agent_kinds():
        rl.control(rl.Grid.cliff(), agent(), runs=1, episodes=1, evaluations=1)


if __name__ == "__main__":
    if hasattr(os, "nice"):  # a visitor's page comes first
        os.nice(19)
    warm_up()
