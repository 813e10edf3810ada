from rlcore.ui.page import Page
from rlcore.ui.views.traces import Traces, blend, over_time, two_views

PAGE = Page(__file__, Traces, [blend.BLEND, over_time.TRACES, two_views.VIEWS])

if __name__ == "__main__":
    PAGE.show()
