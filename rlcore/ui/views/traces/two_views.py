"""The backward view beside the forward view: with frozen estimates, and at λ = 1 as the methods really run."""

from typing import NamedTuple

import rlcore as rl
from rlcore.charts.cancelling import arrows_chart, arrows_table
from rlcore.charts.episode_axis import path_table
from rlcore.charts.palette import MONTE_CARLO, VIOLET, YELLOW
from rlcore.charts.traces import APART, OVERSHOOTS, RUNS_AWAY, TOGETHER, estimate_chart, estimate_table
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Scrubber
from rlcore.ui.tab import Preset, Tab
from rlcore.ui.text import coloured
from rlcore.ui.views.traces import SETUP, Traces
from rlcore.ui.views.traces.over_time import highest_pile, traces_pictures
from rlcore.ui.walk_settings import value_span
from rlcore.words import short

_ONWARD = Onward("Which λ learns best?", "sweep?sweep_tab=ahead&sweep_by=λ")
_TD_ONE, _MONTE_CARLO = coloured("TD(1)", VIOLET), coloured("Monte Carlo", MONTE_CARLO)


class Verdict(NamedTuple):
    """With frozen estimates the two views always agree, so only TD(1) has a verdict."""

    ending: str  # TOGETHER, APART, OVERSHOOTS or RUNS_AWAY, for the state whose trace gets highest
    peak: float  # of that trace


def show(s: Traces) -> Answer:
    return _frozen(s) if s.look == "frozen" else _td_one(s)


def _frozen(s: Traces) -> Answer:
    scene, pictures = s.scene().as_argument, []
    path = Call("path", path_table, scene, s.step)
    whole, faded = (Call(name, rl.lambda_mix, scene, s.step, lam) for name, lam in (("whole", 1.0), ("faded", s.lam)))
    passed = [whole.result.value, *whole.result.returns]
    span = round(float(min(passed)), 3), round(float(max(passed)), 3)
    sides = [
        (whole, "return", "λ = 1: the arrows reach the return"),
        (faded, "λ-return", f"λ = {s.lam:g}: they reach the λ-return"),
    ]
    for mix, target, title in sides:
        table = Call(f"{mix.name}_arrows", arrows_table, mix.as_argument, target, title)
        chart = Call(f"{mix.name}_chart", arrows_chart, table.as_argument, path.as_argument, span, len(passed))
        pictures.append(Picture(chart, title))
    return Answer(
        f"Yes. The {coloured('forward view', YELLOW)} waits, and then makes one move. The "
        f"{coloured('backward view', VIOLET)} adds up TD errors as they arrive, faded by the trace. Each arrow starts "
        "where the last ended, so the estimates in between cancel.",
        [pictures],
        scrubber=Scrubber(
            "Steps taken", [str(step) for step in range(len(passed))], frame_ms=max(120, min(900, 7000 // len(passed)))
        ),
        finding="The step size then scales this move. The two views agree exactly only while the estimates are frozen.",
        onward=_ONWARD,
        methods=[rl.LambdaReturn(s.lam), rl.TDLambda(s.lam)],
        numbers=[Call("changes", rl.forward_backward, scene, s.lam, s.alpha)],
    )


def _td_one(s: Traces) -> Answer:
    scene, methods = s.scene().as_argument, [rl.MonteCarlo("every", s.alpha), rl.TDLambda(1.0, s.alpha)]
    replay = Call("replay", rl.replay, scene, [rl.TDLambda(1.0)])
    pile = highest_pile(replay)
    table, path = Call("estimates", estimate_table, scene, s.alpha, pile.number), Call("path", path_table, scene)
    span = value_span(s.walk(), s.initial)
    chart = Call("estimate_chart", estimate_chart, table.as_argument, path.as_argument, span, pile.state)
    verdict, peak = Verdict(table.result["title"].iloc[0], pile.peak), short(pile.peak, 2)
    because = f"{pile.state}'s trace multiplies its step by up to {peak}, and " * (pile.peak * s.alpha > 1)
    here = {
        RUNS_AWAY: because + RUNS_AWAY,
        OVERSHOOTS: because + OVERSHOOTS,
        APART: "they end apart",
        TOGETHER: "they still end close together",
    }
    title = f"{pile.state}'s trace piles up to {peak}" if pile.piles_up else "No trace piles up"
    finding = "If both saved up their changes until the end, TD(1) would be exactly every-visit Monte Carlo."
    if verdict.ending == OVERSHOOTS and s.walk().gamma == 1 and pile.peak * s.alpha > 1:
        # With no discount, the trace counts the visits.
        here[OVERSHOOTS], alpha = OVERSHOOTS, short(s.alpha)
        finding = (
            f"Monte Carlo takes {peak} steps of {alpha}, each on the gap that is left. "
            f"TD(1) takes its last TD error in one step of {peak}\u00a0×\u00a0{alpha}."
        )
    return Answer(
        f"Not always. {_MONTE_CARLO} waits for the end. {_TD_ONE} updates as it goes, and a revisited state's "
        f"trace multiplies its step. Here {here[verdict.ending]}.",
        [[*traces_pictures(s, replay, [title]), Picture(chart, f"The estimate of {pile.state} under each method")]],
        verdict=verdict,
        finding=finding,
        terms={"TD(1)": "TD(λ) at λ = 1, with accumulating traces. The 1 does not mean one step."},
        onward=_ONWARD,
        methods=methods,
        numbers=[Call("changes", rl.forward_backward, scene, 1.0, s.alpha)],
    )


VIEWS = Tab(
    "views",
    "Forward and backward",
    lambda s: "Does the backward view equal the forward view?" if s.look == "frozen" else "Is TD(1) Monte Carlo?",
    show,
    [Traces.look, Traces.lam, Traces.alpha, Traces.steps],
    [Traces.step, *SETUP],
    presets=[
        Preset(
            "Is TD(1) Monte Carlo at a large step?",
            "No. A revisited state's trace piles up and multiplies its step, so TD(1) overshoots "
            "the return. Monte Carlo goes part of the way for each visit, so it cannot.",
            Traces.look.at("whole"),
            Traces.alpha.at(0.7),
            claim=lambda verdict: verdict.ending == OVERSHOOTS and 0.7 * verdict.peak > 1,
        ),
        Preset(
            "Is TD(1) Monte Carlo at a small step?",
            "Nearly. The estimates hardly move during the episode, so they are as good as frozen.",
            Traces.look.at("whole"),
            Traces.alpha.at(0.05),
            claim=lambda verdict: verdict.ending == TOGETHER,
        ),
    ],
)
