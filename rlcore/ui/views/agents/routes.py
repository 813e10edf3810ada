"""Each agent's greedy route and real episodes, and what it earns while training."""

from rlcore.tables.agents import late_results
from rlcore.ui.answer import Answer
from rlcore.ui.calls import Call
from rlcore.ui.views.agents import words
from rlcore.ui.views.agents.pictures import onward_tab, returns_table, route_boards, training_curves
from rlcore.ui.views.agents.settings import GREEDY, AgentSettings


def show(s: AgentSettings) -> Answer:
    comparison = s.comparison()
    trainings = comparison.result.trainings
    results = Call("results", late_results, comparison.as_argument, s.by_median)
    table = returns_table(s, comparison)
    is_stuck = not all(census.route.reaches_goal for census in comparison.result.censuses)
    return Answer(
        words.reason(s, trainings, results.result),
        [*route_boards(s, comparison), [training_curves(s, table, height=210, legend=False)]],
        finding=f"{words.earnings(s, trainings)} {words.typical(s, comparison.result)}"
        + words.late_start(s, table.result)
        + words.training_caveats(s, results.result),
        terms=dict([("✕", "where a route sticks, or ends short of a goal.")] * is_stuck),
        onward=onward_tab(s, "What does exploring cost?", GREEDY),
        methods=s.learners(),
        numbers=[results],
        data=[Call("episodes", type(comparison.result).to_frame, comparison.as_argument)],
    )
