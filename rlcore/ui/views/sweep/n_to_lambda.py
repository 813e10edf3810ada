"""λ as a blend of n-step targets, and as a distance."""

from rlcore.charts.palette import MONTE_CARLO, TD, hue_of
from rlcore.charts.sweeps import error_by_reach, mix_of_targets
from rlcore.tables.sweeps import best_by_reach, lambda_weights
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Scrubber
from rlcore.ui.text import coloured
from rlcore.ui.views.sweep.families import LAMBDAS, Families
from rlcore.ui.views.sweep.settings import Sweep
from rlcore.words import short

_MIXES = [lam for lam in LAMBDAS if lam < 1]
_FIRST_SHOWN = 0.8


def show(s: Sweep) -> Answer:
    families = Families(s)
    n_step, mixed, _ = families.methods
    weights = Call("weights", lambda_weights, _MIXES)
    name = s.method.removeprefix("Accumulating ")
    bests = Call("bests", best_by_reach, families.by_n.bests.as_argument, families.by_lambda.bests.as_argument, name)
    titles = [f"λ = {lam:g} is like n = {short(1 / (1 - lam), 1)}, on average" for lam in _MIXES]
    hues = {families.by_n.title: hue_of(n_step), name: hue_of(mixed)}
    mix = Call("weights_chart", mix_of_targets, weights.as_argument, hue_of(mixed), titles)
    reach = Call("reach_chart", error_by_reach, bests.as_argument, hues, len(_MIXES))
    return Answer(
        "n is how many real steps a target takes. λ blends every n, each with λ times the weight of the last. So on "
        f"average it looks **1 / (1 − λ)** steps ahead. λ = 0 is {coloured('TD(0)', TD)}, and λ = 1 looks to the "
        f"end, like {coloured('Monte Carlo', MONTE_CARLO)}.",
        [
            [
                Picture(mix, "The weight that λ gives each n-step target"),
                Picture(reach, "The best RMS error of each n and each λ, against how far it looks"),
            ]
        ],
        scrubber=Scrubber("λ", [f"{lam:g}" for lam in _MIXES], _MIXES.index(_FIRST_SHOWN), frame_ms=700),
        finding=families.finding(),
        onward=Onward("When does Monte Carlo win?", "who_wins?wins_initial=0"),
        terms=dict(s.terms()),
        methods=families.methods,
        numbers=families.numbers,
    )
