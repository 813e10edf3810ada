"""First-visit beside every-visit averaging, at the start state, which every episode visits."""

from typing import NamedTuple

import rlcore as rl
from rlcore.charts import visits as charts
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.text import coloured
from rlcore.ui.views.bias_variance import Bias

_EPISODES = 20
_CLEAR_ERRORS = 3  # standard errors
_VISIBLE_BIAS = 0.005
_FIRST, _EVERY = (coloured(name, hue) for name, hue in charts.HUES.items())


class Verdict(NamedTuple):
    bias: float  # every-visit's after one episode, or 0 if the runs show none


def show(s: Bias) -> Answer:
    walk, methods = s.walk(gamma=s.visit_gamma, reward_noise=0.0), [rl.MonteCarlo("first"), rl.MonteCarlo("every")]
    comparison = Call("comparison", rl.compare, walk, methods, s.runs, _EPISODES, seed=s.seed)
    biases = Call("biases", charts.biases_table, comparison.as_argument, walk.start)

    bias, stderr = biases.result.query(f"method == '{charts.EVERY}'")[["bias", "stderr"]].iloc[0]
    can_differ = 0 < walk.gamma < 1  # or else all of an episode's returns are the same, whatever their number
    is_biased = can_differ and bias > max(_CLEAR_ERRORS * stderr, _VISIBLE_BIAS)
    verdict = Verdict(float(bias) * is_biased)

    title = "Low returns can get too little weight" if can_differ else "Equal returns, so weights do not matter"
    weights = Call("weights", charts.weights_table, walk, title)
    weights_chart = Call("weights_chart", charts.weights_chart, weights.as_argument, walk.state_names[walk.start])
    title = "Every-visit starts too high" if verdict.bias else "No clear bias"
    return Answer(
        _sentence(verdict, walk.gamma),
        [
            [
                Picture(weights_chart, "The weight of each return of a short and a long episode, alone and pooled"),
                Picture(Call("bias_chart", charts.biases_chart, biases.as_argument, title), "Each average's bias"),
            ]
        ],
        verdict=verdict,
        finding=f"{_FIRST} takes one return per episode, so it has no bias.",
        onward=Onward("What does looking further ahead trade?", "bias_variance?bias_tab=targets"),
        methods=methods,
        numbers=[weights, biases],
    )


def _sentence(verdict: Verdict, gamma: float) -> str:
    if gamma in (0, 1):
        return f"Not here. At γ = {gamma:g}, an episode's returns do not depend on how often it comes back."
    if verdict.bias:
        return (
            f"Yes, at first. Long episodes have more returns, and lower ones. From a single episode, {_EVERY} counts "
            "a long one no more than a short one, so it is too high. With many episodes, each return counts once."
        )
    return "It does when an episode's returns depend on its number of visits. Here the bias is too slight to see."
