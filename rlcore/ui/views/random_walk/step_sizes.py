"""Both methods at several step sizes at once."""

from collections.abc import Sequence

import rlcore as rl
from rlcore.charts.learning import error_by_step_size
from rlcore.charts.palette import hues_of
from rlcore.experiments.predict import Summary
from rlcore.tables.learning import final_errors, step_label, step_size_table
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.text import BadInputError, named
from rlcore.ui.views.random_walk import Walk as Race
from rlcore.ui.views.verdicts import at_the_end, divergences
from rlcore.ui.walk_settings import alpha_of, error_span
from rlcore.words import count


def show(s: Race) -> Answer:
    if not (s.mc_alphas and s.td_alphas):
        raise BadInputError("Choose at least one step size for each method.")
    walk, mc_alphas = s.walk(), sorted(map(alpha_of, s.mc_alphas), key=lambda alpha: alpha or 0)
    methods: list[rl.Method] = [rl.MonteCarlo(s.visits, alpha) for alpha in mc_alphas]
    methods += [s.method_named(s.td, alpha) for alpha in sorted(s.td_alphas)]
    comparison = Call("comparison", rl.compare, walk, methods, s.runs, s.episodes, initial=s.initial, seed=s.seed)
    table, top = Call("errors", step_size_table, comparison.as_argument), error_span(walk, s.initial)[1] / 2
    note = f"Mean of {s.runs} runs. A thicker line is a larger α."
    chart = Call("error_chart", error_by_step_size, table.as_argument, hues_of(*methods), top, note)

    summaries = comparison.result.summaries
    families = summaries[: len(mc_alphas)], summaries[len(mc_alphas) :]
    best = [min(family, key=lambda summary: summary.rmse[:, -1].mean()) for family in families]
    others = [summary for summary in summaries if summary not in best]
    when = f"After {count(s.episodes, 'episode')}, with each at the best of its step sizes"
    return Answer(
        "A larger step size leaves the first guess sooner, but then keeps chasing the latest episodes. "
        "The more that a method's targets scatter, the smaller the steps that it can afford.",
        [[Picture(chart, "Each method's error by episode, at each step size")]],
        finding=at_the_end(best, _names(best), when) + divergences(_names(others), others),
        onward=Onward(
            "Why does TD's error dip and then rise?",
            "bias_variance?bias_tab=By+episode&bias_which=All&bias_td_alpha=0.15",
        ),
        methods=methods,
        numbers=[Call("final", final_errors, comparison.as_argument)],
    )


def _names(summaries: Sequence[Summary]) -> list[str]:
    return [f"{named(summary.method)} at {step_label(summary.method)}" for summary in summaries]
