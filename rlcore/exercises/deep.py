"""Problems about the forms that TD takes in deep reinforcement learning."""

from random import Random
from types import SimpleNamespace as Numbers

from rlcore.exercises import working as w
from rlcore.exercises.problem import Problem
from rlcore.experiments.learning import learn
from rlcore.methods.lambda_return import LambdaReturn
from rlcore.methods.n_step_td import NStepTD
from rlcore.methods.semi_gradient_td import SemiGradientTD
from rlcore.worlds.episode import Episode


def gae_advantage(rng: Random) -> Problem:
    rewards, values, lam = [0, 0, w.pick(rng, (0, 1))], w.picks(rng, (0.2, 0.4, 0.6, 0.8), 3), w.pick(rng, (0.5, 0.8))
    errors = [
        target - value for target, value in zip(w.targets_of(NStepTD(1), rewards, 1, values), values, strict=True)
    ]
    lambda_return = w.targets_of(LambdaReturn(lam), rewards, 1.0, values)[0]
    slips = {"no_baseline": lambda_return, "first_error_only": errors[0], "unfaded_errors": sum(errors)}
    return Problem(Numbers(reward=rewards[-1], values=values, lam=lam, errors=errors), lambda_return - values[0], slips)


def semi_gradient_update(rng: Random) -> Problem:
    here, there, weight = w.pick(rng, (2, 3)), w.pick(rng, (1, 2, 4)), w.pick(rng, (1, 2))
    reward, alpha = w.pick(rng, (0, 1, 2)), 0.1
    step, values = Episode([0], [reward], cut_at=1), [here * weight, there * weight]
    answer = float(learn(SemiGradientTD([[here], [there]], alpha), [step], 2, 1.0, values)[0]) / here
    error = reward + values[1] - values[0]
    slips = {"no_feature": weight + alpha * error, "full_gradient": weight + alpha * error * (here - there)}
    numbers = Numbers(here=here, there=there, weight=weight, reward=reward, alpha=alpha, error=error)
    return Problem(numbers, answer, slips)
