"""Double Q-learning: Sutton & Barto (2018), section 6.7. It acts on, and shows, the mean of its two tables."""

from typing import NamedTuple

import numpy as np

from gridsim.agents.algorithm import Algorithm
from gridsim.agents.numerics import flush_to_zero
from gridsim.agents.policy import greedy
from gridsim.agents.step_sizes import StepSizes, next_alpha
from gridsim.agents.transition import NO_ACTION, Highlight, Update
from gridsim.i18n import N_
from gridsim.jit import jitable, with_width
from gridsim.world.rng import Rng, randint
from gridsim.world.settings import Settings
from gridsim.world.transitions import Floats, Mask


class Tables(NamedTuple):
    both: Floats

    @classmethod
    def new(cls, Q: Floats, settings: Settings) -> "Tables":
        return cls(np.stack([Q, Q]))

    def on_interrupt(self, Q: Floats, cleared: Mask) -> None:
        self.both[:, cleared] = Q[cleared]

    def highlights(self) -> list[Highlight]:
        return []


@jitable
def _pair(tables: Tables, first: int, Q: Floats) -> tuple[Floats, Floats]:
    return with_width(tables.both[first], Q.shape[1]), with_width(tables.both[1 - first], Q.shape[1])


@jitable
def double_q(
    Q: Floats, tables: Tables, s: int, a: int, r: float, s_: int, terminated: bool,
    step_sizes: StepSizes, gamma: float, rng: Rng,
) -> Update:  # fmt: skip
    """One table, by the toss of a coin, picks the best next action, and the other says what that is worth."""
    coin = randint(rng, 2)
    Q1, Q2 = _pair(tables, coin, Q)
    best = NO_ACTION if terminated else greedy(Q1[s_], rng)[0]
    target = r if terminated else r + gamma * Q2[s_, best]
    old, alpha = Q1[s, a], next_alpha(step_sizes, coin * len(Q) + s, a)
    Q1[s, a] = flush_to_zero(old + alpha * (target - old))
    Q[s, a] = (Q1[s, a] + Q2[s, a]) / 2
    return Update(s, a, old, alpha, r, gamma, target, moves=1, next_action=best, table=coin)


DOUBLE_Q = Algorithm("double-q", N_("Double Q-learning"), double_q, tables=2)
