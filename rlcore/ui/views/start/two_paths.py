"""Two paths that cross: what Monte Carlo concludes, and what TD concludes."""

import rlcore as rl
from rlcore.charts.crossing import settled_values, walked_arrows, walked_states
from rlcore.charts.palette import MONTE_CARLO, TD
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.scrubber import Caption, Scrubber
from rlcore.ui.text import coloured
from rlcore.ui.views.graphs import graph_picture
from rlcore.ui.views.start import Tour
from rlcore.words import fixed

_WALKS = range(Tour.wins.low, 10)


def show(s: Tour) -> Answer:
    # The batch methods' answers are those of the chain that the walks describe, and that needs no compiler.
    values = Call("values", settled_values, [1] * len(_WALKS), [1 / (1 + walks) for walks in _WALKS])
    pictures = [
        graph_picture(
            method,
            Call(f"{method}_states", walked_states, values.as_argument, method),
            Call(f"{method}_arrows", walked_arrows, values.as_argument, method),
            title,
            hue=hue,
            frames=len(_WALKS),
            height=350,
            font_size=16,
        )
        for method, title, hue in (
            ("monte_carlo", "Monte Carlo waits for the outcome", MONTE_CARLO),
            ("td", "TD trusts its estimate of the next state", TD),
        )
    ]
    monte_carlo = [
        f"A is worth {fixed(a, 2)}: the only walk from A ended in 0." for a in values.result["monte_carlo_A"]
    ]
    td = [
        f"A is worth {fixed(a, 2)}: it leads to X, where {walks} of {walks + 1} walks went on to +1."
        for walks, a in zip(_WALKS, values.result["td_A"], strict=True)
    ]
    captions = [Caption(monte_carlo, MONTE_CARLO, "Monte Carlo"), Caption(td, TD, "TD")]
    return Answer(
        "One walker went from A through X, and got 0. Others went from B through X, and got 1. **What is "
        f"A worth?** {coloured('Monte Carlo', MONTE_CARLO)} averages what followed A. "
        f"{coloured('Temporal-difference learning (TD)', TD)} asks what the next state is worth, so every walk "
        "through X counts. If X is really one place, that is more evidence.",
        [pictures],
        scrubber=Scrubber("Walks from B", list(map(str, _WALKS)), _WALKS.index(s.wins), captions, frame_ms=None),
        onward=Onward("Try it on episodes of your own", "one_episode?episode_tab=batch"),
        methods=[rl.BatchMonteCarlo(), rl.BatchTD()],
        numbers=[values],
    )
