"""Error over step size and look-ahead at once."""

from rlcore.charts.palette import MONTE_CARLO, TD
from rlcore.charts.sweeps import error_heat
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.text import coloured
from rlcore.ui.views.sweep.families import Families
from rlcore.ui.views.sweep.settings import Sweep
from rlcore.words import short


def show(s: Sweep) -> Answer:
    families = Families(s)
    span, alphas = families.error_span, families.by_n.bests.result["alpha"]
    pictures = [
        Picture(
            Call(f"{family.key}_heat", error_heat, family.errors.as_argument, family.symbol, span, family.title),
            f"RMS error over {family.symbol} and step size for {family.title}",
        )
        for family in families.both
    ]
    here = "Here" if alphas.iloc[-1] < alphas.iloc[0] else "Here that does not show:"
    return Answer(
        "A target that looks further scatters more, and it takes a smaller step size to average that away. "
        f"{here} the best α is {short(alphas.iloc[0])} for {coloured('TD(0)', TD)}, in the bottom row, and "
        f"{short(alphas.iloc[-1])} for the longest n, which is nearest to {coloured('Monte Carlo', MONTE_CARLO)}.",
        [pictures],
        finding=families.finding(),
        onward=Onward("Which look-ahead leads as learning goes on?", "sweep?sweep_tab=Learning+curves"),
        terms=dict(s.terms()),
        methods=families.methods,
        numbers=families.numbers,
    )
