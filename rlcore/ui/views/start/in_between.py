"""Looking n steps ahead: how far one reward reaches, what is learned, and the U."""

import pandas as pd

import rlcore as rl
from rlcore.charts.error_parts import parts_bars
from rlcore.charts.learning import estimates
from rlcore.charts.palette import GREEN, MONTE_CARLO, TD, hue_of
from rlcore.charts.sweeps import reward_reach
from rlcore.tables.error_parts import learned_parts
from rlcore.tables.sweeps import reach_table, values_after
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Caption, Scrubber
from rlcore.ui.text import coloured
from rlcore.words import count, fixed

_NS = (1, 2, 3, 4, 6, 8, 12, 16, 32)
_ALPHA, _RUNS, _EPISODES, _SHOWN_AFTER = 0.4, 100, 10, 4
_HUES = {"TD(0)": TD, "n-step TD": GREEN, "Monte Carlo": MONTE_CARLO}


def show() -> Answer:
    walk = rl.RandomWalk(19, left_reward=-1.0)
    methods: list[rl.Method] = [*(rl.NStepTD(n, _ALPHA) for n in _NS), rl.MonteCarlo("every", _ALPHA)]
    labels, (first, middle, last) = [*map(str, _NS), "all"], _HUES
    names = [first, *[middle] * (len(_NS) - 1), last]
    comparison = Call("comparison", rl.compare, walk, methods, _RUNS, _EPISODES, initial=0.0)
    reach, values = (
        Call("reach", reach_table, walk, methods, names),
        Call("values", values_after, comparison.as_argument, _SHOWN_AFTER, names),
    )
    parts = Call("parts", learned_parts, comparison.as_argument, labels)

    reached = reach.result.groupby("frame")["value"].agg(lambda values: (values > 0).sum())
    reach_titles = [f"One reward reaches {count(states, 'state')} back" for states in reached]
    value_titles = [f"{name} after {_SHOWN_AFTER} random walks" for name in (*(m.name for m in methods[:-1]), last)]
    hues = dict(zip(labels, map(hue_of, methods), strict=True))
    across, note = "n, from TD(0) to Monte Carlo", f"Mean over {_EPISODES} walks and {_RUNS} runs, at α = {_ALPHA}."
    pictures = [
        Picture(
            Call("reach_chart", reward_reach, reach.as_argument, _HUES, reach_titles), "How far a reward reaches", 0.8
        ),
        Picture(
            Call("values_chart", estimates, values.as_argument, _HUES, (-1, 1), value_titles, legend=False),
            "The learned values",
        ),
        Picture(
            Call(
                "parts_chart", parts_bars, parts.as_argument, hues, across, "The error is a U", note, is_scrubbed=True
            ),
            "The learned values' bias squared and variance for each n",
        ),
    ]
    stops = [f"{labels[0]}, which is TD(0)", *labels[1:-1], "all, which is Monte Carlo"]
    return Answer(
        f"On a longer walk, take **n** real steps, then guess. {coloured('TD', TD)} takes one, so a reward creeps "
        f"back slowly and the values stay too flat: bias. {coloured('Monte Carlo', MONTE_CARLO)} takes them all, so "
        "one lucky walk drags every value with it: variance. As n grows, bias falls and variance rises, "
        f"so {coloured('a middle n', GREEN)} wins.",
        [pictures],
        scrubber=Scrubber("Steps ahead n", stops, _NS.index(4), [Caption(_captions(parts.result))], frame_ms=700),
        onward=Onward("Why does a middle n win?", "sweep?sweep_tab=Best+step+size"),
        methods=[methods[_NS.index(4)], methods[-1]],
        numbers=[parts],
    )


def _captions(parts: pd.DataFrame) -> list[str]:
    lowest = parts["mean_squared_error"].min()
    return [
        f"Bias² {fixed(squared_bias)} + variance {fixed(variance)} = mean squared error {fixed(total)}, "
        + ("the lowest of all." if total == lowest else f"or {fixed(total / lowest, 2)} times the lowest.")
        for squared_bias, variance, total in parts[["bias_squared", "variance", "mean_squared_error"]].to_numpy()
    ]
