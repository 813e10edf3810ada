"""Learning curves for several n and λ at one step size."""

from dataclasses import replace

import rlcore as rl
from rlcore.charts.learning import error_curves
from rlcore.charts.palette import MONTE_CARLO, TD, ramp
from rlcore.tables.learning import final_errors
from rlcore.tables.sweeps import labelled_errors
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.text import coloured
from rlcore.ui.views.sweep.settings import Sweep
from rlcore.ui.views.verdicts import at_the_end
from rlcore.ui.views.walks import walk_picture
from rlcore.ui.walk_settings import LAMBDA_METHODS, error_span
from rlcore.words import count

NS = (1, 2, 4, 8, 16)
LAMBDAS = (0.0, 0.2, 0.5, 0.8, 1.0)


def show(s: Sweep) -> Answer:
    walk, mixed = s.walk(n_states=s.curve_states), replace(LAMBDA_METHODS[s.method], alpha=s.alpha)
    methods: list[rl.Method] = [*(rl.NStepTD(n, s.alpha) for n in NS), *(replace(mixed, lam=lam) for lam in LAMBDAS)]
    comparison = Call(
        "comparison", rl.compare, walk, methods, s.curve_runs, s.curve_episodes, s.curve_initial, seed=s.seed
    )
    families = (
        ("n", "n-step TD", 0, [f"n = {n}" for n in NS]),
        ("lambda", s.method, len(NS), [f"λ = {lam:g}" for lam in LAMBDAS]),
    )
    pictures, findings, span = [], [], error_span(walk, s.curve_initial)
    for key, name, first, labels in families:
        table = Call(f"{key}_errors", labelled_errors, comparison.as_argument, first, labels)
        hues, title = dict(zip(labels, ramp(len(labels)), strict=True)), f"{name} on {s.curve_states} states"
        chart = Call(f"{key}_chart", error_curves, table.as_argument, hues, span, title=title)
        pictures.append(Picture(chart, f"RMS error by episode for {name}"))
        summaries = comparison.result.summaries[first : first + len(labels)]
        when = f"With {name}" if first else f"After {count(s.curve_episodes, 'episode')} at α = {s.alpha:g}"
        findings.append(at_the_end(summaries, [f"**{label}**" for label in labels], when))
    return Answer(
        f"A longer look, towards {coloured('Monte Carlo', MONTE_CARLO)}, spreads each reward further, so it leaves the "
        f"first guess sooner, but its noise sets a higher floor. A short one, towards {coloured('TD(0)', TD)}, "
        "is slower and steadier: it gains from more episodes, or a shorter walk.",
        [pictures],
        world=walk_picture(walk),
        finding=" ".join(findings),
        onward=Onward("When does Monte Carlo win?", "who_wins?wins_initial=0"),
        methods=[methods[NS.index(4)], mixed],
        numbers=[Call("final", final_errors, comparison.as_argument)],
    )
