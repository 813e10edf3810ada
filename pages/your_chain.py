from rlcore.ui.page import Page
from rlcore.ui.tab import Tab
from rlcore.ui.views.your_chain import drawn, race
from rlcore.ui.views.your_chain.settings import RACE
from rlcore.ui.views.your_chain.settings import YourChain as S

PAGE = Page(
    __file__,
    S,
    [
        Tab(
            "chain",
            "The chain",
            "What happens on the chain from my lecture?",
            drawn.show,
            box=S.text,
            under_box=drawn.under_box,
        ),
        Tab(
            RACE,
            RACE,
            "Which method learns my chain sooner?",
            race.show,
            [S.td_alpha, S.episodes, S.guesses],
            [S.mc_alpha, S.visits, S.td, S.n, S.lam, S.runs, S.seed],
            box=S.text,
            under_box=drawn.under_box,
        ),
    ],
)

if __name__ == "__main__":
    PAGE.show()
