"""Two paths cross at two states that look like one."""

import rlcore as rl
from rlcore.charts.look_alike import estimate_by_episode
from rlcore.charts.palette import hues_of
from rlcore.tables.crossing import apart_arrows, apart_states, settled_values
from rlcore.tables.learning import final_errors
from rlcore.tables.look_alike import first_state_by_episode, limits
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.text import named
from rlcore.ui.views.graphs import graph_picture
from rlcore.ui.views.look_alike.race import LIMIT, WEIGHTED, comparison_of, error_picture
from rlcore.ui.views.look_alike.settings import Alike
from rlcore.ui.views.verdicts import at_the_end
from rlcore.words import fixed


def show(s: Alike) -> Answer:
    chain = Call("chain", rl.crossing_paths, s.dependence, s.share)
    methods: list[rl.Method] = [rl.BatchMonteCarlo(), rl.BatchTD(), rl.TDLambda(s.lam, s.td_alpha)]
    comparison = comparison_of(chain, methods, s.runs, s.episodes, s.initial, s.seed)
    settled = Call("settled", limits, chain.as_argument, methods)

    values = Call("values", settled_values, [s.dependence], [s.share])
    states, arrows = (
        Call("states", apart_states, values.as_argument, "true"),
        Call("arrows", apart_arrows, values.as_argument),
    )
    world = graph_picture(
        "paths", states, arrows, "The two Xs look the same", 0.7, note="Numbers: true values, and chances."
    )
    estimates = Call("estimates", first_state_by_episode, comparison.as_argument)
    chart = Call("estimate_chart", estimate_by_episode, estimates.as_argument, hues_of(*methods), "The estimate of A")

    monte_carlo, td, blend = map(named, methods)
    _, td_limit, blend_limit = (fixed(value, 2) for value in settled.result["first_state"])
    truth = fixed(settled.result["its_truth"].iloc[0], 2)
    if s.dependence == 0:
        cause = (
            f"What follows X does not depend on the way there: the Markov property holds. So {td} is right to judge A "
            f"by every walk through X, while {monte_carlo} has only the walks from A."
        )
    else:
        cause = (
            f"When the Markov property fails. {td} judges A by X, whose one value mixes both paths, so it settles at "
            f"{td_limit}, not the true {truth}. {monte_carlo} leans on no estimate, and is right. {blend} leans "
            f"less as λ rises, and settles at {blend_limit}."
        )

    def errors() -> Answer:
        cause = (
            "No method can be right about both Xs, so each error has a floor. TD's wrong value for A adds to its floor."
        )
        return Answer(cause if s.dependence else "", [[error_picture(comparison, settled, (0.02, 0.5))]])

    return Answer(
        cause,
        [[world, Picture(chart, "Each method's estimate of A, beside its true value")]],
        finding=at_the_end(
            comparison.result.summaries, when=f"After {s.episodes:,} episodes", measure="weighted RMS error"
        ),
        terms=dict([WEIGHTED]),
        onward=Onward("What if states share a value by design?", "look_alike?alike_tab=Grouped+states"),
        methods=methods,
        equations=[LIMIT],
        numbers=[settled, Call("final", final_errors, comparison.as_argument)],
    )
