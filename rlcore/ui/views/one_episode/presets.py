from rlcore.ui.rail import BOOK, Preset
from rlcore.ui.views.one_episode.settings import EXAMPLE_6_4, LATE_REWARD, RETURNS, REVISIT, VALUES, YOUR_REPLAY
from rlcore.ui.views.one_episode.settings import OneEpisode as S

PRESETS = (
    Preset(
        "What does TD learn from episode 1?",
        "Only the last state moves. All the estimates are equal, so each "
        "earlier target equals the value that it updates.",
        S.after.at(0),
    ),
    Preset(
        "How do traces spread an error?",
        "To every recent state at once, since each keeps a fading trace. n-step TD updates one state, n steps late.",
        S.left.at("n-step TD"),
        S.right_method.at("Accumulating TD(λ)"),
        S.n.at(3),
        S.steps.at(15),
        S.states.at(9),
    ),
    Preset(
        "Who learns during a long episode?",
        "TD(λ), which updates at every step. Monte Carlo learns nothing for about 500 steps, as it needs the return.",
        S.states.at(31),
        S.steps.at(500),
        S.right_method.at("Accumulating TD(λ)"),
    ),
    Preset(
        "First or every visit?",
        "5 against 4. S1 is visited twice, with returns 5 and 3. First-visit "
        "keeps the first, and every-visit averages both.",
        S.tab.at(RETURNS),
        S.text.at(REVISIT),
    ),
    Preset(
        "How fast does a reward travel back?",
        "To the start at once under Monte Carlo, since it is part of every return. TD(0) passes it back "
        "one state in each episode, so A first moves in episode 3.",
        S.tab.at(YOUR_REPLAY),
        S.text.at(LATE_REWARD),
    ),
    Preset(
        "Book: Example 6.4",
        "Monte Carlo says A is worth 0, the one return that followed it. TD says "
        "0.75, since A led to B, which mostly pays 1.",
        S.tab.at(VALUES),
        S.text.at(EXAMPLE_6_4),
        shelf=BOOK,
    ),
)
