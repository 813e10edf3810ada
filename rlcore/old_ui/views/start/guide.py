"""The route through the lab, the relation to dynamic programming, and the notation."""

import streamlit as st

from rlcore.old_ui.links import link_to

# A question, its page, and the page's settings as they stand in a link.
ROUTE: tuple[tuple[str, str, dict[str, str]], ...] = (
    ("What does each method do with one episode?", "one_episode", {}),
    ("Which learns sooner, at equal step sizes?", "random_walk", {"walk_mc_alpha": "0.1"}),
    ("Why is one noisy and the other biased?", "bias_variance", {"bias_tab": "Targets"}),
    ("Is something in between better than both?", "sweep", {"sweep_method": "λ-return"}),
    ("How does λ mix them?", "traces", {"traces_lam": "0.6"}),
    ("When does Monte Carlo win?", "who_wins", {"wins_initial": "0"}),
    ("What if episodes never end?", "endless", {"endless_tab": "Never ending"}),
    ("Why does the better policy earn less?", "cliff", {}),
    ("What happens on a map of my own?", "your_map", {}),
    ("Can I do it by hand?", "practice", {"practice_level": "2 Apply"}),
)

_THREE_WAYS = """
| Method | Learns from | Looks ahead | Needs a model |
|---|---|---|---|
| :orange[**Monte Carlo**] | one sampled path | to the end | no |
| :blue[**TD**] | one sampled step | one step, then an estimate | no |
| **Dynamic programming** | all possible steps | one step, then estimates | yes |
"""
_NOTATION = """
| Term | Meaning |
|---|---|
| Sₜ, Aₜ, Rₜ₊₁ | the state, the action and the reward that follows |
| Gₜ | the return: Rₜ₊₁ + γRₜ₊₂ + γ²Rₜ₊₃ + … |
| V, Q | the estimated return from a state, or from a state and action |
| target | what an update moves V towards |
| bootstrapping | using an estimate inside a target |
| α, γ, ε | the step size, the discount and the chance of a random action |
| n, λ | how far a target looks ahead: in steps, or as a fading mix |
| run | one repeat of an experiment, from scratch |
"""


def show() -> None:
    route, background = st.columns(2)
    with route:
        st.header("A ten-minute route", anchor=False)
        with st.container(gap="xxsmall"):
            for number, (question, page, settings) in enumerate(ROUTE, 1):
                link_to(page, f"**{number}**\u2003{question}", settings)
    with background:
        st.header("And dynamic programming?", anchor=False)
        st.markdown(_THREE_WAYS)
        st.header("Notation", anchor=False)
        st.markdown(_NOTATION)
