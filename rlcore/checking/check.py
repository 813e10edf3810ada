"""Deciding whether a function is right, and saying what was found."""

from dataclasses import dataclass

import numpy as np

from rlcore.checking.cases import LONGEST_N, Case
from rlcore.checking.diagnosis import diagnose
from rlcore.checking.mistakes import Checkable, allowances, checked_checkable, mistakes
from rlcore.checking.trial import Trial
from rlcore.checking.versions import entry, formula, number, run, shortened
from rlcore.methods.your_function import ContractError, Update, YourFunction, checked_update, own_settings
from rlcore.words import count, listed


@dataclass(frozen=True, repr=False)
class Report:
    passed: bool
    message: str
    mistakes: tuple[str, ...] = ()  # a short name for each that was recognised

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message


def check(update: Update, method: Checkable) -> Report:
    """Try your own version of a method on a few hundred episodes, beside the lab's.

    `update(table, steps, alpha, gamma)` should change `table` in place for one finished episode. `table` is V or Q,
    with a last row of zeros for the terminal state. `steps` lists (state, action, reward, next_state, done).

    After those two, the function may ask by name for any of `alpha`, `gamma`, the method's `n`, `lam`, `epsilon` or
    `power`, and `counts`, which is a table of zeros that lasts for a run.
    """
    update, own = checked_update(update), own_settings(checked_checkable(method))
    try:
        function = YourFunction(update, own)
    except ContractError as error:
        return Report(False, str(error))
    if (method.alpha is None or own.get("power")) and not function.takes("counts"):
        return Report(
            False,
            "Not yet: this method's step size depends on how many updates an entry has had. Give your function a "
            "parameter named `counts` to keep that in. It is a table of zeros that lasts from episode to episode.",
            ("no counts",),
        )

    trial, allowed = Trial(function, method), list(allowances(method))
    fault = [f"{trial.fault[0]}\n\n{_setting(trial.fault[1])}"] if trial.fault else []
    if trial.differing:
        # The function must keep to one right order throughout, so it is wrong from where the last of them fails.
        ends = [next((k for k in range(len(trial.cases)) if not trial.fits(k, [each])), None) for each in allowed]
        if None not in ends:
            last = max([k for k in ends if k is not None], default=0)
            k = next((k for k in trial.differing if k >= last), trial.differing[-1])
            found = diagnose(trial, k, allowed, list(mistakes(method, trial.settings)))
            cause = " ".join(mistake.words for mistake in found) or "This is no mistake that the lab knows by name."
            parts = [f"Not yet: your function differs from {method.name}. {cause}", _difference(trial, k), *fault]
            return Report(False, "\n\n".join(parts), tuple(mistake.name for mistake in found))
        function.notes.add(allowed[ends.index(None)].words)
    if fault:
        return Report(False, fault[0])
    if own.get("n", 1) > LONGEST_N and not function.takes("n"):
        function.notes.add("Every episode was shorter than n, so the estimate in the target was never needed.")
    episodes = sum(len(case.episodes) for case in trial.cases)
    verdict = f"Passed: your function does what {method.name} should on all {episodes} test episodes."
    return Report(True, " ".join([verdict, *(f"Note: {note}" for note in sorted(function.notes))]))


def _setting(case: Case) -> str:
    shown = {name: value for name, value in case.settings.items() if value is not None and (value or name != "power")}
    settings = [f"{name} = {value:g}" for name, value in shown.items()]
    lines = []
    for episode in case.episodes:
        steps = shortened([f"({s}, {a}, {reward:g}, {after}, {done})" for s, a, reward, after, done in episode])
        lines.append(f"  steps = [{', '.join(steps)}]")
    lines[0] += "  # (state, action, reward, next_state, done)"
    opening = f"With {listed([*settings, f'state {len(case.table) - 1} terminal'])}:"
    return "\n".join([opening, f"  table = {case.table.tolist()}", *shortened(lines, "  …")])


def _difference(trial: Trial, k: int) -> str:
    case, result, wanted, working = trial.cases[k], trial.results[k], trial.wanted[k], list[str]()
    run(trial.right, case, working)
    keys = map(tuple, np.argwhere(abs(result - wanted) > trial.tolerance(k)).tolist())
    wrong = [f"{entry(key)} should end at {number(wanted[key])}, but yours is {number(result[key])}." for key in keys]
    if len(case.episodes) == 1:
        opening = f"The shortest test episode on which they differ has {count(len(case), 'step')}."
    else:
        opening = f"The shortest test on which they differ has {len(case)} steps, in {len(case.episodes)} episodes."
    lines = "".join(f"\n  {line}" for line in shortened(working, most=20))
    arithmetic = f"The right arithmetic, with {formula(trial.right, case)}:{lines}"
    return f"{opening} {_setting(case)}\n\n{arithmetic}\n\n{' '.join(shortened(wrong))}"
