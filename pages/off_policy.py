from rlcore.ui.page import Page
from rlcore.ui.views.off_policy import OffPolicy, estimates, q_learning, weights

PAGE = Page(__file__, OffPolicy, [weights.WEIGHTS, estimates.ESTIMATES, q_learning.Q_LEARNING])

if __name__ == "__main__":
    PAGE.show()
