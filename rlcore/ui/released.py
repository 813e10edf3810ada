"""Links from releases 0.1 and 0.2 named a tab by its label. This table sends each to the view that answers it now."""

from collections.abc import Mapping
from urllib.parse import parse_qs

_AGENTS = {
    "Routes": "routes",
    "Inside the agents": "inside&look=values",
    "Training or greedy": "exploring",
    "Sweeps": "exploring&look=sweep",
}
# A page's prefix -> an old label -> the tab's name, and any settings that bring up the old tab's subject.
MOVED_TABS = {
    "walk": {"Learning": "race", "Step sizes": "steps&many=true", "Batch": "batch"},
    "sweep": {
        "Best step size": "ahead",
        "Heat map": "ahead&look=steps",
        "From n to λ": "lambda",
        "Learning curves": "curves",
    },
    "cliff": _AGENTS,
    "map": _AGENTS,
    "bias": {
        "Estimates": "estimates",
        "First or every visit": "estimates&look=visits",
        "Targets": "targets",
        "By episode": "dip",
    },
    "episode": {
        "Replay": "replay",
        "Your replay": "replay&look=typed",
        "Your episodes": "batch",
        "Your returns": "returns",
    },
    "traces": {
        "The λ-return": "blend",
        "Where it leads": "blend",
        "Traces": "traces",
        "Forward and backward": "views",
        "TD(1)": "views&look=whole",
    },
    "wins": {"Contest": "contest"},
    "endless": {"Cut short": "cut", "Never ending": "never"},
    "alike": {"Crossing paths": "crossing", "Grouped states": "groups"},
    "off": {
        "One episode": "weights",
        "Variance": "weights",
        "Learning": "estimates",
        "Two examples": "estimates&look=examples",
        "The max": "qlearning",
        "No ratio": "qlearning&look=ratio",
    },
    "blackjack": {"Values": "values", "Policies": "policies"},
    "chain": {"The chain": "chain", "The race": "race"},
    "practice": {"Problems": "problems", "Self-test": "quiz"},
}


def upgraded(prefix: str, link: Mapping[str, list[str]]) -> dict[str, list[str]]:
    label = link.get(f"{prefix}_tab", [""])[-1]
    moved = MOVED_TABS.get(prefix, {}).get(label)
    return {**link, **{f"{prefix}_{name}": texts for name, texts in parse_qs(moved and f"tab={moved}").items()}}
