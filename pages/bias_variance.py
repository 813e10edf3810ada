from rlcore.ui.page import Page
from rlcore.ui.tab import Tab
from rlcore.ui.views.bias_variance import by_episode, estimates, targets, visits
from rlcore.ui.views.bias_variance.settings import BY_EPISODE, ESTIMATES, TARGETS, VISITS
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
            ESTIMATES,
            "Why is Monte Carlo noisy and TD biased?",
            estimates.show,
            [S.state, S.episodes, S.mc_alpha, S.td_alpha],
            MORE,
        ),
        Tab(
            BY_EPISODE,
            BY_EPISODE,
            "Why can TD's error dip and then rise?",
            by_episode.show,
            [S.which, S.horizon, S.td_alpha],
            [S.mc_alpha, *MORE],
        ),
        Tab(
            TARGETS,
            TARGETS,
            "What does looking further ahead trade?",
            targets.show,
            [S.by, S.ahead, S.learned, S.source],
            [S.guess, S.episodes, S.td_alpha, *WALK],
        ),
        Tab(
            VISITS,
            VISITS,
            "Does counting every visit bias Monte Carlo?",
            visits.show,
            [S.visit_gamma, S.states],
            [S.right, S.runs, S.seed],
        ),
    ],
)

if __name__ == "__main__":
    PAGE.show()
