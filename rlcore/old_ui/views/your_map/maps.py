"""The built-in maps, and the questions that they answer."""

from rlcore.old_ui.page import Preset
from rlcore.old_ui.views.agents.setup import MEDIAN
from rlcore.old_ui.views.agents.tabs import INSIDE
from rlcore.worlds.grid import CLIFF_MAP

BRIDGE = "..........\n..######..\n..CCCCCC..\nS........G\n..CCCCCC.."
MAZE = ".......#G\n..#....#.\nS.#....#.\n..#......\n.....#...\n........."
OPEN_FIELD = "S....G\n......\n......"

PRESETS = (
    Preset("Map: bridge", "A short way between two cliffs, and a long safe one.", map=BRIDGE),
    Preset("Map: maze", "With nothing to fall off, exploring costs only steps.", map=MAZE),
    Preset("Map: icy cliff", "One move in five slips sideways, even when greedy.", map=CLIFF_MAP, slip=0.2),
    Preset(
        "How often does ε = 0 lock Monte Carlo in?",
        "A move that once led to a long episode keeps that poor return for ever, since it is never tried again. "
        "TD's values start too high and fall only step by step, which keeps it trying.",
        map=OPEN_FIELD,
        agents=["Monte Carlo", "SARSA", "Q-learning"],
        epsilon=0.0,
        mc_alpha="1/N",
        runs=200,
        summary=MEDIAN,
    ),
    Preset(
        "How far does one reward travel?",
        "One episode. At γ = 0.9 a Q of −10 expects steps for ever, so only the goal is a surprise. It reaches one "
        "move under SARSA, n moves under n-step SARSA, and the whole fading trail under SARSA(λ).",
        tab=INSIDE,
        map=OPEN_FIELD,
        agents=["SARSA", "n-step SARSA", "SARSA(λ)"],
        episodes=1,
        gamma=0.9,
        initial=-10,
        lam=0.95,
    ),
)
