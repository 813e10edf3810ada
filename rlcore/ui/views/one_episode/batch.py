"""Where Monte Carlo and TD settle on typed episodes, and why they differ."""

import pandas as pd

import rlcore as rl
from rlcore.abridge import brief
from rlcore.charts.palette import TD, hues_of
from rlcore.tables import typed as tables
from rlcore.ui.answer import Answer, Onward, Row
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.text import named, plain
from rlcore.ui.views.graphs import graph_picture
from rlcore.ui.views.one_episode.settings import OneEpisode
from rlcore.ui.views.one_episode.typed import distinguished, returns_picture, table_row
from rlcore.ui.views.typed_box import readable
from rlcore.ui.walk_settings import METHODS

_MONTE_CARLO, _TD = _BATCH = rl.BatchMonteCarlo(), rl.BatchTD()
_MOST_BESIDE, _MOST_DRAWN = 3, 16


def show(s: OneEpisode) -> Answer:
    log = readable(s, s.log())
    worked = Call("worked", rl.work_through, log.as_argument, list(_BATCH), s.typed_gamma, s.typed_initial)
    pair = Call("settled", tables.pair_table, worked.as_argument)
    by_gap, hues, n_states = pair.result.index.tolist(), hues_of(*_BATCH), len(pair.result)
    title, note = "Monte Carlo averages the returns", "Dots: the returns that followed, and how often."
    returns = returns_picture(s, worked, by_gap, hues, title, note, by_visit=False)
    rows: list[Row]
    if n_states > _MOST_DRAWN:
        moves = Call("transitions", tables.transitions_table, log.as_argument)
        rows = [[returns], table_row(moves, "The transitions, too many to draw")]
    else:
        picture = _graph(log, worked, by_gap[0])
        rows = [[returns, picture]] if n_states <= _MOST_BESIDE else [[picture], [returns]]
    return Answer(
        _cause(pair.result),
        rows,
        finding="Monte Carlo fits these very episodes best. TD is exact for the graph that they suggest, so it tends "
        "to predict new episodes better if the states have the Markov property.",
        onward=Onward("Which makes more of the same episodes, on average?", "random_walk?walk_tab=Batch"),
        methods=_BATCH,
        numbers=[pair],
    )


def _graph(log: Call[rl.EpisodeLog], worked: Call[rl.Worked], lit: int) -> Picture:
    states = Call("graph_states", tables.graph_states, worked.as_argument, 1)
    arrows = Call("graph_arrows", tables.graph_arrows, log.as_argument, lit)
    title, note = "TD joins all the steps into one graph", "Arrows: times seen × mean reward. Bold: TD's values."
    height = 340 if len(states.result) <= _MOST_BESIDE + 1 else 400 if len(states.result) <= 9 else 520
    return graph_picture("graph", states, arrows, title, note=note, hue=TD, height=height)


def _cause(pair: pd.DataFrame) -> str:
    state, monte_carlo, td, gap = pair.iloc[0]
    if not gap:
        return (
            f"{named(_MONTE_CARLO)} averages the returns after a state. {named(_TD)} uses what the next states are "
            "worth over all the episodes. Here those come to the same, so they agree on every state."
        )
    name = f"**{plain(brief(state))}**"
    monte_carlo, td = distinguished(monte_carlo, td)
    return (
        f"{named(_MONTE_CARLO)} says {name} is worth **{monte_carlo}**: the mean of the returns that "
        f"followed it. {named(_TD)} says **{td}**: it follows the arrows out of {name}, and judges the "
        "states that they reach by all the episodes, even those that came another way."
    )


def _every_method(s: OneEpisode) -> Answer:
    methods = [*_BATCH, rl.MonteCarlo("first"), rl.MonteCarlo("every"), *(s.method_named(m, s.alpha) for m in METHODS)]
    worked = Call("one_pass", rl.work_through, s.log().as_argument, methods, s.typed_gamma, s.typed_initial)
    table = Call("every_method", tables.every_method_table, worked.as_argument)
    return Answer(
        "All but the batch methods see each episode once, in order, so α and the initial value leave their mark.",
        [table_row(table, "Every method's values after all the episodes")],
        methods=methods,
        numbers=[table],
    )


def _agents(s: OneEpisode) -> Answer:
    kinds = (rl.MonteCarloControl, rl.Sarsa, rl.QLearning)
    agents = [kind(alpha=s.alpha, gamma=s.typed_gamma, initial=s.typed_initial) for kind in kinds]
    table = Call("action_values", tables.action_values_table, s.log().as_argument, agents)
    monte_carlo, sarsa, q_learning = map(named, agents)
    return Answer(
        f"Q after one pass. {monte_carlo} aims at the return, {sarsa} at the Q of the next action taken, and "
        f"{q_learning} at the best next Q, where an untried action keeps its initial value.",
        [table_row(table, "Each agent's action values")],
        methods=agents,
        numbers=[table],
    )
