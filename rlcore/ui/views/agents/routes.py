"""Each agent's greedy route and real episodes, and what it earns while training."""

from rlcore.tables.agents import late_results, return_curves
from rlcore.ui.answer import Answer
from rlcore.ui.calls import Call
from rlcore.ui.views.agents import words
from rlcore.ui.views.agents.pictures import curves, onward_tab, returns_note, route_boards
from rlcore.ui.views.agents.settings import GREEDY, AgentSettings


def show(s: AgentSettings) -> Answer:
    comparison = s.comparison()
    trainings = comparison.result.trainings
    results = Call("results", late_results, comparison.as_argument, s.by_median)
    table = Call("returns", return_curves, comparison.as_argument, s.window, s.by_median)
    returns = curves(s, table, "training", "Return while training", returns_note(s), height=245)
    is_stuck = not all(census.route.reaches_goal for census in comparison.result.censuses)
    return Answer(
        words.reason(s, trainings, results.result),
        [*route_boards(s, comparison), [returns]],
        finding=words.earnings(s, trainings) + words.training_caveats(s, results.result),
        terms=[
            ("Greedy route", "where the best-looking actions lead, in a typical run." + " It sticks at ✕." * is_stuck)
        ],
        onward=onward_tab(s, "What does exploring cost?", GREEDY),
        methods=s.learners(),
        numbers=[results],
        data=[Call("episodes", type(comparison.result).to_frame, comparison.as_argument)],
    )
