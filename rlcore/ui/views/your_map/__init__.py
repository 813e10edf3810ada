"""The settings of the page for a visitor's own map."""

import rlcore as rl
from rlcore.reading.maps import LEGEND
from rlcore.ui.calls import Call
from rlcore.ui.controls import Slider, Steps
from rlcore.ui.views.agents import AgentSettings
from rlcore.ui.views.typed_box import readable
from rlcore.ui.views.your_map.painter import BRUSHES, Brush, PaintedText

BRIDGE = "..........\n..######..\n..CCCCCC..\nS........G\n..CCCCCC.."


class YourMap(AgentSettings):
    prefix, page, room = "map", "your_map", 900

    map = PaintedText("Paint above, or type the map", BRIDGE, help=f"{LEGEND} A last row of digits is the wind.")
    brush = Brush("Brush", "Cliff", list(BRUSHES))
    slip = Slider("Chance of slipping sideways", 0.0, 0.0, 1.0, 0.05, "%.2f")
    step_reward = Steps("Reward for a step", -1.0, (-1.0, -0.5, -0.2, -0.1, -0.04, -0.01, 0.0))
    goal_reward = Steps("Reward at a goal", 0.0, (0.0, 1.0, 5.0, 10.0, 20.0, 50.0, 100.0))
    hole_reward = Steps("Reward in a hole", -100.0, (-100.0, -50.0, -20.0, -10.0, -5.0, -1.0, 0.0))

    def grid(self) -> Call[rl.Grid]:
        return readable(self, self.unchecked_grid())

    def unchecked_grid(self) -> Call[rl.Grid]:
        rewards = {name: getattr(self, name) for name in ("step_reward", "goal_reward", "hole_reward")}
        return Call("grid", rl.Grid.from_text, self.map, slip=self.slip, **rewards)
