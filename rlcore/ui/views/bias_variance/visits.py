"""First-visit beside every-visit averaging, at the start state, which every episode visits."""

from typing import NamedTuple

import rlcore as rl
from rlcore import stats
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
    returns_fall: bool  # in episodes with more visits
    bias: float  # every-visit's after one episode, or 0 if the runs show none


def show(s: Bias) -> Answer:
    walk, methods = s.walk(gamma=s.visit_gamma, reward_noise=0.0), [rl.MonteCarlo("first"), rl.MonteCarlo("every")]
    state, truth = walk.state_names[walk.start], float(walk.true_values()[walk.start])
    visits = Call("visits", charts.visits_table, walk, s.seed)
    comparison = Call("comparison", rl.compare, walk, methods, s.runs, _EPISODES, seed=s.seed)
    biases = Call("biases", charts.biases_table, comparison.as_argument, walk.start)

    together = (visits.result - visits.result.mean()).prod(axis=1).to_numpy()
    bias, stderr = biases.result.query(f"method == '{charts.EVERY}'")[["bias", "stderr"]].iloc[0]
    can_differ = 0 < walk.gamma < 1  # or else all of an episode's returns are the same, whatever their number
    is_biased = can_differ and bias > max(_CLEAR_ERRORS * stderr, _VISIBLE_BIAS)
    verdict = Verdict(bool(can_differ and stats.clear_sign(together) < 0), float(bias) * is_biased)

    title = "More visits, lower returns" if verdict.returns_fall else "No clear link to the number of visits"
    dots = Call("dots", charts.dots_table, visits.as_argument)
    trend = Call("trend", charts.trend_table, visits.as_argument, truth, title)
    returns_chart = Call("returns_chart", charts.returns_chart, dots.as_argument, trend.as_argument, state)
    title = "Every-visit starts too high" if verdict.bias else "No clear bias"
    return Answer(
        _sentence(verdict, walk.gamma),
        [
            [
                Picture(returns_chart, "Each episode's average return, against its number of visits"),
                Picture(Call("bias_chart", charts.biases_chart, biases.as_argument, title), "Each average's bias"),
            ]
        ],
        verdict=verdict,
        finding=f"{_FIRST} takes exactly one return from each episode, so it has no bias here.",
        onward=Onward("What does looking further ahead trade?", "bias_variance?bias_tab=targets"),
        methods=methods,
        numbers=[trend, biases],
    )


def _sentence(verdict: Verdict, gamma: float) -> str:
    if gamma in (0, 1):
        return f"Not here. At γ = {gamma:g}, an episode's returns do not depend on how often it comes back."
    if verdict.bias:
        return (
            "Yes, at first. With discounting, an episode that comes back often has lower returns. "
            f"{_EVERY} divides by the number of visits, so those many low returns count for too little "
            "until episodes are pooled."
        )
    return "It does when an episode's returns depend on its number of visits. Here the bias is too slight to see."
