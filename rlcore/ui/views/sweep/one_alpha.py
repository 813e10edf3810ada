"""Learning curves for several n and λ at one step size."""

import rlcore as rl
from rlcore.charts.learning import error_curves
from rlcore.charts.look_aheads import look_ahead_hues
from rlcore.charts.palette import MONTE_CARLO, TD
from rlcore.tables.learning import final_errors
from rlcore.tables.sweeps import labelled_errors
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.text import coloured
from rlcore.ui.views.sweep.settings import Sweep
from rlcore.ui.views.verdicts import at_the_end
from rlcore.ui.walk_settings import LAMBDA_METHODS, error_span
from rlcore.words import count

NS = (1, 2, 4, 8, 16)
LAMBDAS = (0.0, 0.2, 0.5, 0.8, 1.0)


def show(s: Sweep) -> Answer:
    walk, mixed = s.walk(n_states=s.curve_states), LAMBDA_METHODS[s.method].with_step_size(s.alpha)
    methods: list[rl.Method] = [
        *(rl.NStepTD(n, s.alpha) for n in NS),
        *(mixed.looking_ahead(s.n, lam) for lam in LAMBDAS),
    ]
    comparison = Call(
        "comparison", rl.compare, walk, methods, s.curve_runs, s.curve_episodes, s.curve_initial, seed=s.seed
    )
    families = (("n", "n", "n-step TD", 0, NS), ("lambda", "λ", s.method, len(NS), LAMBDAS))
    pictures, findings, span = [], [], error_span(walk, s.curve_initial)
    for key, symbol, name, first, values in families:
        by_value = look_ahead_hues(symbol, (f"{value:g}" for value in values))
        hues = {f"{symbol} = {value}": hue for value, hue in by_value.items()}
        labels = list(hues)
        table = Call(f"{key}_errors", labelled_errors, comparison.as_argument, first, labels)
        chart = Call(f"{key}_chart", error_curves, table.as_argument, hues, span, title=name)
        pictures.append(Picture(chart, f"RMS error by episode for {name}"))
        summaries = comparison.result.summaries[first : first + len(labels)]
        when = f"With {name}" if first else f"After {count(s.curve_episodes, 'episode')} at α = {s.alpha:g}"
        findings.append(at_the_end(summaries, [f"**{label}**" for label in labels], when))
    return Answer(
        f"A longer look, towards {coloured('Monte Carlo', MONTE_CARLO)}, spreads each reward further, so it leaves the "
        f"first guess sooner, but its noise sets a higher floor. A short one, towards {coloured('TD(0)', TD)}, "
        "is slower and steadier. In this tab the left end pays 0, not −1.",
        [pictures],
        finding=" ".join(findings),
        onward=Onward("When does Monte Carlo win?", "who_wins?wins_initial=0"),
        terms=dict(s.terms()),
        methods=[methods[NS.index(4)], mixed],
        numbers=[Call("final", final_errors, comparison.as_argument)],
    )
