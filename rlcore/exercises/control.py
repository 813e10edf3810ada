"""Problems about action values and policies. An action value is updated just as a state's is."""

from random import Random
from types import SimpleNamespace as Numbers

import numpy as np

from rlcore.exact.policies import epsilon_greedy
from rlcore.exercises import working as w
from rlcore.exercises.problem import Problem

_EPSILONS = (0.1, 0.2, 0.3, 0.6)


def why_q(rng: Random) -> Problem:
    options = w.shuffled(rng, "needs_model", "go_to_best", "v_is_biased")
    return Problem(Numbers(values=(w.pick(rng, (1, 2, 3)), w.pick(rng, (5, 7, 9)))), "needs_model", options=options)


def _path(rng: Random) -> Numbers:
    """From the top left of a grid, right and down, with a reward for each move."""
    moves = w.shuffled(rng, *["right"] * w.pick(rng, (3, 4)), "down", "down")
    rewards = w.picks(rng, (-1, -1, -1, -2, -5), len(moves))
    return Numbers(moves=moves, rewards=rewards, returns=w.returns_of(rewards), step=w.pick(rng, range(1, 4)))


def path_return(rng: Random) -> Problem:
    n = _path(rng)
    slips = {"from_the_start": n.returns[0], "skipped_own_reward": n.returns[n.step + 1]}
    return Problem(n, n.returns[n.step], slips)


def path_update(rng: Random) -> Problem:
    n = _path(rng)
    n.q, n.alpha = w.pick(rng, (-10, -6, -2, 0)), w.pick(rng, (0.1, 0.5))
    slips = {
        "one_reward": w.moved(n.q, n.rewards[n.step], n.alpha),
        "from_the_start": w.moved(n.q, n.returns[0], n.alpha),
    }
    return Problem(n, w.moved(n.q, n.returns[n.step], n.alpha), slips, suitable=n.q != n.returns[n.step])


def _probabilities(q: list[float], epsilon: float, action: int) -> tuple[float, float]:
    """With ε spread over all actions, and over the others only, which is the same as a larger ε over all."""
    over_all, over_others = (epsilon_greedy(np.array(q), e) for e in (epsilon, epsilon * len(q) / (len(q) - 1)))
    return float(over_all[action]), float(over_others[action])


def action_probability(rng: Random) -> Problem:
    q: list[float] = list(w.picks(rng, range(-9, 0), w.pick(rng, (3, 4))))
    epsilon, greedy, over_all = w.pick(rng, _EPSILONS), w.pick(rng, (True, False)), w.pick(rng, (True, False))
    action = q.index(max(q) if greedy else min(q))
    answer, other = _probabilities(q, epsilon, action)[:: 1 if over_all else -1]
    numbers = Numbers(q=q, epsilon=epsilon, action=action, greedy=greedy, over_all=over_all)
    return Problem(numbers, answer, {"other_convention": other}, decimals=3, suitable=len(set(q)) == len(q))


def sarsa_or_q_learning(rng: Random) -> Problem:
    q, reward, gamma = w.picks(rng, (-12, -10, -8, -6, -4, -2), 3), w.pick(rng, (-1, -2)), w.pick(rng, (0.5, 1.0))
    taken, is_sarsa = w.pick(rng, range(3)), w.pick(rng, (True, False))
    sarsa, q_learning = (w.td_update(0, reward, after, 1.0, gamma) for after in (q[taken], max(q)))
    numbers = Numbers(q=q, reward=reward, gamma=gamma, taken=taken, is_sarsa=is_sarsa)
    if is_sarsa:
        return Problem(numbers, sarsa, {"took_the_max": q_learning})
    return Problem(numbers, q_learning, {"took_the_action": sarsa})


def greedy_after_update(rng: Random) -> Problem:
    rival, behind = w.pick(rng, (-3, -4)), w.pick(rng, (-5, -6))
    visits, g, epsilon = w.pick(rng, (1, 2, 3)), w.pick(rng, range(-3, 7)), w.pick(rng, (0.1, 0.2))
    after, miscounted = w.running_means([behind] * visits + [g])[-1], w.moved(behind, g, 1 / visits)
    answer, other = _probabilities([rival, after], epsilon, 1)
    before, slips = _probabilities([rival, behind], epsilon, 1)[0], {"other_convention": other}
    if after > rival:
        slips["stale_greedy"] = before
    elif miscounted > rival:
        slips["wrong_count"] = _probabilities([rival, miscounted], epsilon, 1)[0]
    numbers = Numbers(rival=rival, behind=behind, visits=visits, g=g, epsilon=epsilon, after=after, before=before)
    return Problem(numbers, answer, slips, suitable=abs(after - rival) > 0.1)


def lock_in(rng: Random) -> Problem:
    numbers = Numbers(
        unlucky=w.pick(rng, (-20, -15, -12)), steady=w.pick(rng, (-9, -8, -7)), best=w.pick(rng, (-5, -4))
    )
    return Problem(numbers, "never_retried", options=w.shuffled(rng, "never_retried", "averages_out", "alternates"))


def fixed_epsilon(rng: Random) -> Problem:
    epsilon = w.pick(rng, _EPSILONS)
    numbers = Numbers(epsilon=epsilon, least=_probabilities([0, 0, 0, 1], epsilon, 0)[0])
    return Problem(numbers, "keeps_trying", options=w.shuffled(rng, "keeps_trying", "earns_optimum", "stops_exploring"))
