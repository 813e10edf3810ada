from rlcore.ui.page import Page
from rlcore.ui.tab import Tab
from rlcore.ui.views.bias_variance import by_episode, estimates, targets, visits
from rlcore.ui.views.bias_variance.settings import BY_EPISODE, ESTIMATES, TARGETS
from rlcore.ui.views.bias_variance.settings import Bias as S
from rlcore.ui.walk_settings import WORLD

WALK = (S.states, *WORLD, S.runs, S.seed)
MORE = (S.visits, S.initial, S.from_truth, *WALK)

PAGE = Page(
    __file__,
    S,
    [
        Tab(
            ESTIMATES,
            "Noise and bias",
            "Why is Monte Carlo noisy and TD biased?",
            lambda s: (visits if s.look == "visits" else estimates).show(s),
            [S.state, S.episodes, S.mc_alpha, S.td_alpha],
            [S.look, S.visit_gamma, *MORE],
        ),
        Tab(
            BY_EPISODE,
            "TD's dip",
            "Why can TD's error dip and then rise?",
            by_episode.show,
            [S.which, S.horizon, S.td_alpha],
            [S.mc_alpha, *MORE],
        ),
        Tab(
            TARGETS,
            "Looking further ahead",
            "What does looking further ahead trade?",
            targets.show,
            [S.by, S.ahead, S.learned, S.source],
            [S.guess, S.episodes, S.td_alpha, *WALK],
        ),
    ],
)

if __name__ == "__main__":
    PAGE.show()
