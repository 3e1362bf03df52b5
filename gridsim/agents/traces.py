"""Replacing eligibility traces: Sutton & Barto (2018), section 12.7."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsim.agents.numerics import flush_to_zero
from gridsim.agents.step_sizes import StepSizes, last_alpha
from gridsim.agents.transition import MOST_HIGHLIGHTS, Highlight
from gridsim.i18n import N_
from gridsim.jit import jitable
from gridsim.world.schema import Chance
from gridsim.world.settings import Parameter, Settings
from gridsim.world.transitions import Counts, Floats, Mask

# Beside the newest trace, which is 1, a fainter one is rounding error.
_FAINTEST = 1e-16

LAMBDA = Parameter(
    "lambda",
    Chance,
    default=0.9,
    title=N_("Trace decay"),
    meaning=N_("How far back an error is shared, from 0 to 1"),
    symbol="λ",
    sweep=(0, 0.4, 0.8, 0.95),
)


class Traces(NamedTuple):
    """The traces that are not 0, oldest first, with one entry for each distinct move."""

    states: NDArray[np.uint32]
    actions: NDArray[np.uint32]
    values: Floats
    entry_count: Counts
    over: Counts
    """The episode is over. Its entries stay until the next step, so that the board can show them."""

    @classmethod
    def new(cls, Q: Floats, settings: Settings) -> "Traces":
        entries = np.zeros(Q.size, np.uint32), np.zeros(Q.size, np.uint32), np.zeros(Q.size)
        return cls(*entries, np.zeros(1, np.int64), np.zeros(1, np.int64))

    def on_interrupt(self, Q: Floats, cleared: Mask) -> None:
        clear(self)

    def highlights(self) -> list[Highlight]:
        earlier = range(self.entry_count[0])[-2::-1][:MOST_HIGHLIGHTS]
        return [Highlight(int(self.states[i]), int(self.actions[i]), float(self.values[i])) for i in earlier]


@jitable
def decay_and_replace(e: Traces, s: int, a: int, gamma: float, lambda_: float, episode_is_over: bool) -> None:
    """e ← γλe, and then e(s, a) ← 1."""
    kept = 0
    for i in range(0 if e.over[0] else e.entry_count[0]):
        trace = e.values[i] * gamma * lambda_
        if trace >= _FAINTEST and (e.states[i] != s or e.actions[i] != a):
            e.states[kept], e.actions[kept], e.values[kept] = e.states[i], e.actions[i], trace
            kept += 1
    kept = min(kept, len(e.states) - 1)
    e.states[kept], e.actions[kept], e.values[kept] = s, a, 1.0
    e.entry_count[0], e.over[0] = kept + 1, episode_is_over


@jitable
def share_error(Q: Floats, e: Traces, step_sizes: StepSizes, delta: float) -> None:
    """Q ← Q + α δ e."""
    for i in range(e.entry_count[0]):
        s, a = e.states[i], e.actions[i]
        Q[s, a] = flush_to_zero(Q[s, a] + last_alpha(step_sizes, s, a) * delta * e.values[i])


@jitable
def clear(e: Traces) -> None:
    e.entry_count[0] = 0
