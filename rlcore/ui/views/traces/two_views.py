"""The forward view beside the backward view."""

import pandas as pd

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

_FROZEN, _ONLINE = {FORWARD: YELLOW, BACKWARD: VIOLET}, {ONLINE: FAINT}
_USUAL_LAM, _USUAL_ALPHA = 0.8, 0.5
_DWARFS = 5


def agreement(gap: float) -> str:
    return "**are the same**" if gap < 1e-9 else f"**differ by up to {short(gap, 3 if gap < 100 else 0)}**"


def show(s: Traces) -> Answer:
    scene = s.scene().as_argument
    views = Call("views", rl.forward_backward, scene, s.lam, s.alpha)
    sums, grid = Call("sums", sums_table, scene, s.lam, s.alpha), Call("grid", pieces_table, scene, s.lam, s.alpha)
    chart = Call("grid_chart", pieces, grid.as_argument, sums.result["state"].tolist())
    frozen, online = views.result[["backward", "online"]].sub(views.result["forward"], axis=0).abs().max()
    return Answer(
        f"Yes, by the end, if the values stay frozen until then. The {coloured('forward view', YELLOW)} waits, then "
        f"updates each visit from the TD errors after it: a row. The {coloured('backward view', VIOLET)} updates "
        "earlier visits as each error arrives: a column. Both add up the same dots.",
        [[Picture(chart, "What each TD error gives to each visit"), *_changes(s, len(sums.result))]],
        scrubber=_scrubber(sums.result),
        finding=f"With frozen values, the two views' final changes {agreement(frozen)}. Online, each update can alter "
        f"the later TD errors: here its changes and the forward view's {agreement(online)}.",
        onward=Onward("So is TD(1) Monte Carlo?", "traces?traces_tab=TD(1)"),
        methods=[rl.LambdaReturn(s.lam), rl.TDLambda(s.lam)],
        numbers=[views, sums],
    )


def _changes(s: Traces, frames: int) -> list[Picture]:
    """Online changes get their own chart once they would dwarf the others."""
    changes = Call("changes", running_changes, s.scene().as_argument, s.lam, s.alpha)
    # The span at fixed settings, so that the axis holds still as λ and α fall.
    usual = Call("usual", running_changes, s.scene().as_argument, _USUAL_LAM, _USUAL_ALPHA).result
    ends = usual[usual["method"] != ONLINE]["end"].round(3)
    span, reach = (
        (float(ends.min()), float(ends.max())),
        changes.result["end"].abs().groupby(changes.result["method"]).max(),
    )
    panels = {"changes": ("Each state's change", _FROZEN | _ONLINE)}
    if reach[ONLINE] > _DWARFS * max(reach[FORWARD], ends.abs().max()):
        panels = {"frozen": ("Changes, frozen", _FROZEN), "online": ("Online, on its own scale", _ONLINE)}
    return [
        Picture(
            Call(f"{name}_chart", changes_so_far, changes.as_argument, hues, span, frames, title),
            title,
            1.35 if len(panels) == 1 else 1,
        )
        for name, (title, hues) in panels.items()
    ]


def _scrubber(sums: pd.DataFrame) -> Scrubber:
    forward = [
        f"Forward, a row: this visit to {state} collects {_signed(total)} from the errors ahead."
        for state, total in zip(sums["state"], sums["collected"], strict=True)
    ]
    backward = [
        f"Backward, a column: the error {_signed(error)} goes to every visit behind." for error in sums["td_error"]
    ]
    forward[-1] = "Forward: every row is now collected. Drag back to see one at a time."
    backward[-1] = "Backward: every column is now handed out, and the totals are the same."
    return Scrubber(
        "Step",
        [f"{t}, in {state}" + ", the last" * (t == len(sums) - 1) for t, state in enumerate(sums["state"])],
        captions=[Caption(forward, YELLOW), Caption(backward, VIOLET)],
        frame_ms=max(120, min(1100, 9000 // len(sums))),
    )


def _signed(number: float) -> str:
    return "+" * (number > 1e-12) + short(number, 3)
