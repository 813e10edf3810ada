"""Ordinary importance sampling's exact variance, and where it comes from."""

import math

from rlcore.charts.off_policy import factors_by_length, variance_curve
from rlcore.charts.palette import hues_of
from rlcore.tables.off_policy import FACTORS, exact_answers, marked, variance_by_behaviour, wins_by_length
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.views.off_policy.sampling import TD_EQUATION, TERMS, amount, briefly, runs_picture
from rlcore.ui.views.off_policy.settings import CHANCES, OffPolicy

_EPISODES = 1000
_MEAN_SQUARE = (
    "The variance on this walk, where G is 0 or 1",
    r"\mathrm{Var}(\rho G) = \sum_T \Pr\nolimits_b(\text{pays 1 at step } T)\,\rho_{0:T-1}^2 - v_\pi(S_0)^2",
)


def show(s: OffPolicy) -> Answer:
    world, methods = s.world().as_argument, s.corrected()
    exact = Call("exact", exact_answers, world, *s.policies())
    curve = Call("curve", variance_by_behaviour, world, s.policies()[0], CHANCES)
    variances = Call("variances", marked, curve.as_argument, s.behaviour)
    chart = Call("variance_chart", variance_curve, variances.as_argument, hues_of(*methods[::2]))
    wins = Call("wins", wins_by_length, s.states, s.policy, s.behaviour)
    lengths = Call("length_chart", factors_by_length, wins.as_argument, FACTORS)

    variance, own = exact.result[["variance", "own_variance"]].iloc[0]
    ordinary, weighted, td = map(briefly, methods)

    def single_runs() -> Answer:
        cause = f"A heavy episode makes {ordinary} leap. {weighted} never leaves the range of the returns."
        return Answer(cause, [[runs_picture(s.chain(), methods, _EPISODES, s.initial, s.seed, (0, 2))]])

    return Answer(
        "Long episodes are rare, but their weight ρ can be huge. The variance is infinite if, as episodes lengthen, "
        f"ρ² grows at least as fast as their chance shrinks. Here it does{'' if math.isinf(variance) else ' not'}: the "
        f"variance of {ordinary} sampling is **{amount(variance)}**, against {amount(own)} on-policy.",
        [[Picture(chart, "The exact variance, for each behaviour"), Picture(lengths, "Its terms, by episode length")]],
        finding=f"{_price(variance, own, ordinary)} {td} takes one ratio, so its target's variance is finite.",
        terms=dict(TERMS[:2]),
        onward=Onward("How does this look in the book's examples?", "off_policy?off_tab=Two+examples"),
        methods=methods,
        equations=[TD_EQUATION, _MEAN_SQUARE],
        numbers=[exact],
    )


def _price(variance: float, own: float, ordinary: str) -> str:
    if math.isinf(variance):
        return f"{ordinary} still converges, but its mean squared error is infinite after any number of episodes."
    return (
        f"To match the mean squared error of 100 of the policy's own episodes, {ordinary} needs about "
        f"{amount(math.ceil(round(100 * variance / own, 6)))} of the behaviour's."
    )
