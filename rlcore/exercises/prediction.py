"""Problems about returns and state values."""

from random import Random
from types import SimpleNamespace as Numbers

from rlcore.exercises import working as w
from rlcore.exercises.problem import Problem
from rlcore.experiments.learning import learn, record
from rlcore.methods.lambda_return import LambdaReturn
from rlcore.methods.monte_carlo import MonteCarlo
from rlcore.methods.n_step_td import NStepTD
from rlcore.methods.td_lambda import TRACES, TDLambda
from rlcore.worlds.episode import Episode

FAMILIES = ("monte_carlo", "td", "dynamic_programming")
DESCRIPTIONS = 3
_REWARDS = (-2, -1, 0, 1, 2, 3, 4)
_EVEN = (-4, -2, 0, 2, 4, 6, 8)


def from_description(rng: Random) -> Problem:
    return Problem(Numbers(variant=w.pick(rng, range(DESCRIPTIONS))), w.pick(rng, FAMILIES), options=FAMILIES)


def from_rule(rng: Random) -> Problem:
    return Problem(Numbers(), w.pick(rng, FAMILIES), options=FAMILIES)


def plain_return(rng: Random) -> Problem:
    rewards = w.picks(rng, _REWARDS, w.pick(rng, (3, 4, 5)))
    returns = w.returns_of(rewards)
    return Problem(Numbers(rewards=rewards), returns[0], {"last_reward_only": returns[-1]})


def _discounted(rng: Random) -> Numbers:
    rewards, gamma = w.picks(rng, _EVEN, 4), w.pick(rng, (0.5, 0.5, 0.1))
    rewards = rewards if gamma == 0.5 else rewards[:3]  # so that two decimals hold the answer
    return Numbers(rewards=rewards, gamma=gamma, returns=w.returns_of(rewards, gamma))


def _return_slips(n: Numbers, step: int) -> dict[str, float]:
    return {"discounted_first": n.gamma * n.returns[step], "no_discount": w.returns_of(n.rewards)[step]}


def discounted_return(rng: Random) -> Problem:
    n = _discounted(rng)
    return Problem(n, n.returns[0], _return_slips(n, 0))


def later_return(rng: Random) -> Problem:
    n = _discounted(rng)
    return Problem(n, n.returns[1], _return_slips(n, 1) | {"from_the_start": n.returns[0]})


def backward_return(rng: Random) -> Problem:
    n = _discounted(rng)
    slips = {"discounted_first": n.gamma * (n.rewards[0] + n.returns[1]), "no_discount": n.rewards[0] + n.returns[1]}
    return Problem(n, n.returns[0], slips, suitable=n.gamma == 0.5)


def incremental_mean(rng: Random) -> Problem:
    mean, visits, g = w.pick(rng, (-2, -0.4, 0.5, 1, 2, 3)), w.pick(rng, (3, 4, 5, 9)), w.pick(rng, range(-4, 9))
    answer, slips = w.running_means([mean] * visits + [g])[-1], {"wrong_count": w.moved(mean, g, 1 / visits)}
    return Problem(Numbers(mean=mean, visits=visits, g=g), answer, slips, suitable=round(answer, 9) == round(answer, 2))


def td_update(rng: Random) -> Problem:
    value, next_value, reward = *w.picks(rng, (1, 2, 4, 6), 2), w.pick(rng, _REWARDS)
    alpha, gamma, ends = w.pick(rng, (0.1, 0.5)), w.pick(rng, (0.5, 1.0)), w.pick(rng, (False, True))
    onward, ended = (w.td_update(value, reward, after, alpha, gamma) for after in (next_value, None))
    numbers = Numbers(value=value, next_value=next_value, reward=reward, alpha=alpha, gamma=gamma, ends=ends)
    if ends:
        return Problem(numbers, ended, {"terminal_bootstrap": onward})
    return Problem(numbers, onward, {"no_bootstrap": ended})


def first_or_every(rng: Random) -> Problem:
    states = [0, *w.picks(rng, (0, 1, 1, 2), w.pick(rng, (3, 4)))]
    episode, visits = Episode(states, w.picks(rng, _REWARDS, len(states))), w.pick(rng, ("first", "every"))
    returns = [g for state, g in zip(states, w.returns_of(episode.rewards), strict=True) if state == 0]
    first, every = (float(learn(method, [episode], 3)[0]) for method in (MonteCarlo("first"), MonteCarlo("every")))
    answer, other = (first, {"every_visit": every}) if visits == "first" else (every, {"first_visit": first})
    return Problem(
        Numbers(episode=episode, visits=visits, returns=returns), answer, other | {"last_visit": returns[-1]}
    )


def noisy_return(rng: Random) -> Problem:
    low, high = w.pick(rng, (-4, -2, 0)), w.pick(rng, (2, 6, 10))
    numbers = Numbers(low=low, high=high, value=w.running_means([low, high])[-1])
    return Problem(numbers, "unbiased_noisy", options=w.shuffled(rng, "unbiased_noisy", "biased", "exact"))


def n_step_target(rng: Random) -> Problem:
    n, gamma, rewards, value = w.pick(rng, (2, 3)), 0.5, w.picks(rng, _EVEN, 4), w.pick(rng, (-8, 4, 8, 16))
    values = [value * (step == n) for step in range(4)]
    answer, sampled = (w.targets_of(NStepTD(n), rewards, gamma, v)[0] for v in (values, ()))
    slips = {"no_bootstrap": sampled, "undiscounted_value": sampled + value, "discounted_first": gamma * answer}
    return Problem(Numbers(n=n, gamma=gamma, rewards=rewards, value=value), answer, slips)


def running_mean(rng: Random) -> Problem:
    returns = w.picks(rng, range(-2, 9), 4)
    means, halving = w.running_means(returns), returns[0] + 0.0
    for g in returns[1:]:
        halving = w.moved(halving, g, 0.5)
    slips = {"wrong_count": w.moved(means[-2], returns[-1], 1 / 3), "halving": halving}
    return Problem(Numbers(returns=returns, means=means), means[-1], slips, suitable=sum(returns[:3]) % 3 == 0)


def lambda_return(rng: Random) -> Problem:
    rewards, values, lam = w.picks(rng, _REWARDS, 3), [0, *w.picks(rng, _EVEN, 2)], w.pick(rng, (0.5, 0.5, 0.8))
    returns = [w.targets_of(NStepTD(n), rewards, 1.0, values)[0] for n in (1, 2, 3)]
    answer = w.targets_of(LambdaReturn(lam), rewards, 1.0, values)[0]
    slips = {"no_tail": answer - lam**3 * returns[-1], "equal_weights": w.running_means(returns)[-1]}
    return Problem(Numbers(rewards=rewards, values=values, lam=lam, returns=returns), answer, slips)


def trace_after_revisit(rng: Random) -> Problem:
    states, lam = [0, *w.picks(rng, (0, 1, 2), 3), w.pick(rng, (1, 2))], w.pick(rng, (0.5, 0.5, 0.1))
    kinds = w.pick(rng, (TRACES[:2], TRACES[1::-1]))
    episode = Episode(states, [0] * len(states))
    traces, others = (record(TDLambda(lam, trace=kind), [episode], 3).traces[:, 0].tolist() for kind in kinds)
    numbers = Numbers(states=states, lam=lam, kind=kinds[0], traces=traces)
    return Problem(numbers, traces[-1], {"other_trace": others[-1], "extra_decay": lam * traces[-1]}, decimals=3)
