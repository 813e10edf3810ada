import numpy as np
import pytest
from numpy.testing import assert_allclose

import rlcore as rl
from rlcore.checking.cases import cases_for
from rlcore.checking.mistakes import right_version
from rlcore.checking.trial import lab_result, settings_of
from rlcore.checking.versions import run
from tests.checking import homework
from tests.checking import students as s

FIRST, EVERY = rl.MonteCarlo("first", 0.1), rl.MonteCarlo("every", 0.5)
TD, THREE, MIX = rl.NStepTD(1), rl.NStepTD(3, 0.5), rl.LambdaReturn(0.6, 0.3)
ACCUMULATING, REPLACING, ONLINE = (
    rl.TDLambda(0.8, 0.5, trace) for trace in ("accumulating", "replacing", "true-online")
)
SARSA, Q, EXPECTED = rl.Sarsa(), rl.QLearning(alpha=0.5, gamma=0.9), rl.ExpectedSarsa(alpha=0.1, epsilon=0.3, gamma=0.5)


def label(value):
    return getattr(value, "name", value if isinstance(value, str) else "")


@pytest.mark.parametrize(
    ("method", "update"),
    [
        (FIRST, s.forward_monte_carlo(first=True)),
        (FIRST, s.backward_monte_carlo("first")),
        (EVERY, s.forward_monte_carlo(first=False)),
        (TD, s.td_zero()),
        (rl.NStepTD(1, alpha=0), s.td_zero()),
        *((rl.NStepTD(n, alpha), s.n_step(n)) for n, alpha in ((1, 1), (3, 0.5), (40, 0.9))),
        *((rl.TDLambda(lam, 0.5), s.td_lambda(lam)) for lam in (0, 0.8, 1)),
        (REPLACING, s.td_lambda(0.8, mark=lambda z: 1)),
        (ONLINE, s.true_online(0.8)),
        (MIX, s.lambda_return(0.6)),
        (SARSA, s.one_step(s.taken)),
        (Q, s.one_step(s.best)),
        (Q, s.one_step(lambda row, a, a2: np.float32(row.max()))),
        (EXPECTED, s.one_step(s.expected(0.3))),
    ],
    ids=label,
)
def test_right_code_passes_with_nothing_to_note(method, update):
    report = rl.check(update, method)
    assert (report.passed, bool(report), report.mistakes) == (True, True, ()), report
    assert "Note" not in report.message


@pytest.mark.parametrize(
    ("method", "update", "note"),
    [
        (EVERY, s.backward_monte_carlo("every"), "backwards"),
        (MIX, s.lambda_return(0.6, "frozen"), "frozen"),
        (MIX, s.lambda_return(0.6, "offline"), "frozen"),
        (MIX, s.recursive_lambda_return(0.6), "frozen"),
        (TD, lambda table, *rest: s.td_zero()(copy := table.copy(), *rest) or copy, "in place"),
        (TD, lambda table, *rest: s.td_zero()(table, *rest) or table[:-1], "wrong shape"),
        (rl.NStepTD(10**6), s.forward_monte_carlo(first=False), "shorter than n"),
    ],
    ids=label,
)
def test_right_code_in_another_order_passes_with_a_note(method, update, note):
    report = rl.check(update, method)
    assert report.passed, report
    assert note in report.message.partition("Note: ")[2]


def leaves_out_the_last_step(V, steps, alpha, gamma):
    for t in range(len(steps) - 1):
        V[steps[t][0]] += alpha * (steps[t][2] + gamma * V[steps[t + 1][0]] - V[steps[t][0]])


def rebinds(V, steps, alpha, gamma):
    for state, _, reward, after, _ in steps:
        V = V + alpha * (reward + gamma * V[after] - V[state]) * np.eye(len(V))[state]


def updates_the_next_state(V, steps, alpha, gamma):
    for _, _, reward, after, _ in steps:
        V[after] += alpha * (reward - V[after])


@pytest.mark.parametrize(
    ("method", "update", "name", "words", "steps"),
    [
        (FIRST, s.backward_monte_carlo("seen"), "last visit", "last visit", 2),
        (FIRST, s.backward_monte_carlo("every"), "every visit", "every visit", 2),
        (FIRST, s.forward_monte_carlo(first=False), "every visit", "every visit", 2),
        (EVERY, s.forward_monte_carlo(first=True), "first visit", "first visit", 2),
        (FIRST, s.backward_monte_carlo("first", lambda G, r, gamma: G + r), "γ dropped", "γ is dropped", 2),
        (EVERY, s.backward_monte_carlo("every", lambda G, r, gamma: G + r), "γ dropped", "γ is dropped", 2),
        (EVERY, s.backward_monte_carlo("every", lambda G, r, g: g * (G + r)), "γ one power off", "one power off", 1),
        (FIRST, s.forward_monte_carlo(True, lambda k, t: k), "γ counted from the start", "from the start", 2),
        (TD, s.td_zero(lambda r, g, old, ahead: r + ahead - old), "γ dropped", "γ is dropped", 2),
        (TD, s.td_zero(lambda r, g, old, ahead: g * (r + ahead) - old), "γ one power off", "one power off", 1),
        (TD, s.td_zero(lambda r, g, old, ahead: r + g * ahead), "no error", "old value", 1),
        (TD, s.td_zero(lambda r, g, old, ahead: old - r - g * ahead), "wrong sign", "sign", 1),
        (TD, s.td_zero(lambda r, g, old, ahead: r - old), "no bootstrap", "no estimate", 2),
        (TD, s.n_step(2), "n off by one", "2-step return", 2),
        (TD, leaves_out_the_last_step, "last step left out", "last step", 1),
        (TD, rebinds, "no change", "table +=", 1),
        (TD, updates_the_next_state, "terminal state", "must stay 0", 1),
        (THREE, s.n_step(2), "n off by one", "2-step return", 3),
        (THREE, s.n_step(4), "n off by one", "4-step return", 4),
        (rl.NStepTD(512), s.n_step(513), "n off by one", "513-step return", 513),
        (THREE, s.n_step(3, stop=0), "n off by one", "sums 2", 3),
        (THREE, s.n_step(3, reach=-1), "n off by one", "from 2 steps on", 3),
        (THREE, s.n_step(3, power=2), "γ one power off", "one power off", 4),
        (THREE, s.n_step(3, power=4), "γ one power off", "one power off", 4),
        (THREE, s.n_step(3, shift=0), "γ one power off", "one power off", 1),
        (THREE, s.n_step(3, power=0), "γ dropped", "from the estimate", 4),
        (THREE, s.n_step(3, power=1), "γ for γⁿ", "γ once", 4),
        (THREE, s.n_step(3, flush=False), "last steps left out", "no update", 1),
        (ACCUMULATING, s.td_lambda(0.8, mark=lambda z: 1), "wrong kind of trace", "uses a replacing", 2),
        (REPLACING, s.td_lambda(0.8), "wrong kind of trace", "uses an accumulating", 2),
        (ONLINE, s.td_lambda(0.8), "wrong kind of trace", "uses an accumulating", 2),
        (ONLINE, s.true_online(0.8, corrected=False), "no correction", "extra term", 2),
        (ACCUMULATING, s.td_lambda(0.8, fade=lambda gamma, lam: lam), "γ dropped", "from the traces", 2),
        (ACCUMULATING, s.td_lambda(0.8, early=True), "γ one power off", "one power off", 1),
        (ACCUMULATING, s.td_zero(), "no trace", "Only the current state", 2),
        (ACCUMULATING, s.td_lambda(0.8, kept=np.zeros(4)), "remembers", "between calls", 1),
        (MIX, s.lambda_return(0.6, "frozen", last=0.4), "wrong weights", "weight that is left", 1),
        (MIX, s.recursive_lambda_return(0.6, frozen=False), None, "no mistake that the lab knows", 2),
        (Q, s.one_step(s.taken), "wrong target", "uses SARSA's target", 2),
        (SARSA, s.one_step(s.best), "wrong target", "uses Q-learning's target", 2),
        (EXPECTED, s.one_step(s.taken), "wrong target", "uses SARSA's target", 2),
        (SARSA, s.one_step(s.taken, discount=lambda gamma: 1), "γ dropped", "γ is dropped", 2),
        (Q, s.one_step(s.best, discount=lambda gamma: gamma**2), "γ one power off", "one power off", 2),
        (SARSA, s.one_step(lambda row, a, a2: row[a]), "same action", "this step's action", 2),
        (Q, s.one_step(lambda row, a, a2: np.argmax(row)), "argmax for max", "argmax", 2),
        (Q, s.one_step(lambda row, a, a2: max(0, *row)), "max from 0", "negative", 2),
        (EXPECTED, s.one_step(s.expected(0.3, over_all=False)), "ε over the others", "other actions", 2),
        (EXPECTED, s.one_step(s.expected(0.3, every_tie=True)), "ties", "tied", 2),
        (
            Q,
            lambda table, steps, alpha, gamma: s.one_step(s.best)(table, steps, 1 - alpha, gamma),
            "α swapped",
            "1 − α",
            1,
        ),
    ],
    ids=label,
)
def test_a_mistake_is_named_and_shown_on_the_shortest_episode(method, update, name, words, steps):
    report = rl.check(update, method)
    assert (report.passed, report.mistakes) == (False, (name,) if name else ()), report
    assert words in report.message.splitlines()[0]
    assert f"differ has {steps} step" in report.message


def test_two_mistakes_at_once_are_both_named():
    report = rl.check(s.backward_monte_carlo("seen", lambda G, r, gamma: G + r), FIRST)
    assert report.mistakes == ("γ dropped", "last visit")


def test_the_message_gives_the_right_arithmetic():
    message = str(rl.check(s.one_step(s.taken), Q))
    assert "steps = [(0, 0, 2, 1, False), (1, 0, -3, 3, True)]" in message
    assert "target = 2 + 0.9 × 9 = 10.1, so Q(0, 0) ← 1 + 0.5 × (10.1 − 1) = 5.55" in message
    assert message.endswith("Q(0, 0) should end at 5.55, but yours is 3.3.")


@pytest.mark.parametrize("method", [method for _, method in homework.RIGHT], ids=label)
def test_the_working_ends_at_the_labs_own_numbers(method):
    settings = settings_of(method)
    varied = [name for name, value in settings.items() if value and name != "power"]
    for case in cases_for(settings, varied, isinstance(method, rl.Agent))[:-4:3]:
        assert_allclose(run(right_version(method), case), lab_result(method, case), atol=1e-9)


def looks_past_the_end(Q, steps, alpha, gamma):
    for t in range(len(steps)):
        Q[steps[t + 1][0]] += alpha


def fails_on_a_loop(V, steps, alpha, gamma):
    assert len({step[0] for step in steps}) == len(steps), "a loop"
    s.td_zero()(V, steps, alpha, gamma)


@pytest.mark.parametrize(
    ("update", "words"),
    [
        (looks_past_the_end, "`Q[steps[t + 1][0]] += alpha`: list index out of range"),
        (fails_on_a_loop, "raised AssertionError on line"),
        (lambda table, steps: None, "could not be run as update(table, steps, alpha, gamma)"),
        (lambda table, *_: table[:-1] + 1, "the wrong shape, (3,). It should change `table`, of shape (4,)"),
        (lambda table, *_: 0.5, "the wrong shape, ()"),
        (lambda table, *_: {0: 1.0}, "gave a dict"),
        (lambda table, *_: table.__imul__(np.float64(0) / 0), "left V(0) NaN"),
        (lambda table, *_: table.__itruediv__(0), "left V(0) infinite"),
    ],
    ids=label,
)
def test_a_function_that_gives_no_table_gets_a_plain_message(update, words):
    report = rl.check(update, TD)
    assert not report
    assert words in report.message
    assert "steps = [(0, 0, 2, " in report.message


def test_a_function_may_spoil_its_list_of_steps():
    def update(V, steps, alpha, gamma):
        while steps:
            s.td_zero()(V, [steps.pop(0)], alpha, gamma)

    assert rl.check(update, TD).passed


@pytest.mark.parametrize(
    ("update", "method", "words"),
    [
        (s.td_zero(), rl.BatchTD(), "method must be one of"),
        (s.td_zero(), rl.CutAsEnding(), "not CutAsEnding"),
        (s.td_zero(), rl.SemiGradientTD(np.eye(3)), "not SemiGradientTD"),
        (s.td_zero(), rl.GradientMonteCarlo(np.eye(3)), "not GradientMonteCarlo"),
        (s.td_zero(), rl.YourMethod(s.td_zero()), "not YourMethod"),
        (s.td_zero(), rl.NStepSarsa(), "method must be one of"),
        (s.td_zero(), rl.QLearning, "with its settings"),
        (TD, s.td_zero(), "update must be a function"),
    ],
)
def test_what_cannot_be_checked_is_refused(update, method, words):
    with pytest.raises(ValueError, match=words):
        rl.check(update, method)


def each_step(new_value):
    def update(Q, steps, alpha, gamma):
        for state, action, reward, after, _ in steps:
            Q[state, action] = new_value(Q, Q[state, action], state, reward, after, alpha, gamma)

    return update


def from_rewards(summed, first=0, n=99):
    def update(V, steps, alpha, gamma):
        for t in range(first, len(steps)):
            G = sum(gamma**k * reward for k, reward in enumerate(summed([step[2] for step in steps], t)))
            G += gamma**n * V[steps[t + n][0]] if t + n < len(steps) else 0
            V[steps[t][0]] += alpha * (G - V[steps[t][0]])

    return update


def draws_its_own_action():
    rng = np.random.default_rng(0)
    return s.one_step(lambda row, a, a2: rng.choice(row) if rng.random() < 0.1 else row.max())


@pytest.mark.parametrize(
    ("method", "update", "name"),
    [
        (Q, each_step(lambda Q, q, s, r, s2, a, g: a * (r + g * Q[s2].max() - q)), "= for +="),
        (Q, each_step(lambda Q, q, s, r, s2, a, g: q + a * (r + g * (Q[s2].max() - q))), "brackets"),
        (Q, each_step(lambda Q, q, s, r, s2, a, g: q + a * (r + g * Q[s].max() - q)), "this state"),
        (Q, each_step(lambda Q, q, s, r, s2, a, g: q + a * (r + g * Q.max() - q)), "whole table"),
        (TD, lambda table, steps, *rest: s.td_zero()(table, steps[:1], *rest), "one step only"),
        (SARSA, draws_its_own_action(), "remembers"),
        (EVERY, from_rewards(lambda rewards, t: rewards), "whole return"),
        (EVERY, from_rewards(lambda rewards, t: rewards[t::-1]), "summed forwards"),
        (EVERY, from_rewards(lambda rewards, t: rewards[t:], first=1), "first step left out"),
        (THREE, from_rewards(lambda rewards, t: rewards[t : t + 3][:-1], n=3), "n off by one"),
        (rl.NStepTD(1, alpha=0), lambda *_: None, "no change"),
    ],
    ids=label,
)
def test_slips_of_the_pen_are_named(method, update, name):
    assert rl.check(update, method).mistakes == (name,)
