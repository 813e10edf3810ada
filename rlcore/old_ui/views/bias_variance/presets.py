from rlcore.old_ui.page import Preset

BY_EPISODE = "By episode"

PRESETS = (
    Preset(
        "Who is biased at equal step sizes?",
        "Under a constant α the start value lingers in both methods. Move the state from A to B and compare again.",
        mc_alpha=0.1,
    ),
    Preset(
        "Is 1/N always unbiased?",
        "After one episode, two runs in five have not visited A, and still hold the start value.",
        episodes=1,
    ),
    Preset(
        "Is TD biased if it starts at the truth?",
        "With no start value to forget, what remains comes from bootstrapping: a state's value and its neighbours' "
        "errors move together. At a constant α that never quite fades.",
        tab=BY_EPISODE,
        from_truth=True,
        mc_alpha=0.1,
    ),
    Preset(
        "Is every-visit averaging biased?",
        "An episode with many visits counts many times, and its later returns are discounted less. The bias shrinks "
        "as episodes add up.",
        state="C",
        visits="every",
        gamma=0.9,
        episodes=1,
    ),
    Preset(
        "Why does TD's error dip and rise?",
        "The start value pulls the estimates inwards and bootstrapping pushes them outwards. For a while the two "
        "biases cancel, and the variance has not yet built up.",
        tab=BY_EPISODE,
        which="All",
        td_alpha=0.15,
    ),
)
