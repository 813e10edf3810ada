from rlcore.ui.rail import BOOK, Preset
from rlcore.ui.views.one_episode.settings import EXAMPLE_6_4, RETURNS, VALUES
from rlcore.ui.views.one_episode.settings import OneEpisode as S

PRESETS = (
    Preset(
        "What does TD learn from fresh values?",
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
        "What does a long episode look like?",
        "Monte Carlo learns nothing for about 500 steps, since it needs the return. TD(λ) updates all along the way.",
        S.states.at(31),
        S.steps.at(500),
        S.right_method.at("Accumulating TD(λ)"),
    ),
    Preset(
        "First or every visit?",
        "5 against 4. S1 is visited twice, with returns 5 and 3. First-visit "
        "keeps the first, and every-visit averages both.",
        S.tab.at(RETURNS),
        S.text.at("S1, 0, S2, 2, S1, 3"),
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
