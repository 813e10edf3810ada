"""Episodes that are cut off at a time limit, and the bug of taking that limit for an ending."""

from functools import partial
from typing import NamedTuple

import streamlit as st

import rlcore as rl
from rlcore.charts.cuts import cut_walks_chart, cut_walks_table, limit_table, share_ended
from rlcore.charts.palette import PINK
from rlcore.ui.answer import Answer, Onward, Row
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Scrubber
from rlcore.ui.tab import Preset, Tab
from rlcore.ui.text import NAMED_MONTE_CARLO, NAMED_TD, coloured
from rlcore.ui.views.endless import MORE, SAMPLE, Endless
from rlcore.ui.views.learners import piles_of_learners
from rlcore.words import count, short

_MISTAKEN = coloured("Mistaken TD", PINK)
_NEARLY_ALL, _VISIBLE = 0.99, 0.02


class Verdict(NamedTuple):
    ended: float  # the share of walks
    # How far off each is on average, after the last episode.
    monte_carlo_offset: float
    td_offset: float
    is_sample_unfair: bool  # Monte Carlo averages its returns, and is still off
    limit_gap: float | None  # the mistaken TD's exact limit less the truth, where they differ most


def show(s: Endless) -> Answer:
    walk = s.walk()
    limit = Call("limit", limit_table, walk, s.cap, s.initial) if s.mistake else None
    methods: list[rl.Method] = [s.monte_carlo(), rl.NStepTD(1, s.td_alpha), *[rl.CutAsEnding(s.td_alpha)] * s.mistake]
    names = ["Monte Carlo", "TD", "Mistaken TD"][: len(methods)]
    piles = piles_of_learners(s, walk, methods, names, s.episodes, s.cap, limit)
    ended, (monte_carlo, td) = share_ended(piles.comparison.result), [each.result.iloc[-1] for each in piles.shapes[:2]]
    has_enough = s.monte_carlo().step_size is None and ended * s.episodes >= 20
    is_unfair = has_enough and ended < _NEARLY_ALL and monte_carlo["offset"] > max(_VISIBLE, monte_carlo["scatter"] / 2)
    gap = max(limit.result["limit"] - limit.result["truth"], key=abs) if limit else None
    verdict = Verdict(ended, monte_carlo["offset"], td["offset"], bool(is_unfair), gap)

    rows: list[Row]
    if limit:
        right, wrong = rl.CutAsEnding.right_line, rl.CutAsEnding.wrong_line
        lines = f"{NAMED_MONTE_CARLO} skips a cut walk.", f"{NAMED_TD}: `{right}`", f"{_MISTAKEN}: `{wrong}`"
        rows = [piles.pictures, [partial(st.markdown, line, text_alignment="center") for line in lines]]
    else:
        walks = Call("walks", cut_walks_table, walk, s.cap, s.seed, ended)
        rows = [[Picture(Call("walks_chart", cut_walks_chart, walks.as_argument), "Which walks end"), *piles.pictures]]
    return Answer(
        _who_can_learn(s, verdict) if gap is None else _the_mistake(gap),
        rows,
        verdict=verdict,
        scrubber=Scrubber("Episodes so far", [f"{done:,}" for done in piles.frames]),
        finding="Gymnasium calls a real ending `terminated`, and a time limit `truncated`." * s.mistake,
        onward=Onward("What if the walk never ends?", "endless?endless_tab=never"),
        methods=methods,
        numbers=[*piles.shapes, *([limit] if limit else [])],
    )


def _who_can_learn(s: Endless, verdict: Verdict) -> str:
    if verdict.ended == 0:
        within = f"No walk ends within {count(s.cap, 'step')}"
        return (
            f"{within}, so {NAMED_MONTE_CARLO} has no return to learn from, and {NAMED_TD} never sees what an end pays."
        )
    if verdict.ended == 1:
        return f"Here every walk ends in time, so {NAMED_MONTE_CARLO} and {NAMED_TD} both learn from all of them."
    unfair = (
        " A quick walk that passes near an end mostly leaves by it, which is no fair sample." * verdict.is_sample_unfair
    )
    return (
        f"{NAMED_MONTE_CARLO} needs a whole return, so it learns only from the walks that end in time.{unfair} "
        f"{NAMED_TD} learns from every step."
    )


def _the_mistake(gap: float) -> str:
    effect = (
        f"so it settles up to {short(abs(gap), 2)} too {'low' if gap < 0 else 'high'}"
        if abs(gap) >= 0.005
        else "which hardly matters at these settings"
    )
    return (
        f"No. A walk that is cut off still has a future, and {NAMED_TD} uses its estimate of that. "
        f"{_MISTAKEN} takes that future to be worth 0, {effect}."
    )


CUT = Tab(
    "cut",
    "Cut short",
    lambda s: "Is a time limit an ending?" if s.mistake else "What if episodes are cut short?",
    show,
    [Endless.cap, Endless.td_alpha, Endless.mistake],
    [Endless.episodes, Endless.gamma, *MORE, *SAMPLE],
    topics="truncated terminated time limit Gymnasium",
    presets=[
        Preset(
            "Is a time limit an ending?",
            f"No. A walk that is cut off still has a future, and {NAMED_TD} uses its estimate of that. "
            f"{_MISTAKEN} takes "
            "that future to be worth 0, so it settles far too low. This bug keeps turning up in real code.",
            Endless.mistake.at(True),
            claim=lambda verdict: verdict.limit_gap < -0.2 and verdict.td_offset < 0.05,
        ),
        Preset(
            "Do more episodes cure Monte Carlo?",
            f"No. A quick walk through A nearly has to leave on the left, so {NAMED_MONTE_CARLO} settles on the wrong "
            f"values. {NAMED_TD} learns from the unfinished walks too, and ends nearer the truth.",
            Endless.episodes.at(1000),
            Endless.td_alpha.at(0.02),
            claim=lambda verdict: verdict.is_sample_unfair and verdict.td_offset < verdict.monte_carlo_offset / 2,
        ),
        Preset(
            "Can TD learn from two steps?",
            f"No. The nearest end is three steps away. {NAMED_TD} learns from unfinished walks, but not about rewards "
            "that it never sees.",
            Endless.cap.at(2),
            claim=lambda verdict: verdict.ended == 0 and verdict.td_offset > 0.2,
        ),
    ],
)
