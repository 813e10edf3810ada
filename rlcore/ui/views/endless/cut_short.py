"""Monte Carlo and TD when episodes are cut off at a step cap, and when they never end."""

from collections.abc import Callable

import rlcore as rl
from rlcore.tables.learning import experience, final_errors
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.text import named
from rlcore.ui.views.endless.settings import Endless
from rlcore.ui.views.verdicts import at_the_end
from rlcore.ui.views.walks import error_picture, estimates_picture, learning_scrubber
from rlcore.ui.walk_settings import error_span, value_span
from rlcore.words import count, percent

_STRETCHES = 50
_NEARLY_ALL = 0.99


def capped(s: Endless) -> Answer:
    def cause(monte_carlo: str, td: str, ended: float) -> str:
        within = f"within {count(s.cap, 'step')}"
        if ended == 0:
            return f"No episode ends {within}, so {monte_carlo} has no return, and {td} never sees an exit's reward."
        if ended == 1:
            return (
                f"Every episode ends {within}, so {monte_carlo} has a return for each, and uses as many as {td} does."
            )
        unfair = ", and the quick ones are not a fair sample" if ended < _NEARLY_ALL else ""
        return (
            f"{monte_carlo} needs a return, so it can use only the {percent(ended)} of episodes that end {within}"
            f"{unfair}. {td} needs only the next state, so it learns from every step."
        )

    onward = Onward("What if there are no episodes at all?", "endless?endless_tab=Never+ending")
    return _compare(s, s.walk(), s.episodes, s.cap, cause, onward)


def continuing(s: Endless) -> Answer:
    def cause(monte_carlo: str, td: str, _: float) -> str:
        return (
            f"Leaving an end pays and leads back to the start, so no return is ever complete and {monte_carlo} never "
            f"updates. {td} needs only the next reward and the next state, so it updates at every step."
        )

    walk = s.walk(gamma=s.endless_gamma, continuing=True)
    onward = Onward("When does TD settle on the wrong answer?", "look_alike?alike_tab=Crossing+paths")
    return _compare(s, walk, _STRETCHES, s.steps // _STRETCHES, cause, onward)


def _compare(
    s: Endless, walk: rl.RandomWalk, episodes: int, cap: int, cause: Callable[[str, str, float], str], onward: Onward
) -> Answer:
    methods: list[rl.Method] = [s.monte_carlo(), rl.NStepTD(1, s.td_alpha)]
    comparison = Call("comparison", rl.compare, walk, methods, s.runs, episodes, s.initial, s.seed, max_steps=cap)
    used = Call("experience", experience, comparison.as_argument)
    unit, stretch = ("Steps", cap) if walk.continuing else ("Episodes", 1)
    pictures = [
        estimates_picture(comparison, walk.state_names, value_span(walk, s.initial), unit, stretch),
        error_picture(comparison, error_span(walk, s.initial), unit, stretch),
    ]
    return Answer(
        cause(named(methods[0]), named(methods[1]), used.result["share_ended"].item()),
        [pictures],
        scrubber=learning_scrubber(comparison, unit, stretch, early=False),
        finding=at_the_end(comparison.result.summaries, when=f"After {s.steps:,} steps" if walk.continuing else ""),
        onward=onward,
        methods=methods,
        numbers=[used, Call("final", final_errors, comparison.as_argument)],
    )
