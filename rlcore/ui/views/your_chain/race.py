"""Monte Carlo beside TD on the typed chain."""

import re

import rlcore as rl
from rlcore import checks
from rlcore.abridge import told_apart
from rlcore.charts.learning import estimates_listed
from rlcore.reading.numbers import read_number
from rlcore.tables.chain import chain_values
from rlcore.tables.learning import experience, final_errors
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.text import BadInputError, named, users_input
from rlcore.ui.views.typed_box import readable
from rlcore.ui.views.verdicts import at_the_end
from rlcore.ui.views.walks import error_picture, estimates_picture, learning_scrubber
from rlcore.ui.views.your_chain.settings import YourChain
from rlcore.words import count, percent, short


def show(s: YourChain) -> Answer:
    chain = readable(s, s.chain())
    guesses = read_guesses(s.guesses, chain.result.n_states)
    methods: list[rl.Method] = [s.monte_carlo(), s.method_named(s.td, s.td_alpha)]
    comparison = Call("comparison", rl.compare, chain.as_argument, methods, s.runs, s.episodes, guesses, s.seed)
    values, used = (
        Call("truth", chain_values, chain.as_argument),
        Call("experience", experience, comparison.as_argument),
    )

    landmarks = [*values.result["true_value"], *guesses]
    low, high = float(min(landmarks)), float(max(landmarks))
    reach = high - low or 1.0
    names = told_apart(chain.result.state_names, 16)
    pictures = [
        estimates_picture(comparison, names, (low - reach / 20, high + reach / 20), draw=estimates_listed),
        error_picture(comparison, (reach / 50, reach / 2)),
    ]
    (episodes, steps, ended), (monte_carlo, td) = used.result.iloc[0], map(named, methods)
    if chain.result.continuing:
        cause = (
            f"This chain may never end, so it is cut into stretches. {monte_carlo} needs a whole return, and can use "
            f"only the {percent(ended)} of them that reach an end. {td} learns from every step."
        )
    else:
        cause = (
            f"An episode here lasts about {short(steps / episodes, 0)} steps. {monte_carlo} uses its whole "
            f"return at once, with any noise in it. {td} leans on the next estimates, so the first guess "
            "takes time to wear off."
        )
    unreached = int((values.result["share_of_visits"] == 0).sum())
    return Answer(
        cause,
        [pictures],
        scrubber=learning_scrubber(comparison),
        finding=at_the_end(comparison.result.summaries)
        + f" That counts {count(unreached, 'state')} that no episode reaches." * bool(unreached),
        onward=Onward("When does each method win?", "who_wins?wins_tab=Contest"),
        methods=methods,
        numbers=[Call("final", final_errors, comparison.as_argument), used, values],
    )


def read_guesses(text: str, n_states: int) -> list[float]:
    """One for each state. A lone comma between digits is a decimal comma, unless that leaves too few numbers."""
    items = re.split(r"[,;]?\s+|;", text.strip(" ,;[]()") or "0")
    if len(items) == 1 and text.count(",") == n_states - 1:
        if n_states == 2:
            raise BadInputError("The first guess may be one number or two. Write 0.5 for one, or 0, 5 for two.")
        items = items[0].split(",")
    numbers = [read_number(item) for item in items]
    if None in numbers:
        raise BadInputError(f"The first guess holds “{items[numbers.index(None)]}”, which is not a number.")
    if len(numbers) not in (1, n_states):
        raise BadInputError(
            f"The first guess has {len(numbers)} numbers. Give one, or one for each of the {n_states} states."
        )
    with users_input():
        return checks.per_state("The first guess", numbers * (n_states // len(numbers)), n_states).tolist()
