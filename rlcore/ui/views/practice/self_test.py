"""Questions to answer from memory, each with its answer on the back."""

import streamlit as st

from rlcore.ui.answer import Answer
from rlcore.ui.settings import Settings

CARDS = {
    "What does TD have in its target that Monte Carlo does not?": "An estimate: the value of the next state. That is "
    "bootstrapping, and it is why TD need not wait for the end.",
    "Why is a return noisier than TD's target?": "It depends on every random step up to the end. TD's target depends "
    "on one.",
    "Is a Monte Carlo estimate always unbiased?": "No. The return is. The estimate is biased while the start value "
    "lingers, and when it averages every visit.",
    "What do n and λ trade?": "Looking further ahead leans less on wrong estimates, and takes in more noise.",
    "Why does Q-learning earn less than SARSA on the cliff?": "It learns the values of the greedy policy, so it walks "
    "the edge. But it still explores, and falls. SARSA's values include its own exploring.",
    "An episode is cut off. What can each method do with it?": "TD bootstraps from where it stopped. Monte Carlo has "
    "no complete return: it must drop the episode, or treat the cut as the end.",
    "When does TD settle on a wrong value?": "When states that look alike lead to different futures, so that the "
    "Markov property fails. TD leans on their one shared estimate, and Monte Carlo does not.",
    "Why is importance sampling noisier for Monte Carlo than for TD?": "A return needs the product of every step's "
    "ratio. TD's target needs one ratio.",
    "What does dynamic programming need that the others do not?": "A model: each step's chances and rewards.",
}


def show(s: Settings) -> Answer:
    return Answer("Answer in your head, then open the card.", [[_draw_cards]])


def _draw_cards() -> None:
    for question, answer in CARDS.items():
        st.expander(question).markdown(answer)
