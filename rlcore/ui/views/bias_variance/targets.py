"""One target at each look-ahead, from TD's to Monte Carlo's."""

from typing import NamedTuple

import rlcore as rl
from rlcore.charts.bias_variance import estimate_table, simulated_moments, trade_chart, trade_table
from rlcore.charts.piles import VISIBLE_BIAS
from rlcore.experiments.targets import Targets
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.tab import Preset, Tab
from rlcore.ui.views.bias_variance import ERROR_PARTS, FULL, LOOK_AHEADS, WALK, Bias

_VISIBLE_VARIANCE = 0.001


class Verdict(NamedTuple):
    """From TD's target to Monte Carlo's."""

    bias_falls: bool
    variance_rises: bool
    best: str  # the look-ahead whose target has the least squared error


def show(s: Bias) -> Answer:
    walk, family = s.walk(), LOOK_AHEADS[s.by]
    state, method = walk.state_names.index(s.source), family[s.ahead]
    values = Call("values", rl.partly_learned, walk, s.guess, s.learned / 100).as_argument
    exact = Call("exact", rl.targets, walk, list(family.values()), state, values)
    moments = exact.result.moments
    verdict = Verdict(
        bool(abs(moments.bias).max() >= VISIBLE_BIAS),
        bool(moments.variance[-1] > moments.variance[0] + _VISIBLE_VARIANCE),
        list(family)[moments.mse.round(9).argmin()],
    )
    opening, title = _IN_WORDS[verdict.bias_falls, verdict.variance_rises]
    trade = Call("trade", trade_table, exact.as_argument, list(family), s.ahead, title)
    chart = Call("trade_chart", trade_chart, trade.as_argument, s.by, list(family))
    falling = s.falling_walks(method, name="The whole walk" if s.ahead == FULL else f"{s.by} = {s.ahead}")

    learner = method.with_step_size(s.td_alpha)
    runs = Call("comparison", rl.compare, walk, [learner], s.runs, s.episodes, values, seed=s.seed)
    learned = Call("learned", simulated_moments, runs.as_argument, 0)
    estimate = Call("estimate", estimate_table, [learned.as_argument], [learner.name], state)
    one, many = falling.piles[0].variance, estimate.result["variance"].item()
    averaged = "A learner averages many such targets, so its estimate is steadier than these dots."
    return Answer(
        f"{opening} The further a target follows the walk, the less it leans on guesses, "
        "and the more it takes in the luck of the steps.",
        [[*falling.pictures, Picture(chart, f"The target's squared bias and its variance at each {s.by}")]],
        verdict=verdict,
        scrubber=falling.scrubber,
        finding=averaged if one > max(2 * many, 5 * _VISIBLE_VARIANCE) else "",
        onward=Onward("How far ahead should a learner look?", "sweep?sweep_tab=ahead"),
        methods=[method],
        equations=[ERROR_PARTS],
        numbers=[Call("targets", Targets.to_frame, exact.as_argument), estimate],
    )


_IN_WORDS = {
    (True, True): ("It trades bias for variance.", "Bias falls as variance rises"),
    (True, False): ("Here it removes bias at no cost.", "Bias falls, at no cost"),
    (False, True): ("Here there is no bias to remove, so it only adds variance.", "Only variance rises"),
    (False, False): ("Here it changes next to nothing.", "Next to nothing changes"),
}

TAB = Tab(
    "targets",
    "Looking further ahead",
    "What does looking further ahead trade?",
    show,
    [Bias.by, Bias.ahead, Bias.learned],
    [Bias.source, Bias.guess, Bias.episodes, Bias.td_alpha, *WALK],
    presets=[
        Preset(
            "What if the guesses are right?",
            "Then there is no bias to remove, and each further step only adds variance. One step is best.",
            Bias.learned.at(100),
            claim=lambda verdict: not verdict.bias_falls and verdict.variance_rises and verdict.best == "1",
        ),
        Preset(
            "What if they are far off?",
            "Then a short look is badly biased, and it pays to follow the whole walk, despite the variance.",
            Bias.learned.at(0),
            Bias.guess.at(-0.25),
            claim=lambda verdict: verdict.best in ("64", FULL),
        ),
    ],
)
