"""Practice problems, generated from a seed. They are numbers and named slips, which rlcore.ui words."""

from random import Random

from rlcore import checks
from rlcore.exercises import control, deep, off_policy, prediction
from rlcore.exercises.problem import Marking, Problem, read_answer

_LEVELS = (
    (prediction.from_description, prediction.from_rule, prediction.plain_return),
    (
        prediction.discounted_return,
        prediction.later_return,
        prediction.backward_return,
        prediction.incremental_mean,
        prediction.td_update,
    ),
    (prediction.first_or_every, control.why_q, prediction.noisy_return, prediction.n_step_target),
    (
        control.path_return,
        control.path_update,
        control.action_probability,
        control.sarsa_or_q_learning,
        off_policy.episode_ratio,
    ),
    (
        prediction.running_mean,
        control.greedy_after_update,
        control.lock_in,
        control.fixed_epsilon,
        prediction.lambda_return,
        prediction.trace_after_revisit,
        off_policy.weighted_estimate,
        off_policy.double_q_target,
        deep.gae_advantage,
        deep.semi_gradient_update,
    ),
)
_GENERATORS = {generate.__name__: generate for level in _LEVELS for generate in level}
LEVELS = tuple(tuple(generate.__name__ for generate in level) for level in _LEVELS)

__all__ = ["LEVELS", "Marking", "Problem", "make_problem", "read_answer"]


def make_problem(kind: str, seed: int = 0) -> Problem:
    """`kind` is one of the names in LEVELS. Numbers are redrawn until every slip can be told apart."""
    generate = _GENERATORS[checks.one_of("kind", kind, list(_GENERATORS))]
    rng = Random(f"{kind} {checks.whole('seed', seed, 0, checks.MAX_SEED)}")
    while not (problem := generate(rng)).is_fair:
        pass
    return problem
