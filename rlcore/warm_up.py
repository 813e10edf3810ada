"""`python -m rlcore.warm_up` compiles every kernel that the pages use into numba's cache on disk."""

import os
import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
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


def _smallest_jobs() -> list[Callable[[], object]]:
    """One for each kernel. What the tour needs comes first, in its order."""
    tour: list[rl.Method | rl.Agent] = [rl.MonteCarlo(), rl.NStepTD(), rl.Sarsa(), rl.QLearning()]
    every = [*tour, *one_method_a_rule(), *(kind() for kind in rl.agent_kinds())]
    jobs: list[Callable[[], object]] = [
        partial(rl.control, rl.Grid.cliff(), learner, runs=1, episodes=1, evaluations=1)
        if isinstance(learner, rl.Agent)
        else partial(rl.predict, rl.RandomWalk(), learner, runs=1, episodes=1)
        for learner in {learner.rule: learner for learner in every}.values()
    ]
    # An agent is compiled again for up to 8 actions, and for up to 16. The pages need that only for Example 6.7.
    return jobs + [
        partial(rl.control, rl.maximisation_bias(actions), agent, runs=1, episodes=1)
        for actions in (16, 8)
        for agent in (rl.QLearning(), rl.DoubleQLearning(), rl.MonteCarloControl())
    ]


def warm_up(part: int = 0, parts: int = 1) -> None:
    jobs = _smallest_jobs()
    for job in jobs[len(jobs) * part // parts : len(jobs) * (part + 1) // parts]:
        job()


def warm_up_for_parent(part: int, parts: int) -> None:
    """The parent holds this process's input open, so this ends with it, however it ends."""

    def end_with_parent() -> None:
        os.read(0, 1)
        os._exit(0)

    threading.Thread(target=end_with_parent, daemon=True).start()
    warm_up(part, parts)


if __name__ == "__main__":
    warm_up()
