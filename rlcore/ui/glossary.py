"""Each term's one meaning, which the term shows on hover, focus or tap."""

import re
from collections.abc import Mapping, Sequence
from html import escape

# The pattern that finds a term in any case, and its meaning. Where two overlap, the first is taken.
_MEANINGS = {
    r"(?<=\s)returns?(?! to)": "The sum of all the rewards from a step to the end of the episode.",
    r"targets?": "The number that an update moves an estimate towards.",
    r"step sizes?": "α, the share of the way to its target that an estimate moves.",
    r"1/N": "A step size that shrinks with each update, so that the estimate is the plain average of its targets.",
    r"bootstrap\w*": "To bootstrap is to use one's own estimate inside a target.",
    r"(?:un)?bias(?:ed)?": "Bias is how far off something is on average.",
    r"variance": "How much something scatters around its own average.",
    r"RMS error": "The typical gap between the estimates and the true values: the root of its mean square.",
    r"first-visit": "Only a state's first visit in an episode counts.",
    r"every-visit": "Each visit to a state counts.",
    r"diverg\w+": "To diverge is to grow without limit, in place of settling.",
    r"traces?": "A fading mark on the states just visited, which lets them share in each update.",
    r"TD errors?": "The reward plus the next state's estimate, less this state's estimate: the step's surprise.",
    r"(?<!\()λ": "It blends targets of every length: 0 looks one step ahead, and 1 waits for the whole return.",
    r"γ": "The discount. A reward that comes one step later counts for this share of what it would now.",
    r"ε": "The chance of a random action at each step, which lets an agent find better routes.",
    r"on-policy": "Learning about the way of acting that is being followed.",
    r"off-policy": "Learning about one way of acting while following another.",
    r"polic(?:y|ies)": "The way that actions are chosen.",
    r"greedy": "Always taking the action with the highest estimate.",
    r"SARSA": "TD for actions. Its target uses the action that is really taken next.",
    r"Q-learning": "TD for actions. Its target uses the next action that looks best.",
    r"Markov": "A state is Markov if what follows depends only on it, and not on the way there.",
}
# Escaped characters, code and formulas, which stay as they are, and the "<" that could begin a tag.
_VERBATIM = r"\\.|`[^`]*`|\$[^$]*\$|<"


def with_meanings(texts: Sequence[str], own_terms: Mapping[str, str]) -> list[str]:
    """Markdown in which each term's first use is marked up. Those marks are its only HTML."""
    meanings = {re.escape(term): meaning for term, meaning in own_terms.items()} | _MEANINGS
    terms = "|".join(f"({pattern})" for pattern in meanings)
    finder = re.compile(rf"{_VERBATIM}|(?<![\w-])(?:{terms})(?![\w-])", re.IGNORECASE)
    unused = dict(enumerate(meanings.values(), 1))

    def marked(match: re.Match[str]) -> str:
        if meaning := unused.pop(match.lastindex or 0, None):
            return f'<span class="term" tabindex="0" aria-description="{escape(meaning)}">{match[0]}</span>'
        return "&lt;" if match[0] == "<" else match[0]

    return [finder.sub(marked, text) for text in texts]
