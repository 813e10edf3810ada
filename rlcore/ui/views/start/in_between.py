"""Looking n steps ahead: how far one reward reaches, and the error of each n at its own best step size."""

import rlcore as rl
from rlcore.charts.palette import GREEN, MONTE_CARLO, TD
from rlcore.charts.reward_reach import reach_chart, reach_table
from rlcore.charts.sweeps import best_table, ranking_chart, ranking_table
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Scrubber
from rlcore.ui.text import coloured
from rlcore.ui.views.start import Tour

_NS = (1, 2, 4, 8, 16, 32, 64)


def show(s: Tour) -> Answer:
    walk, labels = rl.RandomWalk(19, left_reward=-1.0), [*map(str, _NS), "all"]
    methods: list[rl.Method] = [*(rl.NStepTD(n, 0.5) for n in _NS), rl.MonteCarlo("every", 0.5)]
    sweep = Call("sweep", rl.sweep_alphas, walk, methods)
    best, reach = Call("best", best_table, sweep.as_argument, 0, labels), Call("reach", reach_table, walk, methods)
    winner = int(best.result["error"].argmin())
    ranking = Call(
        "ranking", ranking_table, best.as_argument, f"n = {labels[winner]} learns best from ten random walks", None
    )
    frames, stops = len(labels), ["1, which is TD", *labels[1:-1], "all, which is Monte Carlo"]
    pictures = [
        Picture(Call("reach_picture", reach_chart, reach.as_argument, frames), "How far back one reward reaches"),
        Picture(Call("error_chart", ranking_chart, ranking.as_argument, "n", GREEN, frames), "The error of each n"),
    ]
    return Answer(
        f"Take **n** real steps, and then guess. {coloured('TD', TD)} takes one, so a reward creeps back slowly and "
        f"wrong guesses linger. {coloured('Monte Carlo', MONTE_CARLO)} takes them all, so one lucky walk drags every "
        f"value with it. {coloured('A middle n', GREEN)} balances the two.",
        [pictures],
        verdict=winner,
        scrubber=Scrubber("Steps ahead n", stops, winner, frame_ms=None),
        finding="Each n has the step size that suits it best. Monte Carlo is every-visit here.",
        onward=Onward("How far ahead should a learner look?", "sweep?sweep_tab=ahead"),
        methods=[methods[winner], methods[-1]],
        numbers=[best],
    )
