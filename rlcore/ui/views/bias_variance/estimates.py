"""The same walks give Monte Carlo noisy targets and TD biased ones."""

from typing import NamedTuple

import rlcore as rl
from rlcore.charts.bias_variance import estimate_table
from rlcore.charts.palette import MONTE_CARLO, TD
from rlcore.ui.answer import Answer, Onward
from rlcore.ui.calls import Call
from rlcore.ui.tab import Preset, Tab
from rlcore.ui.text import coloured
from rlcore.ui.views.bias_variance import ERROR_PARTS, LEARNERS, WALK, Bias, visits
from rlcore.ui.views.piles import Pile
from rlcore.words import count

_NAMES = coloured("Monte Carlo", MONTE_CARLO), coloured("TD", TD)
_QUESTIONS = {"td": "Why is Monte Carlo noisy and TD biased?", "visits": "Does counting every visit bias Monte Carlo?"}
_CLEARLY, _VISIBLE = 1.25, 0.005


class Verdict(NamedTuple):
    monte_carlo: Pile
    td: Pile
    # Of the learned estimates: 0 for Monte Carlo, 1 for TD, or None if they are alike.
    noisier: int | None
    more_biased: int | None


def show(s: Bias) -> Answer:
    if s.look == "visits":
        return visits.show(s)
    falling = s.falling_walks(rl.MonteCarlo(), rl.NStepTD(1))
    moments, state = [each.as_argument for each in s.moments(s.episodes)], s.walk().state_names.index(s.state)
    estimates = Call("estimates", estimate_table, moments, [method.name for method in s.methods()], state)
    spreads, biases = estimates.result["variance"] ** 0.5, estimates.result["bias"].abs()
    verdict = Verdict(falling.piles[0], falling.piles[1], _larger(*spreads), _larger(*biases))
    noise = ", so the luck of every step makes it noisy" * verdict.monte_carlo.is_noisy
    bias = "Wrong guesses make its target biased." if verdict.td.bias else "Here that adds no visible bias."
    return Answer(
        f"{_NAMES[0]}'s target follows the walk to its end{noise}. "
        f"{_NAMES[1]} stops after one step and guesses the rest. {bias}",
        [falling.pictures],
        verdict=verdict,
        scrubber=falling.scrubber,
        finding=f"When they learn from {count(s.episodes, 'episode')}, {_learned(verdict, s.state)}.",
        onward=Onward("What lies between the two targets?", "bias_variance?bias_tab=targets"),
        methods=s.methods(),
        equations=[ERROR_PARTS],
        numbers=[*falling.moments, estimates],
        data=[Call("simulated", rl.Comparison.to_frame, s.comparison(s.episodes).as_argument)],
    )


def _larger(*sizes: float) -> int | None:
    return next((k for k in (0, 1) if sizes[k] > _CLEARLY * sizes[1 - k] + _VISIBLE), None)


def _learned(verdict: Verdict, state: str) -> str:
    noisier, more_biased = verdict.noisier, verdict.more_biased
    if noisier is None and more_biased is None:
        return f"the two methods' estimates of {state} have about the same noise and bias"
    if noisier is None or more_biased is None or noisier == more_biased:
        faults = ["noisier"] * (noisier is not None) + ["more biased"] * (more_biased is not None)
        return f"{_NAMES[noisier or more_biased or 0]}'s estimate of {state} is {' and '.join(faults)}"
    return f"{_NAMES[noisier]}'s estimate of {state} is noisier, and {_NAMES[more_biased]}'s is more biased"


TAB = Tab(
    "estimates",
    "Noise and bias",
    lambda s: _QUESTIONS[s.look],
    show,
    [Bias.look, Bias.learned, Bias.source, Bias.visit_gamma],
    [Bias.guess, Bias.state, Bias.episodes, Bias.td_alpha, *LEARNERS, *WALK],
    presets=[
        Preset(
            "What if TD's guesses are right?",
            "Then its targets have no bias, and they are still the steadier ones. "
            "Monte Carlo uses no guesses, so its targets are as noisy as before.",
            Bias.learned.at(100),
            claim=lambda verdict: not verdict.td.bias and verdict.td.variance < verdict.monte_carlo.variance,
        ),
        Preset(
            "What if rewards are noisy?",
            "Monte Carlo's pile spreads much further. Its target adds up the noise of every step in the walk, "
            "while TD's takes in the noise of only one.",
            Bias.noise.at(0.3),
            claim=lambda verdict: verdict.monte_carlo.variance > 4 * verdict.td.variance > 0.2,
        ),
    ],
)
