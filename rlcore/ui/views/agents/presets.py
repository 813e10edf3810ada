"""Questions about the cliff. Those that need another map are in your_map."""

from rlcore.ui.rail import BOOK, Preset
from rlcore.ui.views.agents.settings import MEDIAN, SWEEPS
from rlcore.ui.views.agents.settings import Cliff as S

_THREE = S.agents.at(["SARSA", "Q-learning", "Expected SARSA"])

PRESETS = (
    Preset(
        "What if ε fades to 0?",
        "Q-learning overtakes SARSA. With no random steps, its route along the edge is safe. SARSA keeps its detour, "
        "since it no longer tries the edge.",
        S.decay.at(0.99),
    ),
    Preset(
        "Does a smaller step help SARSA?",
        "Yes. One unlucky fall moves its values less, so its route settles.",
        S.alpha.at(0.1),
    ),
    Preset(
        "How does Monte Carlo fare on the cliff?",
        "Worse. It changes nothing until an episode ends, so it can repeat a bad move until the step cap. "
        "TD lowers that move's value at once and tries another.",
        S.agents.at(["Monte Carlo", "SARSA"]),
        S.summary.at(MEDIAN),
    ),
    Preset(
        "What can a fixed ε earn at best?",
        "The dotted line, however long it learns: an agent that always explores must pay for its random steps.",
        S.tab.at(SWEEPS),
        S.swept.at("ε"),
        _THREE,
    ),
    Preset(
        "Book: Figure 6.3",
        "Expected SARSA averages over the next action, so a large α does not shake it. The book's long run is "
        "100,000 episodes; this one is 2,000.",
        S.tab.at(SWEEPS),
        _THREE,
        S.episodes.at(2000),
        S.runs.at(20),
        shelf=BOOK,
    ),
)
