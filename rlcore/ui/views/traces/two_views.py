"""The forward view beside the backward view."""

import rlcore as rl
from rlcore.charts.palette import FAINT, VIOLET, YELLOW
from rlcore.charts.traces import changes_so_far, pieces
from rlcore.tables.traces import BACKWARD, FORWARD, ONLINE, pieces_table, running_changes, sums_table
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Caption, Scrubber
from rlcore.ui.text import coloured
from rlcore.ui.views.traces.settings import Traces
from rlcore.words import short

_USUAL = 0.8, 0.5
_HUES = {FORWARD: YELLOW, BACKWARD: VIOLET, ONLINE: FAINT}


def agreement(gap: float) -> str:
    return "**agree to rounding**" if gap < 1e-9 else f"**differ by up to {short(gap, 3)}**"


def show(s: Traces) -> Answer:
    scene = s.scene().as_argument
    views, sums = (
        Call("views", rl.forward_backward, scene, s.lam, s.alpha),
        Call("sums", sums_table, scene, s.lam, s.alpha),
    )
    steps = list(sums.result.itertuples())
    visits = sums.result["state"].tolist()
    grid = Call("pieces_chart", pieces, Call("grid", pieces_table, scene, s.lam, s.alpha).as_argument, visits)
    totals = Call("changes", running_changes, scene, s.lam, s.alpha)
    # The span at the default settings, so that the axis holds still as λ and α fall.
    usual = Call("usual", running_changes, scene, *_USUAL).result["end"]
    span = round(float(usual.min()), 3), round(float(usual.max()), 3)
    bars = Call("changes_chart", changes_so_far, totals.as_argument, _HUES, span, len(steps))
    frozen, online = (
        float((views.result[name] - views.result["forward"]).abs().max()) for name in ("backward", "online")
    )
    forward = [
        f"Forward, a row: this visit to {step.state} collects {_signed(step.collected)} from the TD errors ahead."
        for step in steps
    ]
    backward = [
        f"Backward, a column: the TD error {_signed(step.td_error)} goes to every visit behind." for step in steps
    ]
    return Answer(
        f"Yes, while the values are frozen. The {coloured('forward view', YELLOW)} "
        "gives each visit the TD errors ahead: a row. "
        f"The {coloured('backward view', VIOLET)} hands each TD error to the visits behind: a column. "
        f"Both add the same pieces. Online, each update alters the later errors, and here they {agreement(online)}.",
        [
            [
                Picture(grid, "What each TD error gives to each visit"),
                Picture(bars, "Each state's change under each view", 1.35),
            ]
        ],
        scrubber=Scrubber(
            "Step",
            [f"{t}, in {state}" + (", the last" if t == len(visits) - 1 else "") for t, state in enumerate(visits)],
            captions=[Caption(forward, YELLOW), Caption(backward, VIOLET)],
            frame_ms=max(120, min(1100, 9000 // len(steps))),
        ),
        finding=f"With accumulating traces and frozen values, the two views {agreement(frozen)} at the episode's end.",
        terms=[
            ("Frozen", "the changes are saved up, and made only after the episode."),
            ("Online", "each change is made at once, as TD(λ) really runs."),
        ],
        onward=Onward("So is TD(1) Monte Carlo?", "traces?traces_tab=TD(1)"),
        methods=[rl.LambdaReturn(s.lam), rl.TDLambda(s.lam)],
        numbers=[views, sums],
    )


def _signed(number: float) -> str:
    return "+" * (number > 1e-12) + short(number, 3)
