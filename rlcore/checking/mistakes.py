"""What can be said about a function: the other orders that are also right, and the mistakes that have names."""

import math
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, get_args

from rlcore.checking.versions import Version
from rlcore.methods.expected_sarsa import ExpectedSarsa
from rlcore.methods.lambda_return import LambdaReturn
from rlcore.methods.monte_carlo import MonteCarlo
from rlcore.methods.monte_carlo_control import MonteCarloControl
from rlcore.methods.n_step_td import NStepTD
from rlcore.methods.q_learning import QLearning
from rlcore.methods.sarsa import Sarsa
from rlcore.methods.td_lambda import TDLambda
from rlcore.words import listed

Checkable = MonteCarlo | NStepTD | TDLambda | LambdaReturn | MonteCarloControl | Sarsa | QLearning | ExpectedSarsa

_TRACES = {
    "accumulating": "an accumulating trace, z(S) ← z(S) + 1",
    "replacing": "a replacing trace, z(S) ← 1",
    "true-online": "true online TD(λ)'s Dutch trace, z(S) ← (1 − α) z(S) + 1",
}
_TARGETS = {
    "taken": "SARSA's target, R + γ Q(S′, A′) with the action taken next",
    "best": "Q-learning's target, R + γ max Q(S′, ·) with the best next action",
    "expected": "Expected SARSA's target, with the mean of Q(S′, ·) under the ε-greedy policy",
}


class Departure(NamedTuple):
    """One way to differ from the lab's rule."""

    name: str
    words: str
    switches: dict[str, Any]  # of a Version


def _departure(name: str, words: str, **switches: Any) -> Departure:
    return Departure(name, words, switches)


def checked_checkable(method: Checkable) -> Checkable:
    """A subclass is refused too, since its rule may be another."""
    if type(method) not in (kinds := get_args(Checkable)):
        given = method.__name__ if isinstance(method, type) else type(method).__name__
        raise ValueError(
            f"method must be one of {listed(kind.__name__ for kind in kinds)}, with its settings, "
            f"such as QLearning(alpha=0.5), not {'the class ' * isinstance(method, type)}{given}"
        )
    return method


def right_version(method: Checkable) -> Version:
    """Without its settings, which each case supplies."""
    match method:
        case MonteCarlo(visits=visits) | MonteCarloControl(visits=visits):
            return Version(n=math.inf, visits=visits)
        case TDLambda(trace=trace):
            return Version(trace=trace)
        case QLearning():
            return Version(ahead="best")
        case ExpectedSarsa():
            return Version(ahead="expected")
    return Version()


def allowances(method: Checkable) -> Iterator[Departure]:
    """Right code that gives other numbers than the lab's."""
    if isinstance(method, MonteCarlo | MonteCarloControl):
        yield _departure(
            "backwards",
            "It updates from the end of the episode backwards, as the book does. The lab goes forwards, so its numbers "
            "differ where a state is visited twice. Both are right.",
            backwards=True,
        )
    if isinstance(method, LambdaReturn):
        words = (
            "It builds every target from the values frozen at the start of the episode. The lab uses the values as "
            "they then stand, so its numbers differ where a state is visited twice. Both are right."
        )
        yield _departure("frozen values", words, frozen="targets")
        yield _departure("frozen values", words, frozen="targets", backwards=True)
        yield _departure("frozen values", words, frozen="all")


def mistakes(method: Checkable, settings: Mapping[str, Any]) -> Iterator[Departure]:
    """The likeliest come first, since two can look alike at some settings."""
    yield _departure("γ dropped", "γ is dropped: it does not discount by gamma at all.", gamma=1.0)
    if isinstance(method, MonteCarlo | MonteCarloControl):
        yield from _visit_mistakes(method)
    elif isinstance(method, NStepTD):
        yield from _n_step_mistakes(method.n)
    elif isinstance(method, TDLambda):
        yield from _trace_mistakes(method)
    elif isinstance(method, LambdaReturn):
        yield from _weight_mistakes()
    else:
        yield from _target_mistakes(right_version(method).ahead)
    if method.alpha is None or settings.get("power"):
        yield from _count_mistakes()
    if settings.get("power"):
        yield _departure("constant step", "Its step stays at α. It should be α / Nᵖᵒʷᵉʳ at the Nth update.", power=0.0)
    yield from _discount_mistakes()
    yield from _move_mistakes()
    yield from _loop_mistakes()
    for name, value in settings.items():
        if value is not None:
            words = f"It always uses {name} = {value:g}. It should use the {name} that it is given."
            yield _departure(f"fixed {name}", words, **{name: value})


def _discount_mistakes() -> Iterator[Departure]:
    power = "γ one power off"
    words = "γ is one power off: it discounts the first reward too, as G = γ(R + G) does. That reward counts in full."
    yield _departure(power, words, reward_gamma="too high", ahead_gamma="too high")
    yield _departure(power, words, reward_gamma="too high")
    words = "γ is one power off on the estimate in the target: after n rewards it is discounted by γⁿ."
    yield _departure(power, words, ahead_gamma="too low")
    yield _departure(power, words, ahead_gamma="too high")
    words = "γ is dropped from the {} in the target, which should be discounted too."
    yield _departure("γ dropped", words.format("estimate"), ahead_gamma="none")
    yield _departure("γ dropped", words.format("later rewards"), reward_gamma="none")
    words = "The powers of γ count from the start of the episode. They should count from the step being updated."
    yield _departure("γ counted from the start", words, reward_gamma="from start")


def _move_mistakes() -> Iterator[Departure]:
    yield _departure("no bootstrap", "The target has the rewards, but no estimate of what follows.", ahead_gamma="zero")
    yield _departure("= for +=", "It sets the value to α × error. It should add that to the old value.", move="sets")
    words = "γ multiplies the old value too. Check the brackets: the error is (R + γ × estimate) − old value."
    yield _departure("brackets", words, move="discounts old")
    words = "α multiplies only the {}. Check the brackets: the change is α × (target − old value)."
    yield _departure("brackets", words.format("target, as in `alpha * target - old`"), move="scales target")
    yield _departure("brackets", words.format("reward"), move="scales reward")
    yield _departure("α dropped", "α is dropped: it moves the whole way to the target.", alpha=1.0)
    yield _departure("no error", "It adds α × target. It should add α × (target − old value).", move="adds")
    yield _departure("wrong sign", "The error has the wrong sign: it should be target − old value.", move="away")
    yield _departure("wrong sign", "The old value has the wrong sign: it should be subtracted.", move="plus old")
    words = "The {} in the target has the wrong sign: it should be added."
    yield _departure("wrong sign", words.format("estimate"), ahead_gamma="negative")
    yield _departure("wrong sign", words.format("reward"), paid="negated")
    yield _departure("α swapped", "α and 1 − α are swapped: α is the weight of the target.", move="swapped")
    words = (
        "It has α and γ in each other's place. Name the parameters alpha and gamma, and their order does not matter."
    )
    yield _departure("α and γ swapped", words, crossed=True)
    words = "The last step's reward is dropped. When `done` is true, the estimate is 0 but the reward still counts."
    yield _departure("last reward dropped", words, paid="not last")
    words = "It cuts rewards down to whole numbers, as an array with dtype=int does."
    yield _departure("whole numbers", words, paid="whole")


def _loop_mistakes() -> Iterator[Departure]:
    yield _departure("last step left out", "The episode's last step gets no update.", steps_left_out="last")
    words = "The episode's first step gets no update. A backward loop needs range(T - 1, -1, -1) to reach step 0."
    yield _departure("first step left out", words, first_step=1)
    yield _departure("one step only", "Only the first step gets an update. Is `return` inside the loop?", most_steps=1)
    words = "A step that pays 0 gets no update. It needs one like any other."
    yield _departure("zero reward skipped", words, needs_reward=True)
    words = "It takes a repeated step for the first one like it, as `steps.index(step)` does. Use `enumerate(steps)`."
    yield _departure("repeated step", words, finds_by_value=True)
    words = "It keeps the values frozen through the episode. Each update should see the ones before it."
    yield _departure("frozen values", words, frozen="all")
    yield _departure("frozen values", words, frozen="targets")
    words = "It goes through the episode backwards, so targets use values that later steps have already changed."
    yield _departure("backwards", words, backwards=True)


def _count_mistakes() -> Iterator[Departure]:
    words = (
        "Its counts start again with each episode. Keep them in `counts`, changed in place, which lasts for the run."
    )
    yield _departure("counts forgotten", words, counting="each episode")
    words = "It counts every visit, even those that get no update. N should count only the updates."
    yield _departure("every visit counted", words, counting="every visit")
    yield _departure("count off by one", "N is one too high. It is 1 at the first update.", counting="one ahead")


def _visit_mistakes(method: MonteCarlo | MonteCarloControl) -> Iterator[Departure]:
    wanted = f"{method.visits}-visit Monte Carlo was asked for"
    yield _departure(
        "last visit",
        f"It updates from the last visit to a state, but {wanted}. A backward loop with a set of states already seen "
        "does this, since it meets the last visit first.",
        visits="last",
    )
    words = "Every state is given the return of the whole episode. Each should get the return from its own step on."
    yield _departure("whole return", words, rewards="from step 0")
    words = "It sums the rewards up to each step, as G = γG + R does in a forward loop. That sum must run backwards."
    yield _departure("summed forwards", words, rewards="so far")
    if method.visits == "first":
        yield _departure("every visit", f"It updates at every visit to a state, but {wanted}.", visits="every")
        words = "It looks for the first visit to a {}. It should look for the first visit to a {}."
        pair, state = "pair of state and action", "state, whatever the action"
        if isinstance(method, MonteCarlo):
            yield _departure("first visit to a pair", words.format(pair, state), visit_to="pair")
        else:
            yield _departure("first visit to a state", words.format(state, pair), visit_to="state")
    else:
        yield _departure("first visit", f"It updates only at the first visit to a state, but {wanted}.", visits="first")


def _n_step_mistakes(n: int) -> Iterator[Departure]:
    for step in (-1, 1) if n > 1 else (1,):
        words = f"n is off by one: the target should have {n} {'reward' if n == 1 else 'rewards'} and V(Sₜ₊ₙ), but it "
        yield _departure("n off by one", words + f"is the {n + step}-step return.", extra_n=step)
        yield _departure("n off by one", words + f"sums {n + step}.", extra_rewards=step)
        yield _departure("n off by one", words + f"bootstraps from {n + step} steps on.", extra_reach=step)
    words = "The sum of rewards stops one short. The book's Σ includes its upper limit, but `range` does not."
    yield _departure("n off by one", words, rewards="one short")
    words = "The estimate in the target is discounted by γ once. After n rewards it should be by γⁿ."
    yield _departure("γ for γⁿ", words, ahead_gamma="once")
    for left_out in ("n - 1", "n") if n > 1 else ():
        words = "It stops when the episode does, so the last steps get no update. They need the rewards that remain."
        yield _departure("last steps left out", words, steps_left_out=left_out)


def _trace_mistakes(method: TDLambda) -> Iterator[Departure]:
    for trace, words in _TRACES.items():
        if trace != method.trace:
            words = f"It has the wrong kind of trace: it uses {words}, in place of {_TRACES[method.trace]}."
            yield _departure("wrong kind of trace", words, trace=trace)
    if method.trace == "true-online":
        words = "It has the Dutch trace, but not true online TD(λ)'s extra term α (V(S) − V_old)(z − x)."
        yield _departure("no correction", words, trace="dutch")
    yield _departure("no trace", "Only the current state is updated. Every state with a trace should be.", trace="none")
    words = (
        "Only the current state is updated, as in `V[s] += alpha * delta * z[s]`. Every state with a trace should be."
    )
    yield _departure("current state only", words, moves_all=False)
    yield _departure("γ dropped", "γ is dropped from the traces, which should fade by γλ and not by λ.", fading="λ")
    yield _departure("λ dropped", "λ is dropped from the traces, which should fade by γλ and not by γ.", fading="γ")
    words = "The traces fade between the visit and the update, so γλ is one power off. A new trace counts in full."
    yield _departure("γ one power off", words, fading="early")


def _weight_mistakes() -> Iterator[Departure]:
    for weights, words in (
        ("no rest", "The whole return should get all the weight that is left, with no factor of 1 − λ."),
        ("too high", "λ is one power off: the n-step return's weight is (1 − λ) λⁿ⁻¹."),
        ("unscaled", "The factor 1 − λ is missing from the weights of the n-step returns."),
    ):
        yield _departure("wrong weights", f"The weights do not add up to 1. {words}", weights=weights)


def _target_mistakes(right: str) -> Iterator[Departure]:
    for ahead, words in _TARGETS.items():
        if ahead != right:
            yield _departure("wrong target", f"It uses {words}, in place of {_TARGETS[right]}.", ahead=ahead)
    for name, ahead, words in (
        ("same action", "same", "The target has Q(S′, A), with this step's action in the next state."),
        ("this state", "here", "The target has the best value of this state, max Q(S, ·), and not of the next."),
        ("whole table", "table", "The target has the highest value in the whole table, not in the next state's row."),
        ("argmax for max", "argmax", "The target has the index of the best action (argmax), not its value (max)."),
        (
            "max from 0",
            "above 0",
            "Its search for the highest value starts from 0, so it fails where all are negative.",
        ),
        ("ε over the others", "others", "It spreads ε over the other actions only. The greedy one has a share too."),
        (
            "ties",
            "each tie",
            "Each tied action gets all of 1 − ε, so the chances add up to more than 1. Ties share it.",
        ),
        ("plain mean", "mean", "The target has the plain mean of Q(S′, ·), as if the next action were always random."),
    ):
        yield _departure(name, words, ahead=ahead)
