from rlcore.ui.page import Page
from rlcore.ui.views.sweep import Sweep, ahead, curves, n_to_lambda

PAGE = Page(__file__, Sweep, [ahead.AHEAD, n_to_lambda.LAMBDA, curves.CURVES])

if __name__ == "__main__":
    PAGE.show()
