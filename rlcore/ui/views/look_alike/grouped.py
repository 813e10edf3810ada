"""A walk whose states share a value in groups: the simplest function approximation."""

import rlcore as rl
from rlcore.charts.look_alike import staircase
from rlcore.charts.palette import hues_of
from rlcore.tables.learning import final_errors
from rlcore.tables.look_alike import limits, staircases, truth_by_state
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.text import named
from rlcore.ui.views.look_alike.race import LIMIT, WEIGHTED, comparison_of, error_picture
from rlcore.ui.views.look_alike.settings import Alike
from rlcore.ui.views.verdicts import at_the_end
from rlcore.words import fixed

_APPROXIMATION = ("Function approximation", "keeping fewer numbers than there are states. Here, one a group.")


def show(s: Alike) -> Answer:
    walk = Call("walk", rl.jumping_walk, s.states, s.jump)
    chain = Call("chain", rl.Chain.in_groups, walk.as_argument, s.groups)
    methods: list[rl.Method] = [rl.MonteCarlo("every"), rl.TDLambda(s.group_lam, s.group_alpha)]
    comparison = comparison_of(chain, methods, s.group_runs, s.group_episodes, 0.0, s.seed)
    settled = Call("settled", limits, chain.as_argument, methods)
    groups, truth = (
        Call("groups", staircases, chain.as_argument, methods),
        Call("truth", truth_by_state, walk.as_argument),
    )
    chart = Call("limit_chart", staircase, groups.as_argument, truth.as_argument, hues_of(*methods))

    monte_carlo, td = map(named, methods)
    least, td_error = (fixed(error) for error in settled.result["limit"])
    if s.groups == s.states:
        cause = f"With a value for each state nothing is mixed up, so {monte_carlo} and {td} both settle on the truth."
    elif least == td_error:
        cause = (
            f"States in a group share one value, so the best fit is a staircase, with an RMS error of {least}. "
            f"{monte_carlo} settles on it, and at these settings so does {td}."
        )
    else:
        cause = (
            f"States in a group share one value. {monte_carlo} settles on the best staircase, with an RMS error of "
            f"{least}. {td} leans on the next group's value, which is wrong at its edge, so it settles further "
            f"off: {td_error}."
        )
    return Answer(
        cause,
        [
            [
                Picture(chart, "Where each method settles, beside the true values"),
                error_picture(comparison, settled, (0.08, 0.5)),
            ]
        ],
        finding=at_the_end(
            comparison.result.summaries, when=f"After {s.group_episodes:,} episodes", measure="weighted RMS error"
        ),
        terms=dict([_APPROXIMATION, WEIGHTED]),
        onward=Onward("What if episodes are cut short?", "endless?endless_tab=Cut+short"),
        methods=methods,
        equations=[LIMIT],
        numbers=[settled, Call("final", final_errors, comparison.as_argument)],
    )
