"""The tour's stop at one episode: when each method learns, and from what."""

import rlcore as rl
from rlcore.charts.palette import MONTE_CARLO, TD
from rlcore.charts.replay import replay_from_shared_values, updates_table
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.text import coloured
from rlcore.ui.views.one_episode.replay import replay_pictures, replay_scrubber


def show() -> Answer:
    walk, methods = rl.RandomWalk(), [rl.MonteCarlo(alpha=0.5), rl.NStepTD(n=1, alpha=0.5)]
    # With no revisit, each bar moves once, and each of TD's targets is the top of an outline.
    scene = Call("scene", rl.sampled_scene, walk, after=5, steps=3)
    replay = Call("replay", replay_from_shared_values, scene.as_argument, methods)
    titles = ("Monte Carlo learns at the end, from the outcome", "TD learns on the way, from its next guess")
    return Answer(
        "A walker steps at random to either end: one **episode**. The right end pays 1. "
        "Each bar guesses what a state will bring. Once visited, it moves halfway to a **target** ◆. "
        f"{coloured('Monte Carlo', MONTE_CARLO)} waits, then aims every visited state at the outcome. "
        f"{coloured('TD', TD)} aims each state at the next one's guess, straight away.",
        [replay_pictures(replay, titles, walk, height=385)],
        scrubber=replay_scrubber(replay, decimals=2),
        onward=Onward("Replay any two methods, step by step", "one_episode?episode_tab=replay"),
        methods=methods,
        numbers=[Call("updates", updates_table, replay.as_argument)],
    )
