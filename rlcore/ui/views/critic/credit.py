"""Which steps of one walk get the credit for how it ended."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from rlcore.charts.credit import chance_chart, chance_table, close_walk, credit_bars, credit_chart
from rlcore.charts.palette import MONTE_CARLO, TD
from rlcore.experiments.credit import episode_credit
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.tab import Preset, Tab
from rlcore.ui.views.critic import EQUATIONS, TERMS, THE_CRITIC, THE_GROUP, Critic
from rlcore.words import count


class Verdict(NamedTuple):
    wins: bool
    # Steps that went left and are praised, or went right and are blamed.
    misjudged_by_group: int
    misjudged_by_critic: int
    is_own_swing: bool  # the critic's credit is each step's change in the chance of winning
    is_as_group: bool
    first_share: float  # the critic's credit for the first step, against the group's


def show(s: Critic) -> Answer:
    rights = Call("rights", close_walk, s.steps, s.seed)
    credit = Call("credit", episode_credit, rights.as_argument, insight=s.insight, lam=s.lam)
    verdict = _verdict(credit.result)
    if verdict.is_as_group:
        critic, title = "gives just the same here", "the same credit too"
    elif verdict.is_own_swing:
        critic, title = "gives each step its own swing in the chance of winning", "each step gets its own swing"
    elif s.lam == 0:
        critic, title = "gives each step only as much of its swing as it can see", "the swings that it sees"
    else:
        critic, title = (
            "gives each step the swing that it sees, and a share of the later ones",
            "λ passes credit back to earlier steps",
        )

    chances = Call("chances", chance_table, credit.as_argument)
    rows = [[Picture(Call("chance_picture", chance_chart, chances.as_argument), "The chance of winning, by step")]]
    for name, column, heading, hue in (
        (
            "group",
            "group_advantage",
            f"Group: reward {verdict.wins:d}, less the average 0.5",
            MONTE_CARLO,
        ),
        ("critic", "advantage", f"Critic: {title}", TD),
    ):
        bars = Call(f"{name}_credit", credit_bars, credit.as_argument, column, heading)
        rows.append([Picture(Call(f"{name}_chart", credit_chart, bars.as_argument, hue), f"The {name}'s credit")])
    wrongly = "praises" if verdict.wins else "blames"
    even = f", so it {wrongly} {count(verdict.misjudged_by_group, 'step')} that {'hurt' if verdict.wins else 'helped'}"
    return Answer(
        f"A walk wins if most of its steps go right. A {THE_GROUP} of walks gives every step the same credit"
        f"{even if verdict.misjudged_by_group else ''}. A {THE_CRITIC} {critic}.",
        rows,
        verdict=verdict,
        finding="GRPO scores a language model's answers by the group, and PPO by a critic, through GAE. "
        "This is a toy: a real critic has to be learned.",
        terms=TERMS,
        onward=Onward("What does each way cost?", "critic?critic_tab=cost"),
        equations=EQUATIONS,
        numbers=[credit],
    )


def _verdict(credit: pd.DataFrame) -> Verdict:
    critic, group, way = credit["advantage"], credit["group_advantage"], np.where(credit["right"], 1, -1)
    return Verdict(
        bool(credit["next_chance"].iloc[-1]),
        int((way * group < 0).sum()),
        int((way * critic < -1e-9).sum()),
        bool(np.allclose(critic, credit["next_chance"] - credit["chance"])),
        bool(np.allclose(critic, group)),
        float(critic.iloc[0] / group.iloc[0]),
    )


CREDIT = Tab(
    "credit",
    "Credit",
    "Critic or group: which steps get the credit?",
    show,
    [Critic.lam, Critic.insight, Critic.steps],
    [Critic.seed],
    topics="GAE advantage PPO GRPO RLOO language models LLM deep RL actor-critic",
    presets=[
        Preset(
            "What if the critic is blind?",
            f"A blind {THE_CRITIC} sees nothing happen until the reward comes. λ passes that back, "
            "but it fades with each step, so the first steps get almost no credit.",
            Critic.insight.at(0.0),
            Critic.lam.at(0.6),
            claim=lambda verdict: 0 < verdict.first_share < 0.05,
        ),
        Preset(
            "And if it is blind, with λ = 1?",
            f"Then the reward reaches every step in full, and the {THE_CRITIC} gives just what the {THE_GROUP} does. "
            "Both are now Monte Carlo.",
            Critic.insight.at(0.0),
            Critic.lam.at(1.0),
            claim=lambda verdict: verdict.is_as_group,
        ),
    ],
)
