from rlcore.ui.page import Page
from rlcore.ui.tab import Tab
from rlcore.ui.views.sweep import best_alpha, n_to_lambda, one_alpha
from rlcore.ui.views.sweep.settings import BEST, CURVES, N_TO_LAMBDA
from rlcore.ui.views.sweep.settings import Sweep as S
from rlcore.ui.walk_settings import WORLD

FRONT = (S.states, S.episodes)
MORE = (*WORLD, S.initial, S.runs, S.seed)

PAGE = Page(
    __file__,
    S,
    [
        Tab("ahead", BEST, "Why does a middle n win?", best_alpha.show, [S.by, *FRONT], [S.method, *MORE]),
        Tab("lambda", N_TO_LAMBDA, "How does λ relate to n?", n_to_lambda.show, FRONT, [S.method, *MORE]),
        Tab(
            "curves",
            CURVES,
            "Which look-ahead leads as learning goes on?",
            one_alpha.show,
            [S.alpha, S.curve_states, S.curve_episodes, S.method],
            [*WORLD, S.curve_initial, S.curve_runs, S.seed],
        ),
    ],
)

if __name__ == "__main__":
    PAGE.show()
