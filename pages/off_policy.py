from rlcore.ui.page import Page
from rlcore.ui.tab import Tab
from rlcore.ui.views.off_policy import episode, estimates, examples, maximum, no_ratio, variance
from rlcore.ui.views.off_policy.settings import ESTIMATES, EXAMPLES, Q_LEARNING, VARIANCE
from rlcore.ui.views.off_policy.settings import OffPolicy as S

WALK = (S.policy, S.behaviour, S.states)

PAGE = Page(
    __file__,
    S,
    [
        Tab(
            "One episode",
            "One episode",
            "Can I learn about one policy from another's episodes?",
            episode.show,
            [*WALK, S.episode],
            [S.seed],
        ),
        Tab(
            ESTIMATES,
            ESTIMATES,
            "What do importance ratios buy, and cost?",
            estimates.show,
            [*WALK, S.episodes],
            [S.td_alpha, S.initial, S.runs, S.seed],
        ),
        Tab(
            VARIANCE,
            VARIANCE,
            "When is off-policy variance infinite?",
            variance.show,
            WALK,
            [S.td_alpha, S.initial, S.seed],
        ),
        Tab(
            EXAMPLES,
            EXAMPLES,
            "Why does ordinary importance sampling jump?",
            examples.show,
            [S.example, S.first_action, S.long_episodes],
            [S.td_alpha, S.seed],
        ),
        Tab("No ratio", "No ratio", "Why does Q-learning need no ratio?", no_ratio.show, [S.randomness], [S.seed]),
        Tab(
            Q_LEARNING,
            Q_LEARNING,
            "Why is Q-learning fooled by luck?",
            maximum.show,
            [S.actions, S.reward_noise, S.alpha, S.epsilon],
            [S.agent_runs, S.seed],
        ),
    ],
)

if __name__ == "__main__":
    PAGE.show()
