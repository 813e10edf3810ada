"""The controls that the cliff and a visitor's own map share, and the agents that they stand for."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import rlcore as rl
from rlcore.old_ui import walk_controls
from rlcore.old_ui.calls import Call
from rlcore.old_ui.controls import SEED, Control, Settings, Several, Slider, Steps, Switch
from rlcore.old_ui.details import Details
from rlcore.old_ui.rules import rule_of
from rlcore.old_ui.text import BadInputError

KINDS = (rl.Sarsa, rl.QLearning, rl.MonteCarloControl, rl.ExpectedSarsa, rl.NStepSarsa, rl.SarsaLambda, rl.QLambda)
MEAN, MEDIAN = "Mean", "Median"
VALUES, VISITS = "Values", "Visits and falls"


AGENTS = Several("agents", "Agents (two to four)", ["SARSA", "Q-learning"], [kind.name for kind in KINDS], most=4)
EPSILON = Slider("epsilon", "Exploration ε", 0.1, 0.0, 0.5, 0.01, help="The chance of a random action at each step.")
ALPHA = replace(walk_controls.TD_ALPHA, name="alpha", default=0.5, low=0.05, step=0.05)
EPISODES = Steps("episodes", "Episodes", 500, (1, 2, 5, 10, 20, 50, 100, 200, 300, 500, 1000, 2000, 5000))
SUMMARY = Switch("summary", "Across runs", MEAN, (MEAN, MEDIAN), help="A few disastrous runs can dominate a mean.")
COLOUR = Switch("colour", "Colour", VALUES, (VALUES, VISITS))
SWEPT = Switch("swept", "Sweep over", "α", ("α", "ε"))
WINDOW = Slider("window", "Smoothing window", 10, 1, 100)
MORE: Sequence[Control] = (
    Steps("decay", "ε decay per episode", 1.0, (0.9, 0.95, 0.98, 0.99, 0.995, 0.999, 1.0)),
    walk_controls.GAMMA,
    Slider("initial", "Initial Q", 0, -100, 20, 5),
    Steps("cap", "Step cap", 1000, (20, 50, 100, 200, 500, 1000, 2000, 5000), help="An episode is cut off here."),
    replace(walk_controls.MC_ALPHA, default=0.1),
    walk_controls.MC_VISITS,
    replace(walk_controls.N, label="n of n-step SARSA"),
    replace(walk_controls.LAM, label="λ of SARSA(λ) and Q(λ)"),
    Steps("runs", "Runs", 50, (5, 10, 20, 50, 100, 200, 500)),
    SEED,
)


def agents_of(s: Settings) -> list[rl.Agent]:
    if not s.agents:
        raise BadInputError("Choose the agents to compare.")
    shared = {
        "epsilon": s.epsilon,
        "epsilon_decay": s.decay,
        "gamma": s.gamma,
        "initial": s.initial,
        "max_steps": s.cap,
    }
    own: dict[type[rl.Agent], dict[str, Any]] = {
        rl.MonteCarloControl: {"alpha": walk_controls.alpha_of(s.mc_alpha), "visits": s.visits},
        rl.NStepSarsa: {"n": s.n},
        rl.SarsaLambda: {"lam": s.lam},
        rl.QLambda: {"lam": s.lam},
    }
    kinds = {kind.name: kind for kind in KINDS}
    return [kinds[name](**{"alpha": s.alpha, **shared, **own.get(kinds[name], {})}) for name in s.agents]


def comparison_of(s: Settings, grid: rl.Grid, evaluations: int = 0) -> Call[rl.AgentComparison]:
    size = {"runs": s.runs, "episodes": s.episodes, "seed": s.seed, "evaluations": evaluations}
    return Call("comparison", rl.compare_agents, grid, agents_of(s), **size)


def details_of(s: Settings, call: Call[Any]) -> Details:
    return Details([rule_of(agent) for agent in agents_of(s)], [call])
