"""`python -m rlcore.warm_up` compiles every kernel that the pages use, and numba keeps them on disk."""

from collections.abc import Callable
from dataclasses import MISSING, fields, replace
from functools import partial
from typing import Any, Literal, get_args, get_origin, get_type_hints

import rlcore as rl


def one_method_a_rule() -> list[rl.Method]:
    """One method for each rule that the exported methods can run, leaving out those that need an argument."""
    kinds = [kind for kind in vars(rl).values() if isinstance(kind, type) and rl.Method in kind.__mro__[1:]]
    methods: list[Any] = [kind() for kind in kinds if all(each.default is not MISSING for each in fields(kind))]
    for method in methods.copy():
        for name, hint in get_type_hints(type(method)).items():
            methods += [replace(method, **{name: choice}) for choice in get_args(hint) if get_origin(hint) is Literal]
    return list({method.rule: method for method in methods}.values())


def opening_jobs() -> list[Callable[[], object]]:
    """A tiny job for each kernel that the tour and the four main pages open on, in the order of the tour."""
    learners = rl.MonteCarlo(), rl.NStepTD(), rl.LambdaReturn(), rl.Sarsa(), rl.QLearning(), rl.TDLambda()
    return [partial(_run_once, learner) for learner in learners]


def warm_up() -> None:
    features = [[1.0]] * rl.RandomWalk().n_states
    methods = [*one_method_a_rule(), rl.NStepTD(power=1), rl.SemiGradientTD(features), rl.GradientMonteCarlo(features)]
    learners: list[rl.Method | rl.Agent] = [*methods, *(kind() for kind in rl.agent_kinds())]
    for learner in learners:
        _run_once(learner)
    # An agent is compiled again for up to 8 actions, and for up to 16. The pages need that only for Example 6.7.
    for actions in (8, 16):
        for agent in (rl.QLearning(), rl.DoubleQLearning(), rl.MonteCarloControl()):
            rl.control(rl.maximisation_bias(actions), agent, runs=1, episodes=1)


def _run_once(learner: rl.Method | rl.Agent) -> None:
    if isinstance(learner, rl.Agent):
        rl.control(rl.Grid.cliff(), learner, runs=1, episodes=1, evaluations=1)
    else:
        rl.predict(rl.RandomWalk(), learner, runs=1, episodes=1)


if __name__ == "__main__":
    warm_up()
