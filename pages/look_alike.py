from rlcore.ui.page import Page
from rlcore.ui.tab import Tab
from rlcore.ui.views.look_alike import crossing, grouped
from rlcore.ui.views.look_alike.settings import GROUPED
from rlcore.ui.views.look_alike.settings import Alike as S

PAGE = Page(
    __file__,
    S,
    [
        Tab(
            "Crossing paths",
            "Crossing paths",
            "When does TD settle on the wrong answer?",
            crossing.show,
            [S.dependence, S.lam, S.episodes],
            [S.share, S.td_alpha, S.initial, S.runs, S.seed],
        ),
        Tab(
            GROUPED,
            GROUPED,
            "What if states must share a value?",
            grouped.show,
            [S.groups, S.group_lam, S.states, S.group_episodes],
            [S.jump, S.group_alpha, S.group_runs, S.seed],
        ),
    ],
)

if __name__ == "__main__":
    PAGE.show()
