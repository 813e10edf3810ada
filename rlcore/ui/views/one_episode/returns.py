"""The returns of typed episodes, and their first-visit and every-visit averages."""

import pandas as pd

import rlcore as rl
from rlcore.abridge import brief
from rlcore.charts.palette import MONTE_CARLO, NEUTRAL
from rlcore.charts.returns import return_sums
from rlcore.tables.typed import MOST_BY_HAND, MOST_VISITS, by_hand_table, pair_table, return_terms
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.text import coloured, plain
from rlcore.ui.views.one_episode.settings import OneEpisode
from rlcore.ui.views.one_episode.typed import distinguished, returns_picture, table_row
from rlcore.ui.views.typed_box import readable

_HUES = {"First-visit": MONTE_CARLO, "Every-visit": NEUTRAL}
_MOST_BESIDE = 5


def show(s: OneEpisode) -> Answer:
    log, methods = readable(s, s.log()), [rl.MonteCarlo("first"), rl.MonteCarlo("every")]
    worked = Call("worked", rl.work_through, log.as_argument, methods, s.typed_gamma)
    pair, steps = Call("means", pair_table, worked.as_argument), len(log.result.episodes[s.number - 1])
    terms = Call("terms", return_terms, log.as_argument, s.number - 1, s.typed_gamma)
    title = f"Episode {s.number}: " + (
        "a return for each visit" if steps <= MOST_VISITS else f"its first {MOST_VISITS} visits"
    )
    chart = Call("terms_chart", return_sums, terms.as_argument, title, "Filled: a first visit. Hollow: a revisit.", 340)
    sums = Picture(chart, "Each visit's return, as the sum of the rewards that follow it")
    note = "Returns: ● after a first visit, ○ after a revisit."
    means = returns_picture(s, worked, pair.result.index.tolist(), _HUES, "Their means, over all episodes", note, True)
    revisits = any(len(set(episode.states)) < len(episode) for episode in log.result.episodes)
    return Answer(
        _cause(pair.result, revisits),
        [[sums, means]] if steps <= _MOST_BESIDE else [[sums], [means]],
        finding="A revisit's return is the tail of the first one, so it is not a fresh sample. That gives every-visit "
        "a bias, which fades as episodes add up. First-visit has none, and both reach the true values in the end.",
        onward=Onward("What does each update do with these returns?", "one_episode?episode_tab=Replay"),
        methods=methods,
        numbers=[pair],
        data=[Call("visits", rl.visit_returns, log.as_argument, s.typed_gamma)],
    )


def _cause(pair: pd.DataFrame, revisits: bool) -> str:
    state, first, every, gap = pair.iloc[0]
    first_visit, every_visit = (coloured(name, hue) for name, hue in _HUES.items())
    rules = (
        f"{first_visit} keeps only the return after a state's first visit in each episode. "
        f"{every_visit} keeps one for every visit."
    )
    if gap:
        first, every = distinguished(first, every)
        return (
            f"{rules} **{plain(brief(state))}** is revisited, so first-visit gets **{first}** "
            f"and every-visit gets **{every}**."
        )
    if revisits:
        return f"{rules} Here the revisits leave every mean as it was, so the two agree."
    return f"{rules} No state is revisited here, so the two agree. Try “First or every visit?”"


def _by_hand(s: OneEpisode, steps: int) -> Answer:
    table = Call("by_hand", by_hand_table, s.log().as_argument, s.number - 1, s.typed_gamma)
    return Answer(
        "Working back from the end needs one sum a step, and a running mean needs no list of old returns.",
        [table_row(table, "Each return, summed directly and backwards")],
        finding=f"The first {MOST_BY_HAND} of {steps:,} steps. visits.csv has them all." * (steps > MOST_BY_HAND),
        numbers=[table],
    )
