"""A walk whose states share a value in groups: the simplest function approximation."""

from typing import NamedTuple

import rlcore as rl
from rlcore.charts.look_alike import edge_table, limits_table, stairs_chart, stairs_table, truth_table
from rlcore.charts.palette import MONTE_CARLO, TD
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.tab import Preset, Tab
from rlcore.ui.text import NAMED_MONTE_CARLO, NAMED_TD
from rlcore.ui.views.look_alike import LIMIT, Alike, comparison_of
from rlcore.words import count, fixed, percent

_NEAR = 0.05


class Verdict(NamedTuple):
    best_error: float  # of Monte Carlo's exact limit
    td_error: float  # of TD's
    td_has_arrived: bool  # its learners are near that limit, on average
    td_diverged: float  # the share of its runs
    leans_too_low: bool = False  # its limit is worse, and undervalues the state that its top group leans on


def show(s: Alike) -> Answer:
    walk = Call("walk", rl.jumping_walk, s.states, s.jump)
    chain = Call("chain", rl.Chain.in_groups, walk.as_argument, s.groups)
    methods: list[rl.Method] = [rl.MonteCarlo("every"), rl.TDLambda(s.group_lam, s.group_alpha)]
    comparison = comparison_of(chain, methods, s.group_runs, s.group_episodes, 0.0, s.seed)
    limits = Call("limits", limits_table, chain.as_argument, comparison.as_argument)
    best, td = limits.result.to_dict("records")
    verdict = Verdict(best["error_of_limit"], td["error_of_limit"], td["still_to_go"] < _NEAR, td["diverged"])

    below = Call("below", edge_table, chain.as_argument, methods[1], True).result
    is_worse = fixed(verdict.best_error) != fixed(verdict.td_error)
    verdict = verdict._replace(leans_too_low=is_worse and bool((below["limit"] < below["truth"]).any()))

    truth, pictures = Call("truth", truth_table, walk.as_argument), []
    sides = ("monte_carlo", "Monte Carlo", MONTE_CARLO, verdict.best_error), ("td", "TD", TD, verdict.td_error)
    for index, (variable, name, hue, error) in enumerate(sides):
        title = f"{name} heads for an error of {fixed(error)}"
        edge = Call(
            f"{variable}_edge", edge_table, chain.as_argument, methods[index], index == 1 and verdict.leans_too_low
        )
        stairs = Call(f"{variable}_stairs", stairs_table, chain.as_argument, comparison.as_argument, index, title)
        chart = Call(
            f"{variable}_chart", stairs_chart, stairs.as_argument, truth.as_argument, edge.as_argument, hue, index == 0
        )
        pictures.append(Picture(chart, f"Where {name}'s value for each group settles, beside the true values"))
    return Answer(
        _where_they_head(s, verdict),
        [pictures],
        verdict=verdict,
        finding=_how_far_td_got(s, verdict) + " In an error, each state counts as often as it is visited.",
        onward=Onward("Why can TD blow up when Monte Carlo cannot?", "look_alike?alike_tab=triad"),
        methods=methods,
        equations=[LIMIT],
        numbers=[limits],
    )


def _where_they_head(s: Alike, verdict: Verdict) -> str:
    if s.groups == s.states:
        return f"Here each state has a value of its own, so both {NAMED_MONTE_CARLO} and {NAMED_TD} head for the truth."
    stairs = f"Then the values form a staircase, and {NAMED_MONTE_CARLO} heads for the one closest to the truth."
    if fixed(verdict.best_error) == fixed(verdict.td_error):
        return f"{stairs} Here {NAMED_TD} heads just as close."
    if not verdict.leans_too_low:
        return f"{stairs} {NAMED_TD} leans on values that cannot be right, and heads further off."
    return f"{stairs} At a group's edge {NAMED_TD} leans on the whole next group's value, so it ends further off."


def _how_far_td_got(s: Alike, verdict: Verdict) -> str:
    if verdict.td_diverged:
        return f"TD's step is too large to get there, and {percent(verdict.td_diverged)} of its runs diverge."
    how = "have got there" if verdict.td_has_arrived else "have not got there"
    return f"After {count(s.group_episodes, 'episode')}, TD's learners {how}."


GROUPS = Tab(
    "groups",
    "Grouped states",
    "What if states must share a value?",
    show,
    [Alike.groups, Alike.group_lam, Alike.states],
    [Alike.group_episodes, Alike.jump, Alike.group_alpha, Alike.group_runs, Alike.seed],
    topics="function approximation state aggregation",
    presets=[
        Preset(
            "What if every state has its own value?",
            "Then both reach the truth. "
            f"{NAMED_TD} goes wrong only when the estimate that it leans on cannot be right.",
            Alike.groups.at(15),
            Alike.group_alpha.at(0.05),
            claim=lambda verdict: verdict.td_error < 1e-9 and verdict.td_has_arrived,
        )
    ],
    book=[
        Preset(
            "Examples 9.1 and 9.2",
            f"On 1,000 states in ten groups, {NAMED_MONTE_CARLO} settles on the closest staircase, as in Example 9.1. "
            f"{NAMED_TD} settles on a flatter one, as in Example 9.2.",
            Alike.states.at(1000),
            Alike.groups.at(10),
            Alike.group_episodes.at(2000),
            claim=lambda verdict: verdict.td_error > 2 * verdict.best_error and verdict.td_has_arrived,
        )
    ],
)
