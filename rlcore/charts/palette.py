"""The lab's colours. Each method and agent names its own, so a new one needs no change here."""

from collections.abc import Iterator, Sequence
from itertools import count

from rlcore.methods.rule import Learner
from rlcore.naming import distinct_names

# The light theme's colours, as in .streamlit/config.toml. A page draws each in its current theme, by name.
THEME_NAMES = {
    (NEUTRAL := "#454b57"): "gray",
    (ACCENT := "#0b7285"): "primary",
    (ORANGE := "#c75300"): "orange",
    (BLUE := "#0a6bbd"): "blue",
    (GREEN := "#00805c"): "green",
    (VIOLET := "#7248c9"): "violet",
    (PINK := "#c2337f"): "red",
    (YELLOW := "#8a6d00"): "yellow",
}
MONTE_CARLO, TD = ORANGE, BLUE
# These are at a lightness that shows in both themes.
SLATE, FAINT = "#6276a0", "#8a919e"

_BY_NAME = {name: hue for hue, name in THEME_NAMES.items()} | {"teal": ACCENT, "slate": SLATE}
_SPARE = PINK, VIOLET, GREEN, YELLOW, ACCENT, SLATE, BLUE, ORANGE
_SOLID, _DASHES = (1, 0), ((7, 5), (2, 3))

Look = tuple[str, tuple[int, ...]]  # a colour and a pattern of dashes


def hue_of(method: Learner) -> str:
    return _BY_NAME[method.colour]


def hues_of(*methods: Learner) -> dict[str, str]:
    """By each method's name in tables. One whose colour an earlier one has taken gets a spare, while any is left."""
    own, hues = list(map(hue_of, methods)), list[str]()
    for hue in own:
        hues.append(next((each for each in _SPARE if each not in own + hues), hue) if hue in hues else hue)
    return dict(zip(distinct_names(methods, short=True), hues, strict=True))


def distinct_looks(methods: Sequence[Learner], groups: Sequence[int]) -> list[Look]:
    """No two lines look alike. Those in one group lie on one another, so they also differ in their dashes."""
    own, looks = list(map(hue_of, methods)), list[Look]()
    for hue, group in zip(own, groups, strict=True):
        beneath = [dash for (_, dash), other in zip(looks, groups, strict=False) if other == group]
        looks.append(next(look for look in _looks(hue, own) if look not in looks and look[1] not in beneath))
    return looks


def _looks(hue: str, taken: Sequence[str]) -> Iterator[Look]:
    """In order of preference: its own colour, then one that is no other method's, then more and more dots."""
    yield from ((hue, dash) for dash in (_SOLID, *_DASHES))
    yield from ((spare, dash) for dash in (_SOLID, *_DASHES) for spare in _SPARE if spare not in taken)
    yield from ((hue, (10, 3, *(2, 3) * dots)) for dots in count(1))
