"""Thirty visitors at once, one of them always at the largest settings that the lab accepts.

Then each of the others does the very same things alone on a new server, which gives the wait of
a lone user and shows whether anyone was sent another's results.

python -m benchmarks.classroom [SECONDS]
"""

import asyncio
import random
import sys
import time
from itertools import count

import numpy as np
import psutil

from benchmarks.client import Answer, Client
from benchmarks.harness import Server, serve
from benchmarks.report import print_table
from benchmarks.site_map import all_tabs, choices, largest_settings
from rlcore.ui.controls import Settings
from rlcore.warm_up import warm_up

VISITORS, PAUSE, CHANGES_PER_TAB = 30, 5.0, 6


async def student(server: Server, seed: int, actions: int, pause: float) -> list[Answer]:
    rng, timing, answers, name = random.Random(seed), random.Random(-seed), [], ""
    async with Client.connection(server) as socket:
        client = Client(socket)
        await asyncio.sleep(timing.uniform(0, pause))
        for action in range(actions):
            if action % CHANGES_PER_TAB == 0 or not client.has_sliders:
                name, tab = rng.choice([other for other in all_tabs() if other[0] != name])  # a link to another page
                answers.append(await client.open(name, tab=tab.label, seed=seed))
            else:
                answers.append(await client.move_a_slider(rng))
            await asyncio.sleep(timing.uniform(0.5, 1.5) * pause)
    return answers


async def glutton(server: Server, answers: list[Answer]) -> None:
    """Every size at its top, with only as many runs given up as it takes to be accepted."""
    tabs = [(name, tab) for name, tab in all_tabs() if any("runs" in control.name for control in tab.controls)]
    for seed in count(VISITORS):
        name, tab = tabs[seed % len(tabs)]
        runs = next(control for control in tab.controls if "runs" in control.name)
        for option in reversed(choices(runs, Settings())):
            async with Client.connection(server) as socket:
                settings = largest_settings(tab) | {runs.name: option, "seed": seed}
                answers.append(await Client(socket).open(name, **settings))
            if not answers[-1].refused:
                await asyncio.sleep(max(0, PAUSE - answers[-1].seconds))
                break


async def watch_memory(server: Server, samples: list[float]) -> None:
    process = psutil.Process(server.pid)
    while True:
        samples.append(process.memory_info().rss / 1e6)
        await asyncio.sleep(0.2)


async def first_visits(server: Server) -> None:
    """Building each chart's spec and loading the kernels happen once in a process's life."""
    async with Client.connection(server) as socket:
        for name, tab in all_tabs():
            await Client(socket).open(name, tab=tab.label)


async def main(seconds: float) -> None:
    actions, seeds = round(seconds / PAUSE), range(1, VISITORS)
    heavy: list[Answer] = []
    memory: list[float] = []
    with serve() as server:
        await first_visits(server)
        started = time.perf_counter()
        background = [asyncio.create_task(glutton(server, heavy)), asyncio.create_task(watch_memory(server, memory))]
        together = await asyncio.gather(*(student(server, seed, actions, PAUSE) for seed in seeds))
        elapsed = time.perf_counter() - started
        for task in background:
            if not task.cancel():
                task.result()  # it can only have ended by failing
    with serve() as server:
        await first_visits(server)
        alone = [await student(server, seed, actions, 0) for seed in seeds]

    pairs = [pair for ours, theirs in zip(together, alone, strict=True) for pair in zip(ours, theirs, strict=True)]
    waits = 1000 * np.percentile([(a.seconds, b.seconds) for a, b in pairs], (50, 95), axis=0)
    accepted = [answer.seconds for answer in heavy if not answer.refused]
    figures = {
        "Changes made": f"{len(pairs):,} in {elapsed:.0f} s",
        "Largest jobs": f"{len(accepted)}, the longest {max(accepted):.1f} s",
        "Errors": sum(len(answer.errors) for answer in (*heavy, *(a for a, _ in pairs))),
        "Results that differ from the lone visit's": sum(a.content != b.content for a, b in pairs),
        "Peak resident memory in each fifth, MB": ", ".join(f"{max(part):.0f}" for part in np.array_split(memory, 5)),
        **{
            f"{name} wait, ms": f"{crowd:.0f} against {lone:.0f} alone: {crowd / lone:.1f}×"
            for name, (crowd, lone) in zip(("Median", "95th-percentile"), waits, strict=True)
        },
    }
    print_table(["Measure", "Result"], figures.items())


if __name__ == "__main__":
    warm_up()
    asyncio.run(main(float(sys.argv[1]) if sys.argv[1:] else 300))
