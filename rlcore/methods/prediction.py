"""The prediction methods that have a step size to choose."""

from typing import TypeAlias

from rlcore.methods.lambda_return import LambdaReturn
from rlcore.methods.monte_carlo import MonteCarlo
from rlcore.methods.n_step_td import NStepTD
from rlcore.methods.td_lambda import TDLambda

OnlineMethod: TypeAlias = MonteCarlo | NStepTD | TDLambda | LambdaReturn
