import rlcore as rl
from rlcore.reading.maps import LEGEND, MAX_MAP_CHARACTERS, read_map
from rlcore.ui.calls import Call
from rlcore.ui.controls import Slider, Steps
from rlcore.ui.views.agents.settings import AgentSettings
from rlcore.ui.views.typed_box import Reading, draw_under_box, readable
from rlcore.ui.views.your_map.maps import BRIDGE
from rlcore.ui.views.your_map.painter import BRUSHES, Brush, PaintedText


class YourMap(AgentSettings):
    prefix, page, room = "map", "your_map", 690

    map = PaintedText("Paint above, or type the map", BRIDGE, help=f"{LEGEND} A last row of digits is the wind.")
    brush = Brush("Brush", "Cliff", list(BRUSHES))
    slip = Slider("Slip", 0.0, 0.0, 1.0, 0.05, "%.2f", help="The chance that a move goes sideways.")
    step_reward = Steps("Reward for a step", -1.0, (-1.0, -0.5, -0.2, -0.1, -0.04, -0.01, 0.0))
    goal_reward = Steps("Reward at a goal", 0.0, (0.0, 1.0, 5.0, 10.0, 20.0, 50.0, 100.0))
    hole_reward = Steps("Reward in a hole", -100.0, (-100.0, -50.0, -20.0, -10.0, -5.0, -1.0, 0.0))

    def grid(self) -> Call[rl.Grid]:
        return readable(self, self.unchecked_grid())

    def unchecked_grid(self) -> Call[rl.Grid]:
        rewards = {name: getattr(self, name) for name in ("step_reward", "goal_reward", "hole_reward")}
        return Call("grid", rl.Grid.from_text, self.map, slip=self.slip, **rewards)


def under_box(s: YourMap) -> None:
    def read() -> Reading:
        _ = s.unchecked_grid().result  # it refuses a map that has no start, or no way to a goal
        reading = read_map(s.map)
        return Reading(reading.summary, skipped=reading.skipped)

    draw_under_box(s, YourMap.map, read, MAX_MAP_CHARACTERS)
