"""Wrong functions that round numbers would let through, and the ways in which a function can ask for its settings."""

import inspect
import re
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

import rlcore as rl
from tests.checking import homework as h

TD, FIRST, EVERY = rl.NStepTD(1, 0.1), rl.MonteCarlo("first", 0.1), rl.MonteCarlo("every", 0.1)
AVERAGE, TRACES, Q = rl.MonteCarlo(), rl.TDLambda(0.8, 0.1), rl.QLearning(alpha=0.1, gamma=0.9)
CONTROL = rl.MonteCarloControl(alpha=None)


def edited(function, old, new, asks=""):
    """The right function with one piece of its source replaced."""
    source = inspect.getsource(function)
    assert old in source
    exec(source.replace(old, new).replace("):", f", {asks}):", 1), scope := {"np": np})
    return scope[function.__name__]


def first_visit(V, steps, alpha, gamma):
    seen, rewards = set(), np.array([step[2] for step in steps])
    for t, step in enumerate(steps):
        if step[0] not in seen:
            V[step[0]] += alpha * (gamma ** np.arange(len(steps) - t) @ rewards[t:] - V[step[0]])
        seen.add(step[0])


def by_pair(V, steps, alpha, gamma):
    for t, (s, a, *_) in enumerate(steps):
        if (s, a) not in [step[:2] for step in steps[:t]]:
            V[s] += alpha * (sum(gamma**k * step[2] for k, step in enumerate(steps[t:])) - V[s])


SHRINKING_MONTE_CARLO = edited(h.sample_average, "/ counts[s]", "/ counts[s] ** 0.7 * alpha", asks="alpha")
Q_CHANGE = "alpha * (r + gamma * max(Q[s2]) - Q[s, a])"
SHRINKING = rl.NStepTD(1, 1.0, power=0.7)
SLIPS = [
    (SHRINKING, edited(h.shrinking_td, " / counts[s] ** power", ""), "constant step", 2),
    (TD, edited(h.td_zero, "V[s] +=", "if r: V[s] +="), "zero reward skipped", 1),
    (FIRST, edited(first_visit, "in steps])", "in steps], dtype=int)"), "whole numbers", 1),
    (EVERY, edited(h.every_visit, "steps[t:]", "steps[steps.index(step) :]"), "repeated step", 3),
    (FIRST, by_pair, "first visit to a pair", 2),
    (TD, edited(h.td_zero, "alpha * (", "0.1 * ("), "fixed alpha", 1),
    (Q, edited(h.q_learning, "gamma * max", "0.9 * max"), "fixed gamma", 2),
    (TRACES, edited(h.accumulating, "gamma * lam", "gamma * 0.8"), "fixed lam", 2),
    (rl.NStepTD(3), edited(h.n_step, "T = len(steps)", "T, n = len(steps), 3"), "fixed n", 2),
    (TRACES, edited(h.accumulating, "V += alpha * delta * z", "V[s] += alpha * delta * z[s]"), "current state only", 2),
    (TRACES, edited(h.accumulating, "V += ", "V -= "), "wrong sign", 1),
    (TRACES, edited(h.accumulating, "- V[s]", "+ V[s]"), "wrong sign", 1),
    (TD, edited(h.td_zero, "r + gamma", "r - gamma"), "wrong sign", 2),
    (Q, edited(h.q_learning, "(r + ", "(-r + "), "wrong sign", 1),
    (Q, edited(h.q_learning, Q_CHANGE, "alpha * (r + gamma * max(Q[s2])) - Q[s, a]"), "brackets", 1),
    (Q, edited(h.q_learning, Q_CHANGE, "alpha * r + gamma * max(Q[s2]) - Q[s, a]"), "brackets", 1),
    (TD, edited(h.td_zero, "r if done", "0 if done"), "last reward dropped", 1),
    (FIRST, edited(first_visit, "[step[2] for", "[step[2] * (not step[4]) for"), "last reward dropped", 1),
    (TD, lambda V, steps, discount, rate: h.td_zero(V, steps, rate, discount), "α and γ swapped", 1),
    (AVERAGE, edited(h.sample_average, "    states, G", "    counts = 0 * V; states, G"), "counts forgotten", 2),
    (AVERAGE, edited(h.sample_average, "/ counts[s]", "/ (counts[s] + 1)"), "count off by one", 1),
    (AVERAGE, edited(h.sample_average, "if s not in states[:t]", "if True"), "every visit", 2),
    (CONTROL, edited(h.monte_carlo_control, "(s, a) not in seen", "s not in dict(seen)"), "first visit to a state", 2),
]


@pytest.mark.parametrize(("method", "update", "name", "steps"), SLIPS, ids=[slip[2] for slip in SLIPS])
def test_a_slip_is_named_and_shown_on_the_fewest_steps(method, update, name, steps):
    report = rl.check(update, method)
    assert (report.passed, report.mistakes) == (False, (name,)), report
    assert f"differ has {steps} step" in report.message


@pytest.mark.parametrize(
    ("method", "update"),
    [
        (TRACES, edited(h.accumulating, "len(V)", "4")),
        (rl.ExpectedSarsa(), edited(h.expected_sarsa, "len(Q[s2])", "(len(Q) - 1)")),
        (rl.ExpectedSarsa(), edited(h.expected_sarsa, "len(Q[s2])", "3")),
        (TD, edited(h.td_zero, "r if done", "r if s2 == 3")),
        (TD, edited(h.td_zero, "in steps:", "in steps[:100]:")),
        (TD, edited(h.td_zero, "r if done", "r if done or s2 == s")),
        (AVERAGE, edited(h.sample_average, "s not in states[:t]", "not counts[s] and s not in states[:t]")),
    ],
)
def test_a_function_that_suits_only_some_worlds_fails(method, update):
    assert not rl.check(update, method)


@pytest.mark.parametrize(
    ("method", "update"),
    [
        (TD, lambda V, episode, gamma, alpha: h.td_zero(V, episode, alpha, gamma)),
        (TD, lambda V, episode, rate, discount: h.td_zero(V, episode, rate, discount)),
        (TD, lambda V, episode, rate, gamma: h.td_zero(V, episode, rate, gamma)),
        (TD, lambda V, episode, *, gamma, alpha: h.td_zero(V, episode, alpha, gamma)),
        (TD, lambda V, episode, **given: h.td_zero(V, episode, given["alpha"], given["gamma"])),
        (TD, lambda *four: h.td_zero(*four)),
        (TD, lambda V, episode, alpha, gamma, lam=0: h.accumulating(V, episode, alpha, gamma, lam)),
        (TD, h.n_step),
        (TD, h.shrinking_td),
        (SHRINKING, partial(h.shrinking_td, power=0.7)),
        (rl.MonteCarlo(alpha=0.5, power=0.7), SHRINKING_MONTE_CARLO),
        (AVERAGE, lambda V, episode, gamma, counts, power: h.sample_average(V, episode, gamma, counts)),
        (TRACES, partial(h.accumulating, lam=0.8)),
        (TRACES, lambda V, episode, a, g, lam=0.1: h.accumulating(V, episode, a, g, lam)),
        (AVERAGE, lambda V, episode, counts, gamma, show=False: show or h.sample_average(V, episode, gamma, counts)),
        (AVERAGE, lambda V, episode, alpha, gamma, counts: h.sample_average(V, episode, gamma, counts)),
        (rl.MonteCarlo("every"), edited(h.sample_average, "if s not in states[:t]", "if True")),
        (rl.MonteCarloControl(alpha=None, exploring_starts=True), h.monte_carlo_control),
        (rl.ExpectedSarsa(epsilon=0.3, epsilon_decay=0.5), h.expected_sarsa),
    ],
)
def test_settings_go_by_name_or_else_by_position(method, update):
    report = rl.check(update, method)
    assert report.passed, report
    assert "Note" not in report.message


@pytest.mark.parametrize(
    ("method", "update", "words"),
    [
        (TD, h.accumulating, "asks for `lam`, but the method was given no lam"),
        (TD, lambda V, steps, gamma, rate: None, "asks for `rate`.* alpha, gamma, n.* counts, in any order"),
        (TD, lambda V: None, "the table and the steps first"),
        (SHRINKING, h.td_zero, "a parameter named `counts`"),
        (AVERAGE, first_visit, "a parameter named `counts`"),
    ],
)
def test_a_function_that_cannot_be_called_fails_with_the_reason(method, update, words):
    report = rl.check(update, method)
    assert not report
    assert re.search(words, report.message)


@pytest.mark.parametrize("extra", ["z", "delta", "V.copy()"])
def test_what_a_function_returns_is_ignored_if_it_works_in_place(extra):
    update = edited(h.accumulating, "z *= gamma * lam", f"z *= gamma * lam\n    return {extra}")
    assert rl.check(update, TRACES).passed


@pytest.mark.parametrize(
    ("method", "update", "is_blamed"),
    [
        (TRACES, edited(h.accumulating, "V += ", "V = V + "), True),
        (TD, edited(h.td_zero, "    for s,", "    V = V.copy()\n    for s,"), True),
        (TD, edited(h.td_zero, "(target - V[s])", "(target - V[s]); V = V + 0"), True),
        (TD, edited(h.td_zero, "V[s] +=", "value = V[s]; value +="), False),
        (TD, edited(h.td_zero, "V[s] +=", "V = np.asarray(V); V[s] =="), False),
        (TRACES, edited(h.accumulating, "z[s] += 1", "pass"), False),
        (Q, lambda Q, steps, alpha, gamma: None, False),
    ],
)
def test_a_new_array_is_blamed_only_when_it_is_the_cause(method, update, is_blamed):
    report = rl.check(update, method)
    assert not report
    assert ("table = table + " in report.message) == is_blamed, report


def test_sums_in_32_bits_pass_even_where_the_values_swing_widely():
    def update(V, steps, alpha, gamma, lam):
        h.accumulating(narrow := V.astype(np.float32), steps, alpha, gamma, lam)
        V[:] = narrow

    assert rl.check(update, rl.TDLambda(1.0, 1.0)).passed


@pytest.mark.parametrize("alpha", [0, 1e-9, 0.5, 1])
@pytest.mark.parametrize(("update", "method"), [pair for pair in h.RIGHT if pair[1].alpha])
def test_right_code_passes_at_any_step_size(update, method, alpha):
    report = rl.check(update, replace(method, alpha=alpha))
    assert report.passed, report
