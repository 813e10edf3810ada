from rlcore.checking.check import Report, check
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
from rlcore.methods.agent import Agent, agent_kinds
from rlcore.methods.double_q_learning import DoubleQLearning
from rlcore.methods.expected_sarsa import ExpectedSarsa
from rlcore.methods.monte_carlo_control import MonteCarloControl
from rlcore.methods.n_step_sarsa import NStepSarsa
from rlcore.methods.q_lambda import QLambda
from rlcore.methods.q_learning import QLearning
from rlcore.methods.sarsa import Sarsa
from rlcore.methods.sarsa_lambda import SarsaLambda

__all__ = [
    "Agent",
    "AgentComparison",
    "AgentSweep",
    "DoubleQLearning",
    "ExpectedSarsa",
    "MonteCarloControl",
    "NStepSarsa",
    "QLambda",
    "QLearning",
    "Report",
    "Sarsa",
    "SarsaLambda",
    "Training",
    "TypicalRuns",
    "agent_kinds",
    "check",
    "compare_agents",
    "control",
    "sweep_agents",
    "watch",
    "watch_typical",
]
