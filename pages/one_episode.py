from rlcore.ui.page import Page
from rlcore.ui.views.one_episode import OneEpisode, batch, replay, returns

PAGE = Page(__file__, OneEpisode, [replay.REPLAY, batch.BATCH, returns.RETURNS])

if __name__ == "__main__":
    PAGE.show()
