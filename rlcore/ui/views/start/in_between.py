"""Looking n steps ahead: how far one reward reaches, and the U."""

import pandas as pd

import rlcore as rl
from rlcore.charts.error_parts import parts_bars
from rlcore.charts.look_aheads import look_ahead_hues
from rlcore.charts.palette import GREEN, MONTE_CARLO, TD
from rlcore.charts.reward_reach import reach_table, reward_reach
from rlcore.tables.error_parts import learned_parts
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Caption, Scrubber
from rlcore.ui.text import coloured
from rlcore.words import count, fixed

_NS = (1, 2, 3, 4, 6, 8, 12, 16, 32)
_ALPHA, _RUNS, _EPISODES = 0.4, 100, 10


def show() -> Answer:
    walk = rl.RandomWalk(19, left_reward=-1.0)
    methods: list[rl.Method] = [*(rl.NStepTD(n, _ALPHA) for n in _NS), rl.MonteCarlo("every", _ALPHA)]
    labels = [*map(str, _NS), "all"]
    comparison = Call("comparison", rl.compare, walk, methods, _RUNS, _EPISODES, initial=0.0)
    reach = Call("reach", reach_table, walk, methods, labels)
    parts = Call("parts", learned_parts, comparison.as_argument, labels)

    hues, stops = look_ahead_hues("n", labels), ["1, which is TD", *labels[1:-1], "all, which is Monte Carlo"]
    titles = [f"One reward reaches {count(n, 'state')} back" for n in _NS if n <= walk.start]
    titles += ["One reward reaches every state passed"] * (len(labels) - len(titles))
    across, note = (
        "Steps ahead n: 1 is TD, and all is Monte Carlo",
        f"Over {_EPISODES} random walks, from a poor first guess.",
    )
    bars = Call("parts_chart", parts_bars, parts.as_argument, hues, across, "How wrong the values are", note, True)
    pictures = [
        Picture(Call("reach_chart", reward_reach, reach.as_argument, hues, titles), "How far a reward reaches"),
        Picture(bars, "The learned values' bias squared and variance for each n"),
    ]
    return Answer(
        f"Take **n** real steps, then guess. {coloured('TD', TD)} takes one, so a reward creeps back slowly and wrong "
        f"guesses linger: bias. {coloured('Monte Carlo', MONTE_CARLO)} takes them all, so one lucky walk drags every "
        f"value with it: variance. {coloured('A middle n', GREEN)} has a little of each, and wins.",
        [pictures],
        scrubber=Scrubber("Steps ahead n", stops, _NS.index(4), [Caption(_captions(parts.result))], frame_ms=700),
        onward=Onward("Why does a middle n win?", "sweep?sweep_tab=Best+step+size"),
        methods=[methods[_NS.index(4)], methods[-1]],
        numbers=[parts],
    )


def _captions(parts: pd.DataFrame) -> list[str]:
    lowest = parts["mean_squared_error"].min()
    return [
        f"{fixed(squared_bias)} from bias (squared) + {fixed(variance)} from variance = {fixed(total)}, "
        + ("the lowest error of all." if total == lowest else f"or {fixed(total / lowest, 2)} times the lowest error.")
        for squared_bias, variance, total in parts[["bias_squared", "variance", "mean_squared_error"]].to_numpy()
    ]
