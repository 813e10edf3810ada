from rlcore.ui.rail import BOOK, Preset
from rlcore.ui.views.off_policy.settings import ESTIMATES, EXAMPLES, LOOP, Q_LEARNING, VARIANCE, OffPolicy

PRESETS = (
    Preset(
        "Can Monte Carlo win off-policy?",
        "Yes. This policy nearly always wins, so nearly all the weight falls on returns of 1, and weighted sampling "
        "has little left to get wrong.",
        OffPolicy.tab.at(ESTIMATES),
        OffPolicy.policy.at(0.7),
        OffPolicy.behaviour.at(0.5),
    ),
    Preset(
        "Do long episodes break importance sampling?",
        "They can. On 9 states, the same two policies give an infinite variance, as more ratios are multiplied.",
        OffPolicy.tab.at(VARIANCE),
        OffPolicy.states.at(9),
    ),
    Preset(
        "Is Q-learning fooled with one action?",
        "No. The noise is the same, but with nothing to choose between, good and bad luck count alike.",
        OffPolicy.tab.at(Q_LEARNING),
        OffPolicy.actions.at(1),
    ),
    Preset(
        "Book: Example 5.4",
        "Both kinds of sampling find the hand's value from random play. Weighted errs far less at first, since it "
        "stays among the returns.",
        OffPolicy.tab.at(EXAMPLES),
        OffPolicy.long_episodes.at(10_000),
        shelf=BOOK,
    ),
    Preset(
        "Book: Example 5.5",
        "Ordinary sampling keeps jumping. Each loop doubles ρ, and so quadruples its square, but makes the episode "
        "only about half as likely.",
        OffPolicy.tab.at(EXAMPLES),
        OffPolicy.long_episodes.at(10_000),
        OffPolicy.example.at(LOOP),
        shelf=BOOK,
    ),
    Preset(
        "Book: Example 6.7",
        "Q-learning learns to go left, the worse way, because one of B's estimates is nearly always lucky. Double "
        "Q-learning is not fooled.",
        OffPolicy.tab.at(Q_LEARNING),
        shelf=BOOK,
    ),
)
