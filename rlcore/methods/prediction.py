"""The prediction methods, gathered from their files."""

from typing import TypeAlias

from rlcore.methods.batch import BatchMonteCarlo, BatchTD
from rlcore.methods.importance_sampling import ImportanceSampling
from rlcore.methods.lambda_return import LambdaReturn
from rlcore.methods.method import Method, checked_method
from rlcore.methods.monte_carlo import MonteCarlo
from rlcore.methods.n_step_td import NStepTD
from rlcore.methods.rule import VISITS, step_size
from rlcore.methods.td_lambda import TRACES, TDLambda

# Those with a step size to choose.
OnlineMethod: TypeAlias = MonteCarlo | NStepTD | TDLambda | LambdaReturn

__all__ = [
    "TRACES",
    "VISITS",
    "BatchMonteCarlo",
    "BatchTD",
    "ImportanceSampling",
    "LambdaReturn",
    "Method",
    "MonteCarlo",
    "NStepTD",
    "OnlineMethod",
    "TDLambda",
    "checked_method",
    "step_size",
]
