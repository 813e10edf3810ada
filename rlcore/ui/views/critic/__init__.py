"""The settings of the page that sets a critic beside a group, and the words that its tabs share."""

from rlcore.charts.palette import MONTE_CARLO, TD
from rlcore.ui.controls import Slider, Steps
from rlcore.ui.settings import Settings
from rlcore.ui.text import coloured

THE_GROUP, THE_CRITIC = coloured("group", MONTE_CARLO), coloured("critic", TD)
TERMS = {
    "group": "Several answers to one prompt. Each is scored by its final reward against theirs, as Monte Carlo would.",
    "critic": "An estimate of the value of each state on the way, which lets each step be judged as TD would.",
    "credit": "A step's advantage: how much better things went than expected. The learner repeats steps that get it.",
    "lesson": "The policy gradient, as a batch of walks estimates it: how hard to nudge a step towards going right.",
    "GRPO": "A way to train a language model that scores each whole answer against the others in its group.",
    "RLOO": "Like GRPO, but an answer's own reward is left out of the group's mean.",
    "GAE": "Generalised advantage estimation: the λ-return less the critic's value.",
    "PPO": "A widely used way to improve a policy, which learns a critic beside it.",
}
EQUATIONS = [
    (
        "The critic's advantage, GAE(λ)",
        r"A_t = \delta_t + \lambda\delta_{t+1} + \lambda^2\delta_{t+2} + \dots,\qquad "
        r"\delta_t = R_{t+1} + V(S_{t+1}) - V(S_t)",
    ),
    ("The group's advantage", r"A_t = R - \text{the mean of the other episodes' } R"),
    ("A step's estimate of its gradient, where a = 1 is a step right", r"(a_t - \tfrac12)\,A_t"),
]


class Critic(Settings):
    prefix = "critic"

    lam = Slider("λ", 0.0, 0.0, 1.0, 0.05, help="The share of the next step's credit that a step gets too.")
    insight = Slider(
        "The critic's insight", 1.0, 0.0, 1.0, 0.1, help="At 1 it knows the chance of winning. At 0 it is blind."
    )
    steps = Steps("Steps in a walk", 9, (3, 5, 9, 15, 25, 51))

    cost_insight = insight.but(default=0.5)
    cost_steps = steps.but(options=(3, 9, 25, 51, 101, 301, 1001))
    batch = Steps("Walks in a batch", 64, (16, 64, 256, 1024, 4096, 16_384))
    group = Steps("Walks in a group", 8, (2, 4, 8, 16))
