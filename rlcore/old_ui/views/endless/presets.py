from rlcore.old_ui.page import Preset

PRESETS = (
    Preset(
        "Do more episodes cure Monte Carlo?",
        "A quick episode through A nearly has to leave on the left, so Monte Carlo settles on the wrong values.",
        episodes=1000,
        td_alpha=0.02,
    ),
    Preset("What if the cap is generous?", "With few episodes cut, the usual race is back.", cap=50),
    Preset(
        "Can TD learn with a cap of 2?",
        "The nearest exit is three steps away. TD can learn from unfinished episodes, but not of rewards never seen.",
        cap=2,
    ),
    Preset(
        "What if it never ends?",
        "With γ below 1 the values are finite even so. They are not the usual ones, since rewards keep coming.",
        tab="Never ending",
    ),
)
