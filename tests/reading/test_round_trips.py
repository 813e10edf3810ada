"""Random logs, written in each form and read back, whole and with one character spoilt."""

import json
import random

import pytest

import rlcore as rl

WORDS = [["A", "B", "C"], ["s1", "s2", "s10"], ["Home", "Pub", "Café"], ["Дом", "家", "x_y"]]
PHRASES = [["Room 1", "Room 2", "Hall"], ["Front door", "Bus stop", "Work"], ["(0,0)", "(0,1)", "(2,-1)"]]


def random_log(rng, names, with_actions):
    """Each step is a state, perhaps an action, and a reward. The first episode has several."""

    def step():
        action = [rng.choice(["left", "right", "up"])] if with_actions else []
        return [rng.choice(names), *action, rng.choice([0, 1, -1, 10, 0.5, -2.25])]

    return [[step() for _ in range(rng.randint(1 if index else 2, 4))] for index in range(rng.randint(3, 4))]


def joined(items, separator=", "):
    return separator.join(map(str, items))


def flat(episode, separator=", "):
    return joined([item for step in episode for item in step], separator)


def lines(write):
    return lambda log: "\n".join(write(episode, number) for number, episode in enumerate(log, 1))


def columns(log):
    return ["state", "action", "reward"] if len(log[0][0]) == 3 else ["state", "reward"]


def table(log, separator, order=1):
    rows = [[number, t, *step] for number, episode in enumerate(log, 1) for t, step in enumerate(episode)]
    return [joined(row[::order], separator) for row in [["episode", "step", *columns(log)], *rows]]


def transitions(episode):
    return [[*step, following[0]] for step, following in zip(episode, [*episode[1:], ["End"]], strict=True)]


FORMS = {
    "commas": lines(lambda episode, n: flat(episode)),
    "tight commas": lines(lambda episode, n: flat(episode, ",") + ",End"),
    "tabs": lines(lambda episode, n: flat(episode, "\t") + "\t\t"),
    "arrows": lines(lambda episode, n: flat(episode, " -> ") + " -> End"),
    "decimal commas": lines(lambda episode, n: flat(episode, ";").replace(".", ",")),
    "spaces": lines(lambda episode, n: flat(episode, " ")),
    "signs": lines(lambda episode, n: " → ".join(f"{joined(step[:-1])}{step[-1]:+}" for step in episode)),
    "labels": lines(lambda episode, n: f"Trial {n}: {flat(episode)}"),
    "label column": lines(lambda episode, n: f"Episode {n}\t" + flat(episode, "\t")),
    "headings": lines(lambda episode, n: f"Episode {n}\n" + "\n".join(map(joined, episode))),
    "brackets": lines(lambda episode, n: f"({flat(episode)}, End)"),
    "tuples": lines(lambda episode, n: joined(f"({joined(step)})" for step in episode)),
    "counts": lines(lambda episode, n: f"{flat(episode)} (x1)"),
    "LaTeX": lines(lambda episode, n: "$" + flat(episode, r" \to ") + r"$ \\"),
    "transitions": lines(lambda episode, n: f"Episode {n}:\n" + "\n".join(map(joined, transitions(episode)))),
    "semicolons": lambda log: "; ".join(map(flat, log)),
    "two columns": lambda log: "\n".join("      ".join(map(flat, log[at : at + 2])) for at in range(0, len(log), 2)),
    "Python": lambda log: repr([list(map(tuple, episode)) for episode in log]),
    "JSON": lambda log: json.dumps([[dict(zip(columns(log), s, strict=True)) for s in e] for e in log], indent=1),
    "table": lambda log: "\n".join(table(log, ",")),
    "table backwards": lambda log: "\n".join(table(log, "\t", -1)),
    "Markdown": lambda log: "\n".join(f"| {row} |" for row in table(log, " | ")).replace("\n", "\n|---|---|\n", 1),
}


def samples(form, count):
    rng = random.Random(form)
    for _ in range(count):
        names = rng.choice(WORDS if form in ("spaces", "signs") else WORDS + PHRASES)
        log = random_log(rng, names, with_actions=form != "signs" and rng.random() < 0.5)
        yield rng, log, FORMS[form](log)


def steps_of(log):
    def step(state, action, reward):
        return [log.state_names[state], *([] if action is None else [log.action_names[action]]), reward]

    return [list(map(step, e.states, e.actions or [None] * len(e), e.rewards)) for e in log.episodes]


@pytest.mark.parametrize("form", FORMS)
def test_a_log_reads_back_the_same(form):
    for _, log, text in samples(form, 30):
        assert steps_of(rl.parse_episodes(text)) == log, text


@pytest.mark.parametrize("form", FORMS)
def test_a_slip_is_refused_or_harmless_or_shows_in_the_table(form):
    refused = 0
    for rng, log, text in samples(form, 6):
        table = rl.parse_episodes(text).table()
        for _ in range(15):
            at = rng.randrange(len(text))
            spoilt = text[:at] + rng.choice([""] * 8 + list("0O1l,.;:- (\n")) + text[at + 1 :]
            try:
                read = rl.parse_episodes(spoilt)
            except rl.ReadingError:
                refused += 1
                continue
            assert (steps_of(read) == log) or not read.table().equals(table), spoilt
            # One character can cost or add no more than the step that it is in, unless a line is listed as skipped.
            assert abs(read.n_steps - len(table)) <= 1 or read.skipped or form == "counts", spoilt
    assert refused >= 10
