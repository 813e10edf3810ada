"""Sixty visitors on one server.

python -m benchmarks.classroom arriving    fifty arrive while ten ask for the largest jobs
python -m benchmarks.classroom cold        all open their links at once on a server that has compiled nothing
python -m benchmarks.classroom lesson      all keep clicking, and one keeps asking for the largest jobs

Except at a cold start, the visitors then do the very same things alone on a new server. That gives the wait of a lone
visitor, and shows whether anyone was sent another's results.
"""

import argparse
import asyncio
import random
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import count, cycle
from typing import Any, NamedTuple

import numpy as np
import psutil

from benchmarks.client import Answer, Client
from benchmarks.harness import Server, serve
from benchmarks.report import print_table
from rlcore.ui.site import all_tabs, choices, largest_settings, page_named
from rlcore.warm_up import warm_up

ARRIVING_SECONDS, LESSON_SECONDS = 20, 40
VISITORS, LARGE_JOBS, PAUSE, CHANGES_PER_TAB = 60, 10, 5.0, 6
QUICK_PAUSE = 0.5  # any quicker, and a slider runs the whole page again, which would flatter the ratios
HEADINGS = ["Class", "Views", "Longest, s", "Peak, MB", "Median wait, ms", "95th percentile, ms", "Faults"]
Samples = list[int]


class Link(NamedTuple):
    page: str
    settings: dict[str, Any]

    async def open(self, server: Server, seed: int = 0) -> Answer:
        async with Client.connection(server) as socket:
            return await Client(socket).open(self.page, **self.settings, seed=seed)


async def largest_links(server: Server) -> list[Link]:
    """The slowest first. Every size is at its top, with only as many runs given up as it takes to be accepted."""
    timed = []
    for name, tab in all_tabs():
        for runs in [control for control in tab.controls if "runs" in control.name][:1]:
            for option in reversed(choices(runs, page_named(name).defaults)):
                link = Link(name, largest_settings(name, tab) | {runs.name: option})
                if not (answer := await link.open(server)).refused:
                    timed.append((answer.seconds, link))
                    break
    return [link for _, link in sorted(timed, key=lambda pair: -pair[0])]


async def student(
    server: Server, seed: int, actions: int, pause: float, turn: asyncio.Lock | None = None
) -> list[Answer]:
    """It has a seed of its own, so it shares few results. Students who share a `turn` each have the server alone."""
    rng, timing, answers, name = random.Random(seed), random.Random(-seed), [], ""
    async with Client.connection(server) as socket:
        client = Client(socket)
        await asyncio.sleep(timing.uniform(0, pause))
        for action in range(actions):
            async with turn or nullcontext():
                if action % CHANGES_PER_TAB == 0 or not client.has_sliders:
                    name, tab = rng.choice([other for other in all_tabs() if other[0] != name])
                    answers.append(await client.open(name, tab=tab.name, seed=seed))
                else:
                    answers.append(await client.move_a_slider(rng))
            await asyncio.sleep(timing.uniform(0.5, 1.5) * pause)
    return answers


async def glutton(server: Server, links: Sequence[Link], seconds: float) -> list[Answer]:
    answers, end = [], time.monotonic() + seconds
    for seed, link in zip(count(VISITORS), cycle(links)):
        if time.monotonic() > end:
            break
        answers.append((await asyncio.gather(link.open(server, seed), asyncio.sleep(PAUSE)))[0])
    return answers


@contextmanager
def watching_memory(server: Server) -> Iterator[Samples]:
    process, samples = psutil.Process(server.pid), []

    async def watch() -> None:
        while True:
            samples.append(process.memory_info().rss)
            await asyncio.sleep(0.05)

    watcher = asyncio.create_task(watch())
    yield samples
    watcher.cancel()


async def first_visits(server: Server) -> None:
    """Building each chart's spec and loading the kernels happen once in a process's life."""
    for name, tab in all_tabs():
        await Link(name, {"tab": tab.name}).open(server)


def row(name: str, answers: Sequence[Answer], memory: Samples, waits: Sequence[str], differ: int) -> list[object]:
    faults = differ + sum(len(answer.errors) for answer in answers)
    return [
        name,
        f"{len(answers):,}",
        f"{max(a.seconds for a in answers):.1f}",
        f"{max(memory) / 1e6:.0f}",
        *waits,
        faults,
    ]


async def cold_start(name: str, visits: Sequence[tuple[Link, int]]) -> list[object]:
    """All open their link and seed at once, with no kernel compiled. Memory is watched until the server is idle."""
    with (
        tempfile.TemporaryDirectory() as cache,
        serve(env={"NUMBA_CACHE_DIR": cache}) as server,
        watching_memory(server) as memory,
    ):
        answers = await asyncio.gather(*(link.open(server, seed) for link, seed in visits))
        await asyncio.to_thread(server.wait_until_idle)
    waits = 1000 * np.percentile([answer.seconds for answer in answers], (50, 95))
    differ = sum(
        answer.content != answers[visits.index(visit)].content for visit, answer in zip(visits, answers, strict=True)
    )
    return row(name, answers, memory, [f"{wait:,.0f}" for wait in waits], differ)


async def beside(
    name: str, large: Callable[[Server], Awaitable[list[Answer]]], students: int, seconds: float
) -> list[object]:
    actions, seeds = round(seconds / PAUSE), range(1, students + 1)
    with serve() as server, watching_memory(server) as memory:
        await first_visits(server)
        heavy, *together = await asyncio.gather(large(server), *(student(server, s, actions, PAUSE) for s in seeds))
    with serve() as server:
        await first_visits(server)
        turn = asyncio.Lock()
        alone = await asyncio.gather(*(student(server, seed, actions, QUICK_PAUSE, turn) for seed in seeds))
    pairs = [pair for ours, theirs in zip(together, alone, strict=True) for pair in zip(ours, theirs, strict=True)]
    percentiles = 1000 * np.percentile([(a.seconds, b.seconds) for a, b in pairs], (50, 95), axis=0)
    waits = [f"{crowd:,.0f}: {crowd / lone:.1f}× alone" for crowd, lone in percentiles]
    return row(name, [*heavy, *(a for a, _ in pairs)], memory, waits, sum(a.content != b.content for a, b in pairs))


async def scout() -> list[Link]:
    with serve() as server:
        await first_visits(server)
        return await largest_links(server)


def rows(part: str) -> Iterator[list[object]]:
    links = asyncio.run(scout())

    async def all_at_once(server: Server) -> list[Answer]:
        return await asyncio.gather(*(link.open(server, VISITORS) for link in links[:LARGE_JOBS]))

    async def one_after_another(server: Server) -> list[Answer]:
        return await glutton(server, links, LESSON_SECONDS)

    tabs = [Link(name, {"tab": tab.name}) for name, tab in all_tabs()]
    different = list(zip(cycle([*links[:LARGE_JOBS], *tabs]), range(VISITORS)))
    if part == "arriving":
        name = "Fifty arrive while ten ask for the largest jobs"
        yield asyncio.run(beside(name, all_at_once, VISITORS - LARGE_JOBS, ARRIVING_SECONDS))
    elif part == "cold":
        yield asyncio.run(cold_start("Sixty open the tour on a new server", [(tabs[0], 0)] * VISITORS))
        yield asyncio.run(cold_start("Ten largest jobs and fifty other links on a new server", different))
    else:
        name = "Sixty keep clicking, one of them on the largest jobs"
        yield asyncio.run(beside(name, one_after_another, VISITORS - 1, LESSON_SECONDS))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("part", choices=["arriving", "cold", "lesson"])
    options = parser.parse_args()
    warm_up()
    print_table(HEADINGS, rows(options.part))
