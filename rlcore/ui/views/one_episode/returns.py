"""The returns of typed episodes, and their first-visit and every-visit averages."""

from typing import NamedTuple

import pandas as pd

import rlcore as rl
from rlcore.abridge import brief
from rlcore.charts.palette import hues_of
from rlcore.charts.returns import gaps_table, mean_of, returns_chart, returns_table
from rlcore.methods.rule import VISITS
from rlcore.ui.answer import Answer
from rlcore.ui.calls import Call
from rlcore.ui.pictures import Picture
from rlcore.ui.tab import Preset, Tab
from rlcore.ui.text import coloured, plain
from rlcore.ui.views.one_episode import OneEpisode as S
from rlcore.ui.views.one_episode import under_box
from rlcore.ui.views.typed_box import onward_with_text, readable
from rlcore.words import count, short

REVISIT = "S1, 0, S2, 2, S1, 3"


class Verdict(NamedTuple):
    """What two methods make of the state that is followed."""

    state: int
    name: str
    values: tuple[float, float]
    differ: bool
    visits: int  # in episodes that ended
    first_visits: int

    @property
    def written(self) -> list[str]:
        """The values, with enough decimals to show a difference if there is one."""
        one, other = self.values
        decimals = next((d for d in range(3, 12) if not self.differ or short(one, d) != short(other, d)), 12)
        return [short(one, decimals), short(other if self.differ else one, decimals)]


def verdict_on(s: S, gaps: pd.DataFrame) -> Verdict:
    state = s.followed(gaps.index.tolist())
    name, one, other, gap, visits, first_visits = gaps.loc[[state]].iloc[0]
    return Verdict(state, brief(name), (one, other), bool(gap), int(visits), int(first_visits))


def cut_note(log: rl.EpisodeLog) -> str:
    if not log.n_cut:
        return ""
    return f" {count(log.n_cut, 'episode')} {'was' if log.n_cut == 1 else 'were'} cut short, which leaves no return."


def show(s: S) -> Answer:
    log, methods = readable(s, s.log()), [rl.MonteCarlo(visits) for visits in VISITS]
    worked = Call("worked", rl.work_through, log.as_argument, methods, s.typed_gamma)
    means = Call("means", gaps_table, worked.as_argument)
    verdict, hues, pictures = verdict_on(s, means.result), list(hues_of(*methods).values()), []
    titles = "First-visit counts an episode once", f"Every-visit counts each visit to {verdict.name}"
    for side, returns in enumerate((verdict.first_visits, verdict.visits)):
        mean, visits = mean_of(returns, verdict.written[side]), VISITS[side]
        arguments = s.typed_gamma, verdict.state, visits, titles[side], mean, s.number - 1
        table = Call(f"{visits}_visits", returns_table, log.as_argument, *arguments)
        chart = Call(f"{visits}_chart", returns_chart, table.as_argument, hues[side])
        pictures.append(Picture(chart, f"The returns that {visits}-visit Monte Carlo averages"))
    return Answer(
        _sentence(verdict, coloured("First-visit", hues[0]), coloured("Every-visit", hues[1])),
        [pictures],
        verdict=verdict,
        finding=f"A return counts each reward {short(s.typed_gamma)} times as much as the one before."
        * (s.typed_gamma < 1)
        + f" The lines start at episode {s.number}, and the means are of all episodes." * (s.number > 1)
        + cut_note(log.result),
        onward=onward_with_text("What does each update do with them?", "one_episode", s, "replay", S.look.at("typed")),
        methods=methods,
        numbers=[means],
        data=[Call("visits", rl.visit_returns, log.as_argument, s.typed_gamma)],
    )


def _sentence(verdict: Verdict, first_visit: str, every_visit: str) -> str:
    name, (first, every) = f"**{plain(verdict.name)}**", verdict.written
    if not verdict.visits:
        return f"No episode that ended passes through {name}, so Monte Carlo has no return to average for it."
    if verdict.visits == verdict.first_visits:
        return (
            f"It averages the return that follows each visit to {name}, and gets **{first}**. "
            f"No episode comes back to {name}, so the two ways of counting visits agree."
        )
    return (
        f"{first_visit} keeps only the return after an episode's first visit to {name}, and gets **{first}**. "
        f"{every_visit} also keeps those after revisits, and gets **{every}**{' too' * (not verdict.differ)}."
    )


RETURNS = Tab(
    "returns",
    "First or every visit",
    "Which returns does Monte Carlo average?",
    show,
    [S.state, S.typed_gamma],
    [S.number],
    presets=[
        Preset(
            "What if an episode comes back?",
            "Then the two ways of counting differ. S1 is visited twice, with returns 5 and 3. "
            "First-visit keeps only the 5. Every-visit averages both, and gets 4.",
            S.text.at(REVISIT),
            claim=lambda verdict: verdict.values == (5, 4),
        )
    ],
    box=S.text,
    under_box=under_box,
    topics="first-visit every-visit homework",
    example=[S.text.at(REVISIT)],
)
