"""Error against step size, for each n and each λ: as curves, and as a heat map."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import streamlit as st

import rlcore as rl
from rlcore import stats
from rlcore.arrays import Floats
from rlcore.old_ui.calls import Call
from rlcore.old_ui.charts.axis import Axis
from rlcore.old_ui.charts.plot import CROSS, Plot
from rlcore.old_ui.charts.plot_spec import DOTTED
from rlcore.old_ui.charts.walks import mark_divergence
from rlcore.old_ui.controls import Settings
from rlcore.old_ui.details import Details
from rlcore.old_ui.palette import ACCENT, MONTE_CARLO, ramp
from rlcore.old_ui.rules import rule_of
from rlcore.old_ui.text import count, fixed, percent
from rlcore.old_ui.walk_controls import LAMBDA_METHODS, walk_of

NS = tuple(2**k for k in range(10))
LAMBDAS = (0.0, 0.4, 0.8, 0.9, 0.95, 0.975, 0.99, 1.0)
_MONTE_CARLOS = [rl.MonteCarlo("every", 0.1), rl.MonteCarlo("first", 0.1), rl.MonteCarlo("first", None)]


@dataclass(frozen=True, eq=False)
class _Family:
    title: str
    symbol: str
    settings: list[str]
    scores: Floats  # (runs, settings, alphas)

    @cached_property
    def rmse(self) -> Floats:
        return self.scores.mean(axis=0)

    @property
    def best(self) -> tuple[int, int]:
        return divmod(int(self.rmse.argmin()), self.scores.shape[2])

    def diverged(self, row: int, column: int) -> str:
        return f"{percent(float(np.isinf(self.scores[:, row, column]).mean()))} of runs diverged"


class _Sweep:
    def __init__(self, s: Settings) -> None:
        walk, lambda_method = walk_of(s, left_reward=-1.0), LAMBDA_METHODS[s.method]
        # The λ methods come last, since a new server's second process is compiling their kernel meanwhile.
        methods = [*_MONTE_CARLOS, *map(rl.NStepTD, NS), *(replace(lambda_method, lam=lam) for lam in LAMBDAS)]
        size = {"runs": s.runs, "episodes": s.episodes, "initial": s.initial, "seed": s.seed}
        call = Call("errors", rl.sweep_alphas, walk, methods, **size)
        self.alphas = call.result.alphas
        self.monte_carlo, by_n, by_lambda = np.split(call.result.scores, [len(_MONTE_CARLOS), -len(LAMBDAS)], axis=1)
        self.families = [
            _Family("n-step TD", "n", [str(n) for n in NS], by_n),
            _Family(s.method, "λ", [f"{lam:g}" for lam in LAMBDAS], by_lambda),
        ]
        self.best_monte_carlo = self.monte_carlo.reshape(s.runs, -1)[:, self.monte_carlo.mean(axis=0).argmin()]
        # Every curve starts, at α = 0, from the error of the initial values. Much worse is of no interest.
        least, unlearned = min(family.rmse.min() for family in self.families), by_n[0, 0, 0]
        least = min(least, self.best_monte_carlo.mean())
        # Round ends, so that the axis seldom moves with the sliders.
        unit = float(np.ptp(walk.value_range(s.initial))) / 80
        self.errors = Axis(
            "RMS error", max(0, 2 * unit * ((least - unit) // (2 * unit))), unit * (unlearned // unit + 2)
        )
        self.details = Details([rule_of(m) for m in (rl.NStepTD(), lambda_method, _MONTE_CARLOS[0])], [call])

    def alpha_axis(self) -> Axis:
        """Noise can send every curve off the top at a small α. The axis then ends soon after."""
        on_chart = np.vstack([family.rmse for family in self.families]).min(axis=0) <= self.errors.high
        last = next(end for end in (0.1, 0.2, 0.5, 1.0) if not on_chart[self.alphas > end].any())
        return Axis("Step size α", -0.13 * last, last)

    def verdict(self, family: _Family) -> str:
        row, column = family.best
        best = family.scores[:, row, column]
        if column == 0:
            return f"**{family.title}** does best at α = 0, by not learning at all (error {fixed(best.mean())})."
        rivals = {"Monte Carlo": self.best_monte_carlo}
        if row:
            rivals = {"TD(0)": family.scores[:, 0, family.rmse[0].argmin()]} | rivals
        words = {1: "better than", -1: "worse than", 0: "no clear difference from"}
        against = [
            f"{words[int(stats.clear_sign(scores - best))]} {name} ({fixed(scores.mean())})"
            for name, scores in rivals.items()
        ]
        setting = f"{family.symbol} = {family.settings[row]}, α = {self.alphas[column]:g}"
        return (
            f"**{family.title}** does best at **{setting}**, with error {fixed(best.mean())}: {' and '.join(against)}."
        )


def show_curves(s: Settings) -> Details:
    sweep = _Sweep(s)
    alphas, x = sweep.alphas, sweep.alpha_axis()
    note = f"Mean error over the first {count(s.episodes, 'episode')}. ● best α, ✕ runs diverge."
    for column, family in zip(st.columns(2), sweep.families, strict=True):
        plot = Plot(x, sweep.errors, family.title, note, height=370, gutter=24)
        for row, (curve, hue) in enumerate(zip(family.rmse, ramp(len(family.settings)), strict=True)):
            name, best = f"{family.symbol} = {family.settings[row]}", int(curve.argmin())
            plot.line(name, alphas, curve, hue=hue)
            tip = f"{name}: error {fixed(curve[best])} at α = {alphas[best]:g}"
            plot.markers.add(x=alphas[best], y=curve[best], hue=hue, tip=tip)
            level = plot.y.at(plot.y.share(curve[best]).round(2))  # so that near ties stack in the order of n or λ
            plot.label(alphas[best], float(level), name, hue, "below")
            if np.isinf(curve[alphas <= x.high]).any():
                first = int(np.isinf(curve).argmax())
                mark_divergence(
                    plot, alphas[first], hue, f"{name}, α = {alphas[first]:g}: {family.diverged(row, first)}"
                )
        plot.level("Monte Carlo at its best", sweep.best_monte_carlo.mean(), at=0.62, hue=MONTE_CARLO, dash=DOTTED)
        with column:
            plot.draw(f"Error against step size for {family.title}")
            st.markdown(sweep.verdict(family))
    return sweep.details


def show_heat(s: Settings) -> Details:
    sweep = _Sweep(s)
    alphas = Axis.of_labels("Step size α (closer together near 0)", [f"{alpha:g}" for alpha in sweep.alphas])
    least, unlearned = min(family.rmse.min() for family in sweep.families), sweep.families[0].rmse[0, 0]
    note = f"Full colour: error {fixed(least, 2)}. None: {fixed(unlearned, 2)} or more. ● best, ✕ diverged."
    for column, family in zip(st.columns(2), sweep.families, strict=True):
        plot = Plot(alphas, Axis.of_labels(family.symbol, family.settings), family.title, note, height=370)
        errors = family.rmse
        y, x = np.divmod(np.arange(errors.size), errors.shape[1])
        tips = [
            f"{family.symbol} = {family.settings[row]}, α = {sweep.alphas[k]:g}: "
            + (family.diverged(row, k) if np.isinf(error) else f"error {fixed(float(error))}")
            for (row, k), error in np.ndenumerate(errors)
        ]
        gain = np.clip((unlearned - errors) / max(unlearned - least, 1e-9), 0, 1)
        plot.tiles(x, y, 0.02, hue=ACCENT, opacity=0.02 + 0.9 * gain.ravel() ** 1.5, tip=tips)
        lost = np.isinf(errors).ravel()
        plot.markers.add(x=x[lost], y=y[lost], shape=CROSS, size=30, tip=np.array(tips)[lost])
        plot.markers.add(x=family.best[1], y=family.best[0], tip=tips[int(errors.argmin())])
        with column:
            plot.draw(f"Error over {family.symbol} and step size for {family.title}")
            st.markdown(sweep.verdict(family))
    return sweep.details
