"""Settings at which a sentence that holds at the defaults would be false."""

import pytest

from tests.ui.visits import charts, prose, visit

CLIFF = "............\n............\n............\nSCCCCCCCCCCG"
CORRIDOR = "S" + "." * 28 + "G"
SLIPPERY = {"map": CLIFF, "slip": 0.1}


@pytest.mark.parametrize(
    ("name", "settings", "said", "unsaid"),
    [
        ("random_walk", {"states": 51}, "curves cross", "chasing"),
        ("random_walk", {"states": 3, "td_alpha": 0.02}, "Monte Carlo leads from episode 8", "early"),
        ("bias_variance", {"mc_alpha": 0.1}, "skips revisits", "targets alone"),
        ("bias_variance", {"mc_alpha": 0.1, "visits": "every"}, "targets alone", "skips"),
        ("bias_variance", {"tab": "Targets", "ahead": "full"}, "With the full return,", "= full"),
        ("bias_variance", {"tab": "Targets"}, "their sum stays the same", "No n gives"),
        ("bias_variance", {"tab": "Targets", "learned": 50}, "exact bias", "stays the same"),
        ("random_walk", {"tab": "Step sizes"}, "for Monte Carlo at α = ", "for TD(0)"),
        ("your_map", {"map": CORRIDOR, "cap": 20}, "cuts off 100% of the late episodes", "plain sums"),
        ("your_map", {"map": CORRIDOR, "cap": 20, "tab": "Sweeps", "episodes": 5}, "cuts off 100%", "plain sums"),
        ("your_map", SLIPPERY | {"epsilon": 0.0, "agents": ["n-step SARSA", "Q-learning"]}, "earns", "exploring"),
        ("your_map", SLIPPERY | {"epsilon": 0.02}, "earns", "exploring"),
        ("cliff", {"gamma": 0.9}, "plain sums of rewards", "cap"),
        ("cliff", {"tab": "Sweeps", "episodes": 1, "agents": ["SARSA"]}, "Early: episode 1,", "their"),
        (
            "cliff",
            {"tab": "Inside the agents", "episodes": 1, "gamma": 0.9, "initial": -10, "cap": 20},
            "best Q is −10",
            "from none",
        ),
        ("endless", {"cap": 50}, "Over 99% of episodes end", "fair sample"),
        ("sweep", {"episodes": 1}, "first 1 episode.", "1 episodes"),
        ("who_wins", {"extras": ["True online TD(λ)"], "lam": 0.0}, "TD(0)\n≈ TD(λ)", "TD(0)\nby"),
    ],
)
def test_a_sentence_follows_its_numbers(name, settings, said, unsaid):
    app = visit(name, **settings)
    in_charts = [text for _, _, layers in charts(app) for text in layers.get("texts", {}).get("text", ())]
    shown = " ".join([prose(app), *in_charts])
    assert said in shown
    assert unsaid not in shown
