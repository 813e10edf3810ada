from rlcore.ui.page import Page
from rlcore.ui.tab import Tab
from rlcore.ui.views.one_episode import batch, replay, returns
from rlcore.ui.views.one_episode.settings import REPLAY, RETURNS, REVISIT, VALUES
from rlcore.ui.views.one_episode.settings import OneEpisode as S
from rlcore.ui.views.one_episode.typed import under_box
from rlcore.ui.walk_settings import WORLD

PAIR = (S.left, S.right_method, S.alpha)
METHODS = (S.n, S.lam, S.average)

PAGE = Page(
    __file__,
    S,
    [
        Tab(
            REPLAY,
            REPLAY,
            "What does one episode change?",
            lambda s: replay.typed(s) if s.look == "typed" else replay.sampled(s),
            [*PAIR, S.after],
            [S.look, *METHODS, S.steps, S.states, *WORLD, S.initial, S.seed],
        ),
        Tab(
            VALUES,
            VALUES,
            "Why can batch TD and batch Monte Carlo disagree?",
            batch.show,
            [S.typed_gamma],
            [S.alpha, S.n, S.lam, S.typed_initial],
            box=S.text,
            under_box=under_box,
        ),
        Tab(
            RETURNS,
            RETURNS,
            "Which returns does Monte Carlo average?",
            returns.show,
            [S.typed_gamma, S.number],
            example=[S.text.at(REVISIT)],
            box=S.text,
            under_box=under_box,
        ),
    ],
)

if __name__ == "__main__":
    PAGE.show()
