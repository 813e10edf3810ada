from rlcore.experiments.control import Training, control
from rlcore.experiments.routes import watch
from rlcore.experiments.studies import (
    AgentComparison,
    AgentSweep,
    TypicalRuns,
    compare_agents,
    sweep_agents,
    watch_typical,
)
from rlcore.methods.agents import (
    Agent,
    ExpectedSarsa,
    MonteCarloControl,
    NStepSarsa,
    QLambda,
    QLearning,
    Sarsa,
    SarsaLambda,
)

__all__ = [
    "Agent",
    "AgentComparison",
    "AgentSweep",
    "ExpectedSarsa",
    "MonteCarloControl",
    "NStepSarsa",
    "QLambda",
    "QLearning",
    "Sarsa",
    "SarsaLambda",
    "Training",
    "TypicalRuns",
    "compare_agents",
    "control",
    "sweep_agents",
    "watch",
    "watch_typical",
]
