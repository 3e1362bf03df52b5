"""Dyna-Q and Dyna-Q+: Sutton & Barto (2018), sections 8.2 and 8.3."""

import math
from typing import Annotated

from msgspec import Meta

from gridsim.agents.algorithm import Algorithm
from gridsim.agents.dyna_model import Model, random_seen_state, random_tried_action, recall, remember
from gridsim.agents.numerics import flush_to_zero
from gridsim.agents.q_learning import q_learning
from gridsim.agents.step_sizes import StepSizes, next_alpha
from gridsim.i18n import N_
from gridsim.jit import jitable
from gridsim.world.rng import Rng, randint
from gridsim.world.schema import Size
from gridsim.world.settings import Parameter
from gridsim.world.transitions import Floats


@jitable
def dyna_q(
    Q: Floats, model: Model, s: int, a: int, r: float, s_: int, terminated: bool, t: int,
    alpha: float, step_sizes: StepSizes, gamma: float, planning_steps: int, rng: Rng,
) -> float:  # fmt: skip
    """Q-learning on the real step, and then on moves that it remembers."""
    target = _update(Q, s, a, r, s_, terminated, alpha, gamma)
    remember(model, s, a, r, s_, terminated, t)
    for i in range(planning_steps):
        s = random_seen_state(model, rng)
        a = random_tried_action(model, s, len(Q[s]), rng)
        r, s_, terminated = recall(model, s, a, i)
        _update(Q, s, a, r, s_, terminated, next_alpha(step_sizes, s, a), gamma)
    return target


@jitable
def dyna_q_plus(
    Q: Floats, model: Model, s: int, a: int, r: float, s_: int, terminated: bool, t: int,
    alpha: float, step_sizes: StepSizes, gamma: float, planning_steps: int, kappa: float, rng: Rng,
) -> float:  # fmt: skip
    """As Dyna-Q, but it plans with untried moves too, and with a bonus of κ√τ for a move not tried for τ steps."""
    target = _update(Q, s, a, r, s_, terminated, alpha, gamma)
    remember(model, s, a, r, s_, terminated, t)
    for i in range(planning_steps):
        s = random_seen_state(model, rng)
        a = randint(rng, len(Q[s]))
        r, s_, terminated = recall(model, s, a, i)
        tau = t - model.last_tried[s, a]
        _update(Q, s, a, r + kappa * math.sqrt(tau), s_, terminated, next_alpha(step_sizes, s, a), gamma)
    return target


@jitable
def _update(Q: Floats, s: int, a: int, r: float, s_: int, terminated: bool, alpha: float, gamma: float) -> float:
    target = q_learning(Q, s, a, r, s_, terminated, alpha, gamma)
    Q[s, a] = flush_to_zero(Q[s, a])
    return target


PLANNING_STEPS = Parameter(
    "planning_steps",
    Annotated[int, Meta(ge=0, le=10_000), N_("a whole number from 0 to 10000")],
    default=10,
    title=N_("Planning steps"),
    meaning=N_("Remembered moves that it replays after each real one"),
    sweep=(0, 5, 20, 50),
)
KAPPA = Parameter(
    "kappa",
    Size,
    default=0.00001,
    title=N_("Curiosity"),
    meaning=N_("The bonus, in planning, for a move not tried lately"),
    symbol="κ",
    sweep=(0, 0.00001, 0.001, 0.003, 0.01),
)
DYNA_Q = Algorithm("dyna-q", N_("Dyna-Q"), dyna_q, (PLANNING_STEPS,))
DYNA_Q_PLUS = Algorithm("dyna-q-plus", N_("Dyna-Q+"), dyna_q_plus, (PLANNING_STEPS, KAPPA))
