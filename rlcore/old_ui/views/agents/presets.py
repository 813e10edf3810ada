"""Questions about the cliff. Those that need another map are in your_map."""

from rlcore.old_ui.page import Preset
from rlcore.old_ui.views.agents.setup import MEDIAN
from rlcore.old_ui.views.agents.tabs import GREEDY, SWEEPS

PRESETS = (
    Preset(
        "Does a smaller step help SARSA?",
        "At α = 0.1, one unlucky fall moves SARSA's values less, so its route settles.",
        alpha=0.1,
    ),
    Preset(
        "How does Monte Carlo fare?",
        "Monte Carlo changes nothing until an episode ends, so it can repeat a bad move until the step cap. "
        "TD lowers that move's value at once and tries another.",
        agents=["Monte Carlo", "SARSA"],
        summary=MEDIAN,
    ),
    Preset(
        "What if ε fades to 0?",
        "With no exploration left, Q-learning's edge route costs nothing extra. SARSA no longer tries the edge, "
        "so it does not find that out.",
        tab=GREEDY,
        decay=0.99,
    ),
    Preset(
        "What can a fixed ε earn at best?",
        "An agent that always explores must pay for its random steps. The best ε-greedy return is the ceiling, "
        "however long it learns.",
        tab=SWEEPS,
        swept="ε",
        agents=["SARSA", "Q-learning", "Expected SARSA"],
    ),
    Preset(
        "Book: Figure 6.3",
        "Sutton & Barto's Figure 6.3. The book's long run is 100,000 episodes; this one is 2,000.",
        tab=SWEEPS,
        agents=["SARSA", "Q-learning", "Expected SARSA"],
        episodes=2000,
        runs=20,
    ),
)
