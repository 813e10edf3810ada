"""A log in a few characters, so that a test can state a whole reading."""

import rlcore as rl


def told(text):
    """Such as `A 0 B 1 / B 0`, with an action after each state if there are any."""
    log = rl.parse_episodes(text)
    steps = log.table().drop(columns=["step", "next state"])
    episodes = [rows.drop(columns="episode").to_numpy().ravel() for _, rows in steps.groupby("episode")]
    return " / ".join(" ".join(f"{item:g}" if isinstance(item, float) else item for item in row) for row in episodes)
