from rlcore.engine.jobs import TooLargeError, supervised
from rlcore.experiments.contests import Contest, ContestMap, contest, contest_map
from rlcore.experiments.lambda_views import forward_backward, lambda_mix
from rlcore.experiments.learning import Record, learn, record
from rlcore.experiments.predict import Comparison, Prediction, compare, predict
from rlcore.experiments.sampling import episode_ratios, sample_episodes
from rlcore.experiments.scenes import Replay, Scene, replay, sampled_scene, typed_scene
from rlcore.experiments.sweeps import AlphaSweep, sweep, sweep_alphas
from rlcore.experiments.targets import partly_learned, sample_targets, target_moments, targets
from rlcore.experiments.worked import Worked, transitions, visit_returns, work_through
from rlcore.methods.prediction import (
    BatchMonteCarlo,
    BatchTD,
    ImportanceSampling,
    LambdaReturn,
    Method,
    MonteCarlo,
    NStepTD,
    TDLambda,
)

__all__ = [
    "AlphaSweep",
    "BatchMonteCarlo",
    "BatchTD",
    "Comparison",
    "Contest",
    "ContestMap",
    "ImportanceSampling",
    "LambdaReturn",
    "Method",
    "MonteCarlo",
    "NStepTD",
    "Prediction",
    "Record",
    "Replay",
    "Scene",
    "TDLambda",
    "TooLargeError",
    "Worked",
    "compare",
    "contest",
    "contest_map",
    "episode_ratios",
    "forward_backward",
    "lambda_mix",
    "learn",
    "partly_learned",
    "predict",
    "record",
    "replay",
    "sample_episodes",
    "sample_targets",
    "sampled_scene",
    "supervised",
    "sweep",
    "sweep_alphas",
    "target_moments",
    "targets",
    "transitions",
    "typed_scene",
    "visit_returns",
    "work_through",
]
