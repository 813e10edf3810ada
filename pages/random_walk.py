from rlcore.ui.page import Page, Tab
from rlcore.ui.views.random_walk import race, step_sizes
from rlcore.ui.views.random_walk.presets import PRESETS
from rlcore.ui.views.random_walk.settings import BATCH, STEP_SIZES
from rlcore.ui.views.random_walk.settings import Race as S
from rlcore.ui.walk_settings import WORLD

TD = (S.visits, S.td, S.n, S.lam)
SETUP = (*WORLD, S.initial, S.runs, S.seed)

PAGE = Page(
    __file__,
    S,
    [
        Tab(
            "Learning",
            "Which learns the values sooner?",
            race.learning,
            [S.mc_alpha, S.td_alpha, S.episodes, S.states],
            [*TD, *SETUP],
        ),
        Tab(
            STEP_SIZES,
            "What does the step size trade?",
            step_sizes.show,
            [S.mc_alphas, S.td_alphas, S.episodes],
            [*TD, S.states, *SETUP],
        ),
        Tab(BATCH, "Which learns more from the same data?", race.batch, [S.episodes, S.states, S.batch_visits], SETUP),
    ],
    PRESETS,
)

if __name__ == "__main__":
    PAGE.show()
