"""One update, written out with its numbers."""

from typing import Any, NamedTuple

import rlcore as rl
from rlcore.old_ui.text import bracketed, fixed, operand, short

_LONGEST_NAME = 12


class Written(NamedTuple):
    formula: str
    parts: str  # names the sampled and the bootstrapped part; it goes beneath the formula
    indent: int  # of `parts`, in characters


def brief(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def _value(number: float) -> str:
    """Two decimals, or three if it has more."""
    return fixed(number, 3).removesuffix("0") if abs(number) < 1e7 else fixed(number)


def write_update(method: rl.Method, update: Any, state: str, trace: float) -> Written:
    """`update` is a row of Record.updates, and `trace` its state's trace."""
    name = f"V({brief(state)})"
    if update.step_size == 0:
        return Written(f"{name} stays {_value(update.old)}", "first-visit skips a revisit", 0)
    step = f"1/{round(1 / update.step_size)}" if getattr(method, "alpha", 0) is None else short(update.step_size)
    if isinstance(method, rl.TDLambda):
        step += f" × {short(trace, 3)}"
    head = f"{name} ← {_value(update.old)} + {step} × ({short(update.sampled, 3)}"
    bootstraps = not isinstance(method, rl.MonteCarlo)
    tail = f" + {bracketed(_value(update.bootstrapped))}" * bootstraps + f" − {bracketed(_value(update.old))})"
    if correction := round(update.step_size * update.drift * (trace - 1), 3):
        tail += f" + {operand(correction)}"
    # No-break spaces, since a chart would close up ordinary ones.
    parts = "sampled ↑\xa0\xa0\xa0↑ bootstrapped" if bootstraps else "sampled ↑ the whole return"
    return Written(f"{head}{tail} = {_value(update.new)}", parts, len(head) - len("sampled ↑"))
