from rlcore.old_ui.page import Preset

VALUES, RETURNS = "Your episodes", "Your returns"
EXAMPLE_6_4 = "A, 0, B, 0\n" + "B, 1\n" * 6 + "B, 0"

PRESETS = (
    Preset(
        "What does TD learn from fresh values?",
        "All values are equal, so every TD error is 0 until the last step.",
        after=0,
    ),
    Preset(
        "How do traces spread an error?",
        "n-step TD updates one state, n steps late. TD(λ) updates every traced state at once.",
        left="n-step TD",
        right_method="Accumulating TD(λ)",
        n=3,
        steps=15,
    ),
    Preset(
        "What does a long episode look like?",
        "A walk of 31 states, and an episode of about 500 steps.",
        states=31,
        steps=500,
        right_method="Accumulating TD(λ)",
    ),
    Preset(
        "First or every visit?",
        "S1 is visited twice, with returns 5 and 3.",
        tab=RETURNS,
        text="S1, 0, S2, 2, S1, 3",
    ),
    Preset(
        "Book: Example 6.4",
        "Sutton & Barto's Example 6.4. A was followed by a return of 0, but it led to B, which usually pays 1.",
        tab=VALUES,
        text=EXAMPLE_6_4,
    ),
)
