from rlcore.ui.page import Page
from rlcore.ui.tab import Tab
from rlcore.ui.views.endless import cut_short
from rlcore.ui.views.endless.settings import Endless as S

MORE = (S.mc_alpha, S.visits, S.states, S.right, S.noise, S.initial, S.runs, S.seed)

PAGE = Page(
    __file__,
    S,
    [
        Tab(
            "Cut short",
            "Cut short",
            "What if episodes are cut short?",
            cut_short.capped,
            [S.cap, S.episodes, S.td_alpha],
            [S.gamma, *MORE],
        ),
        Tab(
            "Never ending",
            "Never ending",
            "What if the walk never ends?",
            cut_short.continuing,
            [S.endless_gamma, S.steps, S.td_alpha],
            MORE,
        ),
    ],
)

if __name__ == "__main__":
    PAGE.show()
