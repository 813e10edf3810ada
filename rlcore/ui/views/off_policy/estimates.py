"""Uncorrected, ordinary and weighted Monte Carlo beside TD."""

import rlcore as rl
from rlcore.charts.learning import error_curves
from rlcore.charts.off_policy import estimate_dots
from rlcore.charts.palette import hues_of
from rlcore.methods.uncorrected import Uncorrected
from rlcore.tables.learning import error_table, final_errors
from rlcore.tables.off_policy import exact_answers, start_estimates
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.views.off_policy.sampling import TD_EQUATION, TERMS, amount, briefly
from rlcore.ui.views.off_policy.settings import OffPolicy
from rlcore.ui.views.verdicts import at_the_end
from rlcore.words import count, fixed


def show(s: OffPolicy) -> Answer:
    chain, methods = s.chain().as_argument, [Uncorrected(), *s.corrected()]
    comparison = Call("comparison", rl.compare, chain, methods, s.runs, s.episodes, s.initial, s.seed)
    exact, hues = Call("exact", exact_answers, s.world().as_argument, *s.policies()), hues_of(*methods)
    dots, errors = (
        Call("estimates", start_estimates, comparison.as_argument, chain),
        Call("errors", error_table, comparison.as_argument),
    )
    title = f"The start's value after {count(s.episodes, 'episode')}"
    dots_chart = Call("estimate_chart", estimate_dots, dots.as_argument, hues, (0, 1.5), title)
    error_chart = Call("error_chart", error_curves, errors.as_argument, hues, (0.05, 0.5), height=380)

    answers, (uncorrected, ordinary, weighted, td) = exact.result.iloc[0], map(briefly, methods)
    if s.policy == s.behaviour:
        cause = (
            f"The policies are the same, so every ratio is 1. {uncorrected}, {ordinary} and {weighted} are all plain "
            f"Monte Carlo, and {td} is plain TD."
        )
    else:
        cause = (
            f"{uncorrected} Monte Carlo learns the behaviour's value, {fixed(answers['behaviours_value'], 2)}, not the "
            f"policy's {fixed(answers['value'], 2)}. {ordinary} sampling scales each return by ρ: right on average, "
            f"but scattered. {weighted} divides by the total ρ: steadier, but biased at first. {td} takes one ratio, "
            "but leans on its guesses."
        )
    return Answer(
        cause,
        [[Picture(dots_chart, "Each run's estimate of the start state"), Picture(error_chart, "Each method's error")]],
        finding=f"{at_the_end(comparison.result.summaries)} From the start, the exact variance of one ρ × return is "
        f"{amount(answers['variance'])}.",
        terms=dict(TERMS),
        onward=Onward("When is that variance infinite?", "off_policy?off_tab=Variance"),
        methods=methods,
        equations=[TD_EQUATION],
        numbers=[exact, Call("final", final_errors, comparison.as_argument)],
    )
