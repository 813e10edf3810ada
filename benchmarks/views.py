"""What each tab computes at its defaults, against the default sweep: `python -m benchmarks.views [PAGE ...]`."""

import sys
from functools import partial
from typing import Any

import rlcore as rl
from benchmarks.library import LAMBDAS, NINETEEN, NS
from benchmarks.report import print_table, time_in_turns
from rlcore.ui.page import Page
from rlcore.ui.site import page_named
from rlcore.ui.tab import Tab

PAGES = ("look_alike", "off_policy", "blackjack", "your_chain")


def default_sweep(seed: int) -> None:
    rl.sweep_alphas(NINETEEN, [*map(rl.NStepTD, NS), *map(rl.TDLambda, LAMBDAS)], seed=seed)


def compute(page: Page[Any], tab: Tab[Any], seed: int) -> None:
    """The view's results and its pictures' tables. What does not depend on the seed stays cached, as on a server."""
    answer = tab.view(page.defaults.changed(page.kind.tab.at(tab.name), page.kind.seed.at(seed)))
    for table in (*answer.numbers, *(table for picture in answer.pictures for table in picture.tables)):
        _ = table.result


def main(names: list[str]) -> None:
    jobs = {
        f"`{name}`, {tab.label}": partial(compute, page_named(name), tab)
        for name in names
        for tab in page_named(name).tabs
    }
    sweep, *times = time_in_turns(default_sweep, *jobs.values())
    rows = [[name, f"{time:.1f}", f"{time / sweep:.2f}"] for name, time in zip(jobs, times, strict=True)]
    print_table(["View", "ms", "Default sweeps"], [["The default sweep", f"{sweep:.1f}", "1.00"], *rows])


if __name__ == "__main__":
    main(sys.argv[1:] or list(PAGES))
