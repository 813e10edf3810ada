"""What each method aims at, and where its estimate of one state lands, over many runs."""

import numpy as np
import pandas as pd

import rlcore as rl
from rlcore import stats
from rlcore.arrays import Floats
from rlcore.charts.error_parts import parts_bars
from rlcore.charts.palette import hues_of
from rlcore.methods.prediction import OnlineMethod
from rlcore.tables.error_parts import final_parts
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.text import named
from rlcore.ui.views.bias_variance.settings import ERROR_PARTS, Bias
from rlcore.ui.views.piles import piles_of_estimates, piles_of_targets
from rlcore.ui.views.verdicts import lowest
from rlcore.ui.walk_settings import AVERAGE
from rlcore.words import count, fixed, short

_VISIBLE_BIAS = 0.0005
_NOTES = "Walk at random to an end. The right one pays 1.", "Take one step, then guess."
_TARGETS_HEIGHT, _ESTIMATES_HEIGHT = 240, 195


def show(s: Bias) -> Answer:
    walk, (monte_carlo, td), comparison = s.walk(), s.methods(), s.comparison(s.episodes)
    state, names = walk.state_names.index(s.state), [named(monte_carlo), named(td)]
    # Exact figures where there are any: by chance alone, one sample in twenty shows a bias that is not there.
    known = [call.as_argument for call in s.exact(s.episodes) if call]
    exact = known if len(known) == len(names) else []
    aiming: list[OnlineMethod] = [rl.MonteCarlo(s.visits), rl.NStepTD(1)]  # a target does not depend on α
    targets = piles_of_targets(walk, aiming, state, s.initial, [float(s.from_truth)], s.runs, s.seed)
    estimates = piles_of_estimates(comparison, state, walk.value_range(s.initial), exact, above=targets)
    aims = [
        targets.picture(method, f"{method.name}'s first targets", note=note, height=_TARGETS_HEIGHT)
        for method, note in zip(aiming, _NOTES, strict=True)
    ]
    landings = [estimates.picture(m, f"{m.name}'s estimates, after learning", height=_ESTIMATES_HEIGHT) for m in aiming]

    errors, variances, squares = _scores(estimates.moments.result) if exact else _samples(comparison.result, state)
    lingering = _lingering(s, targets.moments.result, estimates.moments.result)
    return Answer(
        f"**Top: targets.** {names[0]}'s is the whole return, which hangs on every random step: right on average, but "
        f"noisy. {names[1]}'s is one reward plus a guess: steadier, but biased while the guess is wrong. "
        f"**Bottom: the estimates** learned from them.{lingering}",
        [aims, landings],
        finding=f"For the estimate of {s.state} after {count(s.episodes, 'episode')} "
        f"({'exact' if exact else 'simulated'}), {_biases(names, errors)}. "
        f"As for noise, {lowest(names, variances, 'variance', 4)}. "
        f"In all, {lowest(names, squares, 'mean squared error', 4)}. {_step_sizes(s)}",
        onward=Onward("What lies between the two targets?", "bias_variance?bias_tab=Targets"),
        methods=[monte_carlo, td],
        equations=[ERROR_PARTS],
        numbers=[estimates.moments],
    )


def _lingering(s: Bias, targets: pd.DataFrame, estimates: pd.DataFrame) -> str:
    """Why TD's estimate is further off than its targets, if it lies between them and where it began."""
    target, estimate = targets.iloc[-1], estimates.iloc[-1]
    between = (estimate["mean"] - target["mean"]) * (s.initial - estimate["mean"]) > 0
    if s.from_truth or not between or abs(estimate["bias"]) < abs(target["bias"]) + _VISIBLE_BIAS:
        return ""
    return f" TD's is further off than its targets: it began at {short(s.initial)}, and moves only part of the way."


def _scores(exact: pd.DataFrame) -> Floats:
    """Bias, variance and mean squared error, each as one row."""
    return exact[["bias", "variance", "mean_squared_error"]].to_numpy().T[:, None]


def _samples(comparison: rl.Comparison, state: int) -> Floats:
    """What each run adds to them."""
    estimates = np.stack([summary.final[:, state] for summary in comparison.summaries], axis=1)
    errors = estimates - comparison.summaries[0].moments.truth[state]
    return np.array([errors, (errors - errors.mean(axis=0)) ** 2, errors**2])


def _biases(names: list[str], errors: Floats) -> str:
    bias = errors.mean(axis=0)
    biased = (np.abs(bias) >= _VISIBLE_BIAS) & (len(errors) == 1 or stats.clear_sign(errors) != 0)
    if not biased.any():
        return "neither method shows a clear bias"
    if not biased.all():
        which = int(biased.argmax())
        return f"{names[which]} is biased by {fixed(bias[which])} and {names[1 - which]} shows no clear bias"
    return f"both are biased, and in size {lowest(names, errors * np.sign(bias), 'bias')}"


def _step_sizes(s: Bias) -> str:
    if s.mc_alpha == s.td_alpha and s.visits == "every":
        return "The step sizes are equal, so any difference comes from the targets alone."
    if s.mc_alpha == s.td_alpha:
        return "The step sizes are equal, though first-visit Monte Carlo skips revisits and so makes fewer updates."
    keeps_guess = s.mc_alpha == AVERAGE and s.td_alpha < 1 and not s.from_truth
    why = ": a constant α keeps part of the first guess, and 1/N drops it at the first visit" if keeps_guess else ""
    return f"The step sizes differ as well as the targets{why}."


def _sum(s: Bias, estimates: Call[pd.DataFrame]) -> Answer:
    parts, title = Call("parts", final_parts, estimates.as_argument), f"The estimate of {s.state}"
    chart = Call("parts_chart", parts_bars, parts.as_argument, hues_of(*s.methods()), "Method", title, height=280)
    picture = Picture(chart, "Each method's mean squared error, split into bias squared and variance")
    return Answer(
        "Mean squared error is bias² plus variance, so a little bias can be worth a lot less noise.", [[picture]]
    )
