"""The deadly triad: bootstrapping, a shared weight and another policy's episodes."""

from typing import NamedTuple

import pandas as pd

import rlcore as rl
from rlcore.charts.palette import MONTE_CARLO, TD, hue_of
from rlcore.charts.triad import (
    FIRST_VALUES,
    STEPS,
    growth_chart,
    growth_table,
    pulls_chart,
    pulls_table,
    triad_arrows,
    triad_states,
)
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Caption, Scrubber
from rlcore.ui.tab import Tab
from rlcore.ui.text import NAMED_MONTE_CARLO, NAMED_TD
from rlcore.ui.views.graphs import graph_picture
from rlcore.ui.views.look_alike import Alike
from rlcore.words import short
from rlcore.worlds.examples import two_states

_POLICY, _BEHAVIOUR = 0.95, 0.5  # chances of staying in B
_HUES = {"Monte Carlo": MONTE_CARLO, "TD": TD}


class Verdict(NamedTuple):
    last_value: float  # of A, which starts at 1 and is truly 0
    grows: bool


def show(s: Alike) -> Answer:
    behaviour, features = _BEHAVIOUR if s.off_policy else _POLICY, [[1], [2]] if s.shared else [[1, 0], [0, 1]]
    chain, episodes = Call("chain", two_states, _POLICY, behaviour), 300 if s.shared else 3000
    methods: list[rl.Method] = [rl.GradientMonteCarlo(features), rl.SemiGradientTD(features)]
    method, kept = methods[s.bootstraps], list(range(0, episodes + 1, episodes // 100))
    runs = [
        Call(name, rl.predict, chain.as_argument, each, 1, episodes, FIRST_VALUES, s.seed, checkpoints=kept)
        for name, each in zip(("monte_carlo", "td"), methods, strict=True)
    ]
    last = float(runs[s.bootstraps].result.values[0, -1, 0])
    verdict = Verdict(last, last > FIRST_VALUES[0])

    title = f"{list(_HUES)[s.bootstraps]} {'blows up' if verdict.grows else 'settles'}"
    growth = Call("growth", growth_table, [run.as_argument for run in runs], list(_HUES), int(s.bootstraps), title)
    pulls = Call("pulls", pulls_table, chain.as_argument, method)
    states, arrows = Call("states", triad_states, s.shared), Call("arrows", triad_arrows, _POLICY, behaviour)
    pictures = [
        graph_picture("world", states, arrows, "Nothing ever pays", 0.9, height=320),
        Picture(Call("pulls_picture", pulls_chart, pulls.as_argument, hue_of(method)), "Each update's pull on A"),
        Picture(Call("growth_picture", growth_chart, growth.as_argument, _HUES), "The value of A by episode", 1.15),
    ]
    captions = [Caption(_captions(pulls.result, s), hue_of(method))]
    return Answer(
        _why(s, verdict),
        [pictures],
        verdict=verdict,
        scrubber=Scrubber("Update", ["none yet", *STEPS], captions=captions, frame_ms=1500),
        finding="The three switches are the **deadly triad**. "
        "Deep Q-learning has all three, so it needs tricks to stay stable.",
        onward=Onward("Why are off-policy returns noisy?", "off_policy?off_tab=weights"),
        methods=methods,
        numbers=[pulls],
    )


def _why(s: Alike, verdict: Verdict) -> str:
    if verdict.grows:
        return (
            f"A and B share one number, w. {NAMED_TD} pulls A up towards B, "
            "which raises B too. Endings pull w down, but "
            f"the data end more often than the policy, so that pull is scaled down. {NAMED_MONTE_CARLO} just aims at 0."
        )
    if not s.bootstraps:
        return (
            f"Without bootstrapping it settles. {NAMED_MONTE_CARLO}'s target is the real return, which w cannot change."
        )
    if not s.shared:
        return (
            f"With a value for each state, {NAMED_TD} settles. Raising A no longer raises B, so B falls and A follows."
        )
    return (
        f"On its own episodes, {NAMED_TD} settles. B's ending now counts in full, "
        "and pulls w down more than A pulls it up."
    )


def _captions(pulls: pd.DataFrame, s: Alike) -> list[str]:
    captions = ["A starts at 1 and B at 2. Both are truly worth 0."]
    for step, old, target, ratio in pulls[["step", "old", "target", "ratio"]].to_numpy().tolist():
        why = f" The policy ends {short(ratio)} times as often as the data do, and that ratio scales the pull."
        scaled = why * (s.bootstraps and s.off_policy and step == STEPS[-1])
        if abs(target - old) < 1e-12:
            captions.append(f"{step}: its target is its own value, so nothing moves.")
        else:
            captions.append(f"{step}: {step[0]} is pulled from {short(old, 2)} towards {short(target, 2)}.{scaled}")
    return captions


TRIAD = Tab(
    "triad",
    "The deadly triad",
    "Why can TD blow up when Monte Carlo cannot?",
    show,
    [Alike.bootstraps, Alike.shared, Alike.off_policy],
    [Alike.seed],
    topics="diverge semi-gradient function approximation features deep RL DQN",
)
