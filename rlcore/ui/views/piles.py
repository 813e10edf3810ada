"""The same walks leave one state, and drop each method's targets onto its own pile."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

import rlcore as rl
from rlcore.charts import drops
from rlcore.charts.palette import ACCENT, hue_of
from rlcore.charts.piles import VISIBLE_BIAS
from rlcore.methods.prediction import OnlineMethod
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Scrubber

_TELLING_STEPS = 7
_NOISY_SHARE, _VISIBLE_SPREAD = 0.5, 0.02


class Pile(NamedTuple):
    """What one method's targets are like, exactly."""

    bias: float  # 0 if it is too small to see
    variance: float
    is_noisy: bool  # its spread is a good part of that of the whole return


class FallingWalks(NamedTuple):
    pictures: list[Picture]
    scrubber: Scrubber
    moments: list[Call[pd.DataFrame]]
    piles: list[Pile]


def falling_walks(
    walk: rl.RandomWalk,
    methods: Sequence[OnlineMethod],
    state: int,
    guess: float,
    learned: float,
    seed: int = 0,
    name: str = "",
) -> FallingWalks:
    """The guesses have come a share `learned` of the way from `guess` to the truth.

    A lone method that a slider changes is given a `name`. It keeps one colour, so that its chart is not rebuilt.
    """
    values = Call("values", rl.partly_learned, walk, guess, learned).as_argument
    walks = Call("walks", drops.walks_from, walk, state, seed)
    moments = [Call(f"moments_{k}", drops.moments_table, walk, m, state, values) for k, m in enumerate(methods)]
    targets = [
        Call(f"targets_{k}", drops.first_targets, walk, m, walks.as_argument, values) for k, m in enumerate(methods)
    ]
    whole = Call("whole", drops.moments_table, walk, rl.MonteCarlo(), state, values).result["variance"].item()
    piles = [_pile(each.result["bias"].item(), each.result["variance"].item(), whole) for each in moments]
    ends = [*walk.value_range(guess), *(float(target) for each in targets for target in each.result)]
    span, pictures = (round(min(ends), 2), round(max(ends), 2)), []
    for k, method in enumerate(methods):
        title = f"{name or method.short_name.removesuffix('(0)')}: {_in_words(piles[k])}"
        pile = Call(f"drops_{k}", drops.drops_table, walk, method, walks.as_argument, targets[k].as_argument, span)
        paths = Call(f"paths_{k}", drops.paths_table, walk, method, walks.as_argument, span)
        states = Call(f"states_{k}", drops.states_table, walk, values if method.bootstraps else None, span, title)
        tables = pile.as_argument, paths.as_argument, states.as_argument, moments[k].as_argument
        chart = Call(f"pile_{k}", drops.drops_chart, *tables, ACCENT if name else hue_of(method))
        pictures.append(Picture(chart, f"One walk, and the pile of targets that {method.name} takes from such walks"))

    # The bar opens late, when there are piles to see, on a walk that is easy to follow.
    late = range(drops.WALKS * 2 // 3, drops.WALKS)
    opening = min(late, key=lambda frame: abs(len(walks.result[frame]) - _TELLING_STEPS))
    scrubber = Scrubber("Walks so far", [str(frame + 1) for frame in range(drops.WALKS)], opening, frame_ms=400)
    return FallingWalks(pictures, scrubber, moments, piles)


def _pile(bias: float, variance: float, whole_returns: float) -> Pile:
    is_noisy = variance**0.5 > max(_NOISY_SHARE * whole_returns**0.5, _VISIBLE_SPREAD)
    return Pile(bias if abs(bias) >= VISIBLE_BIAS else 0.0, variance, is_noisy)


def _in_words(pile: Pile) -> str:
    average = "right on average" if not pile.bias else "too high" if pile.bias > 0 else "too low"
    return f"{'noisy' if pile.is_noisy else 'steady'}, {'but' if pile.is_noisy != bool(pile.bias) else 'and'} {average}"
