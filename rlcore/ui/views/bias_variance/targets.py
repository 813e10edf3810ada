"""One update's target for each look-ahead, and the estimates that such updates lead to."""

import numpy as np
import pandas as pd

import rlcore as rl
from rlcore import stats
from rlcore.arrays import Floats
from rlcore.charts.error_parts import parts_bars
from rlcore.charts.look_aheads import look_ahead_hues
from rlcore.charts.palette import MONTE_CARLO, TD
from rlcore.methods.prediction import OnlineMethod
from rlcore.tables.error_parts import target_parts
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.text import coloured
from rlcore.ui.views.bias_variance.settings import ERROR_PARTS, FULL, LOOK_AHEADS, Bias
from rlcore.ui.views.piles import piles_of_estimates, piles_of_targets
from rlcore.words import count, fixed

_ROUNDING = 1e-9


def show(s: Bias) -> Answer:
    walk, family = s.walk(), LOOK_AHEADS[s.by]
    state, chosen, method = walk.state_names.index(s.source), list(family).index(s.ahead), family[s.ahead]
    names = ["the full return" if label == FULL else f"{s.by} = {label}" for label in family]
    values = Call("values", rl.partly_learned, walk, s.guess, s.learned / 100)
    exact = Call("exact", rl.targets, walk, list(family.values()), state, values.as_argument)
    parts = Call("parts", target_parts, exact.as_argument, list(family), s.ahead)
    hues = look_ahead_hues(s.by, family)
    across = f"{s.by}, from TD(0) on the left to Monte Carlo on the right"
    title, note = "One target's error", "Not the error after learning: the guesses stay fixed."
    chart = Call("parts_chart", parts_bars, parts.as_argument, hues, across, title, note)
    piles = piles_of_targets(walk, [method], state, s.guess, [s.learned / 100], s.runs, s.seed)
    own = parts.result.iloc[chosen]
    return Answer(
        f"From {coloured('TD(0)', TD)} to {coloured('Monte Carlo', MONTE_CARLO)}, a target leans less on guesses "
        "(bias) and more on random steps (variance). This is one target's error. Learning averages many "
        f"targets, which cuts the variance, so a larger {s.by} can learn better than it looks here.",
        [
            [
                Picture(chart, f"The target's bias squared and variance against {s.by}"),
                piles.picture(None, "The outlined bar's targets", note=f"{s.runs:,} walks"),
            ]
        ],
        finding=f"With {names[chosen]}, the target's exact bias is {fixed(own['bias'])} and its variance "
        f"{fixed(own['variance'])}.{_crossing(s.by, names, parts.result)}{_even_trade(parts.result)}",
        onward=Onward("Why does a middle n win?", "sweep?sweep_tab=Best+step+size"),
        methods=[method],
        equations=[ERROR_PARTS],
        numbers=[parts],
    )


def _learned(s: Bias, method: OnlineMethod, values: Call[Floats]) -> Answer:
    walk, learner = s.walk(), method.with_step_size(s.td_alpha)
    comparison = Call("comparison", rl.compare, walk, [learner], s.runs, s.episodes, values.as_argument, seed=s.seed)
    piles = piles_of_estimates(comparison, walk.state_names.index(s.source), walk.value_range(s.guess))
    title = f"The estimate of {s.source} after {count(s.episodes, 'episode')}"
    return Answer(
        f"An estimate moves a share α of the way to each target: at α = {s.td_alpha:g} its variance is "
        f"{fixed(piles.moments.result['variance'].iloc[0], 4)}.",
        [[piles.picture(None, title, note="Simulated", height=280)]],
        numbers=[piles.moments],
    )


def _even_trade(parts: pd.DataFrame) -> str:
    is_even = np.ptp(parts["mean_squared_error"]) < _ROUNDING < np.ptp(parts["variance"])
    return " Here looking further only trades one for the other: their sum stays the same." if is_even else ""


def _crossing(symbol: str, names: list[str], parts: pd.DataFrame) -> str:
    if parts["bias"].abs().max() < _ROUNDING:
        return f" No {symbol} gives a biased target."
    bias_leads = (parts["bias_squared"] > parts["variance"]).to_numpy()
    if (index := stats.last_change(bias_leads)) and not bias_leads[-1]:
        return f" Variance overtakes bias² between {names[index - 1]} and {names[index]}."
    return ""
