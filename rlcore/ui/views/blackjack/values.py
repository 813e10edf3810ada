"""Monte Carlo's and TD's values of each hand, beside the exact ones."""

import pandas as pd

import rlcore as rl
from rlcore.charts.blackjack import Measure, value_map
from rlcore.charts.palette import hue_of
from rlcore.tables.blackjack import errors_by_games, exact_values, learned_values, whole_game
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.scrubber import Caption
from rlcore.ui.text import named
from rlcore.ui.views.blackjack.games import CHECKPOINTS, RULES, WITH_KEY, game, scrubber, titles
from rlcore.ui.views.blackjack.settings import BATCH, ERRORS, Game
from rlcore.words import fixed
from rlcore.worlds.blackjack import SUMS


def show(s: Game) -> Answer:
    policy = Call("policy", rl.Blackjack.sticking_on, game().as_argument, s.stick)
    chain = Call("chain", rl.MDP.under, game().as_argument, policy.as_argument)
    methods: list[rl.Method] = [rl.MonteCarlo(), rl.BatchTD() if s.td == BATCH else rl.NStepTD(1, s.td_step)]
    size = 1, CHECKPOINTS[-1], 0.0, s.seed
    comparison = Call("comparison", rl.compare, chain.as_argument, methods, *size, checkpoints=CHECKPOINTS)
    errors, whole = (
        Call("errors", errors_by_games, comparison.as_argument),
        Call("whole", whole_game, chain.as_argument),
    )

    measure: Measure = "error" if s.show == ERRORS else "value"
    note = "Its estimate, less the exact value." if s.show == ERRORS else "Green wins, and purple loses."

    def learned(name: str, index: int) -> Picture:
        table, has_key = Call(f"{name}_values", learned_values, comparison.as_argument, index), index > 0
        chart = Call(f"{name}_chart", value_map, table.as_argument, measure, titles(methods[index]), note, has_key)
        return Picture(chart, f"{methods[index].name}: the {measure} of each hand", WITH_KEY if has_key else 1)

    by_method = [rows for _, rows in errors.result.groupby("method", sort=False)]
    monte_carlo, td = (_caption(rows, method) for rows, method in zip(by_method, methods, strict=True))
    worth, rarer = whole.result.iloc[0]
    exact = Caption([f"Sticking on {s.stick}, a game is worth {fixed(worth)}"] * len(CHECKPOINTS))
    last = [f"{fixed(rows['error'].iloc[-1])} for {named(m)}" for rows, m in zip(by_method, methods, strict=True)]
    ace, no_ace = map(fixed, by_method[0][["usable_ace", "no_usable_ace"]].iloc[-1])
    return Answer(
        _cause(s, *methods),
        [[learned("monte_carlo", 0), _exact_picture(s, chain), learned("td", 1)]],
        scrubber=scrubber(10_000, monte_carlo, exact, td),
        finding=f"In one run of {CHECKPOINTS[-1]:,} games, the same for both, the RMS error ends at "
        f"{last[0]} and {last[1]}. Hands with a usable ace are {rarer:.0f} times rarer than the others, and "
        f"Monte Carlo's RMS error on them is {ace}, against {no_ace}.",
        terms=dict(RULES),
        onward=Onward("When should you stick?", "blackjack?blackjack_tab=Policies"),
        methods=methods,
        numbers=[errors, whole],
    )


def _exact_picture(s: Game, chain: Call[rl.Chain]) -> Picture:
    table = Call("exact_values", exact_values, chain.as_argument).as_argument
    if s.show == ERRORS:
        chart = Call("exact_chart", value_map, table, "met", ["How often a hand is met"], "Exact, in 10,000 games.")
        return Picture(chart, "How often each hand is met", WITH_KEY)
    chart = Call("exact_chart", value_map, table, "value", ["Exact"], "A win pays +1, and a loss −1.", False)
    return Picture(chart, "The exact value of each hand")


def _caption(errors: pd.DataFrame, method: rl.Method) -> Caption:
    return Caption([f"{method.name}: RMS error {fixed(error)}" for error in errors["error"]], hue_of(method))


def _cause(s: Game, monte_carlo: rl.Method, td: rl.Method) -> str:
    averages = (
        f"What it wins on average. {named(monte_carlo)} averages each hand's own games, so rare hands, such as those "
        "with a usable ace, stay noisy longest."
    )
    if s.stick == SUMS[0]:
        differs = "averages the same results" if s.td == BATCH else "differs only in its step size"
        return f"{averages} This player never hits, so {named(td)} has no next hand to lean on, and {differs}."
    if s.td == BATCH:
        return f"{averages} {named(td)} judges a hit by the hands that it leads to, so it gains from their games too."
    return f"{averages} {named(td)} steps from 0 towards what follows: small steps are slow, and large ones noisy."
