import rlcore as rl
from rlcore.ui.calls import Call
from rlcore.ui.controls import Slider, Steps, Switch
from rlcore.ui.walk_settings import ALPHAS, WalkSettings
from rlcore.worlds.examples import steered_walk

ESTIMATES, VARIANCE, EXAMPLES, Q_LEARNING = "Learning", "Variance", "Two examples", "The max"
HAND, LOOP = "Blackjack hand", "One-state loop"
CHANCES = [round(0.05 * k, 2) for k in range(1, 20)]
SAMPLED = 100
RANKS = {"Counts most": 0, "Typical": SAMPLED // 2}
_RANKED = f"Of {SAMPLED} episodes, the one whose ratios have the largest product, or the middle one."
_COVERAGE = "b, the policy that makes the episodes. It must sometimes take every action that the other one does."


class OffPolicy(WalkSettings):
    prefix = "off"

    policy = Slider("Policy: chance of right", 0.5, CHANCES[0], CHANCES[-1], 0.05, help="π, the policy to learn about.")
    behaviour = policy.but(label="Behaviour: chance of right", default=0.3, help=_COVERAGE)
    states = WalkSettings.states.but(high=19)
    episode = Switch("Episode to show", "Counts most", tuple(RANKS), help=_RANKED)
    td_alpha = Steps("TD step size α", 0.05, [alpha for alpha in ALPHAS if alpha <= 0.3])
    episodes = WalkSettings.episodes.but(options=(10, 20, 50, 100, 200, 500, 1000))
    runs = WalkSettings.runs.but(options=(10, 20, 50, 100, 200))

    example = Switch("Example", HAND, (HAND, LOOP))
    first_action = behaviour.but(label="Behaviour: chance of sticking, or of left", default=0.5)
    long_episodes = Steps("Episodes", 1000, (100, 1000, 10_000, 100_000))

    randomness = Slider("Behaviour: chance of a random action, ε", 1.0, 0.1, 1.0, 0.1)

    actions = Slider("Actions in B", 10, 1, 16, 1)
    reward_noise = Slider("Reward noise in B", 1.0, 0.0, 2.0, 0.25, help="Its standard deviation.")
    epsilon = Slider("Exploration ε", 0.1, 0.0, 1.0, 0.05)
    agent_runs = WalkSettings.runs.but(default=500, options=(100, 200, 500, 1000, 2000))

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
