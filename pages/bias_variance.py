from rlcore.ui.page import Page
from rlcore.ui.views.bias_variance import Bias, dip, estimates, targets

PAGE = Page(__file__, Bias, [estimates.TAB, targets.TAB, dip.TAB])

if __name__ == "__main__":
    PAGE.show()
