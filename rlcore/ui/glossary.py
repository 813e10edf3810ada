"""Each term's one meaning. An answer shows those that it uses."""

import re
from collections.abc import Iterable

# The term, the pattern that finds it, and its meaning.
_TERMS = (
    ("Monte Carlo", r"Monte Carlo", "waits for the episode's end and learns from the return."),
    (
        "TD",
        r"\bTD\b",
        "temporal-difference learning, which learns from a reward plus its own estimate of what follows.",
    ),
    ("TD(0)", r"TD\(0\)", "the simplest TD, which looks one step ahead."),
    ("Return", r"\b[Rr]eturns?\b", "the sum of the rewards from a step to the end."),
    ("Target", r"\b[Tt]argets?\b", "the number that an update moves an estimate towards."),
    ("Step size α", r"[Ss]tep size|α", "the share of the way to its target that an estimate moves."),
    ("1/N", r"1/N", "a step size that shrinks, so that the estimate is the plain average."),
    ("Bootstrapping", r"[Bb]ootstrap", "using an estimate inside a target."),
    ("Bias", r"\b(?:[Uu]n)?[Bb]ias", "how far off something is on average."),
    ("Variance", r"\b[Vv]ariance", "how much something scatters around its own average."),
    ("RMS error", r"RMS", "the root of the mean squared gap between estimates and true values."),
    ("Run", r"\b[Rr]uns\b", "one repeat of the whole experiment, on fresh episodes."),
    ("First-visit", r"[Ff]irst-visit", "only a state's first visit in an episode counts."),
    ("Every-visit", r"[Ee]very-visit", "each visit to a state counts."),
    ("Diverge", r"[Dd]iverg", "grow without limit, in place of settling."),
    ("Batch", r"\b[Bb]atch\b", "replaying all the episodes so far until the estimates settle."),
    ("n", r"\bn-step|\bn = ", "how many real rewards a target takes before it uses an estimate."),
    ("λ", r"λ", "blends the targets of every n: 0 is one step, and 1 the whole return."),
    ("Trace", r"\b[Tt]races?\b", "a fading mark of the states just visited, which share in each update."),
    ("TD error", r"TD errors?", "the one-step target minus the estimate."),
    ("Discount γ", r"γ", "each step later, a reward counts for this share of what it did."),
    ("ε", r"ε", "the chance of a random action at each step, which lets an agent find better routes."),
    ("Policy", r"\b[Pp]olic(?:y|ies)\b", "the way that actions are chosen."),
    ("Greedy", r"\b[Gg]reedy", "always taking the action with the highest estimate."),
    ("Q", r"\bQ\b(?!-)", "the estimated return of an action in a state."),
    ("SARSA", r"SARSA", "TD for actions, whose target uses the action really taken next."),
    ("Q-learning", r"Q-learning", "TD for actions, whose target uses the best next action."),
    ("On-policy", r"[Oo]n-policy", "learning about the policy that is being followed."),
    ("Off-policy", r"[Oo]ff-policy", "learning about one policy while following another."),
    ("Markov property", r"Markov", "what follows depends only on the present state, not on the way there."),
    (
        "Ratio ρ",
        r"ρ|\b[Rr]atios?\b",
        "an action's chance under the policy studied, over its chance under the one followed.",
    ),
)


def meanings_in(texts: Iterable[str]) -> dict[str, str]:
    """In order of first use."""
    text = " ".join(texts)
    found = [(match.start(), term, meaning) for term, pattern, meaning in _TERMS if (match := re.search(pattern, text))]
    return {term: meaning for _, term, meaning in sorted(found)}
