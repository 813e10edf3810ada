"""The settings of the page on learning about one policy while following another."""

from collections.abc import Callable
from typing import Any

import rlcore as rl
from rlcore.ui.calls import Call
from rlcore.ui.controls import Look, Slider, Steps, Switch
from rlcore.ui.walk_settings import ALPHAS, WalkSettings
from rlcore.worlds.examples import steered_walk

HAND, LOOP = "Blackjack hand", "One-state loop"
HEAVIEST = "Counts most"
TD_EQUATION = ("TD(0), from another's episodes", rl.NStepTD(1).off_policy_equation)
TERMS = {
    "behaviour": "The policy that makes the episodes. It is not the one whose values are wanted.",
    "ratio": "The policy's chance of an action, divided by the behaviour's chance of it.",
}
_LOOKS = {
    "weights": {"walk": "The random walk"},
    "estimates": {"walk": "The random walk", "examples": "The book's examples"},
    "qlearning": {"luck": "Why it overestimates", "ratio": "Why it needs no ratio"},
}


def _showing(look: str) -> Callable[["OffPolicy"], bool]:
    return lambda s: s.look == look


_WALK, _EXAMPLES, _LUCK = map(_showing, ("walk", "examples", "luck"))


class _FirstAction(Slider[float]):
    """Its label names the action of the example in view."""

    def draw(self, value: float, s: Any, **common: Any) -> Any:
        action = "taking no card" if s.example == HAND else "going left"
        return Slider.draw(self.but(label=f"The behaviour's chance of {action}"), value, s, **common)


class OffPolicy(WalkSettings):
    prefix = "off"

    look = Look("Show", lambda s: next(iter(_LOOKS[s.tab])), lambda s: _LOOKS[s.tab], reset_by=[WalkSettings.tab])

    policy = Slider("The policy's chance of right", 0.5, 0.05, 0.95, 0.05, enabled=_WALK)
    behaviour = policy.but(label="The behaviour's chance of right", default=0.3)
    states = WalkSettings.states.but(high=19, enabled=_WALK)
    episode = Switch("Walk to draw at the end", HEAVIEST, (HEAVIEST, "Typical"))
    td_alpha = Steps("TD's step size", 0.05, [alpha for alpha in ALPHAS if alpha <= 0.3])
    initial = WalkSettings.initial.but(enabled=_WALK)
    episodes = WalkSettings.episodes.but(options=(10, 20, 50, 100, 200, 500, 1000), enabled=_WALK)
    runs = WalkSettings.runs.but(options=(10, 20, 50, 100, 200), enabled=_WALK)

    example = Switch("Example", HAND, (HAND, LOOP), enabled=_EXAMPLES)
    first_action = _FirstAction(
        "The behaviour's chance of no card, or of left", 0.5, 0.05, 0.95, 0.05, enabled=_EXAMPLES
    )
    long_episodes = Steps("Episodes", 1000, (100, 1000, 10_000, 100_000), enabled=_EXAMPLES)

    actions = Slider("Actions to choose from", 10, 1, 16, 1, enabled=_LUCK)
    reward_noise = Slider("Reward noise", 1.0, 0.0, 2.0, 0.25, help="Its standard deviation.", enabled=_LUCK)
    alpha = WalkSettings.alpha.but(enabled=_LUCK)
    epsilon = Slider("Exploration ε", 0.1, 0.0, 1.0, 0.05, enabled=_LUCK)
    agent_runs = WalkSettings.runs.but(default=500, options=(100, 200, 500, 1000, 2000), enabled=_LUCK)

    randomness = Slider("Chance of a random action, ε", 1.0, 0.1, 1.0, 0.1, enabled=_showing("ratio"))

    def world(self) -> Call[rl.MDP]:
        return Call("world", steered_walk, self.states)

    def policies(self) -> tuple[list[float], list[float]]:
        return both_chances(self.policy), both_chances(self.behaviour)

    def chain(self) -> Call[rl.Chain]:
        return Call("chain", rl.MDP.under, self.world().as_argument, *self.policies())

    def corrected(self) -> list[rl.Method]:
        return [rl.ImportanceSampling(), rl.ImportanceSampling(weighted=True), rl.NStepTD(1, self.td_alpha)]


def both_chances(first: float) -> list[float]:
    return [first, round(1 - first, 10)]
