"""Monte Carlo and temporal-difference learning, side by side. See docs/library.md."""

from rlcore.gridworld.agents import (
    Agent,
    ExpectedSarsa,
    MonteCarloControl,
    NStepSarsa,
    QLambda,
    QLearning,
    Sarsa,
    SarsaLambda,
)
from rlcore.gridworld.grid import Grid
from rlcore.gridworld.planning import epsilon_greedy
from rlcore.gridworld.routes import watch
from rlcore.gridworld.studies import (
    AgentComparison,
    AgentSweep,
    TypicalRuns,
    compare_agents,
    sweep_agents,
    watch_typical,
)
from rlcore.gridworld.training import Training, control
from rlcore.jobs import TooLargeError, supervised
from rlcore.prediction.contests import Contest, ContestMap, contest, contest_map
from rlcore.prediction.episode import Episode
from rlcore.prediction.exact import exact_moments
from rlcore.prediction.experiments import Comparison, Prediction, compare, predict
from rlcore.prediction.lambda_views import forward_backward, lambda_mix
from rlcore.prediction.learning import Record, learn, record
from rlcore.prediction.methods import (
    BatchMonteCarlo,
    BatchTD,
    LambdaReturn,
    Method,
    MonteCarlo,
    NStepTD,
    TDLambda,
)
from rlcore.prediction.parsing import EpisodeLog, parse_episodes
from rlcore.prediction.sampling import sample_episodes
from rlcore.prediction.scenes import Replay, Scene, replay, sampled_scene, typed_scene
from rlcore.prediction.sweeps import AlphaSweep, sweep, sweep_alphas
from rlcore.prediction.targets import partly_learned, sample_targets, target_moments, targets
from rlcore.prediction.walk import RandomWalk
from rlcore.prediction.worked import Worked, transitions, visit_returns, work_through

__all__ = [
    "Agent",
    "AgentComparison",
    "AgentSweep",
    "AlphaSweep",
    "BatchMonteCarlo",
    "BatchTD",
    "Comparison",
    "Contest",
    "ContestMap",
    "Episode",
    "EpisodeLog",
    "ExpectedSarsa",
    "Grid",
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
    "Record",
    "Replay",
    "Sarsa",
    "SarsaLambda",
    "Scene",
    "TDLambda",
    "TooLargeError",
    "Training",
    "TypicalRuns",
    "Worked",
    "compare",
    "compare_agents",
    "contest",
    "contest_map",
    "control",
    "epsilon_greedy",
    "exact_moments",
    "forward_backward",
    "lambda_mix",
    "learn",
    "parse_episodes",
    "partly_learned",
    "predict",
    "record",
    "replay",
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
