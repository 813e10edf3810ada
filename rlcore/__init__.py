"""Monte Carlo and temporal-difference learning, side by side. See docs/library.md."""

from rlcore.checking.check import Report, check
from rlcore.engine.jobs import TooLargeError, supervised
from rlcore.exact.credit import credit_moments
from rlcore.exact.limits import limit_values
from rlcore.exact.moments import exact_moments
from rlcore.exact.policies import epsilon_greedy
from rlcore.exact.variance import return_variance
from rlcore.experiments.contests import Contest, ContestMap, contest, contest_map
from rlcore.experiments.control import Training, control
from rlcore.experiments.lambda_views import forward_backward, lambda_mix
from rlcore.experiments.learning import Record, learn, record
from rlcore.experiments.predict import Comparison, Prediction, compare, predict
from rlcore.experiments.routes import watch
from rlcore.experiments.sampling import episode_ratios, sample_episodes
from rlcore.experiments.scenes import Replay, Scene, replay, sampled_scene, typed_scene
from rlcore.experiments.studies import (
    AgentComparison,
    AgentSweep,
    TypicalRuns,
    compare_agents,
    sweep_agents,
    watch_typical,
)
from rlcore.experiments.sweeps import AlphaSweep, sweep, sweep_alphas
from rlcore.experiments.targets import partly_learned, sample_targets, target_moments, targets
from rlcore.experiments.worked import Worked, transitions, visit_returns, work_through
from rlcore.methods.agent import Agent, agent_kinds
from rlcore.methods.batch import BatchMonteCarlo, BatchTD
from rlcore.methods.cut_as_ending import CutAsEnding
from rlcore.methods.double_q_learning import DoubleQLearning
from rlcore.methods.expected_sarsa import ExpectedSarsa
from rlcore.methods.gradient_monte_carlo import GradientMonteCarlo
from rlcore.methods.importance_sampling import ImportanceSampling
from rlcore.methods.lambda_return import LambdaReturn
from rlcore.methods.method import Method
from rlcore.methods.monte_carlo import MonteCarlo
from rlcore.methods.monte_carlo_control import MonteCarloControl
from rlcore.methods.n_step_sarsa import NStepSarsa
from rlcore.methods.n_step_td import NStepTD
from rlcore.methods.q_lambda import QLambda
from rlcore.methods.q_learning import QLearning
from rlcore.methods.sarsa import Sarsa
from rlcore.methods.sarsa_lambda import SarsaLambda
from rlcore.methods.semi_gradient_td import SemiGradientTD
from rlcore.methods.td_lambda import TDLambda
from rlcore.methods.your_method import YourMethod
from rlcore.reading.episodes import parse_episodes
from rlcore.reading.log import EpisodeLog
from rlcore.reading.report import ReadingError
from rlcore.worlds.blackjack import Blackjack
from rlcore.worlds.chain import Chain
from rlcore.worlds.episode import Episode
from rlcore.worlds.examples import crossing_paths, jumping_walk, maximisation_bias, one_state_loop
from rlcore.worlds.grid import Grid
from rlcore.worlds.mdp import MDP
from rlcore.worlds.walk import RandomWalk

__all__ = [
    "MDP",
    "Agent",
    "AgentComparison",
    "AgentSweep",
    "AlphaSweep",
    "BatchMonteCarlo",
    "BatchTD",
    "Blackjack",
    "Chain",
    "Comparison",
    "Contest",
    "ContestMap",
    "CutAsEnding",
    "DoubleQLearning",
    "Episode",
    "EpisodeLog",
    "ExpectedSarsa",
    "GradientMonteCarlo",
    "Grid",
    "ImportanceSampling",
    "LambdaReturn",
    "Method",
    "MonteCarlo",
    "MonteCarloControl",
    "NStepSarsa",
    "NStepTD",
    "Prediction",
    "QLambda",
    "QLearning",
    "RandomWalk",
    "ReadingError",
    "Record",
    "Replay",
    "Report",
    "Sarsa",
    "SarsaLambda",
    "Scene",
    "SemiGradientTD",
    "TDLambda",
    "TooLargeError",
    "Training",
    "TypicalRuns",
    "Worked",
    "YourMethod",
    "agent_kinds",
    "check",
    "compare",
    "compare_agents",
    "contest",
    "contest_map",
    "control",
    "credit_moments",
    "crossing_paths",
    "episode_ratios",
    "epsilon_greedy",
    "exact_moments",
    "forward_backward",
    "jumping_walk",
    "lambda_mix",
    "learn",
    "limit_values",
    "maximisation_bias",
    "one_state_loop",
    "parse_episodes",
    "partly_learned",
    "predict",
    "record",
    "replay",
    "return_variance",
    "sample_episodes",
    "sample_targets",
    "sampled_scene",
    "supervised",
    "sweep",
    "sweep_agents",
    "sweep_alphas",
    "target_moments",
    "targets",
    "transitions",
    "typed_scene",
    "visit_returns",
    "watch",
    "watch_typical",
    "work_through",
]
