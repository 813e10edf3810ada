from rlcore.ui.page import Page
from rlcore.ui.tab import Tab
from rlcore.ui.views.start import (
    Tour,
    cliff,
    in_between,
    index,
    look_alike,
    noisy_or_biased,
    one_episode,
    recap,
    steering,
    two_paths,
)

PAGE = Page(
    __file__,
    Tour,
    [
        Tab("1", "1 Two paths", "What is the difference between Monte Carlo and TD?", two_paths.show),
        Tab("2", "2 One episode", "What does one episode change?", lambda s: one_episode.show()),
        Tab("3", "3 Noisy or biased", "Why is Monte Carlo noisy and TD biased?", lambda s: noisy_or_biased.show()),
        Tab("4", "4 In between", "What lies between TD and Monte Carlo?", in_between.show),
        Tab("5", "5 Look-alikes", "When is TD wrong?", lambda s: look_alike.show()),
        Tab("6", "6 The cliff", "What changes when the learner also acts?", lambda s: cliff.show()),
        Tab("7", "7 Recap", "Which should I use?", recap.show),
    ],
    onward_label="In the lab",
    beside_title=steering.draw,
    footer=index.draw,
)

if __name__ == "__main__":
    PAGE.show()
