"""The form that a problem takes in words, and what each slip is told."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from rlcore.words import operand, short

STATES = "ABC"
SLIPS = {
    "last_reward_only": "That is only the last reward. A return adds up all the rewards that follow.",
    "discounted_first": "You discounted the first reward too. It counts in full, and γ starts with the second.",
    "no_discount": "That leaves out the discount γ.",
    "from_the_start": "That uses the return from the very start. Count only from the step in question.",
    "wrong_count": "You used the old visit count. N includes the new visit.",
    "terminal_bootstrap": "You bootstrapped from the terminal state. It is worth 0, whatever the table holds.",
    "no_bootstrap": "That leaves out the estimate of the state where the target stops.",
    "last_visit": "That is the return of the last visit. First-visit means the earliest, and every-visit means all.",
    "every_visit": "That is the every-visit value. First-visit counts only the earliest visit.",
    "first_visit": "That is the first-visit value. Every-visit averages all the visits.",
    "undiscounted_value": "The final estimate needs its discount too: γⁿ.",
    "halving": "You went halfway to each new return. The step is 1/N, so it shrinks.",
    "no_tail": "Your weights sum to less than 1. The full return takes all the weight that is left.",
    "equal_weights": "That is the plain average. Each return gets λ times the weight of the one before.",
    "other_trace": "That is the other kind of trace. Accumulating adds 1 on a visit, and replacing resets to 1.",
    "extra_decay": "You faded once too often. On a visit, fade first and then add or reset.",
    "skipped_own_reward": "A move's return includes that move's own reward.",
    "one_reward": "You moved towards one reward. Monte Carlo's target is the whole return from that move.",
    "other_convention": "That is the other ε convention. Check whether the greedy action gets a share of ε.",
    "took_the_max": "That is Q-learning's target. SARSA uses the action really taken next.",
    "took_the_action": "That is SARSA's target. Q-learning uses the best next action, whichever is taken.",
    "upside_down": "That is upside down. The policy that we want to know about goes on top.",
    "last_ratio_only": "That is one step's ratio. A return needs the product of them all.",
    "added_ratios": "You added the ratios. The chances of successive steps multiply.",
    "ordinary": "That is ordinary importance sampling. The weighted kind divides by the sum of the ratios.",
    "uncorrected": "That is the plain average, which is the behaviour's value. Weigh each return by its ratio.",
    "own_max": "That is Q-learning's target. One table picks the action, and the other gives its value.",
    "other_max": "You let the other table pick as well. The table being updated picks the action.",
    "no_baseline": "That is the λ-return. The advantage is what is left after taking away the critic's value.",
    "first_error_only": "That is the first TD error alone, as at λ = 0. The later ones count too, faded by λ.",
    "unfaded_errors": "That counts every TD error in full, as at λ = 1. Each later one fades by λ.",
    "no_feature": "You left out the gradient. The step is also multiplied by the number that w has in V(A).",
    "full_gradient": "You took the gradient of the target too. A semi-gradient method holds the target still.",
    "stale_greedy": "That was its probability before the update. Check which action is greedy now.",
}


@dataclass(frozen=True)
class Wording:
    question: str
    hint: str
    steps: Sequence[str]  # the worked solution; for a number, the last line ends in "= answer"
    options: Mapping[str, str] = field(default_factory=dict)


def row(numbers: Iterable[float]) -> str:
    return ", ".join(short(number) for number in numbers)


def total(numbers: Iterable[float], gamma: float = 1.0) -> str:
    """The discounted sum, written out."""
    return " + ".join(
        operand(number) if gamma**k == 1 else f"{short(gamma**k)} × {operand(number)}"
        for k, number in enumerate(numbers)
    )


def move(old: float, step: str, target: str, new: float | str) -> str:
    return f"{short(old)} + {step} × ({target} − {operand(old)}) = {result(new)}"


def result(answer: float | str) -> str:
    return short(float(answer))
