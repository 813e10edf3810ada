"""One episode, with its ratios multiplying."""

import pandas as pd

import rlcore as rl
from rlcore.charts.palette import MONTE_CARLO, TD
from rlcore.charts.ratios import episode_path, ratio_products
from rlcore.tables.off_policy import ratio_steps
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Caption, Scrubber
from rlcore.ui.text import coloured
from rlcore.ui.views.off_policy.sampling import BEHAVIOUR, TD_EQUATION, amount
from rlcore.ui.views.off_policy.settings import RANKS, SAMPLED, OffPolicy
from rlcore.words import count, percent, short


def show(s: OffPolicy) -> Answer:
    table = Call("steps", ratio_steps, s.chain().as_argument, SAMPLED, RANKS[s.episode], s.seed)
    steps, monte_carlo, td = table.result, coloured("Monte Carlo", MONTE_CARLO), coloured("TD", TD)
    path = Call("path_chart", episode_path, table.as_argument, rl.RandomWalk(s.states).state_names, len(steps))
    products = Call("weight_chart", ratio_products, table.as_argument, len(steps))

    if s.policy == s.behaviour:
        cause = (
            f"Here the two policies are the same, so every ratio is 1, and {monte_carlo} and {td} need no correction. "
            "Move one of them to learn off-policy."
        )
    else:
        cause = (
            "Yes: that is off-policy learning. A step that the policy would take more often than the behaviour counts "
            f"for more, by its ratio ρ. A return rests on every step, so {monte_carlo} multiplies all the ratios. "
            f"{td} needs one at a time."
        )
    product, reward = steps["product"].iloc[-1], steps["reward"].sum()
    return Answer(
        cause,
        [
            [
                Picture(path, "The episode's path, with each step's ratio", 1.3),
                Picture(products, "The ratios and their product"),
            ]
        ],
        scrubber=Scrubber("Step", list(map(str, steps["step"])), captions=_captions(s, steps), frame_ms=700),
        finding=f"After {count(len(steps), 'step')} the return is {short(reward)}. {monte_carlo} gives it a weight of "
        f"{amount(product)}, or {percent(steps['share'].iloc[0])} of all {SAMPLED} episodes' total. "
        f"The largest weight for {td} is {amount(steps['ratio'].max())}.",
        terms=dict([BEHAVIOUR]),
        onward=Onward("What do the ratios do to the estimates?", "off_policy?off_tab=Learning"),
        methods=s.corrected()[::2],
        equations=[TD_EQUATION],
        numbers=[table],
    )


def _captions(s: OffPolicy, steps: pd.DataFrame) -> list[Caption]:
    chances = dict(zip(("right", "left"), zip(*s.policies(), strict=True), strict=True))
    ratios, products = [], []
    for step in steps.to_dict("records"):
        (policy, behaviour), ratio = chances[step["action"]], amount(step["ratio"])
        ratios.append(f"From {step['state']}, {step['action']}: ρ = {policy:g} ÷ {behaviour:g} = {ratio}")
        products.append(f"So far: {amount(step['product_before'])} × {ratio} = {amount(step['product'])}")
    return [Caption(ratios, TD), Caption(products, MONTE_CARLO)]
