import operator
import re
from fractions import Fraction
from itertools import chain, combinations

import pytest

from rlcore.exercises import LEVELS, make_problem, read_answer
from rlcore.exercises.off_policy import double_q_problem
from rlcore.ui.views.practice.catalogue import BY_KIND
from rlcore.ui.views.practice.wording import SLIPS

SEEDS = range(60)


def discounted(rewards, gamma=1):
    return sum(gamma**k * reward for k, reward in enumerate(rewards))


def visit_mean(n):
    returns = [sum(n.episode.rewards[t:]) for t, state in enumerate(n.episode.states) if state == 0]
    return returns[0] if n.visits == "first" else sum(returns) / len(returns)


def probability(n):
    if n.over_all:
        return n.epsilon / len(n.q) + (1 - n.epsilon) * (n.q[n.action] == max(n.q))
    return 1 - n.epsilon if n.q[n.action] == max(n.q) else n.epsilon / (len(n.q) - 1)


def trace(n):
    ages = [age for age, state in enumerate(reversed(n.states)) if state == 0]
    return sum(n.lam**age for age in (ages if n.kind == "accumulating" else ages[:1]))


def backwards_lambda(n):
    g = n.rewards[2]
    for t in (1, 0):
        g = n.rewards[t] + (1 - n.lam) * n.values[t + 1] + n.lam * g
    return g


INDEPENDENT = {
    "plain_return": lambda n: sum(n.rewards),
    "discounted_return": lambda n: discounted(n.rewards, n.gamma),
    "later_return": lambda n: discounted(n.rewards[1:], n.gamma),
    "backward_return": lambda n: discounted(n.rewards, n.gamma),
    "incremental_mean": lambda n: (n.mean * n.visits + n.g) / (n.visits + 1),
    "td_update": lambda n: (1 - n.alpha) * n.value + n.alpha * (n.reward + n.gamma * n.next_value * (not n.ends)),
    "first_or_every": visit_mean,
    "n_step_target": lambda n: discounted(n.rewards[: n.n], n.gamma) + n.gamma**n.n * n.value,
    "path_return": lambda n: sum(n.rewards[n.step :]),
    "path_update": lambda n: (1 - n.alpha) * n.q + n.alpha * sum(n.rewards[n.step :]),
    "action_probability": probability,
    "sarsa_or_q_learning": lambda n: n.reward + n.gamma * (n.q[n.taken] if n.is_sarsa else max(n.q)),
    "running_mean": lambda n: sum(n.returns) / 4,
    "greedy_after_update": lambda n: (
        n.epsilon / 2 + (1 - n.epsilon) * (Fraction(n.behind * n.visits + n.g, n.visits + 1) > n.rival)
    ),
    "lambda_return": backwards_lambda,
    "trace_after_revisit": trace,
    "episode_ratio": lambda n: (
        (n.policy / n.behaviour) ** n.steps.count("right")
        * ((1 - n.policy) / (1 - n.behaviour)) ** n.steps.count("left")
    ),
    "weighted_estimate": lambda n: sum(map(operator.mul, n.ratios, n.returns)) / sum(n.ratios),
    "gae_advantage": lambda n: discounted(
        [n.values[1] - n.values[0], n.values[2] - n.values[1], n.reward - n.values[2]], n.lam
    ),
    "semi_gradient_update": lambda n: n.weight + n.alpha * (n.reward + (n.there - n.here) * n.weight) * n.here,
    "double_q_target": lambda n: n.reward + n.second[0 if n.first[0] > n.first[1] else 1],
}


def calculate(arithmetic):
    assert re.fullmatch(r"[-−+×/().\d ]+", arithmetic), arithmetic
    return eval(arithmetic.replace("−", "-").replace("×", "*"))


@pytest.mark.parametrize("kind", INDEPENDENT)
def test_a_numerical_problem_holds_together(kind):
    for seed in SEEDS:
        problem = make_problem(kind, seed)
        assert problem.answer == pytest.approx(INDEPENDENT[kind](problem.numbers))

        steps = BY_KIND[kind].words(problem).steps
        for step in steps:
            sides = [calculate(side) for side in step.split(" = ")[1:]]
            assert sides == pytest.approx(sides[-1:] * len(sides), abs=2e-4), step
        assert calculate(steps[-1].split(" = ")[-1]) == pytest.approx(problem.answer, abs=1e-4)

        assert problem.slips
        for a, b in combinations([problem.answer, *problem.slips.values()], 2):
            assert abs(a - b) > 10**-problem.decimals
        assert problem.mark(f"{problem.answer:.{problem.decimals}f}") == (True, None)
        assert not problem.mark(str(problem.answer + 0.6 * 10**-problem.decimals)).right
        for slip, result in problem.slips.items():
            assert problem.mark(f"{result:.{problem.decimals}f}") == (False, slip)
            assert SLIPS[slip]


@pytest.mark.parametrize("kind", [kind for kind in chain(*LEVELS) if kind not in INDEPENDENT])
def test_a_choice_has_one_right_option_that_moves_about(kind):
    places = set()
    for seed in SEEDS:
        problem = make_problem(kind, seed)
        assert set(BY_KIND[kind].words(problem).options) == set(problem.options)
        (place,) = [index for index, option in enumerate(problem.options) if problem.mark(option).right]
        places.add(place)
    assert places == {0, 1, 2}


def test_double_q_lets_one_table_pick_and_the_other_judge():
    assert double_q_problem(first=[1, 0], second=[2, 5], reward=0).answer == 2


def test_the_greedy_action_sometimes_flips():
    assert {make_problem("greedy_after_update", seed).answer > 0.5 for seed in SEEDS} == {True, False}


@pytest.mark.parametrize(
    ("reply", "value"),
    [
        *((reply, 3.125) for reply in ("3.125", "3,125", "25/8", " +3.125 ", "G = 25 / 8", "3.125.")),
        *((reply, -0.5) for reply in ("−0.5", "-.5", "-1/2", "- ½")),
        *((reply, 0.85) for reply in ("85%", "85 %", "0,85")),
    ],
)
def test_answers_as_people_type_them(reply, value):
    assert read_answer(reply) == pytest.approx(value)


@pytest.mark.parametrize(
    "reply", ["", "two", "1+2", "__import__('os')", "nan", "1/0", "9**9**9", "1,2,3", "9" * 10**5], ids=lambda r: r[:9]
)
def test_other_replies_are_not_numbers(reply):
    with pytest.raises(ValueError, match="not a number"):
        read_answer(reply)
