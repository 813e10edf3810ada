from rlcore.ui.page import Page
from rlcore.ui.tab import Tab
from rlcore.ui.views.blackjack import policies, values
from rlcore.ui.views.blackjack.settings import POLICIES
from rlcore.ui.views.blackjack.settings import Game as S

PAGE = Page(
    __file__,
    S,
    [
        Tab("values", "Values", "What is a hand worth?", values.show, [S.stick, S.td_step, S.td, S.show], [S.seed]),
        Tab("policies", POLICIES, "When should you stick?", policies.show, [S.starts, S.epsilon, S.q_step], [S.seed]),
    ],
)

if __name__ == "__main__":
    PAGE.show()
