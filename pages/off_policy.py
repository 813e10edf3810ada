from rlcore.ui.page import Page
from rlcore.ui.tab import Tab
from rlcore.ui.views.off_policy import episode, estimates, maximum
from rlcore.ui.views.off_policy.settings import OffPolicy as S

WALK = (S.policy, S.behaviour, S.states)

PAGE = Page(
    __file__,
    S,
    [
        Tab(
            "weights", "Importance weights", "Can I learn from another policy's episodes?", episode.show, WALK, [S.seed]
        ),
        Tab("estimates", "Ordinary or weighted", "What do ratios cost?", estimates.show, WALK, [S.episodes, S.seed]),
        Tab("qlearning", "Q-learning's max", "Why does Q-learning overestimate?", maximum.show, [S.actions], [S.seed]),
    ],
)

if __name__ == "__main__":
    PAGE.show()
