from pathlib import Path

from rlcore.ui.page import Page
from rlcore.ui.tab import Tab
from rlcore.ui.views.start import (
    cliff,
    in_between,
    index,
    look_alike,
    noisy_or_biased,
    one_episode,
    steering,
    two_paths,
)
from rlcore.ui.views.start.settings import Tour

PAGE = Page(
    __file__,
    Tour,
    [
        Tab("1", "1 Two paths", "What is the difference between Monte Carlo and TD?", two_paths.show),
        Tab("2", "2 One episode", "What does one episode change?", lambda s: one_episode.show()),
        Tab("3", "3 Noisy or biased", "Why is Monte Carlo noisy and TD biased?", lambda s: noisy_or_biased.show()),
        Tab("4", "4 In between", "What lies between TD and Monte Carlo?", lambda s: in_between.show()),
        Tab("5", "5 Look-alikes", "When is TD wrong?", lambda s: look_alike.show()),
        Tab("6", "6 The cliff", "What changes when the learner also acts?", lambda s: cliff.show()),
    ],
    onward_label="In the lab",
    beside_title=steering.draw,
    footer=lambda s: index.draw(Path(__file__).parent),
)

if __name__ == "__main__":
    PAGE.show()
