"""Methods' names and users' words, as Markdown."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import rlcore as rl
from rlcore.charts.palette import MONTE_CARLO, TD, THEME_NAMES, hue_of

_MARKUP = r"[\\`*_\[\]<>|~$&]"


class BadInputError(ValueError):
    """The page shows this message in place of its picture."""


@contextmanager
def users_input() -> Iterator[None]:
    """A ValueError inside is about what the visitor typed."""
    try:
        yield
    except ValueError as error:
        raise BadInputError(str(error)) from None


def plain(text: str) -> str:
    """Text that Markdown shows as it is, within a line."""
    # Links, emoji codes and arrows are found after unescaping. A word joiner breaks them up unseen.
    joined = re.sub(r"([-.:@<>=~/])(?=\S)", "\u2060\\1\u2060", text)
    return re.sub(_MARKUP, r"\\\g<0>", joined)


def coloured(text: str, hue: str) -> str:
    return f":{THEME_NAMES[hue]}[**{text}**]" if hue in THEME_NAMES else f':color[**{text}**]{{foreground="{hue}"}}'


NAMED_MONTE_CARLO, NAMED_TD = coloured("Monte Carlo", MONTE_CARLO), coloured("TD", TD)


def css_colour(hue: str) -> str:
    """For a component, which has the theme's colours as variables."""
    return f"var(--st-{THEME_NAMES[hue]}-color)" if hue in THEME_NAMES else hue


def named(method: rl.Method | rl.Agent) -> str:
    """The method's name in its colour."""
    return coloured(method.name, hue_of(method))
