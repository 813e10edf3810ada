"""The levels, and each problem's title, wording and page."""

from collections.abc import Callable
from typing import NamedTuple

from rlcore.exercises import LEVELS, Problem
from rlcore.old_ui.views.practice import control_words as c
from rlcore.old_ui.views.practice import prediction_words as p
from rlcore.old_ui.views.practice.wording import Wording


class Entry(NamedTuple):
    words: Callable[[Problem], Wording]
    title: str
    page: str
    link: dict[str, str]  # the page's settings, as they stand in its URL


_RETURNS = ("one_episode", {"episode_tab": "Your returns", "episode_text": "A, 2, B, 0, A, 4, C, 1"})
_DISCOUNTED = (_RETURNS[0], _RETURNS[1] | {"episode_typed_gamma": "0.5"})
_INSIDE = ("cliff", {"cliff_tab": "Inside the agents"})
_LOCK_IN = {"map_agents": "Monte Carlo", "map_epsilon": "0", "map_mc_alpha": "1/N", "map_map": "S....G\n......\n......"}
_ENTRIES = (
    Entry(p.from_description, "Name the method", "start", {}),
    Entry(p.from_rule, "Name the rule", "start", {}),
    Entry(p.plain_return, "A return", *_RETURNS),
    Entry(p.discounted_return, "Discounted return", *_DISCOUNTED),
    Entry(p.later_return, "A later return", *_DISCOUNTED),
    Entry(p.backward_return, "Backwards", *_DISCOUNTED),
    Entry(p.incremental_mean, "Incremental mean", *_RETURNS),
    Entry(p.td_update, "TD(0) update", "one_episode", {}),
    Entry(p.first_or_every, "First or every visit", *_RETURNS),
    Entry(c.why_q, "Why Q?", *_INSIDE),
    Entry(p.noisy_return, "Bias and noise", "bias_variance", {"bias_tab": "Targets", "bias_ahead": "full"}),
    Entry(p.n_step_target, "n-step target", "one_episode", {"episode_right_method": "n-step TD"}),
    Entry(c.path_return, "Returns on a path", *_INSIDE),
    Entry(c.path_update, "Q update", "cliff", _INSIDE[1] | {"cliff_agents": "Monte Carlo"}),
    Entry(c.action_probability, "ε-greedy", "cliff", {}),
    Entry(c.sarsa_or_q_learning, "SARSA or Q-learning", "cliff", {}),
    Entry(p.running_mean, "Running mean", *_RETURNS),
    Entry(c.greedy_after_update, "Does greedy flip?", *_INSIDE),
    Entry(c.lock_in, "No exploration", "your_map", _LOCK_IN),
    Entry(c.fixed_epsilon, "A fixed ε", "cliff", {"cliff_tab": "Sweeps", "cliff_swept": "ε"}),
    Entry(p.lambda_return, "λ-return", "traces", {}),
    Entry(p.trace_after_revisit, "Traces", "traces", {"traces_tab": "Traces"}),
)
BY_KIND = {entry.words.__name__: entry for entry in _ENTRIES}
KINDS = {entry.title: kind for kind, entry in BY_KIND.items()}
TITLES = {
    f"{number} {name}": [BY_KIND[kind].title for kind in kinds]
    for number, (name, kinds) in enumerate(
        zip(("Recognise", "Apply", "Analyse", "Combine", "Master"), LEVELS, strict=True), 1
    )
}
