"""The charts and sentences about returns that the agents' tabs share."""

from collections.abc import Sequence

import numpy as np

import rlcore as rl
from rlcore import stats
from rlcore.arrays import Floats
from rlcore.experiments.routes import Census, Fate
from rlcore.experiments.studies import late_episodes, late_mean
from rlcore.old_ui.charts.axis import Axis
from rlcore.old_ui.charts.plot import Plot
from rlcore.old_ui.charts.plot_spec import DOTTED
from rlcore.old_ui.charts.walks import episode_axis
from rlcore.old_ui.controls import Settings
from rlcore.old_ui.palette import hue_of, named
from rlcore.old_ui.text import count, fixed, listed, percent
from rlcore.old_ui.views.agents.setup import MEAN

GUTTER = 108
_NOTABLE_CUTS = 0.05


def return_axis(grid: rl.Grid) -> Axis:
    best = grid.best_return()
    return Axis("Return (log scale)", min(30 * best, -300), 0.62 * best, log=True, format=",.4~f")


def centre(s: Settings, samples: Floats) -> Floats:
    return samples.mean(axis=0) if s.summary == MEAN else stats.median(samples)


def band_note(s: Settings) -> str:
    return "Mean of the runs, ± 1 standard error" if s.summary == MEAN else "Median of the runs, and quartiles"


def add_runs(plot: Plot, s: Settings, agent: rl.Agent, x: Floats, samples: Floats, dot: int = 0) -> None:
    """The middle of (runs, len(x)) samples, and their band."""
    if s.summary == MEAN:
        middle, error = samples.mean(axis=0), stats.stderr(samples)
        low, high = middle - error, middle + error
    else:
        low, middle, high = stats.quantiles(samples, stats.QUARTILES)
    plot.line(
        agent.name, x, middle, band=(low, high), label=agent.name, hue=hue_of(agent), dot=dot or 40 * (len(x) < 3)
    )


def add_optimal(plot: Plot, grid: rl.Grid) -> None:
    plot.level(f"optimal {fixed(grid.best_return(), 1)}", grid.best_return())


def training_plot(s: Settings, trainings: Sequence[rl.Training], height: int, on_optimal_q: bool = False) -> Plot:
    grid, episodes = trainings[0].grid, np.arange(1.0, s.episodes + 1)
    note = f"{band_note(s)}, over a window of {s.window}. Dashed: exact."
    plot = Plot(
        episode_axis(s.episodes), return_axis(grid), "Return while training", note, height=height, gutter=GUTTER
    )
    for training in trainings:
        add_runs(plot, s, training.agent, episodes, stats.smooth(training.returns, s.window))
    add_optimal(plot, grid)
    if s.epsilon:
        which = "ε-greedy" if s.decay == 1 else f"ε-greedy at ε = {s.epsilon:g}"
        best, on_q = grid.best_return(s.epsilon), grid.optimal_q_return(s.epsilon)
        plot.level(f"best {which} {fixed(best, 1)}", best, at=0.3)
        if on_optimal_q:
            plot.level(f"ε-greedy on\noptimal Q {fixed(on_q, 1)}", on_q, at=1, dash=DOTTED)
    return plot


def span(episodes: range) -> str:
    return f"episode {episodes.stop}" if len(episodes) == 1 else f"episodes {episodes.start + 1:,}–{episodes.stop:,}"


def earns_most(s: Settings, names: Sequence[str], returns: Floats) -> str:
    """From (runs, contenders)."""
    middles = centre(s, returns)
    order = np.argsort(-middles, kind="stable")
    amounts = [f"{names[index]} {'earns ' * (rank == 0)}{fixed(middles[index], 1)}" for rank, index in enumerate(order)]
    sentence = listed(amounts) + (" an episode" if s.summary == MEAN else " an episode, in the median run")
    if len(order) == 1:
        return f"{sentence}."
    lead = returns[:, order[0]] - returns[:, order[1]]
    shown_apart = fixed(middles[order[0]], 1) != fixed(middles[order[1]], 1)
    if shown_apart and stats.clear_sign(lead if s.summary == MEAN else np.sign(lead)) > 0:
        return f"{sentence}."
    return f"{sentence}: no clear difference{' between the first two' * (len(order) > 2)}."


def earnings(s: Settings, trainings: Sequence[rl.Training]) -> str:
    returns = np.stack([late_mean(training.returns) for training in trainings], axis=1)
    names = [named(training.agent) for training in trainings]
    return f"In {span(late_episodes(s.episodes))}, {earns_most(s, names, returns)}"


def describe(fate: Fate) -> str:
    if not fate.arrives:
        return "never arrives"
    return "arrives by chance" if fate.steps is None else count(fate.steps, "step")


def route_shares(census: Census, most: int) -> str:
    return "; ".join(f"{describe(fate)} in {percent(share)}" for fate, share in list(census.shares.items())[:most])


def caveats(s: Settings, late_cuts: Floats) -> str:
    """Where these returns are not what the word suggests. `late_cuts` holds shares of late episodes cut off."""
    text = ""
    if late_cuts.max() >= _NOTABLE_CUTS:
        text += (
            f" Returns stop at the cap of {s.cap:,} steps, which cuts off {percent(late_cuts.max())} of the late "
            "episodes in the worst case. The dashed lines have no cap."
        )
    if s.gamma < 1:
        text += " Returns here are plain sums of rewards: γ acts only on what the agents learn."
    return text


def training_notices(s: Settings, trainings: Sequence[rl.Training]) -> str:
    late_cuts = np.array([late_mean(training.cut).mean() for training in trainings])
    return _monte_carlo_cuts(trainings) + caveats(s, late_cuts)


def _monte_carlo_cuts(trainings: Sequence[rl.Training]) -> str:
    """Said whenever Monte Carlo learns from a return that stops short."""
    for training in trainings:
        if isinstance(training.agent, rl.MonteCarloControl) and training.cut.any():
            return (
                f" The cap of {training.agent.max_steps:,} steps cut off {int(training.cut.sum()):,} of Monte Carlo's "
                f"{training.cut.size:,} episodes, and it learns from the return up to the cut."
            )
    return ""
