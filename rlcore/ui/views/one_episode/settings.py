import rlcore as rl
from rlcore.methods.prediction import OnlineMethod
from rlcore.ui.calls import Call
from rlcore.ui.controls import Look, Menu, Slider, Text, Toggle
from rlcore.ui.walk_settings import METHODS, WalkSettings

REPLAY, VALUES, RETURNS = "replay", "batch", "returns"
EXAMPLE_6_4 = "A, 0, B, 0\n" + "B, 1\n" * 6 + "B, 0"
REVISIT, LATE_REWARD = "S1, 0, S2, 2, S1, 3", "A, 0, B, 0, C, 1\n" * 2 + "A, 0, B, 0, C, 1"


def _episodes(s: "OneEpisode") -> list[rl.Episode]:
    try:
        return s.log().result.episodes
    except ValueError:
        return []


def _last_number(s: "OneEpisode") -> int:
    """While the text has a typo, the chosen episode stays on offer."""
    return len(_episodes(s)) or max(s.chosen.get("number", 1), s.text.count("\n") + 1)


def _first_number(s: "OneEpisode") -> int:
    """From values of 0, an episode with no reward moves nothing, so the replay opens on the first that has one."""
    if s.tab != REPLAY or s.typed_initial:
        return 1
    return next((number for number, episode in enumerate(_episodes(s), 1) if any(episode.rewards)), 1)


class OneEpisode(WalkSettings):
    prefix = "episode"

    look = Look("Episode", "sampled", {"sampled": "Of the random walk", "typed": "One of mine"})
    left = Menu("Left method", "Monte Carlo", list(METHODS))
    right_method = Menu("Right method", "TD(0)", list(METHODS))
    alpha = WalkSettings.alpha.but(default=0.3)  # large enough to see the bars move
    average = Toggle("Monte Carlo averages (1/N)", False)
    text = Text("Episodes, one a line: state, reward, state, reward", EXAMPLE_6_4)
    typed_gamma = WalkSettings.gamma.but()
    typed_initial = WalkSettings.initial.but(default=0.0, low=-10.0, high=10.0)
    number = Slider[int]("Episode", _first_number, 1, _last_number, 1)

    def log(self) -> Call[rl.EpisodeLog]:
        return Call("log", rl.parse_episodes, self.text)

    def pair(self) -> list[OnlineMethod]:
        return [
            self.method_named(name, None if self.average and isinstance(METHODS[name], rl.MonteCarlo) else self.alpha)
            for name in (self.left, self.right_method)
        ]
