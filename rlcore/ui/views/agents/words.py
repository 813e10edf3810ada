"""What the agents' views judge and say in the same way."""

import numpy as np

import rlcore as rl
from rlcore import stats
from rlcore.arrays import Floats
from rlcore.charts.earnings import centre
from rlcore.reading.maps import CLIFF
from rlcore.ui.views.agents import AgentSettings
from rlcore.words import fixed, percent
from rlcore.worlds.grid import FALL_REWARD

_NOTABLE_CUTS = 0.05


def amount(value: float) -> str:
    return fixed(value, 2 if abs(value) < 2 else 1 if abs(value) < 10 else 0)


def exceeds(s: AgentSettings, more: Floats, less: Floats) -> bool:
    """From a number for each run. One disastrous run can hide a gap in the means, so winning most runs counts too."""
    is_clear = stats.clear_sign(np.sign(more - less)) > 0 or (not s.by_median and stats.clear_sign(more - less) > 0)
    return bool(is_clear and centre(more, s.by_median) > centre(less, s.by_median))


def fall_cost(grid: rl.Grid) -> float:
    return -FALL_REWARD if CLIFF in grid.tiles else grid.goal_reward - grid.hole_reward


def optimism(s: AgentSettings) -> str:
    """Why an agent tries new moves when none is random."""
    grid = s.grid().result
    if grid.step_reward < 0 and s.gamma == 1 and s.initial > grid.best_return():
        return f"Values start at {fixed(s.initial, 0)}, which is too high, so untried moves look best and get tried."
    return ""


def caveats(s: AgentSettings, share_cut_off: float) -> str:
    """Where a return is not what the word suggests."""
    cut = f" Up to {percent(share_cut_off)} of an agent's last episodes are cut off at {s.cap:,} steps."
    discount = " The returns shown are not discounted."
    return cut * bool(share_cut_off >= _NOTABLE_CUTS) + discount * (s.gamma < 1)
