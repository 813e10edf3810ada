"""The policies that Monte Carlo and Q-learning find, beside the best one."""

import pandas as pd

import rlcore as rl
from rlcore.charts.blackjack import policy_map
from rlcore.charts.palette import hue_of
from rlcore.tables.blackjack import best_choices, learned_choices, mistakes
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Caption
from rlcore.ui.text import named
from rlcore.ui.views.blackjack.games import CHECKPOINTS, RULES, WITH_KEY, game, scrubber, titles
from rlcore.ui.views.blackjack.settings import Game
from rlcore.words import count, fixed, short

# No game is longer: from 12 with a usable ace, aces up to 21, and then again without one.
_LONGEST_GAME = 20
_TERMS = [
    *RULES,
    ("Exploring starts", "each game begins with a random hand and a random action."),
    ("Cost", "what a wrong choice loses in 100 such hands, at a stake of 1, if all later play is the best."),
]


def show(s: Game) -> Answer:
    epsilon = 0.0 if s.starts else s.epsilon
    agents = [
        rl.MonteCarloControl(alpha=None, epsilon=epsilon, exploring_starts=s.starts, max_steps=_LONGEST_GAME),
        rl.QLearning(alpha=s.q_step, epsilon=s.epsilon, max_steps=_LONGEST_GAME),
    ]
    world, size, names = game().as_argument, (1, CHECKPOINTS[-1], s.seed), ("monte_carlo", "q_learning")
    trainings = [
        Call(name, rl.control, world, agent, *size, checkpoints=CHECKPOINTS).as_argument
        for name, agent in zip(names, agents, strict=True)
    ]
    best, scores = Call("best", best_choices, world).as_argument, Call("scores", mistakes, world, trainings)

    def learned(index: int) -> Picture:
        table = Call(f"{names[index]}_choices", learned_choices, world, trainings[index]).as_argument
        note, has_key = "Boxed: wrong. Stakes lost in 100 such hands.", index > 0
        chart = Call(f"{names[index]}_chart", policy_map, table, best, titles(agents[index]), note, has_key)
        return Picture(chart, f"{agents[index].name}: its choice with each hand", WITH_KEY if has_key else 1)

    exact = Call(
        "best_chart", policy_map, best, best, ["The best policy, exact"], "The fainter, the closer the call.", False
    )
    by_agent = [rows for _, rows in scores.result.groupby("agent", sort=False)]
    monte_carlo, q_learning = (_caption(rows, agent) for rows, agent in zip(by_agent, agents, strict=True))
    best_worth = Caption([f"The best policy: {fixed(scores.result['best_worth'].iloc[0])} a game"] * len(CHECKPOINTS))
    return Answer(
        _cause(s, *agents),
        [[learned(0), Picture(exact, "The best choice with each hand"), learned(1)]],
        scrubber=scrubber(CHECKPOINTS[-1], monte_carlo, best_worth, q_learning),
        finding=f"In this one run, after {CHECKPOINTS[-1]:,} games: {' '.join(map(_verdict, by_agent, agents))}",
        terms=dict(_TERMS),
        onward=Onward("Can random play tell what a hand is worth?", "off_policy?off_tab=Two+examples"),
        methods=agents,
        numbers=[scores],
    )


def _cause(s: Game, monte_carlo_agent: rl.Agent, q_agent: rl.Agent) -> str:
    monte_carlo, q_learning = named(monte_carlo_agent), named(q_agent)
    if s.epsilon == 0:
        why = (
            f"At ε = 0 {q_learning if s.starts else 'each agent'} repeats whichever action looks better, so one that "
            "had bad luck early may never be tried again."
        )
        why += f" Exploring starts make {monte_carlo} try both." if s.starts else ""
    elif s.starts:
        why = (
            f"Noise in the estimates flips close calls first. {monte_carlo}, with exploring starts, averages its noise "
            f"away, so in time only near ties are wrong. {q_learning}'s step never shrinks, so worse ones can stay."
        )
    else:
        why = (
            f"{monte_carlo} is on-policy: its returns include later random moves, which make a hit look worse as ε "
            f"rises. {q_learning} is off-policy: its target assumes the best next move, so only noise misleads it."
        )
    return f"Stick, and take no more cards, above the dashed line. {why}"


def _caption(scores: pd.DataFrame, agent: rl.Agent) -> Caption:
    rows = zip(scores["wrong"], scores["tied"], scores["worth"], strict=True)
    texts = [
        f"{agent.name}: {wrong} wrong{f', {tied} tied' if tied else ''}; {fixed(worth)} a game"
        for wrong, tied, worth in rows
    ]
    return Caption(texts, hue_of(agent))


def _verdict(scores: pd.DataFrame, agent: rl.Agent) -> str:
    last = scores.iloc[-1]
    if not last["wrong"]:
        return f"{named(agent)} gets no hand wrong."
    return (
        f"{named(agent)} gets {count(last['wrong'], 'hand')} of 200 wrong, at a cost of up to "
        f"{short(100 * last['dearest'], 0)} in 100 such hands. Over all hands, it loses "
        f"{fixed(100 * (last['best_worth'] - last['worth']), 2)} more in 100 games than the best policy does."
    )
