"""The levels, and each problem's title, wording and page."""

from collections.abc import Callable
from typing import NamedTuple

from rlcore.exercises import LEVELS, Problem
from rlcore.ui.views.practice import control_words as c
from rlcore.ui.views.practice import deep_words as d
from rlcore.ui.views.practice import off_policy_words as o
from rlcore.ui.views.practice import prediction_words as p
from rlcore.ui.views.practice.wording import Wording


class Entry(NamedTuple):
    words: Callable[[Problem], Wording]
    title: str
    address: str  # where to see the idea


_RETURNS = "one_episode?episode_tab=returns&episode_text=A, 2, B, 0, A, 4, C, 1"
_DISCOUNTED = f"{_RETURNS}&episode_typed_gamma=0.5"
_REPLAY, _ROUTES = "one_episode?episode_tab=replay", "cliff?cliff_tab=routes"
_INSIDE = "cliff?cliff_tab=inside&cliff_look=values"
_LOCK_IN = "your_map?map_agents=Monte+Carlo&map_epsilon=0&map_mc_alpha=1/N&map_map=S....G%0A......%0A......"
_ENTRIES = (
    Entry(p.from_description, "Name the method", "start?start_stop=1"),
    Entry(p.from_rule, "Name the rule", "start?start_stop=2"),
    Entry(p.plain_return, "A return", _RETURNS),
    Entry(p.discounted_return, "Discounted return", _DISCOUNTED),
    Entry(p.later_return, "A later return", _DISCOUNTED),
    Entry(p.backward_return, "Backwards", _DISCOUNTED),
    Entry(p.incremental_mean, "Incremental mean", _RETURNS),
    Entry(p.td_update, "TD(0) update", _REPLAY),
    Entry(p.first_or_every, "First or every visit", _RETURNS),
    Entry(c.why_q, "Why Q?", _INSIDE),
    Entry(p.noisy_return, "Bias and noise", "bias_variance?bias_tab=targets&bias_ahead=full"),
    Entry(p.n_step_target, "n-step target", f"{_REPLAY}&episode_right_method=n-step+TD"),
    Entry(c.path_return, "Returns on a path", _INSIDE),
    Entry(c.path_update, "Q update", f"{_INSIDE}&cliff_agents=Monte+Carlo"),
    Entry(c.action_probability, "ε-greedy", _ROUTES),
    Entry(c.sarsa_or_q_learning, "SARSA or Q-learning", _ROUTES),
    Entry(o.episode_ratio, "A ratio", "off_policy?off_tab=weights"),
    Entry(p.running_mean, "Running mean", _RETURNS),
    Entry(c.greedy_after_update, "Does greedy flip?", _INSIDE),
    Entry(c.lock_in, "No exploration", _LOCK_IN),
    Entry(c.fixed_epsilon, "A fixed ε", "cliff?cliff_tab=exploring&cliff_look=sweep&cliff_swept=ε"),
    Entry(p.lambda_return, "λ-return", "traces?traces_tab=blend"),
    Entry(p.trace_after_revisit, "Traces", "traces?traces_tab=traces"),
    Entry(o.weighted_estimate, "A weighted estimate", "off_policy?off_tab=estimates"),
    Entry(o.double_q_target, "Double Q's target", "off_policy?off_tab=qlearning"),
    Entry(d.gae_advantage, "A GAE advantage", "critic?critic_tab=credit&critic_lam=0.5"),
    Entry(d.semi_gradient_update, "A semi-gradient update", "look_alike?alike_tab=triad"),
)
BY_KIND = {entry.words.__name__: entry for entry in _ENTRIES}
KINDS = {entry.title: kind for kind, entry in BY_KIND.items()}
TITLES = {
    f"{number} {name}": [BY_KIND[kind].title for kind in kinds]
    for number, (name, kinds) in enumerate(
        zip(("Recognise", "Apply", "Analyse", "Combine", "Master"), LEVELS, strict=True), 1
    )
}
