"""The settings of the page about one episode, and about the episodes that a visitor types."""

from collections.abc import Sequence

import rlcore as rl
from rlcore.methods.prediction import OnlineMethod
from rlcore.reading.lines import MAX_CHARACTERS
from rlcore.ui.calls import Call
from rlcore.ui.controls import Look, Menu, Slider, Text, Toggle
from rlcore.ui.settings import Settings
from rlcore.ui.views.typed_box import Reading, draw_under_box
from rlcore.ui.walk_settings import METHODS, WalkSettings

EXAMPLE_6_4 = "A, 0, B, 0\n" + "B, 1\n" * 6 + "B, 0"
AUTOMATIC = "Automatic"  # the state where the methods differ most
_LOOKS = {
    "replay": {"sampled": "A random walk", "typed": "My own episodes"},
    "batch": {"cause": "Monte Carlo beside TD", "table": "Every method's values"},
    "returns": {"cause": ""},
}


def _sampled(s: "OneEpisode") -> bool:
    return s.look == "sampled"


def _typed(s: "OneEpisode") -> bool:
    return s.look != "sampled"


def _in_view(s: "OneEpisode") -> list[OnlineMethod]:
    """The methods in view that take a step size."""
    if s.tab == "replay":
        return [METHODS[s.left], METHODS[s.right_method]]
    return list(METHODS.values()) if s.look == "table" else []


def _read(s: "OneEpisode") -> rl.EpisodeLog | None:
    try:
        return s.log().result
    except ValueError:
        return None


def _last_number(s: "OneEpisode") -> int:
    """While the text has a typo, the chosen episode stays on offer."""
    return len(log.episodes) if (log := _read(s)) else max(s.chosen.get("number", 1), s.text.count("\n") + 1)


def _first_number(s: "OneEpisode") -> int:
    """From values of 0, an episode with no reward moves nothing, so the replay opens on the first that has one."""
    if s.look != "typed" or s.typed_initial or not (log := _read(s)):
        return 1
    return next((number for number, episode in enumerate(log.episodes, 1) if any(episode.rewards)), 1)


def _states(s: "OneEpisode") -> Sequence[str]:
    return [AUTOMATIC, *(log.state_names if (log := _read(s)) else ())]


class OneEpisode(WalkSettings):
    prefix = "episode"

    look = Look("Show", lambda s: next(iter(_LOOKS[s.tab])), lambda s: _LOOKS[s.tab], reset_by=[Settings.tab])
    left = Menu("Method on the left", "Monte Carlo", list(METHODS))
    right_method = Menu("Method on the right", "TD(0)", list(METHODS))
    # At this step size, the bars can be seen to move.
    alpha = WalkSettings.alpha.but(default=0.3, enabled=lambda s: bool(_in_view(s)))
    n = WalkSettings.n.but(enabled=lambda s: any(method.look_ahead == "n" for method in _in_view(s)))
    lam = WalkSettings.lam.but(enabled=lambda s: any(method.look_ahead == "lam" for method in _in_view(s)))
    average = Toggle("Monte Carlo averages (1/N)", False, enabled=lambda s: any(m.can_average for m in _in_view(s)))

    seed = Settings.seed.but(enabled=_sampled)
    after = WalkSettings.after.but(enabled=_sampled)
    steps = WalkSettings.steps.but(enabled=_sampled)
    states = WalkSettings.states.but(enabled=_sampled)
    gamma = WalkSettings.gamma.but(enabled=_sampled)
    right = WalkSettings.right.but(enabled=_sampled)
    noise = WalkSettings.noise.but(enabled=_sampled)
    initial = WalkSettings.initial.but(enabled=_sampled)

    text = Text("One episode a line: state, reward, state, reward", EXAMPLE_6_4, enabled=_typed)
    typed_gamma = WalkSettings.gamma.but(enabled=_typed)
    typed_initial = WalkSettings.initial.but(default=0.0, low=-10.0, high=10.0, enabled=_typed)
    number = Slider[int]("Episode", _first_number, 1, _last_number, 1, enabled=_typed)
    state = Menu("State to follow", AUTOMATIC, _states, enabled=lambda s: s.look == "cause")

    def log(self) -> Call[rl.EpisodeLog]:
        return Call("log", rl.parse_episodes, self.text)

    def pair(self) -> list[OnlineMethod]:
        return [
            self.method_named(name, None if self.average and METHODS[name].can_average else self.alpha)
            for name in (self.left, self.right_method)
        ]

    def followed(self, by_gap: Sequence[int]) -> int:
        """The state that the picture is about."""
        return by_gap[0] if self.state == AUTOMATIC else self.log().result.state_names.index(self.state)


def under_box(s: OneEpisode) -> None:
    def read() -> Reading:
        log = s.log().result
        names = {"States": log.state_names, "Actions": log.action_names, "Terminal": log.terminal_names}
        return Reading(log.summary, names, log.skipped, log.table)

    draw_under_box(s, OneEpisode.text, read, MAX_CHARACTERS)
