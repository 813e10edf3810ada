"""First-visit beside every-visit averaging, at the start state, which every episode visits."""

import rlcore as rl
from rlcore.charts.visits import HUES, bias_by_episode, returns_by_visit
from rlcore.tables.visits import EVERY, FIRST, telling_returns, visit_biases
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.text import coloured
from rlcore.ui.views.bias_variance.settings import Bias
from rlcore.words import fixed

_EPISODES, _TO_CHOOSE_FROM = 20, 50
_VISIBLE_BIAS = 0.0005


def show(s: Bias) -> Answer:
    walk, methods = s.walk(gamma=s.visit_gamma, reward_noise=0.0), [rl.MonteCarlo("first"), rl.MonteCarlo("every")]
    state, (first, every) = walk.state_names[walk.start], (coloured(name, HUES[name]) for name in (FIRST, EVERY))
    episodes = Call("episodes", rl.sample_episodes, walk, _TO_CHOOSE_FROM, seed=s.seed)
    returns = Call("returns", telling_returns, walk, episodes.as_argument)
    comparison = Call("comparison", rl.compare, walk, methods, s.runs, _EPISODES, seed=s.seed)
    biases = Call("biases", visit_biases, comparison.as_argument, walk.start)
    rows = biases.result.query(f"method == '{EVERY}'").iloc[[0, -1]]
    early, late = (f"{fixed(bias)} ± {fixed(high - bias)}" for bias, high in rows[["bias", "high"]].to_numpy())
    later_visits = (
        "which are nearer the reward, so it starts too high. As episodes add up, the long ones bring many low "
        "returns, and the bias fades."
        if 0 < walk.gamma < 1
        else f"but at γ = {walk.gamma:g} they all have the same return, so here it has no bias either."
    )
    is_too_small = 0 < walk.gamma < 1 and rows["bias"].abs().max() < _VISIBLE_BIAS
    returns_chart = Call("returns_chart", returns_by_visit, returns.as_argument, state)
    bias_chart = Call("bias_chart", bias_by_episode, biases.as_argument, state, s.runs)
    return Answer(
        f"{first} Monte Carlo takes one fair return an episode, so it has no bias. {every} also counts the later "
        f"visits, {later_visits}",
        [
            [
                Picture(returns_chart, "The return after each visit in one episode"),
                Picture(bias_chart, "The bias of first-visit and every-visit averages, by episode"),
            ]
        ],
        finding=f"Here so little reward reaches {state} that the bias is too small to see."
        if is_too_small
        else f"In these runs, the every-visit average is off by {early} after one episode, "
        f"and by {late} after {_EPISODES}.",
        onward=Onward("When does Monte Carlo win?", "who_wins?wins_initial=0"),
        methods=methods,
        numbers=[biases],
    )
